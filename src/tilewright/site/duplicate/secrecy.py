"""A round that is played against others is closed to the engine and the word lists."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from tilewright.site.duplicate.rounds import GONE
from tilewright.site.duplicate.tables import deals, entrants, sittings


def is_open_on(db: Connection, board_keys: Sequence[str]) -> bool:
    return bool(
        db.scalar(select(sittings.c.id).where(sittings.c.board_key.in_(board_keys)).limit(1))
    )


def racks_before(db: Connection, person: int) -> set[str]:
    theirs = (
        select(sittings.c.round, deals.c.deal)
        .select_from(entrants.join(sittings).join(deals))
        .where(entrants.c.person == person, sittings.c.board_key.is_not(None))
        .where(entrants.c.missed < GONE)
    )
    return {deal["rounds"][round - 1][0] for round, deal in db.execute(theirs)}
