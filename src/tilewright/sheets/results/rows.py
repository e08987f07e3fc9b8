"""Reads the rows of a table of results, as its layout says they are."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from tilewright.errors import MalformedError
from tilewright.files.text import tidy
from tilewright.sheets.cells import (
    is_blank,
    is_error,
    is_total,
    maybe_whole,
    name_key,
    person_key,
    whole,
)
from tilewright.sheets.content import BOTH_SCORES
from tilewright.sheets.dates import without_time
from tilewright.sheets.layout import Layout
from tilewright.sheets.results.headings import is_known
from tilewright.sheets.results.layout import ROLES, is_heading_row
from tilewright.sheets.sections import Section, mentions_a_date, round_label, section_of
from tilewright.sheets.table_file import Place, TableFile

NO_OPPONENT = ("bye", "forfeit", "tied bye", "not played")
_CORE = ("first", "second", "score", "against", "date", "round")
_tidy = lru_cache(maxsize=32768)(tidy)


@dataclass(slots=True)
class GameRow:
    """A game, or as much of one as a row tells."""

    place: Place
    names: tuple[str, ...]  # one alone for a bye, or for a side that names no opponent
    scores: tuple[int, ...]  # none for a bye, or for a game that has not been played
    details: dict[str, str]  # the other cells that are filled, by their roles
    date: str  # as it was typed, until the dates are read
    round: str
    part: str  # the name of its tab or section, if that is no date, round or division
    no_opponent: str = ""  # one of NO_OPPONENT. The scores are then among the details
    is_round_guessed: bool = (
        False  # from its place across the row, which the two sides may differ in
    )
    other_side: "GameRow | None" = None  # the opponent's own row

    def of_each_side(self, role: str) -> tuple[str, str]:
        """Return a cell that each player has, such as their rating, from whichever row gives it."""
        other, theirs = self.other_side.details if self.other_side else {}, f"their {role}"
        return (
            self.details.get(role) or other.get(theirs, ""),
            other.get(role) or self.details.get(theirs, ""),
        )


class _Context(NamedTuple):
    """What the tab's name and the section rows above say about a row."""

    division: str = ""
    round: str = ""
    date: str = ""
    part: str = ""

    def under(self, section: Section) -> "_Context":
        return self._replace(**{name: x for name, x in section._asdict().items() if x})


@lru_cache(maxsize=32768)
def no_opponent(name: str) -> str:
    """Return the word of NO_OPPONENT that stands in the place of a name, if it is one."""
    word = name_key(name).strip("()-*. ")
    return word if word in NO_OPPONENT else ""


def read_rows(file: TableFile, layout: Layout) -> list[GameRow]:
    return _TabReader(file, layout).read()


class _TabReader:
    def __init__(self, file: TableFile, layout: Layout) -> None:
        self.file, self.layout, self.tab = file, layout, file.tab(layout)
        self.width = len(layout.roles) + 1  # the last stands for any column that is lacking
        self.blocks = layout.blocks("score")
        self.shares_player = len(layout.columns("first")) < len(self.blocks)
        section = section_of(layout.sheet.name)
        self.context = _Context().under(section) if section else _Context(part=self.tab)
        self.above = [Section()] * len(self.blocks)  # the label over each game across the row
        self.labelled_date = self.context.date

    def read(self) -> list[GameRow]:
        layout, found = self.layout, list[GameRow]()
        for line, cells in layout.sheet.rows[: layout.start - bool(layout.headings)]:
            self._read_label(line, cells, is_title=True)
        blocks = [
            (
                [block.get(role, -1) for role in _CORE],
                [x for x in block.items() if x[0] not in _CORE],
            )
            for block in self.blocks
        ]
        for line, cells in layout.rows():
            place, count = Place(self.tab, line), len(found)
            padded = cells + [""] * max(self.width - len(cells), 1)
            try:
                for number, (core, others) in enumerate(blocks):
                    details = {role: padded[at] for role, at in others if padded[at]}
                    if row := self._game(place, number, [padded[at] for at in core], details):
                        found.append(row)
                if len(found) > count and len(cells) > len(layout.headings):
                    layout.check_not_shifted(cells)
            except MalformedError as error:
                del found[count:]
                if not self._is_headings(line, cells):
                    self.file.fault(place, error.cause)
                continue
            if len(found) == count:
                self._read_label(line, cells)
        return found

    def _game(
        self, place: Place, block: int, core: list[str], details: dict[str, str]
    ) -> GameRow | None:
        first, second, score, against, date, round = core
        context = self.context
        if date and (date := without_time(date) or date) != context.date:
            context = self.context = context._replace(date=date)
        if "surname" in details or "their surname" in details:
            first = f"{first} {details.pop('surname', '')}".strip()
            second = f"{second} {details.pop('their surname', '')}".strip()
        if not (first and second and score.isdecimal() and against.isdecimal()):
            if not against and (both := BOTH_SCORES.fullmatch(score)):
                score, against = both.groups()
            if not self._is_game(block, first, second, score, against):
                return None
        if "#" in "".join((first, second, round, *details.values())):
            self._check_errors({"first": first, "second": second, "round": round, **details})
        if any(self.above[block]):
            context = context.under(self.above[block])
        if context.division:
            details.setdefault("division", context.division)
        self.layout.undated_rows += not date and self.context.date != self.labelled_date
        round = round_label(round) if round else context.round
        row = GameRow(place, (), (), details, context.date, round, context.part)
        if self.shares_player and not (round and self._has_own_round(block)):
            row.round, row.is_round_guessed = str(block + 1), True
        self._fill(row, _tidy(first), _tidy(second), score, against)
        return row

    def _is_game(self, block: int, first: str, second: str, score: str, against: str) -> bool:
        """Tell a game, even a bad one, from a total, a remark, or an empty place across a row."""
        is_scored = any(maybe_whole(x) is not None or is_error(x) for x in (score, against) if x)
        if self.shares_player and is_blank(second) and not is_scored:
            return False
        if is_total(first or second) or not (first or second):
            return False
        return is_scored or bool(first and second)

    def _fill(self, row: GameRow, first: str, second: str, score: str, against: str) -> None:
        if not first or (not second and "second" in self.blocks[0]):
            raise MalformedError("a name is missing. For a round with no opponent, write Bye")
        if no_opponent(first) or no_opponent(second):
            if no_opponent(first):
                first, second, score, against = second, first, against, score
                row.details = {_other_role(role): cell for role, cell in row.details.items()}
            if no_opponent(first) or not first:
                raise MalformedError("it does not name a player")
            row.names, row.no_opponent = (first,), no_opponent(second)
            row.details |= {"score": score, "against": against}
            return
        if person_key(first) == person_key(second):
            raise MalformedError(f"{first} is on both sides of this game")
        row.names = (first, second) if second else (first,)
        if score.isdecimal() and against.isdecimal() and len(score) < 9 > len(against):
            row.scores = int(score), int(against)
        elif not (is_blank(score) and is_blank(against)):
            row.scores = (whole(score, f"the score of {first}"),)
            if against or "against" in self.blocks[0]:
                row.scores += (whole(against, f"the score of {second or 'the opponent'}"),)

    def _has_own_round(self, block: int) -> bool:
        return bool(self.above[block].round) or len(self.layout.columns("round")) > 1

    def _check_errors(self, cells: dict[str, str]) -> None:
        for role, cell in cells.items():
            if is_error(cell):
                raise MalformedError(f"the column for {ROLES[role]} has the error {cell}")

    def _is_headings(self, line: int, cells: list[str]) -> bool:
        """Skip headings that are repeated, and ask about ones that lay the columns out anew."""
        layout = self.layout
        own = layout.sheet.rows[layout.start - 1][1] if layout.headings else []
        different = [x for x, y in zip(cells, own, strict=False) if name_key(x) != name_key(y)]
        if len(cells) == len(own) and not different:
            return True
        if not is_heading_row(cells):
            return False
        if (
            self.file.kind_of(layout).guess(layout.sheet, line).roles_given()
            != layout.roles_given()
        ):
            cause = "this row has other headings than those above. Put each table on its own tab"
            raise self.file.question(layout, cause, "tab", line)
        for section in filter(None, map(section_of, different)):
            self._open(section)
        return True

    def _read_label(self, line: int, cells: list[str], *, is_title: bool = False) -> None:
        """Take a row that is no game as the start of a section, or else record it as unused."""
        filled = {at: cell for at, cell in enumerate(cells) if cell}
        text = " ".join(filled.values())
        sections = {at: section_of(cell) for at, cell in list(filled.items())[:100]}
        if len(filled) > 1 < len(self.blocks) and all(sections.values()):
            self.above = list(self._labels_across(sections))
            self.layout.sections.update(dict.fromkeys(filled.values()))
        elif section := section_of(text):
            self._open(section)
            self.layout.sections[text] = None
        elif is_title and self._is_upper_heading(line, cells):
            return
        elif is_title or not self._is_headings(line, cells):
            self.layout.unused_rows[line] = cells
            if len(filled) == 1 and not is_total(text):
                self.context = self.context._replace(part=f"{self.tab} {tidy(text)}".strip()[:40])
            if not is_title and mentions_a_date(text):  # the rows below may not be of the last date
                self.context = self.context._replace(date="")

    def _is_upper_heading(self, line: int, cells: list[str]) -> bool:
        filled = [cell for cell in cells if cell]
        return (
            line == self.layout.heading_row - 1 and len(filled) > 1 and all(map(is_known, filled))
        )

    def _open(self, section: Section) -> None:
        self.context = self.context.under(section)
        self.labelled_date = section.date or self.labelled_date

    def _labels_across(self, sections: dict[int, Section | None]) -> Iterator[Section]:
        for block in self.blocks:
            over = [at for at in sections if at <= max(block["score"], block.get("second", 0))]
            yield (sections[over[-1]] if over else None) or Section()


def _other_role(role: str) -> str:
    other = role.removeprefix("their ") if role.startswith("their ") else f"their {role}"
    return other if other in ROLES else role
