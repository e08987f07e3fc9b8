"""Parses the columns that only a club's sheet has, such as bingos and who started."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from tilewright.club.bingos import parse_bingos
from tilewright.club.members import validate_name
from tilewright.club.models import TEXT_COLUMNS, Bingo
from tilewright.club.results import check_scores
from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.text import tidy
from tilewright.names import NameIndex
from tilewright.sheets.cells import is_blank
from tilewright.sheets.results.layout import results_kind
from tilewright.sheets.results.rows import GameRow
from tilewright.sheets.spreadsheet import RowRef, Spreadsheet

RESULTS = results_kind(
    *("date", "starter", "counts", "bingos", "their bingos", "sheet"),
    *("deleted", "record", "original"),
    own_columns={name: column.heading for name, column in TEXT_COLUMNS.items()},
)
_YES = re.compile(r"(?i)y|yes|true|x|1(\.0)?|✓")
_NO = re.compile(r"(?i)n|no|false|0(\.0)?")
_MAX_JSON_LENGTH = 4000
_name = lru_cache(maxsize=32768)(validate_name)


class ClubRow(NamedTuple):
    """A game or a bye from a sheet. Its players are still names, and not yet members."""

    place: RowRef
    date: str
    names: tuple[str, ...]  # a bye has only one name
    scores: tuple[int, ...]
    bingos: tuple[Bingo, ...] = ()
    details: Mapping[str, Any] = {}  # values for other fields of `ClubResult`
    deleted: bool = False
    record: str = ""  # this and `original` are JSON, which only an export has
    original: str = ""


def has_column(file: Spreadsheet, role: str) -> bool:
    return any(role in layout.roles for _, layout in file.layouts)


def parse_rows(file: Spreadsheet, rows: Iterable[GameRow]) -> list[ClubRow]:
    """Parse each row's details. A row that cannot be read is added to the file's row errors."""
    is_export = has_column(file, "record")
    lines = []
    for row in rows:
        if row.scores == (0, 0) and not is_export:
            file.warn(row.place, "0 to 0 was not played, and was left out", "games of 0 to 0")
            continue
        try:
            lines.append(_parse_row(file, row))
        except InputError as error:
            file.add_row_error(row.place, error.cause)
    for _, layout in file.layouts:
        tab, roles = file.tab_name(layout), layout.roles
        is_shared = layout.shape == "games" and "bingos" in roles and "their bingos" not in roles
        if is_shared and any(line.bingos for line in lines if line.place.tab == tab):
            players = [layout.column_name(column) for column in layout.columns("first")]
            whose = f"the player in column {players[0]}" if players else "its row's first player"
            text = f"with one column of bingos, each is given to {whose}"
            file.warn(RowRef(tab, layout.heading_row), text, "tabs with one column of bingos")
    return lines


def _parse_row(file: Spreadsheet, row: GameRow) -> ClubRow:
    names, cells = tuple(map(_name, row.names)), row.details
    if not row.date:
        raise MalformedError("it has no date")
    if row.no_opponent:
        return ClubRow(row.place, row.date, names, ())
    if not row.scores:
        raise MalformedError(f"the score of {names[0]} is missing")
    check_scores(row.scores)
    bingos, notes = _bingos(file, row)
    other = row.other_side.details if row.other_side else {}
    if not (notes or other) and cells.keys() <= {"bingos", "their bingos"}:
        return ClubRow(row.place, row.date, names, row.scores, bingos)

    def text(role: str, limit: int = _MAX_JSON_LENGTH) -> str:
        cell = cells.get(role) or other.get(role, "")
        cell = " ".join([cell, *notes]) if notes and role == "note" else cell
        return cell and tidy(cell)[:limit]

    starter, sheets = _starter(cells, names), _sheets(cells, names)
    if row.other_side:
        theirs = _starter(other, names[::-1])
        starter = starter if theirs is None else 1 - theirs
        sheets = sheets[0], _sheets(other, names[::-1])[0]
    counts = _flag(cells, "counts", default=True) and _flag(other, "counts", default=True)
    details: dict[str, Any] = {"starter": starter, "counts": counts, "sheets": sheets}
    details |= {name: text(name, column.max_length) for name, column in TEXT_COLUMNS.items()}
    exported = _flag(cells, "deleted", default=False), text("record"), text("original")
    return ClubRow(row.place, row.date, names, row.scores, bingos, details, *exported)


def _bingos(file: Spreadsheet, row: GameRow) -> tuple[tuple[Bingo, ...], list[str]]:
    """Parse both players' bingos. A mere count is ignored, and other text is returned as notes."""
    bingos, notes = list[Bingo](), []
    for seat, cell in enumerate(row.of_each_side("bingos")):
        if cell and not (cell.isdecimal() or is_blank(cell)):
            try:
                bingos += parse_bingos(cell, seat)
            except MalformedError as error:
                file.warn(row.place, f"{error.cause}. It was kept as a note", "unreadable bingos")
                notes.append(cell)
    return tuple(bingos), notes


def _starter(cells: Mapping[str, str], names: tuple[str, ...]) -> int | None:
    return _seat(cells.get("starter", ""), names, "who started")


def _sheets(cells: Mapping[str, str], names: tuple[str, ...]) -> tuple[bool, bool]:
    cell = cells.get("sheet", "")
    if not cell or _NO.fullmatch(cell):
        return False, False
    if cell.lower() == "both":
        return True, True
    seat = _seat(cell, names, "who had a word sheet")
    return seat == 0, seat == 1


def _flag(cells: Mapping[str, str], role: str, *, default: bool) -> bool:
    cell = cells.get(role, "")
    if cell and not (_YES.fullmatch(cell) or _NO.fullmatch(cell)):
        raise MalformedError(f"{quoted(cell)} is neither yes nor no")
    return bool(_YES.fullmatch(cell)) if cell else default


def _seat(cell: str, names: tuple[str, ...], what: str) -> int | None:
    """Return the seat that a cell names: by name, as 1 or 2, or as yes (first) or no (second)."""
    if not cell:
        return None
    if cell in names:
        return names.index(cell)
    if _YES.fullmatch(cell) or _NO.fullmatch(cell) or cell.lower() in ("2", "2.0", "1st", "2nd"):
        return 0 if _YES.fullmatch(cell) or cell.lower() == "1st" else 1
    if is_blank(cell):
        return None
    if len(seats := NameIndex(enumerate(names)).match(cell)) == 1:
        return seats[0]
    raise MalformedError(f"{what} is {quoted(cell)}, which is neither player")
