"""Tells which of the club's games each row of a sheet is, though either may have been corrected.

Rows are matched in steps, from the surest to the least sure. Each step sees only the rows and the
games that the steps before it left over.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from tilewright.club.book import Book, Entry, Result
from tilewright.club.files.games import Line
from tilewright.club.members import Register
from tilewright.names import are_alike, name_key
from tilewright.sheets.table_file import TableFile
from tilewright.wording import counted

_MOST_COMPARED = 20  # games that one row could be


class Side(NamedTuple):
    person: int  # below zero for a name that the club does not know
    score: int


class Outcome(NamedTuple):
    """What tells one game from another. Its sides are in order, whoever was written first."""

    date: str
    sides: tuple[Side, Side]

    @property
    def people(self) -> tuple[int, int]:
        return self.sides[0].person, self.sides[1].person

    @property
    def scores(self) -> frozenset[int]:
        return frozenset(side.score for side in self.sides)


class Row(NamedTuple):
    line: Line
    outcome: Outcome


class Overlap(NamedTuple):
    """The games that a sheet shares with an earlier import, which show that it is a new version."""

    nights: set[str]
    is_most: bool  # of the earlier import's games


@dataclass
class Matches:
    new: list[Line] = field(default_factory=list)
    known: list[tuple[Line, Result]] = field(default_factory=list)
    respelt: dict[str, int] = field(default_factory=dict)  # new names for people of the club


def match_games(book: Book, register: Register, file: TableFile, lines: list[Line]) -> Matches:
    """Sort a sheet's games into those that the club has, in whatever form, and those it lacks."""
    matcher = _Matcher(book, register, file, lines)
    matcher.match_unchanged()
    matcher.match_other_names()
    matcher.match_other_scores()
    matcher.match_other_dates()
    return matcher.matches()


class _Matcher:
    def __init__(self, book: Book, register: Register, file: TableFile, lines: list[Line]) -> None:
        self._book, self._file, self._found = book, file, Matches()
        self._strangers: dict[int, str] = {}
        self._people = self._people_in(register, lines)
        self._rows = list(self._rows_of(lines))  # that are not matched yet
        self._games = {  # likewise, and those that stand come first
            game.id: game
            for game in sorted(book.results.values(), key=lambda game: game.state)
            if game.scores and game.state != "void"
        }
        self._unchanged: list[Result] = []
        self._overlap = cache(self._overlap_with)

    def match_unchanged(self) -> None:
        """Match games as they are now, and then as they were before a correction by hand."""
        same, first = defaultdict(list), defaultdict(list)
        for game in reversed(self._games.values()):
            same[now := self._outcome(game.entry)].append(game)
            if game.original and self._outcome(game.original) != now:
                first[self._outcome(game.original)].append(game)
        self._match(lambda row: _take(same.get(row.outcome)))
        for games in first.values():  # a game that is matched already is the last resort
            games.sort(key=lambda game: game.id in self._games)
        self._match(lambda row: _take(first.get(row.outcome)))
        self._unchanged = [game for _, game in self._found.known]

    def match_other_names(self) -> None:
        """Match games that have the same night and scores, but another name."""
        alike = self._left_over(lambda outcome: (outcome.date, outcome.scores))
        swaps = Counter[tuple[int, int]]()

        def game_for(row: Row) -> Result | None:
            for game, outcome in alike(row):
                changes = _changed_people(row.outcome, outcome)
                is_correction = len(changes) == 1 and bool(self._overlap_for(game).nights)
                if changes and (is_correction or all(map(self._is_spelling, changes))):
                    swaps.update(changes)
                    return game
            return None

        self._match(game_for)
        self._respell(swaps)

    def match_other_scores(self) -> None:
        """Match games that have the same night and players, first those that share a score."""
        alike = self._left_over(lambda outcome: (outcome.date, outcome.people))

        def with_a_score(row: Row) -> Result | None:
            for game, (_, sides) in alike(row):
                is_swapped = {side.score for side in sides} == row.outcome.scores
                if is_swapped or set(sides) & set(row.outcome.sides):
                    return game
            return None

        def with_neither(row: Row) -> Result | None:
            for game, outcome in alike(row):
                overlap = self._overlap_for(game)
                if overlap.is_most or outcome.date in overlap.nights:
                    return game
            return None

        self._match(with_a_score)
        self._match(with_neither)

    def match_other_dates(self) -> None:
        """Match games that have the same players and scores, if that cannot well be chance."""
        alike = self._left_over(lambda outcome: outcome.sides)
        sizes = Counter(game.date for game in self._games.values() if game.stands)
        moves = Counter(
            (date, row.outcome.date)
            for row in self._rows
            for date in {game.date for game, _ in alike(row)}
        )

        def game_for(row: Row) -> Result | None:
            for game, _ in alike(row):
                is_whole_night = moves[game.date, row.outcome.date] >= max(sizes[game.date], 2)
                if self._overlap_for(game).is_most or (game.batch and is_whole_night):
                    return game
            return None

        self._match(game_for)

    def matches(self) -> Matches:
        self._warn_of_other_names()
        self._file.warning_list.extend(self._repeated_nights(), "nights that are alike")
        self._found.new = [row.line for row in self._rows]
        return self._found

    def _people_in(self, register: Register, lines: list[Line]) -> dict[str, int]:
        people, strangers = {}, dict[str, int]()
        for name in dict.fromkeys(name for line in lines for name in line.names):
            if register.find(name):
                people[name] = register.who(register.id_of(name))
            else:
                people[name] = strangers.setdefault(name_key(name), -len(strangers) - 1)
                self._strangers.setdefault(people[name], name)
        return people

    def _rows_of(self, lines: Iterable[Line]) -> Iterator[Row]:
        for line in lines:
            one, other = self._people[line.names[0]], self._people[line.names[1]]
            if one == other:
                cause = "are one member. If they are two people, undo their merge under Members"
                self._file.fault(line.place, f"{' and '.join(line.names)} {cause}")
            else:
                yield Row(line, _outcome(line.date, one, other, *line.scores))

    def _outcome(self, entry: Entry) -> Outcome:
        date, one, other, score, against = entry
        return _outcome(date, self._book.who(one), self._book.who(other), score, against)

    def _match(self, game_for: Callable[[Row], Result | None]) -> None:
        if not self._book.results:
            return
        left = []
        for row in self._rows:
            if game := game_for(row):
                self._games.pop(game.id, None)
                self._found.known.append((row.line, game))
            else:
                left.append(row)
        self._rows = left

    def _left_over(
        self, key: Callable[[Outcome], Hashable]
    ) -> Callable[[Row], list[tuple[Result, Outcome]]]:
        """Return a function that lists the unmatched games that have the same key as a row."""
        found = defaultdict(list)
        for game in self._games.values() if self._rows else ():
            for entry in filter(None, (game.entry, game.original) if game.stands else ()):
                outcome = self._outcome(entry)
                found[key(outcome)].append((game, outcome))
        return lambda row: [
            (game, outcome)
            for game, outcome in found.get(key(row.outcome), [])[:_MOST_COMPARED]
            if game.id in self._games
        ]

    def _overlap_for(self, game: Result) -> Overlap:
        """Compare the sheet with the latest import that had a game."""
        imports = self._book.standing_imports.values()
        return self._overlap(next((one.batch for one in imports if one.has(game)), 0))

    def _overlap_with(self, batch: int) -> Overlap:
        if not (earlier := self._book.standing_imports.get(batch)):
            return Overlap(set(), is_most=False)
        shared = list(filter(earlier.has, self._unchanged))
        size = sum(map(earlier.has, self._book.results.values()))
        return Overlap({game.date for game in shared}, 2 * len(shared) > size)

    def _is_spelling(self, change: tuple[int, int]) -> bool:
        new, old = change
        return new < 0 and are_alike(self._strangers[new], self._book.name(old))

    def _respell(self, swaps: Counter[tuple[int, int]]) -> None:
        """Take a new name for a member's if it has replaced theirs throughout the sheet.

        A name that is not like theirs must have done so twice, or it may only be another player.
        """
        present = set(self._people.values())
        olds, news = (Counter(change[n] for change in swaps) for n in (1, 0))
        people = {
            new: old
            for (new, old), count in swaps.items()
            if new < 0 and old not in present and olds[old] == news[new] == 1
            if count > 1 or self._is_spelling((new, old))
        }
        if people:
            self._found.respelt = {self._strangers[new]: old for new, old in people.items()}
            self._people = {name: people.get(id, id) for name, id in self._people.items()}
            self._rows = list(self._rows_of(row.line for row in self._rows))

    def _warn_of_other_names(self) -> None:
        alike = self._left_over(lambda outcome: (outcome.date, outcome.scores))
        for row in self._rows if self._games else ():
            if any(len(_changed_people(row.outcome, x)) == 1 for _, x in alike(row)):
                text = (
                    "the club has a game on that night that differs from this in one name. "
                    "If it is this one, correct it there, or both will count"
                )
                self._file.warn(row.line.place, text, "games that are like one that the club has")

    def _repeated_nights(self) -> Iterator[str]:
        """Warn of new games that match another night's, as they would if it had been copied."""
        standing = (game for game in self._book.results.values() if game.stands and self._rows)
        first = {self._outcome(game.entry).sides: game.date for game in standing}
        repeats = defaultdict[tuple[str, str], list[Line]](list)
        for line, outcome in self._rows:
            if (other := first.setdefault(outcome.sides, line.date)) != line.date:
                repeats[line.date, other] += [] if line.deleted else [line]
        for (date, other), lines in repeats.items():
            if len(lines) > 1:  # over the years, one game alike is only chance
                yield (
                    f"{lines[0].place}: {date} has {counted(len(lines), 'game')} with the same "
                    f"players and scores as on {other}. If they are one night, take one out, or "
                    "both will count"
                )


def _outcome(date: str, one: int, other: int, score: int, against: int) -> Outcome:
    first, second = Side(one, score), Side(other, against)
    return Outcome(date, (first, second) if one < other else (second, first))


def _take(games: list[Result] | None) -> Result | None:
    return games.pop() if games else None


def _changed_people(new: Outcome, old: Outcome) -> list[tuple[int, int]]:
    """Return each person of one game who differs from the one who has that score in the other."""
    ways = (list(zip(new.sides, sides, strict=True)) for sides in (old.sides, old.sides[::-1]))
    changes = (
        [(one.person, other.person) for one, other in pairs if one != other]
        for pairs in ways
        if all(one.score == other.score for one, other in pairs)
    )
    return min(changes, key=len)
