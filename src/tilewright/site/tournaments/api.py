"""Tournaments: making them, following them, and a player's own part."""

from functools import partial
from itertools import accumulate
from typing import Annotated

from fastapi import Path, Query, Request, WebSocket

from tilewright.errors import MalformedError
from tilewright.files.text import tidy
from tilewright.reports.page import Page
from tilewright.site.core import rate_limits
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember, Member
from tilewright.site.core.web.routing import FILE_BODY, EventId, NameInPath, api_router
from tilewright.site.core.web.sheet_options import SheetOptions
from tilewright.site.core.web.sockets import stream_updates
from tilewright.site.core.web.thread_pools import DESK_POOL, SLOW_POOL, run_in_report_pool
from tilewright.site.tournaments import copies, previews
from tilewright.site.tournaments.access_codes import AccessCodes, EventJoinRequest
from tilewright.site.tournaments.directory import (
    EventCreate,
    EventCreated,
    EventListing,
    TournamentDirectory,
)
from tilewright.site.tournaments.player_results import (
    PlayerGameView,
    PlayerResultRequest,
    PlayerResults,
)
from tilewright.site.tournaments.public_reports import EventView, PublicReports
from tilewright.site.tournaments.store import TournamentStore
from tilewright.tournament.files.importer import MAX_IMPORT_BYTES

router = api_router("Events", "/events")
Names = Annotated[list[str], Query(max_length=60, description="Of each file.")]
Sizes = Annotated[list[int], Query(max_length=60, description="In bytes, if there are several.")]


@router.get("")
def list_events(viewer: Anyone, site: CurrentSite) -> list[EventListing]:
    """Events in which you have a part, and those that their directors have listed."""
    return site[TournamentDirectory].events(viewer)


@router.post("", status_code=201)
async def create_event(asked: EventCreate, person: Member, site: CurrentSite) -> EventCreated:
    """Start an event, which you then direct."""
    return await DESK_POOL.run(lambda: site[TournamentDirectory].create(person, asked))


@router.post("/import", status_code=201, max_body_size=MAX_IMPORT_BYTES, openapi_extra=FILE_BODY)
async def import_event(
    request: Request,
    person: Member,
    site: CurrentSite,
    options: SheetOptions,
    name: Names = [],  # noqa: B006
    size: Sizes = [],  # noqa: B006
) -> EventCreated:
    """Start an event from tsh's files, a .TOU, a sheet or an event file, sent one after another."""
    files = _files(await request.body(), name, size)

    def take_in() -> EventCreated:
        made = site[TournamentDirectory].take_in(person, files, options)
        twice = copies.warnings(
            site.database, person, site[TournamentStore].get(made.id).event, made.id
        )
        return made.model_copy(update={"warnings": twice + made.warnings})

    return await SLOW_POOL.run(take_in)


@router.post("/preview", max_body_size=MAX_IMPORT_BYTES, openapi_extra=FILE_BODY)
async def preview_file(
    request: Request,
    person: GuestOrMember,
    site: CurrentSite,
    kind: previews.FileKind,
    options: SheetOptions,
    name: Names = [],  # noqa: B006
    size: Sizes = [],  # noqa: B006
) -> previews.FilePreview:
    """Show how a file for an event or a rating list would be read, and store nothing."""
    site.limits.spend(rate_limits.LOOKUPS, person, 5)
    with site.limits.holding(rate_limits.BULK_AT_ONCE, person):
        files = _files(await request.body(), name, size)
        warn = partial(copies.warnings, site.database, person)
        return await SLOW_POOL.run(lambda: previews.preview(kind, files, options, warn))


@router.get("/{event}")
def show_event(event: EventId, viewer: Anyone, site: CurrentSite) -> EventView:
    """An event's name, how often it has changed, and your part in it."""
    return site[PublicReports].view(viewer, event)


@router.get("/{event}/pages/{page}")
async def event_page(event: EventId, page: NameInPath, viewer: Anyone, site: CurrentSite) -> Page:
    """A public page as tables, such as `standings`, `pairings-4`, `boards-4-d2` or `player-17`."""
    return (
        await run_in_report_pool(lambda: site[PublicReports].page(viewer, event, page), page)
    ).page


@router.post("/{event}/join", status_code=204)
def join_event(
    event: EventId, asked: EventJoinRequest, person: GuestOrMember, site: CurrentSite
) -> None:
    """Take your part as a player, an assistant or a director, by the code that you were given."""
    site[AccessCodes].use(person, event, asked)


@router.get("/{event}/my-game")
async def own_game(event: EventId, person: GuestOrMember, site: CurrentSite) -> PlayerGameView:
    """Your present game, as a player."""
    return await run_in_report_pool(lambda: site[PlayerResults].own_game(person, event))


@router.post("/{event}/my-game")
async def send_result(
    event: EventId, sent: PlayerResultRequest, person: GuestOrMember, site: CurrentSite
) -> PlayerGameView:
    """Send your result. It counts when your opponent sends the same, or the desk enters it."""
    return await DESK_POOL.run(lambda: site[PlayerResults].send(person, event, sent))


@router.delete("/{event}/my-game/{round}")
async def take_back_result(
    event: EventId,
    round: Annotated[int, Path(ge=1, le=200)],
    person: GuestOrMember,
    site: CurrentSite,
) -> PlayerGameView:
    """Take back the result that you sent for a round, unless it already counts."""
    return await DESK_POOL.run(lambda: site[PlayerResults].take_back(person, event, round))


def _files(content: bytes, name: list[str], size: list[int]) -> dict[str, bytes]:
    """Split a request's body into the files that were sent one after another."""
    names, sizes = [tidy(x)[:200] or "file" for x in name] or ["file"], size or [len(content)]
    if (
        len(set(names)) != len(sizes)
        or len(names) != len(sizes)
        or sum(sizes) != len(content)
        or min(sizes) < 0
    ):
        raise MalformedError("give each file a name of its own and a size, adding up to the body's")
    return {
        x: content[end - n : end] for x, n, end in zip(names, sizes, accumulate(sizes), strict=True)
    }


@router.websocket("/{event}/socket")
async def follow_event(socket: WebSocket, event: str, site: CurrentSite) -> None:
    await stream_updates(socket, lambda who: site[PublicReports].follow(who, event))
