"""Expands a table's shorthand: opponents given by number, and winning scores written first."""

import re
from collections.abc import Sequence

from tilewright.names import are_alike, person_key
from tilewright.sheets.layout import SheetLayout
from tilewright.sheets.results.columns import side_of
from tilewright.sheets.results.rows import GameRow
from tilewright.sheets.spreadsheet import Spreadsheet

_NAMES_AND_SCORES = ("first", "second", "score", "against")
_WON = re.compile(r"(?i)w(on|ins?)?|beats?|def\.?|y(es)?|true|1|1\s?[-–:]\s?0")
_LOST = re.compile(r"(?i)l(ost|oss|ose)?( to)?|no?|false|0|0\s?[-–:]\s?1")


def name_opponents(file: Spreadsheet, rows: list[GameRow]) -> list[GameRow]:
    """Replace opponents' numbers, as used on a wall chart, with names. Number 0 is a bye."""
    numbered = [x for x in rows if x.names[-1].isdecimal() and not x.names[0].isdecimal()]
    if not numbered:
        return rows

    def key(row: GameRow, number: str) -> tuple[str, ...]:
        return row.date, row.part, row.details.get("division", ""), number.strip("#.").lstrip("0")

    names = {key(x, x.details["number"]): x.names[0] for x in rows if "number" in x.details}
    bad = set()
    for row in numbered:
        player, number = row.names
        if not number.strip("0"):
            row.details["score"], row.details["against"], *_ = *map(str, row.scores), "", ""
            row.names, row.scores, row.no_opponent = (player,), (), "bye"
        elif name := names.get(key(row, number)):
            row.names = player, name
        else:
            cause = f"{player} plays number {number}, but no player has that number"
            file.add_row_error(row.place, cause)
            bad.add(row)
    return [row for row in rows if row not in bad]


def read_outcomes(layout: SheetLayout, rows: Sequence[GameRow]) -> None:
    """Set each row's `outcome` from its Result cell: 1 if the first player won, -1 if they lost."""
    words = {row.details.get("result", "").lower() for row in rows}
    home = {"home": 1, "away": -1}.get(side_of(layout, "first"), 0)
    codes = {"h": home, "home": home, "a": -home, "away": -home} if home else {}
    if "0" in words and words & {"2", "3"}:  # they are match points
        codes |= {"3": 1, "2": 1, "1": 0}
    else:
        codes["2"] = -1
    for row in rows:
        if cell := row.details.get("result"):
            row.outcome = codes.get(cell.lower(), _outcome(cell, row.names))


def give_scores_to_winners(file: Spreadsheet, layout: SheetLayout, rows: Sequence[GameRow]) -> None:
    """If the winning score is always written first, swap the scores where the first player lost."""
    games = [row for row in rows if len(row.scores) == len(row.names) == 2]
    names_winner = "winner" in (side_of(layout, "first"), side_of(layout, "second"))
    is_headed_so = side_of(layout, "score") == "winner"
    if names_winner or not (is_headed_so or all(x.scores[0] >= x.scores[1] for x in games)):
        return
    losses = [row for row in games if row.outcome < 0]
    in_one_cell = "against" not in layout.roles
    order = [x in ("score", "against") for x in layout.roles if x in _NAMES_AND_SCORES]
    is_beside_names = order[0] != order[1]
    if is_headed_so or in_one_cell or (len(losses) > 1 and not is_beside_names):
        for row in games:
            needs_winner = "result" in row.details or is_headed_so or losses
            if row.scores[0] != row.scores[1] and not row.outcome and needs_winner:
                cause = "the winning score comes first, but it is not clear who won"
                file.add_row_error(row.place, cause)
        for row in losses:
            row.scores = row.scores[::-1]
        if losses and not is_headed_so:
            text = "the winning score comes first in every row, so it is given to whoever won"
            file.warn(losses[0].place, text, "tabs with the winning score first")


def _outcome(cell: str, names: Sequence[str]) -> int:
    seats = [seat for seat, name in enumerate(names) if person_key(name) == person_key(cell)]
    if not seats and (_WON.fullmatch(cell) or _LOST.fullmatch(cell)):
        return 1 if _WON.fullmatch(cell) else -1
    if not seats and len(cell) > 1 and not re.fullmatch("(?i)tied?|drawn?", cell):
        seats = [seat for seat, name in enumerate(names) if are_alike(name, cell)]
    return (1, -1)[seats[0]] if len(seats) == 1 else 0
