"""The queue of game reviews. It is kept in the database, so a restart loses nothing.

A review is outdated once its word list or the engine changes. It is redone when someone opens it,
or else when the queue is empty. Nobody is charged engine time for a redo.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, func, insert, select, update

from tilewright.errors import InputError
from tilewright.game.events import Started
from tilewright.site.analysis.positions import PositionLoader
from tilewright.site.analysis.review_inputs import review_inputs_key
from tilewright.site.analysis.review_schemas import (
    MAX_WAITING_REVIEWS,
    GradedGameView,
    ReviewRequest,
    ReviewView,
)
from tilewright.site.analysis.review_task import review_game
from tilewright.site.analysis.tables import reviews
from tilewright.site.analysis.tally import sum_totals, tally_players
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.errors import EngineError, RateLimitError
from tilewright.site.core.people import Person, get_person
from tilewright.site.core.processes import ServerProcesses
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.live_game import LiveGame, require_finished

MAX_REVIEW_TURNS = 200
_BATCH_SPACING = 15  # seconds between a batch's queue times, so that other requests fit between
_OUTDATED_CHECK_SECONDS = 2
_FIRST_REDO_SECONDS = 60  # after the site starts, so that redoing reviews does not slow the start
_TIMEOUT_FACTOR = 50  # a review is stopped once it has taken this many times its usual time
_ENDED = reviews.c.status.in_(["done", "failed"])
_QUEUED: list[ColumnElement[Any]] = [
    *(reviews.c[name] for name in ("game", "person", "place", "seconds")),
    reviews.c.result.is_not(None).label("is_redo"),
]


@dataclass
class ReviewQueue:
    """Queues, runs and stores reviews. Each server process runs one review at a time."""

    _database: Database
    _repository: GameRepository
    _positions: PositionLoader
    _pool: EnginePool
    _limits: rate_limits.RateLimiter
    _processes: ServerProcesses

    def __post_init__(self) -> None:
        self._running: tuple[str, float] | None = None  # the game, and the share that is done
        self._examples: dict[str, Started] = {}  # a sample game for each review_inputs_key()
        self._next_check, self._next_redo = 0.0, time.monotonic() + _FIRST_REDO_SECONDS
        self.stopping = False
        # Other features' callbacks, which run in the transaction that stores a finished review.
        self.on_reviewed: list[Callable[[Connection, LiveGame, GradedGameView], None]] = []

    def get_review(self, game: str) -> ReviewView:
        """Return a game's review or its progress. If the review is outdated, queue it again."""
        with self._database.reading() as db:
            stored = require_finished(self._repository.read(db, game))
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
                    problem = self._quota_problem(get_person(db, row.person))
        is_ended, started = status in ("done", "failed"), stored.state.started
        if status == "outdated" or (is_ended and row.inputs != review_inputs_key(started)):
            with self._database.writing() as db:
                _requeue(db, [game], reviews.c.inputs.is_not_distinct_from(row.inputs))
            status, problem = "waiting", None
        result = row.result and GradedGameView.model_validate(row.result)
        tallies = tally_players(result, len(stored.seats)) if result else []
        # A review from before inputs were recorded stays valid while it is redone, if the game
        # was played here, since the review then certainly used the game's own word list.
        is_usable = result and row.inputs is None and stored.keeper is None
        return ReviewView(
            status="done" if is_usable else status,
            progress=progress,
            seconds=row.seconds,
            problem=problem,
            result=result,
            totals=[sum_totals(tally.phases.values()) for tally in tallies],
            outdated=result is not None and status != "done",
        )

    def request_review(self, person: Person, game: str, request: ReviewRequest) -> ReviewView:
        self._limits.spend(rate_limits.LOOKUPS, person)
        self._limits.check(rate_limits.ENGINE_SECONDS, person)
        self._check_not_in_play(person, require_finished(self._repository.get(game)))
        self.queue(person, [game], request)
        return self.get_review(game)

    def queue(self, person: Person, games: Sequence[str], request: ReviewRequest) -> int:
        """Queue reviews of these games, and return how many were queued.

        A game is skipped if it has an up-to-date review with at least as much effort.
        """
        self.mark_outdated()
        with self._database.writing() as db:
            enough = reviews.c.status != "failed", reviews.c.seconds >= request.seconds
            known = select(reviews.c.game, reviews.c.status).where(reviews.c.game.in_(games))
            statuses = {row.game: row.status for row in db.execute(known.where(*enough))}
            wanted = [game for game in games if game not in statuses]
            own = reviews.c.person == person.id, reviews.c.status == "waiting"
            room = MAX_WAITING_REVIEWS - db.execute(select(func.count()).where(*own)).one()[0]
            if wanted and len(wanted) > room:
                cause = f"at most {MAX_WAITING_REVIEWS} of your games can wait for review"
                raise RateLimitError(cause, 60)
            db.execute(delete(reviews).where(reviews.c.game.in_(wanted)))
            for number, game in enumerate(wanted):
                place = time.time() + _BATCH_SPACING * number
                values = {"game": game, "person": person.id, "seconds": request.seconds}
                db.execute(insert(reviews).values(status="waiting", place=place, **values))
            outdated = [game for game in games if statuses.get(game) == "outdated"]
            redone = outdated[: max(room - len(wanted), 0)]
            _requeue(db, redone)
        return len(wanted) + len(redone)

    def mark_outdated(self) -> None:
        """Mark every review whose inputs have changed as outdated, so that statistics skip it."""
        self._next_check = time.monotonic() + _OUTDATED_CHECK_SECONDS
        groups = select(reviews.c.inputs, func.min(reviews.c.game)).where(_ENDED)
        with self._database.reading() as db:
            found = db.execute(groups.group_by(reviews.c.status, reviews.c.inputs)).all()
            examples = self._examples = {
                inputs: self._examples.get(inputs) or self._repository.read(db, game).state.started
                for inputs, game in found
                if inputs
            }
        for inputs, _ in found:
            if not inputs or inputs != review_inputs_key(examples[inputs]):
                changed = _ENDED, reviews.c.inputs.is_not_distinct_from(inputs)
                with self._database.writing() as db:
                    db.execute(update(reviews).where(*changed).values(status="outdated"))

    def catch_up(self) -> None:
        """Start the next waiting review unless one is running. The scheduler calls this often."""
        if (running := self._running) and self._database.shared:
            self._claim(*running)
        if time.monotonic() >= self._next_check:
            self.mark_outdated()
        if running or self.stopping:
            return
        waiting = select(*_QUEUED).where(self._is_unclaimed()).order_by(reviews.c.place)
        with self._database.reading() as db:
            rows = db.execute(waiting).all()
            people = {id: get_person(db, id) for id in {row.person for row in rows}}
            within_quota = {id for id, person in people.items() if not self._quota_problem(person)}
            row = next((row for row in rows if row.is_redo or row.person in within_quota), None)
            stored = self._repository.read(db, row.game) if row else None
        if row is None or stored is None:
            self._requeue_one_outdated()
            return
        try:
            if self._claim(row.game, 0):
                self._start(row, stored, people[row.person])
        except RateLimitError:
            return
        except InputError as error:
            self._store_failure(row, stored, error.cause)

    def _requeue_one_outdated(self) -> None:
        """Queue the newest outdated review, after a pause as long as the last review took."""
        if time.monotonic() < self._next_redo:
            return
        outdated = select(reviews.c.game).where(reviews.c.status == "outdated")
        with self._database.reading() as db:
            game = db.scalar(outdated.order_by(reviews.c.place.desc()).limit(1))
        if game:
            with self._database.writing() as db:
                _requeue(db, [game], reviews.c.status == "outdated")

    def _is_unclaimed(self) -> ColumnElement[bool]:
        return (reviews.c.status == "waiting") & self._processes.has_lapsed(reviews.c.worker)

    def _claim(self, game: str, progress: float) -> bool:
        """Reserve a review for this process and note its progress. Return False if it is taken."""
        claimed = update(reviews).where(reviews.c.game == game, self._is_unclaimed())
        with self._database.writing(None) as db:
            values = {"worker": self._processes.id, "progress": progress}
            return db.execute(claimed, values).rowcount > 0

    def _start(self, row: Row[Any], stored: LiveGame, person: Person) -> None:
        turns = sum(line.turn is not None for line in stored.public_lines)
        if turns > MAX_REVIEW_TURNS:
            raise InputError(f"a review here takes at most {MAX_REVIEW_TURNS} turns")
        self._check_not_in_play(person, stored)

        def watch(done: int) -> None:
            self._running = stored.id, done / turns

        def finished(future: Future[tuple[GradedGameView, str]]) -> None:
            try:
                if not row.is_redo:
                    self._limits.charge(rate_limits.ENGINE_SECONDS, person, job.took)
                self._store_result(row, stored, *future.result())
            except (InputError, EngineError) as error:
                if not self.stopping:
                    self._store_failure(row, stored, getattr(error, "cause", str(error)))
            finally:
                self._next_redo = max(self._next_redo, time.monotonic() + job.took)
                self._running = None

        task = partial(review_game, stored.state.started, stored.events, row.seconds)
        job = EngineJob(task, Priority.BACKGROUND, _TIMEOUT_FACTOR * turns * row.seconds, watch)
        result = self._pool.submit(job)
        self._running = stored.id, 0
        result.add_done_callback(finished)

    def _check_not_in_play(self, person: Person, stored: LiveGame) -> None:
        """Refuse to review an uploaded or typed-in game that is a copy of a live game."""
        if stored.keeper is not None:
            self._positions.check_not_in_play(person, [turn.position for turn in stored.game.turns])

    def _store_result(
        self, row: Row[Any], stored: LiveGame, graded: GradedGameView, inputs: str
    ) -> None:
        tally = [player.model_dump() for player in tally_players(graded, len(stored.seats))]
        result = graded.model_dump()
        with self._database.writing() as db:
            if _finish(db, row, status="done", result=result, tally=tally, inputs=inputs):
                for callback in self.on_reviewed:
                    callback(db, stored, graded)

    def _store_failure(self, row: Row[Any], stored: LiveGame, cause: str) -> None:
        inputs = review_inputs_key(stored.state.started)
        with self._database.writing() as db:
            _finish(db, row, status="failed", problem=cause, inputs=inputs)

    def _quota_problem(self, person: Person) -> str | None:
        """Return a message if the person has used up their engine time, and otherwise None."""
        try:
            self._limits.check(rate_limits.ENGINE_SECONDS, person)
        except RateLimitError as error:
            return error.cause
        return None


def _finish(db: Connection, row: Row[Any], **values: object) -> bool:
    """Store a review's outcome. Return False if its row has gone, as when a game is corrected."""
    same = reviews.c.game == row.game, reviews.c.place == row.place, reviews.c.status == "waiting"
    finish = update(reviews).where(*same).values(finished=time.time(), **values)
    return db.execute(finish).rowcount > 0


def _requeue(db: Connection, games: Sequence[str], *conditions: ColumnElement[bool]) -> None:
    """Queue these games' reviews again. Each keeps its old result until the new one is ready."""
    for number, game in enumerate(games):
        again = update(reviews).where(reviews.c.game == game, reviews.c.status != "waiting")
        values = {"place": time.time() + _BATCH_SPACING * number, "problem": None, "worker": None}
        db.execute(again.where(*conditions).values(status="waiting", **values))
