"""Asks the engine about each version of a live board, in the background, and stores its answer."""

from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from typing import Any

from sqlalchemy import Row, select

from tilewright.site.core.database.base import Database
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.scheduler import PeriodicJob, run_logging_failure
from tilewright.site.live_boards import engine_tasks
from tilewright.site.live_boards.repository import LiveBoardRepository
from tilewright.site.live_boards.schemas import LiveAdvice
from tilewright.site.live_boards.tables import live_board_versions as versions
from tilewright.site.live_boards.tables import live_boards

_SAME_BOARD = (versions.c.event == live_boards.c.event) & (
    versions.c.pairing == live_boards.c.pairing
)
_NEXT_WITHOUT_ADVICE = (
    select(*versions.c["event", "pairing", "number", "record"])
    .join_from(live_boards, versions, _SAME_BOARD)
    .where(~live_boards.c.is_over, live_boards.c.is_started, versions.c.advice.is_(None))
    .order_by(versions.c.made.desc())
    .limit(1)
)


@dataclass(eq=False)
class LiveAdviser:
    """Values one position at a time, the latest first.

    It finds its work in the stored versions, so a restart loses none.
    """

    _database: Database
    _boards: LiveBoardRepository
    _pool: EnginePool

    def __post_init__(self) -> None:
        self.job, self._is_busy = PeriodicJob(5, self._ask_next), False

    def _ask_next(self) -> None:
        if self._is_busy or not (version := self._database.first(_NEXT_WITHOUT_ADVICE, {})):
            return
        task = partial(engine_tasks.advise, version.record)
        seconds = 2 * engine_tasks.ENDGAME_SECONDS  # for this turn and the last
        asked = self._pool.submit(EngineJob(task, Priority.SEARCH, seconds))
        self._is_busy = True
        asked.add_done_callback(partial(self._finish, version))

    def _finish(self, version: Row[Any], answer: Future[LiveAdvice]) -> None:
        def store() -> None:
            advice = LiveAdvice() if answer.exception() else answer.result()
            key = version.event, version.pairing, version.number
            self._boards.store_advice(*key, advice.model_dump(mode="json"))
            self.job.run_soon()

        run_logging_failure(store)
        self._is_busy = False
