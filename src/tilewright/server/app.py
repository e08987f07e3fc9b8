"""The web application of one site."""

import mimetypes
from importlib.metadata import version
from pathlib import Path

from fastapi import APIRouter, FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from tilewright.files.disk import MEGABYTE
from tilewright.server import pages, reference, sockets
from tilewright.server.address import Address
from tilewright.server.api import accounts, analysis, library, play, settings
from tilewright.server.askers import PAGE_HEADER, Anyone
from tilewright.server.failures import Refusal, add_handlers
from tilewright.server.guard import Guard
from tilewright.services.shapes import View
from tilewright.services.site import Site

LARGEST_BODY = MEGABYTE // 2
_ABOUT = f"""Everything that the pages do. A program sends `Authorization: Bearer TOKEN`. A request
with a cookie instead needs the header `{PAGE_HEADER}: 1`, unless it only reads.

The WebSocket `/api/games/{{game}}/socket` sends `{{"game": GameView, "chat": [Remark]}}` at each
change, and at least every ten seconds. It takes no messages."""
_router = APIRouter(tags=["Site"])


class Health(View):
    ok: bool


@_router.get("/health")
async def health(_: Anyone) -> Health:
    """Whether the server is up."""
    return Health(ok=True)


def routes() -> FastAPI:
    app = FastAPI(
        title="Tilewright",
        version=version("tilewright"),
        description=_ABOUT,
        docs_url=None,  # its page loads scripts from the internet
        redoc_url=None,
        redirect_slashes=False,
        max_body_size=LARGEST_BODY,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        generate_unique_id_function=lambda route: route.name,
    )
    refused = {"4XX": {"model": Refusal, "description": "Refused, and why"}}
    for router in (sockets, play, accounts, analysis, library, settings):
        app.include_router(router.router, prefix="/api", responses=refused)  # type: ignore[arg-type]
    app.include_router(_router, prefix="/api")
    app.include_router(pages.router)
    app.include_router(reference.router)
    # Windows takes these from its registry, where they are often wrong.
    for kind, ending in (
        ("text/javascript", ".js"),
        ("text/css", ".css"),
        ("image/svg+xml", ".svg"),
    ):
        mimetypes.add_type(kind, ending)
    app.mount("/static", StaticFiles(directory=Path(__file__).parent / "static"))
    add_handlers(app)
    return app


def app_for(site: Site, address: Address) -> ASGIApp:
    app = routes()
    app.state.site, app.state.address = site, address
    return Guard(app, address)
