"""Adds to /openapi.json how each route is authenticated."""

from collections.abc import Callable
from typing import Any

from fastapi import FastAPI
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute

from tilewright.site.core.web import auth

ABOUT = f"""Everything that the pages do. A program sends `Authorization: Bearer TOKEN`. A request
with a cookie instead needs the header `{auth.CSRF_HEADER}: 1`, unless it only reads.

The WebSocket `/api/games/{{game}}/socket` sends `{{"game": GameView, "chat": [Remark]}}` at each
change, and `{{}}` after ten seconds with none. `/api/events/{{event}}/socket` sends
`{{"version": N, "revision": N}}` at least as often, and `/api/duplicate/{{sitting}}/socket` a
`Sitting`. None takes messages."""
_SCHEMES = {
    "token": {"type": "http", "scheme": "bearer", "description": "From your account page."},
    "signed-in": {
        "type": "apiKey",
        "in": "header",
        "name": "Cookie",
        "description": f"As /api/sign-in sets it. Send `{auth.CSRF_HEADER}: 1` with it.",
    },
}


class DescribedApp(FastAPI):
    # FastAPI caches the document, so any routes that load on demand must be loaded first.
    load_all_routes: Callable[[], None] | None = None

    def openapi(self) -> dict[str, Any]:
        if self.load_all_routes:
            self.load_all_routes()
        description = super().openapi()
        description["components"]["securitySchemes"] = _SCHEMES
        for route in self.routes:
            if isinstance(route, APIRoute) and route.include_in_schema:
                for method in route.methods or ():
                    operation = description["paths"][route.path][method.lower()]
                    operation["security"] = _ways_in(route.dependant)
        return description


def _ways_in(route: Dependant) -> list[dict[str, list[str]]]:
    if _needs(route, auth.require_member_by_password):
        return [{"signed-in": []}]
    return [{"token": []}, {"signed-in": []}, *([] if _needs(route, auth.require_person) else [{}])]


def _needs(dependant: Dependant, check: object) -> bool:
    return dependant.call is check or any(_needs(one, check) for one in dependant.dependencies)
