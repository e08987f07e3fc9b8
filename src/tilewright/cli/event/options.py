"""What the tournament commands share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from tilewright.cli import output
from tilewright.cli.table_options import report
from tilewright.errors import InputError, error_source

if TYPE_CHECKING:
    from tilewright.sheets.options import ReadOptions
    from tilewright.sheets.spreadsheet import Spreadsheet
    from tilewright.tournament import pieces
    from tilewright.tournament.event import Action, Event
    from tilewright.tournament.event_file import EventFile
    from tilewright.tournament.files.importing import Imported
    from tilewright.tournament.files.roster import Listed

File = Annotated[Path, Argument(metavar="EVENT", help="The event's file.")]
Who = Annotated[str, Argument(metavar="PLAYER", help="A number, or enough of a name.")]
Division = Annotated[
    str | None, Option("--division", "-d", metavar="NAME", help="If there are several.")
]
Round = Annotated[
    int | None,
    Option("--round", "-r", min=1, max=200, metavar="N", help="By default, the one in play."),
]
Sure = Annotated[bool, Option("--yes", "-y", help="Do it even if it looks like a slip.")]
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


def imported(path: Path, table: "ReadOptions") -> "Imported":
    from tilewright.tournament.files.importing import read_event

    found = read_event(path, table)
    report(found.layout, found.warnings)
    return found


@contextmanager
def table_file(
    path: Path, table: "ReadOptions", *, named: bool = False, is_list: bool = False
) -> "Iterator[Spreadsheet]":
    """Open a spreadsheet, and say afterwards how it was read.

    `named` is for one file of several, and `is_list` for one that covers more than an event.
    """
    from tilewright.files.disk import read_bytes
    from tilewright.sheets.sheet import MAX_SHEET_BYTES
    from tilewright.tournament.checks import MOST_PLAYERS
    from tilewright.tournament.files.roster import MOST_LISTED, open_table

    is_piped = str(path) == "-"
    with error_source(None if is_piped else str(path)):
        if not is_piped:
            content = read_bytes(path, MAX_SHEET_BYTES, "a spreadsheet")
        elif len(content := sys.stdin.buffer.read(MAX_SHEET_BYTES + 1)) > MAX_SHEET_BYTES:
            raise InputError("standard input is too large for a spreadsheet")
        yield (file := open_table(content, table, MOST_LISTED if is_list else MOST_PLAYERS))
    prefix = f"{path}: " if named else ""
    report((prefix + x for x in file.summary()), (prefix + x for x in file.warnings()))


def rating_list(path: Path, table: "ReadOptions", *, named: bool = False) -> "list[Listed]":
    from tilewright.tournament.files.roster import MOST_LISTED, read_roster

    with table_file(path, table, named=named, is_list=True) as file:
        return read_roster(file, MOST_LISTED)


def opened(path: Path) -> "EventFile":
    from tilewright.tournament.event_file import EventFile

    return EventFile(path)


def do(file: "EventFile", decide: "Callable[[Event], Action]") -> None:
    action = file.do(decide)
    output.say(f"{action.summary}." if action else "Nothing needed changing.")


def do_if_sure(file: "EventFile", decide: "Callable[[Event, bool], Action]", sure: bool) -> None:
    from tilewright.tournament.draft import DoubtError

    try:
        do(file, lambda event: decide(event, sure))
    except DoubtError as doubt:
        if not sys.stdin.isatty():
            raise InputError(f"{doubt}. If that is right, add --yes") from None
        output.say(f"{str(doubt)[0].upper()}{str(doubt)[1:]}.")
        if input("Go ahead? [y/N] ").strip().lower() not in ("y", "yes"):
            raise InputError("nothing was changed") from None
        do(file, lambda event: decide(event, True))


def player(event: "Event", typed: str, division: str | None) -> "pieces.Player":
    from tilewright.tournament.director.lookup import division_named, player_named

    return player_named(event, typed, None if division is None else division_named(event, division))


def divisions(event: "Event", name: str | None) -> "list[pieces.Division]":
    from tilewright.tournament.director.lookup import division_named

    return event.all_divisions() if name is None else [division_named(event, name)]


def round_of(event: "Event", who: "pieces.Player", round: int | None) -> int:
    from tilewright.tournament import stage

    return round or stage.on_show(event, event.divisions[who.division])
