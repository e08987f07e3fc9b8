"""Spells out what a table leaves to its reader: opponents by number, and whose score is whose."""

import re
from collections.abc import Sequence

from tilewright.sheets.cells import person_key
from tilewright.sheets.layout import Layout
from tilewright.sheets.results.headings import side_heading
from tilewright.sheets.results.rows import GameRow
from tilewright.sheets.table_file import TableFile

_OUTCOMES = {1: r"w(on|in)?|1\s?[-–:]\s?0", -1: r"l(ost|oss|ose)?|0\s?[-–:]\s?1"}


def with_opponents_named(file: TableFile, rows: list[GameRow]) -> list[GameRow]:
    """Put names in the place of opponents' numbers, as on a wall chart. Number 0 is a bye."""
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
            row.details |= dict(
                zip(("score", "against"), [*map(str, row.scores), "", ""], strict=False)
            )
            row.names, row.scores, row.no_opponent = (player,), (), "bye"
        elif name := names.get(key(row, number)):
            row.names = player, name
        else:
            file.fault(row.place, f"{player} plays number {number}, but no player has that number")
            bad.add(id(row))
    return [row for row in rows if id(row) not in bad]


def give_scores_to_winners(file: TableFile, layout: Layout, rows: Sequence[GameRow]) -> None:
    """Where the winning score is always written first, give it to whoever is said to have won."""
    if "result" not in layout.roles:
        return
    games = [row for row in rows if len(row.scores) == len(row.names) == 2]
    losses = [row for row in games if outcome(row) < 0]
    sides = {
        role: side_heading(layout.heading(at)).side for at, role in layout.roles_given().items()
    }
    if sides["score"] == "winner" and "winner" not in (sides.get("first"), sides.get("second")):
        for row in games:
            if row.scores[0] != row.scores[1] and not outcome(row):
                file.fault(row.place, "it does not say which player won")
    elif len(losses) < 2 or any(row.scores[0] < row.scores[1] for row in games):
        return
    else:
        text = "the winning score comes first in every row, so it is given to whoever won"
        file.warn(losses[0].place, text, "tabs with the winning score first")
    for row in losses:
        row.scores = row.scores[::-1]


def outcome(row: GameRow) -> int:
    """Return 1 if the row says that its first player won, -1 if they lost, and otherwise 0."""
    cell = row.details.get("result", "")
    for name, (sign, form) in zip(row.names, _OUTCOMES.items(), strict=False):
        if person_key(cell) == person_key(name) or re.fullmatch(form, cell, re.IGNORECASE):
            return sign
    return 0
