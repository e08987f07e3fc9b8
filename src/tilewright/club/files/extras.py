"""The sheets of an export that are not its games: the club, its members, nights and attendance."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from tilewright import likely
from tilewright.club.book import Book, Change, Member, Night, Settings
from tilewright.club.members import Register, checked_name
from tilewright.club.settings import checked
from tilewright.errors import MalformedError, located
from tilewright.files.text import tidy
from tilewright.names import name_key
from tilewright.sheets.cells import whole
from tilewright.sheets.dates import iso_date
from tilewright.sheets.sheet import Sheet
from tilewright.sheets.writing import Cell

HEADINGS = {
    "Members": [
        "Name",
        "Division",
        "Starting rating",
        "Word sheet",
        "Visitor",
        "Same as",
        "Former names",
    ],
    "Attendance": ["Date", "Present", "Sat out"],
    "Nights": ["Date", "Word of the week", "Phony of the week", "Note"],
    "Club": ["Setting", "Value"],
}
_BETWEEN_NAMES = " | "


@dataclass
class Extras:
    members: list[tuple[Member, str]] = field(
        default_factory=list
    )  # with whom they are the same as
    visits: list[tuple[str, str, int]] = field(default_factory=list)  # date, name, times sat out
    nights: dict[str, Night] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)


def sheets_of(book: Book) -> dict[str, list[list[Cell]]]:
    members, nights = [x for x in book.members.values() if not x.void], sorted(book.nights.values())
    rows: dict[str, Iterator[list[Cell]]] = {
        "Members": (
            [
                *(x.name, x.division, x.rating or None, yes(x.sheet), yes(x.visitor)),
                *(x.same_as and book.members[x.same_as].name, _BETWEEN_NAMES.join(x.former_names)),
            ]
            for x in members
        ),
        "Attendance": (
            [night.date, book.members[x.member].name, x.sat_out or None]
            for night in nights
            for x in night.visits
        ),
        "Nights": (
            [x.date, x.word, x.phony, x.note] for x in nights if x.word or x.phony or x.note
        ),
        "Club": (
            [name, yes(x) or "no" if isinstance(x, bool) else x]
            for name, x in asdict(book.settings).items()
        ),
    }
    return {name: [list(HEADINGS[name]), *listed] for name, listed in rows.items()}


def yes(flag: bool) -> str:
    return "yes" if flag else ""


def read(extras: Extras, sheet: Sheet) -> bool:
    """Whether it is one of these sheets."""
    headings = list(map(name_key, sheet.rows[0][1])) if sheet.rows else []
    kind = next((x for x, own in HEADINGS.items() if list(map(name_key, own)) == headings), None)
    for line, row in sheet.rows[1:] if kind else ():
        with located(sheet.name or None, line):
            _read_row(extras, kind, [*row, *[""] * len(headings)])
    return kind is not None


def _read_row(extras: Extras, kind: str | None, row: list[str]) -> None:
    if kind == "Members":
        name, division, rating, sheet, visitor, same_as, former = map(tidy, row[:7])
        if (start := whole(rating or "0", "the starting rating")) not in likely.RATINGS:
            raise MalformedError(f"a starting rating is from 1 to {likely.RATINGS[-1]:,}")
        names = tuple(map(checked_name, filter(None, former.split(_BETWEEN_NAMES))))
        allowed, visits = (cell.lower() in ("yes", "y", "true") for cell in (sheet, visitor))
        extras.members.append(
            (Member(0, checked_name(name), division[:100], start, allowed, visits, names), same_as)
        )
    elif kind == "Attendance":
        sat_out = min(max(whole(row[2] or "0", "the times sat out"), 0), 99)
        extras.visits.append((iso_date(row[0], "ymd"), checked_name(row[1]), sat_out))
    elif kind == "Nights":
        date = iso_date(row[0], "ymd")
        extras.nights[date] = Night(date, (), tidy(row[1])[:100], tidy(row[2])[:100], row[3][:2000])
    elif (usual := getattr(Settings(), row[0], None)) is not None and row[0] in asdict(Settings()):
        is_flag, is_figure = isinstance(usual, bool), isinstance(usual, int)
        extras.settings[row[0]] = (
            row[1] == "yes" if is_flag else whole(row[1], row[0]) if is_figure else row[1]
        )


def absorb_members(extras: Extras, book: Book, change: Change, register: Register) -> None:
    """Only a club that has no games yet takes the settings, and only new members their details."""
    if extras.settings and not book.results:
        change.settings = checked(
            replace(replace(book.settings, **extras.settings), name=book.settings.name)
        )
    told = {register.id_of(member.name): (member, same_as) for member, same_as in extras.members}
    others = {id: register.id_of(same_as) for id, (_, same_as) in told.items() if same_as}
    for at, new in enumerate(change.members):
        if new.id in told:
            change.members[at] = told[new.id][0]._replace(
                id=new.id, batch=new.batch, same_as=_same_as(new.id, others)
            )


def _same_as(member: int, others: dict[int, int]) -> int | None:
    seen, at = set[int](), member
    while at in others:
        if at in seen or len(seen) > 100:
            raise MalformedError("some members are each said to be the same as another of them")
        seen.add(at)
        at = others[at]
    return others.get(member)
