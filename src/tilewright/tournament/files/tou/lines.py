"""Parses a player's line in a .TOU file: a name, then a score and an opponent for each round."""

import re
from typing import NamedTuple

from tilewright.errors import MalformedError, quoted
from tilewright.files.documents import check_range
from tilewright.tournament.roster import WESPA_NAME_WIDTH
from tilewright.tournament.validation import MAX_ROUNDS

WIN, TIE = "2", "1"
_ROUND_WIDTH = 9
_COLUMNS = re.compile(r" ([ 012])([ \d-][ \d-]\d)( *\+? *\d+)")
_SCORE, _OPPONENT = re.compile(r"([012]?)(\d{3}|-\d\d)|()(-?\d{1,3})"), re.compile(r"\+?\d{1,5}")
_NAME_TOUCHING_SCORE = re.compile(r"^(.{19,40}?[^\W\d])(?=\d{3,4}[ +])")
_FIXED_TABLE = re.compile(r" ?@\d+$")  # which AuPair writes after a name


class TouCell(NamedTuple):
    """One round of a player's line."""

    mark: str  # WIN, TIE, or empty for a loss
    score: int
    opponent: int  # counted from 1
    first: bool


class TouRow(NamedTuple):
    name: str
    cells: list[TouCell]
    line: int


def mark_for(score: int, against: int) -> str:
    return WIN if score > against else TIE if score == against else ""


def read_row(line: str, number: int) -> TouRow:
    line = _NAME_TOUCHING_SCORE.sub(r"\1 ", line)
    # Try fixed-width columns before splitting at spaces, since a short score may contain spaces.
    name, cells = _in_columns(line) or _in_words(line)
    check_range(len(cells), 0, MAX_ROUNDS, "the number of rounds")
    return TouRow(_FIXED_TABLE.sub("", name), cells, number)


def _in_columns(line: str) -> tuple[str, list[TouCell]] | None:
    name, rest = line[:WESPA_NAME_WIDTH], line[WESPA_NAME_WIDTH:]
    if not rest or len(rest) % _ROUND_WIDTH or re.search(r" \d{3,4} ", name):
        return None
    cells = []
    for at in range(0, len(rest), _ROUND_WIDTH):
        if not (found := _COLUMNS.fullmatch(rest, at, at + _ROUND_WIDTH)):
            return None
        if not re.fullmatch(r" *-?\d+", found[2]):
            raise MalformedError(f"{quoted(found[2])} is not a score")
        opponent = int(re.sub(r"\D", "", found[3]))
        cells.append(TouCell(found[1].strip(" 0"), int(found[2]), opponent, "+" in found[3]))
    return name.strip(), cells


def _in_words(line: str) -> tuple[str, list[TouCell]]:
    words, cells = re.sub(r"(?<=\d)\+ *|\+ +", " +", line).split(), []
    while (
        len(words) > 2 and (score := _SCORE.fullmatch(words[-2])) and _OPPONENT.fullmatch(words[-1])
    ):
        mark = (score[1] or "").strip("0")
        cells.append(TouCell(mark, int(score[2] or score[4]), int(words[-1]), "+" in words[-1]))
        del words[-2:]
    if any(re.fullmatch(r"[-+]?\d\S{2,}", word) for word in words[1:]):
        raise MalformedError(
            f"the rounds cannot be read near {quoted(' '.join(words[-2:]))}. Each has a score and "
            "then an opponent"
        )
    return " ".join(words), cells[::-1]
