"""Answers requests about a position, and charges the engine's time to the user who asks."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Literal, TypeVar

from anyio.to_thread import run_sync

from tilewright.errors import InputError
from tilewright.game.moves import Play, parse_move
from tilewright.game.position import Position
from tilewright.lexicon import registry
from tilewright.site.analysis import comparison_tasks, search_tasks
from tilewright.site.analysis.comparison_schemas import (
    ComparisonRequest,
    EstimateRequest,
    MoveComparison,
    QuickEstimate,
)
from tilewright.site.analysis.positions import PositionLoader, apply_move, position_view
from tilewright.site.analysis.schemas import (
    EngineSearchRequest,
    EngineSearchResult,
    MoveList,
    MoveListRequest,
    OpponentSettings,
    PositionDetails,
    PositionRef,
    SearchKind,
    StoredSearch,
    TryMoveRequest,
    TryMoveResult,
    move_view,
)
from tilewright.site.analysis.stored_searches import StoredSearches
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.engine_pool.worker import TaskContext
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.play.game_view import rules_view
from tilewright.tiles.tileset import RACK_SIZE

T = TypeVar("T")
_SearchTask = Callable[[TaskContext], EngineSearchResult]
_HEARTBEAT_SECONDS = 1  # a search that has no news repeats its last result this often


@dataclass
class AnalysisService:
    """Describes positions, tries moves, and runs move lists and searches in the engine pool."""

    positions: PositionLoader
    lists: word_lists.WordListService
    pool: EnginePool
    pubsub: PubSub
    limits: rate_limits.RateLimiter
    stored: StoredSearches

    def describe(self, viewer: Person | None, ref: PositionRef) -> PositionDetails:
        self.limits.spend(rate_limits.LOOKUPS, viewer)
        position, missing = self.positions.load(viewer, ref)
        return PositionDetails(
            position=position_view(position, missing),
            rules=rules_view(position.rules),
            word_list=position.lexicon or "",
            stands_in_for=missing,
            missing_language=registry.missing_language(position.rules.tiles),
        )

    def try_move(self, person: Person, request: TryMoveRequest) -> TryMoveResult:
        self.limits.spend(rate_limits.LOOKUPS, person)
        position, missing = self.positions.load(person, request.at)
        board, tiles = position.board, position.rules.tiles
        self.positions.check_not_in_play(person, [position])
        position = self.positions.with_real_reply_rack(position, request.at)
        move = parse_move(request.move, tiles.alphabet, greedy="[" not in request.move)
        move = board.place(move) if isinstance(move, Play) else move
        after = apply_move(position, move)
        lexicon = word_lists.load_for_record(position.lexicon, position._digest, tiles)
        self.lists.prepare(position.rules, lexicon).result()
        words = board.words(move) if isinstance(move, Play) else []
        return TryMoveResult(
            step=move_view(board, move, after.scores[-1] - position.scores[0]),
            not_in_list=list(dict.fromkeys(lexicon._phonies(words, tiles.alphabet))),
            position=position_view(after, missing),
        )

    async def list_moves(self, person: Person, request: MoveListRequest) -> MoveList:
        position = await run_sync(self.positions.load_for_engine, person, request.at)
        return await self._run_quick(person, partial(search_tasks.list_moves, position, request))

    async def draw(self, person: Person, ref: PositionRef, kind: Literal["svg", "png"]) -> bytes:
        self.limits.spend(rate_limits.LOOKUPS, person)
        position, _ = await run_sync(self.positions.load, person, ref)
        if kind == "svg":
            return position.to_svg().encode()
        return await self._run_quick(person, partial(search_tasks.draw_png, position))

    async def estimate(self, viewer: Person | None, request: EstimateRequest) -> QuickEstimate:
        position = await run_sync(self.positions.load_for_engine, viewer, request.at)
        task = partial(comparison_tasks.estimate, position, request.move)
        return await self._run_quick(viewer, task)

    async def compare(self, person: Person, request: ComparisonRequest) -> MoveComparison:
        position = await run_sync(self.positions.load_for_engine, person, request.at)
        task = partial(comparison_tasks.compare, _with_known_tiles(position, request), request)
        job = EngineJob(task, Priority.SEARCH, comparison_tasks.SOLVING_SECONDS)
        return await self.run(person, job)

    def find_search(self, person: Person, ref: PositionRef) -> StoredSearch | None:
        self.limits.spend(rate_limits.LOOKUPS, person)
        return self.stored.find(person, self.positions.load_for_engine(person, ref))

    async def search(
        self, person: Person, request: EngineSearchRequest
    ) -> AsyncGenerator[EngineSearchResult]:
        """Yield a search's results so far, ending with one that is `done`.

        Closing the generator stops the search.
        """
        kind, task, keep = await run_sync(self._prepare_search, person, request)
        latest = EngineSearchResult(
            kind=kind, done=False, seconds=0, summary="Waiting for the engine.", moves=[]
        )
        with self.limits.holding(rate_limits.SEARCHES, person), self.pubsub.subscribe() as listener:
            finished = Event()

            def watch(so_far: EngineSearchResult) -> None:
                nonlocal latest
                latest = so_far
                listener.notify("news")

            def finish(result: Future[EngineSearchResult]) -> None:
                try:
                    if keep and not result.cancelled() and not result.exception():
                        keep(result.result())
                finally:
                    finished.set()
                    listener.notify("news")

            job = EngineJob(task, Priority.SEARCH, request.seconds, watch)
            self._submit(person, job)
            job.result.add_done_callback(finish)
            try:
                await listener.wait(_HEARTBEAT_SECONDS)
                while not finished.is_set():
                    if self.pubsub.closed:
                        job.stop.set()
                    yield latest
                    await listener.wait(_HEARTBEAT_SECONDS)
                yield job.result.result()
            finally:
                job.stop.set()
                job.result.cancel()

    def _prepare_search(
        self, person: Person, request: EngineSearchRequest
    ) -> tuple[SearchKind, _SearchTask, Callable[[EngineSearchResult], None] | None]:
        """Return a search's kind, its task, and the function that stores its result, if any."""
        position = self.positions.load_for_engine(person, request.at)
        kind, settings = _choose_search(position, request.kind), request.settings
        searched = _with_known_tiles(position, request)
        if request.repeatable:
            limits = request.seconds, request.add
            return kind, partial(search_tasks.search_repeatably, searched, kind, *limits), None
        resumes = request.resume and kind == "simulation"
        stored = self.stored.find(person, position) if resumes else None
        is_same = stored and stored.settings == settings and not stored.outdated
        earlier = stored.result if stored and is_same else None
        # A backup withholds the racks of live games, and a search would give one away.
        keeps = request.keep and not self.positions.is_from_live_game(request.at)
        keep = partial(self.stored.store, person, position, settings) if keeps else None
        return kind, partial(search_tasks.search, searched, kind, request, earlier), keep

    async def _run_quick(self, viewer: Person | None, task: Callable[[TaskContext], T]) -> T:
        return await self.run(viewer, EngineJob(task, Priority.QUICK))

    async def run(self, viewer: Person | None, job: EngineJob[T]) -> T:
        """Run a short job within the viewer's limits, and charge them for its time."""
        self.limits.spend(rate_limits.LOOKUPS, viewer)
        with self.limits.holding(rate_limits.ENGINE_REQUESTS, viewer):
            self._submit(viewer, job)
            return await asyncio.wrap_future(job.result)

    def _submit(self, viewer: Person | None, job: EngineJob[T]) -> None:
        self.limits.check(rate_limits.ENGINE_SECONDS, viewer, job.seconds)
        self.pool.submit(job).add_done_callback(
            lambda _: self.limits.charge(rate_limits.ENGINE_SECONDS, viewer, job.took)
        )


def _with_known_tiles(position: Position, settings: OpponentSettings) -> Position:
    return position.with_opponent(settings.known) if settings.known else position


def _choose_search(position: Position, wanted: SearchKind | None) -> SearchKind:
    """Return the requested kind of search if the position allows it, or else pick by the bag."""
    if len(position.racks) != 2:
        raise InputError("searches are for two players. With more, list the moves")
    suited: SearchKind = "simulation"
    if len(position.rack) == RACK_SIZE and 0 < position.bag <= RACK_SIZE:
        suited = "pre-endgame"
    elif not position.bag and len(position.unseen) <= RACK_SIZE:
        suited = "endgame"
    if wanted == "endgame" and position.bag:
        raise InputError(f"this is not an endgame yet: the bag has {position.bag}")
    if wanted == "pre-endgame" and not 0 < position.bag <= RACK_SIZE:
        raise InputError(f"a pre-endgame has 1 to {RACK_SIZE} in the bag, not {position.bag}")
    return wanted or suited
