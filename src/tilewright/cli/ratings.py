"""The `ratings` commands, which rate a series of events, publish the list, and compare lists."""

import gc
from dataclasses import asdict, replace
from functools import cache, partial
from pathlib import Path
from typing import Annotated, NamedTuple

from typer import Argument, Option, Typer

from tilewright.cli import output, publishing, table_options
from tilewright.cli.event import options
from tilewright.cli.options import Json, System, expand_wildcards
from tilewright.cli.report_pages import print_page, write_web_site
from tilewright.cli.table_options import DATED_RESULT_OPTIONS, PLAYER_OPTIONS, reads_tables
from tilewright.errors import AmbiguousError, error_source
from tilewright.files.exports import write_export
from tilewright.publishing.mirror import SiteFiles
from tilewright.rating import pages
from tilewright.rating.identify import identify_people
from tilewright.rating.offset import estimate_offset
from tilewright.rating.people import RatingListing
from tilewright.rating.period import Period
from tilewright.rating.rating_list import Career, RatingList
from tilewright.sheets.options import LayoutError, ReadOptions
from tilewright.sheets.writer import csv_bytes
from tilewright.tournament.files.spreadsheets import rating_history
from tilewright.tournament.ratings import event_periods
from tilewright.tournament.roster import RosterEntry

_START_HELP = "Starting ratings. With an Event column, each is for that event."
_Files = Annotated[
    list[Path],
    Argument(metavar="FILE...", help="Events, or sheets of games with Event and Date columns."),
]
_StartFile = Annotated[Path | None, Option("--from", metavar="FILE", help=_START_HELP)]
_StartTab = Annotated[
    str | None, Option("--from-tab", metavar="NAME", help="As --tab, for that file.")
]
_StartColumns = Annotated[
    str | None,
    Option("--from-columns", metavar="ROLE=COLUMN,...", help="As --columns, for that file."),
]
_Title = Annotated[str, Option(metavar="TEXT", help="The published list's title.")]
ratings = Typer(
    no_args_is_help=True,
    help="""Keep rating lists over a history of events.

    \b
    Examples:
      tilewright ratings list spring.event autumn.tou --system naspa --site ratings
      tilewright ratings list games.csv --system coco --from list.csv --explain "Ada Quill"
      tilewright ratings offset ours.csv theirs.csv --least-games 30
    """,
)


@ratings.command("list")
@reads_tables(*DATED_RESULT_OPTIONS)
def list_ratings(
    files: _Files,
    system: System = "naspa",
    start: _StartFile = None,
    start_tab: _StartTab = None,
    explain: Annotated[
        str | None, Option(metavar="PLAYER", help="Show this player's changes step by step.")
    ] = None,
    start_columns: _StartColumns = None,
    csv: Annotated[
        Path | None, Option("--output", "-o", metavar="OUT.csv", help="Write the list here.")
    ] = None,
    site: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write it here, with a page for each player.")
    ] = None,
    title: _Title = "Rating list",
    json: Json = False,
    *,
    table: ReadOptions,
) -> None:
    """Rate events in the order of their dates, or else in the order given.

    \b
    Example:
      tilewright ratings list spring.event autumn.tou --system naspa --output list.csv
    """
    gc.disable()  # all that is read is kept to the end, and searching it for garbage is slow
    warnings: list[str] = []
    rated = _rate(files, system, _Start(start, start_columns, start_tab), table, warnings)
    output.warn(rated.notes if json or explain else [])  # the list's page shows these itself
    careers = rated.ranked() if explain is None else [rated.career(explain)]
    if csv:
        write_export(csv, csv_bytes(pages.spreadsheet_rows(rated)), "ratings")
    if site:
        write_web_site(site, pages.static_site(title, rated))
    if json:
        players = [_career_json(career, with_steps=bool(explain)) for career in careers]
        output.print_json({"players": players, "warnings": warnings})
    else:
        print_page(pages.list_page(rated) if explain is None else pages.career_page(careers[0]))


@ratings.command()
@reads_tables(*DATED_RESULT_OPTIONS)
def publish(
    files: _Files,
    to: publishing.PublishTo,
    system: System = "naspa",
    start: _StartFile = None,
    start_tab: _StartTab = None,
    start_columns: _StartColumns = None,
    title: _Title = "Rating list",
    watch: publishing.Watch = False,
    host_key: publishing.HostKey = "",
    key_file: publishing.KeyFile = None,
    replaces: publishing.Replaces = False,
    json: Json = False,
    *,
    table: ReadOptions,
) -> None:
    """Rate events as `list` does, and mirror the list's web site to a folder or a server.

    \b
    Example:
      tilewright ratings publish spring.event autumn.tou --to sftp://ada@example.org/~/www/ratings
    """

    def load() -> SiteFiles:
        rated = _rate(files, system, _Start(start, start_columns, start_tab), table, [])
        return SiteFiles(title, cache(partial(pages.static_site, title, rated)))

    def version() -> object:
        return publishing.file_versions(
            [*map(Path, expand_wildcards(files)), *filter(None, [start])]
        )

    options = publishing.PublishOptions(to, watch, host_key, key_file, replaces, json)
    publishing.publish_site(options, f"ratings {title}", load, version)


class _Start(NamedTuple):
    """The file of starting ratings, and how to read it."""

    file: Path | None
    columns: str | None
    tab: str | None


def _rate(
    files: list[Path], system: str | None, start: _Start, table: ReadOptions, warnings: list[str]
) -> RatingList:
    periods = [
        replace(period, event=period.event and f"{number} {period.event}")
        for number, file in enumerate(expand_wildcards(files))
        for period in _periods(Path(file), table, warnings)
    ]
    listed = _starting_ratings(start.file, table, start.columns, start.tab) if start.file else []
    periods = rating_history.with_entry_ratings(periods, [entry for entry in listed if entry.event])
    starting = _listings([entry for entry in listed if not entry.event], start.file, warnings)
    periods, people, joined = identify_people(periods, starting)
    rated = RatingList(system or "", periods, people)
    warnings += joined + rated.notes
    output.warn(joined)
    return rated


def _career_json(career: Career, *, with_steps: bool) -> dict[str, object]:
    changes = [{"event": x.event} | pages.change_json(x.change, with_steps) for x in career.entries]
    return {
        "name": career.name,
        "other_names": career.person.names[1:],
        "membership": career.person.membership,
        "rating": pages.whole_rating(career.record),
        "games": career.record.games,
        "changes": changes,
    }


@ratings.command()
@reads_tables(*PLAYER_OPTIONS)
def offset(
    first: Annotated[Path, Argument(metavar="LIST", help="A sheet of names and ratings.")],
    second: Annotated[
        Path, Argument(metavar="OTHER", help="Another sheet, with some of the same players.")
    ],
    least_games: Annotated[
        int, Option(min=0, metavar="N", help="The games that a player needs on each list.")
    ] = 0,
    json: Json = False,
    *,
    table: ReadOptions,
) -> None:
    """Estimate what to add to a rating on one list to get a rating on another.

    \b
    Example:
      tilewright ratings offset ours.csv theirs.csv --least-games 30
    """
    read = partial(options.read_rating_list, table=table, named=True)
    ours, theirs = (_listings(read(path), path, []) for path in (first, second))
    found = estimate_offset(ours, theirs, least_games)
    if json:
        output.print_json(asdict(found) | {"players": len(found.players)})
    else:
        output.say_wrapped(found.in_words(first.name, second.name))


def _periods(path: Path, table: ReadOptions, warnings: list[str]) -> list[Period]:
    """Read the rating periods in an event's file, or in a spreadsheet of many events' games."""
    if path.suffix.lower() not in (".csv", ".tsv", ".xlsx", ".xls", ".ods"):
        imported = options.read_any_event(path, table)
        warnings += imported.warnings
        return event_periods(imported.event, "event")
    with options.open_spreadsheet(path, table, named=True, is_list=True) as file:
        periods = rating_history.read_periods(file, path.stem)
    warnings += (f"{path}: {warning}" for warning in file.warnings())
    return periods


def _starting_ratings(
    path: Path, table: ReadOptions, columns: str | None, tab: str | None
) -> list[RosterEntry]:
    tabs = [tab] if tab else None
    try:
        own = table_options.read_options(encoding=table.encoding, columns=columns, tab=tabs)
        return options.read_rating_list(path, own, named=True)
    except LayoutError as error:
        cause = f"{error.cause}. {table_options.advice_for(error, '--from-')}"
        raise AmbiguousError(cause, source=error.source, line=error.line) from None


def _listings(
    listed: list[RosterEntry], path: Path | None, warnings: list[str]
) -> list[RatingListing]:
    own: list[str] = []
    with error_source(str(path)):
        found = rating_history.to_listings(listed, own)
    output.warn(f"{path}: {warning}" for warning in own)
    warnings += (f"{path}: {warning}" for warning in own)
    return found
