"""Works out a club's ratings and its ladder, a night at a time.

Years of nights take seconds to rate, so they are rated and cached in blocks. A block's key is a
hash of everything that led to it, so a correction changes the keys of all later blocks.
"""

import datetime
import json
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from functools import cache
from importlib.metadata import version
from itertools import groupby, pairwise

import numpy as np
import xxhash
from numpy.typing import NDArray

from tilewright import progress
from tilewright.club import models as columns
from tilewright.club.models import date_of_day
from tilewright.club.statistics import ClubStats
from tilewright.rating.period import Period, RatedGame, RatingRecord, round_half_up
from tilewright.rating.systems import get_system

PROVISIONAL_GAMES = 10  # a rating from fewer games is shown as provisional
_DAYS_A_BLOCK = 256


@dataclass(frozen=True)
class RatingBlock:
    """The ratings and the ladder after some consecutive club nights, cached as one unit."""

    records: dict[int, RatingRecord]  # of each player in the block, as at its end
    points: NDArray[np.int32]  # rows of day, player, and their rating after that night
    ladder: list[int]

    def to_bytes(self) -> bytes:
        records = [(id, astuple(record)) for id, record in self.records.items()]
        content = [records, self.points.ravel().tolist(), self.ladder]
        return json.dumps(content, default=str).encode()

    @staticmethod
    def from_bytes(content: bytes) -> "RatingBlock":
        listed, points, ladder = json.loads(content)
        records = {}
        for id, (*figures, last, recent) in listed:
            day = datetime.date.fromisoformat(last)
            records[id] = replace(RatingRecord(*figures), last_played=day, recent=tuple(recent))
        return RatingBlock(records, np.array(points, np.int32).reshape(-1, 3), ladder)


class ClubRatings:
    """A club's ratings, from games that count for both players. `lists` limits the word lists."""

    def __init__(
        self, stats: ClubStats, lists: Sequence[int] | None, known: Mapping[str, RatingBlock]
    ) -> None:
        self._stats, self.blocks = stats, dict[str, RatingBlock]()
        self.records: dict[int, RatingRecord] = {}
        self.ladder: list[int] = []
        wanted = stats.counted.reshape(-1, 2).all(axis=1)
        if lists is not None:
            wanted &= np.isin(stats.state.games[:, columns.LIST], lists)
        sides = (stats.day[::2], stats.player.reshape(-1, 2), stats.score.reshape(-1, 2))
        games = self._games = np.column_stack(sides).astype(np.int32)[wanted]
        # The latest night is a block by itself, since that is the one that keeps changing.
        blocks = np.where(games[:, 0] < games[-1:, 0], games[:, 0] // _DAYS_A_BLOCK, -1)
        edges = [*np.flatnonzero(np.diff(blocks, prepend=0)).tolist(), len(games)]
        key, starts = f"{_version()} {stats.state.settings.system}", self._starting_ratings()
        with progress.task("Rating", len(games)) as advance:
            for some in (games[start:end] for start, end in pairwise(edges)):
                inputs = key.encode() + some.tobytes() + starts[some[:, 1:3]].tobytes()
                key = xxhash.xxh3_128_hexdigest(inputs)
                block = self.blocks[key] = known.get(key) or self._rate_block(some.tolist(), starts)
                self.records |= block.records
                self.ladder = block.ladder
                advance(len(some))
        points = [block.points for block in self.blocks.values()]
        self._points = np.concatenate([np.zeros((0, 3), np.int32), *points])

    def as_of(self, day: int) -> dict[int, int]:
        """Return the rating of everyone who had played by the end of a day."""
        points = self._points[: np.searchsorted(self._points[:, 0], day, "right")]
        latest = np.full(self._stats.size, -1)
        np.maximum.at(latest, points[:, 1], np.arange(len(points)))
        return dict(points[latest[latest >= 0], 1:].tolist())

    def games_until(self, day: int) -> list[int]:
        """Count each player's rated games up to a day, by id."""
        players = self._games[self._games[:, 0] <= day, 1:3].ravel()
        return list(np.bincount(players, minlength=self._stats.size).tolist())

    def is_provisional(self, player: int) -> bool:
        return player in self.records and self.records[player].games < PROVISIONAL_GAMES

    def history(self, player: int) -> list[tuple[int, int]]:
        points = self._points[self._points[:, 1] == player].tolist()
        return [(day, rating) for day, _, rating in points]

    def _starting_ratings(self) -> NDArray[np.int32]:
        state, starts = self._stats.state, np.zeros(self._stats.size, np.int32)
        for member in state.people.values():
            starts[member.id] = member.rating or state.settings.newcomer_rating
        return starts

    def _rate_block(self, games: list[list[int]], starts: NDArray[np.int32]) -> RatingBlock:
        rate = get_system(self._stats.state.settings.system)
        records, points, ladder = dict[int, RatingRecord](), [], list(self.ladder)

        def record_of(id: int) -> RatingRecord:
            return records.get(id) or self.records.get(id) or RatingRecord(int(starts[id]) or None)

        for day, tonight in groupby(games, lambda game: game[0]):
            played, date = [game[1:] for game in tonight], date_of_day(day)
            players = {str(id): record_of(id) for game in played for id in game[:2]}
            listed = tuple(RatedGame(1, str(a), str(b), *scores) for a, b, *scores in played)
            for name, change in rate(Period("", players, listed, 1, date)).items():
                records[int(name)] = replace(change.after, last_played=date)
                if change.after.rating is not None:
                    points.append((day, int(name), round_half_up(change.after.rating)))
            _update_ladder(ladder, played)
        return RatingBlock(records, np.array(points, np.int32).reshape(-1, 3), ladder)


@cache
def _version() -> str:
    """Return Tilewright's version, for cache keys, since another release may rate differently."""
    return version("tilewright")


def _update_ladder(ladder: list[int], games: list[list[int]]) -> None:
    """Move each winner into the place of a higher-placed loser. A newcomer joins at the bottom."""
    on_it = set(ladder)
    for one, other, score, against in games:
        ladder += (player for player in (one, other) if player not in on_it)
        on_it |= {one, other}
        winner, loser = map(ladder.index, (one, other) if score > against else (other, one))
        if score != against and winner > loser:
            ladder.insert(loser, ladder.pop(winner))
