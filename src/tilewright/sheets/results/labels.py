"""Tracks the division, round and date that a tab's name and label rows give to the games below."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tilewright.files.text import tidy
from tilewright.names import name_key
from tilewright.sheets.cells import is_total
from tilewright.sheets.layout import SheetLayout
from tilewright.sheets.results.headings import is_known
from tilewright.sheets.results.layout import is_heading_row
from tilewright.sheets.sections import SectionLabel, mentions_a_date, parse_label, parse_section
from tilewright.sheets.spreadsheet import RowRef, Spreadsheet, second_table_error


class RowContext(NamedTuple):
    """The division, round and date that the tab's name and label rows give to the next game."""

    division: str = ""
    round: str = ""
    date: str = ""
    part: str = ""  # the tab's and section's names, unless they give a date, round or division
    label: str = ""  # the latest tab or section name alone, which may be a player's name

    def under(self, section: SectionLabel) -> "RowContext":
        return self._replace(**{name: x for name, x in section._asdict().items() if x})


class LabelTracker:
    """Reads label rows such as "Round 3", and keeps what they say of later games in `context`."""

    def __init__(self, file: Spreadsheet, layout: SheetLayout) -> None:
        self._file, self._layout, self._tab = file, layout, file.tab_name(layout)
        self._blocks = layout.blocks("score")
        section = parse_label(layout.sheet.name)
        by_name = RowContext(part=self._tab, label=self._tab)
        self.context = RowContext().under(section) if section else by_name
        self.above = [SectionLabel()] * len(self._blocks)  # the label over each game across the row
        self.date = self.context.date  # the latest date from a label, as opposed to a column
        for line, cells in layout.sheet.rows[: layout.start - bool(layout.headings)]:
            if not (self._open_section(cells) or self._is_upper_heading(line, cells)):
                self._leave_out(line, cells)

    def read(self, line: int, cells: list[str]) -> None:
        """Read a non-game row: apply a label such as "Round 3", or record it as unused."""
        if self._open_section(cells) or self.skip_headings(line, cells):
            return
        self._leave_out(line, cells)
        text = " ".join(cells)
        is_dated_by_labels = self.date and self.date == self.context.date
        may_be_date = is_dated_by_labels and len(set(cells) - {""}) == 1 and re.search(r"\d", text)
        if (may_be_date and not is_total(text)) or mentions_a_date(text):
            self.context = self.context._replace(date="")  # so that no game gets a stale date

    def skip_headings(self, line: int, cells: list[str]) -> bool:
        """Say whether a row repeats the headings. Raise if it lays the columns out differently."""
        layout = self._layout
        own = layout.sheet.rows[layout.start - 1][1] if layout.headings else []
        different = [x for x, y in zip(cells, own, strict=False) if name_key(x) != name_key(y)]
        if len(cells) == len(own) and not different:
            return True
        if not is_heading_row(cells):
            return False
        other = self._file.kind_of(layout).guess(layout.sheet, line)
        if other.assigned_roles() != layout.assigned_roles():
            raise second_table_error(RowRef(self._tab, line))
        for section in filter(None, map(parse_section, different)):
            self._open(section)
        return True

    def _open_section(self, cells: list[str]) -> bool:
        filled = {col: cell for col, cell in enumerate(cells[:100]) if cell}
        text = " ".join(filled.values())
        sections = {col: x for col, cell in filled.items() if (x := parse_section(cell))}
        if len(self._blocks) > 1 and len(sections) == len(filled) > 1:
            self.above = list(self._across(sections))
            self._layout.sections.update(dict.fromkeys(filled.values()))
        elif section := (parse_section if len(filled) > 1 else parse_label)(text):
            self._open(section)
            self._layout.sections[text] = None
        else:
            return False
        return True

    def _open(self, section: SectionLabel) -> None:
        self.context = self.context.under(section)
        self.date = section.date or self.date

    def _across(self, sections: Mapping[int, SectionLabel]) -> Iterator[SectionLabel]:
        for block in self._blocks:
            over = [col for col in sections if col <= max(block["score"], block.get("second", 0))]
            yield sections[over[-1]] if over else SectionLabel()

    def _leave_out(self, line: int, cells: list[str]) -> None:
        self._layout.unused_rows[line] = cells
        filled = [tidy(cell) for cell in cells if cell]
        if len(filled) == 1 and not is_total(filled[0]):
            part = f"{self._tab} {filled[0]}".strip()[:40]
            self.context = self.context._replace(part=part, label=filled[0])

    def _is_upper_heading(self, line: int, cells: list[str]) -> bool:
        filled = [cell for cell in cells if cell]
        is_just_above = line == self._layout.heading_row - 1
        return is_just_above and len(filled) > 1 and all(map(is_known, filled))
