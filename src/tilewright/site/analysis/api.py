"""Positions, searches and reviews. None of these takes a live game against a person."""

import json
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Literal

from fastapi import Response
from fastapi.responses import StreamingResponse

from tilewright.errors import InputError
from tilewright.site.analysis.positions import PositionRef
from tilewright.site.analysis.review_queue import ReviewQueue, ReviewRequest, ReviewView
from tilewright.site.analysis.schemas import EngineSearchResult, MoveList
from tilewright.site.analysis.service import (
    AnalysisService,
    EngineSearchRequest,
    MoveListRequest,
    PositionDetails,
    TryMoveRequest,
    TryMoveResult,
)
from tilewright.site.core.errors import EngineError
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.error_handlers import describe_error
from tilewright.site.core.web.routing import GameId, api_router, download
from tilewright.site.core.web.thread_pools import SLOW_POOL

router = api_router("Analysis")
_PICTURES = {"svg": "image/svg+xml", "png": "image/png"}
_LINES = "application/x-ndjson"
_LINE_SCHEMA = {"$ref": f"#/components/schemas/{EngineSearchResult.__name__}"}


@router.post("/analysis/position")
def position(spot: PositionRef, viewer: Anyone, site: CurrentSite) -> PositionDetails:
    """Read a position: its board, racks, unseen tiles and CGP."""
    return site[AnalysisService].describe(viewer, spot)


@router.post("/analysis/try")
async def try_move(
    asked: TryMoveRequest, person: GuestOrMember, site: CurrentSite
) -> TryMoveResult:
    """Score a move, judge its words, and get the position after it."""
    return await SLOW_POOL.run(lambda: site[AnalysisService].try_move(person, asked))


@router.post("/analysis/moves")
async def moves(asked: MoveListRequest, person: GuestOrMember, site: CurrentSite) -> MoveList:
    """Every move, a page at a time."""
    return await site[AnalysisService].moves(person, asked)


@router.post("/analysis/search")
async def search(
    asked: EngineSearchRequest, person: GuestOrMember, site: CurrentSite
) -> EngineSearchResult:
    """Simulate, or solve the pre-endgame or endgame."""
    async with aclosing(site[AnalysisService].search(person, asked)) as results:
        async for found in results:
            latest = found
    return latest


@router.post(
    "/analysis/search/live",
    response_class=StreamingResponse,
    responses={200: {"content": {_LINES: {"schema": _LINE_SCHEMA}}}},
)
async def search_live(
    asked: EngineSearchRequest, person: GuestOrMember, site: CurrentSite
) -> Response:
    """The same, as a line of JSON for each result so far. Hanging up stops the search."""
    results = site[AnalysisService].search(person, asked)
    first = await anext(results)  # so that a refusal still gets its status

    async def lines() -> AsyncIterator[str]:
        async with aclosing(results):
            yield f"{first.model_dump_json()}\n"
            try:
                async for found in results:
                    yield f"{found.model_dump_json()}\n"
            except (InputError, EngineError) as error:
                yield f"{json.dumps({'error': describe_error(error)[1]})}\n"

    return StreamingResponse(lines(), media_type=_LINES, headers={"X-Accel-Buffering": "no"})


@router.post(
    "/analysis/picture",
    response_class=Response,
    responses={200: {"content": {kind: {} for kind in _PICTURES.values()}}},
)
async def picture(
    spot: PositionRef,
    person: GuestOrMember,
    site: CurrentSite,
    format: Literal["svg", "png"] = "png",
) -> Response:
    """A diagram of the position."""
    drawn = await site[AnalysisService].picture(person, spot, format)
    return download(drawn, f"position.{format}", _PICTURES[format])


@router.get("/games/{game}/review")
def review(game: GameId, _: Anyone, site: CurrentSite) -> ReviewView:
    """A finished game's review, or how far it has got."""
    return site[ReviewQueue].view(game)


@router.post("/games/{game}/review", status_code=202)
def ask_for_review(
    game: GameId, effort: ReviewRequest, person: GuestOrMember, site: CurrentSite
) -> ReviewView:
    """Have every turn graded."""
    return site[ReviewQueue].ask(person, game, effort)
