"""Plays sessions of duplicate. Each change locks the session's row, so any process may make it."""

import time
from collections.abc import AsyncGenerator
from functools import lru_cache
from typing import Any

import anyio
from anyio.to_thread import run_sync
from sqlalchemy import Connection, Row, Select, delete, func, insert, select, update

from tilewright.errors import InputError, NotFoundError
from tilewright.game.duplicate import DuplicateDeal, ScoredSubmission, score_submission
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.database.base import Database, for_update
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.page_cache import VersionedCache
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.tables import people
from tilewright.site.core.uptime import Uptime
from tilewright.site.duplicate import rounds
from tilewright.site.duplicate.schemas import DuplicateSession, DuplicateStepRequest
from tilewright.site.duplicate.tables import deals, entrants, sittings, submissions
from tilewright.site.duplicate.views import SessionSnapshot, session_view
from tilewright.site.play.feed import HEARTBEAT_SECONDS

MAX_ENTRANTS = 200
_MIN_SECONDS_BETWEEN_UPDATES = 0.3  # in a room, where each of many players causes an update


class DuplicateSessions:
    """Applies players' actions to games of duplicate, and ends rounds when their time is up."""

    def __init__(
        self, database: Database, pubsub: PubSub, uptime: Uptime, limiter: rate_limits.RateLimiter
    ) -> None:
        self._database, self._pubsub, self.uptime, self._limiter = database, pubsub, uptime, limiter
        self._snapshots = VersionedCache[SessionSnapshot]()
        self.load_deal = lru_cache(maxsize=200)(self._load_deal)

    def view(self, viewer: Person | None, id: str) -> DuplicateSession:
        with self._database.reading() as db:
            row = _load_session(db, viewer, select(sittings, deals.c.day).join(deals), id)
            snapshot = self._snapshots.get(id, row.revision, lambda: self._load_snapshot(db, row))
        return session_view(snapshot, viewer, self.uptime)

    async def follow(self, viewer: Person | None, id: str) -> AsyncGenerator[DuplicateSession]:
        """Yield the viewer's view now, after each change, and at each heartbeat."""
        with (
            self._limiter.holding(rate_limits.OPEN_GAMES, viewer),
            self._pubsub.subscribe(f"sitting {id}") as listener,
        ):
            while not self._pubsub.closed:
                yield (view := await run_sync(self.view, viewer, id))
                await anyio.sleep(_MIN_SECONDS_BETWEEN_UPDATES if len(view.standings) > 1 else 0)
                for _ in range(HEARTBEAT_SECONDS):  # poll, as a stopped clock sends no notice
                    if await listener.wait(1) or view.clock_runs != self.uptime.is_running:
                        break

    def take_step(self, person: Person, id: str, step: DuplicateStepRequest) -> DuplicateSession:
        """Apply a player's action, and close the round if every player's play is then final."""
        self._limiter.spend(rate_limits.MOVES, person)
        now = self.uptime.now()
        with self._database.writing(None) as db:
            row = _load_session(db, person, for_update(select(sittings)), id)
            if step.action == "submit":
                self._submit(db, row, person, step, now)
            elif step.action == "next":
                self._next_round(db, row, person, step.round)
            elif row.phase == "over":
                raise ConflictError("this game is over")
            else:
                (join_session if step.action == "join" else _leave_session)(db, row, person)
            if row.phase == "open" and rounds.all_are_final(db, row):
                rounds.close_round(db, row, self.load_deal(row.deal), now)
            rounds.update_session(db, id)
        self._pubsub.publish(f"sitting {id}")
        return self.view(person, id)

    def advance_overdue(self) -> None:
        """Close the rounds whose time is up, and open the rounds that are due to begin."""
        overdue = select(sittings).where(sittings.c.due <= self.uptime.now())
        with self._database.reading() as db:
            ids = [row.id for row in db.execute(overdue)]
        for id in ids:
            with self._database.writing(None) as db:
                if row := db.execute(for_update(overdue.filter_by(id=id))).first():
                    advance = rounds.close_round if row.phase == "open" else rounds.open_next_round
                    advance(db, row, self.load_deal(row.deal), self.uptime.now())
            self._pubsub.publish(f"sitting {id}")

    def _next_round(self, db: Connection, row: Row[Any], person: Person, round: int | None) -> None:
        if row.person != person.id:
            raise ForbiddenError("only the host of this room can start the next round")
        if round is not None and round < row.round:
            return  # the step was sent twice
        if row.phase not in ("waiting", "shown"):
            raise ConflictError("this game is over" if row.phase == "over" else "a round is open")
        rounds.open_next_round(db, row, self.load_deal(row.deal), self.uptime.now())

    def _submit(
        self, db: Connection, row: Row[Any], person: Person, step: DuplicateStepRequest, now: int
    ) -> None:
        if not db.execute(select(entrants).filter_by(sitting=row.id, person=person.id)).first():
            raise ForbiddenError("join this room first")
        round = step.round or row.round
        if not 0 < round <= row.round:
            raise ConflictError("that round has not begun")
        scored = self._score(row, round, step.move) if step.move.strip() else None
        move, phonies = (str(scored.play), " ".join(scored.phonies)) if scored else ("", "")
        key = {"sitting": row.id, "round": round, "person": person.id}
        earlier = db.execute(select(submissions).filter_by(**key)).first()
        if earlier and (earlier.move, earlier.final) == (move, step.final):
            return  # the step was sent twice
        if (row.phase, row.round) != ("open", round) or now > (row.due or now):
            raise ConflictError("the time for that round is up")
        if earlier and earlier.final:
            raise ConflictError("your play for this round is final")
        score = scored.points if scored and not phonies else 0
        play = {"move": move, "final": step.final, "score": score, "phonies": phonies}
        db.execute(delete(submissions).filter_by(**key))
        db.execute(insert(submissions).values(**key, **play))

    def _score(self, row: Row[Any], round: int, move: str) -> ScoredSubmission:
        deal = self.load_deal(row.deal)
        lexicon = word_lists.load_by_digest(deal.lexicon, deal.digest, deal.rules.tiles)
        return score_submission(deal.boards[round - 1], deal.rounds[round - 1].rack, move, lexicon)

    def _load_snapshot(self, db: Connection, row: Row[Any]) -> SessionSnapshot:
        players = select(entrants, people.c.name).join(people).where(entrants.c.sitting == row.id)
        ranked = db.execute(players.order_by(entrants.c.total.desc(), entrants.c.made)).all()
        submitted = db.execute(select(submissions).filter_by(sitting=row.id))
        by_round = {(play.round, play.person): play for play in submitted}
        return SessionSnapshot(row, self.load_deal(row.deal), list(ranked), by_round)

    def _load_deal(self, id: str) -> DuplicateDeal:
        with self._database.reading() as db:
            stored = db.execute(select(deals.c.deal).filter_by(id=id)).scalar_one()
        return DuplicateDeal.from_dict(stored)


def join_session(db: Connection, row: Row[Any], person: Person) -> None:
    """Add a player to a session, or count them as present again if they had joined before."""
    entrant = {"sitting": row.id, "person": person.id}
    if db.execute(update(entrants).filter_by(**entrant).values(missed=0)).rowcount:
        return
    count = select(func.count()).where(entrants.c.sitting == row.id)
    if db.execute(count).scalar_one() >= MAX_ENTRANTS:
        raise InputError(f"this room is full, with {MAX_ENTRANTS} players")
    db.execute(insert(entrants).values(**entrant, made=time.time()))


def _leave_session(db: Connection, row: Row[Any], person: Person) -> None:
    """Take a player out of a game, keeping their points. If the host leaves, another player becomes
    the host, or the game ends if nobody is left."""
    others = rounds.present_players(row.id).where(entrants.c.person != person.id)
    new_host = db.scalar(others.order_by(entrants.c.made).limit(1))
    if row.person == person.id and new_host:
        rounds.update_session(db, row.id, person=new_host)
    elif row.person == person.id:
        closed = rounds.count_closed(row)
        rounds.update_session(db, row.id, phase="over", round=closed, due=None, board_key=None)
        db.execute(delete(submissions).filter_by(sitting=row.id, round=closed + 1))
    entrant = {"sitting": row.id, "person": person.id}
    if row.phase == "waiting":
        db.execute(delete(entrants).filter_by(**entrant))
    db.execute(update(entrants).filter_by(**entrant).values(missed=rounds.MAX_MISSED))


def _load_session(db: Connection, viewer: Person | None, query: Select[Any], id: str) -> Row[Any]:
    row = db.execute(query.where(sittings.c.id == id)).first()
    if row is None:
        raise NotFoundError("there is no such game of duplicate")
    if row.kind != "room" and row.person != (viewer and viewer.id):
        raise ForbiddenError("this game of duplicate is private to someone else")
    return row
