"""Reads the games of a sheet: one to a row, or a row for each player's side."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from tilewright.club.bingos import read_bingos
from tilewright.club.book import Bingo
from tilewright.club.members import checked_name
from tilewright.club.results import check_scores, is_unlikely
from tilewright.errors import AmbiguousError, InputError, MalformedError, quoted
from tilewright.files.text import tidy
from tilewright.sheets.cells import DateOrder, day, is_blank, name_key, whole
from tilewright.sheets.columns import Columns
from tilewright.tournament.files.result_sheets import is_nobody, is_note

Shape = Literal["games", "sides"]
FIRST_YEAR, LAST_YEAR = 1948, 2200
_YES = re.compile(r"(?i)y|yes|true|x|1|✓")
_NO = re.compile(r"(?i)n|no|false|0")
_BOTH_SCORES = re.compile(r"(\d{1,4}) ?(?:[-–—:/]|to) ?(\d{1,4})")
_DETAILS = ("division", "word_list", "note", "record", "original")


class Line(NamedTuple):
    """A game, or as much of one as a row tells."""

    place: str
    date: str
    names: tuple[str, ...]  # one alone for a bye, or a side that names no opponent
    scores: tuple[int, ...]
    starter: int | None = None
    counts: bool = True
    deleted: bool = False
    sheets: tuple[bool, bool] = (False, False)
    bingos: tuple[Bingo, ...] = ()
    division: str = ""
    word_list: str = ""
    note: str = ""
    record: str = ""
    original: str = ""
    game: tuple[str, str] = ("", "")  # its round and board


@dataclass
class Findings:
    games: list[Line] = field(default_factory=list)
    byes: list[Line] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)  # rows that cannot be read
    warnings: list[str] = field(default_factory=list)
    shape: Shape = "games"


@lru_cache(maxsize=4096)
def date_in(cell: str, order: DateOrder) -> str:
    date = day(cell, order)
    if not FIRST_YEAR <= date.year <= LAST_YEAR:
        raise MalformedError(f"{quoted(cell)} is in the year {date.year}")
    return date.isoformat()


def read_games(
    found: Findings, columns: Columns, order: DateOrder, shape: Shape | None, date: str
) -> None:
    """`date` serves where the sheet has none. An empty date is that of the row above."""
    lines, sheet = [], f"{columns.sheet.name}, " * bool(columns.sheet.name)
    names, undated = cache(checked_name), 0
    headings = columns.sheet.rows[columns.header][1]
    says_winner = "winner" in "".join(headings[columns.places["first"] :][:1]).lower()
    for number, cells in columns.records():
        place, cells = f"{sheet}row {number}", _put_together(cells)
        try:
            if typed := cells.get("date"):
                date = ""  # or the rows under a bad one would take the one before
                date = date_in(typed, order)
            if _is_no_game(cells):
                if not (typed and not any(cells[x] for x in cells if x != "date")):
                    said = quoted(" ".join(filter(None, cells.values())))
                    found.warnings.append(f"{place} is no game, and was left out: {said}")
                continue
            if not date:
                raise MalformedError("it has no date")
            line = _with_bingos(_line(place, date, cells, names), cells, found)
            undated += "date" in cells and not typed
        except InputError as error:
            found.faults.append(f"{place}: {error.cause}")
            continue
        if is_nobody(cells["first"]) or is_nobody(cells.get("second", "")):
            found.byes.append(line)
            continue
        if line.scores == (0, 0) and "record" not in cells:
            found.warnings.append(f"{place}: 0 to 0 was not played, and was left out")
            continue
        lines.append(line)
        if is_unlikely(line.scores):
            found.warnings.append(
                f"{place}: {' to '.join(map(str, line.scores))} is unlikely, but counts"
            )
        elif says_winner and line.scores[0] < line.scores[-1]:
            found.warnings.append(f"{place}: the winner has the lower score. The scores are used")
    if undated:
        found.warnings.append(f"{sheet}rows with no date took the one above them: {undated:,}")
    found.shape = shape or ("games" if "record" in columns.places else _shape_of(lines, found))
    if found.shape == "games" and _says_not_whose_bingos(columns) and any(x.bingos for x in lines):
        found.warnings.append(
            f"{sheet}with one column of bingos, each is given to the first player of its row"
        )
    for line in _joined(lines, found) if found.shape == "sides" else lines:
        if len(line.scores) == len(line.names) == 2:
            found.games.append(line)
        else:
            found.faults.append(f"{line.place}: no row has the other side of this game")


def _says_not_whose_bingos(columns: Columns) -> bool:
    return "bingos" in columns.places and "their bingos" not in columns.places


def _put_together(cells: dict[str, str]) -> dict[str, str]:
    """Names that are in two columns, and scores that are in one."""
    for name, surname in (("first", "surname"), ("second", "their surname")):
        if surname in cells and name in cells:
            cells[name] = f"{cells[name]} {cells[surname]}".strip()
    if "against" not in cells and (both := _BOTH_SCORES.fullmatch(cells["score"])):
        cells["score"], cells["against"] = both.groups()
    return cells


def _is_no_game(cells: Mapping[str, str]) -> bool:
    both = {"second": "", "against": ""} | dict(cells)
    is_whole = both["first"] and (both["second"] or "second" not in cells)
    return (not is_whole or name_key(both["first"]).strip(":") in ("total", "average")) and is_note(
        both
    )


def _line(place: str, date: str, cells: Mapping[str, str], name_of: Callable[[str], str]) -> Line:
    sides = [(x, y) for x, y in (("first", "score"), ("second", "against")) if x in cells]
    people = [(name_of(cells[x]), y) for x, y in sides if not is_nobody(cells[x])]
    names = tuple(name for name, _ in people)
    if not names:
        raise MalformedError("it does not name two players")
    if len(names) == 2 and name_key(names[0]) == name_key(names[1]):
        raise MalformedError(f"{names[0]} is on both sides of this game")
    if len(people) < len(sides):
        return Line(place, date, names, ())
    scores = tuple(whole(cells[y], f"the score of {name}") for name, y in people if y in cells)
    check_scores(scores)
    division, word_list, note, record, original = (
        cells.get(x, "") and tidy(cells[x])[:4000] for x in _DETAILS
    )
    return Line(
        place,
        date,
        names,
        scores,
        _seat(cells.get("starter", ""), names, "who started"),
        _flag(cells.get("counts", ""), True),
        _flag(cells.get("deleted", ""), False),
        _sheets(cells.get("sheet", ""), names),
        (),
        division,
        word_list,
        note,
        record,
        original,
        (name_key(cells.get("round", "")), name_key(cells.get("board", ""))),
    )


def _with_bingos(line: Line, cells: Mapping[str, str], found: Findings) -> Line:
    """A mere count of them is left out. Text that is no bingo does not cost the row its game."""
    for seat, column in enumerate(("bingos", "their bingos")):
        if (cell := cells.get(column)) and not (cell.isdecimal() or is_blank(cell)):
            try:
                line = line._replace(bingos=(*line.bingos, *read_bingos(cell, seat)))
            except MalformedError as error:
                found.warnings.append(f"{line.place}: {error.cause}. It was kept as a note")
                line = line._replace(note=tidy(f"{line.note} {cell}")[:4000])
    return line


def _sheets(cell: str, names: tuple[str, ...]) -> tuple[bool, bool]:
    if not cell or _NO.fullmatch(cell):
        return False, False
    if cell.lower() == "both":
        return True, True
    seat = _seat(cell, names, "who had a word sheet")
    return seat == 0, seat == 1


def _flag(cell: str, usual: bool) -> bool:
    if cell and not (_YES.fullmatch(cell) or _NO.fullmatch(cell)):
        raise MalformedError(f"{quoted(cell)} is neither yes nor no")
    return bool(_YES.fullmatch(cell)) if cell else usual


def _seat(cell: str, names: tuple[str, ...], what: str) -> int | None:
    """A name, 1 or 2, or yes or no of the first player."""
    if not cell:
        return None
    if name_key(cell) in (keys := list(map(name_key, names))):
        return keys.index(name_key(cell))
    if _YES.fullmatch(cell) or _NO.fullmatch(cell) or cell.lower() in ("2", "1st", "2nd"):
        return 0 if _YES.fullmatch(cell) or cell.lower() == "1st" else 1
    if is_blank(cell):
        return None
    raise MalformedError(f"{what} is {quoted(cell)}, which is neither player")


def _key(line: Line, *, mirrored: bool = False) -> tuple[object, ...]:
    step = -1 if mirrored else 1
    if len(line.names) == 1:
        return line.date, line.division, line.game
    return (
        line.date,
        tuple(map(name_key, line.names))[::step],
        line.scores[::step] * (len(line.scores) == 2),
    )


def _shape_of(lines: list[Line], found: Findings) -> Shape:
    """By how many games are there twice, once from each side."""
    sample = lines[:5000]
    seen = set(map(_key, sample))
    twice = [line.place for line in sample if _key(line, mirrored=True) in seen]
    if len(twice) > 0.6 * len(sample) or any(len(line.scores) == 1 for line in sample):
        return "sides"
    doubt = f"{twice[0]} is there again, from the opponent's side" if twice else ""
    if len(twice) > 0.2 * len(sample):
        raise AmbiguousError(f"{doubt}, and others are not. Say whether rows are games or sides")
    found.warnings += [f"{doubt}. Both count, as each row is taken for a game"] * bool(twice)
    return "games"


def _joined(lines: list[Line], found: Findings) -> Iterator[Line]:
    """Each game comes where its first side did."""
    waiting, games = defaultdict[tuple[object, ...], deque[int]](deque), list[Line]()
    for line in lines:
        if firsts := waiting[_key(line, mirrored=True)]:
            at = firsts.popleft()
            one = games[at]
            starter = one.starter if line.starter is None else 1 - line.starter
            games[at] = one._replace(
                names=(one.names[0], line.names[0]),
                scores=(one.scores[0], line.scores[0]),
                starter=starter,
                counts=one.counts and line.counts,
                sheets=(one.sheets[0], line.sheets[0]),
                bingos=(
                    *(x for x in one.bingos if not x.seat),
                    *(x._replace(seat=1) for x in line.bingos if not x.seat),
                ),
            )
        else:
            waiting[_key(line)].append(len(games))
            games.append(line)
    alone = {at for firsts in waiting.values() for at in firsts}
    met = Counter((games[at].date, frozenset(map(name_key, games[at].names))) for at in alone)
    for at, game in enumerate(games):
        if len(set(map(name_key, game.names))) < len(game.names):
            found.faults.append(f"{game.place}: {game.names[0]} is on both sides of this game")
        elif (
            at in alone
            and len(game.scores) == 2
            and met[game.date, frozenset(map(name_key, game.names))] > 1
        ):
            found.faults.append(f"{game.place}: the opponent's row gives this game other scores")
        else:
            if at in alone and len(game.scores) == 2:
                found.warnings.append(
                    f"{game.place} has no row for the opponent's side, but counts"
                )
            yield game
