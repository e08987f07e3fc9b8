"""The site's ratings: Glicko-2, with each game a rating period of its own."""

import time
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection, Row, select, update

from tilewright.rating.glicko2 import GlickoRating, after_games, after_rest
from tilewright.site.core.database.base import for_update
from tilewright.site.core.people import Person, add_person, find_person
from tilewright.site.core.tables import people
from tilewright.site.play.live_game import Table

PROVISIONAL = 110  # the deviation above which a rating is only a guess
_IDLE_PERIOD = 7 * 86_400
# The gaps are those of the robots' matches against one another; only the club robot's is chosen.
_ROBOTS = {
    "beginner": 370,
    "casual": 1010,
    "club": 1500,
    "greedy": 1690,
    "static": 1810,
    "expert": 1820,
    "champion": 1890,
}
_ROBOT_DEVIATION = 100


def robot_of(db: Connection, level: str) -> Person:
    name = f"{level.title()} robot"
    row = find_person(db, name)
    first_rating = GlickoRating(_ROBOTS[level], _ROBOT_DEVIATION)
    return Person.of(row) if row else add_person(db, "robot", name, first_rating)


def level_of(person: Person) -> str:
    return person.name.split()[0].lower() if person.kind == "robot" else ""


def present_rating(row: Row[Any]) -> GlickoRating:
    idle = time.time() - row.last_rated if row.last_rated else 0
    return after_rest(GlickoRating(row.rating, row.deviation, row.volatility), idle / _IDLE_PERIOD)


def rate(db: Connection, table: Table) -> Table:
    """For a game that has just ended, in the transaction that ends it."""
    winners = table.state.ended.winners if table.state.ended else ()
    if not (table.rated and winners):
        return table
    both = select(people).where(people.c.id.in_([seat.person for seat in table.seats]))
    found = {row.id: row for row in db.execute(for_update(both.order_by(people.c.id)))}
    rows = [found[seat.person] for seat in table.seats]
    before = [present_rating(row) for row in rows]
    for seat, row in enumerate(rows):
        after = after_games(before[seat], [(before[1 - seat], (seat in winners) / len(winners))])
        counted = {"rated_games": row.rated_games + 1, "last_rated": time.time()}
        db.execute(update(people).where(people.c.id == row.id).values(asdict(after) | counted))
        was, change = round(row.rating), round(after.rating) - round(row.rating)
        table = table.with_seat(seat, replace(table.seats[seat], rating=was, rating_change=change))
    return table
