"""Reads a club's history from a file: its games, its members, and the other sheets of an export."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field

from tilewright.club.files import extra_sheets, member_lists
from tilewright.club.files.result_rows import RESULTS, ClubRow, parse_rows
from tilewright.club.members import MAX_MEMBERS
from tilewright.club.models import ClubMember
from tilewright.errors import InputError
from tilewright.sheets.dates import parse_game_date
from tilewright.sheets.limits import player_limit_check
from tilewright.sheets.options import LayoutError, ReadOptions
from tilewright.sheets.results.reader import read_games
from tilewright.sheets.results.rows import GameRow
from tilewright.sheets.sections import parse_section
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.sheets.stray_dates import find_stray_dates
from tilewright.wording import join_names


@dataclass
class ParsedHistory:
    """Everything that was read from a club's file, before it is compared with the club."""

    file: Spreadsheet
    games: list[ClubRow] = field(default_factory=list)
    byes: list[ClubRow] = field(default_factory=list)
    others: extra_sheets.ExtraSheets = field(default_factory=extra_sheets.ExtraSheets)
    listed: list[ClubMember] = field(default_factory=list)  # from the club's own list of members
    doubt: InputError | None = None  # the problem that stops any row from being read

    @property
    def faults(self) -> list[str]:
        return [f"{place}: {cause}" for place, cause in self.file.sorted_row_errors()]

    @property
    def warnings(self) -> list[str]:
        return self.file.warnings()


def read_history(
    content: bytes, options: ReadOptions | None = None, *, or_today: bool = False
) -> ParsedHistory:
    """Parse a spreadsheet of a club's games. With `or_today`, undated tabs get today's date."""
    history = ParsedHistory(Spreadsheet([]))
    try:
        history.file = Spreadsheet.open(content, options, player_limit_check(MAX_MEMBERS))
        _read(history, or_today)
    except InputError as error:
        history.doubt = error
    history.file.release_rows()
    return history


def _read(history: ParsedHistory, or_today: bool) -> None:
    file = history.file
    sheets = [x for x in file.sheets if not extra_sheets.read_extra_sheet(history.others, x)]
    lists = [sheet for sheet in sheets if member_lists.is_member_list(file, sheet)]
    sheets = [sheet for sheet in sheets if not any(sheet is other for other in lists)]
    layouts = file.guess_layouts(RESULTS, sheets)
    if any(map(RESULTS.may_match, layouts)) or not (lists or history.others.members):
        layouts = file.accept_layouts(RESULTS, layouts)
    else:
        file.unused_tabs |= dict.fromkeys((sheet.name for sheet in sheets), "it has no results")
        layouts = []
    for sheet in sheets:
        if sheet.name in file.unused_tabs and member_lists.may_be_member_list(sheet):
            file.unused_tabs[sheet.name] += f". {member_lists.ADVICE}"
    rows = read_games(file, layouts, dated=True, keep_identical=True)
    history.listed = member_lists.read_member_lists(file, lists)
    _fill_missing_dates(file, rows, or_today)
    file.release_rows()
    lines = _drop_future_rows(file, parse_rows(file, rows))
    history.games = [line for line in lines if line.scores]
    history.byes = [line for line in lines if not line.scores]
    file.warning_list.extend(find_stray_dates(history.games), "stray dates")


def _fill_missing_dates(file: Spreadsheet, rows: Sequence[GameRow], or_today: bool) -> None:
    """Give games on undated tabs the chosen date or today's, or raise an error to ask for one."""
    dated = {row.place.tab for row in rows if row.date}
    dated |= {file.tab_name(layout) for _, layout in file.layouts if "date" in layout.roles}
    if not (undated := [row for row in rows if row.place.tab not in dated]):
        return
    tabs = list(dict.fromkeys(row.place.tab for row in undated))
    if not (file.options.date or or_today):
        which = f"the tab {tabs[0]}" if tabs[0] else "it"
        raise LayoutError(f"{which} has no dates, so the night that it is of is not known", "date")
    if len(tabs) > 1 and not or_today and not all(map(parse_section, tabs)):
        cause = f"the tabs {join_names(tabs)} have no dates, and could be one night or several"
        if len(file.options.tabs) < 2:
            raise LayoutError(f"{cause}. Name them by their dates, or choose one night's", "tab")
    date = file.options.date and parse_game_date(file.options.date, file.order or "dmy")
    for row in undated:
        row.date = date or str(datetime.date.today())
    if not date:
        where = f" on {'the tabs' if tabs[1:] else 'the tab'} {join_names(tabs)}" if tabs[0] else ""
        file.warning_list.add(f"there are no dates{where}, so the games are taken for today's")


def _drop_future_rows(file: Spreadsheet, lines: list[ClubRow]) -> list[ClubRow]:
    """Reject rows with future dates as typing mistakes, unless they are half the rows or more."""
    latest = str(datetime.date.today() + datetime.timedelta(1))  # tomorrow, for time zones
    to_come = [line for line in lines if line.date > latest]
    if not to_come or 2 * len(to_come) >= len(lines):
        return lines
    for line in to_come:
        file.add_row_error(line.place, f"{line.date} has not come yet")
    return [line for line in lines if line.date <= latest]
