"""`club import` and `club undo-import`."""

from functools import partial
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from tilewright.cli import options, output, table_options
from tilewright.cli.club.options import File, Name, find_club, open_clubs
from tilewright.cli.table_options import DATED_RESULT_OPTIONS, reads_tables
from tilewright.errors import InputError, error_source
from tilewright.files.disk import read_bytes
from tilewright.sheets.options import ReadOptions
from tilewright.wording import pluralize

if TYPE_CHECKING:
    from tilewright.club.files.reader import ParsedHistory
    from tilewright.site.clubs.schemas import ClubImportView

_MAX_LISTED = 20


@reads_tables(*DATED_RESULT_OPTIONS, "date")
def import_sheet(
    name: Name,
    file: File,
    new: Annotated[bool, Option("--new", help="Start a club of this name.")] = False,
    preview: Annotated[bool, Option("--preview", help="Store nothing.")] = False,
    skip_bad: Annotated[bool, Option("--skip-bad", help="Skip unreadable rows.")] = False,
    similar_rows: Annotated[
        Literal["auto", "correct", "add"],
        Option(
            help="Whether a row similar to one of the club's games corrects it or is added. "
            "By default it corrects only if the sheet is plainly a new version of an earlier one."
        ),
    ] = "auto",
    json: options.Json = False,
    *,
    table: ReadOptions,
) -> None:
    """Add a spreadsheet's games to a club, and update any that have changed since an import.

    Whatever was entered or corrected by hand is kept.

    \b
    Example:
      tilewright club import "Mill Lane" results.xlsx --new
    """
    from tilewright.club.files.importer import plan_import
    from tilewright.club.models import ClubSettings, ClubState
    from tilewright.club.settings import validate_settings
    from tilewright.lexicon.registry import default_name
    from tilewright.site.clubs import imports

    history = read_sheet(file, table, or_today=False)
    with open_clubs() as (_, repository):
        id = find_club(repository, name, needed=not new)
        is_new = not (id or preview)
        with error_source(file):
            if history.faults and not (skip_bad or preview):
                print_problems(history, history.faults)
                cause = f"{pluralize(len(history.faults), 'row')} cannot be read"
                advice = "Mend the sheet, or use --skip-bad"
                raise InputError(f"{cause}, so nothing was stored. {advice}")
            if preview:
                state = repository.get(id).state if id else ClubState()
                summary = imports.preview_import(history, plan_import(state, history, similar_rows))
            else:
                settings = ClubSettings(name, word_list=default_name())
                id = id or repository.create(validate_settings(settings), None)
                change = partial(repository.change, id)
                summary = imports.store_import(change, history, similar_rows, skip_bad=skip_bad)
    print_problems(history, history.faults)
    if json:
        fields = summary.model_dump(exclude={"doubt", "headings", "sample", "sheet"})
        output.print_json(fields | {"club": id, "layout": summary.sheet.summary})
        return
    span = f", from {summary.dates[0]} to {summary.dates[1]}" if summary.dates else ""
    output.say(f"It has {pluralize(summary.new + summary.known, 'game')}{span}.")
    added, corrected = ("Would add", "Would correct") if preview else ("Added", "Corrected")
    output.say(f"{added} {summary.new:,}; the club had {summary.known:,} already.")
    _print_list(f"{corrected} {summary.corrected:,}:", summary.corrections)
    _print_list("What was entered by hand is kept:", summary.kept)
    _print_list("These rows are added as new, though the club has similar games:", summary.similar)
    if summary.similar and similar_rows == "auto":
        first = "" if preview else f"undo import {summary.batch} with `club undo-import`, and "
        output.say_wrapped(f"If they are corrections, {first}import with --similar-rows correct.")
    if is_new:
        output.say_wrapped(
            f"{name} is now under Clubs on the site. The site's owner runs it, and can add other "
            "organisers. If it has no owner yet, `tilewright serve` prints a link to become one."
        )


def undo_import(
    name: Name,
    number: Annotated[int | None, Argument(metavar="[NUMBER]")] = None,
    uncertain: Annotated[
        Literal["keep", "remove"] | None,
        Option(help="For games that a later import by version 0.1.0 may have had too."),
    ] = None,
    json: options.Json = False,
) -> None:
    """Undo one of a club's imports, or list them if no number is given.

    Games that have been edited since, or that another import has too, stay.

    \b
    Example:
      tilewright club undo-import "Mill Lane" 2
    """
    from tilewright.club.files.undo import plan_undo
    from tilewright.site.clubs import imports

    with open_clubs() as (_, repository):
        state = repository.get(id := find_club(repository, name)).state
        if number is None:
            _print_imports(imports.list_imports(state), json)
            return
        done = imports.preview_undo(state, number)
        if done.uncertain and not uncertain:
            raise InputError(
                f"a later import may have had {pluralize(done.uncertain, 'game')} of this one too, "
                "which version 0.1.0 did not record. Nothing was undone. Give --uncertain keep, "
                "or --uncertain remove if no later sheet had them"
            )
        removes = uncertain == "remove"
        repository.change(id, lambda club: plan_undo(club.state, number, remove_uncertain=removes))
    removed = done.removed + (done.uncertain if removes else 0)
    kept = done.kept + (done.uncertain if uncertain == "keep" else 0)
    also = f", and took back {pluralize(done.reverted, 'correction')}" if done.reverted else ""
    text = f"Took out {pluralize(removed, 'game')} and kept {kept:,}{also}."
    output.print_result(json, {"removed": removed, "reverted": done.reverted, "kept": kept}, text)


def read_sheet(file: str, table: ReadOptions, *, or_today: bool) -> "ParsedHistory":
    from tilewright.club.files.reader import read_history
    from tilewright.sheets.sheet import MAX_SHEET_BYTES

    with error_source(file):
        content = read_bytes(file, MAX_SHEET_BYTES, "a spreadsheet")
        history = read_history(content, table, or_today=or_today)
        if history.doubt:
            raise history.doubt
    return history


def print_problems(history: "ParsedHistory", faults: list[str]) -> None:
    table_options.report(history.file.summary(), faults[:_MAX_LISTED])
    if (more := len(faults) - _MAX_LISTED) > 0:
        output.notice(f"{pluralize(more, 'more row')} cannot be read, which --json lists.")
    output.warn(history.warnings)


def _print_imports(imports: list["ClubImportView"], json: bool) -> None:
    if json:
        output.print_json({"imports": [imported.model_dump() for imported in imports]})
    else:
        rows = ((x.batch, x.games, x.known, x.first, x.last) for x in imports)
        output.print_table((">Number", ">Added", ">Had already", "From", "To"), rows)


def _print_list(title: str, lines: list[str]) -> None:
    if lines:
        output.say(title)
    for line in lines[:_MAX_LISTED]:
        output.say(f"  {line}")
    if len(lines) > _MAX_LISTED:
        output.say("  There are more, which --json lists.")
