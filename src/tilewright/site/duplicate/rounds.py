"""Takes a sitting from one phase to the next. The caller has locked its row."""

from typing import Any

from sqlalchemy import Connection, Row, case, select, update

from tilewright.game.duplicate import SOLO_BONUS, DuplicateDeal, find_solo_winner
from tilewright.site.duplicate.tables import entrants, sittings, submissions
from tilewright.site.play.live_game import board_key

GONE = 2  # rounds missed in a row, after which nobody waits for them
_SHOWN_FOR = 8000  # milliseconds, in a room. Someone alone goes on when they like


def open_next(db: Connection, row: Row[Any], deal: DuplicateDeal, now: int) -> None:
    key = None if row.kind == "alone" else board_key(deal.boards[row.round])
    due = now + 1000 * row.seconds if row.seconds else None
    touch(db, row.id, round=row.round + 1, phase="open", due=due, board_key=key)


def close_round(db: Connection, row: Row[Any], deal: DuplicateDeal, now: int) -> None:
    sent = submissions.c.sitting == row.id, submissions.c.round == row.round
    scores = {x.person: x.score for x in db.execute(select(submissions).where(*sent))}
    if (best := find_solo_winner(scores)) is not None:
        alone = update(submissions).where(*sent, submissions.c.person == best)
        db.execute(alone.values(bonus=SOLO_BONUS))
    own = select(submissions.c.score + submissions.c.bonus)
    earned = own.where(*sent, submissions.c.person == entrants.c.person).scalar_subquery()
    took_part = entrants.c.person.in_(scores)
    db.execute(
        update(entrants)
        .where(entrants.c.sitting == row.id)
        .values(
            total=entrants.c.total + case((took_part, earned), else_=0),
            missed=case((took_part, 0), else_=entrants.c.missed + 1),
        )
    )
    is_last = row.round == len(deal.rounds)
    due = now + _SHOWN_FOR if row.kind == "room" and not is_last else None
    touch(db, row.id, phase="over" if is_last else "shown", due=due, board_key=None)


def all_are_final(db: Connection, row: Row[Any]) -> bool:
    sent = select(submissions.c.person, submissions.c.final).where(
        submissions.c.sitting == row.id, submissions.c.round == row.round
    )
    here = select(entrants.c.person).where(entrants.c.sitting == row.id, entrants.c.missed < GONE)
    final = dict.fromkeys(db.scalars(here), False) | {x.person: x.final for x in db.execute(sent)}
    return bool(final) and all(final.values())


def touch(db: Connection, id: str, **values: object) -> None:
    changed = update(sittings).where(sittings.c.id == id)
    db.execute(changed.values(revision=sittings.c.revision + 1, **values))
