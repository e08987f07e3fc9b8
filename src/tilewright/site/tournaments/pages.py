"""The pages of tournaments."""

from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from tilewright.rating.systems import SYSTEMS
from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.rendering import render, shared_link
from tilewright.site.core.web.thread_pools import run_in_report_pool
from tilewright.site.tournaments.access_codes import AccessCodes
from tilewright.site.tournaments.attachments import AttachmentService
from tilewright.site.tournaments.public_reports import PublicReports
from tilewright.site.tournaments.store import TournamentStore
from tilewright.tournament.files.exporter import FORMATS
from tilewright.tournament.pages.index import menu_for
from tilewright.tournament.pairing.schedule import METHODS

router = APIRouter(include_in_schema=False)
SYSTEM_CHOICES = [(name, title) for name, (_, title) in SYSTEMS.items()]
_METHODS = [(name, *words) for name, words in METHODS.items()]
_FORMATS = [(name, title) for name, (_, title) in FORMATS.items()]
_TEMPLATE_PAGES = ("me", "join", "projector", "codes")


@router.get("/events")
def events(request: Request, me: Anyone) -> Response:
    return render(request, "tournaments/index.html", me, systems=SYSTEM_CHOICES)


@router.get("/events/{event}")
def event_home(event: str, me: Anyone, site: CurrentSite) -> Response:
    return RedirectResponse(f"/events/{site[PublicReports].view(me, event).id}/standings")


@router.get("/events/{event}/desk")
def desk(event: str, request: Request, me: Anyone, site: CurrentSite) -> Response:
    view = site[PublicReports].view(me, event)
    if me is None:
        here = f"/events/{view.id}/desk?{request.url.query}".removesuffix("?")
        return RedirectResponse(f"/sign-in?next={quote(here)}")
    site[AccessCodes].require_staff(me, event)
    link, code = shared_link(request, f"/events/{event}")
    values = {"event": view, "link": link, "code": code}
    choices = {"methods": _METHODS, "systems": SYSTEM_CHOICES, "formats": _FORMATS}
    return render(request, "tournaments/desk.html", me, 200, **values, **choices)


@router.get("/events/{event}/{name}")
async def event_page(
    event: str, name: str, request: Request, me: Anyone, site: CurrentSite
) -> Response:
    def page() -> Response:
        reports = site[PublicReports]
        view = reports.view(me, event)
        if answer := site[AttachmentService].serve(request, me, view.id, name):
            return answer
        players = len(site[TournamentStore].get(event).event.players)
        attached = reports.attachments(view)
        values = {"event": view, "name": name, "players": players}
        values |= {"attached": attached, "menu": menu_for(attached)}
        if name not in _TEMPLATE_PAGES:
            shown = reports.page(me, event, name)
            return render(request, "tournaments/report.html", me, 200, shown=shown, **values)
        if name == "codes":
            site[AccessCodes].require_director(me, event)
        path = f"/events/{view.id}/me" if name == "codes" else f"/events/{view.id}"
        link, code = shared_link(request, path) if name != "me" else ("", "")
        return render(request, f"tournaments/{name}.html", me, 200, link=link, code=code, **values)

    return await run_in_report_pool(page, name)
