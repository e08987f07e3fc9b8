"""`club`: statistics from a sheet, and the site's clubs from the terminal."""

import gc
import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option, Typer

from tilewright.cli import club_members, options, output, table_options
from tilewright.cli.club_options import Name, find_club, open_clubs
from tilewright.cli.report_pages import print_page, write_for_printing, write_web_site
from tilewright.cli.table_options import DATED_RESULT_OPTIONS, reads_tables
from tilewright.errors import InputError, NotFoundError, error_source
from tilewright.files.disk import read_bytes
from tilewright.files.exports import write_export
from tilewright.files.text import printable
from tilewright.sheets.options import ReadOptions
from tilewright.wording import int_if_whole, pluralize

if TYPE_CHECKING:
    from tilewright.club.files.reader import ParsedHistory
    from tilewright.club.pages.common import Club
    from tilewright.site.clubs.imports import ClubImportView

club = Typer(rich_markup_mode=None, no_args_is_help=True)
File = Annotated[str, Argument(metavar="FILE", help="A spreadsheet, or a club's export.")]
_PAGES = "all-time, season, season-YEAR, night, night-DATE, records, ratings, ladder, or a name."
_MOST_FAULTS_TOLD = 20


@club.callback()
def overview() -> None:
    """A club's statistics and history. Nights are run on the site, under Clubs.

    \b
    Examples:
      tilewright club report results.xlsx
      tilewright club import "Mill Lane" results.xlsx --new
      tilewright club export "Mill Lane" site
    """
    # A large club is millions of small objects and no garbage, and looking for some is slow.
    gc.set_threshold(1_000_000)


@club.command()
@reads_tables(*DATED_RESULT_OPTIONS, "date")
def report(
    file: File,
    page: Annotated[str, Option(metavar="PAGE", help=_PAGES)] = "all-time",
    season_start: Annotated[int | None, Option(metavar="MONTH", help="From 1 to 12.")] = None,
    minimum: Annotated[
        int | None, Option("--least-games", metavar="N", help="To be ranked; 1 by default.")
    ] = None,
    system: options.System = None,
    site: Annotated[Path | None, Option(metavar="FOLDER", help="Write all pages here.")] = None,
    json: options.Json = False,
    *,
    table: ReadOptions,
) -> None:
    """Print a sheet's statistics. Nothing is stored, and rows that cannot be read are reported.

    \b
    Examples:
      tilewright club report results.csv --date-order dmy
      tilewright club report results.csv --page season --season-start 9 --least-games 20
    """
    from dataclasses import replace

    from tilewright.club.files.importer import plan_import
    from tilewright.club.models import ClubSettings, ClubState
    from tilewright.club.pages.common import Club
    from tilewright.club.pages.contents import build_static_site
    from tilewright.club.settings import validate_settings

    history = _read(file, table, or_today=True)
    book = ClubState(ClubSettings(Path(file).stem or "club", minimum=1))
    with error_source(file):
        book = book.after(plan_import(book, history).change)
        if not history.games:
            raise InputError(
                "it has no game that can be read" + "".join(f". {x}" for x in history.faults[:1])
            )
    given = {"season_start": season_start, "minimum": minimum, "system": system}
    settings = replace(book.settings, **{x: y for x, y in given.items() if y is not None})  # type: ignore[arg-type]
    found = Club(replace(book, settings=validate_settings(settings)))
    for warning in _alike(found):
        history.file.warning_list.add(warning, "names that are alike")
    faults = [f"{fault}. It was left out" for fault in history.faults]
    if site:
        write_web_site(site, build_static_site(found))
    _show(found, page, json, faults + history.warnings)
    _report(history, faults)


@club.command("import")
@reads_tables(*DATED_RESULT_OPTIONS, "date")
def take_in(
    name: Name,
    file: File,
    new: Annotated[bool, Option("--new", help="Start a club of this name.")] = False,
    preview: Annotated[bool, Option("--preview", help="Store nothing.")] = False,
    skip_bad: Annotated[
        bool, Option("--skip-bad", help="Leave out rows that cannot be read.")
    ] = False,
    similar_rows: Annotated[
        Literal["auto", "correct", "add"],
        Option(
            help="Whether a row that is like one of the club's games corrects it or is added. "
            "By default it corrects only if the sheet is plainly a new version of an earlier one."
        ),
    ] = "auto",
    json: options.Json = False,
    *,
    table: ReadOptions,
) -> None:
    """Add a sheet's games to a club, and correct those that the sheet has since corrected.

    Whatever was entered or corrected by hand is kept.

    \b
    Example:
      tilewright club import "Mill Lane" results.xlsx --new
    """
    from functools import partial

    from tilewright.club.files.importer import plan_import
    from tilewright.club.models import ClubSettings, ClubState
    from tilewright.club.settings import validate_settings
    from tilewright.lexicon.registry import default_name
    from tilewright.site.clubs import imports

    read = _read(file, table, or_today=False)
    with open_clubs() as (_, books):
        id = find_club(books, name, needed=not new)
        is_new = not (id or preview)
        with error_source(file):
            if read.faults and not (skip_bad or preview):
                _report(read, read.faults)
                cause = (
                    f"{pluralize(len(read.faults), 'row')} cannot be read, so nothing was stored"
                )
                raise InputError(f"{cause}. Mend the sheet, or use --skip-bad")
            if preview:
                book = books.get(id).book if id else ClubState()
                told = imports.preview_import(read, plan_import(book, read, similar_rows))
            else:
                id = id or books.create(
                    validate_settings(ClubSettings(name, word_list=default_name())), None
                )
                change = partial(books.change, id)
                told = imports.store_import(
                    change, read, skip_bad=skip_bad, similar_rows=similar_rows
                )
    _report(read, read.faults)
    if json:
        output.print_json(
            told.model_dump(exclude={"doubt", "headings", "sample", "sheet"})
            | {"club": id, "layout": told.sheet.summary}
        )
        return
    span = f", from {told.dates[0]} to {told.dates[1]}" if told.dates else ""
    output.say(f"It has {pluralize(told.new + told.known, 'game')}{span}.")
    output.say(
        f"{'Would add' if preview else 'Added'} {told.new:,}; the club had {told.known:,} already."
    )
    if told.corrected:
        output.say(f"{'Would correct' if preview else 'Corrected'} {told.corrected:,}:")
        _list(told.corrections)
    if told.kept:
        output.say("What was entered by hand is kept:")
        _list(told.kept)
    if told.similar:
        output.say("These rows are taken for new games, though the club has games like them:")
        _list(told.similar)
    if told.similar and similar_rows == "auto":
        first = "" if preview else f"undo import {told.batch} with `club undo-import`, and "
        output.say_wrapped(f"If they are corrections, {first}import with --similar-rows correct.")
    if is_new:
        output.say_wrapped(
            f"{name} is now under Clubs on the site. The site's owner runs it, and can add other "
            "organisers. If it has no owner yet, `tilewright serve` prints a link to become one."
        )


@club.command("undo-import")
def undo_import(
    name: Name,
    number: Annotated[int | None, Argument(metavar="[NUMBER]")] = None,
    uncertain: Annotated[
        Literal["keep", "remove"] | None,
        Option(help="For games that a later import by version 0.1.0 may have had too."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Undo one of a club's imports; or with no number, list them.

    Games that have been edited since, or that another import has too, stay.

    \b
    Example:
      tilewright club undo-import "Mill Lane" 2
    """
    from tilewright.club.files.undo import plan_undo
    from tilewright.site.clubs import imports

    with open_clubs() as (_, books):
        book = books.get(id := find_club(books, name)).book
        if number is None:
            _list_imports(imports.list_imports(book), json)
            return
        done = imports.preview_undo(book, number)
        if done.uncertain and not uncertain:
            raise InputError(
                f"a later import may have had {pluralize(done.uncertain, 'game')} of this one too, "
                "which version 0.1.0 did not record. Nothing was undone. Give --uncertain keep, "
                "or --uncertain remove if no later sheet had them"
            )
        books.change(
            id, lambda x: plan_undo(x.book, number, remove_uncertain=uncertain == "remove")
        )
    removed = done.removed + (done.uncertain if uncertain == "remove" else 0)
    kept = done.kept + (done.uncertain if uncertain == "keep" else 0)
    if json:
        output.print_json({"removed": removed, "reverted": done.reverted, "kept": kept})
    else:
        taken_back = f", and took back {pluralize(done.reverted, 'correction')}"
        output.say(
            f"Took out {pluralize(removed, 'game')} and kept {kept:,}"
            f"{taken_back if done.reverted else ''}."
        )


for command in (club_members.members, club_members.merge, club_members.split):
    club.command()(command)


@club.command()
def show(
    name: Annotated[str | None, Argument(metavar="[CLUB]")] = None,
    page: Annotated[str, Argument(metavar="[PAGE]", help=_PAGES)] = "season",
    json: options.Json = False,
) -> None:
    """Print one of a club's pages; or with no name, list the clubs.

    \b
    Example:
      tilewright club show "Mill Lane" night
    """
    with open_clubs() as (_, books):
        if name is not None:
            _show(books.get(find_club(books, name)), page, json, [])
        elif json:
            output.print_json(
                {"clubs": [{"id": id, "name": x.name} for id, x in books.listed().items()]}
            )
        else:
            output.print_table(
                ("Club", "Where", "When"),
                ((x.name, x.venue, x.time) for x in books.listed().values()),
            )


@club.command()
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
    with open_clubs() as (_, books):
        found = books.get(find_club(books, name))
    if ending in (".xlsx", ".zip"):
        make = exporter.export_workbook if ending == ".xlsx" else exporter.export_csv_zip
        write_export(target, make(found.book), "club")
    elif ending and not os.path.isdir(target):
        raise InputError("name an .xlsx, a .zip for CSV files, or a folder", source=target)
    else:
        write_web_site(Path(target), build_static_site(found))
    output.wrote(target, json)


@club.command("score-sheet")
def score_sheet(
    file: Annotated[str, Argument(metavar="OUT.html")],
    paper: Annotated[
        Literal["a4", "letter"], Option(case_sensitive=False, help="Its size.")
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


def _read(file: str, table: ReadOptions, *, or_today: bool) -> "ParsedHistory":
    from tilewright.club.files.reader import read_history
    from tilewright.sheets.sheet import MAX_SHEET_BYTES

    with error_source(file):
        content = read_bytes(file, MAX_SHEET_BYTES, "a spreadsheet")
        history = read_history(content, table, or_today=or_today)
        if history.doubt:
            raise history.doubt
    return history


def _show(found: "Club", page: str, json: bool, warnings: list[str]) -> None:
    from tilewright.club.pages import contents, night, seasons

    try:
        contents.build_page(found, named := contents.resolve_page_name(found, page))
    except NotFoundError as error:
        raise NotFoundError(f"{error.cause}. A page is {_PAGES}") from None
    page = named
    if json:
        ranked = seasons.rank_players(
            found, found.ledger.totals(contents.date_range_of(found, page))
        )
        players = [
            {
                "name": found.book.name(id),
                "games": x.games,
                "wins": int_if_whole(x.wins),
                "spread": x.spread,
            }
            | {"average": x.average, "high_game": x.high_game, "nights": x.visits}
            for id, x in ranked
        ]
        output.print_json({"players": players, "warnings": warnings})
        return
    if page.startswith("night-"):
        print(
            "\n".join(
                map(printable, night.night_text(found, page.removeprefix("night-")).splitlines())
            )
        )
    else:
        for one in contents.iter_page_parts(found, page):
            print_page(one)


def _alike(found: "Club") -> list[str]:
    from tilewright.club.merging import find_similar_members

    pairs = (map(found.book.name, pair) for pair in find_similar_members(found.ledger))
    return [f"{' and '.join(pair)} are counted as two people, but may be one" for pair in pairs]


def _list_imports(imports: list["ClubImportView"], json: bool) -> None:
    if json:
        output.print_json({"imports": [one.model_dump() for one in imports]})
    else:
        rows = ((x.batch, x.games, x.known, x.first, x.last) for x in imports)
        output.print_table((">Number", ">Added", ">Had already", "From", "To"), rows)


def _list(lines: list[str]) -> None:
    for line in lines[:_MOST_FAULTS_TOLD]:
        output.say(f"  {line}")
    if len(lines) > _MOST_FAULTS_TOLD:
        output.say("  There are more, which --json lists.")


def _report(history: "ParsedHistory", faults: list[str]) -> None:
    table_options.report(history.file.summary(), faults[:_MOST_FAULTS_TOLD])
    if (more := len(faults) - _MOST_FAULTS_TOLD) > 0:
        output.notice(f"{pluralize(more, 'more row')} cannot be read, which --json lists.")
    output.warn(history.warnings)
