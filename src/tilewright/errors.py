"""The errors that Tilewright raises for bad input, and helpers that word them."""

from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """Something that the user gave cannot be used. Nothing has been changed."""

    option: str | None = None  # the option that might mend the error, such as "encoding"

    def __init__(self, cause: str, *, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line

    def add_hint(self, hint: str) -> None:
        """Add a sentence of advice, which follows the cause wherever the error is shown."""
        self.cause += f" {hint}" if self.cause.endswith((".", "?")) else f". {hint}"

    def __str__(self) -> str:
        place = [part for part in (self.source, self.line and f"line {self.line}") if part]
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


class MalformedError(InputError):
    """The text or file is not in the form that it should have."""


class IllegalError(InputError):
    """The input is well formed, but breaks a rule of the game."""


class AmbiguousError(InputError):
    """The input could mean more than one thing."""


class NotFoundError(InputError):
    """No file, word list, rule set, player or the like has that name."""


class UnreachableError(ConnectionError):
    """A site, a database or a Dask scheduler cannot be reached or used."""


@contextmanager
def error_source(source: str | None = None, line: int | None = None) -> Iterator[None]:
    """Add a file and line to the errors raised inside, unless they name a file already."""
    try:
        yield
    except InputError as error:
        if error.source is None:
            error.source, error.line = source, error.line or line
        raise


def quoted(text: object) -> str:
    """Quote a user's input for a message, cut short and with control characters escaped."""
    shown = str(text)
    return repr(shown if len(shown) <= 40 else shown[:40] + "...")


def unknown_name(
    kind: str, name: str, known: list[str], advice: str | None = None
) -> NotFoundError:
    """Make the error for a name that is not among the `known`, suggesting the closest of them."""
    import difflib

    advice = f"There are: {', '.join(known)}." if advice is None else advice
    close = difflib.get_close_matches(name[:60], known, n=1)
    guess = f" Did you mean {close[0]}?" if close else ""
    return NotFoundError(f"there is no {kind} called {quoted(name)}.{guess} {advice}".rstrip())
