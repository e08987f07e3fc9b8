"""Finds a page by its name, such as `standings`, `pairings-4`, `boards-4-d2` or `player-17`."""

import re
from collections.abc import Callable
from dataclasses import replace

from tilewright.errors import NotFoundError
from tilewright.reports.page import Cell, Page
from tilewright.tournament import ratings, stage
from tilewright.tournament.event import Event
from tilewright.tournament.lookup import get_division, get_player
from tilewright.tournament.pages import pairings, prizes, standings
from tilewright.tournament.pages.common import PageScope
from tilewright.tournament.pages.rating_changes import player_rating_page, ratings_page, steps_page
from tilewright.tournament.pages.statistics import statistics_page

PAGES: dict[str, tuple[str, Callable[[PageScope], Page]]] = {
    "standings": ("Standings", standings.standings_page),
    "pairings": ("Pairings", pairings.pairings_page),
    "boards": ("Boards", pairings.boards_page),
    "wall-chart": ("Wall chart", standings.wall_chart_page),
    "prizes": ("Prizes", prizes.prizes_page),
    "chances": ("Chances", prizes.chances_page),
    "ratings": ("Ratings", ratings_page),
    "statistics": ("Statistics", statistics_page),
    "slips": ("Slips", pairings.slips_page),
}
MENU = [(name, title) for name, (title, _) in PAGES.items() if name != "slips"]
_BY_ROUND = ("standings", "pairings", "boards", "slips")
_NAME = re.compile(r"([a-z]+(?:-chart)?)(?:-([1-9][0-9]{0,8}))?(?:-d([1-9][0-9]{0,8}))?")


def get_page(event: Event, name: str) -> Page:
    found = _NAME.fullmatch(name)
    kind, number, division = found.groups("0") if found else ("", "0", "0")
    return _page(event, kind, int(number), int(division))


def _page(event: Event, kind: str, number: int, division: int) -> Page:
    if kind in ("player", "rating") and not division:
        show = standings.scorecard_page if kind == "player" else player_rating_page
        return show(event, get_player(event, number))
    last_round = len(_rounds(event, "")) if number and kind in _BY_ROUND else 0
    if kind not in PAGES or number > last_round:
        raise NotFoundError("this event has no such page")
    divisions = [get_division(event, division)] if division else event.all_divisions()
    made = PAGES[kind][1](PageScope(event, divisions, number or None))
    return replace(made, choices=_choices(event, kind, number, division))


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
