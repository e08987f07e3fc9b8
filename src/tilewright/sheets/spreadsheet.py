"""A spreadsheet that is being read: its tabs, the user's options, and a report of what was used."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tilewright.errors import AmbiguousError, InputError, MalformedError, quoted, unknown_name
from tilewright.files.text import tidy
from tilewright.files.warning_list import WarningList
from tilewright.names import name_key
from tilewright.sheets.corrections import apply_correction
from tilewright.sheets.layout import SheetLayout, TableKind, columns_option, describe_layout
from tilewright.sheets.options import DateOrder, LayoutError, OptionName, ReadOptions
from tilewright.sheets.reader import read_sheets
from tilewright.sheets.sheet import EarlyCheck, Sheet
from tilewright.wording import join_names, pluralize

_MAX_NAMED, _ROWS_KEPT = 12, 100
_SPARE_TAB = re.compile(
    r"(?i)^(examples?|samples?|template)\W*$|\bback ?up\b|^copy of\b|\bcopy\W*\d*\W*$"
)


class RowRef(NamedTuple):
    """The tab and line of a row, for messages."""

    tab: str  # empty unless the file has several
    line: int

    def __str__(self) -> str:
        return f"tab {self.tab}, row {self.line}" if self.tab else f"row {self.line}"


class Spreadsheet:
    """A file's tabs, with a record of how they were read.

    Readers call `guess_layouts` and `accept_layouts`, and then report bad rows, warnings and
    skipped tabs here. The terminal and the site show the user that record.
    """

    def __init__(self, sheets: Sequence[Sheet], options: ReadOptions | None = None) -> None:
        self.options = options or ReadOptions()
        self.all_sheets = list(sheets)
        self.layouts: list[tuple[TableKind, SheetLayout]] = []  # of the tabs being read
        self.unused_tabs: dict[str, str] = {}  # each skipped tab's name, and the reason
        self.row_errors: list[tuple[RowRef, str]] = []  # the rows that cannot be read, and why
        self.warning_list = WarningList()
        self.examples: list[str] = []  # the first few games or players, in words
        self.first_date = ""  # in ISO form, for a sheet whose dates need not be read, if it is sure
        self.order: DateOrder | None = self.options.order
        self.sheets = self._chosen_sheets()  # the tabs to read
        self._guesses: dict[tuple[TableKind, Sheet], SheetLayout] = {}

    @classmethod
    def open(
        cls,
        content: bytes,
        options: ReadOptions | None = None,
        early_check: EarlyCheck | None = None,
    ) -> "Spreadsheet":
        notices: list[str] = []
        options = options or ReadOptions()
        check = None if options.tabs else early_check  # a tab that is not chosen may be of any size
        file = cls(read_sheets(content, options.encoding, notices, check), options)
        file.warning_list.extend(notices, "notices of an encoding")
        return file

    def guess(self, kind: TableKind, sheet: Sheet) -> SheetLayout:
        """Guess a tab's layout, ignoring user corrections, and cache it for `guess_layouts`."""
        if (kind, sheet) not in self._guesses:
            self._guesses[kind, sheet] = kind.guess(sheet)
        return self._guesses[kind, sheet]

    def guess_layouts(
        self, kind: TableKind, sheets: Iterable[Sheet] | None = None, *, only_by_name: bool = False
    ) -> list[SheetLayout]:
        """Guess each tab's layout and apply the user's corrections, without recording anything.

        With `only_by_name`, a correction applies only if it names its tab.
        """
        sheets = self.sheets if sheets is None else sheets
        layouts = [self.guess(kind, sheet) for sheet in sheets]
        self._guesses.clear()  # reading the rows modifies a layout, so it cannot be used again
        for correction in self.options.corrections if layouts else ():
            if correction.tab is not None or not only_by_name:
                layouts = apply_correction(kind, layouts, correction)
        return layouts

    def accept_layouts(self, kind: TableKind, layouts: Sequence[SheetLayout]) -> list[SheetLayout]:
        """Record and return the layouts of the tabs that hold this kind of table, such as results.

        Raise `LayoutError` if there is none, or if any has an ambiguous column or too few known
        ones.
        """
        for error in filter(None, (layout.sheet.error for layout in layouts)):
            raise error
        tables = list(filter(kind.may_match, layouts))
        for layout in layouts:
            if tables and not kind.may_match(layout):
                self.unused_tabs.setdefault(layout.sheet.name, f"it has no {kind.name}")
        self.layouts += ((kind, layout) for layout in tables or layouts[:1])
        for layout in tables:
            if layout.doubts:
                raise self.layout_error(layout, layout.doubts[0][1], "columns", layout.heading_row)
            if not kind.is_enough(layout):
                cause = f"too few columns are known. {kind.advice}"
                raise self.layout_error(layout, cause, "columns")
        if not tables:
            cause = f"no {kind.name} were found in it. {kind.advice}"
            raise LayoutError(cause, "columns" if layouts else "tab", example=kind.example)
        return tables

    def skip_tab(self, layout: SheetLayout, reason: str) -> None:
        """Drop a tab and its bad rows, and record the reason for the user."""
        self.layouts = [(kind, other) for kind, other in self.layouts if other is not layout]
        tab = self.tab_name(layout)
        self.row_errors[:] = [error for error in self.row_errors if error[0].tab != tab]
        self.unused_tabs[layout.sheet.name] = reason

    def why_spare(self, layout: SheetLayout, layouts: Sequence[SheetLayout]) -> str:
        """Return a reason to skip a tab with a name such as Backup or Example, or else "".

        No tab is skipped if the user chose the tabs, or if all of them have such names.
        """
        is_spare = not self.options.tabs and _SPARE_TAB.search(layout.sheet.name)
        if is_spare and not all(_SPARE_TAB.search(other.sheet.name) for other in layouts):
            return "by its name, it is a copy or an example"
        return ""

    def mark_as_section(self, place: RowRef, name: str) -> None:
        """Treat the nearest unused row above `place` as a section's label, if its text is in
        `name`."""
        layout = self.layout_at(place)
        line = next((line for line in reversed(layout.unused_rows) if line < place.line), 0)
        label = tidy("".join(layout.unused_rows.get(line, ())))
        if label and label[:20] in name:
            del layout.unused_rows[line]
            layout.sections[label] = None

    def kind_of(self, layout: SheetLayout) -> TableKind:
        return next(kind for kind, other in self.layouts if other is layout)

    def layout_at(self, place: RowRef) -> SheetLayout:
        return next(layout for _, layout in self.layouts if self.tab_name(layout) == place.tab)

    def tab_name(self, layout: SheetLayout) -> str:
        """Return the tab's name for messages, or "" if the file has only one tab."""
        return layout.sheet.name if len(self.all_sheets) > 1 else ""

    def layout_error(
        self, layout: SheetLayout, cause: str, setting: OptionName, line: int = 0
    ) -> LayoutError:
        """Make the error that asks the user to give `setting` for this tab."""
        kind = self.kind_of(layout)
        is_guess = bool(layout.doubts) and kind.is_enough(layout)
        example = columns_option(layout, kind.roles) if is_guess else kind.example
        cause = in_tab(self.tab_name(layout), cause)
        return LayoutError(cause, setting, line=line or None, example=example, is_guess=is_guess)

    def warn(self, place: RowRef, text: str, topic: str) -> None:
        self.warning_list.add(f"{place}: {text}", topic)

    def add_row_error(self, place: RowRef, cause: str) -> None:
        self.row_errors.append((place, cause))

    def sorted_row_errors(self) -> list[tuple[RowRef, str]]:
        tabs = {sheet.name: number for number, sheet in enumerate(self.all_sheets)}
        return sorted(self.row_errors, key=lambda x: (tabs.get(x[0].tab, 0), x[0].line))

    def raise_row_errors(self) -> None:
        """Refuse the file if any row cannot be read. Readers that take all or nothing call this."""
        if self.row_errors:
            others = len({place for place, _ in self.row_errors}) - 1
            more = f". {pluralize(others, 'other row')} cannot be read either" if others else ""
            place, cause = self.sorted_row_errors()[0]
            raise error_at(place, cause + more)

    def summary(self) -> list[str]:
        """Describe how the file was read, in one sentence for each different layout."""
        tabs: dict[str, list[str]] = {}
        for kind, layout in self.layouts:
            if layout.row_description:
                description = describe_layout(layout, kind.roles)
                tabs.setdefault(description, []).append(self.tab_name(layout))
        return [
            f"{_tabs_were(names) if names[0] else 'It was'} read as {text}."
            for text, names in list(tabs.items())[:_MAX_NAMED]
        ]

    def warnings(self) -> list[str]:
        """Return the warnings, followed by a list of the filled tabs, columns and rows not read."""
        tabs: dict[str, list[str]] = {}
        for name, reason in self.unused_tabs.items():
            tabs.setdefault(reason, []).append(name)
        found = self.warning_list.lines() + [
            f"{_tabs_were(x, 'the')} not read: {'for each, ' if x[1:] else ''}{reason}"
            for reason, x in tabs.items()
            if x[0]
        ]
        read = [layout for _, layout in self.layouts if layout.row_description]
        columns = [x.column_name(col) for x in read if any(x.roles) for col in x.unused_columns]
        rows = [
            f"{RowRef(self.tab_name(layout), line)} ({quoted(' '.join(filter(None, cells)))})"
            for layout in read
            for line, cells in sorted(layout.unused_rows.items())
        ]
        for thing, names in (("column", list(dict.fromkeys(columns))), ("row", rows)):
            if names:
                these = f"these {thing}s were" if names[1:] else f"this {thing} was"
                found.append(f"{these} not read: {join_names(names, _MAX_NAMED)}")
        return found

    def release_rows(self) -> None:
        """Free the memory of all but each tab's first rows. Call this once the rows are read."""
        for _, layout in self.layouts:
            _ = layout.unused_columns  # cached now, while the rows are still there
        for sheet in self.all_sheets:
            del sheet.rows[_ROWS_KEPT:]

    def _chosen_sheets(self) -> list[Sheet]:
        names = {name_key(sheet.name): sheet.name for sheet in self.all_sheets}
        wanted = set(map(name_key, self.options.tabs))
        for tab in self.options.tabs:
            if name_key(tab) not in names:
                known = [name for name in names.values() if name]
                there = f"It has {join_names(known, _MAX_NAMED)}." if known else "It has no tabs."
                raise unknown_name("tab", tab, known, there)
        chosen = []
        for sheet in self.all_sheets:
            if name_key(sheet.name) in wanted or not (wanted or sheet.hidden):
                chosen.append(sheet)
            else:
                self.unused_tabs[sheet.name] = "it was not chosen" if wanted else "it is hidden"
        return chosen


def error_at(place: RowRef, cause: str, kind: type[InputError] = MalformedError) -> InputError:
    """Make an error that names the tab and the line of a row."""
    return kind(in_tab(place.tab, cause), line=place.line)


def second_table_error(place: RowRef) -> InputError:
    """Make the error for a row of headings that starts a different table in the same tab."""
    cause = "this row has other headings than those above. Give each table its own tab or file"
    return error_at(place, cause, AmbiguousError)


def in_tab(tab: str, message: str) -> str:
    """Start a message with the name of the tab that it is about, if the tab has a name."""
    return f"in the tab {tab}, {message}" if tab else message


def _tabs_were(names: list[str], article: str = "The") -> str:
    tabs = f"tabs {join_names(names)} were" if names[1:] else f"tab {names[0]} was"
    return f"{article} {tabs}"
