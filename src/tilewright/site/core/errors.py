"""The reasons for refusing a well-formed request. `web/error_handlers.py` gives their statuses."""

from tilewright.errors import InputError


class NotSignedInError(InputError):
    """The request has no valid cookie, token or password."""


class ForbiddenError(InputError):
    """The person is known, but may not do or see this."""


class ConflictError(InputError):
    """The data has changed since the request's sender last saw it."""


class RateLimitError(InputError):
    """A rate limit has been reached, and `seconds` says when to try again."""

    def __init__(self, cause: str, seconds: int = 5) -> None:
        super().__init__(cause)
        self.seconds = seconds


class EngineError(RuntimeError):
    """An engine process died, or was ended for overrunning its memory or time."""


class UnavailableError(OSError):
    """The site could not do something, for a reason that the message gives to the user."""
