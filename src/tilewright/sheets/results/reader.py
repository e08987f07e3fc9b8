"""Reads all the games in a spreadsheet of results."""

from collections.abc import Sequence
from itertools import groupby, islice

from tilewright import progress
from tilewright.errors import InputError, MalformedError
from tilewright.names import person_key
from tilewright.sheets import dates
from tilewright.sheets.layout import SheetLayout
from tilewright.sheets.results import shorthand
from tilewright.sheets.results.checks import check_tab
from tilewright.sheets.results.duplicates import drop_duplicates
from tilewright.sheets.results.headings import game_role
from tilewright.sheets.results.rows import GameRow, GameTabReader
from tilewright.sheets.results.sides import detect_row_shape, join_sides
from tilewright.sheets.sections import division_label, years_in
from tilewright.sheets.spreadsheet import Spreadsheet, in_tab
from tilewright.wording import join_names, pluralize

_Tabs = list[tuple[SheetLayout, list[GameRow]]]


def read_games(
    file: Spreadsheet,
    layouts: Sequence[SheetLayout],
    *,
    dated: bool = False,
    keep_identical: bool = False,
) -> list[GameRow]:
    """Return each game and bye once. Rows that cannot be read are added to `file.row_errors`.

    With `dated`, each date is converted to ISO form; otherwise dates only tell games apart. With
    `keep_identical`, identical rows count as different games.
    """
    tabs: _Tabs = []
    spare = {layout: reason for layout in layouts if (reason := file.why_spare(layout, layouts))}
    for layout, reason in spare.items():
        file.skip_tab(layout, reason)
    layouts = [layout for layout in layouts if layout not in spare]
    with progress.task("Reading games", len(layouts)) as advance:
        for layout in layouts:
            rows = shorthand.name_opponents(file, GameTabReader(file, layout).read())
            if "result" in layout.roles:
                shorthand.read_outcomes(layout, rows)
                shorthand.give_scores_to_winners(file, layout, rows)
            tabs.append((layout, rows))
            advance(1)
    if dated:
        _read_dates(file, tabs)
    else:
        file.first_date = _first_date(file, tabs)
    for layout, rows in tabs:
        if not dated:
            _drop_needless_dates(layout, rows)
        layout.shape = detect_row_shape(file, layout, rows, "games" if _is_export(layout) else None)
        layout.row_description = _describe_row(layout)
    tabs = _drop_score_lists(file, tabs)
    sides = [row for layout, rows in tabs if layout.shape == "sides" for row in rows]
    kept = join_sides(file, sides)
    games = []
    for layout, rows in tabs:
        own = [row for row in rows if row in kept] if layout.shape == "sides" else rows
        check_tab(file, layout, own, is_trusted=layout.is_corrected or _is_export(layout))
        games += own
    if not all(_is_export(layout) for layout, _ in tabs):
        games = drop_duplicates(file, games, keep_identical=keep_identical)
    file.examples += map(_describe, islice((row for row in games if row.scores), 3))
    return games


def _describe(row: GameRow) -> str:
    sides = ", ".join(f"{name} {score}" for name, score in zip(row.names, row.scores, strict=True))
    division = row.details.get("division", "")
    division = division and f"division {division_label(division)}"
    when = row.date, division, row.round and f"round {row.round}"
    return f"{sides} ({', '.join(filter(None, when))})" if any(when) else sides


def _first_date(file: Spreadsheet, tabs: _Tabs) -> str:
    """Return the earliest date in ISO form, or "" unless every date can be read with no guess."""
    cells = {row.date: row.place.line for _, rows in tabs for row in rows if row.date}
    try:
        order = dates.detect_date_order(((at, x) for x, at in cells.items()), file.options.order)
        return min((dates.parse_game_date(text, order) for text in cells), default="")
    except InputError:
        return ""


def _drop_needless_dates(layout: SheetLayout, rows: Sequence[GameRow]) -> None:
    """Clear dates that would make one game look like two: timestamps, and dates beside a round."""
    is_stamp = any(game_role(layout.heading(col)) == ("date", 2) for col in layout.columns("date"))
    for row in rows:
        if is_stamp or row.round.isdecimal():
            row.date = ""


def _is_export(layout: SheetLayout) -> bool:
    """Say whether Tilewright exported this tab from a club, so identical rows all count."""
    return "record" in layout.roles


def _describe_row(layout: SheetLayout) -> str:
    if (across := len(layout.columns("score"))) > 1:
        return pluralize(across, "game" if layout.shape == "games" else "side")
    return "one game" if layout.shape == "games" else "one player's side"


def _read_dates(file: Spreadsheet, tabs: _Tabs) -> None:
    """Convert every row's date to ISO form, and drop the rows whose dates cannot be read."""
    runs = [list(run) for _, rows in tabs for _, run in groupby(rows, lambda row: row.date)]
    cells = [(run[0].place.line, run[0].date) for run in runs]
    order = dates.detect_date_order(cells, file.options.order)
    typed = [text for _, text in cells]
    file.order = order if file.options.order or any(map(dates.depends_on_order, typed)) else None
    swapped = dates.find_swapped_dates(typed, order) if file.options.order else {}
    texts: list[str] = []
    years = {file.tab_name(layout): years_in(layout.sheet.name) for layout, _ in tabs}
    if file.options.year and len(set(years.values())) == 1:
        years = {}
    for named, own in groupby(runs, lambda run: years.get(run[0].place.tab, ())):
        cells = [(run[0].place.line, swapped.get(run[0].date, run[0].date)) for run in own]
        read = dates.fill_in_years(cells, order, named[0] if named else file.options.year)
        if len(named) > 1 and all(f"{named[0]}-01" < date < f"{named[0]}-08" for date in read):
            read = dates.fill_in_years(cells, order, named[1])  # the later half of a season
        texts += read
    if swapped:
        swaps = join_names([f"{old} is {new}" for old, new in swapped.items()])
        file.warning_list.add(f"the spreadsheet had swapped some days and months, so {swaps}")
    bad = set[GameRow]()
    for run, text in zip(runs, texts, strict=True):
        try:
            date = text and dates.parse_game_date(text, order)
        except MalformedError as error:
            for place in dict.fromkeys(row.place for row in run):
                file.add_row_error(place, error.cause)
            bad.update(run)
            continue
        for row in run:
            row.date = date
    for layout, rows in tabs:
        rows[:] = [row for row in rows if row not in bad] if bad else rows
        if layout.undated_rows:
            text = f"rows with no date took the one above them: {layout.undated_rows:,}"
            file.warning_list.add(in_tab(file.tab_name(layout), text), "tabs with dates left empty")


def _drop_score_lists(file: Spreadsheet, tabs: _Tabs) -> _Tabs:
    """Drop a tab such as "High scores", whose rows only repeat scores from games on other tabs."""
    if len(tabs) < 2:
        return tabs
    games = (row for _, rows in tabs for row in rows if len(row.scores) == len(row.names) == 2)
    known = {x for row in games for x in zip(map(person_key, row.names), row.scores, strict=True)}
    kept = []
    for layout, rows in tabs:
        halves = [row for row in rows if len(row.scores) == 1]
        if 2 * sum((person_key(x.names[0]), x.scores[0]) in known for x in halves) > len(rows):
            file.skip_tab(layout, "it lists scores from the games on other tabs")
        else:
            kept.append((layout, rows))
    return kept
