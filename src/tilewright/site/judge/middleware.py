"""Keeps a browser that is locked to a word judge's station away from the rest of the site."""

import re

from fastapi import Response
from fastapi.requests import HTTPConnection
from fastapi.responses import JSONResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from tilewright.site.core.site import Site

_COOKIE_SECONDS = 30 * 86_400


class StationLock:
    """Middleware that lets a browser with the lock's cookie reach only its own station."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._cookie = app, _cookie_name(site)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        station, path = HTTPConnection(scope).cookies.get(self._cookie, ""), scope["path"]
        page, allowed = f"/judge/{station}", (f"/api/judge/stations/{station}/", "/static/")
        if not re.fullmatch("[a-z0-9]{1,40}", station) or path == page or path.startswith(allowed):
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        elif path.startswith("/api/"):
            cause = "this browser is a judge's station. Leave that first, with its password"
            await JSONResponse({"error": cause}, 403)(scope, receive, send)
        else:
            await RedirectResponse(page)(scope, receive, send)


def set_station_lock(response: Response, site: Site, station: str | None) -> None:
    """Set the cookie that locks a browser to a station, or clear it if `station` is None."""
    seconds = _COOKIE_SECONDS if station else 0
    response.set_cookie(_cookie_name(site), station or "", seconds, httponly=True, samesite="lax")


def is_locked_to(request: HTTPConnection, site: Site, station: str) -> bool:
    return request.cookies.get(_cookie_name(site)) == station


def _cookie_name(site: Site) -> str:
    return f"tilewright-judge-{site.id}"


middleware = StationLock
