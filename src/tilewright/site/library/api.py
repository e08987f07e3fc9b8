"""Finished games: taking them in, finding them, and taking them away."""

import datetime
import json
from typing import Annotated

from fastapi import Depends, Query, Request, Response

from tilewright.site.analysis.review_queue import ReviewQueue, ReviewRequest
from tilewright.site.core import rate_limits
from tilewright.site.core.schemas import View
from tilewright.site.core.web.auth import Anyone, Somebody, TheSite
from tilewright.site.core.web.routing import (
    A_FILE,
    Count,
    GameId,
    Offset,
    api_router,
    download,
    slowly,
)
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
async def record(game: GameId, viewer: Anyone, site: TheSite) -> GameRecordView:
    """A finished game, with every rack and the position at each turn."""
    return await slowly(lambda: site[GameRecords].record(viewer, game))


@router.get(
    "/games/{game}/gcg", response_class=Response, responses={200: {"content": {"text/plain": {}}}}
)
def gcg(
    game: GameId,
    viewer: Anyone,
    site: TheSite,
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
    wanted: Wanted, person: Somebody, site: TheSite, offset: Offset = 0, count: Count = 50
) -> LibraryPage:
    """Your games: played here, uploaded or entered."""
    return site[GameLibrary].find(person, wanted, offset, count)


@router.post(
    "/library/files", status_code=201, max_body_size=MAX_UPLOAD_BYTES, openapi_extra=A_FILE
)
async def upload(
    request: Request,
    person: Somebody,
    site: TheSite,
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
    return await slowly(lambda: site[GameLibrary].upload(person, file, labels))


@router.post("/library/preview")
async def preview(
    sheet: ScoreSheetForm, person: Somebody, site: TheSite, game: MaybeText = None
) -> ScoreSheetPreview:
    """Read a score sheet without keeping it. `game` is the one that it would correct."""
    return await slowly(lambda: site[GameLibrary].preview(person, sheet, game))


@router.post("/library/sheets", status_code=201)
async def enter(sheet: ScoreSheetForm, person: Somebody, site: TheSite) -> GameSaveResult:
    """Add a game from its score sheet."""
    return await slowly(lambda: site[GameLibrary].enter(person, sheet))


@router.get("/library/sheets/{game}")
async def sheet(game: GameId, person: Somebody, site: TheSite) -> ScoreSheetForm:
    """A game that you uploaded or entered, as a score sheet to correct."""
    return await slowly(lambda: site[GameLibrary].sheet(person, game))


@router.put("/library/sheets/{game}")
async def correct(
    game: GameId, sheet: ScoreSheetForm, person: Somebody, site: TheSite
) -> GameSaveResult:
    """Replace it with this score sheet."""
    return await slowly(lambda: site[GameLibrary].correct(person, game, sheet))


@router.delete("/library/games/{game}", status_code=204)
def remove(game: GameId, person: Somebody, site: TheSite) -> None:
    """Delete a game that you uploaded or entered."""
    site[GameLibrary].remove(person, game)


@router.post("/library/reviews", status_code=202)
def review_all(asked: Batch, person: Somebody, site: TheSite) -> Queued:
    """Review each of your games that matches and has not been, such as a whole event."""
    site.limits.spend(rate_limits.LOOKUPS, person)
    return Queued(
        queued=site[ReviewQueue].queue(person, site[GameLibrary].ids(person, asked), asked)
    )


@router.post("/library/word-list", status_code=202)
def set_word_list(asked: SetWordListRequest, person: Somebody, site: TheSite) -> Queued:
    """Say which word list some of your uploaded or entered games had, and review them with it."""
    site[GameLibrary].set_word_list(person, asked)
    return Queued(
        queued=site[ReviewQueue].queue(person, list(dict.fromkeys(asked.games)), ReviewRequest())
    )


@router.get("/library/insights")
async def losses(
    wanted: Wanted, person: Somebody, site: TheSite, player: MaybeText = None
) -> LibraryInsights:
    """A player's equity lost, missed bingos and phonies in your reviewed games."""
    site.limits.spend(rate_limits.LOOKUPS, person)
    await slowly(site[ReviewQueue].mark_outdated)
    return await slowly(lambda: compute_insights(site.database, person, wanted, player))
