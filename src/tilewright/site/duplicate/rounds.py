"""Opens and closes the rounds of a session. The caller must have locked the session's row."""

from typing import Any

from sqlalchemy import Connection, Row, Select, case, select, update

from tilewright.game.duplicate import SOLO_BONUS, DuplicateDeal, find_solo_winner
from tilewright.site.duplicate.tables import entrants, sittings, submissions
from tilewright.site.play.live_game import board_key

MAX_MISSED = 2  # nobody waits for a player who has missed this many rounds in a row
_TOP_SHOWN_FOR = 8000  # milliseconds, in a room. Someone who plays alone goes on when they like


def open_next_round(db: Connection, row: Row[Any], deal: DuplicateDeal, now: int) -> None:
    # Storing the board's hash makes the engine refuse to analyse it, unless the game is solo.
    key = None if row.kind == "alone" else board_key(deal.boards[row.round])
    due = now + 1000 * row.seconds if row.seconds else None
    update_session(db, row.id, round=row.round + 1, phase="open", due=due, board_key=key)


def close_round(db: Connection, row: Row[Any], deal: DuplicateDeal, now: int) -> None:
    """Award any solo bonus, add the round's scores to the totals, and show the top play."""
    in_round = submissions.c.sitting == row.id, submissions.c.round == row.round
    scores = {x.person: x.score for x in db.execute(select(submissions).where(*in_round))}
    if (best := find_solo_winner(scores)) is not None:
        only_best = update(submissions).where(*in_round, submissions.c.person == best)
        db.execute(only_best.values(bonus=SOLO_BONUS))
    points = select(submissions.c.score + submissions.c.bonus)
    earned = points.where(*in_round, submissions.c.person == entrants.c.person).scalar_subquery()
    took_part = entrants.c.person.in_(scores)
    total = entrants.c.total + case((took_part, earned), else_=0)
    missed = case((took_part, 0), else_=entrants.c.missed + 1)
    db.execute(update(entrants).filter_by(sitting=row.id).values(total=total, missed=missed))
    is_last = row.round == len(deal.rounds)
    due = now + _TOP_SHOWN_FOR if row.kind == "room" and not is_last else None
    update_session(db, row.id, phase="over" if is_last else "shown", due=due, board_key=None)


def all_are_final(db: Connection, row: Row[Any]) -> bool:
    """Return whether every player who is present has made a final submission in this round."""
    submitted = db.execute(select(submissions).filter_by(sitting=row.id, round=row.round))
    final = {play.person: play.final for play in submitted}
    final = dict.fromkeys(db.scalars(present_players(row.id)), False) | final
    return bool(final) and all(final.values())


def present_players(id: str) -> Select[Any]:
    return select(entrants.c.person).filter_by(sitting=id).where(entrants.c.missed < MAX_MISSED)


def count_closed(row: Row[Any]) -> int:
    return int(row.round - 1 if row.phase == "open" else row.round)


def update_session(db: Connection, id: str, **values: object) -> None:
    """Set these columns of a session's row, and raise its revision."""
    db.execute(update(sittings).filter_by(id=id).values(revision=sittings.c.revision + 1, **values))
