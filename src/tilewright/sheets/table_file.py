"""A file of tables as it is being read: the user's options, and an account of all that is in it."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from tilewright.errors import InputError, MalformedError, NotFoundError, quoted, unknown_name
from tilewright.files.text import tidy
from tilewright.files.warning_list import WarningList
from tilewright.names import name_key
from tilewright.sheets.layout import (
    MOST_COLUMNS,
    Layout,
    TableKind,
    column_letter,
    columns_option,
    describe,
    heading_key,
    role_option,
)
from tilewright.sheets.options import Correction, DateOrder, LayoutError, ReadOptions, Setting
from tilewright.sheets.reading import read_sheets
from tilewright.sheets.sheet import Guard, Sheet
from tilewright.wording import join_names, pluralize

_MOST_NAMED, _ROWS_KEPT = 12, 100


class Place(NamedTuple):
    tab: str  # empty unless the file has several
    line: int

    def __str__(self) -> str:
        return f"tab {self.tab}, row {self.line}" if self.tab else f"row {self.line}"


class TableFile:
    """Readers lay out its tabs, and leave here whatever they could not use."""

    def __init__(self, sheets: Sequence[Sheet], options: ReadOptions | None = None) -> None:
        self.options = options or ReadOptions()
        self.all_sheets = list(sheets)
        self.layouts: list[tuple[TableKind, Layout]] = []  # those that are read, or are in doubt
        self.unused_tabs: dict[str, str] = {}  # with the reason for each
        self.faults: list[tuple[Place, str]] = []  # the rows that cannot be read
        self.warning_list = WarningList()
        self.examples: list[str] = []  # the first few games or players, in words
        self.order: DateOrder | None = self.options.order
        self.sheets = self._chosen_sheets()  # those that are to be read

    @classmethod
    def open(
        cls, content: bytes, options: ReadOptions | None = None, guard: Guard | None = None
    ) -> "TableFile":
        notices: list[str] = []
        options = options or ReadOptions()
        guard = None if options.tabs else guard  # a tab that is not chosen may be of any size
        file = cls(read_sheets(content, options.encoding, notices, guard), options)
        file.warning_list.extend(notices, "notices of an encoding")
        return file

    def lay_out(
        self, kind: TableKind, sheets: Iterable[Sheet] | None = None, *, only_by_name: bool = False
    ) -> list[Layout]:
        """Guess each tab's layout and apply the user's corrections. Nothing is recorded yet.

        With `only_by_name`, a correction applies only if it names its tab.
        """
        layouts = [kind.guess(sheet) for sheet in (self.sheets if sheets is None else sheets)]
        for correction in self.options.corrections if layouts else ():
            usual = min(layouts, key=lambda x: (not x.doubts, not kind.is_enough(x)))
            meant = next((x for x in layouts if x.sheet.name == correction.tab), None)
            if meant := usual if correction.tab is None and not only_by_name else meant:
                alike = _signature(meant)
                layouts = [
                    _corrected(kind, one, correction, meant) if _signature(one) == alike else one
                    for one in layouts
                ]
        return layouts

    def use(self, kind: TableKind, layouts: Sequence[Layout]) -> list[Layout]:
        """Record the layouts that can be read, and ask about any that is in doubt."""
        for error in filter(None, (layout.sheet.error for layout in layouts)):
            raise error
        meant = list(filter(kind.is_meant, layouts))
        for layout in layouts:
            if meant and not kind.is_meant(layout):
                self.unused_tabs.setdefault(layout.sheet.name, f"it has no {kind.name}")
        self.layouts += ((kind, layout) for layout in meant or layouts[:1])
        for layout in meant:
            if layout.doubts:
                raise self.question(layout, layout.doubts[0][1], "columns", layout.heading_row)
            if not kind.is_enough(layout):
                raise self.question(layout, f"too few columns are known. {kind.advice}", "columns")
        if not meant:
            cause = f"no {kind.name} were found in it. {kind.advice}"
            raise LayoutError(cause, "columns" if layouts else "tab", example=kind.example)
        return meant

    def leave_out(self, layout: Layout, reason: str) -> None:
        self.layouts = [(kind, one) for kind, one in self.layouts if one is not layout]
        self.unused_tabs[layout.sheet.name] = reason

    def take_as_section(self, place: Place, name: str) -> None:
        """Note that a row which was left out above this place has turned out to name a section."""
        layout = self.layout_at(place)
        line = next((line for line in reversed(layout.unused_rows) if line < place.line), 0)
        label = tidy("".join(layout.unused_rows.get(line, ())))
        if label and label[:20] in name:
            del layout.unused_rows[line]
            layout.sections[label] = None

    def kind_of(self, layout: Layout) -> TableKind:
        return next(kind for kind, one in self.layouts if one is layout)

    def layout_at(self, place: Place) -> Layout:
        return next(layout for _, layout in self.layouts if self.tab(layout) == place.tab)

    def tab(self, layout: Layout) -> str:
        return layout.sheet.name if len(self.all_sheets) > 1 else ""

    def question(self, layout: Layout, cause: str, setting: Setting, line: int = 0) -> LayoutError:
        where = f"in the tab {tab}, " if (tab := self.tab(layout)) else ""
        kind = self.kind_of(layout)
        is_guess = bool(layout.doubts) and kind.is_enough(layout)
        example = columns_option(layout, kind.roles) if is_guess else kind.example
        return LayoutError(
            where + cause, setting, line=line or None, example=example, is_guess=is_guess
        )

    def warn(self, place: Place, text: str, topic: str) -> None:
        self.warning_list.add(f"{place}: {text}", topic)

    def fault(self, place: Place, cause: str) -> None:
        self.faults.append((place, cause))

    def faults_in_order(self) -> list[tuple[Place, str]]:
        tabs = {sheet.name: number for number, sheet in enumerate(self.all_sheets)}
        return sorted(self.faults, key=lambda x: (tabs.get(x[0].tab, 0), x[0].line))

    def raise_faults(self) -> None:
        """Refuse the file if any row cannot be read, for readers that take all or nothing."""
        if self.faults:
            others = len({place for place, _ in self.faults}) - 1
            more = f". {pluralize(others, 'other row')} cannot be read either" if others else ""
            place, cause = self.faults_in_order()[0]
            raise error_at(place, cause + more)

    def summary(self) -> list[str]:
        """Say how the file was read, in a sentence for each different layout."""
        tabs: dict[str, list[str]] = {}
        for kind, layout in self.layouts:
            if layout.row_is:
                tabs.setdefault(describe(layout, kind.roles), []).append(self.tab(layout))
        return [
            f"{_tabs_were(names) if names[0] else 'It was'} read as {text}."
            for text, names in list(tabs.items())[:_MOST_NAMED]
        ]

    def warnings(self) -> list[str]:
        """Return what is odd, and then every filled tab, column and row that was not used."""
        return self.warning_list.lines() + self.unused()

    def unused(self) -> list[str]:
        tabs: dict[str, list[str]] = {}
        for name, reason in self.unused_tabs.items():
            tabs.setdefault(reason, []).append(name)
        found = [
            f"{_tabs_were(x, 'the')} not read: {'for each, ' if x[1:] else ''}{reason}"
            for reason, x in tabs.items()
            if x[0]
        ]
        read = [layout for _, layout in self.layouts if layout.row_is]
        columns = [x.column_name(at) for x in read if any(x.roles) for at in x.unused_columns]
        rows = [
            f"{Place(self.tab(layout), line)} ({quoted(' '.join(filter(None, cells)))})"
            for layout in read
            for line, cells in sorted(layout.unused_rows.items())
        ]
        for thing, names in (("column", list(dict.fromkeys(columns))), ("row", rows)):
            if names:
                these = f"these {thing}s were" if names[1:] else f"this {thing} was"
                found.append(f"{these} not read: {join_names(names, _MOST_NAMED)}")
        return found

    def forget_rows(self) -> None:
        """Free the memory of all but the first rows of each tab, once they have been read."""
        for _, layout in self.layouts:
            _ = layout.unused_columns
        for sheet in self.all_sheets:
            del sheet.rows[_ROWS_KEPT:]

    def _chosen_sheets(self) -> list[Sheet]:
        names = {name_key(sheet.name): sheet.name for sheet in self.all_sheets}
        wanted = set(map(name_key, self.options.tabs))
        for tab in self.options.tabs:
            if name_key(tab) not in names:
                known = [name for name in names.values() if name]
                there = f"It has {join_names(known, _MOST_NAMED)}." if known else "It has no tabs."
                raise unknown_name("tab", tab, known, there)
        chosen = []
        for sheet in self.all_sheets:
            if name_key(sheet.name) in wanted or not (wanted or sheet.hidden):
                chosen.append(sheet)
            else:
                self.unused_tabs[sheet.name] = "it was not chosen" if wanted else "it is hidden"
        return chosen


def error_at(
    place: Place, cause: str, kind: Callable[..., InputError] = MalformedError
) -> InputError:
    return kind(f"in the tab {place.tab}, {cause}" if place.tab else cause, line=place.line)


def _tabs_were(names: list[str], article: str = "The") -> str:
    return (
        f"{article} tabs {join_names(names)} were" if names[1:] else f"{article} tab {names[0]} was"
    )


def _signature(layout: Layout) -> object:
    """Return what is equal for tabs that are laid out alike."""
    return list(map(name_key, layout.headings)) or (len(layout.roles), layout.roles)


def _corrected(kind: TableKind, layout: Layout, correction: Correction, meant: Layout) -> Layout:
    """Apply a correction that was made for `meant`, whose headings may be in another row."""
    is_moved = correction.heading_row not in (None, meant.heading_row)
    if is_moved and layout.heading_row == meant.heading_row:
        layout = kind.guess(layout.sheet, correction.heading_row)
    given = {_column(layout, where): _role(kind, role) for role, where in correction.columns}
    roles = [*layout.roles, *[""] * (max(given, default=0) + 1 - len(layout.roles))]
    if correction.complete:
        roles, doubts = [""] * len(roles), []
    else:
        doubts = [doubt for doubt in layout.doubts if doubt[0].isdisjoint(given)]
        for at, role in given.items():
            # The column that had this role takes the one that is freed, so that two can be swapped.
            freed = (
                "" if layout.roles[at : at + 1] == [role] else "".join(layout.roles[at : at + 1])
            )
            freed = freed if freed not in given.values() and len(layout.columns(role)) == 1 else ""
            for other in layout.columns(role) if role else ():
                roles[other] = freed
    for at, role in given.items():
        roles[at] = role
    return replace(
        layout, roles=roles, doubts=doubts, is_corrected=bool(given) or correction.complete
    )


def _role(kind: TableKind, typed: str) -> str:
    options = {role_option(label): role for role, label in kind.roles.items()} | {"none": ""}
    if role_option(typed) in options:
        return options[role_option(typed)]
    if typed and typed not in kind.roles:
        raise unknown_name("role", typed, list(options), f"The roles are {', '.join(options)}.")
    return typed


def _column(layout: Layout, where: int | str) -> int:
    if isinstance(where, int):
        if where < MOST_COLUMNS:
            return where
        raise MalformedError(f"only the first {MOST_COLUMNS} columns can be read")
    letters = {column_letter(at): at for at in range(len(layout.roles))}
    if re.fullmatch("[A-Za-z]{1,2}", where) and where.upper() in letters:
        return letters[where.upper()]
    key = heading_key(where) or where
    found = [at for at, x in enumerate(layout.headings) if (heading_key(x) or x) == key]
    if len(found) != 1:
        count = "several columns are" if found else "no column is"
        raise NotFoundError(f"{count} called {quoted(where)}. Give the column's letter")
    return found[0]
