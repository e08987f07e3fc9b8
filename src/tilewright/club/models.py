"""The records that a club keeps, and `ClubState`, which holds them all.

These records are stored as JSON under their field names, so a field cannot be renamed without a
migration. A new field needs only a default. `Bingo`, `AttachedRecord` and `Attendance` are stored
as lists, so their new fields go last.
"""

import datetime
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, NamedTuple, get_type_hints

import numpy as np
from numpy.typing import NDArray

from tilewright.errors import NotFoundError
from tilewright.names import name_key

# The columns of `ClubState.games`. Each of the second group takes two columns, one for each seat.
ID, DAY, STARTER, COUNTS, RECORDED, LIST = range(6)
PLAYER, SCORE, BINGOS, BEST_BINGO, _COLUMN_COUNT = range(6, 15, 2)
GameStats = Mapping[str, int]  # one player's counts from a full record, such as "phonies"
# The names of a member's details. In a merge, one member may supply a detail that the other lacks.
MemberFact = Literal["rating", "division", "account", "claimant", "sheet", "visitor"]
MEMBER_FLAGS: tuple[MemberFact, ...] = ("sheet", "visitor")
MEMBER_FACTS: tuple[MemberFact, ...] = ("rating", "division", "account", "claimant", *MEMBER_FLAGS)
ScoreLine = tuple[str, int, int, int, int]  # a game's date, its two players and their scores


@dataclass(frozen=True)
class ClubSettings:
    name: str = "The club"
    venue: str = ""
    time: str = ""
    contact: str = ""
    about: str = ""
    listed: bool = True
    season_start: int = 1  # the month, from 1
    minimum: int = 20  # the games needed to be ranked over a season or all time
    games_counted: int = 0  # how many of a player's games count on a night, or 0 for all
    word_list: str = ""  # empty for the site's default
    mark: str = ""  # a bingo that this list lacks gets a #
    system: str = "glicko2"
    newcomer_rating: int = 0  # 0 leaves a newcomer's rating to the rating system
    rating_by_list: bool = False


class ClubMember(NamedTuple):
    """A club member under one name. Merging leaves their details intact, so it can be undone."""

    id: int
    name: str
    division: str = ""
    rating: int = 0  # the starting rating, or 0 if it is not known
    sheet: bool = False  # allowed a word sheet
    visitor: bool = False
    former_names: tuple[str, ...] = ()
    same_as: int | None = None  # the member into whom this one is merged
    account: int | None = None  # the site account that owns this record
    claimant: int | None = None  # an account that has asked for this record
    batch: int = 0  # the number of the import that added them, or 0 once edited by hand
    void: bool = False  # removed, though the row stays
    merge_number: int = 0  # the order of the merges; with 0, a merge passes on only an account
    prevails: tuple[MemberFact, ...] = ()  # the facts that override those of `same_as`
    apart: tuple[int, ...] = ()  # members with similar names, who are known to be other people


class Bingo(NamedTuple):
    """A bingo. Its `mark` is * for a phony, or # if the club's comparison word list lacks it."""

    seat: int
    text: str  # with letters that were played through in brackets, and blanks in lower case
    score: int = 0  # 0 if it is not known
    mark: str = ""
    # Who set `mark`. It is empty for a mark from an export, kept until a list can check it.
    marked_by: Literal["", "list", "hand"] = ""


class AttachedRecord(NamedTuple):
    """A result's link to the full record of its game, with the statistics counted from it."""

    game: str  # the id of the game on the site
    swapped: bool  # the game's first seat is the result's second
    facts: tuple[GameStats, GameStats]
    digest: str = ""  # of the word list that the statistics were counted with
    revision: int = 0  # the game's revision when the statistics were counted


class TextColumn(NamedTuple):
    """Marks a text field of `ClubResult` to be exported, imported and corrected by spreadsheets."""

    heading: str
    max_length: int = 100


class ClubResult(NamedTuple):
    """One game at a club: only a pairing at first, and a result once it has scores.

    A field that organisers can type is also declared on `ResultDetails` in site/clubs/schemas.py.
    """

    id: int
    date: str
    players: tuple[int, int]
    scores: tuple[int, int] | None = None  # None while the game is being played
    starter: int | None = None  # the seat that went first
    word_list: Annotated[str, TextColumn("Word list")] = ""
    counts: bool = True
    division: Annotated[str, TextColumn("Division")] = ""
    sheets: tuple[bool, bool] = (False, False)  # who had a word sheet
    bingos: tuple[Bingo, ...] = ()
    note: Annotated[str, TextColumn("Note", 4000)] = ""
    record: AttachedRecord | None = None
    state: Literal["", "deleted", "void"] = ""  # a void result cannot be restored
    original: ScoreLine | None = None  # as it was before it was corrected by hand
    batch: int = 0  # the number of the import that added it, or 0 if it was entered by hand
    request: str = ""  # the id of the request that entered it, so that a retry adds nothing
    version: int = 0
    imported_versions: int = 0  # how many of its versions were made by imports, and not by hand
    # Each import that corrected it, with the result as it was before.
    replaced: tuple[tuple[int, "ClubResult"], ...] = ()
    double_of: int = 0  # if a merge deleted this game as a duplicate, the game that was kept

    @property
    def stands(self) -> bool:
        """Say whether the game has been played and has not been deleted."""
        return self.scores is not None and not self.state

    @property
    def entry(self) -> ScoreLine:
        return (self.date, *self.players, *(self.scores or (0, 0)))

    @property
    def is_edited(self) -> bool:
        """Say whether a person has entered this result or changed anything in it."""
        return self.version > self.imported_versions


TEXT_COLUMNS: dict[str, TextColumn] = {
    name: hint.__metadata__[0]
    for name, hint in get_type_hints(ClubResult, include_extras=True).items()
    if hasattr(hint, "__metadata__")
}


class Attendance(NamedTuple):
    """One member's presence at one night."""

    member: int
    left: bool = False
    sat_out: int = 0
    waiting: int = -1  # how many games had ended when they last sat out, until they next play
    batch: int = 0


class ClubNight(NamedTuple):
    """Who came to one night, and the organiser's notes. Its games are stored separately."""

    date: str
    visits: tuple[Attendance, ...] = ()
    word: str = ""  # the word of the week, if the organiser chose one
    phony: str = ""
    note: str = ""


class ClubImport(NamedTuple):
    """A log of the games, members and attendance in an imported sheet, for undoing imports.

    Games that the import added are not listed here, since they carry its `batch` number.
    """

    batch: int
    # Games that the club had already, as (first, last) id ranges to keep weekly imports small.
    games: tuple[tuple[int, int], ...] = ()
    dates: tuple[str, ...] = ()  # the dates of the sheet's first and last games
    attendance: tuple[tuple[str, int], ...] = ()  # each a date and a member
    members: tuple[int, ...] = ()  # everyone whom the sheet named
    listed: tuple[tuple[int, MemberFact, int | str], ...] = ()  # facts from the list of members
    filled: tuple[tuple[int, MemberFact, int | str], ...] = ()  # those of them that the club lacked
    undone: bool = False

    @property
    def known(self) -> int:
        """Count the sheet's games that the club had already."""
        return sum(last - first + 1 for first, last in self.games)

    def has(self, game: ClubResult) -> bool:
        """Say whether the imported sheet had this game, whether or not the game was new."""
        at = bisect_right(self.games, game.id, key=lambda run: run[0])
        return game.batch == self.batch or (at > 0 and game.id <= self.games[at - 1][1])


@dataclass
class ClubChange:
    """An update to a club: new and changed records, which replace any with the same id or date."""

    members: list[ClubMember] = field(default_factory=list)
    results: list[ClubResult] = field(default_factory=list)
    nights: list[ClubNight] = field(default_factory=list)
    settings: ClubSettings | None = None
    imports: list[ClubImport] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class ClubState:
    """Everything that a club has stored. It never changes: `apply` returns the next state."""

    settings: ClubSettings = field(default_factory=ClubSettings)
    members: Mapping[int, ClubMember] = field(default_factory=dict)
    results: Mapping[int, ClubResult] = field(default_factory=dict)
    nights: Mapping[str, ClubNight] = field(default_factory=dict)
    by_date: Mapping[str, tuple[int, ...]] = field(default_factory=dict)  # result ids by date
    lists: tuple[str, ...] = ("",)  # word list names, indexed by the LIST column of `games`
    # A row for each finished, undeleted game, by date and then in the order of entry.
    games: NDArray[np.int32] = field(default_factory=lambda: np.zeros((0, _COLUMN_COUNT), np.int32))
    imports: Mapping[int, ClubImport] = field(default_factory=dict)

    def apply(self, change: ClubChange) -> "ClubState":
        """Return a new state with the change applied."""
        settings, lists = change.settings or self.settings, dict[str, str]()
        named = dict.fromkeys(result.word_list for result in change.results)
        for name in (*self.lists, settings.word_list, *named):
            lists.setdefault(name_key(name), name)
        results = {result.id: result for result in change.results}
        return ClubState(
            settings,
            {**self.members, **{member.id: member for member in change.members}},
            {**self.results, **results} if results else self.results,
            {**self.nights, **{night.date: night for night in change.nights}},
            self._by_date_after(change.results),
            tuple(lists.values()),
            self._games_after(change.results, {key: n for n, key in enumerate(lists)}),
            {**self.imports, **{entry.batch: entry for entry in change.imports}},
        )

    @cached_property
    def roll(self) -> list[ClubMember]:
        """List the members who have not been removed, including those merged into others."""
        return [member for member in self.members.values() if not member.void]

    @cached_property
    def people(self) -> dict[int, ClubMember]:
        """Map each person's id to their details, counting merged members as one person."""
        found = {member.id: member for member in self.roll}
        merged = [member for member in self.roll if member.same_as is not None]
        merged.sort(key=lambda x: (-len(self.merge_chain(x.id)), x.merge_number, x.id))
        for member in merged:
            into = self.merge_chain(member.id)[1]
            found[into] = _merge_facts(found[into], found.pop(member.id))
        return found

    @cached_property
    def groups(self) -> dict[int, list[ClubMember]]:
        """Map each person's id to their own member record and all those merged into it."""
        found = defaultdict(list)
        for member in self.roll:
            found[self.person_id(member.id)].append(member)
        return dict(found)

    @cached_property
    def standing_imports(self) -> dict[int, ClubImport]:
        """Return the imports that have not been undone, the latest first."""
        batches = {game.batch for game in self.results.values() if game.state != "void"}
        batches |= {member.batch for member in self.roll}
        batches |= {visit.batch for night in self.nights.values() for visit in night.visits}
        found = (self.imports.get(x, ClubImport(x)) for x in {*batches, *self.imports} - {0})
        return {entry.batch: entry for entry in sorted(found, reverse=True) if not entry.undone}

    @cached_property
    def spellings(self) -> dict[str, int]:
        """Map the normalised form of every present or former name to its member's id."""
        former = {name_key(name): x.id for x in self.roll for name in x.former_names}
        return former | {name_key(member.name): member.id for member in self.roll}

    def person_id(self, member: int) -> int:
        """Return the id of the member that this one is finally merged into, or else its own id."""
        while (other := self.members[member].same_as) is not None:
            member = other
        return member

    def people_in(self, game: ClubResult) -> set[int]:
        """Return the ids of a game's players, after any merges."""
        return set(map(self.person_id, game.players))

    def merge_chain(self, member: int) -> list[int]:
        """List a member's id, the id of the member that they were merged into, and so on."""
        found = [member]
        while (other := self.members[found[-1]].same_as) is not None:
            found.append(other)
        return found

    def name(self, member: int) -> str:
        """Return the name that a member goes by, after any merges."""
        return self.members[self.person_id(member)].name

    def member(self, id: int) -> ClubMember:
        """Return a member's details, combined with those of anyone they are merged with."""
        if id not in self.members or self.members[id].void:
            raise NotFoundError("this club has no such member")
        return self.people[self.person_id(id)]

    def member_with_account(self, account: int) -> ClubMember | None:
        return next((person for person in self.people.values() if person.account == account), None)

    def result(self, id: int) -> ClubResult:
        if id not in self.results or self.results[id].state == "void":
            raise NotFoundError("this club has no such game")
        return self.results[id]

    def night(self, date: str) -> ClubNight:
        return self.nights.get(date, ClubNight(date))

    def results_on(self, date: str) -> list[ClubResult]:
        """List a night's results, including games in progress and deleted games."""
        found = (self.results[id] for id in self.by_date.get(date, ()))
        return [game for game in found if game.state != "void"]

    def next_result_id(self) -> int:
        return max(self.results, default=0) + 1

    def _by_date_after(self, changed: list[ClubResult]) -> dict[str, tuple[int, ...]]:
        touched: dict[str, set[int]] = {}
        for result in changed:
            for date in {result.date, self.results.get(result.id, result).date}:
                if date not in touched:
                    touched[date] = set(self.by_date.get(date, ()))
                (touched[date].add if date == result.date else touched[date].discard)(result.id)
        return {**self.by_date, **{date: tuple(sorted(ids)) for date, ids in touched.items()}}

    def _games_after(self, changed: list[ClubResult], lists: dict[str, int]) -> NDArray[np.int32]:
        if not changed:
            return self.games
        numbers = {name: lists[name_key(name)] for name in {result.word_list for result in changed}}
        rows = [_game_columns(game, numbers[game.word_list]) for game in changed if game.stands]
        kept = self.games[~np.isin(self.games[:, ID], [result.id for result in changed])]
        games = np.concatenate([kept, np.array(rows, np.int32).reshape(-1, _COLUMN_COUNT)])
        return games[np.argsort(games[:, DAY].astype(np.int64) << 32 | games[:, ID], kind="stable")]


def day_number(date: str) -> int:
    return datetime.date.fromisoformat(date).toordinal()


def date_of_day(day: int) -> datetime.date:
    return datetime.date.fromordinal(day)


def _merge_facts(person: ClubMember, merged: ClubMember) -> ClubMember:
    """Copy to `person` the details of `merged` that they lack, or that the organiser preferred."""
    gaps: tuple[MemberFact, ...] = ("account", "claimant")
    gaps += ("rating", "division") if merged.merge_number else ()
    taken = [fact for fact in gaps if not getattr(person, fact)]
    taken += (fact for fact in merged.prevails if fact in MEMBER_FLAGS or getattr(merged, fact))
    person = person._replace(**{fact: getattr(merged, fact) for fact in taken})
    return person._replace(claimant=None) if person.account else person


def _game_columns(result: ClubResult, word_list: int) -> tuple[int, ...]:
    """Return a result's row for `ClubState.games`."""
    counts, best = [0, 0], [0, 0]
    for bingo in result.bingos:
        counts[bingo.seat] += 1
        best[bingo.seat] = max(best[bingo.seat], 0 if bingo.mark == "*" else bingo.score)
    starter = -1 if result.starter is None else result.starter
    flags = starter, result.counts, result.record is not None, word_list
    per_seat = *result.players, *(result.scores or ()), *counts, *best
    return result.id, day_number(result.date), *flags, *per_seat
