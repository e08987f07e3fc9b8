"""Reviews wait as rows, so that a restart loses none. Each process runs one at a time.

A review whose inputs have changed is outdated. It is redone as soon as someone opens it, and
otherwise when the engine has nothing else to review, at nobody's expense.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from tilewright.errors import InputError
from tilewright.game.events import Started
from tilewright.reviews.effort import QUICK_WORK, WORK_PER_SECOND
from tilewright.site.analysis.positions import PositionLoader
from tilewright.site.analysis.review_inputs import review_inputs_key
from tilewright.site.analysis.review_task import GradedGameView, review_game
from tilewright.site.analysis.tables import reviews
from tilewright.site.analysis.tally import LossTotals, sum_totals, tally_player
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.errors import EngineError, RateLimitError
from tilewright.site.core.people import Person, get_person
from tilewright.site.core.processes import ServerProcesses
from tilewright.site.core.schemas import RequestModel, View
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.live_game import LiveGame, require_finished

MAX_WAITING_REVIEWS = 200  # of one person
MAX_REVIEW_TURNS = 200
_PLACES_BEHIND = 15  # seconds. An event's games are spaced out, so that a single game can get in
_SECONDS_BETWEEN_CHECKS = 2  # for reviews that have become outdated
_SECONDS_AFTER_START = 60  # before any is redone unasked, so that the site starts quickly
_SLOWEST = 50  # times its usual seconds a turn, before a review is given up for stuck
_ENDED = reviews.c.status.in_(["done", "failed"])
_QUEUED: list[ColumnElement[Any]] = [
    *(reviews.c[name] for name in ("game", "person", "place", "seconds")),
    reviews.c.result.is_not(None).label("is_redo"),
]


class ReviewRequest(RequestModel):
    seconds: Annotated[
        float,
        Field(
            ge=0.05,
            le=3,
            description="Each turn gets the work that two idle cores do in about so long.",
        ),
    ] = QUICK_WORK / WORK_PER_SECOND


class ReviewView(View):
    status: Literal["none", "waiting", "running", "done", "failed"]
    progress: float = 0
    seconds: float | None = None
    problem: str | None = None
    result: GradedGameView | None = None
    totals: list[LossTotals] = []  # noqa: RUF012
    outdated: Annotated[
        bool,
        Field(description="`result` came from another word list or engine, and is being redone."),
    ] = False


class ReviewQueue:
    def __init__(
        self,
        database: Database,
        tables: GameRepository,
        positions: PositionLoader,
        pool: EnginePool,
        allowed: rate_limits.RateLimiter,
        processes: ServerProcesses,
    ) -> None:
        self._database, self._tables, self._positions = database, tables, positions
        self._pool, self._limits, self._processes = pool, allowed, processes
        self._running: tuple[str, float] | None = None  # its game, and how far it is
        self._examples: dict[str, Started] = {}  # a game for each key of inputs
        self._next_check, self._next_redo = 0.0, time.monotonic() + _SECONDS_AFTER_START
        self.stopping = False

    def view(self, game: str) -> ReviewView:
        with self._database.reading() as db:
            table = require_finished(self._tables.read(db, game))
            row = db.execute(select(reviews).where(reviews.c.game == game)).first()
            if row is None:
                return ReviewView(status="none")
            status, progress, problem = row.status, 0.0, row.problem
            if status == "waiting":
                if (running := self._running) and running[0] == game:
                    status, progress = "running", running[1]
                elif row.worker in db.scalars(self._processes.alive()).all():
                    status, progress = "running", row.progress
                elif row.result is None:
                    problem = self._over_quota(get_person(db, row.person))
        is_ended = status in ("done", "failed")
        if status == "outdated" or (
            is_ended and row.inputs != review_inputs_key(table.state.started)
        ):
            with self._database.writing() as db:
                _redo(db, [game], reviews.c.inputs.is_not_distinct_from(row.inputs))
            status, problem = "waiting", None
        result = row.result and GradedGameView.model_validate(row.result)
        tallies = [tally_player(result, seat) for seat in range(len(table.seats))] if result else []
        # A review from before keys were stored can be shown while it is redone, if the game was
        # played here, since its word list was then sure to be the game's.
        is_usable = result and row.inputs is None and table.keeper is None
        return ReviewView(
            status="done" if is_usable else status,
            progress=progress,
            seconds=row.seconds,
            problem=problem,
            result=result,
            totals=[sum_totals(tally.phases.values()) for tally in tallies],
            outdated=result is not None and status != "done",
        )

    def ask(self, person: Person, game: str, effort: ReviewRequest) -> ReviewView:
        self._limits.spend(rate_limits.LOOKUPS, person)
        self._limits.check(rate_limits.ENGINE_SECONDS, person)
        self._check_not_in_play(person, require_finished(self._tables.get(game)))
        self.queue(person, [game], effort)
        return self.view(game)

    def queue(self, person: Person, games: Sequence[str], effort: ReviewRequest) -> int:
        """Return how many were added. A game that has had as much work is left alone, unless its
        review is outdated."""
        self.mark_outdated()
        with self._database.writing() as db:
            enough = reviews.c.status != "failed", reviews.c.seconds >= effort.seconds
            known = select(reviews.c.game, reviews.c.status).where(reviews.c.game.in_(games))
            had = {row.game: row.status for row in db.execute(known.where(*enough))}
            wanted = [game for game in games if game not in had]
            own = reviews.c.person == person.id, reviews.c.status == "waiting"
            room = MAX_WAITING_REVIEWS - db.execute(select(func.count()).where(*own)).one()[0]
            if wanted and len(wanted) > room:
                raise RateLimitError(
                    f"at most {MAX_WAITING_REVIEWS} of your games can wait for review", 60
                )
            db.execute(delete(reviews).where(reviews.c.game.in_(wanted)))
            for number, game in enumerate(wanted):
                place = time.time() + _PLACES_BEHIND * number
                values = {"game": game, "person": person.id, "seconds": effort.seconds}
                db.execute(insert(reviews).values(status="waiting", place=place, **values))
            outdated = [game for game in games if had.get(game) == "outdated"]
            redone = outdated[: max(room - len(wanted), 0)]
            _redo(db, redone)
        return len(wanted) + len(redone)

    def mark_outdated(self) -> None:
        """Take every review whose inputs have changed out of the statistics."""
        self._next_check = time.monotonic() + _SECONDS_BETWEEN_CHECKS
        groups = select(reviews.c.inputs, func.min(reviews.c.game)).where(_ENDED)
        with self._database.reading() as db:
            found = db.execute(groups.group_by(reviews.c.status, reviews.c.inputs)).all()
            examples = self._examples = {
                inputs: self._examples.get(inputs) or self._tables.read(db, game).state.started
                for inputs, game in found
                if inputs
            }
        for inputs, _ in found:
            if not inputs or inputs != review_inputs_key(examples[inputs]):
                changed = _ENDED, reviews.c.inputs.is_not_distinct_from(inputs)
                with self._database.writing() as db:
                    db.execute(update(reviews).where(*changed).values(status="outdated"))

    def catch_up(self) -> None:
        if (running := self._running) and self._database.shared:
            self._claim(running[0], running[1])
        if time.monotonic() >= self._next_check:
            self.mark_outdated()
        if running or self.stopping:
            return
        waiting = select(*_QUEUED).where(self._is_free()).order_by(reviews.c.place)
        with self._database.reading() as db:
            rows = db.execute(waiting).all()
            askers = {person: get_person(db, person) for person in {row.person for row in rows}}
            able = {person.id for person in askers.values() if not self._over_quota(person)}
            row = next((row for row in rows if row.is_redo or row.person in able), None)
            table = self._tables.read(db, row.game) if row else None
        if row is None or table is None:
            self._redo_one_unasked()
            return
        try:
            if self._claim(row.game, 0):
                self._start(row, table, askers[row.person])
        except RateLimitError:
            return
        except InputError as error:
            self._fail(row, table, error.cause)

    def _redo_one_unasked(self) -> None:
        """Queue the latest outdated review, once the engine has rested as long as it last ran."""
        if time.monotonic() < self._next_redo:
            return
        outdated = select(reviews.c.game).where(reviews.c.status == "outdated")
        with self._database.reading() as db:
            game = db.scalar(outdated.order_by(reviews.c.place.desc()).limit(1))
        if game:
            with self._database.writing() as db:
                _redo(db, [game], reviews.c.status == "outdated")

    def _is_free(self) -> ColumnElement[bool]:
        return (reviews.c.status == "waiting") & self._processes.has_lapsed(reviews.c.worker)

    def _claim(self, game: str, progress: float) -> bool:
        claimed = update(reviews).where(reviews.c.game == game, self._is_free())
        with self._database.writing(None) as db:
            return bool(
                db.execute(claimed, {"worker": self._processes.id, "progress": progress}).rowcount
            )

    def _start(self, row: Row[Any], table: LiveGame, asker: Person) -> None:
        turns = sum(line.turn is not None for line in table.public_lines)
        if turns > MAX_REVIEW_TURNS:
            raise InputError(f"a review here takes at most {MAX_REVIEW_TURNS} turns")
        self._check_not_in_play(asker, table)

        def watch(done: int) -> None:
            self._running = table.id, done / turns

        def finished(made: Future[tuple[GradedGameView, str]]) -> None:
            from tilewright.site.study.lessons import (
                update_cards_after_review,  # not at the site's start
            )

            try:
                if not row.is_redo:
                    self._limits.charge(rate_limits.ENGINE_SECONDS, asker, job.took)
                graded, inputs = made.result()
                tally = [
                    tally_player(graded, seat).model_dump() for seat in range(len(table.seats))
                ]
                done = {"result": graded.model_dump(), "tally": tally, "inputs": inputs}
                learn = partial(update_cards_after_review, table=table, graded=graded)
                self._finish(row, learn, status="done", **done)
            except (InputError, EngineError) as error:
                if not self.stopping:
                    self._fail(row, table, getattr(error, "cause", str(error)))
            finally:
                self._next_redo = max(self._next_redo, time.monotonic() + job.took)
                self._running = None

        task = partial(review_game, table.state.started, table.events, row.seconds)
        job = EngineJob(task, Priority.BACKGROUND, _SLOWEST * turns * row.seconds, watch)
        result = self._pool.submit(job)
        self._running = table.id, 0
        result.add_done_callback(finished)

    def _check_not_in_play(self, asker: Person, table: LiveGame) -> None:
        """A game that was played here cannot be a live one copied out, whatever it resembles."""
        if table.keeper is not None:
            self._positions.check_not_in_play(asker, [turn.position for turn in table.game.turns])

    def _fail(self, row: Row[Any], table: LiveGame, cause: str) -> None:
        inputs = review_inputs_key(table.state.started)
        self._finish(row, status="failed", problem=cause, inputs=inputs)

    def _finish(
        self, row: Row[Any], then: Callable[[Connection], None] | None = None, **values: object
    ) -> None:
        """Store a review's outcome, and call `then` in the same transaction.

        If the game was corrected meanwhile, its row has gone and nothing is stored.
        """
        same = (
            reviews.c.game == row.game,
            reviews.c.place == row.place,
            reviews.c.status == "waiting",
        )
        ended = values | {"finished": time.time()}
        with self._database.writing() as db:
            if db.execute(update(reviews).where(*same).values(ended)).rowcount and then:
                then(db)

    def _over_quota(self, person: Person) -> str | None:
        try:
            self._limits.check(rate_limits.ENGINE_SECONDS, person)
        except RateLimitError as error:
            return error.cause
        return None


def _redo(db: Connection, games: Sequence[str], *conditions: ColumnElement[bool]) -> None:
    """Queue these again. Each keeps its old result until there is a new one."""
    for number, game in enumerate(games):
        again = update(reviews).where(reviews.c.game == game, reviews.c.status != "waiting")
        values = {"place": time.time() + _PLACES_BEHIND * number, "problem": None, "worker": None}
        db.execute(again.where(*conditions).values(status="waiting", **values))
