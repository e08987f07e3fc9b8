"""Finds the open rounds that are played against others, so that the engine can refuse to help."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from tilewright.site.duplicate.rounds import MAX_MISSED
from tilewright.site.duplicate.tables import deals, entrants, sittings


def has_open_round(db: Connection, board_keys: Sequence[str]) -> bool:
    """Return whether a round of a room or a daily contest is open on any of these boards."""
    query = select(sittings.c.id).where(sittings.c.board_key.in_(board_keys))
    return bool(db.scalar(query.limit(1)))


def open_round_racks(db: Connection, person: int) -> set[str]:
    """Return the racks that a person is now playing in rooms and in the daily contest."""
    theirs = (
        select(sittings.c.round, deals.c.deal)
        .select_from(entrants.join(sittings).join(deals))
        .where(entrants.c.person == person, sittings.c.board_key.is_not(None))
        .where(entrants.c.missed < MAX_MISSED)
    )
    return {deal["rounds"][round - 1][0] for round, deal in db.execute(theirs)}
