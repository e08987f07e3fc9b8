"""A rating list as pages: the list, and one for each player with a chart and every step."""

import hashlib

from tilewright.errors import NotFoundError
from tilewright.names import person_key
from tilewright.rating.history import Career, Entry, RatingList
from tilewright.rating.period import Record, half_up
from tilewright.rating.systems import SYSTEMS
from tilewright.reports.page import Cell, Chart, Figures, Page, Row, Section, Table, Text
from tilewright.sheets import writing

_ASSUMED = "A rated player whose earlier games were not given is taken to have had 100."
MENU = [("list", "Ratings")]


def page_name(career: Career) -> str:
    return f"player-{hashlib.sha256(person_key(career.name).encode()).hexdigest()[:12]}"


def page(ratings: RatingList, name: str) -> Page:
    if name == "list":
        return list_page(ratings)
    for career in ratings.careers.values():
        if page_name(career) == name:
            return career_page(career)
    raise NotFoundError("this list has no such page")


def static_site(title: str, ratings: RatingList) -> dict[str, bytes]:
    from tilewright.reports.markup import site_files

    careers = {page_name(career): career for career in ratings.ranked()}
    return site_files(
        title,
        MENU,
        ["list", *careers],
        lambda name: career_page(careers[name]) if name in careers else list_page(ratings),
    )


def list_page(ratings: RatingList) -> Page:
    rows: list[Row] = [
        [
            str(place),
            Cell(career.name, page_name(career)),
            shown(career.record),
            change_cell(career.entries[-1].change.before, career.record) if career.entries else "",
            f"{career.record.games:,}",
            _when(career.entries[-1]) if career.entries else "",
        ]
        for place, career in enumerate(ratings.ranked(), 1)
    ]
    headings = [">Rank", "Player", ">Rating", ">Last change", "~>Games", "~Last played"]
    table = Table("", headings, rows, f"{SYSTEMS[ratings.system][1]}. {_ASSUMED}")
    sections: list[Section] = [Text("", ratings.notes)] if ratings.notes else []
    sections.append(table if rows else Text("", ["Nobody is on this list yet."]))
    return Page("Ratings", sections)


def career_page(career: Career) -> Page:
    entries = [entry for entry in career.entries if entry.change.after.rating is not None]
    points = [(_when(entry), entry.change.after.rating or 0) for entry in entries]
    if entries and entries[0].change.before.rating is not None:
        points.insert(0, ("Start", entries[0].change.before.rating))
    peak = max((value for _, value in points), default=career.record.rating or 0)
    figures = [("Rating", shown(career.record)), ("Peak", str(half_up(peak)) if peak else "None")]
    figures += [("Career games", f"{career.record.games:,}"), ("Events", str(len(entries)))]
    sections: list[Section] = [Figures("", figures)]
    if len(points) > 1:
        sections.append(Chart("Rating after each event", points))
    for entry in reversed(entries):
        before, after = entry.change.before, entry.change.after
        event = entry.event + f" ({entry.date})" * bool(entry.date)
        title = f"{event}: {shown(before)} to {shown(after)}"
        sections.append(Text(title, list(entry.change.steps), folded=True))
    return Page(career.name, sections)


def rows(ratings: RatingList) -> list[list[writing.Cell]]:
    """For a spreadsheet, which can be read back as a rating list."""
    found: list[list[writing.Cell]] = [["Name", "Rating", "Games", "Deviation", "Last played"]]
    for career in ratings.ranked():
        record = career.record
        deviation, last = record.deviation and round(record.deviation, 2), record.last_played or ""
        found.append([career.name, whole_rating(record), record.games, deviation, str(last)])
    return found


def whole_rating(record: Record) -> int:
    return half_up(record.rating or 0)


def shown(record: Record) -> str:
    if record.rating is None:
        return "unrated"
    return str(whole_rating(record)) + (f" ± {record.deviation:.0f}" if record.deviation else "")


def change_cell(before: Record, after: Record) -> Cell:
    if before.rating is None:
        return Cell("" if after.rating is None else "new", tone="muted")
    change = whole_rating(after) - whole_rating(before)
    return Cell(
        f"{change:+}" if change else "0", tone="good" if change > 0 else "bad" if change else ""
    )


def _when(entry: Entry) -> str:
    return str(entry.date or entry.event)
