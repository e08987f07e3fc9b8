"""Plays a sitting. Each change locks its row, so any process may take any step, once."""

import time
from collections.abc import AsyncGenerator
from functools import lru_cache
from typing import Annotated, Any, Literal

import anyio
from anyio.to_thread import run_sync
from pydantic import Field
from sqlalchemy import Connection, Row, delete, func, insert, select, update

from tilewright.errors import InputError, NotFoundError
from tilewright.game.duplicate import DuplicateDeal, ScoredSubmission, score_submission
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.database.base import Database, for_update
from tilewright.site.core.errors import ConflictError, ForbiddenError
from tilewright.site.core.page_cache import VersionedCache
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.schemas import RequestModel
from tilewright.site.core.tables import people
from tilewright.site.core.uptime import Uptime
from tilewright.site.duplicate import rounds
from tilewright.site.duplicate.tables import deals, entrants, sittings, submissions
from tilewright.site.duplicate.views import Held, Sitting, sitting_view
from tilewright.site.play.watching import PULSE

MOST_ENTRANTS = 200
_LEAST_GAP = 0.3  # seconds between two pieces of news


class SittingStep(RequestModel):
    """`submit` takes the place of an earlier submission, until one is `final`. `next` starts a
    room, or goes on to the next round."""

    action: Literal["join", "leave", "next", "submit"]
    round: Annotated[int | None, Field(description="As last seen. It is refused if stale.")] = None
    move: Annotated[str, Field(max_length=400, description="8G CAT, or empty for no play.")] = ""
    final: bool = False


class Sittings:
    def __init__(
        self, database: Database, pubsub: PubSub, uptime: Uptime, allowed: rate_limits.RateLimiter
    ) -> None:
        self._database, self._pubsub, self._uptime, self._limits = database, pubsub, uptime, allowed
        self._recent, self.deal = VersionedCache[Held](), lru_cache(maxsize=200)(self._deal)

    def view(self, viewer: Person | None, id: str) -> Sitting:
        with self._database.reading() as db:
            row = _found(db, viewer, select(sittings, deals.c.day).join(deals), id)
            held = self._recent.get(id, row.revision, lambda: self._held(db, row))
        return sitting_view(held, viewer, self._uptime)

    async def follow(self, viewer: Person | None, id: str) -> AsyncGenerator[Sitting]:
        with (
            self._limits.holding(rate_limits.OPEN_GAMES, viewer),
            self._pubsub.subscribe(f"sitting {id}") as listener,
        ):
            while not self._pubsub.closed:
                yield (view := await run_sync(self.view, viewer, id))
                await anyio.sleep(_LEAST_GAP * (len(view.standings) > 1))
                for _ in range(PULSE):  # nothing is published when the clocks stop or go on
                    if await listener.wait(1) or view.clock_runs != self._uptime.is_running:
                        break

    def take(self, person: Person, id: str, step: SittingStep) -> Sitting:
        self._limits.spend(rate_limits.MOVES, person)
        now = self._uptime.now()
        with self._database.writing(None) as db:
            row = _found(db, person, for_update(select(sittings)), id)
            if step.action == "submit":
                self._submit(db, row, person, step, now)
            elif step.action == "next":
                self._go_on(db, row, person, step)
            elif row.phase == "over":
                raise ConflictError("this game is over")
            else:
                (enter if step.action == "join" else _leave)(db, row, person)
            if row.phase == "open" and rounds.all_are_final(db, row):
                rounds.close_round(db, row, self.deal(row.deal), now)
            rounds.touch(db, id)
        self._pubsub.publish(f"sitting {id}")
        return self.view(person, id)

    def catch_up(self) -> None:
        """Close the rounds whose time is up, and open the next."""
        overdue = select(sittings).where(sittings.c.due <= self._uptime.now())
        with self._database.reading() as db:
            found = [row.id for row in db.execute(overdue)]
        for id in found:
            with self._database.writing(None) as db:
                if row := db.execute(for_update(overdue.where(sittings.c.id == id))).first():
                    step = rounds.close_round if row.phase == "open" else rounds.open_next
                    step(db, row, self.deal(row.deal), self._uptime.now())
            self._pubsub.publish(f"sitting {id}")

    def _go_on(self, db: Connection, row: Row[Any], person: Person, step: SittingStep) -> None:
        if row.person != person.id:
            raise ForbiddenError("only the host of this room moves it on")
        if step.round is not None and step.round < row.round:
            return  # sent twice
        if row.phase not in ("waiting", "shown"):
            raise ConflictError("this game is over" if row.phase == "over" else "a round is open")
        rounds.open_next(db, row, self.deal(row.deal), self._uptime.now())

    def _submit(
        self, db: Connection, row: Row[Any], person: Person, step: SittingStep, now: int
    ) -> None:
        if not db.execute(select(entrants).where(*_entrant(row, person))).first():
            raise ForbiddenError("join this room first")
        key = {"sitting": row.id, "round": step.round or row.round, "person": person.id}
        if not 0 < key["round"] <= row.round:
            raise ConflictError("that round has not begun")
        marked = self._marked(row, key["round"], step.move) if step.move.strip() else None
        move = str(marked.play) if marked else ""
        earlier = db.execute(select(submissions).filter_by(**key)).first()
        if earlier and (earlier.move, earlier.final) == (move, step.final):
            return  # sent twice
        if (row.phase, row.round) != ("open", key["round"]) or now > (row.due or now):
            raise ConflictError("the time for that round is up")
        if earlier and earlier.final:
            raise ConflictError("your play for this round is final")
        score = marked.points if marked and not marked.phonies else 0
        sent = {"move": move, "final": step.final, "score": score}
        db.execute(delete(submissions).filter_by(**key))
        phonies = " ".join(marked.phonies if marked else ())
        db.execute(insert(submissions).values(**key, **sent, phonies=phonies))

    def _marked(self, row: Row[Any], round: int, move: str) -> ScoredSubmission:
        deal = self.deal(row.deal)
        lexicon = word_lists.load_by_digest(deal.lexicon, deal.digest, deal.rules.tiles)
        return score_submission(deal.boards[round - 1], deal.rounds[round - 1].rack, move, lexicon)

    def _held(self, db: Connection, row: Row[Any]) -> Held:
        here = select(entrants, people.c.name).join(people).where(entrants.c.sitting == row.id)
        ranked = db.execute(here.order_by(entrants.c.total.desc(), entrants.c.made)).all()
        sent = db.execute(select(submissions).where(submissions.c.sitting == row.id))
        return Held(row, self.deal(row.deal), list(ranked), {(x.round, x.person): x for x in sent})

    def _deal(self, id: str) -> DuplicateDeal:
        with self._database.reading() as db:
            return DuplicateDeal.from_dict(
                db.execute(select(deals.c.deal).filter_by(id=id)).scalar_one()
            )


def enter(db: Connection, row: Row[Any], person: Person) -> None:
    if db.execute(update(entrants).where(*_entrant(row, person)).values(missed=0)).rowcount:
        return
    if (
        db.execute(select(func.count()).where(entrants.c.sitting == row.id)).one()[0]
        >= MOST_ENTRANTS
    ):
        raise InputError(f"this room is full, with {MOST_ENTRANTS} players")
    db.execute(insert(entrants).values(sitting=row.id, person=person.id, made=time.time()))


def _leave(db: Connection, row: Row[Any], person: Person) -> None:
    """Their points stand. A host hands the room on, and the last to leave ends the game."""
    here = (
        entrants.c.sitting == row.id,
        entrants.c.person != person.id,
        entrants.c.missed < rounds.GONE,
    )
    heir = db.scalar(select(entrants.c.person).where(*here).order_by(entrants.c.made).limit(1))
    if row.person == person.id and heir:
        rounds.touch(db, row.id, person=heir)
    elif row.person == person.id:
        closed = row.round - (row.phase == "open")
        rounds.touch(db, row.id, phase="over", round=closed, due=None, board_key=None)
        db.execute(delete(submissions).filter_by(sitting=row.id, round=closed + 1))
    if row.phase == "waiting":
        db.execute(delete(entrants).where(*_entrant(row, person)))
    db.execute(update(entrants).where(*_entrant(row, person)).values(missed=rounds.GONE))


def _entrant(row: Row[Any], person: Person) -> tuple[Any, ...]:
    return entrants.c.sitting == row.id, entrants.c.person == person.id


def _found(db: Connection, viewer: Person | None, query: Any, id: str) -> Row[Any]:  # noqa: ANN401
    row: Row[Any] | None = db.execute(query.where(sittings.c.id == id)).first()
    if row is None:
        raise NotFoundError("there is no such game of duplicate")
    if row.kind != "room" and row.person != (viewer and viewer.id):
        raise ForbiddenError("this game of duplicate is someone else's own")
    return row
