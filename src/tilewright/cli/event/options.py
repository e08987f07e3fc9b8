"""The options that the tournament commands share, and the reading of their input files."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tilewright.cli.table_options import report
from tilewright.errors import InputError, error_source
from tilewright.files.disk import read_bytes
from tilewright.sheets.options import ReadOptions
from tilewright.sheets.sheet import MAX_SHEET_BYTES
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.tournament import models, stage
from tilewright.tournament.event import Event
from tilewright.tournament.files.importer import ImportedEvent, read_event
from tilewright.tournament.lookup import find_division, find_player
from tilewright.tournament.models import SwissOrder
from tilewright.tournament.roster import MAX_LIST_PLAYERS, RosterEntry, open_table, read_roster
from tilewright.tournament.validation import MAX_PLAYERS, MAX_ROUNDS

File = Annotated[Path, Argument(metavar="EVENT", help="The event's file.")]
PlayerName = Annotated[str, Argument(metavar="PLAYER", help="A number, or enough of a name.")]
DivisionName = Annotated[
    str | None,
    Option("--division", "-d", metavar="NAME", help="The division, if there are several."),
]
_ROUND_HELP = "The round; by default, the current one."
RoundNumber = Annotated[
    int | None, Option("--round", "-r", min=1, max=MAX_ROUNDS, metavar="N", help=_ROUND_HELP)
]
Sure = Annotated[bool, Option("--yes", "-y", help="Do it even if it looks like a mistake.")]
MethodName = Annotated[
    str | None,
    Option(
        "--method",
        metavar="METHOD",
        help="swiss, koth, round-robin, cop, chew, fontes, snaked-fontes, factor, halving-swiss, "
        "record, speed, balanced-speed, team-round-robin or random.",
    ),
]
Repeats = Annotated[
    int | None, Option(min=0, metavar="N", help="The most earlier meetings allowed.")
]
Lag = Annotated[
    int | None, Option(min=0, metavar="N", help="Use the standings of N rounds earlier.")
]
Factor = Annotated[
    int | None, Option(min=1, metavar="N", help="For factor pairing: how many places apart.")
]
Order = Annotated[
    SwissOrder | None,
    Option(
        "--swiss-order",
        metavar="ORDER",
        help="Who meets in a Swiss group: halves, strict-halves or neighbours.",
    ),
]


def read_any_event(path: Path, table: ReadOptions) -> ImportedEvent:
    found = read_event(path, table)
    report(found.layout, found.warnings)
    return found


@contextmanager
def open_spreadsheet(
    path: Path, table: ReadOptions, *, named: bool = False, is_list: bool = False
) -> Iterator[Spreadsheet]:
    """Open a spreadsheet, and report afterwards how it was read.

    `named` puts the file's name in the report. `is_list` allows more players than an event has.
    """
    is_piped = str(path) == "-"
    with error_source(None if is_piped else str(path)):
        if not is_piped:
            content = read_bytes(path, MAX_SHEET_BYTES, "a spreadsheet")
        elif len(content := sys.stdin.buffer.read(MAX_SHEET_BYTES + 1)) > MAX_SHEET_BYTES:
            raise InputError("standard input is too large for a spreadsheet")
        yield (file := open_table(content, table, MAX_LIST_PLAYERS if is_list else MAX_PLAYERS))
    prefix = f"{path}: " if named else ""
    report((prefix + line for line in file.summary()), (prefix + line for line in file.warnings()))


def read_rating_list(path: Path, table: ReadOptions, *, named: bool = False) -> list[RosterEntry]:
    with open_spreadsheet(path, table, named=named, is_list=True) as file:
        return read_roster(file, MAX_LIST_PLAYERS)


def typed_player(event: Event, typed: str, division: str | None) -> models.EventPlayer:
    return find_player(event, typed, None if division is None else find_division(event, division))


def chosen_divisions(event: Event, name: str | None) -> list[models.Division]:
    return event.all_divisions() if name is None else [find_division(event, name)]


def typed_game(
    event: Event, typed: str, division: str | None, round: int | None
) -> tuple[int, models.EventPlayer]:
    """Return the round and player that identify a game, by default in the round on display."""
    player = typed_player(event, typed, division)
    return round or stage.displayed_round(event, event.divisions[player.division]), player
