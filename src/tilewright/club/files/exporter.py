"""All of a club's data as sheets, which import again whole."""

import json
from collections.abc import Iterator

from tilewright.club.bingos import format_bingos
from tilewright.club.files.extra_sheets import build_extra_sheets, yes
from tilewright.club.models import ClubState
from tilewright.files.zips import zip_bytes
from tilewright.sheets.writer import CellValue, csv_bytes, xlsx_bytes

_HEADINGS = ["Date", "Player 1", "Score 1", "Player 2", "Score 2", "Starter", "Word list", "Counts"]
_HEADINGS += ["Division", "Word sheet", "Bingos 1", "Bingos 2", "Note", "Deleted", "Record figures"]
_HEADINGS += ["First entered as"]


def export_workbook(book: ClubState) -> bytes:
    return xlsx_bytes({"Games": _games(book), **build_extra_sheets(book)})


def export_csv_zip(book: ClubState) -> bytes:
    sheets = {"Games": _games(book), **build_extra_sheets(book)}
    return zip_bytes({f"{name}.csv": csv_bytes(rows) for name, rows in sheets.items()})


def _games(book: ClubState) -> Iterator[list[CellValue]]:
    """Under each member's own name, even if they have been merged."""
    yield list(_HEADINGS)
    for date in sorted(book.by_date):
        for game in book.on(date):
            if game.scores:
                first, second = (book.members[player].name for player in game.players)
                held = (
                    "both"
                    if all(game.sheets)
                    else 1
                    if game.sheets[0]
                    else 2
                    if game.sheets[1]
                    else None
                )
                yield [
                    *(date, first, game.scores[0], second, game.scores[1]),
                    None if game.starter is None else game.starter + 1,
                    *(game.word_list, yes(game.counts) or "no", game.division, held),
                    *(format_bingos(game.bingos, 0), format_bingos(game.bingos, 1), game.note),
                    yes(game.state == "deleted"),
                    game.record and json.dumps(game.record),
                    game.original and _original(book, *game.original),
                ]


def _original(book: ClubState, date: str, one: int, other: int, *scores: int) -> str:
    """By which a sheet that was imported before is known again, though this game was corrected."""
    names = book.members[one].name, book.members[other].name
    return json.dumps([date, *names, *scores], ensure_ascii=False)
