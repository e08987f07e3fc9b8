"""Summarises games for lists, from their rows alone and without replaying them."""

from collections import defaultdict
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, column, select, table, union

from tilewright.site.core.people import Person
from tilewright.site.core.tables import people
from tilewright.site.play.schemas import GameSummary, SeatSummary
from tilewright.site.play.tables import games, seats

# site/analysis declares this table. It is named again here, since site/play may not import that.
reviews = table("reviews", column("game"), column("result"))
SUMMARY_COLUMNS = [
    *games.c["id", "version", "live", "how", "rated", "lexicon", "keeper"],
    *games.c["event", "round", "date", "on_turn", "due"],
]


def undecided_seats(person: int) -> ColumnElement[bool]:
    """Return an SQL condition for a person's seats in live or cancelled games, with no result.

    An index finds these quickly, however many games the person has finished.
    """
    return (seats.c.person == person) & seats.c.result.is_(None)


def in_library(person: Person) -> ColumnElement[bool]:
    """Return an SQL condition for the games that a person played here, uploaded or typed in."""
    kept = select(games.c.id).where(games.c.keeper == person.id)
    return games.c.id.in_(union(kept, select(seats.c.game).where(seats.c.person == person.id)))


def load_summaries(
    db: Connection, query: Select[Any], viewer: Person | None, now: int | None = None
) -> list[GameSummary]:
    """Summarise the games from a query of `SUMMARY_COLUMNS`, with time left if `now` is given."""
    rows = {row.id: row for row in db.execute(query)}
    players = defaultdict(list)
    seated = select(seats, people.c.kind).outerjoin(people).where(seats.c.game.in_(rows))
    for seat in db.execute(seated.order_by(seats.c.seat)):
        you = viewer is not None and seat.person == viewer.id
        on_turn = seat.seat == rows[seat.game].on_turn
        players[seat.game].append(SeatSummary(**seat._asdict(), you=you, on_turn=on_turn))
    done = select(reviews.c.game).where(reviews.c.game.in_(rows), reviews.c.result.is_not(None))
    reviewed = set(db.scalars(done))
    return [
        GameSummary(
            **row._asdict(),
            played_here=row.keeper is None,
            word_list=row.lexicon,
            reviewed=row.id in reviewed,
            ends_in=None if None in (now, row.due) else max(row.due - now, 0),
            players=players[row.id],
        )
        for row in rows.values()
    ]
