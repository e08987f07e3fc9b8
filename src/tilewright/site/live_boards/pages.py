"""The pages of live boards. A link's key follows the `#`, so these routes never see it."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from tilewright.errors import unknown_name
from tilewright.site.core.people import Person
from tilewright.site.core.site import Site
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.rendering import render, shared_link
from tilewright.site.core.web.routing import EventId, NameInPath
from tilewright.site.live_boards.access import LiveAccess
from tilewright.site.tournaments.public_reports import PublicReports

router = APIRouter(include_in_schema=False, prefix="/live/{event}")
# Each overlay's name, its title, and a width and height in pixels that suit it.
OVERLAYS = {
    "board": ("Board", 900, 900),
    "scores": ("Scores and names", 1200, 130),
    "racks": ("Racks", 1200, 100),
    "unseen": ("Unseen tiles", 480, 300),
    "last-play": ("Last play", 900, 200),
    "win-chance": ("Win chance", 900, 80),
    "standings": ("Standings", 640, 640),
}


@router.get("")
def live_games_page(event: EventId, request: Request, me: Anyone, site: CurrentSite) -> Response:
    return _render(request, site, me, "games", event, "")


@router.get("/links/{role}")
def live_link_page(
    event: EventId,
    role: Literal["annotator", "commentator"],
    request: Request,
    me: GuestOrMember,
    site: CurrentSite,
) -> Response:
    key = getattr(site[LiveAccess].setup(me, event), f"{role}_key")
    link, code = shared_link(request, f"/live/{event}#key={key}")
    return _render(request, site, me, "link", event, "", role=role, link=link, code=code)


@router.get("/{board}")
def live_board_page(
    event: EventId, board: NameInPath, request: Request, me: Anyone, site: CurrentSite
) -> Response:
    return _render(request, site, me, "watch", event, board)


@router.get("/{board}/enter")
def live_entry_page(
    event: EventId, board: NameInPath, request: Request, me: Anyone, site: CurrentSite
) -> Response:
    return _render(request, site, me, "enter", event, board)


@router.get("/{board}/overlays")
def live_overlays_page(
    event: EventId, board: NameInPath, request: Request, me: Anyone, site: CurrentSite
) -> Response:
    return _render(request, site, me, "overlays", event, board, overlays=OVERLAYS)


@router.get("/{board}/overlays/{part}")
def live_overlay_page(
    event: EventId,
    board: NameInPath,
    part: NameInPath,
    request: Request,
    me: Anyone,
    site: CurrentSite,
) -> Response:
    if part not in OVERLAYS:
        raise unknown_name("overlay", part, list(OVERLAYS))
    title, width, _ = OVERLAYS[part]
    return _render(request, site, me, "overlay", event, board, part=part, title=title, width=width)


def _render(
    request: Request,
    site: Site,
    me: Person | None,
    page: str,
    event: str,
    board: str,
    **more: object,
) -> Response:
    view = site[PublicReports].view(me, event)
    return render(request, f"live_boards/{page}.html", me, 200, event=view, board=board, **more)
