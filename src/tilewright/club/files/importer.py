"""Works out the change that importing a parsed file would make to a club."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from tilewright.club import models
from tilewright.club.bingos import BingoChecker, plain_word
from tilewright.club.files import extra_sheets
from tilewright.club.files.corrections import apply_row, correct_from_sheet, describe_change
from tilewright.club.files.matching import SimilarRows, match_games
from tilewright.club.files.member_lists import import_member_list
from tilewright.club.files.reader import ParsedHistory
from tilewright.club.files.result_rows import ClubRow, has_column
from tilewright.club.members import MemberResolver
from tilewright.club.merging import find_duplicates
from tilewright.club.models import Attendance, ClubChange, ClubNight, ClubResult, ClubState
from tilewright.club.results import check_room, describe_result
from tilewright.names import name_key
from tilewright.sheets.dates import parse_game_date

_ChangedRow = tuple[ClubRow, ClubResult, ClubResult]  # with the club's result, and the sheet's


@dataclass
class ImportPlan:
    """The change that an import would make, with the counts and notes for its preview."""

    change: ClubChange
    batch: int
    new: int = 0
    known: int = 0  # games that the club has already
    corrected: list[str] = field(default_factory=list)  # what the sheet changes in those games
    kept: list[str] = field(default_factory=list)  # corrections refused, to keep manual edits
    similar: list[str] = field(default_factory=list)  # new games that may be corrections instead


def plan_import(
    state: ClubState, history: ParsedHistory, similar_rows: SimilarRows = "auto"
) -> ImportPlan:
    """Plan a spreadsheet's import: the games and members to add, and the games to correct."""
    plan, file = ImportPlan(ClubChange(), _next_batch(state)), history.file
    change, batch = plan.change, plan.batch
    resolver = MemberResolver(state, change, batch, (line.names for line in history.games))
    extra_sheets.import_members(history.others, state, change, resolver)
    entry = import_member_list(state, history.listed, change, resolver, file.warning_list)
    matched, state = resolver.matched, state.apply(change)  # now with the sheet's listed members

    resolver = MemberResolver(state, change, batch, (line.names for line in history.games))
    matches = match_games(state, resolver, file, history.games, similar_rows)
    plan.new, plan.known = len(matches.new), len(matches.known)
    check_room(state, plan.new)
    for name, person in matches.respelt.items():
        resolver.add(name, person)
    builder = _ResultBuilder(state, history, resolver)
    first = state.next_result_id()
    change.results += (builder.build(id, line, batch) for id, line in enumerate(matches.new, first))
    rows, named = [], set[int]()
    for line, game in matches.known:
        row = builder.build(game.id, line, game.batch)
        named.update(row.players)
        if row != game:
            rows.append((line, game, row))
    visits = _list_visits(history, resolver, batch)

    state = state.apply(ClubChange(change.members))
    _link_duplicates(state, change)
    _apply_corrections(state, plan, rows, builder)
    for line, game in sorted(matches.similar, key=lambda x: x[0].place):
        row = builder.build(game.id, line, batch)
        new, old = (f"{describe_result(state, x)} on {x.date}" for x in (row, game))
        plan.similar.append(f"{line.place}: {new} is like {old}")
    change.nights += _update_nights(state, history, visits)
    for name, member in (*matched, *resolver.matched):
        text = f"{name} is taken for {member}. If they are two people, undo that under Members"
        file.warning_list.add(text, "names that are taken for a member's")
    if change != ClubChange() or _spans_imports(state, [game for _, game in matches.known]):
        named.update(resolver.find_or_add(x.member.name) for x in history.others.members)
        dates = {line.date for line in history.games}
        entry = entry._replace(
            batch=batch,
            games=_id_ranges(game.id for _, game in matches.known),
            dates=(min(dates), max(dates)) if dates else (),
            attendance=tuple((date, visit.member) for date, visit in visits),
            members=tuple(sorted(named.union(entry.members))),
        )
        change.imports.append(entry)
    return plan


class _ResultBuilder:
    """Makes a `ClubResult` from a sheet's row."""

    def __init__(self, state: ClubState, history: ParsedHistory, resolver: MemberResolver) -> None:
        self._resolver, self.checker = resolver, BingoChecker(state.settings)
        self.says_counts = has_column(history.file, "counts")
        self._is_export, self._typed = has_column(history.file, "record"), history.others.marks

    def build(self, id: int, line: ClubRow, batch: int) -> ClubResult:
        resolver, bingos = self._resolver, line.bingos
        if self._is_export:  # an export says which * and # were typed; word lists made the rest
            bingos = tuple(self._with_mark_source(line, bingo) for bingo in bingos)
        return ClubResult(
            id,
            line.date,
            (resolver.find_or_add(line.names[0]), resolver.find_or_add(line.names[1])),
            (line.scores[0], line.scores[1]),
            bingos=bingos and self.checker.marked(bingos, line.details.get("word_list", "")),
            record=_parse_record(line.record) if line.record else None,
            state="deleted" if line.deleted else "",
            original=_parse_original(line.original, resolver) if line.original else None,
            batch=batch,
            **line.details,
        )

    def _with_mark_source(self, line: ClubRow, bingo: models.Bingo) -> models.Bingo:
        key = line.date, name_key(line.names[bingo.seat]), plain_word(bingo.text)
        return bingo if key in self._typed else bingo._replace(marked_by="")


def _next_batch(state: ClubState) -> int:
    batches = [x.batch for x in state.results.values()] + [x.batch for x in state.members.values()]
    visits = (visit.batch for night in state.nights.values() for visit in night.visits)
    return max((*batches, *visits, *state.imports), default=0) + 1


def _spans_imports(state: ClubState, known: list[ClubResult]) -> bool:
    """Say whether no single earlier import had all the unedited, imported games in `known`."""
    imported = [game for game in known[::-1] if game.batch and not game.is_edited]
    is_repeat = any(all(map(entry.has, imported)) for entry in state.standing_imports.values())
    return bool(imported) and not is_repeat


def _id_ranges(ids: Iterable[int]) -> tuple[tuple[int, int], ...]:
    """Compress ids into runs, each given by its first and last id."""
    groups = groupby(enumerate(sorted(set(ids))), lambda pair: pair[1] - pair[0])
    runs = ([id for _, id in group] for _, group in groups)
    return tuple((run[0], run[-1]) for run in runs)


def _apply_corrections(
    state: ClubState, plan: ImportPlan, rows: list[_ChangedRow], builder: _ResultBuilder
) -> None:
    done = set[int]()
    for line, game, row in sorted(rows, key=lambda x: x[0].place):
        wanted = apply_row(state, game, row, builder.checker, builder.says_counts)
        if game.state and game.is_edited and not (line.deleted or game.double_of):
            was = describe_change(state, game, wanted)[0]
            plan.kept.append(f"{line.place}: {was} stays deleted")
        if wanted == game or game.state or line.deleted:
            continue
        after = game if game.id in done else correct_from_sheet(game, wanted, plan.batch)
        if after != game:
            done.add(game.id)
            plan.change.results.append(after)
            was, now = describe_change(state, game, after)
            plan.corrected.append(f"{line.place}: {was} gets {now}")
        was, now = describe_change(state, after, wanted)
        if now:
            plan.kept.append(f"{line.place}: {was} stays, though the sheet has {now}")


def _link_duplicates(state: ClubState, change: ClubChange) -> None:
    """Point each imported deleted game at its kept duplicate, so that unmerging restores it."""
    if deleted := [game for game in change.results if game.state]:
        dates = {game.date for game in deleted}
        standing = (game for game in change.results if game.stands and game.date in dates)
        doubles = {game.id: game for game in find_duplicates(state, deleted, standing)}
        change.results = [doubles.get(game.id, game) for game in change.results]


def _parse_original(text: str, resolver: MemberResolver) -> models.ScoreLine | None:
    with suppress(ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        date, one, other, score, against = json.loads(text)
        date, score, against = parse_game_date(date, "ymd"), int(score), int(against)
        return date, resolver.find_or_add(one), resolver.find_or_add(other), score, against
    return None


def _parse_record(text: str) -> models.AttachedRecord | None:
    with suppress(ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        game, swapped, (first, second), *source = json.loads(text)
        digest, revision = source or ("", 0)
        first, second = (
            {str(name): int(count) for name, count in x.items() if 0 <= count < 10**9}
            for x in (first, second)
        )
        game, digest = (x if x.isalnum() and len(x) <= 100 else "" for x in (game, digest))
        return models.AttachedRecord(game, bool(swapped), (first, second), digest, int(revision))
    return None


def _list_visits(
    history: ParsedHistory, resolver: MemberResolver, batch: int
) -> list[tuple[str, Attendance]]:
    byes = Counter((line.date, resolver.find_or_add(line.names[0])) for line in history.byes)
    came = {(date, resolver.find_or_add(name)): n for date, name, n in history.others.visits}
    return [
        (date, Attendance(id, True, max(byes[date, id], came.get((date, id), 0)), batch=batch))
        for date, id in {**byes, **came}
    ]


def _update_nights(
    state: ClubState, history: ParsedHistory, visits: list[tuple[str, Attendance]]
) -> Iterator[ClubNight]:
    """Yield the nights to which an import adds attendance or notes, overwriting nothing."""
    by_date = defaultdict[str, list[Attendance]](list, {date: [] for date in history.others.nights})
    for date, visit in visits:
        by_date[date].append(visit)
    for date, new in by_date.items():
        old, given = state.night(date), history.others.nights.get(date, ClubNight(date))
        there = {visit.member for visit in old.visits}
        added = tuple(visit for visit in new if visit.member not in there)
        notes = old.word or given.word, old.phony or given.phony, old.note or given.note
        # Existing attendance goes last, since a merged person's last entry is the one that is used.
        night = ClubNight(date, added + old.visits, *notes)
        if night != old:
            yield night
