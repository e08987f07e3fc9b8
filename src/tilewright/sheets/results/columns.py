"""Finds the columns that may hold the players' names and their scores."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tilewright.sheets.cell_types import SCORE_PAIR, CellType, column_type
from tilewright.sheets.layout import SheetLayout
from tilewright.sheets.results.headings import game_role, is_unrelated, parse_heading


class ColumnInfo(NamedTuple):
    """What is known of a column: its index (`at`), what its heading says, and its cells' type."""

    at: int
    field: str
    side: str
    number: int
    game: int
    is_understood: bool
    content: CellType


def side_of(layout: SheetLayout, role: str) -> str:
    """Return whose column a role is in, going by its heading: "home" or "winner", for example."""
    return next((parse_heading(layout.heading(col)).side for col in layout.columns(role)), "")


def side_columns(layout: SheetLayout) -> list[ColumnInfo]:
    """Return the columns that may describe one player, as opposed to a whole game as Date does."""
    columns = []
    for index in range(len(layout.roles)):
        heading, content = layout.heading(index), column_type(layout.sample(index))
        role = game_role(heading)
        if not role:
            columns.append(ColumnInfo(index, *parse_heading(heading), content))
        elif role[0] == "result" and content == "score":
            columns.append(ColumnInfo(index, "score", "", 0, 0, True, content))
    return columns


def names_and_scores(
    layout: SheetLayout, columns: Sequence[ColumnInfo]
) -> tuple[list[ColumnInfo], list[ColumnInfo]]:
    """Return the columns of names and of scores, going by cells where headings are unknown."""
    names, scores = _by_headings(layout, [col for col in columns if col.is_understood])
    unknown = [x for x in columns if not (x.is_understood or is_unrelated(layout.heading(x.at)))]
    more_scores = [col for col in unknown if col.content == "score"]
    more_names = [col for col in unknown if col.content == "text"]
    if len(more_scores) == 2 and all(col.content == "small" for col in scores):
        scores = []  # they were match points
    if len(scores) < 2 and len(scores + more_scores) <= 2:
        scores, more_scores = scores + more_scores, []
    is_whole_game = len(scores + more_scores) >= 2 or any(_holds_both(layout, x) for x in scores)
    if len(names) < 2 and is_whole_game:
        more_names = [col for col in more_names if col.side or col.number] or more_names
        if len(names + more_names) == 2:
            names = names + more_names
    unsure = [*(more_names if len(names) < 2 else ()), *(more_scores if len(scores) < 2 else ())]
    if unsure and is_whole_game and len({*names, *more_names}) >= 2:
        layout.doubt([col.at for col in unsure], "could hold a player or a score")
    return sorted(names), sorted(scores)


def _by_headings(
    layout: SheetLayout, known: Sequence[ColumnInfo]
) -> tuple[list[ColumnInfo], list[ColumnInfo]]:
    """Sort columns with known headings into names and scores. For "Home", the cells decide."""
    names, scores, others = list[ColumnInfo](), list[ColumnInfo](), list[ColumnInfo]()
    results_are_scores = any(col.field == "result" and col.content == "score" for col in known)
    for col in known:
        is_score = col.field in ("score", "points") and col.content != "date"
        is_score |= col.field == "result" and results_are_scores
        is_bare = not col.field and col.content != "text"
        if is_score or (is_bare and _is_for_or_against(layout, col)):
            scores.append(col)
        elif col.field in ("", "name"):
            (names if col.content in ("text", "empty") else others).append(col)
    if len(names) >= 2:  # a Winner column may hold 1 or 2, or H or A
        for col in (x for x in others if x.side == "winner" and x.content in ("small", "mark")):
            layout.roles[col.at] = "result"
    if names:
        scores += (col for col in others if not col.field and col.content == "score")
    if len(names) < 2:  # players may go by numbers or by single letters
        names += (col for col in others if col not in scores)
    is_one_game = len(names) <= 3 and sum(x.side == "other" for x in names) < 2
    return names, _without_match_points(scores, is_one_game=is_one_game)


def _without_match_points(scores: list[ColumnInfo], *, is_one_game: bool) -> list[ColumnInfo]:
    """Drop columns whose numbers are too small or large for scores, if other columns fit better."""
    wording = {col: (col.field, bool(col.number or col.game)) for col in scores}
    likely = {wording[col] for col in scores if col.content == "score"}
    if is_one_game and sum(col.content == "score" for col in scores) >= 2:
        scores = [col for col in scores if col.content in ("score", "text", "empty")]
    elif likely:  # keep a column headed like a score column: forfeits may explain its numbers
        scores = [x for x in scores if x.content in ("text", "empty") or wording[x] in likely]
    filled = [col for col in scores if col.content != "empty"]
    return filled if is_one_game and len(filled) >= 2 else scores


def _is_for_or_against(layout: SheetLayout, column: ColumnInfo) -> bool:
    return bool(re.search(r"(?i)\b(for|ag(ainst|st)?)(\b|\d)", layout.heading(column.at)))


def _holds_both(layout: SheetLayout, column: ColumnInfo) -> bool:
    return any(map(SCORE_PAIR.fullmatch, layout.sample(column.at)))
