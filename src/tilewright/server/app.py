"""The web application of one site."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from tilewright.server import event_pages, pages, reference, sockets
from tilewright.server.address import Address
from tilewright.server.api import accounts, analysis, desk, events, library, play, ratings, settings
from tilewright.server.api.common import api_router
from tilewright.server.askers import Anyone
from tilewright.server.description import ABOUT, DescribedApp
from tilewright.server.failures import add_handlers
from tilewright.server.guard import Guard
from tilewright.services.shapes import View
from tilewright.services.site import Site

_router = api_router("Site")


class Health(View):
    ok: bool


@_router.get("/health")
async def health(_: Anyone) -> Health:
    """Whether the server is up."""
    return Health(ok=True)


def routes() -> FastAPI:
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
    parts = (sockets, play, accounts, analysis, library, settings, desk, events, ratings)
    for part in (*parts, pages, event_pages, reference):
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
    app.mount("/static", StaticFiles(directory=folder, packages=[("tilewright.reports", "data")]))
    add_handlers(app)
    return app


def app_for(site: Site, address: Address) -> ASGIApp:
    app = routes()
    app.state.site, app.state.address = site, address
    return Guard(app, address)
