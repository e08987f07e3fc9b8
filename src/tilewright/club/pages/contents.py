"""Every page of a club, by name."""

import re
from collections.abc import Iterator

from tilewright import progress
from tilewright.club.members import index_names
from tilewright.club.models import date_of_day, day_number
from tilewright.club.pages import night, players, seasons
from tilewright.club.pages.common import Club, night_link
from tilewright.club.statistics import ALL_TIME, DateRange
from tilewright.errors import NotFoundError
from tilewright.names import name_key
from tilewright.reports.page import Cell, Page, Row, Section, Table, Text
from tilewright.reports.rendering import render_static_site
from tilewright.wording import format_record, signed

MENU = [("home", "Home"), ("nights", "Nights"), ("season", "Seasons"), ("records", "Records")]
MENU += [("ratings", "Ratings"), ("ladder", "Ladder")]
_NAME = re.compile(
    r"(all-time|[a-z]+)(?:-(\d{4}-\d\d-\d\d|\d{1,9}))?(?:-page-(\d{1,4}))?", re.ASCII
)


def build_page(club: Club, name: str) -> Page:
    found, ledger = _NAME.fullmatch(name), club.ledger
    kind, which, number = (found[1], found[2] or "", int(found[3] or 1)) if found else ("", "", 1)
    id = int(which) if which.isdecimal() else None
    if kind == "home":
        return _home(club)
    if kind == "player" and id is not None:
        return players.player_page(club, id)
    if not ledger.days and kind in dict(MENU) | {"all-time": "", "night": ""}:
        return Page("Nothing yet", [Text("", ["This fills in after the club's first night."])])
    if kind == "night" and id is None:
        return night.night_page(club, which or str(date_of_day(ledger.days[-1])))
    if kind in ("season", "all-time"):
        return seasons.season_page(
            club, None if kind == "all-time" else id or ledger.latest_season, number
        )
    if kind == "nights":
        return seasons.nights_page(club, id or ledger.latest_season)
    if kind == "records":
        return seasons.records_page(club, id)
    if kind == "ratings":
        return players.ratings_page(club, id, number)
    if kind == "ladder":
        return players.ladder_page(club, number)
    raise NotFoundError("this club has no such page")


def resolve_page_name(club: Club, typed: str) -> str:
    """A member's name or a date stands for its page, and `night` and `season` for the latest."""
    ledger = club.ledger
    if typed not in dict(MENU) and (member := club.book.spellings.get(name_key(typed))):
        return f"player-{member}"
    if re.fullmatch(r"\d{4}-\d\d-\d\d", typed):
        return f"night-{typed}"
    if not _is_page(typed) and len(found := index_names(club.book).search(typed)) == 1:
        return f"player-{found[0]}"
    if typed == "night" and ledger.days:
        return f"night-{date_of_day(ledger.days[-1])}"
    return f"season-{ledger.latest_season}" if typed == "season" and ledger.days else typed


def date_range_of(club: Club, name: str) -> DateRange:
    """The time that a page is about."""
    if name != "all-time":
        build_page(club, name)  # which refuses a name that is no page's
    kind, _, which = name.partition("-")
    if kind == "night" and which:
        return DateRange(day_number(which), day_number(which))
    return club.ledger.season(int(which)) if kind == "season" and which.isdecimal() else ALL_TIME


def iter_page_parts(club: Club, name: str) -> Iterator[Page]:
    """A page, and those that go on with its table."""
    yield (first := build_page(club, name))
    yield from (
        build_page(club, x.link) for links in first.choices for x in links if "-page-" in x.link
    )


def build_static_site(club: Club) -> dict[str, bytes]:
    """Each page that the first leads to."""
    made, waiting = dict[str, Page](), [name for name, _ in MENU]
    waiting += (f"player-{id}" for id in club.book.people)
    with progress.task("Making pages", len(waiting) + len(club.ledger.days)) as advance:
        while waiting:
            if (name := waiting.pop()) not in made:
                made[name] = build_page(club, name)
                waiting += _links(made[name])
                advance(name.startswith(("night-", "player-")))
    return render_static_site(club.book.settings.name, MENU, made, made.__getitem__)


def _is_page(name: str) -> bool:
    found = _NAME.fullmatch(name)
    return found is not None and found[1] in (*dict(MENU), "all-time", "night", "player")


def _links(made: Page) -> set[str]:
    tables = (section.rows for section in made.sections if isinstance(section, Table))
    cells = [cell for rows in tables for row in rows for cell in row]
    cells += (cell for choices in made.choices for cell in choices)
    return {cell.link for cell in cells if isinstance(cell, Cell) and cell.link}


def _home(club: Club) -> Page:
    settings, ledger = club.book.settings, club.ledger
    details = (("Where", settings.venue), ("When", settings.time), ("Contact", settings.contact))
    about = [f"{name}: {text}" for name, text in details if text] + settings.about.splitlines()
    sections: list[Section] = [Text("", about)] * bool(about)
    if not ledger.days:
        return Page("", [*sections, Text("", ["The club has had no night yet."])])
    lines: list[Row] = []
    for date in map(str, map(date_of_day, ledger.days[:-6:-1])):
        divisions = night.night_standings(club, date).values()
        winner, own = next(iter(divisions))[0]
        record = f"{format_record(own.wins, own.losses)}, {signed(own.spread)}"
        lines.append(
            [
                night_link(date),
                str(sum(map(len, divisions))),
                *([club.person(winner), record] if own.games else ["", ""]),
            ]
        )
    sections.append(Table("Latest nights", ["Night", ">Players", "Winner", "~>Record"], lines))
    year = ledger.latest_season
    leaders = seasons.rank_players(club, ledger.totals(ledger.season(year)))[:10]
    lines = [
        [
            *(club.person(id), format_record(x.wins, x.losses), f"{x.share_of_wins:.0%}"),
            *(signed(x.spread), f"{x.average:.0f}"),
        ]
        for id, x in leaders
    ]
    note = f"Those with {settings.minimum} games or more come first." * (settings.minimum > 1)
    title = f"The season of {ledger.season_name(year)}"
    headings = ["Player", ">W–L", ">Won", ">Spread", "~>Average"]
    return Page("", [*sections, Table(title, headings, lines, note)])
