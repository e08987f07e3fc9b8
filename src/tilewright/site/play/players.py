"""The players' own pages: their ratings and their games."""

from datetime import datetime
from typing import Any

from sqlalchemy import Row, func, select

from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person, PersonKind, get_person_by_name
from tilewright.site.core.schemas import View, to_datetime
from tilewright.site.core.tables import people
from tilewright.site.play.listings import COLUMNS, GamePage, listed
from tilewright.site.play.ratings import PROVISIONAL, present_rating
from tilewright.site.play.tables import games, seats

_MOST_RANKED = 200
_MOST_CHARTED = 300


class Rated(View):
    name: str
    kind: PersonKind
    rating: int | None
    deviation: int
    provisional: bool
    rated_games: int


class Profile(Rated):
    joined: datetime
    wins: int
    ties: int
    losses: int
    average: float | None
    high_game: int | None
    ratings: list[int]  # before the first of the latest rated games, and after each


class Players:
    def __init__(self, database: Database) -> None:
        self._database = database

    def ranked(self) -> list[Rated]:
        known = (people.c.kind == "member") | (people.c.rated_games > 0)
        order = people.c.rated_games == 0, people.c.rating.desc(), people.c.name_key
        with self._database.reading() as db:
            found = select(people).where(known, ~people.c.closed).order_by(*order)
            return [_rated(row) for row in db.execute(found.limit(_MOST_RANKED))]

    def profile(self, name: str) -> Profile:
        with self._database.reading() as db:
            row = get_person_by_name(db, name)
            finished = seats.c.person == row.id, seats.c.result.is_not(None)
            counted = select(seats.c.result, func.count()).where(*finished).group_by(seats.c.result)
            results = {row[0]: row[1] for row in db.execute(counted)}
            scores = select(func.avg(seats.c.score), func.max(seats.c.score)).join(games)
            played_out = games.c.how.in_(("went-out", "scoreless"))
            average, high = db.execute(scores.where(*finished, played_out)).one()
            changes = db.execute(
                select(seats.c.rating, seats.c.rating_change)
                .where(*finished, seats.c.rating_change.is_not(None))
                .order_by(seats.c.made.desc())
                .limit(_MOST_CHARTED)
            ).all()[::-1]
        return Profile(
            **_rated(row).model_dump(),
            joined=to_datetime(row.joined),
            wins=results.get(1, 0),
            ties=sum(count for share, count in results.items() if 0 < share < 1),
            losses=results.get(0, 0),
            average=None if average is None else round(average, 1),
            high_game=high,
            ratings=[was for was, _ in changes[:1]] + [was + change for was, change in changes],
        )

    def games(self, viewer: Person | None, name: str, offset: int, count: int) -> GamePage:
        with self._database.reading() as db:
            theirs = seats.c.person == get_person_by_name(db, name).id
            chosen = select(*COLUMNS).join(seats).where(theirs).order_by(seats.c.made.desc())
            return GamePage(
                games=listed(db, chosen.offset(offset).limit(count), viewer),
                total=db.execute(select(func.count()).where(theirs)).one()[0],
            )


def _rated(row: Row[Any]) -> Rated:
    deviation = present_rating(row).deviation
    return Rated(
        name=row.name,
        kind=row.kind,
        rating=Person.of(row).rating,
        deviation=round(deviation),
        provisional=deviation > PROVISIONAL,
        rated_games=row.rated_games,
    )
