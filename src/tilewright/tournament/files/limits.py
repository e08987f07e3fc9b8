"""The limits of an event, checked on a file's text before anything is built from it."""

from tilewright.errors import MalformedError
from tilewright.files.documents import check_range
from tilewright.tournament.checks import MOST_DIVISIONS, MOST_PLAYERS, MOST_ROUNDS, MOST_SEATS

MOST_LINES, LONGEST_LINE = 100_000, 100_000
Lines = list[tuple[int, str]]  # each with its number in the file


def filled_lines(text: str) -> Lines:
    """Return the lines that are not blank, without the spaces at their ends."""
    if text.count("\n") > MOST_LINES:
        raise MalformedError(f"it has too many lines: the limit is {MOST_LINES:,}")
    lines = [(n, kept) for n, line in enumerate(text.split("\n"), 1) if (kept := line.rstrip())]
    if long := next((number for number, line in lines if len(line) > LONGEST_LINE), None):
        raise MalformedError(
            f"this line is too long: the limit is {LONGEST_LINE:,} characters", line=long
        )
    return lines


def check_size(divisions: int, players: int, rounds: int = 0) -> None:
    check_range(divisions, 0, MOST_DIVISIONS, "the number of divisions")
    check_range(players, 0, MOST_PLAYERS, "the number of players")
    check_range(rounds, 0, MOST_ROUNDS, "the number of rounds")
    check_range(players * rounds, 0, MOST_SEATS, "players times rounds")
