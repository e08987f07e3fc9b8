"""The API for creating and following tournaments, and for players to send their results."""

from functools import partial
from io import BytesIO
from typing import Annotated

from fastapi import Query, Request, WebSocket

from tilewright.errors import MalformedError
from tilewright.files.text import tidy
from tilewright.reports.page import Page
from tilewright.site.core import rate_limits
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember, Member
from tilewright.site.core.web.routing import FILE_BODY, EventId, NameInPath, api_router
from tilewright.site.core.web.sheet_options import SheetOptions
from tilewright.site.core.web.sockets import stream_updates
from tilewright.site.core.web.thread_pools import DESK_POOL, SLOW_POOL, run_in_report_pool
from tilewright.site.tournaments import previews, schemas
from tilewright.site.tournaments.access_codes import AccessCodes
from tilewright.site.tournaments.directory import TournamentDirectory
from tilewright.site.tournaments.player_results import PlayerResults
from tilewright.site.tournaments.public_reports import PublicReports
from tilewright.tournament.files.importer import MAX_IMPORT_BYTES

router = api_router("Events", "/events")
Names = Annotated[list[str], Query(max_length=60, description="The name of each file.")]
Sizes = Annotated[list[int], Query(max_length=60, description="The bytes in each, if several.")]


@router.get("")
def list_events(viewer: Anyone, site: CurrentSite) -> list[schemas.EventListing]:
    """List the events in which you have a role, and those that are listed for everyone."""
    return site[TournamentDirectory].list_events(viewer)


@router.post("", status_code=201)
async def create_event(
    body: schemas.EventCreate, person: Member, site: CurrentSite
) -> schemas.EventCreated:
    """Create an event, with you as its director."""
    return await DESK_POOL.run(lambda: site[TournamentDirectory].create_event(person, body))


@router.post("/import", status_code=201, max_body_size=MAX_IMPORT_BYTES, openapi_extra=FILE_BODY)
async def import_event(
    request: Request,
    person: Member,
    site: CurrentSite,
    options: SheetOptions,
    name: Names = [],  # noqa: B006
    size: Sizes = [],  # noqa: B006
) -> schemas.EventCreated:
    """Create an event from tsh's files, a .TOU, a spreadsheet or an event file.

    The request's body is the contents of all the files, concatenated.
    """
    files = _split_files(await request.body(), name, size)
    directory = site[TournamentDirectory]
    return await SLOW_POOL.run(lambda: directory.import_event(person, files, options))


@router.post("/preview", max_body_size=MAX_IMPORT_BYTES, openapi_extra=FILE_BODY)
async def preview_file(
    request: Request,
    person: GuestOrMember,
    site: CurrentSite,
    kind: schemas.FileKind,
    options: SheetOptions,
    name: Names = [],  # noqa: B006
    size: Sizes = [],  # noqa: B006
) -> schemas.FilePreview:
    """Show how a file for an event or a rating list would be read, without storing it."""
    site.limits.spend(rate_limits.LOOKUPS, person, 5)
    with site.limits.holding(rate_limits.BULK_AT_ONCE, person):
        files = _split_files(await request.body(), name, size)
        warn = partial(site[TournamentDirectory].warn_of_copies, person)
        return await SLOW_POOL.run(lambda: previews.preview(kind, files, options, warn))


@router.get("/{event}")
def get_event(event: EventId, viewer: Anyone, site: CurrentSite) -> schemas.EventView:
    """Get an event's name, its version and your role in it."""
    return site[PublicReports].view(viewer, event)


@router.get("/{event}/pages/{page}")
async def get_event_page(
    event: EventId, page: NameInPath, viewer: Anyone, site: CurrentSite
) -> Page:
    """Get a public page as tables: `standings`, `pairings-4`, `boards-4-d2`, `player-17`..."""
    rendered = await run_in_report_pool(lambda: site[PublicReports].page(viewer, event, page), page)
    return rendered.page


@router.post("/{event}/join", status_code=204)
def join_event(
    event: EventId, body: schemas.EventJoinRequest, person: GuestOrMember, site: CurrentSite
) -> None:
    """Join as a player, an assistant or a director, with the code that you were given."""
    site[AccessCodes].redeem(person, event, body.code)


@router.get("/{event}/my-game")
async def get_player_game(
    event: EventId, person: GuestOrMember, site: CurrentSite
) -> schemas.PlayerGameView:
    """Get your current game, as a player."""
    return await run_in_report_pool(lambda: site[PlayerResults].current_game(person, event))


@router.post("/{event}/my-game")
async def send_result(
    event: EventId, sent: schemas.PlayerResultRequest, person: GuestOrMember, site: CurrentSite
) -> schemas.PlayerGameView:
    """Send your result. It counts when your opponent sends the same, or the desk enters it."""
    return await DESK_POOL.run(lambda: site[PlayerResults].send(person, event, sent))


@router.delete("/{event}/my-game/{round}")
async def take_back_result(
    event: EventId, round: schemas.RoundNumber, person: GuestOrMember, site: CurrentSite
) -> schemas.PlayerGameView:
    """Take back the result that you sent for a round, unless it has been confirmed or entered."""
    return await DESK_POOL.run(lambda: site[PlayerResults].take_back(person, event, round))


def _split_files(content: bytes, name: list[str], size: list[int]) -> dict[str, bytes]:
    """Split a request's body into the files that were sent one after another."""
    names, sizes = [tidy(x)[:200] or "file" for x in name] or ["file"], size or [len(content)]
    is_matched = len(set(names)) == len(names) == len(sizes)
    if not is_matched or sum(sizes) != len(content) or min(sizes) < 0:
        raise MalformedError("give each file a name of its own and a size, adding up to the body's")
    body = BytesIO(content)
    return dict(zip(names, map(body.read, sizes), strict=True))


@router.websocket("/{event}/socket")
async def follow_event(socket: WebSocket, event: str, site: CurrentSite) -> None:
    await stream_updates(socket, lambda who: site[PublicReports].follow(who, event))
