"""Asks a Tilewright site's API, and outlasts a restart of its server."""

import json
import re
import time
from contextlib import suppress
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from tilewright.errors import IllegalError, InputError, MalformedError, UnreachableError, quoted

PATIENCE = 60  # seconds, once the site has been reached
_TIME_OUT = 120
_LONGEST_ANSWER = 4_000_000


class StaleGameError(InputError):
    """The game is no longer as it was last seen."""


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        """The token would go along, to wherever that is."""


class SiteClient:
    def __init__(self, url: str, token: str) -> None:
        self.url, token = url.strip().rstrip("/"), token.strip()
        if not re.fullmatch(r"https?://[^\s/?#@]+", self.url, re.IGNORECASE):
            raise MalformedError(f"{quoted(url)} is not an address like http://127.0.0.1:8715")
        if not re.fullmatch(r"[!-~]+", token):
            raise MalformedError(f"that is no token. Make one at {self.url}/account")
        self._headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._opener, self._reached = build_opener(_NoRedirects), False

    def ask(self, method: str, path: str, body: object = None, *, again: bool = True) -> Any:  # noqa: ANN401
        """Without `again`, it is not sent twice, since the first may have been carried out."""
        content = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.url}/api{path}", content, self._headers, method=method)
        deadline = time.monotonic() + PATIENCE * (self._reached and again)
        while True:
            try:
                with self._opener.open(request, timeout=_TIME_OUT) as answer:
                    found = json.loads(answer.read(_LONGEST_ANSWER) or "null")
                self._reached = True
                return found
            except HTTPError as error:
                with error:
                    if error.code not in (429, 502, 503) or time.monotonic() > deadline:
                        raise self._refusal(error) from None
            except (OSError, HTTPException) as error:
                if time.monotonic() > deadline:
                    reason = getattr(error, "reason", error)
                    raise UnreachableError(f"{self.url} cannot be reached: {reason}") from None
            except (ValueError, RecursionError):
                raise MalformedError(f"{self.url} is not a Tilewright site") from None
            time.sleep(1)

    def _refusal(self, error: HTTPError) -> InputError:
        if error.code == 401:
            return InputError(f"the site does not know this token. Make one at {self.url}/account")
        with suppress(ValueError, KeyError, TypeError, OSError, RecursionError):
            cause = str(json.loads(error.read(_LONGEST_ANSWER))["error"])
            return {409: StaleGameError, 422: IllegalError}.get(error.code, InputError)(cause)
        return InputError(f"{self.url} answered {error.code}, and not as a Tilewright site does")
