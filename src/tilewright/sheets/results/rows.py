"""Parses the rows of one tab of results, following the tab's layout."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tilewright.errors import MalformedError
from tilewright.files.text import tidy
from tilewright.names import name_key, person_key
from tilewright.sheets.cell_types import SCORE_PAIR
from tilewright.sheets.cells import is_blank, is_error, is_total, parse_int, try_parse_int
from tilewright.sheets.dates import lacks_year, strip_time
from tilewright.sheets.layout import SheetLayout, check_no_errors
from tilewright.sheets.results.labels import LabelTracker
from tilewright.sheets.results.layout import ROLES
from tilewright.sheets.sections import round_label
from tilewright.sheets.spreadsheet import RowRef, Spreadsheet

NO_OPPONENT = ("bye", "forfeit", "tied bye", "not played")
_ALSO_A_BYE = re.compile(r"(?i)\W*(bye\W*\w{1,2}|no ?(opponent|one|body)|walk ?over|w/o)\W*")
_DITTO = ('"', "''", "”", "“", "〃", "ditto", "Ditto")
_CORE = ("first", "second", "score", "against", "date", "round")
_PARTIAL_ROLES = {"surname", "their surname", "month", "year", "margin"}


@dataclass(slots=True, eq=False)
class GameRow:
    """A game, a bye, or one player's side of a game, as read from a row."""

    place: RowRef
    names: tuple[str, ...]  # only one for a bye, or for a side that names no opponent
    scores: tuple[int, ...]  # none for a bye, or for a game that has not been played
    details: dict[str, str]  # the other cells that are filled, by their roles
    date: str  # as it was typed, until the dates are read
    round: str
    part: str  # the name of its tab or section, unless that gives a date, round or division
    no_opponent: str = ""  # one of NO_OPPONENT. The scores are then among the details
    # Whether the round comes from the game's position in the row. The opponent's row may differ.
    is_round_guessed: bool = False
    outcome: int = 0  # 1 or -1, if a column says that the first player won or lost
    other_side: "GameRow | None" = None  # the opponent's own row

    @property
    def slot(self) -> str:
        """The round or board that tells this game from others between the same players, if any."""
        if self.round.isdecimal():
            return "" if self.is_round_guessed else self.round
        return f"game {board}" if not self.round and (board := self.details.get("board")) else ""

    def of_each_side(self, role: str) -> tuple[str, str]:
        """Return a detail such as "rating" for both players, from this row or the opponent's."""
        other, theirs = self.other_side.details if self.other_side else {}, f"their {role}"
        return (
            self.details.get(role) or other.get(theirs, ""),
            other.get(role) or self.details.get(theirs, ""),
        )


@lru_cache(maxsize=32768)
def no_opponent(name: str) -> str:
    """Return the word from `NO_OPPONENT`, such as "bye", that a name spells, or else ""."""
    word = name_key(name).strip("()-*. ")
    return word if word in NO_OPPONENT else ""


class GameTabReader:
    def __init__(self, file: Spreadsheet, layout: SheetLayout) -> None:
        self.file, self.layout, self.labels = file, layout, LabelTracker(file, layout)
        self.blocks, self.roles = layout.blocks("score"), set(layout.roles)
        self.shares_player = len(layout.columns("first")) < len(self.blocks) > 1
        self.has_rounds = len(layout.columns("round")) > 1  # one for each game across the row
        self.merged = self._merged_columns()

    def read(self) -> list[GameRow]:
        layout, tab, found = self.layout, self.file.tab_name(self.layout), list[GameRow]()
        width = len(layout.roles) + 1  # the extra, empty cell stands in for missing columns
        cores = [[block.get(role, -1) for role in _CORE] for block in self.blocks]
        others = [[x for x in block.items() if x[0] not in _CORE] for block in self.blocks]
        above = [""] * width  # the last row that had a game
        for line, cells in layout.rows():
            place, count = RowRef(tab, line), len(found)
            padded = cells + [""] * max(width - len(cells), 1)
            if self.merged and len(cells) - cells.count("") > 1:
                for col in self.merged:
                    if not padded[col] or padded[col] in _DITTO:
                        padded[col] = above[col]
            try:
                for number, core in enumerate(cores):
                    details = {role: padded[col] for role, col in others[number] if padded[col]}
                    if row := self._read_game(place, number, [padded[x] for x in core], details):
                        found.append(row)
                if len(found) > count and len(cells) > len(layout.headings):
                    layout.check_not_shifted(cells)
            except MalformedError as error:
                del found[count:]
                if not self.labels.skip_headings(line, cells):
                    self.file.add_row_error(place, error.cause)
                    above = padded
                continue
            if len(found) == count:
                self.labels.read(line, cells)
            else:
                above = padded
        return found

    def _merged_columns(self) -> list[int]:
        """Return the columns in which an empty cell means the same as the cell above.

        A name may be written once beside all its opponents, or a round and board once for two rows.
        """
        layout = self.layout
        if "second" not in self.roles:
            return layout.columns("round") + layout.columns("board")
        if len(self.blocks) > 1 or "first" not in self.roles:
            return []
        names, opponents = (layout.sample(layout.columns(x)[0]) for x in ("first", "second"))
        named = [name for name in names if name not in _DITTO]
        return layout.columns("first") if len(opponents) >= max(1.5 * len(named), 3) else []

    def _read_game(
        self, place: RowRef, block: int, core: list[str], details: dict[str, str]
    ) -> GameRow | None:
        if not _PARTIAL_ROLES.isdisjoint(details):
            core = _join_columns(core, details)
        first, second, score, against, date, round = core
        labels, date = self.labels, "" if date in _DITTO else date
        if date and (date := strip_time(date) or date) != labels.context.date:
            labels.context = labels.context._replace(date=date)
        context = labels.context
        if not against and (both := SCORE_PAIR.fullmatch(score)):
            score, against = both.groups()
        if not second and _bye_kind(score):
            second, score = score, ""
        first, second = _clean_name(first), _clean_name(second)
        is_footer = not second and (is_total(round) or is_total(date))
        if is_footer or not self._is_game(first, second, score, against):
            return None
        if "#" in "".join((first, second, round, *details.values())):
            cells = {"first": first, "second": second, "round": round, **details}
            check_no_errors(cells, self.file.kind_of(self.layout).roles)
        if any(labels.above[block]):
            context = context.under(labels.above[block])
        if context.division:
            details.setdefault("division", context.division)
        self.layout.undated_rows += not date and labels.context.date not in ("", labels.date)
        round = round_label(round) if round else context.round
        row = GameRow(place, (), (), details, context.date, round, context.part)
        if "first" not in self.roles:  # each player has a tab or a section
            first, row.part = context.label, ""
            self.file.mark_as_section(place, first)
        if self.shares_player and not (round and (self.has_rounds or labels.above[block].round)):
            row.round, row.is_round_guessed = str(block + 1), True
        self._set_sides(row, first, second, score, against)
        return row

    def _is_game(self, first: str, second: str, score: str, against: str) -> bool:
        """Say whether cells hold a game, even a faulty one, rather than a total, remark or gap."""
        if (not first or is_total(first)) and (not second or is_total(second)):
            return False
        if first and second and score.isdecimal():
            return True
        is_scored = any(try_parse_int(x) is not None or is_error(x) for x in (score, against) if x)
        if self.shares_player and is_blank(second) and not is_scored:
            return False
        return is_scored or bool(first and second)

    def _set_sides(self, row: GameRow, first: str, second: str, score: str, against: str) -> None:
        if _is_punctuation(second) and (is_blank(against) or against == "0"):
            second = "Bye"
        lacks_opponent = not second and "second" in self.roles
        if not first or lacks_opponent or _is_punctuation(first) or _is_punctuation(second):
            advice = ". For a round with no opponent, write Bye" if first else ""
            raise MalformedError(f"a name is missing{advice}")
        if _bye_kind(first) or _bye_kind(second):
            if _bye_kind(first):
                first, second, score, against = second, first, against, score
                row.details = {_other_role(role): cell for role, cell in row.details.items()}
            if _bye_kind(first) or not first:
                raise MalformedError("it does not name a player")
            row.names, row.no_opponent = (first,), _bye_kind(second)
            row.details |= {"score": score, "against": against}
            return
        if person_key(first) == person_key(second):
            raise MalformedError(f"{first} is on both sides of this game")
        row.names = (first, second) if second else (first,)
        if score.isdecimal() and against.isdecimal() and len(score) < 9 > len(against):
            row.scores = int(score), int(against)
        elif not (is_blank(score) and is_blank(against)):
            row.scores = (parse_int(score, f"the score of {first}"),)
            if against or not self.roles.isdisjoint(("against", "margin")):
                row.scores += (parse_int(against, f"the score of {second or 'the opponent'}"),)


def _join_columns(core: list[str], details: dict[str, str]) -> list[str]:
    """Join names and dates that span several columns, and work out a score from the margin."""
    first, second, score, against, date, round = core
    first = f"{first} {details.pop('surname', '')}".strip()
    second = f"{second} {details.pop('their surname', '')}".strip()
    month, year = details.pop("month", ""), details.pop("year", "")
    if date and not month and lacks_year(date):
        date = f"{date} {year}"
    elif date and month:
        date = f"{year}-{month}-{date}" if month.isdecimal() else f"{date} {month} {year}"
    numbers = try_parse_int(score), try_parse_int(details.pop("margin", ""))
    if not against and numbers[0] is not None and numbers[1] is not None:
        against = str(numbers[0] - numbers[1])
    return [first, second, score, against, date, round]


@lru_cache(maxsize=32768)
def _clean_name(cell: str) -> str:
    """Tidy a name, and remove the asterisk that marks who started."""
    return tidy(cell).strip("* ") or tidy(cell)


@lru_cache(maxsize=32768)
def _is_punctuation(name: str) -> bool:
    return bool(name) and not re.search(r"\w", name)


@lru_cache(maxsize=32768)
def _bye_kind(name: str) -> str:
    return no_opponent(name) or ("bye" if _ALSO_A_BYE.fullmatch(name) else "")


def _other_role(role: str) -> str:
    other = role.removeprefix("their ") if role.startswith("their ") else f"their {role}"
    return other if other in ROLES else role
