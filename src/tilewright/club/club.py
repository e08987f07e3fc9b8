"""A club together with the statistics and ratings that are worked out from it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tilewright.club.models import ClubChange, ClubState
from tilewright.club.ratings import ClubRatings, RatingBlock
from tilewright.club.statistics import ClubStats, Rows
from tilewright.lexicon.registry import same_name
from tilewright.reports.page import Cell


@dataclass(frozen=True)
class Club:
    """A club's state, with statistics and ratings that are each worked out on first use."""

    state: ClubState
    cached_blocks: Mapping[str, RatingBlock] = field(default_factory=dict)
    # By the id of each reviewed game, each player's numbers of mistakes and of graded turns.
    mistakes: Mapping[str, Sequence[tuple[int, int]]] = field(default_factory=dict)
    stamp: object = field(default_factory=object, init=False)  # the key for cached pages

    @cached_property
    def stats(self) -> ClubStats:
        return ClubStats(self.state)

    @cached_property
    def ratings(self) -> ClubRatings:
        return ClubRatings(self.stats, None, self.cached_blocks)

    @cached_property
    def ratings_by_list(self) -> dict[int, ClubRatings]:
        """Map each word list's index to its own ratings, or nothing if `rating_by_list` is off.

        A game that names no list counts under the club's default list.
        """
        state, pools = self.state, defaultdict[int, list[int]](list)
        for number, name in enumerate(state.lists if state.settings.rating_by_list else ()):
            if name := name or state.settings.word_list:
                first = (n for n, other in enumerate(state.lists) if same_name(other, name))
                pools[next(first, number)].append(number)
        rated = {n: ClubRatings(self.stats, pool, self.cached_blocks) for n, pool in pools.items()}
        return {n: ratings for n, ratings in rated.items() if ratings.records}

    def player_link(self, member: int, note: str = "") -> Cell:
        """Return a table cell with a member's name, linked to their page."""
        return Cell(self.state.name(member), f"player-{self.state.person_id(member)}", note)

    def game_stats(self, rows: Rows) -> dict[int, Counter[str]]:
        """Total each player's move-by-move statistics, over the rows that have a game record."""
        found: dict[int, Counter[str]] = {}
        for row in rows[self.stats.recorded[rows]].tolist():
            if record := self.stats.result(row).record:
                own = found.setdefault(int(self.stats.player[row]), Counter())
                own.update(record.facts[row % 2], games=1, firsts=int(self.stats.started[row]))
                if graded := self.mistakes.get(record.game):
                    errors, turns = graded[row % 2 ^ record.swapped]
                    own.update(mistakes=errors, graded_turns=turns)
        return found


MakeChange = Callable[[Club], ClubChange]
