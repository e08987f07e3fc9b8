"""Finds games that were entered twice, so that each counts once."""

from collections.abc import Hashable, Iterator, Sequence

from tilewright.names import is_same_person, name_key, person_key
from tilewright.sheets.results.rows import GameRow
from tilewright.sheets.spreadsheet import Spreadsheet

_MAX_IDENTICAL_SHARE = 0.2  # the share of identical rows that looks like a block pasted twice


def drop_duplicates(
    file: Spreadsheet, rows: Sequence[GameRow], *, keep_identical: bool
) -> list[GameRow]:
    """Drop each game that repeats an earlier row, even with the players swapped or on another tab.

    Identical rows with no round could be two games, so `keep_identical` keeps both.
    """
    earlier: dict[Hashable, GameRow] = {}
    kept, identical = [], []
    for row, spelled in zip(rows, _first_spellings(rows), strict=True):
        is_in_order = person_key(spelled.names[0]) <= person_key(spelled.names[-1])
        key = game_key(spelled, 1 if is_in_order else -1)
        first = earlier.setdefault(key, row)
        if first is not row:
            own, theirs = row.round or row.slot, first.round or first.slot
            if own and theirs not in ("", own):
                first = earlier.setdefault((key, own), row)
        if first is row or not _is_repeat(file, first, row):
            kept.append(row)
        elif keep_identical and _are_identical(first, row):
            identical.append((row, first))
            kept.append(row)
        else:
            warn_of_repeat(file, row, first)
    if not file.options.shape and len(identical) >= max(3, _MAX_IDENTICAL_SHARE * len(rows)):
        row, first = identical[0]
        cause = (
            f"this repeats {first.place}, and {len(identical) - 1:,} other rows are repeats too. "
            "Delete the copies, or say that each row is a game"
        )
        raise file.layout_error(file.layout_at(row.place), cause, "rows", row.place.line)
    for row, first in identical:
        text = f"this has the same players and scores as {first.place}, and both count"
        file.warn(row.place, text, "identical rows")
    return kept


def _first_spellings(rows: Sequence[GameRow]) -> Iterator[GameRow]:
    """Yield each row or, if an earlier row has its game with a name spelled otherwise, that row."""
    sides: dict[Hashable, tuple[GameRow, str]] = {}
    for row in rows:
        found, when = row, occasion(row)
        for step in (1, -1) if len(row.scores) == 2 else ():
            name, opponent = row.names[::step]
            key = when, person_key(name), row.scores[::step]
            first, theirs = sides.setdefault(key, (row, opponent))
            if first is not row and is_same_person(opponent, theirs):
                found = first
        yield found


def _is_repeat(file: Spreadsheet, first: GameRow, row: GameRow) -> bool:
    """Say whether two rows with the same players and scores are one game that was entered twice.

    Byes and unplayed games are repeats only within one round, division and section of the sheet.
    """
    if row.round and first.round:
        same_division = first.details.get("division") == row.details.get("division")
        return bool(row.scores) or (same_division and first.part == row.part)
    if first.other_side and row.other_side and first.place.tab == row.place.tab:
        return False  # each already has both players' rows, so they are two games
    if not row.scores:  # two byes or two unplayed games are alike, though they are not the same
        return False
    return first.place.tab != row.place.tab or file.options.shape != "games"


def _are_identical(first: GameRow, row: GameRow) -> bool:
    is_reversed = not is_same_person(first.names[0], row.names[0])
    return not (is_reversed or row.round or first.round) and first.place.tab == row.place.tab


def warn_of_repeat(file: Spreadsheet, row: GameRow, first: GameRow) -> None:
    file.warn(row.place, f"this repeats {first.place}, and is counted once", "repeated games")


def occasion(row: GameRow) -> tuple[str, str]:
    """Return the date and event of a row, which two rows of one game must share."""
    return row.date, name_key(row.details["event"]) if "event" in row.details else ""


def game_key(row: GameRow, step: int) -> Hashable:
    """Return a key that is equal for rows of the same game. A `step` of -1 swaps the two sides."""
    names = row.names[::step]
    scores = row.scores[::step] if len(row.scores) == 2 else len(row.scores)
    return occasion(row), person_key(names[0]), person_key(names[-1]), scores, row.no_opponent
