"""Reads AuPair's .TOU, which WESPA's archive uses. It has no ratings, and no spread for a bye."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from tilewright.errors import InputError, MalformedError, located, quoted
from tilewright.files.fields import check_range
from tilewright.files.text import tidy
from tilewright.sheets.cells import day, name_key
from tilewright.tournament.checks import MOST_ROUNDS
from tilewright.tournament.files.reading import Reading
from tilewright.tournament.pieces import Division, Game, HighWord, Kind, Player
from tilewright.wording import counted

OPENING = re.compile(r"\s*+\*[MN] ?(\d[\d./-]*+)(.*)", re.IGNORECASE)
NAME_WIDTH = 20
_COLUMNS = re.compile(r" ([ 012])([ \d-][ \d-]\d)( *\+? *\d+)")
_SCORE, _OPPONENT = re.compile(r"([012]?)(\d{3}|-\d\d)|()(-?\d{1,3})"), re.compile(r"\+?\d{1,5}")
_HIGH_WORD = re.compile(r"(?:(.*\S)\s+([^\W\d_]+)\S?\s+)?(\d{1,4})")


class _Cell(NamedTuple):
    mark: str  # 2 for a win, 1 for a tie
    score: int
    opponent: int
    first: bool


@dataclass
class _Row:
    name: str
    cells: list[_Cell]
    line: int


def read_tou(reading: Reading, text: str) -> None:
    parts: list[tuple[str, list[tuple[int, str]]]] = []
    ended = False
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        if ended:
            reading.warn("what follows the end of the file was left out", number)
            break
        if line.lstrip().startswith("***"):
            ended = True
        elif opening := OPENING.match(line):
            _read_heading(reading, opening, number)
        elif line.lstrip().startswith("*"):
            parts.append((line.strip()[1:].strip() or "A", []))
        else:
            parts = parts or [("A", [])]
            parts[-1][1].append((number, line.rstrip()))
    if not ended:
        reading.warn("the line that ends the file is missing. Check that it is not cut short")
    for name, lines in parts:
        _read_division(reading, reading.add_division(name), lines)
    spread = reading.event.settings.bye_spread
    seats = (game for games in reading.event.rounds.values() for game in games.values())
    kinds = {game.kind for game in seats}
    if kinds & {"bye", "forfeit"}:
        reading.warn(f"this format has no spread for byes and forfeits, so they count {spread}")
    if "drawn" in kinds:
        reading.warn("a bye that is marked as a tie, such as 1350, counts as half a win")


def _read_heading(reading: Reading, opening: re.Match[str], line: int) -> None:
    reading.set(name=tidy(opening[2])[:200].strip() or reading.event.settings.name)
    try:
        reading.set(date=day(opening[1]))
    except InputError as error:
        reading.warn(error.cause, line)


def _read_division(reading: Reading, division: Division, lines: list[tuple[int, str]]) -> None:
    high = _HIGH_WORD.fullmatch(lines[0][1].strip()) if lines and len(lines[0][1]) < 80 else None
    rows = []
    for number, line in lines[1:] if high else lines:
        with located(reading.source, number):
            rows.append(_row(line, number))
    usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0] if rows else 0
    players: dict[int, Player] = {}
    for number, row in enumerate(rows, 1):
        with located(reading.source, row.line):
            if re.fullmatch(r"(\w )?bye( ?\w| bye)?", name_key(row.name)):
                reading.warn(f"{row.name} is no player, so games against them are byes", row.line)
                continue
            players[number] = reading.add_player(Player(0, division.id, row.name), row.line)
        if len(row.cells) != usual:
            count = counted(len(row.cells), "round")
            reading.warn(f"{row.name} has {count}, and most others have {usual}", row.line)
    reading.fix_numbers(division, list(players.values()))
    for number in players:
        with located(reading.source, rows[number - 1].line):
            for index in range(len(rows[number - 1].cells)):
                _read_cell(reading, rows, players, number, index)
    reading.scored[division.id] = max((len(row.cells) for row in rows), default=0)
    if high and high[2]:
        _read_high_word(reading, list(players.values()), high, lines[0][0])


def _row(line: str, number: int) -> _Row:
    line = re.sub(
        r"^(.{19}[^\W\d])(?=\d{3,4}[ +])", r"\1 ", line
    )  # a long name may touch its score
    name, rest = line[:NAME_WIDTH], line[NAME_WIDTH:]
    check_range(len(rest) // 12, 0, MOST_ROUNDS, "the number of rounds")
    pieces = [_COLUMNS.fullmatch(rest[at : at + 9]) for at in range(0, len(rest), 9)]
    # In columns a short score may have spaces inside it, so they are tried before words.
    if pieces and len(rest) % 9 == 0 and all(pieces) and not re.search(r" \d{3,4} ", name):
        cells = [
            _Cell(x[1].strip(), _score(x[2]), int(re.sub(r"\D", "", x[3])), "+" in x[3])
            for x in filter(None, pieces)
        ]
        return _Row(name.strip(), cells, number)
    words, cells = re.sub(r"(?<=\d)\+ *|\+ +", " +", line).split(), []
    while (
        len(words) > 2 and (score := _SCORE.fullmatch(words[-2])) and _OPPONENT.fullmatch(words[-1])
    ):
        cells.append(
            _Cell(score[1] or "", int(score[2] or score[4]), int(words[-1]), "+" in words[-1])
        )
        del words[-2:]
    if odd := next((word for word in words[1:] if re.fullmatch(r"[-+]?\d\S{2,}", word)), None):
        raise MalformedError(
            f"the rounds cannot be read near {quoted(' '.join(words[-2:]) or odd)}. Each has a "
            "score and then an opponent"
        )
    return _Row(" ".join(words), cells[::-1], number)


def _score(figures: str) -> int:
    if not re.fullmatch(r" *-?\d+", figures):
        raise MalformedError(f"{quoted(figures)} is not a score")
    return int(figures)


def _read_cell(
    reading: Reading, rows: list[_Row], players: dict[int, Player], number: int, index: int
) -> None:
    row, round = rows[number - 1], index + 1
    cell = row.cells[index]
    other = rows[cell.opponent - 1] if 0 < cell.opponent <= len(rows) else None
    theirs = other.cells[index] if other and index < len(other.cells) else None
    if cell.opponent in (0, number) or (other and cell.opponent not in players):
        reading.add_game(_alone(reading, round, players[number], cell))
    elif other is None or theirs is None or theirs.opponent != number:
        kind: Kind = "bye" if cell.mark == "2" else "drawn" if cell.mark == "1" else "forfeit"
        reading.add_game(Game(round, (players[number].id,), (0,), kind, reason="Not mutual."))
        whom = f"{other.name} (line {other.line})" if other else f"player {cell.opponent}"
        reading.warn(
            f"the pairings of round {round} are not mutual: {row.name} has {whom}, who does not "
            f"have them. The result is kept, unrated and without its score of {cell.score}",
            row.line,
        )
    elif number < cell.opponent:
        marks = [
            "2" if a > b else "1" if a == b else ""
            for a, b in ((cell.score, theirs.score), (theirs.score, cell.score))
        ]
        if [one.mark.strip("0") for one in (cell, theirs)] != marks:
            reading.warn(
                f"in round {round}, the marks for a win disagree with the scores of {row.name} "
                f"({cell.score}) and {other.name} ({theirs.score}). The scores are used",
                row.line,
            )
        step = -1 if theirs.first and not cell.first else 1
        ids = (players[number].id, players[cell.opponent].id)[::step]
        scores = (cell.score, theirs.score)[::step]
        known = cell.first != theirs.first
        reading.add_game(Game(round, ids, scores, start="fixed" if known else "unknown"))


def _alone(reading: Reading, round: int, player: Player, cell: _Cell) -> Game:
    spread = reading.event.settings.bye_spread
    if cell.mark == "1":
        return Game(round, (player.id,), (0,), "drawn" if cell.score else "unplayed")
    if cell.mark == "2" or 0 < cell.score <= 100:
        return Game(round, (player.id,), (spread,), "bye")
    return Game(round, (player.id,), (-spread,), "forfeit")


def _read_high_word(
    reading: Reading, players: list[Player], high: re.Match[str], line: int
) -> None:
    holder = next((one for one in players if name_key(one.name) == name_key(high[1])), None)
    games = [game for game in reading.event.card(holder.id) if game.played] if holder else []
    if not holder or not games or len(high[2]) > 30:
        reading.warn(f"the high word {quoted(high[2])} is no player's, and was left out", line)
        return
    best = max(games, key=lambda game: game.scores[game.seat(holder.id)])
    reading.draft.change(best, words=(HighWord(holder.id, high[2].upper(), int(high[3])),))
    reading.warn(f"the high word has no round, so it is put with {holder.name}'s best game", line)
