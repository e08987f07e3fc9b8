"""Exports an event in any format, with notes on what that format cannot hold."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from tilewright.errors import IllegalError, InputError, quoted
from tilewright.files.zips import zip_bytes
from tilewright.names import name_key
from tilewright.sheets.writer import CellValue, csv_bytes, xlsx_bytes
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.files.export_losses import loss_notes
from tilewright.tournament.files.spreadsheets.results import NO_OPPONENT_KINDS
from tilewright.tournament.files.tou.tou_writer import tou_text
from tilewright.tournament.files.tsh import tsh_writer
from tilewright.tournament.lookup import find_division
from tilewright.tournament.pages.attachments import EventAttachments
from tilewright.tournament.pages.web_site import static_site
from tilewright.tournament.standings import standings
from tilewright.wording import int_if_whole, join_names, pluralize

ExportFormat = Literal[
    "naspa", "tou", "tsh", "t", "archive", "csv", "standings", "roster", "xlsx", "site"
]
FORMATS: dict[ExportFormat, tuple[str, str]] = {
    "naspa": ("-naspa.txt", "NASPA ratings submission"),
    "tou": (".tou", "AuPair file, which WESPA takes"),
    "tsh": ("-tsh.zip", "tsh event: config.tsh and its .t files"),
    "t": (".t", "One division, for tsh"),
    "archive": (".tsh", "tsh archive, in one file"),
    "csv": ("-results.csv", "Results as CSV, one game to a row"),
    "standings": ("-standings.csv", "Standings as CSV"),
    "roster": ("-roster.csv", "Roster as CSV"),
    "xlsx": (".xlsx", "Excel workbook of results, standings and roster"),
    "site": ("-site.zip", "Web site, to put on any server"),
}
_NO_OPPONENT_NAMES = {
    "bye": "Bye",
    "forfeit": "Forfeit",
    "drawn": "Tied bye",
    "unplayed": "Not played",
}


@dataclass(frozen=True)
class ExportedFile:
    name: str
    content: bytes
    notes: list[str]


def file_stem(event: Event) -> str:
    return re.sub(r"\W+", "-", event.settings.name.lower())[:60].strip("-") or "event"


def export_event(event: Event, format: ExportFormat, division: str | None = None) -> ExportedFile:
    """Export an event as one file. `division` is only for the `t` format, which holds just one."""
    notes: list[str] = []
    name = tsh_writer.file_name(file_stem(event), FORMATS[format][0])
    if format in ("naspa", "tou"):
        _check_finished(event, notes, whole=format == "naspa")
    if format not in ("tsh", "site"):
        notes += loss_notes(event, format)
    match format:
        case "naspa":
            content = tsh_writer.naspa_submission(event, notes)
        case "tou":
            content = _encode_tou(tou_text(event, notes))
        case "t":
            chosen = find_division(event, division)
            name = tsh_writer.file_name(re.sub(r"\W+", "-", chosen.name.lower()), ".t")
            content = tsh_writer.division_file(event, chosen, notes)
        case "archive":
            content = tsh_writer.archive(event, notes)
        case "tsh" | "site":
            content = zip_bytes(export_folder(event, format, notes))
        case "xlsx":
            content = xlsx_bytes({title: rows(event) for title, rows in _SHEETS.values()})
        case _:
            content = csv_bytes(_SHEETS[format][1](event))
    return ExportedFile(name, content, notes)


def export_site(
    event: Event, attached: EventAttachments, attached_files: Mapping[str, bytes]
) -> ExportedFile:
    """Export an event's web site as a ZIP, with the games and pictures that a site has for it."""
    name = tsh_writer.file_name(file_stem(event), FORMATS["site"][0])
    content = zip_bytes({**static_site(event, attached), **attached_files})
    return ExportedFile(name, content, loss_notes(event, "site"))


def export_folder(
    event: Event, format: Literal["tsh", "site"], notes: list[str]
) -> dict[str, bytes]:
    """Return the files of a tsh or web site export, by name. Add any warnings to `notes`."""
    notes += loss_notes(event, format)
    return tsh_writer.event_folder(event, notes) if format == "tsh" else static_site(event)


def _check_finished(event: Event, notes: list[str], *, whole: bool) -> None:
    """Refuse an export for rating if results are missing. `whole` checks unstarted rounds too."""
    if not any(game.played for game in event.all_games()):
        raise IllegalError("no game has a result yet, so there is nothing to submit")
    unfinished = []
    for division in event.all_divisions():
        played = stage.last_played(event, division)
        for round in range(1, (stage.last_paired(event, division) if whole else played) + 1):
            if games := stage.pending_games(event, division, round):
                count = pluralize(len(games), "result")
                lacking = f"{count}, such as that of {event.names(games[0])}"
                advice = "Finish the round first" + (", or unpair it" if round > played else "")
                raise IllegalError(
                    f"round {round} of division {division.name} lacks {lacking}. {advice}"
                )
            if whole and (waiting := stage.unpaired(event, division, round)):
                names = join_names([player.name for player in waiting], 2)
                raise IllegalError(f"round {round} has no game, bye or forfeit for {names}")
        if played < len(division.schedule):
            unfinished.append(f"{division.name} has played {played} of {len(division.schedule)}")
    if unfinished:
        notes.append(f"Not every round is over: division {join_names(unfinished)} rounds.")


def _encode_tou(text: str) -> bytes:
    try:
        return text.encode("cp1252")
    except UnicodeEncodeError as error:
        line = text[text.rfind("\n", 0, error.start) + 1 :].split("\r")[0]
        raise InputError(
            f"a .TOU file holds only Western letters, so not the {text[error.start]} in "
            f"{quoted(line[: 40 if line[0] == '*' else 20].strip())}. Rename it"
        ) from None


def _result_rows(event: Event) -> Iterator[list[CellValue]]:
    yield ["Division", "Round", "Board", "Player 1", "Score 1", "Player 2", "Score 2",
           "Rating 1", "Rating 2", "Penalty 1", "Penalty 2"]  # fmt: skip
    reserved = (x.name for x in event.players.values() if name_key(x.name) in NO_OPPONENT_KINDS)
    if odd := next(reserved, None):
        raise InputError(f"a sheet of results cannot hold a player called {odd}. Rename them")
    for division in event.all_divisions():
        for game in event.games_through(division, stage.round_reached(event, division)):
            players = [event.players[id] for id in game.players]
            names = [*(player.name for player in players), _NO_OPPONENT_NAMES.get(game.kind)]
            scores = [*game.scores, 0] if game.scores else [None, None]
            ratings = [*(player.rating for player in players), None][:2]
            sides = names[0], scores[0], names[1], scores[1]
            penalties = [*game.penalties, None, None][:2]
            yield [division.name, game.round, game.board or None, *sides, *ratings, *penalties]


def _standings_rows(event: Event) -> Iterator[list[CellValue]]:
    yield ["Division", "Rank", "Name", "Wins", "Losses", "Spread", "Total score", "Rating", "Team"]
    for division in event.all_divisions():
        for line in standings(event, division):
            record = int_if_whole(line.wins), int_if_whole(line.losses)
            who, totals = (line.rank, line.player.name), (line.spread, line.total)
            yield [division.name, *who, *record, *totals, line.player.rating, line.player.team]


def _roster_rows(event: Event) -> Iterator[list[CellValue]]:
    optional = "Career games", "Membership", "Team", "Class", "Fixed board"
    yield ["Division", "Number", "Name", "Rating", *optional]
    for division in event.all_divisions():
        for number, x in enumerate(event.field(division), 1):
            details = x.rating, x.career_games, x.membership, x.team, x.band, x.board or None
            yield [division.name, number, x.name, *details]


_SHEETS = {
    "csv": ("Results", _result_rows),
    "standings": ("Standings", _standings_rows),
    "roster": ("Roster", _roster_rows),
}
