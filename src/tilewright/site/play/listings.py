"""Games in a list: enough to tell them apart, read from their rows without replaying them."""

from collections import defaultdict
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Select, select

from tilewright.site.analysis.tables import reviews
from tilewright.site.core.people import Person, PersonKind
from tilewright.site.core.schemas import View
from tilewright.site.core.tables import people
from tilewright.site.play.live_game import How
from tilewright.site.play.tables import games, seats

COLUMNS = [games.c[name] for name in ("id", "version", "live", "how", "rated", "lexicon", "keeper")]
COLUMNS += [games.c.event, games.c.round, games.c.date, games.c.on_turn, games.c.due]


class Side(View):
    name: str
    kind: PersonKind | None
    score: int
    result: float | None  # 1, 0.5 or 0
    rating: int | None
    rating_change: int | None
    you: bool
    on_turn: bool


class Listed(View):
    id: str
    live: bool
    how: How | None
    rated: bool
    played_here: bool
    word_list: str
    event: str
    round: str
    date: str  # empty if it is not known
    reviewed: bool
    ends_in: Annotated[int | None, Field(description="Milliseconds, in the lobby's own games.")]
    players: list[Side]


class GamePage(View):
    games: list[Listed]
    total: int


def undecided(person: int) -> ColumnElement[bool]:
    """Their seats in live and cancelled games: the few, which an index finds among any number."""
    return (seats.c.person == person) & seats.c.result.is_(None)


def listed(
    db: Connection, chosen: Select[Any], viewer: Person | None, now: int | None = None
) -> list[Listed]:
    """`chosen` selects `COLUMNS`. `now` is the uptime."""
    rows = db.execute(chosen).all()
    ids, sides = [row.id for row in rows], defaultdict(list)
    on_turn = {row.id: row.on_turn for row in rows}
    seated = select(seats, people.c.kind).outerjoin(people).where(seats.c.game.in_(ids))
    for seat in db.execute(seated.order_by(seats.c.seat)):
        sides[seat.game].append(
            Side(
                name=seat.name,
                kind=seat.kind,
                score=seat.score,
                result=seat.result,
                rating=seat.rating,
                rating_change=seat.rating_change,
                you=viewer is not None and seat.person == viewer.id,
                on_turn=seat.seat == on_turn[seat.game],
            )
        )
    done = select(reviews.c.game).where(reviews.c.game.in_(ids), reviews.c.result.is_not(None))
    reviewed = set(db.scalars(done))
    return [
        Listed(
            id=row.id,
            live=row.live,
            how=row.how,
            rated=row.rated,
            played_here=row.keeper is None,
            word_list=row.lexicon,
            event=row.event,
            round=row.round,
            date=row.date,
            reviewed=row.id in reviewed,
            ends_in=None if None in (now, row.due) else max(row.due - now, 0),
            players=sides[row.id],
        )
        for row in rows
    ]
