"""Numbers as players say them."""

from collections.abc import Sequence


def ordinal(number: int) -> str:
    ending = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{ending}"


def halves(wins: float) -> str:
    whole = int(wins)
    return str(whole) if wins == whole else f"{whole or ''}½"


def plain(wins: float) -> float:
    """For JSON and spreadsheets, where 7 should not be 7.0."""
    return wins if wins % 1 else int(wins)


def won_lost(wins: float, losses: float) -> str:
    return f"{halves(wins)}–{halves(losses)}"


def signed(points: float) -> str:
    return f"{points:+.0f}" if round(points) else "0"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count:,} {thing if count == 1 else things or thing + 's'}"


def listed(names: Sequence[str], most: int = 4, joint: str = "and") -> str:
    if len(names) > most + 1:
        names = [*names[:most], f"{len(names) - most} others"]
    # Names are often written with a comma in them.
    comma = "; " if any("," in name for name in names) else ", "
    return f" {joint} ".join(filter(None, [comma.join(names[:-1]), *names[-1:]]))


def wait_in_words(seconds: float) -> str:
    for unit, size, least in (("day", 86_400, 0.95), ("hour", 3600, 0.99), ("minute", 60, 0.5)):
        if seconds >= size * least:
            return f"in {counted(max(round(seconds / size), 1), unit)}"
    return "now"
