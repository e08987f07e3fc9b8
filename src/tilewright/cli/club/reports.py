"""`club report`, `club show`, `club export` and `club score-sheet`."""

import os
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from tilewright.cli import options, output
from tilewright.cli.club.imports import print_problems, read_sheet
from tilewright.cli.club.options import File, Name, find_club, open_clubs
from tilewright.cli.report_pages import print_page, write_for_printing, write_web_site
from tilewright.cli.table_options import DATED_RESULT_OPTIONS, reads_tables
from tilewright.errors import InputError, NotFoundError, error_source
from tilewright.files.exports import write_export
from tilewright.files.text import printable
from tilewright.sheets.options import ReadOptions
from tilewright.wording import int_if_whole

if TYPE_CHECKING:
    from tilewright.club.club import Club

_PAGES = "all-time, season, season-YEAR, night, night-DATE, records, ratings, ladder, or a name."


@reads_tables(*DATED_RESULT_OPTIONS, "date")
def report(
    file: File,
    page: Annotated[str, Option(metavar="PAGE", help=_PAGES)] = "all-time",
    season_start: Annotated[int | None, Option(metavar="MONTH", help="From 1 to 12.")] = None,
    minimum: Annotated[
        int | None,
        Option("--least-games", metavar="N", help="Games needed to be ranked; 1 by default."),
    ] = None,
    system: options.System = None,
    site: Annotated[Path | None, Option(metavar="FOLDER", help="Write all pages here.")] = None,
    json: options.Json = False,
    *,
    table: ReadOptions,
) -> None:
    """Print statistics from a spreadsheet of games, and any unreadable rows. Nothing is stored.

    \b
    Examples:
      tilewright club report results.csv --date-order dmy
      tilewright club report results.csv --page season --season-start 9 --least-games 20
    """
    from tilewright.club.club import Club
    from tilewright.club.files.importer import plan_import
    from tilewright.club.merging import find_similar_members
    from tilewright.club.models import ClubSettings, ClubState
    from tilewright.club.pages.contents import build_static_site
    from tilewright.club.settings import validate_settings

    history = read_sheet(file, table, or_today=True)
    state = ClubState(ClubSettings(Path(file).stem or "club", minimum=1))
    with error_source(file):
        state = state.apply(plan_import(state, history).change)
        if not history.games:
            raise InputError(". ".join(["it has no game that can be read", *history.faults[:1]]))
    given = {"season_start": season_start, "minimum": minimum, "system": system}
    settings = replace(state.settings, **{x: y for x, y in given.items() if y is not None})  # type: ignore[arg-type]
    club = Club(replace(state, settings=validate_settings(settings)))
    for pair in find_similar_members(club.stats):
        text = f"{' and '.join(map(state.name, pair))} are counted as two people, but may be one"
        history.file.warning_list.add(text, "names that are alike")
    faults = [f"{fault}. It was left out" for fault in history.faults]
    if site:
        write_web_site(site, build_static_site(club))
    _print_page(club, page, json, faults + history.warnings)
    print_problems(history, faults)


def show(
    name: Annotated[str | None, Argument(metavar="[CLUB]")] = None,
    page: Annotated[str, Argument(metavar="[PAGE]", help=_PAGES)] = "season",
    json: options.Json = False,
) -> None:
    """Print one of a club's pages, or list the clubs if none is named.

    \b
    Example:
      tilewright club show "Mill Lane" night
    """
    with open_clubs() as (_, repository):
        if name is not None:
            _print_page(repository.get(find_club(repository, name)), page, json, [])
            return
        clubs = repository.list_settings()
    if json:
        output.print_json({"clubs": [{"id": id, "name": x.name} for id, x in clubs.items()]})
    else:
        rows = ((x.name, x.venue, x.time) for x in clubs.values())
        output.print_table(("Club", "Where", "When"), rows)


def export(
    name: Name,
    target: Annotated[str, Argument(metavar="OUT.xlsx|OUT.zip|FOLDER")],
    json: options.Json = False,
) -> None:
    """Write all of a club's data as a workbook or a ZIP of CSV files, or its pages to a folder.

    \b
    Examples:
      tilewright club export "Mill Lane" mill-lane.xlsx
      tilewright club export "Mill Lane" site
    """
    from tilewright.club.files import exporter
    from tilewright.club.pages.contents import build_static_site

    ending = os.path.splitext(target)[1].lower()
    with open_clubs() as (_, repository):
        club = repository.get(find_club(repository, name))
    if ending in (".xlsx", ".zip"):
        make = exporter.export_workbook if ending == ".xlsx" else exporter.export_csv_zip
        write_export(target, make(club.state), "club")
    elif ending and not os.path.isdir(target):
        raise InputError("name an .xlsx, a .zip for CSV files, or a folder", source=target)
    else:
        write_web_site(Path(target), build_static_site(club))
    output.wrote(target, json)


def score_sheet(
    file: Annotated[str, Argument(metavar="OUT.html")],
    paper: Annotated[
        Literal["a4", "letter"], Option(case_sensitive=False, help="The paper size.")
    ] = "a4",
    tiles: options.TilesName = None,
    json: options.Json = False,
) -> None:
    """Write a score sheet with a tile-tracking grid, to print from a browser.

    \b
    Example:
      tilewright club score-sheet sheet.html --paper letter --tiles french
    """
    from tilewright.club import score_sheet
    from tilewright.tiles.catalogue import load_tile_set

    sheet = score_sheet.render_score_sheet(load_tile_set(tiles or "english"), paper, alone=True)
    write_for_printing(file, sheet, json)


def _print_page(club: "Club", page: str, json: bool, warnings: list[str]) -> None:
    from tilewright.club.pages import contents, night, seasons

    page = contents.resolve_page_name(club, page)
    try:
        contents.build_page(club, page)
    except NotFoundError as error:
        error.add_hint(f"A page is {_PAGES}")
        raise
    if json:
        totals = club.stats.totals(contents.date_range_of(club, page))
        players = [
            {"name": club.state.name(id), "games": x.games, "wins": int_if_whole(x.wins)}
            | {"spread": x.spread, "average": x.average}
            | {"high_game": x.high_game, "nights": x.visits}
            for id, x in seasons.rank_players(club, totals)
        ]
        output.print_json({"players": players, "warnings": warnings})
    elif page.startswith("night-"):
        for line in night.night_text(club, page.removeprefix("night-")).splitlines():
            print(printable(line))
    else:
        for part in contents.iter_page_parts(club, page):
            print_page(part)
