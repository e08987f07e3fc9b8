"""Reads lists of players: rosters and rating lists, as spreadsheets or as pasted lines."""

import datetime
import re
from dataclasses import dataclass

from tilewright.errors import MalformedError, quoted
from tilewright.files.text import normalise_text
from tilewright.sheets.cells import parse_int
from tilewright.sheets.limits import player_limit_check
from tilewright.sheets.options import ReadOptions
from tilewright.sheets.players.layout import ROLES, players_kind
from tilewright.sheets.players.reader import read_players
from tilewright.sheets.players.rows import PlayerRow
from tilewright.sheets.reader import parse_text_sheet
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.tournament.models import EventPlayer
from tilewright.tournament.validation import MAX_PLAYERS

PLAYERS = players_kind(*ROLES)
MAX_LIST_PLAYERS = 100_000  # on a rating list
WESPA_NAME_WIDTH = 20  # WESPA's rating list and its .TOU files cut names to this length


@dataclass(frozen=True)
class RosterEntry:
    """One player's row in a roster or a rating list."""

    name: str
    rating: int = 0
    games: int | None = None
    membership: str = ""
    team: str = ""
    band: str = ""
    division: str = ""
    board: int = 0
    deviation: float | None = None
    event: str = ""  # the event that this rating is for, in a list that covers several
    line: int | None = None
    last_played: datetime.date | None = None
    aliases: tuple[str, ...] = ()

    def player(self, id: int, division: int) -> EventPlayer:
        details = self.rating, self.games, self.membership, self.team, self.band, self.board
        return EventPlayer(id, division, self.name, *details)


def open_table(content: bytes, options: ReadOptions, most: int = MAX_PLAYERS) -> Spreadsheet:
    """Open a roster, a rating list or a sheet of results, with a limit on its players."""
    return Spreadsheet.open(content, options, player_limit_check(most))


def read_roster(file: Spreadsheet, most: int = MAX_PLAYERS) -> list[RosterEntry]:
    """Read every player in a file, or refuse it."""
    found = []
    for row in read_players(file, PLAYERS, file.guess_layouts(PLAYERS), most):
        try:
            found.append(_entry(row))
        except MalformedError as error:
            file.add_row_error(row.place, error.cause)
    file.raise_row_errors()
    if not found:
        raise MalformedError("there are no players in this")
    return found


def typed_roster(text: str) -> Spreadsheet:
    return Spreadsheet([parse_text_sheet(normalise_text(text))])


def _entry(row: PlayerRow) -> RosterEntry:
    name, cells = row.name, row.details
    return RosterEntry(
        name,
        row.rating,
        parse_int(cells["games"], f"the career games of {name}") if "games" in cells else None,
        cells.get("membership", ""),
        cells.get("team", ""),
        cells.get("band", ""),
        cells.get("division", ""),
        parse_int(cells.get("board", "0"), f"the fixed board of {name}"),
        _deviation(cells["deviation"]) if "deviation" in cells else None,
        cells.get("event", ""),
        row.place.line,
        _date(cells.get("played", "")),
        tuple(filter(None, map(str.strip, cells.get("aliases", "").split(";"))))[:100],
    )


def _date(cell: str) -> datetime.date | None:
    """Read a date that has its year first, as on rating lists. Any other date is ignored."""
    try:
        return datetime.date.fromisoformat(cell[:10])
    except ValueError:
        return None


def _deviation(cell: str) -> float:
    if not re.fullmatch(r"[1-9][0-9]{0,2}([.,][0-9]{1,15})?", cell):
        raise MalformedError(f"the deviation {quoted(cell)} is not a number from 1 to 999")
    return float(cell.replace(",", "."))
