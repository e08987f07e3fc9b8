"""What the tournament commands share."""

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
from tilewright.tournament import pieces, stage
from tilewright.tournament.checks import MOST_PLAYERS, MOST_ROUNDS
from tilewright.tournament.director.lookup import division_named, player_named
from tilewright.tournament.event import Event
from tilewright.tournament.files.importing import Imported, read_event
from tilewright.tournament.files.roster import MOST_LISTED, Listed, open_table, read_roster

File = Annotated[Path, Argument(metavar="EVENT", help="The event's file.")]
Who = Annotated[str, Argument(metavar="PLAYER", help="A number, or enough of a name.")]
Division = Annotated[
    str | None,
    Option("--division", "-d", metavar="NAME", help="The division, if there are several."),
]
Round = Annotated[
    int | None,
    Option(
        "--round",
        "-r",
        min=1,
        max=MOST_ROUNDS,
        metavar="N",
        help="The round; by default, the current one.",
    ),
]
Sure = Annotated[bool, Option("--yes", "-y", help="Do it even if it looks like a mistake.")]
Method = Annotated[
    str | None,
    Option(
        "--method",
        metavar="METHOD",
        help="swiss, koth, round-robin, cop, chew, fontes, factor, halving-swiss, record, speed, "
        "balanced-speed, team-round-robin or random.",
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


def imported(path: Path, table: ReadOptions) -> Imported:
    found = read_event(path, table)
    report(found.layout, found.warnings)
    return found


@contextmanager
def table_file(
    path: Path, table: ReadOptions, *, named: bool = False, is_list: bool = False
) -> Iterator[Spreadsheet]:
    """Open a spreadsheet, and say afterwards how it was read.

    `named` is for one file of several, and `is_list` for one that covers more than an event.
    """
    is_piped = str(path) == "-"
    with error_source(None if is_piped else str(path)):
        if not is_piped:
            content = read_bytes(path, MAX_SHEET_BYTES, "a spreadsheet")
        elif len(content := sys.stdin.buffer.read(MAX_SHEET_BYTES + 1)) > MAX_SHEET_BYTES:
            raise InputError("standard input is too large for a spreadsheet")
        yield (file := open_table(content, table, MOST_LISTED if is_list else MOST_PLAYERS))
    prefix = f"{path}: " if named else ""
    report((prefix + x for x in file.summary()), (prefix + x for x in file.warnings()))


def rating_list(path: Path, table: ReadOptions, *, named: bool = False) -> list[Listed]:
    with table_file(path, table, named=named, is_list=True) as file:
        return read_roster(file, MOST_LISTED)


def find_player(event: Event, typed: str, division: str | None) -> pieces.Player:
    return player_named(event, typed, None if division is None else division_named(event, division))


def divisions(event: Event, name: str | None) -> list[pieces.Division]:
    return event.all_divisions() if name is None else [division_named(event, name)]


def find_game(
    event: Event, typed: str, division: str | None, round: int | None
) -> tuple[int, pieces.Player]:
    """Return the round and player that identify a game, by default in the round on display."""
    player = find_player(event, typed, division)
    return round or stage.on_show(event, event.divisions[player.division]), player
