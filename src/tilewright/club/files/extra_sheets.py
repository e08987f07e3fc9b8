"""Writes and reads a club export's sheets other than Games: members, nights, settings and so on."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, NamedTuple

from tilewright import likely
from tilewright.club import models
from tilewright.club.bingos import format_bingo, plain_word
from tilewright.club.members import MemberResolver, next_merge_number, validate_name
from tilewright.club.models import ClubChange, ClubMember, ClubNight, ClubSettings, ClubState
from tilewright.club.settings import validate_settings
from tilewright.errors import MalformedError, error_source
from tilewright.files.text import tidy
from tilewright.names import name_key
from tilewright.sheets.cells import parse_int
from tilewright.sheets.dates import parse_game_date
from tilewright.sheets.sheet import Sheet
from tilewright.sheets.writer import CellValue

HEADINGS = {
    "Members": [
        *("Name", "Division", "Starting rating", "Word sheet", "Visitor", "Same as"),
        *("Former names", "Order of merging", "Facts that prevail", "Not the same as"),
    ],
    "Attendance": ["Date", "Present", "Sat out"],
    "Nights": ["Date", "Word of the week", "Phony of the week", "Note"],
    "Club": ["Setting", "Value"],
    "Typed marks": ["Date", "Marked by hand", "Bingo of"],
}
_MIN_HEADINGS = 7  # an older export's Members sheet lacks the later columns
_NAME_SEPARATOR = " | "


class ExportedMember(NamedTuple):
    """A row of the Members sheet, which refers to other members by name and not by id."""

    member: ClubMember
    same_as: str
    apart: tuple[str, ...]


@dataclass
class ExtraSheets:
    members: list[ExportedMember] = field(default_factory=list)
    marks: set[tuple[str, str, str]] = field(default_factory=set)  # date, name's key, word
    visits: list[tuple[str, str, int]] = field(default_factory=list)  # date, name, times sat out
    nights: dict[str, ClubNight] = field(default_factory=dict)
    settings: dict[str, Any] = field(default_factory=dict)


def build_extra_sheets(state: ClubState) -> dict[str, list[list[CellValue]]]:
    sheets: dict[str, list[list[CellValue]]] = {name: [list(x)] for name, x in HEADINGS.items()}
    names = {id: member.name for id, member in state.members.items()}
    for x in state.roll:
        facts = x.division, x.rating or None, yes(x.sheet), yes(x.visitor)
        same_as, former = x.same_as and names[x.same_as], _NAME_SEPARATOR.join(x.former_names)
        merge = x.merge_number or None, " ".join(x.prevails)
        apart = _NAME_SEPARATOR.join(names[id] for id in x.apart if not state.members[id].void)
        sheets["Members"].append([x.name, *facts, same_as, former, *merge, apart])
    for date, night in sorted(state.nights.items()):
        sheets["Attendance"] += ([date, names[x.member], x.sat_out or None] for x in night.visits)
        if night.word or night.phony or night.note:
            sheets["Nights"].append([date, night.word, night.phony, night.note])
    for name, value in asdict(state.settings).items():
        sheets["Club"].append([name, (yes(value) or "no") if isinstance(value, bool) else value])
    sheets["Typed marks"] += (
        [game.date, format_bingo(bingo), names[game.players[bingo.seat]]]
        for game in state.results.values()
        for bingo in game.bingos
        if bingo.marked_by == "hand" and game.state != "void"
    )
    return sheets


def yes(flag: bool) -> str:
    return "yes" if flag else ""


def read_extra_sheet(extras: ExtraSheets, sheet: Sheet) -> bool:
    """Read an export's sheet of members, nights or the like into `extras`, or return False."""
    headings = list(map(name_key, sheet.rows[0][1])) if sheet.rows else []
    width = max(len(headings), _MIN_HEADINGS)
    kinds = (x for x, own in HEADINGS.items() if list(map(name_key, own[:width])) == headings)
    kind = next(kinds, None)
    for line, row in sheet.rows[1:] if kind else ():
        with error_source(sheet.name or None, line):
            _read_row(extras, kind, [*row, *[""] * len(HEADINGS["Members"])])
    return kind is not None


def _read_row(extras: ExtraSheets, kind: str | None, row: list[str]) -> None:
    if kind == "Members":
        extras.members.append(_member([tidy(cell) for cell in row]))
    elif kind == "Typed marks":
        word = plain_word(row[1].split(" ")[0].rstrip("*#"))
        extras.marks.add((parse_game_date(row[0], "ymd"), name_key(row[2]), word))
    elif kind == "Attendance":
        sat_out = min(max(parse_int(row[2] or "0", "the times sat out"), 0), 99)
        extras.visits.append((parse_game_date(row[0], "ymd"), validate_name(row[1]), sat_out))
    elif kind == "Nights":
        date, word, phony = parse_game_date(row[0], "ymd"), tidy(row[1])[:100], tidy(row[2])[:100]
        extras.nights[date] = ClubNight(date, (), word, phony, row[3][:2000])
    elif (default := asdict(ClubSettings()).get(name := row[0])) is not None:
        if isinstance(default, bool):
            extras.settings[name] = row[1] == "yes"
        else:
            extras.settings[name] = parse_int(row[1], name) if isinstance(default, int) else row[1]


def _member(row: list[str]) -> ExportedMember:
    name, division, rating, sheet, visitor, same_as, former, order, prevails, apart = row[:10]
    if (start := parse_int(rating or "0", "the starting rating")) not in likely.RATINGS:
        raise MalformedError(f"a starting rating is from 1 to {likely.RATINGS[-1]:,}")
    has_sheet, is_visitor = (cell.lower() in ("yes", "y", "true") for cell in (sheet, visitor))
    name = validate_name(name)
    member = ClubMember(0, name, division[:100], start, has_sheet, is_visitor, _names(former))
    if same_as:
        member = member._replace(
            merge_number=min(max(parse_int(order or "0", "the order of merging"), 0), 10**9),
            prevails=tuple(fact for fact in models.MEMBER_FACTS if fact in prevails.split()),
        )
    return ExportedMember(member, same_as and validate_name(same_as), _names(apart))


def _names(cell: str) -> tuple[str, ...]:
    return tuple(map(validate_name, filter(None, cell.split(_NAME_SEPARATOR))))


def import_members(
    extras: ExtraSheets, state: ClubState, change: ClubChange, resolver: MemberResolver
) -> None:
    """Add an export's members to the change, and its settings if the club has no games yet.

    Members whom the club has already keep their own details.
    """
    if extras.settings and not state.results:
        given: dict[str, Any] = extras.settings | {"name": state.settings.name}
        change.settings = validate_settings(replace(state.settings, **given))
    merged = {listing.member.name for listing in extras.members if listing.same_as}
    ids = resolver.add_list([listing.member.name for listing in extras.members], unmatched=merged)
    listed, first = dict(zip(ids, extras.members, strict=True)), next_merge_number(state) - 1
    others = {id: resolver.find_or_add(row.same_as) for id, row in listed.items() if row.same_as}
    others = {id: other for id, other in others.items() if id not in state.members}
    others = {new.id: new.same_as for new in change.members if new.same_as} | others
    for at, new in enumerate(change.members):
        if listing := listed.get(new.id):
            number = listing.member.merge_number
            change.members[at] = listing.member._replace(
                id=new.id,
                batch=new.batch,
                same_as=_same_as(new.id, others),
                merge_number=first + number if number else new.merge_number,
                apart=tuple(sorted(filter(None, map(resolver.find_exact, listing.apart)))),
            )


def _same_as(member: int, others: dict[int, int]) -> int | None:
    """Return the id that `member` is merged into, if any. Raise if the merges form a cycle."""
    seen, at = set[int](), member
    while at in others:
        if at in seen or len(seen) > 100:
            raise MalformedError("some members are each said to be the same as another of them")
        seen.add(at)
        at = others[at]
    return others.get(member)
