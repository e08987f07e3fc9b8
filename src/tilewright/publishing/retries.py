"""How long to wait before publishing is tried again."""

from tilewright.errors import InputError

_FIRST_SECONDS, _LONGEST_SECONDS = 1, 30
_SECONDS_FOR_A_PERSON = 600  # Many servers ban an address that keeps sending a wrong password.


def retry_delay(error: Exception, failures: int) -> float:
    """Return the seconds to wait after `failures` in a row, of which `error` was the last."""
    if isinstance(error, InputError):
        return _SECONDS_FOR_A_PERSON
    return min(_FIRST_SECONDS * 2.0 ** min(failures - 1, 10), _LONGEST_SECONDS)
