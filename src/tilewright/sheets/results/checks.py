"""Checks that the games read from a tab are plausible, in case a column was misread."""

from tilewright import likely
from tilewright.sheets.layout import SheetLayout
from tilewright.sheets.results.columns import side_of
from tilewright.sheets.results.rows import GameRow
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.wording import pluralize


def check_tab(
    file: Spreadsheet, layout: SheetLayout, rows: list[GameRow], is_trusted: bool
) -> None:
    """Check a tab's games for unreadable rows, unlikely scores and winners who scored less.

    Raise `LayoutError` if most rows are unreadable or, unless `is_trusted`, if many games are odd.
    """
    errors = [error for error in file.row_errors if error[0].tab == file.tab_name(layout)]
    if len(errors) > max(len(rows), 5):
        place, cause = min(errors)
        cause += f". Most rows cannot be read, {len(errors):,} in all, so a column may be mistaken"
        raise file.layout_error(layout, cause, "columns", place.line)
    _check_scores(file, layout, rows, is_trusted)
    _check_winners(file, layout, rows, is_trusted)


def _check_scores(
    file: Spreadsheet, layout: SheetLayout, rows: list[GameRow], is_trusted: bool
) -> None:
    games = [row for row in rows if any(row.scores)]
    odd = [x for x in games if x.scores[0] not in likely.SCORES or x.scores[1] not in likely.SCORES]
    scores = [(row.scores[0], row.scores[1]) for row in games] if odd else []
    found = likely.find_misread_scores(scores)
    if found and not is_trusted:
        row, (score, against) = games[found[0]], games[found[0]].scores
        cause = f"most of the scores, such as {score} to {against}, look like {found[1]}"
        raise file.layout_error(layout, cause, "columns", row.place.line)
    for row in odd:
        text = f"{row.scores[0]} to {row.scores[1]} is unlikely, but counts"
        file.warn(row.place, text, "unlikely scores")


def _check_winners(
    file: Spreadsheet, layout: SheetLayout, rows: list[GameRow], is_trusted: bool
) -> None:
    """Check that the winner, going by the headings or a Result column, has the higher score."""
    is_winner_first = side_of(layout, "first") == "winner"
    if not (is_winner_first or "result" in layout.roles):
        return
    outcomes = [(row, 1 if is_winner_first else row.outcome) for row in rows if row.scores]
    wrong = [row for row, outcome in outcomes if outcome * (row.scores[0] - row.scores[1]) < 0]
    if len(wrong) > max(sum(bool(x) for _, x in outcomes) / 3, 2) and not is_trusted:
        others = pluralize(len(wrong) - 1, "other game")
        cause = (
            f"the winner has the lower score here and in {others}, "
            "so the scores may not belong to the players as they were read"
        )
        raise file.layout_error(layout, cause, "columns", wrong[0].place.line)
    for row in wrong:
        winner = row.names[row.scores[0] > row.scores[1]]
        text = f"the winner, {winner}, has the lower score. The scores are used"
        file.warn(row.place, text, "winners with the lower score")
