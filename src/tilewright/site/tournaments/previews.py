"""Shows how a file for an event or a rating list would be read, without storing anything."""

from collections.abc import Callable, Mapping

from tilewright.errors import AmbiguousError, InputError
from tilewright.sheets.options import ReadOptions
from tilewright.site.core.sheet_schemas import sheet_view
from tilewright.site.tournaments.desk_imports import max_players
from tilewright.site.tournaments.schemas import FileKind, FilePreview
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.files.importer import read_files
from tilewright.tournament.files.spreadsheets.results import read_results
from tilewright.tournament.roster import RosterEntry, open_table, read_roster
from tilewright.wording import join_names, pluralize


def preview(
    kind: FileKind,
    files: Mapping[str, bytes],
    options: ReadOptions,
    warn_of_copies: Callable[[Event], list[str]],
) -> FilePreview:
    """Describe what the files hold and how they were read, or why they cannot be read."""
    builder, contents, problem, copies = EventBuilder(options=options), "", None, []
    try:
        if kind == "event":
            event = read_files(files, builder).event
            copies = warn_of_copies(event)
            contents = f"It has {_describe_event(event)}."
        else:
            contents = f"It has {_describe_sheet(kind, files, builder)}."
    except InputError as error:
        problem = error
    sheet = sheet_view(builder.table, problem, copies + builder.warnings)
    return FilePreview(contents=contents, sheet=sheet)


def _describe_sheet(kind: FileKind, files: Mapping[str, bytes], builder: EventBuilder) -> str:
    if len(files) > 1:
        raise AmbiguousError("choose one file")
    [content] = files.values()
    builder.table = file = open_table(content, builder.options, max_players(kind))
    if kind == "results":
        return pluralize(sum(bool(row.scores) for row in read_results(file)), "result")
    return _describe_players(read_roster(file, max_players(kind)))


def _describe_event(event: Event) -> str:
    divisions = [
        pluralize(len(event.field(x)), "player")
        + f" and {pluralize(stage.last_paired(event, x), 'round')}"
        + (f" in division {x.name}" if len(event.divisions) > 1 else "")
        for x in event.all_divisions()
    ]
    return "; ".join(divisions)


def _describe_players(players: list[RosterEntry]) -> str:
    rated = sum(bool(player.rating) for player in players)
    divisions = list(dict.fromkeys(player.division for player in players if player.division))
    label = "divisions" if divisions[1:] else "division"
    where = f", in {label} {join_names(divisions, 8)}" if divisions else ""
    return f"{pluralize(len(players), 'player')}, {rated:,} with a rating{where}"
