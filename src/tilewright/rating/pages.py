"""A rating list's pages: the ranking, and each player's chart and calculations."""

from collections import Counter
from itertools import count

from tilewright.errors import NotFoundError
from tilewright.names import person_key
from tilewright.rating.matching import membership_key
from tilewright.rating.period import RatingChange, RatingRecord, round_half_up
from tilewright.rating.rating_list import Career, CareerEntry, RatingList
from tilewright.rating.systems import SYSTEMS
from tilewright.reports.page import Cell, Figures, LineChart, Page, Row, Section, Table, Text
from tilewright.sheets.writer import CellValue
from tilewright.wording import join_names, signed

_ASSUMED = "A rated player whose earlier games were not given is taken to have had 100."
MENU = [("list", "Ratings")]


def get_page(ratings: RatingList, name: str) -> Page:
    if name == "list":
        return list_page(ratings)
    if name not in ratings.by_page:
        raise NotFoundError("this list has no such page")
    return career_page(ratings.by_page[name])


def static_site(title: str, ratings: RatingList) -> dict[str, bytes]:
    """Render the list as a web site. A person's page is also written under its earlier names."""
    from tilewright.reports.static_site import render_static_site  # Jinja is slow to import

    rated = [name for name, career in ratings.by_page.items() if career.record.rating is not None]
    return render_static_site(title, MENU, ["list", *rated], lambda name: get_page(ratings, name))


def list_page(ratings: RatingList) -> Page:
    ranked = ratings.ranked()
    shared = {key for key, n in Counter(person_key(x.name) for x in ranked).items() if n > 1}
    rows: list[Row] = []
    for place, career in enumerate(ranked, 1):
        number = career.person.membership if person_key(career.name) in shared else ""
        name, record = Cell(career.name, career.page, number), career.record
        last = career.entries[-1] if career.entries else None
        change, when = (change_cell(last.change.before, record), _when(last)) if last else ("", "")
        rows.append([str(place), name, format_rating(record), change, f"{record.games:,}", when])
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
    highest = str(round_half_up(peak)) if peak else "None"
    figures = [("Rating", format_rating(career.record)), ("Peak", highest)]
    figures += [("Career games", f"{career.record.games:,}"), ("Events", str(len(entries)))]
    sections: list[Section] = [Figures("", figures)]
    number, aliases = career.person.membership, join_names(career.person.names[1:], 20)
    details = [f"Membership number {number}."] if number else []
    details += [f"Also known as {aliases}."] if aliases else []
    sections += [Text("", details)] if details else []
    if len(points) > 1:
        sections.append(LineChart("Rating after each event", points))
    for entry in reversed(entries):
        before, after = entry.change.before, entry.change.after
        event = f"{entry.event} ({entry.date})" if entry.date else entry.event
        title = f"{event}: {format_rating(before)} to {format_rating(after)}"
        sections.append(Text(title, list(entry.change.steps), folded=True))
    return Page(career.name, sections)


def spreadsheet_rows(ratings: RatingList) -> list[list[CellValue]]:
    """Lay the list out as a spreadsheet, which can be read back with the same people."""
    rows: list[list[CellValue]] = [
        ["Name", "Rating", "Games", "Deviation", "Last played", "Membership", "Also known as"]
    ]
    names = _distinct_names(ratings)
    for career in ratings.ranked():
        record, person = career.record, career.person
        deviation, last = record.deviation and round(record.deviation, 2), record.last_played or ""
        figures = whole_rating(record), record.games, deviation, str(last)
        aliases = "; ".join(sorted(person.names[1:]))
        rows.append([names[person.id], *figures, person.membership, aliases])
    return rows


def _distinct_names(ratings: RatingList) -> dict[int, str]:
    """Map ids to unique names, adding "(2)" for a namesake with no distinct membership number."""
    keys = {
        id: (person_key(career.name), membership_key(career.person.membership))
        for id, career in sorted(ratings.careers.items())
    }
    taken, given, names = {name for name, _ in keys.values()}, set[tuple[str, str]](), {}
    for id, key in keys.items():
        name = own = ratings.careers[id].name
        if key in given:
            name = next(x for n in count(2) if person_key(x := f"{own} ({n})") not in taken)
            taken.add(person_key(name))
        given.add(key)
        names[id] = name
    return names


def change_json(change: RatingChange, with_steps: bool) -> dict[str, object]:
    """Return a rating change as the commands print it with `--json`."""
    ratings = {"old": whole_rating(change.before), "new": whole_rating(change.after)}
    steps = {"steps": change.steps} if with_steps else {}
    return {**ratings, "games": change.after.games, "deviation": change.after.deviation, **steps}


def whole_rating(record: RatingRecord) -> int:
    return round_half_up(record.rating or 0)


def format_rating(record: RatingRecord) -> str:
    if record.rating is None:
        return "unrated"
    return str(whole_rating(record)) + (f" ± {record.deviation:.0f}" if record.deviation else "")


def change_cell(before: RatingRecord, after: RatingRecord) -> Cell:
    if before.rating is None:
        return Cell("" if after.rating is None else "new", tone="muted")
    change = whole_rating(after) - whole_rating(before)
    return Cell(signed(change), tone="good" if change > 0 else "bad" if change else "")


def _when(entry: CareerEntry) -> str:
    return str(entry.date or entry.event)
