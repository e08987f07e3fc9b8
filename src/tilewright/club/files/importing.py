"""Takes a club's history in: first as it is read, and then as a change to a book."""

import datetime
import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from tilewright import progress
from tilewright.club.bingos import Checker
from tilewright.club.book import MOST_RESULTS, Book, Change, Member, Night, Recorded, Result, Visit
from tilewright.club.files import extras, member_lists, slips
from tilewright.club.files.games import Findings, Line, Shape, date_in, read_games
from tilewright.club.files.layout import ADVICE, is_enough, layouts_of, recognised, unused
from tilewright.club.members import Register
from tilewright.errors import AmbiguousError, InputError, MalformedError, located
from tilewright.files.zips import unzipped
from tilewright.sheets.cells import DateOrder, date_order
from tilewright.sheets.columns import Columns
from tilewright.sheets.reading import LARGEST_SHEET, Sheet, is_workbook, read_sheets

_ROWS_KEPT = 100  # of each sheet once it is read, for a preview


@dataclass
class History(Findings):
    sheets: list[Sheet] = field(default_factory=list)
    columns: list[Columns] = field(default_factory=list)
    unread: Columns | None = None  # with too few columns known, for someone to add to
    others: extras.Extras = field(default_factory=extras.Extras)
    listed: list[Member] = field(default_factory=list)  # in a list of the club's own
    order: DateOrder | None = None
    doubt: InputError | None = None  # that must be settled before any row can be read


@dataclass(frozen=True)
class Intake:
    change: Change
    new: int
    known: int  # games that the club has already
    batch: int


def read_history(
    content: bytes,
    *,
    columns: Mapping[str, int] | None = None,
    shape: Shape | None = None,
    order: DateOrder | None = None,
    date: str = "",
) -> History:
    """`date` is for a sheet that has no column of them, and whose name is none."""
    history = History(sheets=_sheets_in(content))
    try:
        _sort_sheets(history, columns)
        history.order = order or date_order(_dates(history.columns))
        with progress.task("Reading games", len(history.columns)) as advance:
            for found in history.columns:
                read_games(
                    history, found, history.order, shape, _date_for(found, history.order, date)
                )
                advance(1)
        _refuse_dates_to_come(history)
        history.warnings[:0] = slips.stray_dates(history.games)
    except InputError as error:
        history.doubt = error
    for sheet in (*history.sheets, *(found.sheet for found in history.columns)):
        del sheet.rows[_ROWS_KEPT:]
    return history


def absorb(book: Book, history: History) -> Intake:
    """A game is new if the sheet has it more often than the book does, corrected or not."""
    batches = [x.batch for x in book.results.values()] + [x.batch for x in book.members.values()]
    visits = (visit.batch for night in book.nights.values() for visit in night.visits)
    change, batch = Change(), max((*batches, *visits), default=0) + 1
    register = Register(book, change, batch)
    extras.absorb_members(history.others, book, change, register)
    history.warnings += member_lists.absorb(book, history.listed, change, register)
    seated = [tuple(map(register.id_of, line.names)) for line in history.games]
    originals = {x.place: _original(x.original, register) for x in history.games if x.original}
    byes = Counter((line.date, register.id_of(line.names[0])) for line in history.byes)
    byes |= Counter({(date, register.id_of(name)): n for date, name, n in history.others.visits})
    came = [*byes, *((date, register.id_of(name)) for date, name, _ in history.others.visits)]
    known = book.after(Change(change.members, settings=change.settings))
    who = {id: known.who(id) for id in known.members}

    def key(date: str, one: int, other: int, score: int, against: int) -> tuple[Any, ...]:
        return date, *sorted([(who[one], score), (who[other], against)])

    had: Counter[tuple[Any, ...]] = Counter()
    for old in book.results.values():
        if old.scores and old.state != "void":
            now = old.date, *old.players, *old.scores
            had.update({key(*now), key(*(old.original or now))})
    places: list[str] = []
    checker, first_id = Checker(known.settings), max(book.results, default=0) + 1
    for line, (one, other) in zip(history.games, seated, strict=True):
        if who[one] == who[other]:
            history.faults.append(f"{line.place}: {' and '.join(line.names)} are one member")
        elif had[same := key(line.date, one, other, *line.scores)] > 0:
            had[same] -= 1
        else:
            id = first_id + len(change.results)
            new = _result(id, line, (one, other), batch, checker)
            change.results.append(
                new._replace(original=originals.get(line.place)) if originals else new
            )
            places.append(line.place)
    lacking = {half for game, left in had.items() if left for half in _halves(game)}
    for place, new in zip(places, change.results, strict=True) if lacking else ():
        if new.scores and not lacking.isdisjoint(_halves(key(new.date, *new.players, *new.scores))):
            history.warnings.append(
                f"{place}: the club has a game of these two on that night that differs in one "
                "score. If it is this one, correct it there, or both will count"
            )

    def keys(games: Iterable[Result]) -> Iterator[tuple[Any, ...]]:
        return (key(x.date, *x.players, *x.scores) for x in games if x.scores and x.stands)

    standing = (at for at, new in zip(places, change.results, strict=True) if new.stands)
    history.warnings[:0] = slips.repeated_nights(
        ((at, x[0], x[1:]) for at, x in zip(standing, keys(change.results), strict=True)),
        ((x[0], x[1:], had[x] > 0) for x in keys(book.results.values())),
    )
    if len(book.results) + len(change.results) > MOST_RESULTS:
        raise InputError(f"a club has at most {MOST_RESULTS:,} games")
    ticked = [(date, Visit(id, True, byes[date, id], batch=batch)) for date, id in came]
    change.nights += _nights(book, history, ticked, who)
    return Intake(change, len(change.results), len(history.games) - len(change.results), batch)


def undo(book: Book, batch: int) -> Change:
    """Members whom it brought stay if they have been anywhere else since."""
    change = Change(
        results=[
            x._replace(state="void")
            for x in book.results.values()
            if x.batch == batch and x.state != "void"
        ]
    )
    for night in book.nights.values():
        if (kept := tuple(visit for visit in night.visits if visit.batch != batch)) != night.visits:
            change.nights.append(night._replace(visits=kept))
    after = book.after(change)
    needed = {x for game in after.results.values() if game.state != "void" for x in game.players}
    needed |= {visit.member for night in after.nights.values() for visit in night.visits}
    needed |= {
        x.same_as
        for x in book.members.values()
        if x.same_as and (x.id in needed or x.batch != batch)
    }
    brought = (x for x in book.members.values() if x.batch == batch and not (x.void or x.account))
    change.members += (one._replace(void=True) for one in brought if one.id not in needed)
    if not (batch and (change.results or change.nights or change.members)):
        raise InputError("there is no such import to undo")
    return change


def _sort_sheets(history: History, chosen: Mapping[str, int] | None) -> None:
    """Into those of results, of members and of an export, and those that are left out."""
    others, lists = [], []
    for sheet in history.sheets:
        if extras.read(history.others, sheet):
            continue
        if found := member_lists.layout_of(sheet):
            lists.append(found)
            history.listed += member_lists.read(found, history.warnings)
        else:
            others.append(sheet)
    layouts = layouts_of(others, chosen)
    for sheet in others:
        history.unread = Columns(sheet, 0, {})  # if its headings leave a doubt
        if (found := next(layouts)) and not is_enough(found.places):
            history.unread = found
            raise MalformedError(f"no results were found in it. {ADVICE}")
        if found:
            history.columns.append(found)
        elif sheet.name:
            advice = f". {member_lists.ADVICE}" * member_lists.may_be_one(sheet)
            history.warnings.append(
                f"the sheet {sheet.name} has no results, and was left out{advice}"
            )
    if others and not history.columns:
        history.unread = Columns(others[0], 0, recognised(others[0]))
    if not (history.columns or history.others.members or history.listed):
        raise MalformedError(f"no results were found in it. {ADVICE}")
    history.warnings += unused((*history.columns, *lists))


def _refuse_dates_to_come(history: History) -> None:
    """Among nights that are past, such a date is a slip, and would stand as the club's latest."""
    latest = str(datetime.date.today() + datetime.timedelta(1))  # in any time zone
    if 2 * sum(line.date > latest for line in history.games) >= len(history.games):
        return
    for lines in (history.games, history.byes):
        history.faults += (
            f"{x.place}: {x.date} has not come yet" for x in lines if x.date > latest
        )
        lines[:] = [line for line in lines if line.date <= latest]


def _sheets_in(content: bytes) -> list[Sheet]:
    if is_workbook(content) or not content.startswith(b"PK\x03\x04"):
        return read_sheets(content)
    sheets: list[Sheet] = []
    for name, part in unzipped(
        content, 4 * LARGEST_SHEET, lambda x: x.lower().endswith((".csv", ".tsv"))
    ):
        with located(name):
            sheets += (Sheet(name[:-4].split("/")[-1], one.rows) for one in read_sheets(part))
    return sheets


def _dates(sheets: list[Columns]) -> Iterator[tuple[int, str]]:
    for found in sheets:
        if (at := found.places.get("date")) is None:
            yield 0, found.sheet.name
        else:
            rows = found.sheet.rows[found.header + 1 :]
            yield from ((line, cells[at]) for line, cells in rows if at < len(cells))


def _date_for(found: Columns, order: DateOrder, given: str) -> str:
    if "date" in found.places:
        return ""
    with suppress(MalformedError):
        return date_in(found.sheet.name, order)
    if not given:
        raise AmbiguousError("it has no column of dates. Say which night it is of")
    return date_in(given, order)


def _result(id: int, line: Line, players: tuple[int, int], batch: int, checker: Checker) -> Result:
    return Result(
        id,
        line.date,
        players,
        (line.scores[0], line.scores[1]),
        line.starter,
        line.word_list[:100],
        line.counts,
        line.division[:100],
        line.sheets,
        line.bingos and checker.marked(line.bingos, line.word_list),
        line.note,
        _recorded(line.record) if line.record else None,
        "deleted" if line.deleted else "",
        batch=batch,
    )


def _halves(game: tuple[Any, ...]) -> list[tuple[Any, ...]]:
    """Its key, with each of the scores left out."""
    date, one, other = game
    return [(date, one, other[0]), (date, other, one[0])]


def _original(text: str, register: Register) -> tuple[str, int, int, int, int] | None:
    with suppress(ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        date, one, other, score, against = json.loads(text)
        date, score, against = date_in(date, "ymd"), int(score), int(against)
        return date, register.id_of(one), register.id_of(other), score, against
    return None


def _recorded(text: str) -> Recorded | None:
    with suppress(ValueError, TypeError, AttributeError, RecursionError):
        game, swapped, (first, second) = json.loads(text)
        facts = [
            {str(name): int(count) for name, count in x.items() if 0 <= count < 10**9}
            for x in (first, second)
        ]
        return Recorded(game if game.isalnum() else "", bool(swapped), (facts[0], facts[1]))
    return None


def _nights(
    book: Book, history: History, visits: list[tuple[str, Visit]], who: Mapping[int, int]
) -> Iterator[Night]:
    """What a night has already is left as it is."""
    by_date: dict[str, dict[int, Visit]] = {date: {} for date in history.others.nights}
    for date, visit in visits:
        by_date.setdefault(date, {})[who[visit.member]] = visit
    for date, new in by_date.items():
        old, told = book.night(date), history.others.nights.get(date, Night(date))
        there = {who[visit.member] for visit in old.visits}
        added = tuple(visit for id, visit in new.items() if id not in there)
        night = Night(
            date,
            old.visits + added,
            old.word or told.word,
            old.phony or told.phony,
            old.note or told.note,
        )
        if night != old:
            yield night
