"""Formats numbers, counts and lists for messages and pages."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

_option_labels: ContextVar[Mapping[str, str]] = ContextVar("option_labels")


def option_name(option: str, default: str = "") -> str:
    """Name a setting for a message: as `--option`, or by its form label inside `option_labels`."""
    return _option_labels.get({}).get(option, default or f"--{option}")


@contextmanager
def option_labels(labels: Mapping[str, str]) -> Iterator[None]:
    """Make the messages written inside this block name a form's fields, not a command's options."""
    token = _option_labels.set(labels)
    try:
        yield
    finally:
        _option_labels.reset(token)


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def format_wins(wins: float) -> str:
    """Format a count of wins or losses, in which a tie is a half: 7.5 becomes "7½"."""
    whole = int(wins)
    return str(whole) if wins == whole else f"{whole or ''}½"


def int_if_whole(wins: float) -> float:
    """Turn 7.0 into 7 and leave 7.5 alone, for JSON and spreadsheets."""
    return wins if wins % 1 else int(wins)


def format_record(wins: float, losses: float) -> str:
    return f"{format_wins(wins)}–{format_wins(losses)}"


def signed(points: float) -> str:
    return f"{points:+.0f}" if round(points) else "0"


def times_in_words(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def pluralize(count: int, thing: str, things: str = "") -> str:
    """Put a count before a noun, as in "1,200 games". `things` is an irregular plural."""
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def join_names(names: Sequence[str], most: int = 4, joint: str = "and") -> str:
    """Join names as "Ada, Bo and Cy". After the first `most`, a long list ends "and 3 others"."""
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most} others"]
    # A name may contain a comma, as in "Quill, Ada".
    comma = "; " if any("," in name for name in names) else ", "
    return f" {joint} ".join(filter(None, [comma.join(names[:-1]), *names[-1:]]))


def wait_in_words(seconds: float) -> str:
    for unit, size, least in (("day", 86_400, 0.95), ("hour", 3600, 0.99), ("minute", 60, 0.5)):
        if seconds >= size * least:
            return f"in {pluralize(max(round(seconds / size), 1), unit)}"
    return "now"
