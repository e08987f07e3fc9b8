"""Parses the rows of one tab of players, following the tab's layout."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tilewright.errors import AmbiguousError, MalformedError, quoted
from tilewright.files.text import tidy
from tilewright.names import name_key
from tilewright.sheets.cells import is_blank, is_total, parse_int
from tilewright.sheets.layout import SheetLayout, check_no_errors
from tilewright.sheets.players import plain_lines
from tilewright.sheets.players.layout import ROLES, heading_role
from tilewright.sheets.sections import division_label, parse_section
from tilewright.sheets.spreadsheet import RowRef, Spreadsheet, error_at, second_table_error

_REMARK = re.compile(r"(?i)^(please|notes?|nb|updated|last updated|as of)\b|[:!]|(\S+ ){6}")
NOT_PLAYING = re.compile(
    r"(?i)\b(wait(ing|list)?|withdra\w+|cancel\w+|reserves?|standby|staff|volunteers|helpers)\b"
)


@dataclass(slots=True)
class PlayerRow:
    """One player, as read from a row."""

    place: RowRef
    name: str
    rating: int  # 0 for a player who is unrated
    details: dict[str, str]  # the other cells that are filled, by their roles


def is_plain_list(layout: SheetLayout) -> bool:
    """Say whether a tab has no real columns, and so must be read line by line."""
    if layout.headings:
        return layout.assigned_roles() == {0: "name"} and len(layout.headings) == 1
    return not any(layout.roles)


class PlayerTabReader:
    def __init__(self, file: Spreadsheet, layout: SheetLayout) -> None:
        self.file, self.layout, self.tab = file, layout, file.tab_name(layout)
        _join_halves(layout)
        self.blocks = layout.blocks("name" if "name" in layout.roles else "surname") or [{}]
        self.divisions = [""] * len(self.blocks)  # the current section's division, for each block
        self.players: list[PlayerRow] = []
        self.is_playing = True
        self.shared = {x for x in layout.roles if len(layout.columns(x)) < len(self.blocks)}

    def read(self) -> list[PlayerRow]:
        layout = self.layout
        for line, cells in layout.sheet.rows[: layout.start]:
            if not self._open_sections(cells) and line != layout.heading_row:
                layout.unused_rows[line] = cells
        by_lines = is_plain_list(layout)
        read = self._read_line if by_lines else self._read_row
        for line, cells in plain_lines.body_lines(layout) if by_lines else layout.rows():
            place = RowRef(self.tab, line)
            try:
                self.players += list(read(place, cells))
            except MalformedError as error:
                self.file.add_row_error(place, error.cause)
        layout.row_description = f"{len(self.blocks)} players" if self.blocks[1:] else "one player"
        if by_lines:
            layout.row_description = "a name and perhaps a rating"
        return self.players

    def _read_line(self, place: RowRef, cells: list[str]) -> Iterator[PlayerRow]:
        text = tidy(" ".join(cells)).strip(",;")
        if self._open_sections([text]) or self._skip_non_players(place, [text]):
            return
        values = None
        if not self.players and not self.layout.headings:
            is_worded_as_title = plain_lines.TITLE.search(text)
            if is_worded_as_title and not re.search(r"(?<!\d)(?!20\d\d)\d+\W*$", text):
                self.layout.unused_rows[place.line] = [text]
                return
            values = {} if is_worded_as_title else plain_lines.read_line(cells)
            if not (values and (values["rating"] or self._is_among_others(place.line))):
                cause = f"{quoted(text)} could be a title or a player. Put Name above the players"
                raise error_at(place, cause, AmbiguousError)
        yield from self._read_player(place, cells, 0, values or plain_lines.read_line(cells))

    def _is_among_others(self, line: int) -> bool:
        """Say whether a line is spaced like the players below it. A blank line often follows a
        title."""
        numbers = [number for number, _ in self.layout.sheet.rows[:50] if number >= line]
        return len(numbers) < 3 or numbers[1] == line + 1 or numbers[2] > numbers[1] + 1

    def _read_row(self, place: RowRef, cells: list[str]) -> Iterator[PlayerRow]:
        has_figures = any(len(cell) > 2 and cell.isdecimal() for cell in cells)
        if not has_figures and self._skip_headings(place, cells) | self._open_sections(cells):
            return
        if self._skip_non_players(place, cells):
            return
        self.layout.check_not_shifted(cells)
        is_empty = True
        for number, block in enumerate(self.blocks):
            values = {role: tidy(cells[col]) for role, col in block.items() if col < len(cells)}
            is_empty &= not any(values.values())
            if any(cell for role, cell in values.items() if role not in self.shared):
                yield from self._read_player(place, cells, number, values)
        if is_empty:
            self.layout.unused_rows[place.line] = cells

    def _read_player(
        self, place: RowRef, cells: list[str], block: int, values: dict[str, str]
    ) -> Iterator[PlayerRow]:
        check_no_errors(values, ROLES)
        given, name, surname = (values.pop(role, "") for role in ("given", "name", "surname"))
        given, surname = (x if x not in name.split() else "" for x in (given, surname))
        name = tidy(f"{given} {name} {surname}")
        is_alone = len(cells) - cells.count("") == 1 and not is_plain_list(self.layout)
        if is_total(name or next(filter(None, cells))) or (is_alone and _REMARK.search(name)):
            self.layout.unused_rows[place.line] = cells
            return
        if not name and [role for role, cell in values.items() if cell] == ["division"]:
            self.divisions[block] = division_label(values["division"])
            self.layout.sections[self.divisions[block]] = None
            return
        if not name:
            raise MalformedError("this row has no name")
        details = {role: cell for role, cell in values.items() if not is_blank(cell)}
        if self.divisions[block]:
            details.setdefault("division", self.divisions[block])
        yield PlayerRow(place, name, parse_rating(details.pop("rating", "0"), name), details)

    def _skip_headings(self, place: RowRef, cells: list[str]) -> bool:
        """Say whether a row repeats the headings. Raise if it has different headings."""
        headings = self.layout.headings
        same = [name_key(x) == name_key(y) for x, y in zip(cells, headings, strict=False) if x]
        if len(same) > 1 and all(same[1:]) and (same[0] or parse_section(cells[0])):
            return True
        roles = set(map(heading_role, cells[:100])) if not any(map(str.isdecimal, cells)) else set()
        if roles & {"name", "surname"} and len(roles - {""}) > 1:
            raise second_table_error(place)
        return False

    def _open_sections(self, cells: list[str]) -> bool:
        """If a row is a label such as "Division B", start that division and return True."""
        filled = {col: cell for col, cell in enumerate(cells[:100]) if cell}
        if len(filled) == 2 and all(len(cell) <= 8 for cell in filled.values()):
            joined = parse_section(" ".join(filled.values()))  # such as "Division" and "A"
            filled = {min(filled): " ".join(filled.values())} if joined else filled
        named = {col: x.division for col, cell in filled.items() if (x := parse_section(cell))}
        named = {col: name for col, name in named.items() if name}
        is_label = bool(named) and all(x in named or heading_role(filled[x]) for x in filled)
        for number, block in enumerate(self.blocks if is_label else ()):
            over = [col for col in named if col <= max(block.values(), default=col)]
            before = max(self.blocks[number - 1].values()) if number else -1
            if over and (over[-1] > before or len(named) == 1):
                self.divisions[number], self.is_playing = named[over[-1]], True
                self.layout.sections[named[over[-1]]] = None
        return is_label

    def _skip_non_players(self, place: RowRef, cells: list[str]) -> bool:
        """Record a row under a label such as "Waiting list" as unused, and return True if so."""
        filled = [cell for cell in cells if cell]
        label = filled[0] if len(filled) == 1 else ""
        if NOT_PLAYING.match(label) and not re.search(r"\d{3}|,", label):
            self.is_playing = False
        if not self.is_playing:
            self.layout.unused_rows[place.line] = cells
        return not self.is_playing


def _join_halves(layout: SheetLayout) -> None:
    """Treat two adjacent columns that the user marked as names as first names and surnames."""
    names = layout.columns("name")
    if layout.is_corrected and len(names) == 2 and names[0] + 1 == names[1]:
        cells = layout.sample(names[0])
        if len(layout.columns("rating")) == 1 or 2 * sum(" " in x for x in cells) < len(cells):
            layout.roles[names[0]], layout.roles[names[1]] = "given", "surname"


def parse_rating(cell: str, name: str) -> int:
    """Parse a rating, which may have decimals, or a mark such as * for a provisional rating."""
    if exact := re.fullmatch(r"(\d{2,4})[.,](\d{1,2}|\d{4,})|(\d{4})[.,](\d{3})", cell):
        return round(float(exact[0].replace(",", ".")) + 1e-9)
    return parse_int(cell.rstrip("*?Pp ") or cell, f"the rating of {name}")
