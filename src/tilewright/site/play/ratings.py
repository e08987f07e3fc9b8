"""The site's ratings: Glicko-2, with each game a rating period of its own."""

import time
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection, Row, select, update

from tilewright.rating.glicko2 import GlickoRating, after_games, after_rest
from tilewright.site.core.database.base import for_update
from tilewright.site.core.people import Person, add_person, find_person
from tilewright.site.core.tables import people
from tilewright.site.play.live_game import LiveGame

PROVISIONAL_DEVIATION = 110  # a rating with a larger deviation is shown with a question mark
_IDLE_PERIOD = 7 * 86_400
# Starting ratings. The club robot's is chosen, and the gaps come from matches between the robots.
_ROBOT_RATINGS = {
    "beginner": 370,
    "casual": 1010,
    "club": 1500,
    "greedy": 1690,
    "static": 1810,
    "network": 1860,
    "expert": 1890,
    "champion": 1920,  # an estimate, for its usual three seconds a move
}
_ROBOT_DEVIATION = 100


def get_or_create_robot(db: Connection, level: str) -> Person:
    name = f"{level.title()} robot"
    row = find_person(db, name)
    first_rating = GlickoRating(_ROBOT_RATINGS[level], _ROBOT_DEVIATION)
    return Person.of(row) if row else add_person(db, "robot", name, first_rating)


def robot_level(person: Person) -> str:
    """Return a robot's level, or an empty string for a human."""
    return person.name.split()[0].lower() if person.kind == "robot" else ""


def current_rating(row: Row[Any]) -> GlickoRating:
    """Return a person's rating, with its deviation grown for the time since their last game."""
    idle = time.time() - row.last_rated if row.last_rated else 0
    return after_rest(GlickoRating(row.rating, row.deviation, row.volatility), idle / _IDLE_PERIOD)


def rate_game(db: Connection, game: LiveGame) -> LiveGame:
    """Update both players' ratings, inside the transaction that ends their game."""
    if not (game.rated and game.winners):
        return game
    both = select(people).where(people.c.id.in_([seat.person for seat in game.seats]))
    found = {row.id: row for row in db.execute(for_update(both.order_by(people.c.id)))}
    rows = [found[seat.person] for seat in game.seats]
    before = [current_rating(row) for row in rows]
    for seat, row in enumerate(rows):
        after = after_games(before[seat], [(before[1 - seat], game.result(seat))])
        counted = {"rated_games": row.rated_games + 1, "last_rated": time.time()}
        db.execute(update(people).where(people.c.id == row.id).values(asdict(after) | counted))
        was, change = round(row.rating), round(after.rating) - round(row.rating)
        game = game.with_seat(seat, replace(game.seats[seat], rating=was, rating_change=change))
    return game
