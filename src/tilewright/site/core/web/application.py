"""The web application of one site."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from tilewright.server import pages, reference, sockets
from tilewright.server.address import Address
from tilewright.server.api import accounts, analysis, engine, library, play, settings, workshop
from tilewright.server.api.common import api_router, promptly, slowly
from tilewright.server.askers import Anyone, OwnerOrTheirProgram, TheSite
from tilewright.server.description import ABOUT, DescribedApp
from tilewright.server.failures import add_handlers
from tilewright.server.guard import Guard
from tilewright.server.metrics import Metrics
from tilewright.server.observer import Observer
from tilewright.server.station_lock import StationLock
from tilewright.services.shapes import View
from tilewright.services.site import Site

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
    from tilewright.server import club_pages, event_pages, study_pages, ways_pages, word_pages
    from tilewright.server.api import (
        clubs,
        desk,
        duplicate,
        events,
        judge,
        mail,
        nights,
        quizzes,
        ratings,
        saved,
        study,
        words,
    )

    apis = desk, events, ratings, words, study, quizzes, saved, judge, clubs, nights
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
    apis = play, accounts, analysis, engine, library, settings, workshop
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
    folder = Path(__file__).parent / "static"
    shared = [("tilewright.reports", "data"), ("tilewright.club", "data")]
    app.mount("/static", StaticFiles(directory=folder, packages=list(shared)))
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
