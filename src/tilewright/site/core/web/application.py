"""The web application of one site."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from tilewright.site.accounts import api
from tilewright.site.admin import api as settings
from tilewright.site.admin import engine_api
from tilewright.site.analysis import api as analysis
from tilewright.site.core.schemas import View
from tilewright.site.core.site import Site
from tilewright.site.core.web import sockets
from tilewright.site.core.web.address import Address
from tilewright.site.core.web.auth import Anyone, OwnerOrTheirProgram, TheSite
from tilewright.site.core.web.error_handlers import add_handlers
from tilewright.site.core.web.metrics import Metrics
from tilewright.site.core.web.openapi import ABOUT, DescribedApp
from tilewright.site.core.web.request_log import Observer
from tilewright.site.core.web.routing import api_router, promptly, slowly
from tilewright.site.core.web.security import Guard
from tilewright.site.home import pages
from tilewright.site.judge.station_lock import StationLock
from tilewright.site.library import api as library
from tilewright.site.play import api as play
from tilewright.site.reference import pages as reference
from tilewright.site.workshop import api as workshop

_NEED_LATER_ROUTES = (
    "/events",
    "/ratings",
    "/api/events",
    "/api/ratings",
    "/clubs",
    "/api/clubs",
    "/words",
    "/study",
    "/judge",
    "/api/words",
    "/api/study",
    "/api/judge",
    "/duplicate",
    "/workshop",
    "/mail",
    "/api/duplicate",
    "/api/mail",
    "/openapi",
    "/reference",
)
_router = api_router("Site")


class Health(View):
    ok: bool


@_router.get("/health")
async def health(_: Anyone, site: TheSite) -> Health:
    """Whether this process can read its database and store moves. If not, 503 and what to do."""
    if fault := site.database.fault:
        raise HTTPException(503, str(fault))
    await promptly(site.administration.settings)
    return Health(ok=True)


@_router.get("/metrics", response_class=PlainTextResponse)
async def metrics(_: OwnerOrTheirProgram, request: Request) -> Response:
    """This process's figures, for Prometheus."""
    text = await slowly(request.app.state.metrics.text)
    return Response(text, media_type="text/plain; version=0.0.4; charset=utf-8")


def routes() -> FastAPI:
    app = _first_routes()
    app.router.routes += _later_routes()
    return app


def _later_routes() -> list[BaseRoute]:
    from tilewright.site.clubs import api as clubs
    from tilewright.site.clubs import night_api
    from tilewright.site.clubs import pages as club_pages
    from tilewright.site.duplicate import api as duplicate
    from tilewright.site.duplicate import pages as ways_pages
    from tilewright.site.judge import api as judge
    from tilewright.site.mail import api as mail
    from tilewright.site.ratings import api as ratings
    from tilewright.site.study import api as study
    from tilewright.site.study import pages as study_pages
    from tilewright.site.study import quiz_api, saved_api
    from tilewright.site.tournaments import api as events
    from tilewright.site.tournaments import desk_api
    from tilewright.site.tournaments import pages as event_pages
    from tilewright.site.words import api as words
    from tilewright.site.words import pages as word_pages

    apis = desk_api, events, ratings, words, study, quiz_api, saved_api, judge, clubs, night_api
    ways_to_play = duplicate, mail, ways_pages
    parts = *apis, *ways_to_play, event_pages, word_pages, study_pages, club_pages
    return [route for part in parts for route in part.router.routes]


def _first_routes() -> FastAPI:
    app = DescribedApp(
        title="Tilewright",
        version=version("tilewright"),
        description=ABOUT,
        docs_url=None,  # its page loads scripts from the internet
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    # `include_router` would build each route a second time, and slow the start by a tenth.
    apis = play, api, analysis, engine_api, library, settings, workshop
    for part in (sockets, *apis, pages, reference):
        app.router.routes += part.router.routes
    app.router.routes += _router.routes
    # Windows takes these from its registry, where they are often wrong.
    for kind, ending in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(kind, ending)
    for folder in Path(__file__).parents[2].glob("*/static"):
        app.mount(f"/static/{folder.parent.name}", StaticFiles(directory=folder))
    shared = [("tilewright.reports", "data"), ("tilewright.club", "data")]
    app.mount("/static", StaticFiles(packages=list(shared)))
    add_handlers(app)
    return app


def app_for(site: Site, address: Address, figures: Metrics) -> ASGIApp:
    """The later routes are built when one is first wanted, so that the first page comes sooner."""
    app, whole = _first_routes(), False
    app.state.site, app.state.address, app.state.metrics = site, address, figures

    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        nonlocal whole
        if not whole and scope["path"].startswith(_NEED_LATER_ROUTES):
            later = await slowly(_later_routes)
            app.router.routes += [] if whole else later
            whole = True
        await app(scope, receive, send)

    return Guard(Observer(StationLock(answer, site), figures), address)
