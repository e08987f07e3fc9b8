"""Finds the columns that may hold the players' names and their scores."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tilewright.sheets.content import BOTH_SCORES, Content, content_of
from tilewright.sheets.layout import Layout
from tilewright.sheets.results.headings import game_role, is_about_something_else, side_heading


class Column(NamedTuple):
    """A column with what its heading says, as in `Heading`, and what its cells look like."""

    at: int
    field: str
    side: str
    number: int
    game: int
    is_understood: bool
    content: Content


def side_columns(layout: Layout) -> list[Column]:
    """Return every column but those whose headings are about a whole game, such as Date."""
    columns = []
    for at in range(len(layout.roles)):
        heading, content = layout.heading(at), content_of(layout.sample(at))
        role = game_role(heading)
        if not role:
            columns.append(Column(at, *side_heading(heading), content))
        elif role[0] == "result" and content == "score":
            columns.append(Column(at, "score", "", 0, 0, True, content))
    return columns


def names_and_scores(
    layout: Layout, columns: Sequence[Column]
) -> tuple[list[Column], list[Column]]:
    """Go by the headings where they are understood, and by the cells where they are not."""
    names, scores = _by_headings(layout, [one for one in columns if one.is_understood])
    unknown = [
        one
        for one in columns
        if not (one.is_understood or is_about_something_else(layout.heading(one.at)))
    ]
    more_scores = [one for one in unknown if one.content == "score"]
    more_names = [one for one in unknown if one.content == "text"]
    if len(more_scores) == 2 and all(one.content == "small" for one in scores):
        scores = []  # they were match points
    if len(scores) < 2 and len(scores + more_scores) <= 2:
        scores, more_scores = scores + more_scores, []
    is_whole_game = len(scores + more_scores) >= 2 or any(_holds_both(layout, x) for x in scores)
    if len(names) < 2 and is_whole_game:
        more_names = [one for one in more_names if one.side or one.number] or more_names
        if len(names + more_names) == 2:
            names = names + more_names
    unsure = [
        *(more_names if len(names) < 2 else ()),
        *(more_scores if len(scores) < 2 else ()),
    ]
    if unsure and is_whole_game and len({*names, *more_names}) >= 2:
        layout.doubt([one.at for one in unsure], "could hold a player or a score")
    return sorted(names), sorted(scores)


def _by_headings(layout: Layout, known: Sequence[Column]) -> tuple[list[Column], list[Column]]:
    """A heading that names only a side, such as Home or Against, goes by its cells."""
    names, scores, others = list[Column](), list[Column](), list[Column]()
    results_are_scores = any(one.field == "result" and one.content == "score" for one in known)
    for one in known:
        is_score = one.field in ("score", "points") and one.content != "date"
        is_score |= one.field == "result" and results_are_scores
        is_bare = not one.field and one.content != "text"
        if is_score or (is_bare and _is_for_or_against(layout, one)):
            scores.append(one)
        elif one.field in ("", "name"):
            (names if one.content in ("text", "empty") else others).append(one)
    if len(names) >= 2:  # a Winner column may hold 1 or 2, or H or A
        for one in (x for x in others if x.side == "winner" and x.content in ("small", "mark")):
            layout.roles[one.at] = "result"
    if names:
        scores += (one for one in others if not one.field and one.content == "score")
    if len(names) < 2:  # players may go by numbers or by single letters
        names += (one for one in others if one not in scores)
    return names, _without_match_points(
        scores, is_one_game=len(names) <= 3 and sum(x.side == "other" for x in names) < 2
    )


def _without_match_points(scores: list[Column], *, is_one_game: bool) -> list[Column]:
    """Drop the columns whose numbers are too small or too large, if others are like scores."""
    likely = {(one.field, bool(one.number or one.game)) for one in scores if one.content == "score"}
    if is_one_game and sum(one.content == "score" for one in scores) >= 2:
        scores = [one for one in scores if one.content in ("score", "text", "empty")]
    elif likely:  # a column headed like one of those has had a few forfeits, and stays
        scores = [
            one
            for one in scores
            if one.content in ("text", "empty")
            or (one.field, bool(one.number or one.game)) in likely
        ]
    filled = [one for one in scores if one.content != "empty"]
    return filled if is_one_game and len(filled) >= 2 else scores


def _is_for_or_against(layout: Layout, column: Column) -> bool:
    return bool(re.search(r"(?i)\b(for|ag(ainst|st)?)(\b|\d)", layout.heading(column.at)))


def _holds_both(layout: Layout, column: Column) -> bool:
    return any(map(BOTH_SCORES.fullmatch, layout.sample(column.at)))
