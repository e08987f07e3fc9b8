"""Why a request that is well formed may still be refused."""

from tilewright.errors import InputError


class NotSignedInError(InputError):
    """It is not known who is asking."""


class ForbiddenError(InputError):
    """It is not theirs to do or see."""


class ConflictError(InputError):
    """Things are no longer as the request took them to be."""


class RateLimitError(InputError):
    """A limit has been reached for now."""

    def __init__(self, cause: str, seconds: int = 5) -> None:
        super().__init__(cause)
        self.seconds = seconds


class EngineError(RuntimeError):
    """An engine process died, or was ended for overrunning its memory or time."""


class UnavailableError(OSError):
    """The site could not do something, for a reason that the message gives to the user."""
