"""Reads the players from all of a file's tabs, and decides which tabs are divisions."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tilewright import likely
from tilewright.errors import MalformedError, quoted
from tilewright.files.text import tidy
from tilewright.names import NameIndex
from tilewright.sheets.layout import SheetLayout, TableKind
from tilewright.sheets.players.layout import ROLES, is_enough
from tilewright.sheets.players.rows import NOT_PLAYING, PlayerRow, PlayerTabReader, is_plain_list
from tilewright.sheets.results.layout import is_heading_row
from tilewright.sheets.sections import division_label, parse_section
from tilewright.sheets.spreadsheet import Spreadsheet

_WHOLE_LIST = re.compile(r"(?i)\b(members?(hip)?|players|roster|entrants|entries|all)\b")
_NO_DIVISION = re.compile(r"(?i)(sheet|tab|table|blad|feuille?|hoja|tabelle) ?1?")
_Tab = tuple[SheetLayout, list[PlayerRow]]


def read_players(
    file: Spreadsheet, kind: TableKind, layouts: Sequence[SheetLayout], max_players: int
) -> list[PlayerRow]:
    """Return the players of every tab that lists some. Several such tabs count as divisions."""
    tabs = []
    for layout in layouts:
        if len(layout.sheet.rows) > 1.1 * max_players + 1000:
            raise MalformedError(f"too many players: the limit is {max_players:,}")
        if reason := _why_not_read(file, layout, layouts):
            file.unused_tabs[layout.sheet.name] = reason
            continue
        if is_plain_list(layout):
            file.layouts.append((kind, layout))
        else:
            file.accept_layouts(kind, [layout])
        tabs.append((layout, PlayerTabReader(file, layout).read()))
    if not tabs:
        file.accept_layouts(kind, layouts[:1] if not any(map(is_enough, layouts)) else [])
    tabs = _drop_repeated_tabs(file, [(layout, rows) for layout, rows in tabs if rows])
    for layout, rows in tabs:
        _extract_division_labels(layout, rows)
        _check_ratings(file, layout, rows)
        _fill_in_divisions(file, layout, rows, is_one_of_several=len(tabs) > 1)
    players = [row for _, rows in tabs for row in rows]
    file.examples += map(_describe, players[: 0 if file.examples else 3])
    return players


def _describe(row: PlayerRow) -> str:
    details = (f"{ROLES[role].lower()} {cell}" for role, cell in row.details.items())
    rating = f"rated {row.rating}" if row.rating else "unrated"
    return ", ".join([f"{row.name}: {rating}", *details])


def _why_not_read(file: Spreadsheet, layout: SheetLayout, layouts: Sequence[SheetLayout]) -> str:
    """Return the reason to skip a tab of a workbook, or "" if the tab may list entrants."""
    if len(layouts) == 1 or file.options.tabs or layout.is_corrected:
        return ""
    name, rows = layout.sheet.name, [cells for _, cells in layout.sheet.rows[:200]]
    if reason := file.why_spare(layout, layouts):
        return reason
    if NOT_PLAYING.search(name):
        return "by its name, those on it are not playing"
    has_results = any(map(is_heading_row, rows[:30]))
    if is_enough(layout) or layout.doubts or parse_section(name) or _WHOLE_LIST.search(name):
        return "it has no players" if has_results and "rating" not in layout.roles else ""
    if has_results:
        return "it has no players"
    rated = sum(bool(re.search(r"[^\W\d]\W+\d{3,4}\W*$", " ".join(cells))) for cells in rows)
    is_like_the_rest = len(name) <= 2 or not any(other.headings for other in layouts)
    is_plain = all(len(" ".join(cells).split()) <= 5 for cells in rows) and is_like_the_rest
    return "" if 2 * rated >= len(rows) or is_plain else "it has no players"


def _drop_repeated_tabs(file: Spreadsheet, tabs: list[_Tab]) -> list[_Tab]:
    """Drop any tab, such as standings or fees, that mostly repeats the players of other tabs."""

    def rank(tab: _Tab) -> tuple[bool, bool, int]:
        has_ratings = any(row.rating for row in tab[1])
        return not has_ratings, not _WHOLE_LIST.search(tab[0].sheet.name), -len(tab[1])

    known, names = list[PlayerRow](), NameIndex[int]()
    repeats = []
    for layout, rows in sorted(tabs, key=rank) if len(tabs) > 1 else ():
        again = [(known[matches[-1]], row) for row in rows if (matches := names.match(row.name))]
        if 2 * len(again) <= len(rows):
            for index, row in enumerate(rows, len(known)):
                names.add(index, row.name)
            known += rows
            continue
        first = again[0][0].place.tab
        differ = any(row.rating not in (0, old.rating) for old, row in again)
        is_main = _WHOLE_LIST.search(first) and not _WHOLE_LIST.search(layout.sheet.name)
        section = parse_section(layout.sheet.name)
        if (section and len(again) < len(rows)) or (differ and not is_main):
            cause = f"most players are also on the tab {first}, but the two lists differ"
            raise file.layout_error(layout, cause, "tab")
        if section:
            for old, _ in again:
                old.details.setdefault("division", section.division)
        repeats.append(layout)
        use = "only the division was taken from it, since " if section else ""
        file.skip_tab(layout, f"{use}the players are on the tab {first}")
    return [tab for tab in tabs if tab[0] not in repeats]


def _extract_division_labels(layout: SheetLayout, rows: list[PlayerRow]) -> None:
    """Treat lone words such as "Premier" as divisions, if each comes above some rated players."""
    labels = [index for index, row in enumerate(rows) if _is_bare_word(row)]
    below = [rows[index + 1 : index + 2] for index in labels]
    head_players = all(x and x[0].rating and " " in x[0].name for x in below)
    if len(labels) < 2 or labels[0] or not head_players:
        return
    for row in rows:
        if _is_bare_word(row):
            layout.sections[division := row.name] = None
        else:
            row.details.setdefault("division", division)
    rows[:] = [row for row in rows if not _is_bare_word(row)]


def _is_bare_word(row: PlayerRow) -> bool:
    return not (row.rating or row.details or " " in row.name)


def _check_ratings(file: Spreadsheet, layout: SheetLayout, rows: list[PlayerRow]) -> None:
    odd = [row for row in rows if row.rating not in likely.RATINGS]
    rated = sum(bool(row.rating) for row in rows)
    if 2 * len(odd) > rated and not layout.is_corrected:
        cause = f"most ratings, such as {odd[0].rating}, look like membership numbers or the like"
        raise file.layout_error(layout, cause, "columns", odd[0].place.line)
    for row in odd:
        text = f"{row.rating} is an unlikely rating for {row.name}"
        file.warn(row.place, text, "unlikely ratings")
    for row in rows if rated > 0.6 * len(rows) else ():
        if _is_bare_word(row):
            text = f"{quoted(row.name)} is read as an unrated player. If it heads a division, write"
            file.warn(row.place, f"{text} Division {row.name}", "rows that may be no player")


def _fill_in_divisions(
    file: Spreadsheet, layout: SheetLayout, rows: list[PlayerRow], *, is_one_of_several: bool
) -> None:
    """Give players the division in the tab's name, or in the row above if cells were merged."""
    named = [row.details["division"] for row in rows if "division" in row.details]
    if "division" in rows[0].details and len(set(named)) == len(named) < len(rows):
        for above, row in pairwise(rows):
            row.details.setdefault("division", above.details["division"])
        file.warn(rows[0].place, "rows with no division took the one above them", "such tabs")
    name, section = tidy(layout.sheet.name), parse_section(layout.sheet.name)
    is_general = _WHOLE_LIST.fullmatch(name) or _NO_DIVISION.fullmatch(name)
    division = section.division if section else name if is_one_of_several and not is_general else ""
    for row in rows:
        if own := division_label(row.details.get("division", division)):
            row.details["division"] = own
