"""A history of events to rate, from event files or from one sheet that covers many events."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from tilewright.errors import AmbiguousError, located
from tilewright.files.disk import read_bytes
from tilewright.rating.period import Game, Period, Record
from tilewright.sheets.cells import DateOrder, date_order, day, name_key, person_key
from tilewright.sheets.reading import LARGEST_SHEET, read_sheets
from tilewright.tournament import ratings
from tilewright.tournament.files.importing import read_event, read_result_rows
from tilewright.tournament.files.reading import Reading
from tilewright.tournament.files.result_sheets import ResultRow, round_number
from tilewright.tournament.files.roster import Listed

_SHEETS = (".csv", ".tsv", ".xlsx")


def read_periods(path: Path, order: DateOrder | None, warnings: list[str]) -> list[Period]:
    reading, rows = Reading(path.stem), None
    reading.source = str(path)
    with located(str(path)):
        if path.suffix.lower() in _SHEETS:
            sheets = read_sheets(read_bytes(path, LARGEST_SHEET, "a spreadsheet"))
            rows = read_result_rows(reading, sheets)
        if rows is None:
            imported = read_event(path)
            warnings += imported.warnings
            return ratings.periods(imported.event)
        warnings += reading.warnings
        order = date_order(((row.line, row.date) for row in rows), order)
        events: dict[tuple[str, str], list[ResultRow]] = {}
        for row in rows:
            events.setdefault((name_key(row.event), name_key(row.division)), []).append(row)
        return [_period(games, path.stem, order) for games in events.values()]


def record_of(listed: Listed) -> Record:
    games = ratings.ASSUMED_GAMES * bool(listed.rating) if listed.games is None else listed.games
    return Record(listed.rating or None, games, listed.deviation)


def records(listed: Iterable[Listed]) -> dict[str, Record]:
    found: dict[str, Listed] = {}
    for one in listed:
        if (other := found.setdefault(person_key(one.name), one)) is not one:
            raise AmbiguousError(f"{one.name} is on line {other.line} too", line=one.line)
    return {one.name: record_of(one) for one in found.values()}


def with_entry_ratings(periods: Sequence[Period], entries: Sequence[Listed]) -> list[Period]:
    """Ratings that players brought to one event from elsewhere, with no games on this list."""
    known = {
        (name_key(one.event), person_key(one.name)): replace(record_of(one), games=one.games or 0)
        for one in entries
    }
    return [
        replace(
            period,
            players={
                name: known.get((name_key(period.name), person_key(name)), record)
                for name, record in period.players.items()
            },
        )
        for period in periods
    ]


def _period(rows: list[ResultRow], file: str, order: DateOrder) -> Period:
    spellings: dict[str, str] = {}
    players: dict[str, Record] = {}
    games, byes, dates = list[Game](), Counter[str](), []
    for row in rows:
        names = [spellings.setdefault(person_key(name), name) for name in row.names]
        for name, rating in zip(names, row.ratings, strict=True):
            players.setdefault(name, record_of(Listed(name, rating)))
        with located(line=row.line):
            dates += [day(row.date, order)] if row.date else []
        round = round_number(row.round) or max((game.round for game in games[-1:]), default=1)
        if row.kind == "game" and row.scores:
            games.append(Game(round, names[0], names[1], row.scores[0], row.scores[1]))
        elif row.kind in ("bye", "drawn"):
            byes[names[0]] += 1
    name = (rows[0].event or file) + f", division {rows[0].division}" * bool(rows[0].division)
    rounds = max((game.round for game in games), default=0)
    return Period(name, players, tuple(games), rounds, min(dates, default=None), byes)
