"""The lists of players and of missing results, which only the terminal shows."""

from collections.abc import Callable

from tilewright.reports.page import Page, Row, Section, Table, Text
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import Absence, Division, EventPlayer


def players_page(event: Event, divisions: list[Division]) -> Page:
    headings = [">#", "Name", ">Rating", ">Games", "Member", "Class", "Team", "Notes"]
    sections: list[Section] = []
    for division in divisions:
        rows: list[Row] = []
        for number, player in enumerate(event.field(division), 1):
            games = "" if player.career_games is None else str(player.career_games)
            details = player.membership, player.band, player.team, ", ".join(_notes(player))
            rows.append([str(number), player.name, str(player.rating or ""), games, *details])
        sections.append(Table(f"Division {division.name}", headings, rows))
    return Page("Players", sections)


def missing_results_page(event: Event, divisions: list[Division]) -> Page:
    sections: list[Section] = []
    for division in divisions:
        numbers = event.numbers(division)
        last = stage.round_reached(event, division)
        rows: list[Row] = []
        for round in range(1, last + 1):
            for game in stage.pending_games(event, division, round):
                if game.kind == "game":
                    names = (f"{event.players[id].name} (#{numbers[id]})" for id in game.players)
                    rows.append([str(round), str(game.board or ""), *names])
        title = f"Division {division.name}"
        table = Table(title, [">Round", ">Board", "First", "Second"], rows)
        sections.append(table if rows else Text(title, ["No result is missing."]))
    return Page("Results still to come", sections)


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


PAGES: dict[str, Callable[[Event, list[Division]], Page]] = {
    "players": players_page,
    "missing": missing_results_page,
}
