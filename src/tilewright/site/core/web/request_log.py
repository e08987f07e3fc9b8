"""Counts, times and logs each request, by its route's pattern since a URL may hold a secret."""

import json
import logging
import sys
import time
from datetime import UTC, datetime

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tilewright.site.core.web.metrics import Metrics

_requests = logging.getLogger("tilewright.requests")
_METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE")


class RequestLogMiddleware:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            with self._metrics.sockets.track_inprogress():
                return await self._app(scope, receive, send)
        began, status = time.perf_counter(), 500

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            return await self._app(scope, receive, noting)
        finally:
            route, took = getattr(scope.get("route"), "path", "other"), time.perf_counter() - began
            method = scope["method"] if scope["method"] in _METHODS else "other"
            self._metrics.note(method, route, status, took)
            told = {"method": method, "route": route, "status": status, "ms": round(1000 * took, 1)}
            _requests.log(
                logging.WARNING if status >= 500 and _requests.level else logging.INFO,
                "request",
                extra={"fields": told},
            )


class RepeatFilter(logging.Filter):
    """Drops a log message that repeats within 30 seconds, as happens while a database is down."""

    def __init__(self) -> None:
        super().__init__()
        self._said: dict[str, float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        self._said = {x: at for x, at in list(self._said.items()) if at > record.created - 30}
        cause = record.getMessage().split(": ", 1)[-1]
        return self._said.setdefault(cause, record.created) == record.created


class _JsonFormatter(logging.Formatter):
    def __init__(self, process: str) -> None:
        super().__init__()
        self._process = process

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "process": self._process,
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line)


def log_as_json(process: str) -> None:
    """Log to standard error as JSON lines, with a line for each request."""
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(_JsonFormatter(process))
    for name in ("tilewright", "uvicorn", "asyncio"):
        log = logging.getLogger(name)
        log.handlers, log.propagate = [handler], False
    _requests.setLevel(logging.INFO)
