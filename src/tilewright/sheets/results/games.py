"""Reads the games in a file of results."""

from collections.abc import Sequence
from itertools import groupby, islice

from tilewright import progress
from tilewright.errors import MalformedError
from tilewright.names import person_key
from tilewright.sheets import dates
from tilewright.sheets.layout import Layout
from tilewright.sheets.results.checks import check_tab
from tilewright.sheets.results.headings import game_role
from tilewright.sheets.results.repeats import without_repeats
from tilewright.sheets.results.rows import GameRow, read_rows
from tilewright.sheets.results.shorthand import (
    give_scores_to_winners,
    read_outcomes,
    with_opponents_named,
)
from tilewright.sheets.results.sides import joined, shape_of
from tilewright.sheets.sections import SPARE_TAB, division_label, years_in
from tilewright.sheets.table_file import TableFile
from tilewright.wording import join_names, pluralize

_Tabs = list[tuple[Layout, list[GameRow]]]


def read_games(
    file: TableFile, layouts: Sequence[Layout], *, dated: bool = False, twins_count: bool = False
) -> list[GameRow]:
    """Return each game and bye once. The rows that cannot be read are left in the file's faults.

    If `dated` is set, each date is read into ISO form, or is empty where there is none. Otherwise
    the dates only tell games apart. `twins_count` is for tables in which
    identical rows are different games.
    """
    tabs: _Tabs = []
    layouts = _without_spare_tabs(file, layouts)
    with progress.task("Reading games", len(layouts)) as advance:
        for layout in layouts:
            rows = with_opponents_named(file, read_rows(file, layout))
            if "result" in layout.roles:
                read_outcomes(layout, rows)
                give_scores_to_winners(file, layout, rows)
            tabs.append((layout, rows))
            advance(1)
    if dated:
        _read_dates(file, tabs)
    for layout, rows in tabs:
        if not dated:
            _drop_needless_dates(layout, rows)
        layout.shape = shape_of(file, layout, rows, "games" if _is_export(layout) else None)
        layout.row_is = _row_is(layout)
    tabs = _without_lists_of_scores(file, tabs)
    sides = [row for layout, rows in tabs if layout.shape == "sides" for row in rows]
    kept = set(map(id, joined(file, sides)))
    games = []
    for layout, rows in tabs:
        own = [row for row in rows if id(row) in kept] if layout.shape == "sides" else rows
        check_tab(file, layout, own, is_trusted=layout.is_corrected or _is_export(layout))
        games += own
    if not all(_is_export(layout) for layout, _ in tabs):
        games = without_repeats(file, games, twins_count=twins_count)
    file.examples += map(_in_words, islice((row for row in games if row.scores), 3))
    return games


def _in_words(row: GameRow) -> str:
    sides = ", ".join(f"{name} {score}" for name, score in zip(row.names, row.scores, strict=True))
    division = row.details.get("division", "")
    when = (
        row.date,
        division and f"division {division_label(division)}",
        row.round and f"round {row.round}",
    )
    return f"{sides} ({', '.join(filter(None, when))})" if any(when) else sides


def _without_spare_tabs(file: TableFile, layouts: Sequence[Layout]) -> Sequence[Layout]:
    spare = [layout for layout in layouts if SPARE_TAB.search(layout.sheet.name)]
    if file.options.tabs or len(spare) == len(layouts):
        return layouts
    for layout in spare:
        file.leave_out(layout, "by its name, it is a copy or an example")
    return [layout for layout in layouts if not SPARE_TAB.search(layout.sheet.name)]


def _drop_needless_dates(layout: Layout, rows: Sequence[GameRow]) -> None:
    """In one event, a round tells games apart, and the time at which a form was sent does not."""
    is_stamp = any(game_role(layout.heading(at)) == ("date", 2) for at in layout.columns("date"))
    for row in rows:
        if is_stamp or row.round.isdecimal():
            row.date = ""


def _is_export(layout: Layout) -> bool:
    """A club's own export has exactly the games that were stored, however alike they are."""
    return "record" in layout.roles


def _row_is(layout: Layout) -> str:
    if (across := len(layout.columns("score"))) > 1:
        return pluralize(across, "game" if layout.shape == "games" else "side")
    return "one game" if layout.shape == "games" else "one player's side"


def _read_dates(file: TableFile, tabs: _Tabs) -> None:
    runs = [list(run) for _, rows in tabs for _, run in groupby(rows, lambda row: row.date)]
    cells = [(run[0].place.line, run[0].date) for run in runs]
    order = dates.date_order(cells, file.options.order)
    file.order = order if file.options.order or any(dates.has_order(x) for _, x in cells) else None
    turned = dates.turned_dates(cells, order) if file.options.order else {}
    texts: list[str] = []
    years = {file.tab(layout): years_in(layout.sheet.name) for layout, _ in tabs}
    if file.options.year and len(set(years.values())) == 1:
        years = {}
    for named, own in groupby(runs, lambda run: years.get(run[0].place.tab, ())):
        cells = [(run[0].place.line, turned.get(run[0].date, run[0].date)) for run in own]
        read = dates.with_years(cells, order, named[0] if named else file.options.year)
        if len(named) > 1 and all(f"{named[0]}-01" < date < f"{named[0]}-08" for date in read):
            read = dates.with_years(cells, order, named[1])  # the later half of a season
        texts += read
    if turned:
        swaps = join_names([f"{old} is {new}" for old, new in turned.items()])
        file.warning_list.add(f"the spreadsheet had swapped some days and months, so {swaps}")
    bad = set[int]()
    for run, text in zip(runs, texts, strict=True):
        try:
            date = text and dates.iso_date(text, order)
        except MalformedError as error:
            for place in dict.fromkeys(row.place for row in run):
                file.fault(place, error.cause)
            bad.update(map(id, run))
            continue
        for row in run:
            row.date = date
    for layout, rows in tabs:
        rows[:] = [row for row in rows if id(row) not in bad] if bad else rows
        if layout.undated_rows:
            where = f"in the tab {tab}, " if (tab := file.tab(layout)) else ""
            text = f"{where}rows with no date took the one above them: {layout.undated_rows:,}"
            file.warning_list.add(text, "tabs with dates left empty")


def _without_lists_of_scores(file: TableFile, tabs: _Tabs) -> _Tabs:
    """Leave out a tab such as High scores, whose rows only repeat one score of games elsewhere."""
    if len(tabs) < 2:
        return tabs
    games = (row for _, rows in tabs for row in rows if len(row.scores) == len(row.names) == 2)
    known = {x for row in games for x in zip(map(person_key, row.names), row.scores, strict=True)}
    kept = []
    for layout, rows in tabs:
        halves = [row for row in rows if len(row.scores) == 1]
        if 2 * sum((person_key(x.names[0]), x.scores[0]) in known for x in halves) > len(rows):
            file.leave_out(layout, "it lists scores from the games on other tabs")
            file.faults[:] = [x for x in file.faults if x[0].tab != file.tab(layout)]
        else:
            kept.append((layout, rows))
    return kept
