"""The lists of players and of missing results, which only the terminal shows."""

from tilewright.reports.page import Row, Section, Table, Text
from tilewright.tournament import stage
from tilewright.tournament.models import Absence, EventPlayer
from tilewright.tournament.pages.common import MakeSections, PageScope


def _players(scope: PageScope) -> list[Section]:
    rows: list[Row] = []
    for number, player in enumerate(scope.event.field(scope.division), 1):
        games = "" if player.career_games is None else str(player.career_games)
        details = player.membership, player.band, player.team, ", ".join(_notes(player))
        rows.append([str(number), player.name, str(player.rating or ""), games, *details])
    headings = [">#", "Name", ">Rating", ">Games", "Member", "Class", "Team", "Notes"]
    return [Table(f"Division {scope.division.name}", headings, rows)]


def _missing_results(scope: PageScope) -> list[Section]:
    event, division, _ = scope
    numbers, rows = event.numbers(division), list[Row]()
    for game in event.games_through(division, stage.round_reached(event, division)):
        if game.pending and game.kind == "game":
            names = (f"{event.players[id].name} (#{numbers[id]})" for id in game.players)
            rows.append([str(game.round), str(game.board or ""), *names])
    title, headings = f"Division {division.name}", [">Round", ">Board", "First", "Second"]
    return [Table(title, headings, rows) if rows else Text(title, ["No result is missing."])]


def describe_absence(absence: Absence) -> str:
    if absence.back is None:
        return f"out from round {absence.start}"
    last = absence.back - 1
    rounds = f"round {last}" if last == absence.start else f"rounds {absence.start}–{last}"
    return f"misses {rounds}"


def _notes(player: EventPlayer) -> list[str]:
    notes = ["checked in"] if player.checked_in else []
    notes += ["not matched to the rating list"] if player.unmatched else []
    notes += [f"always at board {player.board}"] if player.board else []
    return notes + list(map(describe_absence, player.absences))


PAGES: dict[str, tuple[str, MakeSections]] = {
    "players": ("Players", _players),
    "missing": ("Results still to come", _missing_results),
}
