"""Reads a file for an event or a rating list without storing it, to show what was made of it."""

from collections.abc import Callable, Mapping
from typing import Literal

from tilewright.errors import AmbiguousError, InputError
from tilewright.sheets.options import ReadOptions
from tilewright.site.core.schemas import View
from tilewright.site.core.sheet_schemas import SheetView, sheet_view
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.importer import read_files
from tilewright.tournament.files.spreadsheets.results import read_results
from tilewright.tournament.roster import MAX_LIST_PLAYERS, RosterEntry, open_table, read_roster
from tilewright.tournament.validation import MAX_PLAYERS
from tilewright.wording import join_names, pluralize

FileKind = Literal["event", "roster", "ratings", "results"]


class FilePreview(View):
    contents: str  # in a sentence; empty if there is a problem
    sheet: SheetView


def preview(
    kind: FileKind,
    files: Mapping[str, bytes],
    options: ReadOptions,
    warn_of_copies: Callable[[Event], list[str]],
) -> FilePreview:
    reading, contents, problem = EventBuilder(options=options), "", None
    copies: list[str] = []
    try:
        if kind == "event":
            event = read_files(files, reading).event
            copies = warn_of_copies(event)
            contents = f"It has {_of_event(event)}."
        else:
            contents = f"It has {_of_sheet(kind, files, reading)}."
    except InputError as error:
        problem = error
    return FilePreview(
        contents=contents, sheet=sheet_view(reading.table, problem, copies + reading.warnings)
    )


def _of_sheet(kind: FileKind, files: Mapping[str, bytes], reading: EventBuilder) -> str:
    if len(files) > 1:
        raise AmbiguousError("choose one file")
    [content] = files.values()
    most = MAX_LIST_PLAYERS if kind == "ratings" else MAX_PLAYERS
    reading.table = file = open_table(content, reading.options, most)
    if kind == "results":
        return pluralize(sum(bool(row.scores) for row in read_results(file)), "result")
    return _of_players(read_roster(file, most))


def _of_event(event: Event) -> str:
    divisions = [
        pluralize(len(event.field(x)), "player")
        + f" and {pluralize(stage.last_paired(event, x), 'round')}"
        + (f" in division {x.name}" if len(event.divisions) > 1 else "")
        for x in event.all_divisions()
    ]
    return "; ".join(divisions)


def _of_players(players: list[RosterEntry]) -> str:
    rated = sum(bool(one.rating) for one in players)
    divisions = list(dict.fromkeys(one.division for one in players if one.division))
    where = (
        f", in division{'s' if divisions[1:] else ''} {join_names(divisions, 8)}"
        if divisions
        else ""
    )
    return f"{pluralize(len(players), 'player')}, {rated:,} with a rating{where}"
