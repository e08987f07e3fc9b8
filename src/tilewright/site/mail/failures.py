"""What a mail server's failure means, and how long to leave the server alone after one."""

import re
import time
from dataclasses import dataclass

LONGEST_WAIT = 3600
_FIRST_WAIT = 2
_LONGEST_OUTAGE_WAIT = 300
# Providers lock an account, or ban an address, after a few wrong passwords in ten minutes.
_FIRST_LOGIN_WAIT = 300
# The enhanced status codes (RFC 3463, RFC 7505) which say that the recipient does not exist.
_NO_SUCH_ADDRESS = re.compile(r"\s*5\.1\.(1|2|3|6|10)\b")


class LoginError(OSError):
    """A mail server refused the user or password."""


def is_bad_address(status: str) -> bool:
    """Whether a refusal blames the address itself. A quota, a full mailbox or a policy may pass."""
    return bool(_NO_SUCH_ADDRESS.match(status))


def wait_after(tries: int) -> float:
    """The seconds before a letter that has been refused this many times is tried again."""
    return float(min(_FIRST_WAIT * 2**tries, LONGEST_WAIT))


@dataclass
class Backoff:
    """Spaces out the connections to a server that keeps failing. A restart tries at once."""

    wait: float = 0
    until: float = 0

    @property
    def is_waiting(self) -> bool:
        return time.monotonic() < self.until

    def failed(self, error: Exception) -> None:
        if isinstance(error, LoginError):
            self.wait = min(max(2 * self.wait, _FIRST_LOGIN_WAIT), LONGEST_WAIT)
        else:
            self.wait = min(max(2 * self.wait, _FIRST_WAIT), _LONGEST_OUTAGE_WAIT)
        self.until = time.monotonic() + self.wait

    def succeeded(self) -> None:
        self.wait = 0
