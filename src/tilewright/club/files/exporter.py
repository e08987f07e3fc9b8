"""Exports a club's games, members, nights and settings as spreadsheets that can be imported."""

import json
from collections.abc import Iterator

from tilewright.club.bingos import format_bingos
from tilewright.club.files.extra_sheets import build_extra_sheets, yes
from tilewright.club.models import TEXT_COLUMNS, ClubResult, ClubState
from tilewright.files.zips import zip_bytes
from tilewright.sheets.writer import CellValue, csv_bytes, xlsx_bytes

_HEADINGS = ["Date", "Player 1", "Score 1", "Player 2", "Score 2", "Starter", "Word list", "Counts"]
_HEADINGS += ["Division", "Word sheet", "Bingos 1", "Bingos 2", "Note", "Deleted", "Record figures"]
_HEADINGS += ["First entered as"]
_HEADINGS += [x.heading for x in TEXT_COLUMNS.values() if x.heading not in _HEADINGS]
_WORD_SHEETS: dict[object, CellValue] = {(True, True): "both", (True, False): 1, (False, True): 2}


def export_workbook(state: ClubState) -> bytes:
    return xlsx_bytes({"Games": _games(state), **build_extra_sheets(state)})


def export_csv_zip(state: ClubState) -> bytes:
    sheets = {"Games": _games(state), **build_extra_sheets(state)}
    return zip_bytes({f"{name}.csv": csv_bytes(rows) for name, rows in sheets.items()})


def _games(state: ClubState) -> Iterator[list[CellValue]]:
    """Yield the rows of the Games sheet. A merged member's games stay under their own name."""
    yield list(_HEADINGS)
    for date in sorted(state.by_date):
        for game in state.results_on(date):
            if game.scores:
                yield list(map(_cells(state, game).__getitem__, _HEADINGS))


def _cells(state: ClubState, game: ClubResult) -> dict[str, CellValue]:
    date, first, second, score, against = game.entry
    return {
        "Date": date,
        "Player 1": state.members[first].name,
        "Score 1": score,
        "Player 2": state.members[second].name,
        "Score 2": against,
        "Starter": None if game.starter is None else game.starter + 1,
        "Counts": yes(game.counts) or "no",
        "Word sheet": _WORD_SHEETS.get(game.sheets),
        "Bingos 1": format_bingos(game.bingos, 0),
        "Bingos 2": format_bingos(game.bingos, 1),
        "Deleted": yes(game.state == "deleted"),
        "Record figures": game.record and json.dumps(game.record),
        "First entered as": game.original and _original(state, *game.original),
        **{column.heading: getattr(game, name) for name, column in TEXT_COLUMNS.items()},
    }


def _original(state: ClubState, date: str, first: int, second: int, *scores: int) -> str:
    """Encode a game as first entered, in JSON, so that an uncorrected sheet still matches it."""
    names = state.members[first].name, state.members[second].name
    return json.dumps([date, *names, *scores], ensure_ascii=False)
