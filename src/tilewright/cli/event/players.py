"""The `event` commands that enter, edit and withdraw players."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tilewright.cli import output
from tilewright.cli.event import options
from tilewright.cli.event.changes import change, change_if_sure
from tilewright.cli.event.options import DivisionName, File, PlayerName, Sure, typed_player
from tilewright.cli.table_options import PLAYER_OPTIONS, reads_tables
from tilewright.errors import InputError
from tilewright.files.text import tidy
from tilewright.sheets.options import ReadOptions
from tilewright.tournament.director import attendance, rating_fill_in, registration
from tilewright.tournament.event import Action, Event
from tilewright.tournament.lookup import find_division
from tilewright.tournament.roster import read_roster, typed_roster

_ENDINGS = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".rt2", ".dat")
Missed = Annotated[
    int | None, Option(metavar="SPREAD", help="Each missed round's spread; below 0 is a loss.")
]


@reads_tables(*PLAYER_OPTIONS)
def add(
    file: File,
    players: Annotated[
        list[str],
        Argument(
            metavar="ROSTER|PLAYER...", help='A file, - for standard input, or "Ada Quill 1710".'
        ),
    ],
    division: DivisionName = None,
    missed: Missed = None,
    first_round: Annotated[
        int | None, Option(min=1, metavar="N", help="The first round of a late arrival.")
    ] = None,
    sure: Sure = False,
    *,
    table: ReadOptions,
) -> None:
    """Enter players, before play or late.

    \b
    Example:
      tilewright event add spring.event roster.csv
    """
    path = Path(players[0])
    is_file = players[0] == "-" or path.suffix.lower() in _ENDINGS
    is_file = len(players) == 1 and (is_file or (len(players[0]) < 200 and path.is_file()))
    if is_file:
        with options.open_spreadsheet(path, table) as sheets:
            roster = read_roster(sheets)
    else:
        roster = read_roster(typed := typed_roster("\n".join(players)))
        output.warn(typed.warnings())

    def decide(event: Event, is_sure: bool) -> Action:
        named = all(entry.division for entry in roster) and division is None
        home = None if named else find_division(event, division)
        return registration.enter_players(event, roster, home, missed, first_round, sure=is_sure)

    change_if_sure(file, decide, sure)


@reads_tables(*PLAYER_OPTIONS)
def fill(
    file: File,
    ratings: Annotated[Path, Argument(metavar="LIST", help="A sheet, or a WESPA list.")],
    *,
    table: ReadOptions,
) -> None:
    """Fill in ratings, career games and membership from a rating list.

    \b
    Example:
      tilewright event fill spring.event ratings.csv
    """
    listed, notes = options.read_rating_list(ratings, table), list[str]()

    def decide(event: Event) -> Action:
        action, notes[:] = rating_fill_in.fill_in(event, listed)
        return action

    change(file, decide)
    for note in notes:
        output.say(note)


def edit(
    event: Event,
    who: PlayerName,
    name: Annotated[str | None, Option(metavar="TEXT", help="Their name in print.")] = None,
    rating: Annotated[int | None, Option(metavar="N", help="Their entry rating.")] = None,
    career_games: Annotated[
        int | None, Option(metavar="N", help="Rated games before the event.")
    ] = None,
    membership: Annotated[
        str | None, Option(metavar="TEXT", help="Their number with the association.")
    ] = None,
    team: Annotated[str | None, Option(metavar="TEXT", help="For team standings.")] = None,
    band: Annotated[str | None, Option("--class", metavar="TEXT", help="For class prizes.")] = None,
    board: Annotated[
        int | None, Option(metavar="N", help="Where they always play; 0 for none.")
    ] = None,
    move_to: Annotated[str | None, Option(metavar="DIVISION", help="Their new division.")] = None,
    division: DivisionName = None,
) -> Action:
    """Change a player's details.

    \b
    Example:
      tilewright event edit spring.event quill --rating 1710
    """
    texts = {"name": name, "membership": membership, "team": team, "band": band}
    numbers = {"rating": rating, "career_games": career_games, "board": board}
    changes: dict[str, object] = {k: tidy(v) for k, v in texts.items() if v is not None}
    changes |= {key: value for key, value in numbers.items() if value is not None}
    changes |= {} if move_to is None else {"division": find_division(event, move_to).id}
    return registration.change_player(event, typed_player(event, who, division), changes)


def remove(event: Event, who: PlayerName, division: DivisionName = None) -> Action:
    """Remove a player who has not played.

    \b
    Example:
      tilewright event remove spring.event quill
    """
    return registration.remove_player(event, typed_player(event, who, division))


def check_in(
    file: File,
    who: Annotated[list[str] | None, Argument(metavar="PLAYER...")] = None,
    close: Annotated[bool, Option("--close", help="Mark everyone else as absent.")] = False,
    division: DivisionName = None,
) -> None:
    """Check in the players who have arrived.

    \b
    Example:
      tilewright event check-in spring.event quill marsh
    """
    if not (who or close):
        raise InputError("name the players who have arrived, or give --close")

    def decide(event: Event) -> Action:
        players = [typed_player(event, name, division) for name in who or ()]
        return registration.check_in(event, players, True)

    if who:
        change(file, decide)
    if close:
        change(file, registration.close_check_in)


def split(
    event: Event,
    sizes: Annotated[
        list[int], Argument(metavar="SIZE", help="Sizes from the top, or how many divisions.")
    ],
) -> Action:
    """Split the field into divisions by rating.

    \b
    Example:
      tilewright event split spring.event 16 16 20
    """
    even = len(sizes) == 1 and sizes[0] != len(event.players)
    chosen = registration.even_sizes(len(event.players), sizes[0]) if even else sizes
    return registration.split_divisions(event, chosen)


def classes(
    event: Event,
    count: Annotated[int, Argument(metavar="N", help="The number of classes.")],
    division: DivisionName = None,
) -> Action:
    """Put a division into classes by rating.

    \b
    Example:
      tilewright event classes spring.event 3
    """
    return registration.assign_classes(event, find_division(event, division), count)


def withdraw(
    event: Event,
    who: PlayerName,
    start: Annotated[
        int | None, Option("--from", min=1, metavar="ROUND", help="By default, their next round.")
    ] = None,
    back: Annotated[
        int | None, Option(min=1, metavar="ROUND", help="The round in which they return.")
    ] = None,
    missed: Missed = None,
    division: DivisionName = None,
) -> Action:
    """Withdraw a player, for some rounds or for good.

    \b
    Example:
      tilewright event withdraw spring.event quill --from 5 --back 7
    """
    return attendance.withdraw(event, typed_player(event, who, division), start, back, missed)


def bring_back(
    event: Event, who: PlayerName, round: options.RoundNumber = None, division: DivisionName = None
) -> Action:
    """Bring back a player who had withdrawn.

    \b
    Example:
      tilewright event return spring.event quill
    """
    return attendance.bring_back(event, typed_player(event, who, division), round)
