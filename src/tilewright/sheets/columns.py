"""Finds a sheet's columns by their headings, under whatever title or notes come first."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from tilewright.errors import AmbiguousError, MalformedError, quoted
from tilewright.sheets.reading import Sheet

_MOST_TITLE_ROWS = 30
# For each thing that a column may hold, a pattern of its headings in lower case without spaces.
# Things that share a heading, as two scores may, take such columns from left to right.
Headings = Mapping[str, str]


@dataclass(frozen=True)
class Columns:
    sheet: Sheet
    header: int  # the index of its row
    places: dict[str, int]

    def records(self) -> Iterator[tuple[int, dict[str, str]]]:
        """Each row under the headings, with its line. Headings that are repeated are skipped."""
        headings = self.sheet.rows[self.header][1]
        for line, cells in self.sheet.rows[self.header + 1 :]:
            if cells != headings:
                yield (
                    line,
                    {
                        name: cells[at] if at < len(cells) else ""
                        for name, at in self.places.items()
                    },
                )


def find_columns(
    sheet: Sheet, headings: Headings, enough: Callable[[Mapping[str, int]], bool], sole: str = ""
) -> Columns | None:
    """Of several headings that fit one thing the first is taken, unless it is the `sole` one."""
    for index, (line, cells) in enumerate(sheet.rows[:_MOST_TITLE_ROWS]):
        places: dict[str, int] = {}
        spare = []
        for at, cell in enumerate(cells[:500]):
            fitting = [name for name, form in headings.items() if re.fullmatch(form, _key(cell))]
            if free := [name for name in fitting if name not in places]:
                places[free[0]] = at
            elif fitting and _key(cell) == _key(cells[places[fitting[0]]]):
                spare.append(cell)
        if enough(places):
            if spare:
                raise AmbiguousError(
                    f"there is one column too many headed {quoted(spare[0])}. Rename or delete "
                    "the one that is not meant",
                    line=line,
                )
            rivals = [
                at for at, x in enumerate(cells) if sole and re.fullmatch(headings[sole], _key(x))
            ]
            if plain := [at for at in rivals if _key(cells[at]) == sole]:
                places[sole] = plain[0]
            elif len(rivals) > 1:
                raise AmbiguousError(
                    f"{quoted(cells[rivals[0]])} and {quoted(cells[rivals[1]])} could each be the "
                    f"{sole}. Head the one that is meant with just {sole.title()}",
                    line=line,
                )
            _check_widths(sheet, index, max(places.values()))
            return Columns(sheet, index, places)
    return None


def _key(heading: str) -> str:
    return re.sub(r"[^a-z0-9#]", "", unicodedata.normalize("NFKD", heading[:80]).lower())


def _check_widths(sheet: Sheet, header: int, last_used: int) -> None:
    """A separator inside a name that has no quotes shifts the rest of its row."""
    width = len(sheet.rows[header][1])
    for line, cells in sheet.rows[header + 1 :]:
        if len(cells) > width == last_used + 1 and cells[width].lstrip("-").isdecimal():
            raise MalformedError(
                "this row has more cells than there are headings. A name with a comma in it "
                "needs quotes around it",
                line=line,
            )
