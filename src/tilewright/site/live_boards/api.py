"""The API for following an event's live boards, entering their moves, and setting them up."""

from typing import Annotated

from fastapi import Depends, Path, Query, Response, WebSocket

from tilewright.site.core import rate_limits
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.routing import FILE_RESPONSE, EventId, api_router, download
from tilewright.site.core.web.sockets import stream_updates
from tilewright.site.core.web.thread_pools import DESK_POOL, LIVE_POOL, run_in_report_pool
from tilewright.site.library.schemas import ScoreSheetPreview
from tilewright.site.live_boards import schemas
from tilewright.site.live_boards.access import LiveAccess
from tilewright.site.live_boards.entry import LiveEntry
from tilewright.site.live_boards.feed import LiveFeed
from tilewright.site.live_boards.viewing import LiveViewing

router = api_router("Live boards", "/live/{event}")
Key = Annotated[str, Query(max_length=40, description="From a link that the director gave you.")]
BoardAddress = Annotated[
    str, Path(max_length=40, description="A board's number, which follows it, or a game's id.")
]
PairingId = Annotated[str, Path(max_length=40, description="A game's id, such as 5-3-12.")]
_FOR_ANY_PAGE = {"Access-Control-Allow-Origin": "*"}  # so that a stream's own graphics can read it


async def _count_request(viewer: Anyone, site: CurrentSite, key: Key = "") -> None:
    site.limits.spend(rate_limits.LIVE_REQUESTS, key or viewer)


_COUNTED = [Depends(_count_request)]


@router.get("", dependencies=_COUNTED)
@DESK_POOL.route
def list_live_games(
    event: EventId, site: CurrentSite, key: Key = "", coming: bool = False
) -> schemas.LiveEventView:
    """List the games that have been entered. `coming` adds those of this round and the next."""
    return site[LiveViewing].list_games(event, key, with_coming=coming)


@router.get("/boards/{board}", dependencies=_COUNTED, response_model=schemas.LiveBoardView)
@LIVE_POOL.route
def get_live_board(
    event: EventId, board: BoardAddress, site: CurrentSite, key: Key = ""
) -> Response:
    """Get all that the overlays show of a board. With a key, it has racks and no delay."""
    json = site[LiveViewing].board(event, board, key).json
    return Response(json, media_type="application/json", headers=_FOR_ANY_PAGE)


@router.get("/boards/{board}/standings", dependencies=_COUNTED)
async def get_live_standings(
    event: EventId,
    board: BoardAddress,
    response: Response,
    site: CurrentSite,
    count: Annotated[int, Query(ge=1, le=100)] = 10,
) -> schemas.LiveStandings:
    """Get the top of the standings of the division that plays at a board."""
    response.headers.update(_FOR_ANY_PAGE)
    return await run_in_report_pool(lambda: site[LiveViewing].standings(event, board, count))


@router.get("/boards/{board}/gcg", dependencies=_COUNTED, **FILE_RESPONSE)
def download_live_game(
    event: EventId, board: BoardAddress, site: CurrentSite, as_scored: bool = False
) -> Response:
    """Download a game that is over. `as_scored` keeps each penalty on a line of its own."""
    name, text = site[LiveViewing].gcg(event, board, as_scored=as_scored)
    return download(text.encode(), name, "text/plain")


@router.websocket("/boards/{board}/socket")
async def follow_live_board(
    socket: WebSocket, event: EventId, board: BoardAddress, site: CurrentSite, key: Key = ""
) -> None:
    await stream_updates(socket, lambda who: site[LiveFeed].follow(who, event, board, key))


@router.get("/sheets/{game}", dependencies=_COUNTED)
@DESK_POOL.route
def get_live_sheet(
    event: EventId, game: PairingId, site: CurrentSite, key: Key = ""
) -> schemas.LiveSheetView:
    """Get a game's score sheet as it was typed. This needs the annotators' key."""
    return site[LiveEntry].get_sheet(event, game, key)


@router.put("/sheets/{game}", dependencies=_COUNTED)
@DESK_POOL.route
def save_live_sheet(
    event: EventId, game: PairingId, body: schemas.LiveSheetUpdate, site: CurrentSite, key: Key = ""
) -> schemas.LiveSheetView:
    """Replace a game's score sheet, to add a move or to correct one."""
    return site[LiveEntry].save(event, game, key, body)


@router.post("/sheets/{game}/preview", dependencies=_COUNTED)
@DESK_POOL.route
def preview_live_sheet(
    event: EventId, game: PairingId, body: schemas.LiveSheetUpdate, site: CurrentSite, key: Key = ""
) -> ScoreSheetPreview:
    """Read a score sheet without saving it."""
    return site[LiveEntry].preview(event, game, key, body)


@router.post("/sheets/{game}/ending", dependencies=_COUNTED)
@DESK_POOL.route
def end_live_game(
    event: EventId, game: PairingId, body: schemas.LiveEnding, site: CurrentSite, key: Key = ""
) -> schemas.LiveSheetView:
    """Say that a game is over. Everyone then sees its racks, and the desk is offered its result."""
    return site[LiveEntry].end(event, game, key, body)


@router.delete("/sheets/{game}", status_code=204)
def delete_live_game(
    event: EventId, game: PairingId, person: GuestOrMember, site: CurrentSite
) -> None:
    """Delete all the moves of a game, as a director."""
    site[LiveEntry].delete(person, event, game)


@router.post("/setup")
def get_live_setup(event: EventId, person: GuestOrMember, site: CurrentSite) -> schemas.LiveSetup:
    """Get the settings and the two keys, as a director. The first call makes the keys."""
    return site[LiveAccess].setup(person, event)


@router.patch("/setup")
def change_live_setup(
    event: EventId, body: schemas.LiveSettings, person: GuestOrMember, site: CurrentSite
) -> schemas.LiveSetup:
    """Change the delay or the rules."""
    return site[LiveAccess].change(person, event, body)


@router.post("/setup/keys")
def replace_live_keys(
    event: EventId, person: GuestOrMember, site: CurrentSite
) -> schemas.LiveSetup:
    """Replace both keys. The old links stop working at once."""
    return site[LiveAccess].replace_links(person, event)
