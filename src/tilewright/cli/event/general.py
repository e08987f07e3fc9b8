"""The `event` commands that create, set up, show, undo and export a whole event."""

import time
from dataclasses import asdict, replace
from itertools import product
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tilewright.cli import output
from tilewright.cli.event import options
from tilewright.cli.event.changes import change, history_json
from tilewright.cli.event.options import File
from tilewright.cli.options import Json
from tilewright.cli.report_pages import print_page, write_for_printing, write_web_site
from tilewright.cli.table_options import RESULT_OPTIONS, reads_tables
from tilewright.errors import InputError, NotFoundError, unknown_name
from tilewright.files.disk import make_folder
from tilewright.files.exports import write_export
from tilewright.files.text import tidy
from tilewright.reports.page import Page
from tilewright.sheets.options import ReadOptions
from tilewright.tournament import setting_text, stage
from tilewright.tournament.director import event_setup
from tilewright.tournament.director import undo as undoing
from tilewright.tournament.event import Action, Event
from tilewright.tournament.event_file import EventFile
from tilewright.tournament.files import exporter, import_advice
from tilewright.tournament.files.importer import is_log_file
from tilewright.tournament.lookup import find_division
from tilewright.tournament.models import EventSettings, Prize, PrizeKind
from tilewright.tournament.pages import director_lists, index
from tilewright.tournament.pages.common import all_sections
from tilewright.wording import join_names, pluralize

_PAGES = [*index.PAGES, *director_lists.PAGES]
Assignments = Annotated[
    list[str] | None, Argument(metavar="[SETTING=VALUE]...", help="Such as bye-spread=100.")
]


def new(file: File, settings: Assignments = None) -> None:
    """Start an event.

    \b
    Example:
      tilewright event new spring.event "name=Spring Open" date=2031-03-14
    """
    changes = {"name": tidy(file.stem)} | setting_text.parse_settings(settings or [])
    EventFile.create(file, [event_setup.create_event(EventSettings(**changes))])  # type: ignore[arg-type]
    output.say(f"Created {changes['name']}. Next: tilewright event add {file} ROSTER")


@reads_tables(*RESULT_OPTIONS)
def import_event(
    source: Annotated[Path, Argument(metavar="FILE", help="Anything that `standings` reads.")],
    file: File,
    *,
    table: ReadOptions,
) -> None:
    """Start an event from another program's files.

    \b
    Example:
      tilewright event import config.tsh spring.event
    """
    if file.exists() and not source.exists():
        raise NotFoundError(f"the file to read comes first: event import {file} {source}")
    imported = options.read_any_event(source, table)
    EventFile.create(file, imported.actions)
    event = imported.event
    advice = import_advice.import_advice(event)
    output.warn(f"{tip.fact}: tilewright event set {file} {tip.setting}" for tip in advice)
    for division in event.all_divisions():
        players, rounds = len(event.field(division)), stage.last_paired(event, division)
        text = f"{pluralize(players, 'player')}, {pluralize(rounds, 'round')} paired"
        output.say(f"Division {division.name}: {text}.")
    if all(len(x.schedule) > stage.last_played(event, x) for x in event.all_divisions()):
        output.say(f"Next: tilewright event pair {file}")
    else:
        more = max(stage.last_paired(event, division) for division in event.all_divisions()) + 1
        output.say(f"Next: tilewright event schedule {file} {more}, or as many rounds as it has")


def set_settings(
    file: File,
    settings: Assignments = None,
    division: Annotated[
        str | None,
        Option(
            "--division",
            "-d",
            metavar="NAME",
            help="Set them for this division alone.",
        ),
    ] = None,
) -> None:
    """Show the settings, or change some.

    \b
    Examples:
      tilewright event set spring.event bye-spread=100
      tilewright event set spring.event session-breaks=4,8 start-rule=alternate
      tilewright event set spring.event rating-system=absp --division A
    """
    changes = setting_text.parse_settings(settings or [], of_division=division is not None)
    if division is not None:
        change(file, lambda x: event_setup.change_division(x, find_division(x, division), changes))
        return
    if settings:
        change(file, lambda x: event_setup.change_settings(x, changes))
        return
    event, rows = EventFile(file).event, []
    for name, meaning in setting_text.MEANINGS.items():
        value = setting_text.format_setting(getattr(event.settings, name))
        if choices := setting_text.choices_for(name):
            meaning += f": {join_names(choices, len(choices), 'or')}"
        rows.append((name.replace("_", "-"), value, meaning))
    for chosen, name in product(event.all_divisions(), setting_text.DIVISION_SETTINGS):
        if (own := getattr(chosen, name)) or own == 0:
            label = f"{name.replace('_', '-')} of division {chosen.name}"
            rows.append((label, setting_text.format_setting(own), ""))
    output.print_table(["Setting", "Value", "Meaning"], rows)


def prize(
    event: Event,
    kind: Annotated[
        PrizeKind,
        Argument(metavar="KIND", help="place, class, high-win, high-loss, high-word or upset."),
    ],
    award: Annotated[str, Argument(metavar="[AWARD]", help="Such as $100, or Trophy.")] = "",
    place: Annotated[int, Option(metavar="N", help="2 for second.")] = 1,
    band: Annotated[str, Option("--class", metavar="NAME", help="For a class prize.")] = "",
    remove: Annotated[bool, Option("--remove", help="Take this prize away.")] = False,
    division: options.DivisionName = None,
) -> Action:
    """Offer a prize.

    \b
    Example:
      tilewright event prize spring.event place Trophy --place 2
    """
    offered = Prize(kind, place, tidy(band) if kind == "class" else "", tidy(award))
    chosen = find_division(event, division)
    others = tuple(x for x in chosen.prizes if replace(x, award=offered.award) != offered)
    if remove and len(others) == len(chosen.prizes):
        raise NotFoundError("there is no such prize")
    prizes = others if remove else (*others, offered)
    return event_setup.change_division(event, chosen, {"prizes": prizes})


def show(
    file: File,
    page: Annotated[
        str, Argument(metavar="[PAGE]", help=f"{', '.join(_PAGES)}, or a player's name.")
    ] = "standings",
    round: options.RoundNumber = None,
    division: options.DivisionName = None,
    html: Annotated[
        Path | None,
        Option("--output", "-o", metavar="OUT.html", help="Write it here, for printing."),
    ] = None,
    json: Json = False,
) -> None:
    """Show the standings, the pairings or another page.

    \b
    Example:
      tilewright event show spring.event slips --output slips.html
    """
    event = EventFile(file).event
    chosen = None if division is None else find_division(event, division)
    if page in index.PAGES:
        shown = index.get_page(event, index.page_name(page, round, chosen.id if chosen else 0))
    elif page in director_lists.PAGES:
        title, make = director_lists.PAGES[page]
        shown = Page(title, all_sections(make, event, options.chosen_divisions(event, division)))
    else:
        try:
            player = options.typed_player(event, page, division)
            shown = index.get_page(event, f"player-{player.id}")
        except NotFoundError:
            raise unknown_name("page or player", page, _PAGES) from None
    if html:
        from tilewright.reports.rendering import render_document  # Jinja is slow to import

        _check_not_the_event(html, file)
        write_for_printing(str(html), render_document(event.settings.name, shown), json)
    elif json:
        output.print_json(asdict(shown))
    else:
        print_page(shown)


def history(
    file: File,
    top: Annotated[int, Option(min=1, metavar="N", help="How many actions to show.")] = 30,
    json: Json = False,
) -> None:
    """Show who changed what.

    \b
    Example:
      tilewright event history spring.event --top 10
    """
    actions = EventFile(file).actions
    if json:
        output.print_json({"actions": history_json(actions)[-top:]})
        return
    undone = undoing.undone_numbers(actions)
    rows = []
    for number, action in enumerate(actions, 1):
        when = time.strftime("%d %b %H:%M", time.localtime(action.when))
        mark = " (undone)" if number in undone else ""
        rows.append((number, when, action.who, action.summary + mark))
    output.print_table([">Action", "When", "Who", "What"], rows[-top:])


def undo(
    file: File,
    number: Annotated[
        int | None, Argument(metavar="[N]", help="Its number in `history`; by default, the latest.")
    ] = None,
) -> None:
    """Undo a change to the event. Undoing an undo restores the change.

    \b
    Example:
      tilewright event undo spring.event 12
    """
    event_file = EventFile(file)

    def decide(event: Event) -> Action:
        chosen = undoing.latest_undoable(event_file.actions) if number is None else number
        return undoing.undo_action(event, event_file.actions, chosen)

    change(event_file, decide)


@reads_tables(*RESULT_OPTIONS)
def export(
    file: Annotated[Path, Argument(metavar="EVENT", help="Any file that `standings` reads.")],
    format: Annotated[
        exporter.ExportFormat, Argument(metavar="FORMAT", help=f"{', '.join(exporter.FORMATS)}.")
    ],
    to: Annotated[
        Path | None,
        Argument(metavar="[FILE]", help="A file; for tsh and site, a folder or a .zip."),
    ] = None,
    division: options.DivisionName = None,
    json: Json = False,
    *,
    table: ReadOptions,
) -> None:
    """Write the event for tsh, a ratings body, a spreadsheet or a web server.

    \b
    Example:
      tilewright event export spring.event naspa
    """
    if division is not None and format != "t":
        raise InputError(f"--division is only for t. The {format} export has every division")
    event, notes = options.read_any_event(file, table).event, list[str]()
    if format in ("tsh", "site") and (to is None or to.suffix.lower() != ".zip"):
        to = to or Path(f"{exporter.file_stem(event)}-{format}")
        files = exporter.export_folder(event, format, notes)
        if any((to / name).resolve() == file.resolve() for name in files):
            raise InputError("this folder holds the event that is being read", source=str(to))
        if format == "site":
            write_web_site(to, files)
        else:
            for name, content in files.items():
                write_export(make_folder(to) / name, content, "event tsh")
    else:
        exported = exporter.export_event(event, format, division)
        to, notes = to or Path(exported.name), exported.notes
        _check_not_the_event(to, file)
        write_export(to, exported.content, f"event {format}")
    for note in notes:
        output.notice(note)
    output.wrote(to, json)


def _check_not_the_event(path: Path, source: Path) -> None:
    if path.resolve() == source.resolve() or is_log_file(path):
        raise InputError("this is an event's own file, which would be lost", source=str(path))
