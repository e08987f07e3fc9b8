"""Finished games: taking them in, finding them, and taking them away."""

import datetime
import json
from typing import Annotated

from fastapi import Depends, Query, Request, Response

from tilewright.site.analysis.review_queue import ReviewQueue, ReviewRequest
from tilewright.site.core import rate_limits
from tilewright.site.core.schemas import View
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.routing import (
    FILE_BODY,
    GameId,
    Offset,
    PageSize,
    api_router,
    download,
)
from tilewright.site.core.web.thread_pools import SLOW_POOL
from tilewright.site.library.game_library import (
    GameLibrary,
    GameSaveResult,
    LibraryPage,
    SetWordListRequest,
)
from tilewright.site.library.insights import LibraryInsights, compute_insights
from tilewright.site.library.records import GameRecords, GameRecordView
from tilewright.site.library.score_sheets import GameLabels, ScoreSheetForm, ScoreSheetPreview
from tilewright.site.library.search import LibraryFilter
from tilewright.site.library.uploads import MAX_UPLOAD_BYTES, GameUpload

router = api_router("Library")
Text = Annotated[str, Query(max_length=100)]
MaybeText = Annotated[str | None, Query(max_length=100)]


class Batch(LibraryFilter, ReviewRequest):
    pass


class Queued(View):
    queued: int


async def _filter(search: Text = "", event: MaybeText = None) -> LibraryFilter:
    return LibraryFilter(search=search, event=event)


Wanted = Annotated[LibraryFilter, Depends(_filter)]


@router.get("/games/{game}/record")
async def record(game: GameId, viewer: Anyone, site: CurrentSite) -> GameRecordView:
    """A finished game, with every rack and the position at each turn."""
    return await SLOW_POOL.run(lambda: site[GameRecords].record(viewer, game))


@router.get(
    "/games/{game}/gcg", response_class=Response, responses={200: {"content": {"text/plain": {}}}}
)
def gcg(
    game: GameId,
    viewer: Anyone,
    site: CurrentSite,
    as_scored: Annotated[
        bool, Query(description="Keep penalties on their own lines, which some programs misread.")
    ] = False,
) -> Response:
    """A finished game as a GCG file.

    The header `Tilewright-Notices` is a JSON list of what other programs will not get from it.
    """
    file = site[GameRecords].gcg(viewer, game, as_scored=as_scored)
    response = download(file.text.encode(), file.name, "text/plain")
    response.headers["Tilewright-Notices"] = json.dumps(file.notices)
    return response


@router.get("/library")
def library(
    wanted: Wanted,
    person: GuestOrMember,
    site: CurrentSite,
    offset: Offset = 0,
    count: PageSize = 50,
) -> LibraryPage:
    """Your games: played here, uploaded or entered."""
    return site[GameLibrary].find(person, wanted, offset, count)


@router.post(
    "/library/files", status_code=201, max_body_size=MAX_UPLOAD_BYTES, openapi_extra=FILE_BODY
)
async def upload(
    request: Request,
    person: GuestOrMember,
    site: CurrentSite,
    name: Annotated[str, Query(max_length=255, description="The file's, for messages.")] = "",
    event: Text = "",
    round: Text = "",
    date: datetime.date | None = None,
    word_list: Annotated[Text, Query(description="In place of the one that it names.")] = "",
    encoding: Annotated[Text, Query(description="Such as cp1250, if it is not found.")] = "",
    single: Annotated[bool, Query(description="Refuse a file of several games.")] = False,
) -> GameSaveResult:
    """Add each game of a GCG file, of Woogles' JSON, or saved by `tilewright play`.

    The body is the file.
    """
    content, labels = await request.body(), GameLabels(event=event, round=round, date=date)
    file = GameUpload(content, name, encoding, word_list, single)
    return await SLOW_POOL.run(lambda: site[GameLibrary].upload(person, file, labels))


@router.post("/library/preview")
async def preview(
    sheet: ScoreSheetForm, person: GuestOrMember, site: CurrentSite, game: MaybeText = None
) -> ScoreSheetPreview:
    """Read a score sheet without keeping it. `game` is the one that it would correct."""
    return await SLOW_POOL.run(lambda: site[GameLibrary].preview(person, sheet, game))


@router.post("/library/sheets", status_code=201)
async def enter(sheet: ScoreSheetForm, person: GuestOrMember, site: CurrentSite) -> GameSaveResult:
    """Add a game from its score sheet."""
    return await SLOW_POOL.run(lambda: site[GameLibrary].enter(person, sheet))


@router.get("/library/sheets/{game}")
async def sheet(game: GameId, person: GuestOrMember, site: CurrentSite) -> ScoreSheetForm:
    """A game that you uploaded or entered, as a score sheet to correct."""
    return await SLOW_POOL.run(lambda: site[GameLibrary].sheet(person, game))


@router.put("/library/sheets/{game}")
async def correct(
    game: GameId, sheet: ScoreSheetForm, person: GuestOrMember, site: CurrentSite
) -> GameSaveResult:
    """Replace it with this score sheet."""
    return await SLOW_POOL.run(lambda: site[GameLibrary].correct(person, game, sheet))


@router.delete("/library/games/{game}", status_code=204)
def remove(game: GameId, person: GuestOrMember, site: CurrentSite) -> None:
    """Delete a game that you uploaded or entered."""
    site[GameLibrary].remove(person, game)


@router.post("/library/reviews", status_code=202)
def review_all(asked: Batch, person: GuestOrMember, site: CurrentSite) -> Queued:
    """Review each of your games that matches and has not been, such as a whole event."""
    site.limits.spend(rate_limits.LOOKUPS, person)
    return Queued(
        queued=site[ReviewQueue].queue(person, site[GameLibrary].ids(person, asked), asked)
    )


@router.post("/library/word-list", status_code=202)
def set_word_list(asked: SetWordListRequest, person: GuestOrMember, site: CurrentSite) -> Queued:
    """Say which word list some of your uploaded or entered games had, and review them with it."""
    site[GameLibrary].set_word_list(person, asked)
    return Queued(
        queued=site[ReviewQueue].queue(person, list(dict.fromkeys(asked.games)), ReviewRequest())
    )


@router.get("/library/insights")
async def losses(
    wanted: Wanted, person: GuestOrMember, site: CurrentSite, player: MaybeText = None
) -> LibraryInsights:
    """A player's equity lost, missed bingos and phonies in your reviewed games."""
    site.limits.spend(rate_limits.LOOKUPS, person)
    await SLOW_POOL.run(site[ReviewQueue].mark_outdated)
    return await SLOW_POOL.run(lambda: compute_insights(site.database, person, wanted, player))
