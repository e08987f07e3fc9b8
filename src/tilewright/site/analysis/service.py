"""Answers questions about a position, within the asker's share of the engine."""

import asyncio
from collections.abc import AsyncGenerator
from functools import partial
from typing import Annotated, Literal, TypeVar

from anyio.to_thread import run_sync
from pydantic import Field

from tilewright.errors import InputError
from tilewright.game.moves import Play, parse_move
from tilewright.game.position import Position
from tilewright.site.analysis import search_tasks
from tilewright.site.analysis.positions import (
    PositionLoader,
    PositionRef,
    PositionView,
    apply_move,
    position_view,
    with_real_reply_rack,
)
from tilewright.site.analysis.schemas import (
    EngineSearchResult,
    MoveList,
    MoveView,
    SearchKind,
    move_view,
)
from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.schemas import RequestModel, View
from tilewright.site.play.game_repository import GameRepository
from tilewright.site.play.game_view import rules_view
from tilewright.site.play.schemas import RulesView
from tilewright.tiles.tileset import RACK_SIZE

T = TypeVar("T")
MoveText = Annotated[str, Field(max_length=400)]
_SECONDS_BETWEEN_SIGNS = 1  # of life, while a search waits its turn


class PositionDetails(View):
    position: PositionView
    rules: RulesView
    word_list: str
    stands_in_for: Annotated[
        str, Field(description="The list that the position names, if this site lacks it.")
    ]


class TryMoveRequest(RequestModel):
    at: PositionRef
    move: MoveText


class TryMoveResult(View):
    step: MoveView
    not_in_list: list[str]
    position: PositionView


class MoveListRequest(RequestModel):
    at: PositionRef
    sort: Literal["equity", "score"] = "equity"
    offset: Annotated[int, Field(ge=0, le=10_000_000)] = 0
    count: Annotated[int, Field(ge=1, le=1000)] = 50


class EngineSearchRequest(RequestModel):
    at: PositionRef
    kind: Annotated[SearchKind | None, Field(description="What suits the bag, if null.")] = None
    seconds: Annotated[float, Field(ge=0.1, le=120)] = 5
    add: Annotated[list[MoveText], Field(max_length=20, description="Your own candidates.")] = []  # noqa: RUF012
    repeatable: Annotated[
        bool,
        Field(description="Count work in place of time, and choose the search, as a review does."),
    ] = False


class AnalysisService:
    def __init__(
        self,
        positions: PositionLoader,
        tables: GameRepository,
        lists: word_lists.WordListService,
        pool: EnginePool,
        pubsub: PubSub,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._positions, self._tables, self._lists = positions, tables, lists
        self._pool, self._pubsub, self._limits = pool, pubsub, allowed

    def describe(self, viewer: Person | None, spot: PositionRef) -> PositionDetails:
        self._limits.spend(rate_limits.LOOKUPS, viewer)
        position, missing = self._positions.with_missing_list(viewer, spot)
        return PositionDetails(
            position=position_view(position, missing),
            rules=rules_view(position.rules),
            word_list=position.lexicon or "",
            stands_in_for=missing,
        )

    def try_move(self, person: Person, asked: TryMoveRequest) -> TryMoveResult:
        self._limits.spend(rate_limits.LOOKUPS, person)
        spot = asked.at
        position, missing = self._positions.with_missing_list(person, spot)
        board, tiles = position.board, position.rules.tiles
        self._positions.check_not_in_play(person, [position])
        if spot.game and spot.turn and spot.cgp is None:
            position = with_real_reply_rack(position, self._tables.get(spot.game), spot.turn)
        move = parse_move(asked.move, tiles.alphabet, greedy="[" not in asked.move)
        move = board.place(move) if isinstance(move, Play) else move
        after = apply_move(position, move)
        lexicon = word_lists.load_for_record(position.lexicon, position._digest, tiles)
        self._lists.prepare(position.rules, lexicon).result()
        words = board.words(move) if isinstance(move, Play) else []
        return TryMoveResult(
            step=move_view(board, move, after.scores[-1] - position.scores[0]),
            not_in_list=list(dict.fromkeys(lexicon._phonies(words, tiles.alphabet))),
            position=position_view(after, missing),
        )

    async def moves(self, person: Person, asked: MoveListRequest) -> MoveList:
        position = await run_sync(self._positions.for_engine, person, asked.at)
        task = partial(search_tasks.list_moves, position, asked.sort, asked.offset, asked.count)
        return await self._quickly(person, EngineJob(task, Priority.QUICK))

    async def picture(
        self, person: Person, spot: PositionRef, kind: Literal["svg", "png"]
    ) -> bytes:
        self._limits.spend(rate_limits.LOOKUPS, person)
        position = await run_sync(self._positions.at, person, spot)
        if kind == "svg":
            return position.to_svg().encode()
        return await self._quickly(
            person, EngineJob(partial(search_tasks.draw_png, position), Priority.QUICK)
        )

    async def search(
        self, person: Person, asked: EngineSearchRequest
    ) -> AsyncGenerator[EngineSearchResult]:
        """Results so far, and at last one that is `done`. To stop listening stops the search."""
        position = await run_sync(self._positions.for_engine, person, asked.at)
        kind = _search_for(position, asked.kind)
        search = search_tasks.search_repeatably if asked.repeatable else search_tasks.search
        task = partial(search, position, kind, asked.seconds, asked.add)
        latest = EngineSearchResult(
            kind=kind, done=False, seconds=0, summary="Waiting for the engine.", moves=[]
        )
        with (
            self._limits.holding(rate_limits.SEARCHES, person),
            self._pubsub.subscribe() as listener,
        ):

            def watch(so_far: EngineSearchResult) -> None:
                nonlocal latest
                latest = so_far
                listener.notify("news")

            job = EngineJob(task, Priority.SEARCH, asked.seconds, watch)
            self._submit(person, job, asked.seconds)
            job.result.add_done_callback(lambda _: listener.notify("news"))
            try:
                await listener.wait(_SECONDS_BETWEEN_SIGNS)
                while not job.result.done():
                    if self._pubsub.closed:
                        job.stop.set()
                    yield latest
                    await listener.wait(_SECONDS_BETWEEN_SIGNS)
                yield job.result.result()
            finally:
                job.stop.set()
                job.result.cancel()

    async def _quickly(self, person: Person, job: EngineJob[T]) -> T:
        self._limits.spend(rate_limits.LOOKUPS, person)
        with self._limits.holding(rate_limits.ENGINE_REQUESTS, person):
            self._submit(person, job, 0)
            return await asyncio.wrap_future(job.result)

    def _submit(self, person: Person, job: EngineJob[T], seconds: float) -> None:
        self._limits.check(rate_limits.ENGINE_SECONDS, person, seconds)
        self._pool.submit(job).add_done_callback(
            lambda _: self._limits.charge(rate_limits.ENGINE_SECONDS, person, job.took)
        )


def _search_for(position: Position, wanted: SearchKind | None) -> SearchKind:
    if len(position.racks) != 2:
        raise InputError("searches are for two players. With more, list the moves")
    suited: SearchKind = "simulation"
    if len(position.rack) == RACK_SIZE and 0 < position.bag <= RACK_SIZE:
        suited = "pre-endgame"
    elif not position.bag and len(position.unseen) <= RACK_SIZE:
        suited = "endgame"
    if wanted == "endgame" and position.bag:
        raise InputError(f"this is no endgame yet: the bag has {position.bag}")
    if wanted == "pre-endgame" and not 0 < position.bag <= RACK_SIZE:
        raise InputError(f"a pre-endgame has 1 to {RACK_SIZE} in the bag, not {position.bag}")
    return wanted or suited
