"""The layout of one tab: where its headings are, and what each column holds."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from tilewright.errors import MalformedError, quoted
from tilewright.sheets.cells import is_error
from tilewright.sheets.options import LayoutError, RowShape
from tilewright.sheets.sheet import MAX_COLUMNS, NumberedRow, Sheet
from tilewright.wording import join_names, pluralize

_SAMPLE_ROWS = 200


@dataclass(eq=False)
class SheetLayout:
    """How a tab is read: its headings, each column's role (such as "rating"), and any doubts."""

    sheet: Sheet
    start: int  # the index of the first row under the headings
    headings: list[str]  # empty if there are none
    # What each column holds, or "" if it is not used. Where a row has several games or players
    # across it, their roles are repeated, in order.
    roles: list[str]
    # Columns that could be read in two ways, each set with the question to put to the user.
    doubts: list[tuple[set[int], str]] = field(default_factory=list)
    is_corrected: bool = False  # by the user
    # These are filled in as the rows are read.
    row_description: str = ""  # such as "one game". Empty until the tab has been read
    shape: RowShape = "games"
    sections: dict[str, None] = field(default_factory=dict)
    unused_rows: dict[int, list[str]] = field(default_factory=dict)
    undated_rows: int = 0  # how many rows took their date from the row above

    @property
    def heading_row(self) -> int:
        """The line number of the headings, or 0 if there are none."""
        return self.sheet.rows[self.start - 1][0] if self.headings else 0

    def rows(self) -> Iterator[NumberedRow]:
        return islice(self.sheet.rows, self.start, None)

    def sample(self, column: int) -> list[str]:
        """Return a column's first filled cells, skipping section labels and repeated headings."""
        rows = (cells for _, cells in islice(self.rows(), _SAMPLE_ROWS) if cells != self.headings)
        wide = [cells for cells in rows if len(cells) > column and cells[column]]
        data = [cells for cells in wide if len(cells) - cells.count("") > 1]
        return [cells[column] for cells in data or wide]

    def heading(self, column: int) -> str:
        return self.headings[column] if column < len(self.headings) else ""

    def column_name(self, column: int) -> str:
        """Name a column for a message, as in: C ('Score')."""
        heading = self.heading(column)
        return f"{column_letter(column)} ({quoted(heading)})" if heading else column_letter(column)

    def columns(self, role: str) -> list[int]:
        return [col for col, own in enumerate(self.roles) if own == role]

    def assign(self, role: str, columns: Iterable[int]) -> None:
        for col in columns:
            self.roles[col] = role

    def assigned_roles(self) -> dict[int, str]:
        return {col: role for col, role in enumerate(self.roles) if role}

    def check_not_shifted(self, cells: list[str]) -> None:
        """Refuse a row in which an unquoted comma has pushed a number past the last heading."""
        width = len(self.headings)
        is_beyond = 0 < width < len(cells) and not any(self.roles[width:])
        if is_beyond and self.sheet.text and self.roles[width - 1] and cells[width].isdecimal():
            raise MalformedError(
                "this row has more cells than there are headings. A name with a comma in it "
                "needs quotes around it"
            )

    def doubt(self, columns: Sequence[int], readings: str, also: Sequence[int] = ()) -> None:
        """Record that the user must be asked what `columns` hold. `readings` words the choices.

        The question is dropped if the user corrects one of these columns, or a column in `also`.
        """
        names = join_names([self.column_name(col) for col in sorted(columns)], 6, "or")
        self.doubts.append(({*columns, *also}, f"column {names} {readings}"))

    def blocks(self, key_role: str) -> list[dict[str, int]]:
        """Return a map from role to column for each game or player, as a row may hold several.

        Each column with `key_role` gives one map. A role that has only one column is in every map.
        """
        places = {role: self.columns(role) for role in self.roles if role}
        count = len(places.get(key_role, ()))
        if len(places.get("against", ())) not in (0, count):
            cause = "each game across the row needs a column for each of its two scores"
            raise LayoutError(cause, "columns", example="player-score=D+F,opponent-score=E+G")
        for columns in places.values():
            if len(columns) not in (1, count):
                names = join_names([self.column_name(col) for col in columns])
                raise LayoutError(f"the columns {names} cannot all hold the same", "columns")
        return [{role: col[n % len(col)] for role, col in places.items()} for n in range(count)]

    @cached_property
    def unused_columns(self) -> list[int]:
        """The columns whose meaning is unknown, but that hold something in a row that was read."""
        rows = [cells for line, cells in self.rows() if line not in self.unused_rows]
        width = min(max(map(len, rows), default=0), MAX_COLUMNS + 1)
        spare = (col for col in range(width) if col >= len(self.roles) or not self.roles[col])

        def has_data(col: int) -> bool:
            labels = {"", self.heading(col), *self.sections}
            return any(len(cells) > col and cells[col] not in labels for cells in rows)

        return list(filter(has_data, spare))


@dataclass(frozen=True, eq=False)
class TableKind:
    """A kind of table, such as results or players, with the functions that guess its layout."""

    name: str  # "results" or "players"
    roles: Mapping[str, str]  # the roles that a column may have, with the labels that users see
    find_headings: Callable[[Sheet], int]  # returns the index of the first row under the headings
    assign_roles: Callable[[SheetLayout, Mapping[str, str]], None]
    is_enough: Callable[[SheetLayout], bool]  # whether enough columns are known to read the rows
    advice: str  # shown when a file has no such table
    example: str  # a value for the terminal's --columns

    def may_match(self, layout: SheetLayout) -> bool:
        """Say whether a tab holds this kind of table, or might once the user corrects it."""
        return self.is_enough(layout) or bool(layout.doubts) or layout.is_corrected

    def guess(self, sheet: Sheet, heading_row: int | None = None) -> SheetLayout:
        """Guess what each column of a tab holds. The guess may be unsure, or too partial to use."""
        if heading_row is None:
            start = self.find_headings(sheet)
        else:
            start = sum(line <= heading_row for line, _ in sheet.rows)
        layout = blank_layout(sheet, start)
        self.assign_roles(layout, self.roles)
        return layout


def blank_layout(sheet: Sheet, start: int) -> SheetLayout:
    """Return a layout with no column identified yet, whose headings are just above row `start`.

    `start` is an index. An empty heading is taken from the row above, as a merged cell's text is
    there.
    """
    headings = sheet.rows[start - 1][1][:MAX_COLUMNS] if start else []
    if start > 1 and sheet.rows[start - 2][0] == sheet.rows[start - 1][0] - 1:
        above = sheet.rows[start - 2][1][:MAX_COLUMNS]
        if len(above) - above.count("") > 1:
            padded = [*headings, *[""] * (len(above) - len(headings))]
            headings = [own or "".join(above[col : col + 1]) for col, own in enumerate(padded)]
    width = max(map(len, [headings, *(x for _, x in sheet.rows[start : start + _SAMPLE_ROWS])]))
    return SheetLayout(sheet, start, headings, [""] * min(width, MAX_COLUMNS))


def check_no_errors(cells: Mapping[str, str], labels: Mapping[str, str]) -> None:
    """Refuse a row with a failed formula. `cells` and their column `labels` share keys."""
    for role, cell in cells.items():
        if is_error(cell):
            raise MalformedError(f"the column for {labels[role]} has the error {cell}")


def heading_key(heading: str) -> str:
    """Reduce a heading to its letters and digits, in lower case and without accents."""
    return re.sub(r"[^a-z0-9#]", "", unicodedata.normalize("NFKD", heading[:80]).lower())


def without_brackets(heading: str) -> str:
    """Cut a heading at its first bracket, so that "Rating (2031)" becomes "Rating "."""
    return re.sub(r"[(\[].*", "", heading[:80])


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column > 25 else "") + chr(65 + column % 26)


def role_option(label: str) -> str:
    """Spell a column's role as it is typed in the --columns option, such as opponent-score."""
    return label.lower().replace("'s", "").replace(" ", "-")


def columns_option(layout: SheetLayout, labels: Mapping[str, str]) -> str:
    """Write a layout as a value for the --columns option, such as name=A,rating=C."""
    columns: dict[str, list[str]] = {}
    for col, role in layout.assigned_roles().items():
        columns.setdefault(role_option(labels[role]), []).append(column_letter(col))
    return ",".join(f"{role}={'+'.join(letters)}" for role, letters in columns.items())


def describe_layout(layout: SheetLayout, labels: Mapping[str, str]) -> str:
    """Describe a layout for the user, as in "one game to a row, with headings in row 2: ..."."""
    roles = columns_option(layout, labels).replace(",", ", ")
    headings = f"headings in row {layout.heading_row}" if layout.headings else "no headings"
    sections = f", in {pluralize(len(layout.sections), 'section')}" if layout.sections else ""
    text = f"{layout.row_description} to a row{sections}, with {headings}"
    return f"{text}: {roles}" if roles else text
