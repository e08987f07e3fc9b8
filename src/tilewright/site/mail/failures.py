"""Classifies a mail server's failures, and decides how long to wait before trying again."""

import re
import time
from dataclasses import dataclass

MAX_RETRY_WAIT = 3600  # seconds, as are the other waits
_FIRST_WAIT = 2
_MAX_OUTAGE_WAIT = 300
# Mail providers lock an account, or ban an IP address, after a few wrong passwords in ten minutes.
_FIRST_LOGIN_WAIT = 300
# The enhanced status codes (RFC 3463, RFC 7505) which say that the recipient does not exist.
_NO_SUCH_ADDRESS = re.compile(r"\s*5\.1\.(1|2|3|6|10)\b")


class LoginError(OSError):
    """A mail server refused the user or password."""


def is_bad_address(status: str) -> bool:
    """Return whether an SMTP status says that the address does not exist, which is permanent."""
    return bool(_NO_SUCH_ADDRESS.match(status))


def retry_wait(tries: int) -> float:
    """Return the seconds to wait before resending an e-mail that has failed this many times."""
    return float(min(_FIRST_WAIT * 2**tries, MAX_RETRY_WAIT))


@dataclass
class Backoff:
    """Spaces out the connections to a server that keeps failing. A restart resets the wait."""

    wait: float = 0
    until: float = 0

    @property
    def is_waiting(self) -> bool:
        return time.monotonic() < self.until

    def failed(self, error: Exception) -> None:
        if isinstance(error, LoginError):
            self.wait = min(max(2 * self.wait, _FIRST_LOGIN_WAIT), MAX_RETRY_WAIT)
        else:
            self.wait = min(max(2 * self.wait, _FIRST_WAIT), _MAX_OUTAGE_WAIT)
        self.until = time.monotonic() + self.wait

    def succeeded(self) -> None:
        self.wait = 0
