"""Results in a spreadsheet, one game to a row."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

from tilewright.errors import AmbiguousError, MalformedError, located, quoted
from tilewright.files.text import tidy
from tilewright.sheets.cells import is_blank, maybe_whole, name_key, person_key, whole
from tilewright.sheets.columns import Columns, find_columns
from tilewright.sheets.reading import Sheet
from tilewright.tournament.files.reading import Reading
from tilewright.tournament.pieces import Division, Game, Kind, Player, kind_by_spread

FIRST = "(winner|player|player1|playera|p1|first|firstplayer|name|name1|home|you|your)s?"
SECOND = "(loser|opponent|opp|player2|playerb|p2|second|secondplayer|name2|away|player|name)s?"
_POINTS = "(score|points|pts)"
HEADINGS = {
    "round": "round|rd|rnd|r|round(no|number|#)",
    "first": f"{FIRST}(name)?",
    "second": f"{SECOND}(name)?",
    "score": f"({FIRST}|winning|own)?{_POINTS}|{_POINTS}[1a]|for|s1",
    "against": f"({SECOND}|losing|their)?{_POINTS}|{_POINTS}[2b]|against|s2",
    "rating": f"{FIRST}rating|rating[1a]?",
    "their rating": f"{SECOND}rating|rating[2b]?",
    "penalty": "penalty1",
    "their penalty": "penalty2",
    "division": "div(ision)?",
    "event": "event|tournament",
    "date": "date|day|dateplayed",
}
NOBODY: dict[str, Kind | None] = {
    "bye": None,  # the sign of the score says
    "forfeit": None,
    "tied bye": "drawn",
    "not played": "unplayed",
}
_LIKELY = range(1, 1000)
ADVICE = "a sheet of results needs headings such as Round, Player 1, Score 1, Player 2, Score 2"


@dataclass(frozen=True)
class ResultRow:
    source: str | None
    line: int
    round: str
    names: tuple[str, ...]  # one, for a bye
    scores: tuple[int, ...]
    kind: Kind
    by_forfeit: bool
    ratings: tuple[int, ...]
    penalties: tuple[int, ...]
    division: str
    event: str
    date: str


def result_columns(sheet: Sheet) -> Columns | None:
    return find_columns(
        sheet, HEADINGS, lambda x: {"first", "second", "score", "against"} <= x.keys()
    )


def result_rows(reading: Reading, columns: Columns) -> Iterator[ResultRow]:
    heading = columns.sheet.rows[columns.header][1][columns.places["first"]]
    for line, cells in columns.records():
        with located(reading.source, line):
            if not (cells["first"] and cells["second"]) and is_note(cells):
                said = " ".join(filter(None, cells.values()))
                reading.warn(f"this row is no game, and was left out: {quoted(said)}", line)
                continue
            row = _row(reading, line, cells, columns.sheet.name)
        if "winner" in heading.lower() and len(row.scores) == 2 and row.scores[0] < row.scores[1]:
            reading.warn(
                f"the winner, {row.names[0]}, has the lower score. The scores are used", line
            )
        yield row


def is_note(cells: Mapping[str, str]) -> bool:
    """Such as a total, or a line of remarks."""
    names = [name_key(cells[side]).strip(":") for side in ("first", "second") if cells[side]]
    scored = any(maybe_whole(cells[side]) is not None for side in ("score", "against"))
    return not scored or not names or names[0] in ("total", "totals", "sum", "average")


def _row(reading: Reading, line: int, cells: Mapping[str, str], sheet: str) -> ResultRow:
    sides = [
        (tidy(cells[name]), cells[score], cells.get(rating, ""), cells.get(penalty, ""))
        for name, score, rating, penalty in (
            ("first", "score", "rating", "penalty"),
            ("second", "against", "their rating", "their penalty"),
        )
    ]
    sides.sort(key=lambda side: _nobody(side[0]) in NOBODY)
    names = tuple(side[0] for side in sides)
    kind: Kind = "game"
    if not all(names):
        raise MalformedError("a name is missing. For a round with no opponent, write Bye")
    if person_key(names[0]) == person_key(names[1]) or _nobody(names[0]) in NOBODY:
        raise MalformedError(f"{names[0]} and {names[1]} are not two players")
    scores: tuple[int, ...] = ()
    if _nobody(names[1]) in NOBODY:
        against = 0 if is_blank(sides[1][1]) else whole(sides[1][1], "the bye's score")
        usual = reading.event.settings.bye_spread * (_nobody(names[1]) == "bye")
        own = (
            usual
            if usual and is_blank(sides[0][1])
            else whole(sides[0][1], f"the score of {names[0]}")
        )
        scores = (own - against,)
        kind, sides = NOBODY[_nobody(names[1])] or kind_by_spread(scores[0]), sides[:1]
    elif not all(is_blank(side[1]) for side in sides):
        scores = tuple(whole(side[1], f"the score of {side[0]}") for side in sides)
    extras = [
        tuple(
            0 if is_blank(side[at]) else whole(side[at], f"the {what} of {side[0]}")
            for side in sides
        )
        for at, what in ((2, "rating"), (3, "penalty"))
    ]
    # A workbook has a sheet for each round, or else for each division.
    round, is_round = tidy(cells.get("round", "")), re.match(r"(?i)(round|rd|r|game)\W*\d+$", sheet)
    round = round or sheet * bool(is_round)
    return ResultRow(
        source=reading.source,
        line=line,
        round=round,
        names=names[: len(sides)],
        scores=scores,
        kind=kind,
        by_forfeit=_nobody(names[1]) == "forfeit",
        ratings=extras[0],
        penalties=extras[1],
        division=tidy(cells.get("division", "")) or sheet * (not is_round),
        event=tidy(cells.get("event", "")),
        date=cells.get("date", ""),
    )


def is_nobody(name: str) -> bool:
    return _nobody(name) in NOBODY


def _nobody(name: str) -> str:
    return name_key(name).strip("()-*. ")


def round_number(label: str) -> int | None:
    return maybe_whole(re.sub(r"(?i)^(round|rd|r|game)\.? ?#?", "", label))


def put_results(reading: Reading, rows: Sequence[ResultRow]) -> None:
    divisions: dict[str, list[ResultRow]] = {}
    for row in rows:
        divisions.setdefault(name_key(row.division), []).append(row)
    for games in divisions.values():
        _put_division(reading, reading.add_division(games[0].division or "A"), games)


def _put_division(reading: Reading, division: Division, rows: list[ResultRow]) -> None:
    players: dict[str, Player] = {}
    for row in rows:
        for name, rating in zip(row.names, row.ratings, strict=True):
            if person_key(name) not in players:
                with reading.at(row.source, row.line):
                    made = Player(0, division.id, name, rating)
                    players[person_key(name)] = reading.add_player(made, row.line)
    reading.fix_numbers(division, sorted(players.values(), key=lambda player: -player.rating))
    last = max((round_number(row.round) or 0 for row in rows), default=0)
    lines: dict[tuple[int, int], ResultRow] = {}
    # Rows whose rounds are in no doubt go first, to leave the gaps that the others belong in.
    displaced = []
    for row in rows:
        ids, round = tuple(players[person_key(x)].id for x in row.names), round_number(row.round)
        clash = next((lines[round, id] for id in ids if round and (round, id) in lines), None)
        with reading.at(row.source, row.line):
            if round is not None and not clash:
                _put(reading, row, round, ids, lines)
            elif clash and _outcome(clash) == _outcome(row):
                reading.warn(f"this repeats line {clash.line}, and is counted once", row.line)
            else:
                displaced.append((row, ids, clash))
    for row, ids, clash in displaced:
        named = row.round and not clash  # such as a semifinal, which follows the numbered rounds
        rounds = count(last + 1 if named else 1)
        round = next(x for x in rounds if not any((x, id) in lines for id in ids))
        with reading.at(row.source, row.line):
            if (
                clash
                and round > last
                and dict(_outcome(clash)).keys() == dict(_outcome(row)).keys()
            ):
                raise AmbiguousError(
                    f"line {clash.line} gives this game of round {row.round} another result. "
                    "Delete the one that is wrong"
                )
            _put(reading, row, round, ids, lines)
            if clash:
                told = f"line {clash.line} has one of these players in round {row.round} too"
                reading.warn(f"{told}, so this game is counted as round {round}", row.line)
            elif named or last:
                reading.warn(f"the round {quoted(row.round)} is counted as round {round}", row.line)
    reading.scored[division.id] = max((round for round, _ in lines), default=0)


def _put(
    reading: Reading,
    row: ResultRow,
    round: int,
    ids: tuple[int, ...],
    lines: dict[tuple[int, int], ResultRow],
) -> None:
    penalties = row.penalties if any(row.penalties) else ()
    reading.add_game(Game(round, ids, row.scores, row.kind, 0, "unknown", "", penalties))
    lines.update({(round, id): row for id in ids})
    if row.kind == "game" and not all(score in _LIKELY for score in row.scores):
        reading.warn(f"{row.scores[0]} to {row.scores[1]} is unlikely, but is counted", row.line)


def _outcome(row: ResultRow) -> set[tuple[str, int]]:
    return set(zip(map(person_key, row.names), row.scores or (0, 0), strict=False))
