"""How long to wait before publishing is tried again."""

from tilewright.publishing.errors import ServerLoginError

_FIRST_SECONDS, _LONGEST_SECONDS = 1, 30
_SECONDS_AFTER_LOGIN = 600  # Many servers ban an address that keeps failing to log in.


def retry_delay(error: Exception, failures: int) -> float:
    """Return the seconds to wait after `failures` in a row, of which `error` was the last."""
    if isinstance(error, ServerLoginError):
        return _SECONDS_AFTER_LOGIN
    return min(_FIRST_SECONDS * 2.0 ** min(failures - 1, 10), _LONGEST_SECONDS)
