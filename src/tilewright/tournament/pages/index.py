"""Finds a page by its name, such as `standings`, `pairings-4`, `boards-4-d2` or `player-17`."""

import re

from tilewright.errors import NotFoundError
from tilewright.reports.page import Cell, Page, Text
from tilewright.tournament import ratings, stage
from tilewright.tournament.event import Event
from tilewright.tournament.lookup import get_division, get_player
from tilewright.tournament.pages import pairings, prizes, rating_changes, standings, statistics
from tilewright.tournament.pages.common import MakeSections, all_sections
from tilewright.tournament.pages.rating_changes import player_rating_page, steps_page

# Each page's label in the menu, its title, and what makes each division's part of it.
PAGES: dict[str, tuple[str, str, MakeSections]] = {
    "standings": ("Standings", "Standings", standings.standings_sections),
    "pairings": ("Pairings", "Pairings by name", pairings.pairing_sections),
    "boards": ("Boards", "Pairings by board", pairings.board_sections),
    "wall-chart": ("Wall chart", "Wall chart", standings.wall_chart_sections),
    "prizes": ("Prizes", "Prizes", prizes.prize_sections),
    "chances": ("Chances", "Chances of each prize", prizes.chance_sections),
    "ratings": ("Ratings", "Ratings", rating_changes.rating_sections),
    "statistics": ("Statistics", "Statistics", statistics.statistics_sections),
    "slips": ("Slips", "Result slips", pairings.slip_sections),
}
MENU = [(name, label) for name, (label, _, _) in PAGES.items() if name != "slips"]
_BY_ROUND = ("standings", "pairings", "boards", "slips")
_NAME = re.compile(r"([a-z]+(?:-chart)?)(?:-([1-9][0-9]{0,8}))?(?:-d([1-9][0-9]{0,8}))?")


def get_page(event: Event, name: str) -> Page:
    found = _NAME.fullmatch(name)
    kind, number_text, division_text = found.groups("0") if found else ("", "0", "0")
    number, division = int(number_text), int(division_text)
    if kind in ("player", "rating") and not division:
        show = standings.scorecard_page if kind == "player" else player_rating_page
        return show(event, get_player(event, number))
    last_round = len(_rounds(event, "")) if number and kind in _BY_ROUND else 0
    if kind not in PAGES or number > last_round:
        raise NotFoundError("this event has no such page")
    divisions = [get_division(event, division)] if division else event.all_divisions()
    _, title, make = PAGES[kind]
    sections = all_sections(make, event, divisions, number or None)
    sections = sections or [Text("", ["This round has no game."])]  # as with slips, if all are byes
    return Page(title, sections, _choices(event, kind, number, division))


def page_name(kind: str, round: int | None = 0, division: int | None = 0) -> str:
    return kind + (f"-{round}" if round else "") + (f"-d{division}" if division else "")


def static_site(event: Event) -> dict[str, bytes]:
    """Render every page of an event, as the files of a web site."""
    from tilewright.reports.rendering import render_static_site  # Jinja is slow to import

    divisions = [0, *event.divisions] if len(event.divisions) > 1 else [0]
    names = [
        page_name(kind, round, division)
        for kind, _ in MENU
        for round in [0, *(_rounds(event, kind) if kind in _BY_ROUND else ())]
        for division in divisions
    ]
    players = {f"player-{id}": page for id, page in standings.scorecard_pages(event).items()}
    for division in event.all_divisions():
        changes = ratings.rate_division(event, division)
        players |= {f"rating-{x.id}": steps_page(x, changes[x.name]) for x in event.field(division)}
    title, names = event.settings.name, [*names, *players]
    return render_static_site(title, MENU, names, lambda x: players.get(x) or get_page(event, x))


def _rounds(event: Event, kind: str) -> range:
    last = {"standings": stage.last_played, "": stage.last_round}.get(kind, stage.last_paired)
    return range(1, max(1, *(last(event, division) for division in event.all_divisions())) + 1)


def _choices(event: Event, kind: str, round: int, division: int) -> list[list[Cell]]:
    """Return a page's links to its other rounds and divisions."""

    def choice(text: str, to_round: int, to_division: int) -> Cell:
        here = (to_round, to_division) == (round, division)
        return Cell(text, page_name(kind, to_round, to_division), tone="good" if here else "")

    choices = []
    if kind in _BY_ROUND and len(rounds := _rounds(event, kind)) > 1:
        numbered = (choice(str(number), number, division) for number in rounds)
        choices.append([Cell("Round"), choice("Now", 0, division), *numbered])
    if len(event.divisions) > 1:
        named = (choice(division.name, round, division.id) for division in event.all_divisions())
        choices.append([Cell("Division"), choice("All", round, 0), *named])
    return choices
