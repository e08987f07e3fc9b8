"""Turns a history that has been read into a change to a club, and undoes such a change."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass

from tilewright.club.bingos import Checker
from tilewright.club.book import MOST_RESULTS, Book, Change, Night, Recorded, Result, Visit
from tilewright.club.files import extras, member_lists
from tilewright.club.files.games import Line
from tilewright.club.files.history import History
from tilewright.club.files.known_games import new_games
from tilewright.club.members import Register
from tilewright.errors import InputError
from tilewright.sheets.dates import iso_date


@dataclass(frozen=True)
class Intake:
    change: Change
    new: int
    known: int  # games that the club has already
    batch: int


def absorb(book: Book, history: History) -> Intake:
    """Work out the change that adds whatever the history has and the club lacks."""
    batches = [x.batch for x in book.results.values()] + [x.batch for x in book.members.values()]
    visits = (visit.batch for night in book.nights.values() for visit in night.visits)
    change, batch = Change(), max((*batches, *visits), default=0) + 1
    register = Register(book, change, batch)
    extras.absorb_members(history.others, book, change, register)
    history.file.warning_list.extend(member_lists.absorb(book, history.listed, change, register))
    known = book.after(Change(change.members, settings=change.settings))
    lines, known_count = new_games(known, history)
    if len(book.results) + len(lines) > MOST_RESULTS:
        raise InputError(f"a club has at most {MOST_RESULTS:,} games")
    checker = Checker(known.settings)
    for id, line in enumerate(lines, max(book.results, default=0) + 1):
        players = register.id_of(line.names[0]), register.id_of(line.names[1])
        new = _result(id, line, players, batch, checker)
        original = line.original and _original(line.original, register)
        change.results.append(new._replace(original=original) if original else new)
    byes = Counter((line.date, register.id_of(line.names[0])) for line in history.byes)
    byes |= Counter({(date, register.id_of(name)): n for date, name, n in history.others.visits})
    came = [*byes, *((date, register.id_of(name)) for date, name, _ in history.others.visits)]
    known = book.after(Change(change.members))
    who = {id: known.who(id) for id in known.members}
    ticked = [(date, Visit(id, True, byes[date, id], batch=batch)) for date, id in came]
    change.nights += _nights(book, history, ticked, who)
    return Intake(change, len(lines), known_count, batch)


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


def _original(text: str, register: Register) -> tuple[str, int, int, int, int] | None:
    with suppress(ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        date, one, other, score, against = json.loads(text)
        date, score, against = iso_date(date, "ymd"), int(score), int(against)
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
