"""Turns each expected error into a status and a message: JSON for the API, or else a page."""

import logging

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy import exc
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from tilewright.errors import InputError, NotFoundError
from tilewright.files.text import printable
from tilewright.site.core import errors
from tilewright.site.core.database.base import CommitUnknownError
from tilewright.site.core.database.faults import StorageError
from tilewright.site.core.web.rendering import render

# These can happen with no bug in the code, so they get a message and no traceback.
EXPECTED_ERRORS = (
    InputError,
    errors.EngineError,
    OSError,
    exc.OperationalError,
    exc.InternalError,
    exc.DataError,
    exc.TimeoutError,
)
_STATUSES = {
    errors.NotSignedInError: 401,
    errors.ForbiddenError: 403,
    NotFoundError: 404,
    errors.ConflictError: 409,
    errors.RateLimitError: 429,
}
_PLAINER = {404: "there is nothing at this address"}
_log = logging.getLogger("tilewright")


def describe_error(error: Exception) -> tuple[int, str]:
    if isinstance(error, InputError):
        # A source with a folder is a file of this machine, which is nobody else's business.
        own_file = error.source and any(mark in error.source for mark in "/\\")
        return _STATUSES.get(type(error), 422), error.cause if own_file else str(error)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            return 422, "the body is not valid JSON"
        if isinstance(error.body, bytes):
            return 422, "send the body as JSON, with the header Content-Type: application/json"
        place = ".".join(str(part)[:40] for part in first["loc"][1:]) or "the body"
        return 422, f"{place}: {first['msg'][0].lower()}{first['msg'][1:]}"
    if isinstance(error, HTTPException):
        # The framework's own are status phrases, such as "Method Not Allowed".
        detail = error.detail.lower() if error.status_code < 500 else error.detail
        return error.status_code, _PLAINER.get(error.status_code, detail)
    if isinstance(error, ClientDisconnect):
        return 400, "the request was cut short"
    if isinstance(error, errors.EngineError | errors.UnavailableError):
        return 503, str(error)
    if isinstance(error, StorageError):
        return 503, f"{error.fault.cause}, so this was not done. Clocks are stopped meanwhile"
    if isinstance(error, exc.DataError):
        return 422, "this holds a character or a number that cannot be stored"
    if isinstance(error, OSError) and not isinstance(error, ConnectionError):
        _log.warning(f"A file could not be used: {error}")
        return 503, f"the site could not use a file ({error.strerror or 'no reason was given'})"
    _log.warning(f"The database failed: {getattr(error, 'orig', error)}".split("\n")[0])
    if getattr(getattr(error, "orig", None), "sqlstate", "") in ("55P03", "40P01"):
        return 503, "another change held this one up, so it was not done. Try again"
    if isinstance(error, CommitUnknownError):
        return (
            503,
            "the database was lost while storing this. Check whether it was done, or send it again",
        )
    return 503, "the database cannot be reached, so this was not done. Try again shortly"


def add_handlers(app: FastAPI) -> None:
    for kind in (*EXPECTED_ERRORS, RequestValidationError, HTTPException, ClientDisconnect):
        app.add_exception_handler(kind, _answer)


def _answer(request: Request, error: Exception) -> Response:
    status, cause = describe_error(error)
    headers = dict(getattr(error, "headers", None) or {})
    if isinstance(error, errors.RateLimitError):
        headers["Retry-After"] = str(error.seconds)
    elif status == 503:
        headers["Retry-After"] = "2"
    elif status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if request.scope["path"].startswith(("/api/", "/static/")) or request.method != "GET":
        place = {key: vars(error)[key] for key in ("start", "end") if hasattr(error, "query")}
        option = {"option": name} if (name := getattr(error, "option", None)) else {}
        return JSONResponse({"error": printable(cause), **place, **option}, status, headers)
    return render(request, "core/error.html", status=status, cause=printable(cause))
