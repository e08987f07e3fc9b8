"""A client of a Tilewright site's API, which keeps trying while the server restarts."""

import json
import re
import ssl
import time
from contextlib import suppress
from typing import Any

import httpx

from tilewright.errors import IllegalError, InputError, MalformedError, UnreachableError, quoted

_RETRY_SECONDS = 60  # how long to keep trying a site that has answered before
_TIMEOUT_SECONDS = 120
_MAX_ANSWER_BYTES = 4_000_000


class StaleGameError(InputError):
    """The game has changed since the robot last read it."""


class SiteClient:
    def __init__(self, url: str, token: str) -> None:
        self.url, token = url.strip().rstrip("/"), token.strip()
        if not re.fullmatch(r"https?://[^\s/?#@]+", self.url, re.IGNORECASE):
            raise MalformedError(f"{quoted(url)} is not an address like http://127.0.0.1:8715")
        if not re.fullmatch(r"[!-~]+", token):
            raise MalformedError(f"that is no token. Make one at {self.url}/account")
        self._reached = False
        try:
            self._client = httpx.Client(
                base_url=f"{self.url}/api",
                headers={"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"},
                timeout=_TIMEOUT_SECONDS,
                follow_redirects=False,  # a redirect could lead the token elsewhere
                verify=ssl.create_default_context(),  # the system's certificates
                # The site may close an idle connection under a request that cannot be retried.
                limits=httpx.Limits(max_keepalive_connections=0),
            )
        except (httpx.InvalidURL, ValueError, ImportError) as error:  # a bad port or proxy setting
            raise InputError(f"{self.url} cannot be used: {error}") from None

    def request(self, method: str, path: str, body: object = None, *, retry: bool = True) -> Any:  # noqa: ANN401
        """Call the API and return its JSON. Pass `retry=False` if a repeat would do harm."""
        deadline = time.monotonic() + (_RETRY_SECONDS if self._reached and retry else 0)
        while True:
            try:
                status, content = self._send(method, path, body)
                if status not in (429, 502, 503) or time.monotonic() > deadline:
                    break
            except httpx.TransportError as error:
                if time.monotonic() > deadline:
                    raise UnreachableError(f"{self.url} cannot be reached: {error}") from None
            time.sleep(1)
        if status >= 300:
            raise self._refusal(status, content)
        self._reached = True
        try:
            return json.loads(content or "null")
        except (ValueError, RecursionError):
            raise MalformedError(f"{self.url} is not a Tilewright site") from None

    def close(self) -> None:
        self._client.close()

    def unknown_token_error(self) -> InputError:
        return InputError(f"the site does not know this token. Make one at {self.url}/account")

    def _send(self, method: str, path: str, body: object) -> tuple[int, bytes]:
        with self._client.stream(method, path, json=body) as response:
            return response.status_code, next(response.iter_raw(_MAX_ANSWER_BYTES), b"")

    def _refusal(self, status: int, content: bytes) -> InputError:
        if status == 401:
            return self.unknown_token_error()
        with suppress(ValueError, KeyError, TypeError, RecursionError):
            cause = str(json.loads(content)["error"])
            return {409: StaleGameError, 422: IllegalError}.get(status, InputError)(cause)
        return InputError(f"{self.url} answered {status}, and not as a Tilewright site does")
