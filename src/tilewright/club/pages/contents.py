"""Builds any of a club's pages from its name, such as "season-2024" or "player-7"."""

import re
from collections.abc import Iterator

from tilewright import progress
from tilewright.club.club import Club
from tilewright.club.members import index_names
from tilewright.club.models import date_of_day
from tilewright.club.pages import night, players, seasons
from tilewright.club.pages.common import night_link
from tilewright.club.pairing import NightState
from tilewright.club.statistics import ALL_TIME, DateRange, one_night
from tilewright.errors import NotFoundError
from tilewright.names import name_key
from tilewright.reports.page import Cell, Page, Row, Section, Table, Text
from tilewright.reports.static_site import render_static_site
from tilewright.wording import signed

MENU = [("home", "Home"), ("nights", "Nights"), ("season", "Seasons"), ("records", "Records")]
MENU += [("ratings", "Ratings"), ("ladder", "Ladder")]
_KINDS = (*dict(MENU), "all-time", "night")  # of pages that are not about one player
_NAME = re.compile(r"(?a)(all-time|[a-z]+)(?:-(\d{4}-\d\d-\d\d|\d{1,9}))?(?:-page-(\d{1,4}))?")


def build_page(club: Club, name: str) -> Page:
    found, stats = _NAME.fullmatch(name), club.stats
    kind, which, number = (found[1], found[2] or "", int(found[3] or 1)) if found else ("", "", 1)
    id = int(which) if which.isdecimal() else None
    if kind == "home":
        return _home(club)
    if kind == "player" and id is not None:
        return players.player_page(club, id)
    if not stats.days and kind in _KINDS:
        return Page("Nothing yet", [Text("", ["This fills in after the club's first night."])])
    if kind == "night" and id is None:
        return night.night_page(club, which or str(date_of_day(stats.days[-1])))
    if kind in ("season", "all-time"):
        year = None if kind == "all-time" else id or stats.latest_season
        return seasons.season_page(club, year, number)
    if kind == "nights":
        return seasons.nights_page(club, id or stats.latest_season)
    if kind == "records":
        return seasons.records_page(club, id)
    if kind == "ratings":
        return players.ratings_page(club, id, number)
    if kind == "ladder":
        return players.ladder_page(club, number)
    raise NotFoundError("this club has no such page")


def resolve_page_name(club: Club, typed: str) -> str:
    """Turn what a user typed into a page's name: a member's name, a date, "night" or "season"."""
    stats = club.stats
    if typed not in dict(MENU) and (member := club.state.spellings.get(name_key(typed))):
        return f"player-{member}"
    if re.fullmatch(r"\d{4}-\d\d-\d\d", typed):
        return f"night-{typed}"
    is_page = (parts := _NAME.fullmatch(typed)) and parts[1] in (*_KINDS, "player")
    if not is_page and len(found := index_names(club.state).search(typed)) == 1:
        return f"player-{found[0]}"
    if typed == "night" and stats.days:
        return f"night-{date_of_day(stats.days[-1])}"
    return f"season-{stats.latest_season}" if typed == "season" and stats.days else typed


def date_range_of(club: Club, name: str) -> DateRange:
    """Return the dates that a page covers."""
    if name != "all-time":
        build_page(club, name)  # which refuses a name that is no page's
    kind, _, which = name.partition("-")
    if kind == "night" and which:
        return one_night(which)
    return club.stats.season(int(which)) if kind == "season" and which.isdecimal() else ALL_TIME


def iter_page_parts(club: Club, name: str) -> Iterator[Page]:
    """Yield a page, and then the pages that continue its long table."""
    yield (first := build_page(club, name))
    links = (cell.link for cells in first.choices for cell in cells)
    yield from (build_page(club, link) for link in links if "-page-" in link)


def build_static_site(club: Club) -> dict[str, bytes]:
    """Render every page that the menu leads to, directly or not, by file name."""
    made, waiting = dict[str, Page](), [name for name, _ in MENU]
    waiting += (f"player-{id}" for id in club.state.people)
    with progress.task("Making pages", len(waiting) + len(club.stats.days)) as advance:
        while waiting:
            if (name := waiting.pop()) not in made:
                made[name] = build_page(club, name)
                waiting += _links(made[name])
                advance(name.startswith(("night-", "player-")))
    return render_static_site(club.state.settings.name, MENU, made, made.__getitem__)


def _links(made: Page) -> set[str]:
    tables = (section.rows for section in made.sections if isinstance(section, Table))
    cells = [cell for rows in tables for row in rows for cell in row]
    cells += (cell for choices in made.choices for cell in choices)
    return {cell.link for cell in cells if isinstance(cell, Cell) and cell.link}


def _home(club: Club) -> Page:
    settings, stats = club.state.settings, club.stats
    details = (("Where", settings.venue), ("When", settings.time), ("Contact", settings.contact))
    about = [f"{name}: {text}" for name, text in details if text] + settings.about.splitlines()
    sections: list[Section] = [Text("", about)] if about else []
    if not stats.days:
        return Page("", [*sections, Text("", ["The club has had no night yet."])])
    lines: list[Row] = []
    for date in map(str, map(date_of_day, stats.days[:-6:-1])):
        divisions = night.night_standings(club, date).values()
        winner, own = next(iter(divisions))[0]
        record = f"{own.won_lost}, {signed(own.spread)}"
        note = "so far" if NightState(club.state, date).in_progress else ""
        leader: Row = [club.player_link(winner, note), record] if own.games else ["", ""]
        lines.append([night_link(date), str(sum(map(len, divisions))), *leader])
    sections.append(Table("Latest nights", ["Night", ">Players", "Winner", "~>Record"], lines))
    year = stats.latest_season
    ranked = seasons.rank_players(club, stats.totals(stats.season(year)))
    leaders = [(id, own) for id, own in ranked[:10] if own.games]
    lines, minimum = [], settings.minimum
    for id, own in leaders:
        share, average = f"{own.share_of_wins:.0%}", f"{own.average:.0f}"
        lines.append([club.player_link(id), own.won_lost, share, signed(own.spread), average])
    note = f"Those with {minimum} games or more come first." if minimum > 1 else ""
    title = f"The season of {stats.season_name(year)}"
    headings = ["Player", ">W–L", ">Won", ">Spread", "~>Average"]
    return Page("", [*sections, Table(title, headings, lines, note)])
