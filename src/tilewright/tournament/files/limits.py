"""Checks the size of an imported file from its text, before any event is built from it."""

from tilewright.errors import MalformedError
from tilewright.files.documents import check_range
from tilewright.tournament import validation

MAX_LINES, MAX_LINE_LENGTH = 100_000, 100_000
NumberedLines = list[tuple[int, str]]  # each with its number in the file


def numbered_lines(text: str) -> NumberedLines:
    """Return the lines that are not blank, each with its number and without trailing spaces."""
    if text.count("\n") > MAX_LINES:
        raise MalformedError(f"it has too many lines: the limit is {MAX_LINES:,}")
    lines = [(n, kept) for n, line in enumerate(text.split("\n"), 1) if (kept := line.rstrip())]
    if long := next((number for number, line in lines if len(line) > MAX_LINE_LENGTH), None):
        cause = f"this line is too long: the limit is {MAX_LINE_LENGTH:,} characters"
        raise MalformedError(cause, line=long)
    return lines


def check_size(divisions: int, players: int, rounds: int = 0) -> None:
    check_range(divisions, 0, validation.MAX_DIVISIONS, "the number of divisions")
    check_range(players, 0, validation.MAX_PLAYERS, "the number of players")
    check_range(rounds, 0, validation.MAX_ROUNDS, "the number of rounds")
    check_range(players * rounds, 0, validation.MAX_PLAYER_ROUNDS, "players times rounds")
