"""Follows what a tab's name, and the rows in it that are no games, say about the games below."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tilewright.errors import AmbiguousError
from tilewright.files.text import tidy
from tilewright.names import name_key
from tilewright.sheets.cells import is_total
from tilewright.sheets.layout import Layout
from tilewright.sheets.results.headings import is_known
from tilewright.sheets.results.layout import is_heading_row
from tilewright.sheets.sections import Section, label_of, mentions_a_date, section_of
from tilewright.sheets.table_file import Place, TableFile, error_at


class Context(NamedTuple):
    division: str = ""
    round: str = ""
    date: str = ""
    part: str = ""  # names the tab and section, if they are no date, round or division
    label: str = ""  # the last of those names by itself, which may be a player's

    def under(self, section: Section) -> "Context":
        return self._replace(**{name: x for name, x in section._asdict().items() if x})


class Labels:
    def __init__(self, file: TableFile, layout: Layout) -> None:
        self._file, self._layout, self._tab = file, layout, file.tab(layout)
        self._blocks = layout.blocks("score")
        section = label_of(layout.sheet.name)
        self.context = (
            Context().under(section) if section else Context(part=self._tab, label=self._tab)
        )
        self.above = [Section()] * len(self._blocks)  # the label over each game across the row
        self.date = self.context.date  # the last that a label gave, and not a column
        for line, cells in layout.sheet.rows[: layout.start - bool(layout.headings)]:
            if not (self._open_section(cells) or self._is_upper_heading(line, cells)):
                self._leave_out(line, cells)

    def read(self, line: int, cells: list[str]) -> None:
        """Take a row that is no game as the start of a section, or else record it as unused."""
        if self._open_section(cells) or self.skip_headings(line, cells):
            return
        self._leave_out(line, cells)
        text = " ".join(cells)
        is_dated_by_labels = self.date and self.date == self.context.date
        may_be_date = is_dated_by_labels and len(set(cells) - {""}) == 1 and re.search(r"\d", text)
        if (may_be_date and not is_total(text)) or mentions_a_date(text):
            self.context = self.context._replace(date="")  # so that no game gets the wrong one

    def skip_headings(self, line: int, cells: list[str]) -> bool:
        """Say whether a row repeats the headings. Refuse one that lays the columns out anew."""
        layout = self._layout
        own = layout.sheet.rows[layout.start - 1][1] if layout.headings else []
        different = [x for x, y in zip(cells, own, strict=False) if name_key(x) != name_key(y)]
        if len(cells) == len(own) and not different:
            return True
        if not is_heading_row(cells):
            return False
        other = self._file.kind_of(layout).guess(layout.sheet, line)
        if other.roles_given() != layout.roles_given():
            cause = (
                "this row has other headings than those above. Give each table its own tab or file"
            )
            raise error_at(Place(self._tab, line), cause, AmbiguousError)
        for section in filter(None, map(section_of, different)):
            self._open(section)
        return True

    def _open_section(self, cells: list[str]) -> bool:
        filled = {at: cell for at, cell in enumerate(cells[:100]) if cell}
        text = " ".join(filled.values())
        sections = {at: x for at, cell in filled.items() if (x := section_of(cell))}
        if len(self._blocks) > 1 and len(sections) == len(filled) > 1:
            self.above = list(self._across(sections))
            self._layout.sections.update(dict.fromkeys(filled.values()))
        elif section := (section_of if len(filled) > 1 else label_of)(text):
            self._open(section)
            self._layout.sections[text] = None
        else:
            return False
        return True

    def _open(self, section: Section) -> None:
        self.context = self.context.under(section)
        self.date = section.date or self.date

    def _across(self, sections: Mapping[int, Section]) -> Iterator[Section]:
        for block in self._blocks:
            over = [at for at in sections if at <= max(block["score"], block.get("second", 0))]
            yield sections[over[-1]] if over else Section()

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
