"""Finds a page by its name, such as `standings`, `pairings-4`, `boards-4-d2` or `player-17`."""

import re
from collections.abc import Callable
from dataclasses import replace

from tilewright.errors import NotFoundError
from tilewright.rating.systems import system
from tilewright.reports.page import Cell, Page
from tilewright.tournament import ratings, stage
from tilewright.tournament.director.lookup import division_by_id, player_by_id
from tilewright.tournament.event import Event
from tilewright.tournament.pages import honours, pairings, rankings
from tilewright.tournament.pages.parts import Scope
from tilewright.tournament.pages.rating_changes import new_ratings, rating_steps, steps_page
from tilewright.tournament.pages.statistics import statistics

PAGES: dict[str, tuple[str, Callable[[Scope], Page]]] = {
    "standings": ("Standings", rankings.standings_page),
    "pairings": ("Pairings", pairings.by_name),
    "boards": ("Boards", pairings.by_board),
    "wall-chart": ("Wall chart", rankings.wall_chart),
    "prizes": ("Prizes", honours.prize_report),
    "chances": ("Chances", honours.chances),
    "ratings": ("Ratings", new_ratings),
    "statistics": ("Statistics", statistics),
    "slips": ("Slips", pairings.slips),
}
MENU = [(name, title) for name, (title, _) in PAGES.items() if name != "slips"]
_BY_ROUND = ("standings", "pairings", "boards", "slips")
_NAME = re.compile(r"([a-z]+(?:-chart)?)(?:-([1-9][0-9]{0,8}))?(?:-d([1-9][0-9]{0,8}))?")


def page(event: Event, name: str) -> Page:
    found = _NAME.fullmatch(name)
    kind, number, division = found.groups("0") if found else ("", "0", "0")
    return _page(event, kind, int(number), int(division))


def _page(event: Event, kind: str, number: int, division: int) -> Page:
    if kind in ("player", "rating") and not division:
        show = rankings.scorecard if kind == "player" else rating_steps
        return show(event, player_by_id(event, number))
    last_round = len(_rounds(event, "")) if number and kind in _BY_ROUND else 0
    if kind not in PAGES or number > last_round:
        raise NotFoundError("this event has no such page")
    divisions = [division_by_id(event, division)] if division else event.all_divisions()
    made = PAGES[kind][1](Scope(event, divisions, number or None))
    return replace(made, choices=_choices(event, kind, number, division))


def name_of(kind: str, round: int | None = 0, division: int | None = 0) -> str:
    return kind + (f"-{round}" if round else "") + (f"-d{division}" if division else "")


def static_site(event: Event) -> dict[str, bytes]:
    from tilewright.reports.rendering import render_static_site  # Jinja is slow to import

    divisions = [0, *event.divisions] if len(event.divisions) > 1 else [0]
    names = [
        name_of(kind, round, division)
        for kind, _ in MENU
        for round in [0, *(_rounds(event, kind) if kind in _BY_ROUND else ())]
        for division in divisions
    ]
    players = {f"player-{id}": page for id, page in rankings.scorecards(event).items()}
    for division in event.all_divisions():
        changes = system(ratings.system_name(event, division))(ratings.period(event, division))
        players |= {f"rating-{x.id}": steps_page(x, changes[x.name]) for x in event.field(division)}
    return render_static_site(
        event.settings.name, MENU, [*names, *players], lambda x: players.get(x) or page(event, x)
    )


def _rounds(event: Event, kind: str) -> range:
    last = {"standings": stage.last_played, "": stage.last_round}.get(kind, stage.last_paired)
    return range(1, max(1, *(last(event, division) for division in event.all_divisions())) + 1)


def _choices(event: Event, kind: str, round: int, division: int) -> list[list[Cell]]:
    def choice(text: str, to_round: int, to_division: int) -> Cell:
        here = (to_round, to_division) == (round, division)
        return Cell(text, name_of(kind, to_round, to_division), tone="good" if here else "")

    choices = []
    if kind in _BY_ROUND and len(rounds := _rounds(event, kind)) > 1:
        numbered = (choice(str(number), number, division) for number in rounds)
        choices.append([Cell("Round"), choice("Now", 0, division), *numbered])
    if len(event.divisions) > 1:
        named = (choice(one.name, round, one.id) for one in event.all_divisions())
        choices.append([Cell("Division"), choice("All", round, 0), *named])
    return choices
