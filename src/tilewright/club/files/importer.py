"""Turns a history that has been read into a change to a club."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from tilewright.club.bingos import BingoChecker, plain_word
from tilewright.club.files import corrections, extra_sheets, member_lists
from tilewright.club.files.matching import SimilarRows, match_games
from tilewright.club.files.reader import ParsedHistory
from tilewright.club.files.result_rows import ClubRow, has_column
from tilewright.club.members import MemberResolver
from tilewright.club.merging import find_duplicates
from tilewright.club.models import (
    MAX_RESULTS,
    AttachedRecord,
    Attendance,
    ClubChange,
    ClubNight,
    ClubResult,
    ClubState,
)
from tilewright.club.results import describe_result
from tilewright.errors import InputError
from tilewright.names import name_key
from tilewright.sheets.dates import parse_game_date


@dataclass
class ImportPlan:
    change: ClubChange
    batch: int
    new: int = 0
    known: int = 0  # games that the club has already
    corrected: list[str] = field(default_factory=list)  # what the sheet changes in those
    kept: list[str] = field(default_factory=list)  # where it differs from what a person entered
    similar: list[str] = field(default_factory=list)  # new games that may be corrections instead


def plan_import(
    book: ClubState, history: ParsedHistory, similar_rows: SimilarRows = "auto"
) -> ImportPlan:
    """Work out the change that adds what the club lacks, and corrects what the sheet corrects."""
    intake, file = ImportPlan(ClubChange(), _next_batch(book)), history.file
    change, batch = intake.change, intake.batch
    register = MemberResolver(book, change, batch, (line.names for line in history.games))
    extra_sheets.import_members(history.others, book, change, register)
    entry = member_lists.import_member_list(
        book, history.listed, change, register, file.warning_list
    )
    matched, book = register.matched, book.after(change)  # with the members who are listed

    register = MemberResolver(book, change, batch, (line.names for line in history.games))
    matches = match_games(book, register, file, history.games, similar_rows)
    intake.new, intake.known = len(matches.new), len(matches.known)
    if len(book.results) + intake.new > MAX_RESULTS:
        raise InputError(f"a club has at most {MAX_RESULTS:,} games")
    for name, person in matches.respelt.items():
        register.add(name, person)
    reader = _ResultBuilder(history, register, BingoChecker(book.settings))
    first = max(book.results, default=0) + 1
    change.results += (reader.result(id, line, batch) for id, line in enumerate(matches.new, first))
    rows, named = [], set[int]()
    for line, game in matches.known:
        row = reader.result(game.id, line, game.batch)
        named.update(row.players)
        if row != game:
            rows.append((line, game, row))
    visits = _visits(history, register, batch)

    book = book.after(ClubChange(change.members))
    _link_doubles(book, change)
    _correct(book, intake, rows, reader)
    for line, game in sorted(matches.similar, key=lambda one: one[0].place):
        row = reader.result(game.id, line, batch)
        intake.similar.append(
            f"{line.place}: {describe_result(book, row)} on {row.date} is like "
            f"{describe_result(book, game)} on {game.date}"
        )
    change.nights += _nights(book, history, visits)
    for name, member in (*matched, *register.matched):
        text = f"{name} is taken for {member}. If they are two people, undo that under Members"
        file.warning_list.add(text, "names that are taken for a member's")
    if change != ClubChange() or _spans_imports(book, [game for _, game in matches.known]):
        named.update(register.id_of(x.member.name) for x in history.others.members)
        dates = {line.date for line in history.games}
        change.imports.append(
            entry._replace(
                batch=batch,
                games=_runs(game.id for _, game in matches.known),
                dates=(min(dates), max(dates)) if dates else (),
                attendance=tuple((date, visit.member) for date, visit in visits),
                members=tuple(sorted(named.union(entry.members))),
            )
        )
    return intake


class _ResultBuilder:
    """Makes a result of a sheet's line."""

    def __init__(
        self, history: ParsedHistory, register: MemberResolver, checker: BingoChecker
    ) -> None:
        self._register, self.checker = register, checker
        self.says_counts = has_column(history.file, "counts")
        self._is_export, self._typed = has_column(history.file, "record"), history.others.marks

    def result(self, id: int, line: ClubRow, batch: int) -> ClubResult:
        register, bingos = self._register, line.bingos
        if self._is_export:  # whose marks were typed only if it says so
            bingos = tuple(
                one
                if (line.date, name_key(line.names[one.seat]), plain_word(one.text)) in self._typed
                else one._replace(marked_by="")
                for one in bingos
            )
        return ClubResult(
            id,
            line.date,
            (register.id_of(line.names[0]), register.id_of(line.names[1])),
            (line.scores[0], line.scores[1]),
            line.starter,
            line.word_list[:100],
            line.counts,
            line.division[:100],
            line.sheets,
            bingos and self.checker.marked(bingos, line.word_list),
            line.note,
            _recorded(line.record) if line.record else None,
            "deleted" if line.deleted else "",
            _original(line.original, register) if line.original else None,
            batch,
        )


def _next_batch(book: ClubState) -> int:
    batches = [x.batch for x in book.results.values()] + [x.batch for x in book.members.values()]
    visits = (visit.batch for night in book.nights.values() for visit in night.visits)
    return max((*batches, *visits, *book.imports), default=0) + 1


def _spans_imports(book: ClubState, known: list[ClubResult]) -> bool:
    """Say whether a sheet that adds nothing is still more than a repeat of one earlier import."""
    imported = [game for game in known[::-1] if game.batch and not game.is_edited]
    is_repeat = any(all(map(one.has, imported)) for one in book.standing_imports.values())
    return bool(imported) and not is_repeat


def _runs(ids: Iterable[int]) -> tuple[tuple[int, int], ...]:
    groups = groupby(enumerate(sorted(set(ids))), lambda pair: pair[1] - pair[0])
    runs = ([id for _, id in group] for _, group in groups)
    return tuple((run[0], run[-1]) for run in runs)


def _correct(
    book: ClubState,
    intake: ImportPlan,
    rows: list[tuple[ClubRow, ClubResult, ClubResult]],
    reader: _ResultBuilder,
) -> None:
    done = set[int]()
    for line, game, row in sorted(rows, key=lambda one: one[0].place):
        wanted = corrections.apply_row(book, game, row, reader.checker, reader.says_counts)
        if game.state and game.is_edited and not (line.deleted or game.double_of):
            was = corrections.describe_change(book, game, wanted)[0]
            intake.kept.append(f"{line.place}: {was} stays deleted")
        if wanted == game or game.state or line.deleted:
            continue
        after = (
            game if game.id in done else corrections.correct_from_sheet(game, wanted, intake.batch)
        )
        if after != game:
            done.add(game.id)
            intake.change.results.append(after)
            was, now = corrections.describe_change(book, game, after)
            intake.corrected.append(f"{line.place}: {was} gets {now}")
        was, now = corrections.describe_change(book, after, wanted)
        if now:
            intake.kept.append(f"{line.place}: {was} stays, though the sheet has {now}")


def _link_doubles(book: ClubState, change: ClubChange) -> None:
    """Find again which of an export's deleted games a merge deleted, so that it can be undone."""
    if deleted := [game for game in change.results if game.state]:
        dates = {game.date for game in deleted}
        standing = (game for game in change.results if game.stands and game.date in dates)
        doubles = {game.id: game for game in find_duplicates(book, deleted, standing)}
        change.results = [doubles.get(game.id, game) for game in change.results]


def _original(text: str, register: MemberResolver) -> tuple[str, int, int, int, int] | None:
    with suppress(ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        date, one, other, score, against = json.loads(text)
        date, score, against = parse_game_date(date, "ymd"), int(score), int(against)
        return date, register.id_of(one), register.id_of(other), score, against
    return None


def _recorded(text: str) -> AttachedRecord | None:
    with suppress(ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        game, swapped, (first, second), *source = json.loads(text)
        digest, revision = source or ("", 0)
        facts = [
            {str(name): int(count) for name, count in x.items() if 0 <= count < 10**9}
            for x in (first, second)
        ]
        game, digest = (x if x.isalnum() and len(x) <= 100 else "" for x in (game, digest))
        return AttachedRecord(game, bool(swapped), (facts[0], facts[1]), digest, int(revision))
    return None


def _visits(
    history: ParsedHistory, register: MemberResolver, batch: int
) -> list[tuple[str, Attendance]]:
    byes = Counter((line.date, register.id_of(line.names[0])) for line in history.byes)
    came = {(date, register.id_of(name)): n for date, name, n in history.others.visits}
    return [
        (date, Attendance(id, True, max(byes[date, id], came.get((date, id), 0)), batch=batch))
        for date, id in {**byes, **came}
    ]


def _nights(
    book: ClubState, history: ParsedHistory, visits: list[tuple[str, Attendance]]
) -> Iterator[ClubNight]:
    """What a night has already is left as it is."""
    by_date = defaultdict[str, list[Attendance]](list, {date: [] for date in history.others.nights})
    for date, visit in visits:
        by_date[date].append(visit)
    for date, new in by_date.items():
        old, told = book.night(date), history.others.nights.get(date, ClubNight(date))
        there = {visit.member for visit in old.visits}
        added = tuple(visit for visit in new if visit.member not in there)
        night = ClubNight(
            date,
            added + old.visits,  # of a merged person's two visits, the desk goes by the later
            old.word or told.word,
            old.phony or told.phony,
            old.note or told.note,
        )
        if night != old:
            yield night
