"""How one tab is laid out, and how to say so."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from tilewright.errors import MalformedError, quoted
from tilewright.sheets.options import LayoutError, Shape
from tilewright.sheets.sheet import Row, Sheet
from tilewright.wording import join_names, pluralize

MOST_TITLE_ROWS = 30
MOST_COLUMNS = 500  # any further ones are never used
_SAMPLE = 200  # rows


@dataclass
class Layout:
    sheet: Sheet
    start: int  # the index of the first row under the headings
    headings: list[str]  # empty if there are none
    # What each column holds, or "" if it is not used. Where a row has several games or players
    # across it, their roles are repeated, in order.
    roles: list[str]
    # Each is a set of columns that could be read in two ways, and the question that names both.
    doubts: list[tuple[set[int], str]] = field(default_factory=list)
    is_corrected: bool = False
    # These are filled in as the rows are read.
    row_is: str = ""  # in words, such as "one game"
    shape: Shape = "games"
    sections: dict[str, None] = field(default_factory=dict)
    unused_rows: dict[int, list[str]] = field(default_factory=dict)
    undated_rows: int = 0  # which took the date of the row above

    @property
    def heading_row(self) -> int:
        return self.sheet.rows[self.start - 1][0] if self.headings else 0

    def rows(self) -> Iterator[Row]:
        return islice(self.sheet.rows, self.start, None)

    def sample(self, column: int) -> list[str]:
        """Return some filled cells of a column, leaving out section rows and repeated headings."""
        rows = (cells for _, cells in islice(self.rows(), _SAMPLE) if cells != self.headings)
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
        return [at for at, own in enumerate(self.roles) if own == role]

    def roles_given(self) -> dict[int, str]:
        return {at: role for at, role in enumerate(self.roles) if role}

    def check_not_shifted(self, cells: list[str]) -> None:
        """Refuse a row in which a separator inside a name has pushed a number past the headings."""
        width = len(self.headings)
        is_beyond = 0 < width < len(cells) and not any(self.roles[width:])
        if is_beyond and self.sheet.text and self.roles[width - 1] and cells[width].isdecimal():
            raise MalformedError(
                "this row has more cells than there are headings. A name with a comma in it "
                "needs quotes around it"
            )

    def doubt(self, columns: Sequence[int], readings: str, also: Sequence[int] = ()) -> None:
        """Record a question. A correction to these columns, or to those in `also`, settles it."""
        names = join_names([self.column_name(at) for at in sorted(columns)], 6, "or")
        self.doubts.append(({*columns, *also}, f"column {names} {readings}"))

    def blocks(self, key_role: str) -> list[dict[str, int]]:
        """Return the columns of each game or player across a row. A lone column serves them all."""
        places = {role: self.columns(role) for role in self.roles if role}
        count = len(places.get(key_role, ()))
        if len(places.get("against", ())) not in (0, count):
            cause = "each game across the row needs a column for each of its two scores"
            raise LayoutError(cause, "columns", example="player-score=D+F,opponent-score=E+G")
        for columns in places.values():
            if len(columns) not in (1, count):
                names = join_names([self.column_name(at) for at in columns])
                raise LayoutError(f"the columns {names} cannot all hold the same", "columns")
        return [{role: at[n % len(at)] for role, at in places.items()} for n in range(count)]

    @cached_property
    def unused_columns(self) -> list[int]:
        """The columns that hold something in a row that was read, and have no role."""
        rows = [cells for line, cells in self.rows() if line not in self.unused_rows]
        width = min(max(map(len, rows), default=0), MOST_COLUMNS + 1)
        spare = (at for at in range(width) if at >= len(self.roles) or not self.roles[at])
        return [
            at
            for at in spare
            if any(
                len(x) > at and x[at] and x[at] != self.heading(at) and x[at] not in self.sections
                for x in rows
            )
        ]


@dataclass(frozen=True)
class TableKind:
    """What a reader looks for in a tab."""

    name: str  # of what it holds, such as "results"
    roles: Mapping[str, str]  # each with the name that users see
    find_headings: Callable[[Sheet], int]  # gives the index of the first row under them
    assign_roles: Callable[[Layout, Mapping[str, str]], None]
    is_enough: Callable[[Layout], bool]
    advice: str  # for a file in which it is not found
    example: str  # of its columns, as they are typed in the terminal

    def is_meant(self, layout: Layout) -> bool:
        """Say whether a tab holds such a table, or may do so."""
        return self.is_enough(layout) or bool(layout.doubts) or layout.is_corrected

    def guess(self, sheet: Sheet, heading_row: int | None = None) -> Layout:
        """Return the likeliest layout, which may have doubts, or too few roles to be read."""
        if heading_row is None:
            start = self.find_headings(sheet)
        else:
            start = sum(line <= heading_row for line, _ in sheet.rows)
        layout = under_headings(sheet, start)
        self.assign_roles(layout, self.roles)
        return layout


def under_headings(sheet: Sheet, start: int) -> Layout:
    """Start a layout with no roles. A heading that is merged over two rows is in the upper one."""
    headings = sheet.rows[start - 1][1][:MOST_COLUMNS] if start else []
    if start > 1 and sheet.rows[start - 2][0] == sheet.rows[start - 1][0] - 1:
        above = sheet.rows[start - 2][1][:MOST_COLUMNS]
        if len(above) - above.count("") > 1:
            padded = [*headings, *[""] * (len(above) - len(headings))]
            headings = [own or "".join(above[at : at + 1]) for at, own in enumerate(padded)]
    width = max(map(len, [headings, *(x for _, x in sheet.rows[start : start + _SAMPLE])]))
    return Layout(sheet, start, headings, [""] * min(width, MOST_COLUMNS))


def heading_key(heading: str) -> str:
    """Reduce a heading to its letters and digits, in lower case and without accents."""
    return re.sub(r"[^a-z0-9#]", "", unicodedata.normalize("NFKD", heading[:80]).lower())


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column > 25 else "") + chr(65 + column % 26)


def role_option(label: str) -> str:
    """Spell a role as it is typed in the terminal, such as opponent-score."""
    return label.lower().replace("'s", "").replace(" ", "-")


def columns_option(layout: Layout, labels: Mapping[str, str]) -> str:
    """Spell a layout's roles as they are typed in the terminal, such as name=A,rating=C."""
    columns: dict[str, list[str]] = {}
    for at, role in enumerate(layout.roles):
        if role:
            columns.setdefault(role_option(labels[role]), []).append(column_letter(at))
    return ",".join(f"{role}={'+'.join(letters)}" for role, letters in columns.items())


def describe(layout: Layout, labels: Mapping[str, str]) -> str:
    """Say in a sentence how a tab was read."""
    roles = columns_option(layout, labels).replace(",", ", ")
    headings = f"headings in row {layout.heading_row}" if layout.headings else "no headings"
    sections = f", in {pluralize(len(layout.sections), 'section')}" if layout.sections else ""
    return f"{layout.row_is} to a row{sections}, with {headings}{': ' if roles else ''}{roles}"
