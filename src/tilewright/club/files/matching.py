"""Matches a sheet's rows to the club's games, though either may have been corrected since.

Unchanged rows are matched first. Each remaining row is then paired with a remaining game that is
similar. Two people may well play twice on a night, so a similar row corrects its game only if the
rest of the sheet shows it to be a new version of the sheet that the game came from.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from typing import Literal, NamedTuple

from tilewright.club.files.result_rows import ClubRow
from tilewright.club.members import MemberResolver
from tilewright.club.models import ClubImport, ClubResult, ClubState, ScoreLine
from tilewright.names import are_alike, name_key
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.wording import pluralize

# Whether a row that is like one of the club's games corrects it, or is added as another game.
SimilarRows = Literal["auto", "correct", "add"]
_Difference = Literal["spelling", "player", "score", "both scores", "date"]
_MAX_COMPARED = 20  # the most games that one row is compared with


class PlayerScore(NamedTuple):
    person: int  # below zero for a name that the club does not know
    score: int


class GameKey(NamedTuple):
    """A game's date, players and scores, with the sides sorted so that order does not matter."""

    date: str
    sides: tuple[PlayerScore, PlayerScore]

    @property
    def people(self) -> tuple[int, int]:
        return self.sides[0].person, self.sides[1].person

    @property
    def scores(self) -> frozenset[int]:
        return frozenset(side.score for side in self.sides)


class KeyedRow(NamedTuple):
    line: ClubRow
    outcome: GameKey


class _SimilarPair(NamedTuple):
    row: KeyedRow
    game: ClubResult
    difference: _Difference


@dataclass
class RowMatches:
    new: list[ClubRow] = field(default_factory=list)
    known: list[tuple[ClubRow, ClubResult]] = field(default_factory=list)
    similar: list[tuple[ClubRow, ClubResult]] = field(default_factory=list)  # also in `new`
    respelt: dict[str, int] = field(default_factory=dict)  # new names for people of the club


def match_games(
    state: ClubState,
    resolver: MemberResolver,
    file: Spreadsheet,
    lines: list[ClubRow],
    similar_rows: SimilarRows,
) -> RowMatches:
    """Divide a sheet's rows into new games and games that the club has, perhaps uncorrected."""
    matcher = _RowMatcher(state, resolver, file, lines)
    if state.results:
        matcher.match_unchanged()
        matcher.pair_other_names()
        matcher.pair_other_dates()  # before scores, or a rematch could match a redated game
        matcher.pair_other_scores()
        matcher.settle_pairs(similar_rows)
    return matcher.matches()


class _RowMatcher:
    def __init__(
        self, state: ClubState, resolver: MemberResolver, file: Spreadsheet, lines: list[ClubRow]
    ) -> None:
        self._state, self._file, self._lines, self._found = state, file, lines, RowMatches()
        self._strangers: dict[int, str] = {}
        self._people = self._people_in(resolver, lines)
        self._person_ids = {id: state.person_id(id) for id in state.members}
        self._rows = list(self._rows_of(lines))  # the rows that are not matched or paired yet
        self._games = {  # the club's unmatched games, with deleted ones last
            game.id: game
            for game in sorted(state.results.values(), key=lambda game: game.state)
            if game.scores and game.state != "void"
        }
        self._pairs: list[_SimilarPair] = []

    def match_unchanged(self) -> None:
        """Match rows to identical games, and then to games as they were before a manual edit."""
        same, first = defaultdict(list), defaultdict(list)
        for game in reversed(self._games.values()):
            same[now := self._outcome(game.entry)].append(game)
            if game.original and self._outcome(game.original) != now:
                first[self._outcome(game.original)].append(game)
        self._match(same)
        for games in first.values():  # a game that is matched already is the last resort
            games.sort(key=lambda game: game.id in self._games)
        self._match(first)

    def pair_other_names(self) -> None:
        """Match leftover rows to stored games with the same date and scores, but another name."""
        swaps = Counter[tuple[int, int]]()

        def difference(new: GameKey, old: GameKey) -> _Difference | None:
            changes = _changed_people(new, old)
            is_spelling = all(map(self._is_spelling, changes))
            if not changes or not (is_spelling or len(changes) == 1):
                return None
            swaps.update(changes)
            return "spelling" if is_spelling else "player"

        self._pair(attrgetter("date", "scores"), difference)
        self._respell(swaps)

    def pair_other_dates(self) -> None:
        """Match leftover rows to stored games with the same players and scores on another date."""
        self._pair(attrgetter("sides"), lambda *_: "date")

    def pair_other_scores(self) -> None:
        """Match leftover rows to games by date and players, first those with an equal score."""

        def one_score(new: GameKey, old: GameKey) -> _Difference | None:
            return "score" if new.scores == old.scores or set(new.sides) & set(old.sides) else None

        self._pair(attrgetter("date", "people"), one_score)
        self._pair(attrgetter("date", "people"), lambda *_: "both scores")

    def settle_pairs(self, similar_rows: SimilarRows) -> None:
        """Decide whether each row that nearly matches a game corrects it, or is a separate game."""
        shared = {game.id for _, game in self._found.known}
        shared.update(x.game.id for x in self._pairs if x.difference != "both scores")
        sources = {game.id: self._source_of(game) for _, game, _ in self._pairs}
        imports = {entry.batch: entry for entry in sources.values()}

        @cache
        def count_shared(batch: int) -> int:
            return sum(imports[batch].has(self._state.results[id]) for id in shared)

        @cache
        def nights_not_covered(batch: int) -> set[str]:
            return {x.date for x in self._games.values() if x.stands and imports[batch].has(x)}

        for row, game, difference in self._pairs:
            batch = sources[game.id].batch
            others, missing = count_shared(batch) - (game.id in shared), nights_not_covered(batch)
            # New scores may be a rematch, and a new date may be the same scores by chance.
            is_common = difference in ("both scores", "date")
            if is_common and (not game.batch or (missing and not others)):
                self._rows.append(row)
                continue
            is_sure = game.date not in missing and others >= (2 if is_common else 1)
            corrects = is_sure if similar_rows == "auto" else similar_rows == "correct"
            if corrects or difference == "spelling":
                self._found.known.append((row.line, game))
            else:
                self._found.similar.append((row.line, game))
                self._rows.append(row)
        if self._pairs:
            order = {id(line): at for at, line in enumerate(self._lines)}
            self._rows.sort(key=lambda row: order[id(row.line)])

    def matches(self) -> RowMatches:
        self._file.warning_list.extend(self._repeated_nights(), "nights that are alike")
        self._found.new = [row.line for row in self._rows]
        return self._found

    def _people_in(self, resolver: MemberResolver, lines: list[ClubRow]) -> dict[str, int]:
        people, strangers = {}, dict[str, int]()
        for name in dict.fromkeys(name for line in lines for name in line.names):
            if resolver.find(name):
                people[name] = resolver.person_id(resolver.find_or_add(name))
            else:
                people[name] = strangers.setdefault(name_key(name), -len(strangers) - 1)
                self._strangers.setdefault(people[name], name)
        return people

    def _rows_of(self, lines: Iterable[ClubRow]) -> Iterator[KeyedRow]:
        for line in lines:
            one, other = self._people[line.names[0]], self._people[line.names[1]]
            if one == other:
                cause = "are one member. If they are two people, undo their merge under Members"
                self._file.add_row_error(line.place, f"{' and '.join(line.names)} {cause}")
            else:
                yield KeyedRow(line, _outcome(line.date, one, other, *line.scores))

    def _outcome(self, entry: ScoreLine) -> GameKey:
        date, one, other, score, against = entry
        return _outcome(date, self._person_ids[one], self._person_ids[other], score, against)

    def _match(self, games: dict[GameKey, list[ClubResult]]) -> None:
        left = []
        for row in self._rows:
            if same := games.get(row.outcome):
                self._games.pop((game := same.pop()).id, None)
                self._found.known.append((row.line, game))
            else:
                left.append(row)
        self._rows = left

    def _pair(
        self,
        key: Callable[[GameKey], Hashable],
        difference: Callable[[GameKey, GameKey], _Difference | None],
    ) -> None:
        """Match each leftover row to the first game with its `key` that `difference` accepts."""
        alike, left = defaultdict[Hashable, list[tuple[ClubResult, GameKey]]](list), []
        for game in self._games.values() if self._rows else ():
            for entry in filter(None, (game.entry, game.original) if game.stands else ()):
                outcome = self._outcome(entry)
                alike[key(outcome)].append((game, outcome))
        for row in self._rows:
            for game, outcome in alike.get(key(row.outcome), [])[:_MAX_COMPARED]:
                if game.id in self._games and (found := difference(row.outcome, outcome)):
                    self._pairs.append(_SimilarPair(row, self._games.pop(game.id), found))
                    break
            else:
                left.append(row)
        self._rows = left

    def _source_of(self, game: ClubResult) -> ClubImport:
        """Return the latest import whose sheet had the game, or import 0 if it was typed in."""
        imports = self._state.standing_imports.values()
        return next((entry for entry in imports if entry.has(game)), ClubImport(game.batch))

    def _is_spelling(self, change: tuple[int, int]) -> bool:
        new, old = change
        return new < 0 and are_alike(self._strangers[new], self._state.name(old))

    def _respell(self, swaps: Counter[tuple[int, int]]) -> None:
        """Treat an unknown name as a member's new spelling if it replaces theirs in every row.

        A dissimilar name must replace it in at least two games, or it may be another player.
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
            self._pairs = [
                pair._replace(difference="spelling")
                if any(side.person in people for side in pair.row.outcome.sides)
                else pair
                for pair in self._pairs
            ]

    def _repeated_nights(self) -> Iterator[str]:
        """Warn of new games that match another night's, as they would if it had been copied."""
        standing = (game for game in self._state.results.values() if game.stands and self._rows)
        first = {self._outcome(game.entry).sides: game.date for game in standing}
        repeats = defaultdict[tuple[str, str], list[ClubRow]](list)
        for line, outcome in self._rows:
            if (other := first.setdefault(outcome.sides, line.date)) != line.date:
                repeats[line.date, other] += [] if line.deleted else [line]
        for (date, other), lines in repeats.items():
            if len(lines) > 1:  # a single repeated result may be a coincidence
                yield (
                    f"{lines[0].place}: {date} has {pluralize(len(lines), 'game')} with the same "
                    f"players and scores as on {other}. If they are one night, take one out, or "
                    "both will count"
                )


def _outcome(date: str, one: int, other: int, score: int, against: int) -> GameKey:
    first, second = PlayerScore(one, score), PlayerScore(other, against)
    return GameKey(date, (first, second) if one < other else (second, first))


def _changed_people(new: GameKey, old: GameKey) -> list[tuple[int, int]]:
    """Return the (new, old) pairs of people who differ between two games with the same scores."""
    ways = (list(zip(new.sides, sides, strict=True)) for sides in (old.sides, old.sides[::-1]))
    changes = (
        [(one.person, other.person) for one, other in pairs if one != other]
        for pairs in ways
        if all(one.score == other.score for one, other in pairs)
    )
    return min(changes, key=len)
