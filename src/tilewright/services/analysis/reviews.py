"""Reviews wait as rows, so that a restart loses none. Each process runs one at a time."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from tilewright.errors import InputError
from tilewright.postmortem.effort import SECOND_LOOK
from tilewright.services import limits
from tilewright.services.accounts.people import Person, by_id
from tilewright.services.analysis.graded import Graded, grade
from tilewright.services.analysis.positions import Positions
from tilewright.services.analysis.tally import Totals, added, tally_of
from tilewright.services.engines.pool import Job, Pool, Urgency
from tilewright.services.processes import Processes
from tilewright.services.refusals import EngineError, TooManyError
from tilewright.services.shapes import Asked, View
from tilewright.services.table import Table, finished_game
from tilewright.services.tables import Tables
from tilewright.store.database import Database
from tilewright.store.tables import reviews

MOST_WAITING = 200  # of one person
MOST_TURNS = 200
_PLACES_BEHIND = 15  # seconds. An event's games are spaced out, so that a single game can get in


class Effort(Asked):
    seconds: Annotated[float, Field(ge=0.05, le=3, description="For each turn.")] = 0.3


class ReviewView(View):
    status: Literal["none", "waiting", "running", "done", "failed"]
    progress: float = 0
    seconds: float | None = None
    problem: str | None = None
    result: Graded | None = None
    totals: list[Totals] = []  # noqa: RUF012


class Reviews:
    def __init__(
        self,
        database: Database,
        tables: Tables,
        positions: Positions,
        pool: Pool,
        allowed: limits.Limits,
        processes: Processes,
    ) -> None:
        self._database, self._tables, self._positions = database, tables, positions
        self._pool, self._limits, self._processes = pool, allowed, processes
        self._running: tuple[str, float] | None = None  # its game, and how far it is
        self.stopping = False

    def view(self, game: str) -> ReviewView:
        with self._database.reading() as db:
            table = finished_game(self._tables.read(db, game))
            row = db.execute(select(reviews).where(reviews.c.game == game)).first()
            if row is None:
                return ReviewView(status="none")
            if (running := self._running) and running[0] == game and row.status == "waiting":
                return ReviewView(status="running", progress=running[1], seconds=row.seconds)
            if row.status == "waiting" and row.worker in db.scalars(self._processes.alive()).all():
                return ReviewView(status="running", progress=row.progress, seconds=row.seconds)
            held_up = row.status == "waiting" and self._over_quota(by_id(db, row.person))
        result = row.result and Graded.model_validate(row.result)
        tallies = [tally_of(result, seat) for seat in range(len(table.seats))] if result else []
        return ReviewView(
            status=row.status,
            seconds=row.seconds,
            problem=held_up or row.problem,
            result=result,
            totals=[added(tally.phases.values()) for tally in tallies],
        )

    def ask(self, person: Person, game: str, effort: Effort) -> ReviewView:
        self._limits.spend(limits.LOOKUPS, person)
        self._limits.check(limits.ENGINE_SECONDS, person)
        self._check_not_in_play(person, finished_game(self._tables.get(game)))
        self.queue(person, [game], effort)
        return self.view(game)

    def queue(self, person: Person, games: Sequence[str], effort: Effort) -> int:
        """Returns how many were added. A game that has had as much time a turn is left alone."""
        with self._database.writing() as db:
            enough = reviews.c.status != "failed", reviews.c.seconds >= effort.seconds
            had = set(db.scalars(select(reviews.c.game).where(reviews.c.game.in_(games), *enough)))
            wanted = [game for game in games if game not in had]
            own = reviews.c.person == person.id, reviews.c.status == "waiting"
            waiting = db.execute(select(func.count()).where(*own)).one()[0]
            if waiting + len(wanted) > MOST_WAITING:
                raise TooManyError(f"at most {MOST_WAITING} of your games can wait for review", 60)
            db.execute(delete(reviews).where(reviews.c.game.in_(wanted)))
            for number, game in enumerate(wanted):
                place = time.time() + _PLACES_BEHIND * number
                values = {"game": game, "person": person.id, "seconds": effort.seconds}
                db.execute(insert(reviews).values(status="waiting", place=place, **values))
        return len(wanted)

    def catch_up(self) -> None:
        if (running := self._running) and self._database.shared:
            self._claim(running[0], running[1])
        if running or self.stopping:
            return
        waiting = select(reviews).where(self._is_free()).order_by(reviews.c.place)
        with self._database.reading() as db:
            rows = db.execute(waiting).all()
            askers = {person: by_id(db, person) for person in {row.person for row in rows}}
            able = {person.id for person in askers.values() if not self._over_quota(person)}
            if (row := next((row for row in rows if row.person in able), None)) is None:
                return
            table = self._tables.read(db, row.game)
        try:
            if self._claim(row.game, 0):
                self._start(row, table, askers[row.person])
        except TooManyError:
            return
        except InputError as error:
            self._finish(row, status="failed", problem=error.cause)

    def _is_free(self) -> ColumnElement[bool]:
        return (reviews.c.status == "waiting") & self._processes.has_lapsed(reviews.c.worker)

    def _claim(self, game: str, progress: float) -> bool:
        claimed = update(reviews).where(reviews.c.game == game, self._is_free())
        with self._database.writing(None) as db:
            return bool(
                db.execute(claimed, {"worker": self._processes.id, "progress": progress}).rowcount
            )

    def _start(self, row: Row[Any], table: Table, asker: Person) -> None:
        turns = sum(line.turn is not None for line in table.public_lines)
        if turns > MOST_TURNS:
            raise InputError(f"a review here takes at most {MOST_TURNS} turns")
        self._check_not_in_play(asker, table)

        def watch(done: int) -> None:
            self._running = table.id, done / turns

        def finished(made: Future[Graded]) -> None:
            from tilewright.services.study.lessons import after_review  # not at the site's start

            try:
                self._limits.charge(limits.ENGINE_SECONDS, asker, job.took)
                graded = made.result()
                tally = [tally_of(graded, seat).model_dump() for seat in range(len(table.seats))]
                done = {"status": "done", "result": graded.model_dump(), "tally": tally}
                self._finish(row, partial(after_review, table=table, graded=graded), **done)
            except (InputError, EngineError) as error:
                if not self.stopping:
                    self._finish(row, status="failed", problem=getattr(error, "cause", str(error)))
            finally:
                self._running = None

        task = partial(grade, table.state.started, table.events, row.seconds)
        job = Job(task, Urgency.BACKGROUND, (1 + SECOND_LOOK) * turns * row.seconds, watch)
        result = self._pool.submit(job)
        self._running = table.id, 0
        result.add_done_callback(finished)

    def _check_not_in_play(self, asker: Person, table: Table) -> None:
        """A game that was played here cannot be a live one copied out, whatever it resembles."""
        if table.keeper is not None:
            self._positions.check_not_in_play(asker, [turn.position for turn in table.game.turns])

    def _finish(
        self, row: Row[Any], then: Callable[[Connection], object] = bool, **values: object
    ) -> None:
        """If the game was corrected meanwhile its row has gone, and with it this result."""
        same = (
            reviews.c.game == row.game,
            reviews.c.place == row.place,
            reviews.c.status == "waiting",
        )
        with self._database.writing() as db:
            if db.execute(update(reviews).where(*same).values(values)).rowcount:
                then(db)

    def _over_quota(self, person: Person) -> str | None:
        try:
            self._limits.check(limits.ENGINE_SECONDS, person)
        except TooManyError as error:
            return error.cause
        return None
