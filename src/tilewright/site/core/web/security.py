"""Checks each request's Host and Origin, and adds the security headers to each response.

A response keeps its own content security policy and its own caching rule, if it has them.
"""

import json
import re

from starlette.datastructures import Headers
from starlette.middleware.body_limit import MAX_BODY_SIZE_SCOPE_KEY
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilewright.site.core.web.address import SiteAddress

SAFE_METHODS = ("GET", "HEAD", "OPTIONS")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
    "connect-src 'self'"
)
_PLAIN_HOST = re.compile(r"[a-zA-Z0-9.-]+(:[0-9]+)?")
_HEADERS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, address: SiteAddress) -> None:
        self._app, self._address = app, address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        caching = b"no-cache" if scope["path"].startswith("/static/") else b"no-store"

        if scope.get("method") == "HEAD":  # Uvicorn leaves the body out
            scope = {**scope, "method": "GET"}
        too_large = False

        async def send_with_headers(message: Message) -> None:
            nonlocal too_large
            if message["type"] == "http.response.start":
                too_large = message["status"] == 413
                if too_large:  # Starlette would answer in plain text, and not say the limit
                    message["headers"] = [(b"content-type", b"application/json")]
                defaults = {b"cache-control": caching, b"content-security-policy": _policy(scope)}
                given = dict(message["headers"])
                own = [(name, value) for name, value in defaults.items() if name not in given]
                message["headers"] = [*message["headers"], *_HEADERS, *own]
            elif too_large:
                limit = scope.get(MAX_BODY_SIZE_SCOPE_KEY, 0) // 1024
                cause = f"this is larger than the {limit:,} kB that the site takes here"
                message["body"] = json.dumps({"error": cause}).encode()
            await send(message)

        refusal = self._check(scope)
        if refusal is None:
            await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await refusal(scope, receive, send_with_headers)

    def _check(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._address.knows(host):
            cause = "this site does not go by that name. Its owner can give it one with --url"
            return JSONResponse({"error": cause}, 400)
        acts = scope["type"] == "websocket" or scope["method"] not in SAFE_METHODS
        if acts and origin is not None and not self._address.is_own_origin(origin, host):
            return JSONResponse({"error": "another site's page may not act on this one"}, 403)
        return None


def _policy(scope: Scope) -> bytes:
    """Return the content security policy. Safari before 15.4 needs the sockets to be named."""
    host = Headers(scope=scope).get("host", "")
    sockets = f" ws://{host} wss://{host}" if _PLAIN_HOST.fullmatch(host) else ""
    return (_POLICY + sockets).encode()
