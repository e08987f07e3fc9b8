"""Finds a page by its name, such as `standings`, `pairings-4`, `boards-4-d2` or `player-17`."""

import re

from tilewright.errors import NotFoundError
from tilewright.reports.page import Cell, Page, Text
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.lookup import get_division, get_player
from tilewright.tournament.pages import pairings, prizes, rating_changes, standings, statistics
from tilewright.tournament.pages.attachments import NO_ATTACHMENTS, EventAttachments
from tilewright.tournament.pages.common import MakeSections, all_sections
from tilewright.tournament.pages.pictures import with_pictures
from tilewright.tournament.pages.rating_changes import player_rating_page
from tilewright.tournament.pages.recorded_games import games_page, with_player_games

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
BY_ROUND = ("standings", "pairings", "boards", "slips")
_NAME = re.compile(r"([a-z]+(?:-chart)?)(?:-([1-9][0-9]{0,8}))?(?:-d([1-9][0-9]{0,8}))?")


def get_page(event: Event, name: str, attached: EventAttachments = NO_ATTACHMENTS) -> Page:
    page = games_page(event, attached.games) if name == "games" else _page_from_log(event, name)
    return with_attachments(page, name, event, attached)


def with_attachments(page: Page, name: str, event: Event, attached: EventAttachments) -> Page:
    """Add pictures and links to recorded games to the page called `name`."""
    if name.startswith("player-"):
        page = with_player_games(page, event, int(name.removeprefix("player-")), attached.games)
    return with_pictures(page, name, attached)


def menu_for(attached: EventAttachments) -> list[tuple[str, str]]:
    """Return each page's name and label, for an event's menu."""
    return [*MENU[:3], ("games", "Games"), *MENU[3:]] if attached.games else MENU


def _page_from_log(event: Event, name: str) -> Page:
    found = _NAME.fullmatch(name)
    kind, number_text, division_text = found.groups("0") if found else ("", "0", "0")
    number, division = int(number_text), int(division_text)
    if kind in ("player", "rating") and not division:
        show = standings.scorecard_page if kind == "player" else player_rating_page
        return show(event, get_player(event, number))
    last_round = len(page_rounds(event, "")) if number and kind in BY_ROUND else 0
    if kind not in PAGES or number > last_round:
        raise NotFoundError("this event has no such page")
    divisions = [get_division(event, division)] if division else event.all_divisions()
    _, title, make = PAGES[kind]
    sections = all_sections(make, event, divisions, number or None)
    sections = sections or [Text("", ["This round has no game."])]  # as with slips, if all are byes
    return Page(title, sections, _choices(event, kind, number, division))


def page_name(kind: str, round: int | None = 0, division: int | None = 0) -> str:
    return kind + (f"-{round}" if round else "") + (f"-d{division}" if division else "")


def page_rounds(event: Event, kind: str) -> range:
    last = {"standings": stage.last_played, "": stage.last_round}.get(kind, stage.last_paired)
    return range(1, max(1, *(last(event, division) for division in event.all_divisions())) + 1)


def _choices(event: Event, kind: str, round: int, division: int) -> list[list[Cell]]:
    """Return a page's links to its other rounds and divisions."""

    def choice(text: str, to_round: int, to_division: int) -> Cell:
        here = (to_round, to_division) == (round, division)
        return Cell(text, page_name(kind, to_round, to_division), tone="good" if here else "")

    choices = []
    if kind in BY_ROUND and len(rounds := page_rounds(event, kind)) > 1:
        numbered = (choice(str(number), number, division) for number in rounds)
        choices.append([Cell("Round"), choice("Now", 0, division), *numbered])
    if len(event.divisions) > 1:
        named = (choice(division.name, round, division.id) for division in event.all_divisions())
        choices.append([Cell("Division"), choice("All", round, 0), *named])
    return choices
