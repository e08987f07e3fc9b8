"""The club's ratings and its ladder. Each night is rated by itself, in order.

Years of nights take seconds to rate, so they go in blocks, each named by a hash of all that led to
it. A block that has been worked out before is used again, and a correction renames those after it.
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

PROVISIONAL_GAMES = 10  # a rating from fewer is only a guess
_DAYS_A_BLOCK = 256


@dataclass(frozen=True)
class RatingBlock:
    records: dict[int, RatingRecord]  # of those who played in it, at its end
    points: NDArray[np.int32]  # a day, a player, and their rating after that night
    ladder: list[int]

    def to_bytes(self) -> bytes:
        records = [(id, astuple(record)) for id, record in self.records.items()]
        return json.dumps(
            [records, self.points.ravel().tolist(), self.ladder], default=str
        ).encode()

    @staticmethod
    def from_bytes(content: bytes) -> "RatingBlock":
        listed, points, ladder = json.loads(content)
        records = {
            id: replace(
                RatingRecord(*figures),
                last_played=datetime.date.fromisoformat(last),
                recent=tuple(recent),
            )
            for id, (*figures, last, recent) in listed
        }
        return RatingBlock(records, np.array(points, np.int32).reshape(-1, 3), ladder)


class ClubRatings:
    """Of the games that count for both players: all of them, or those of some word lists."""

    def __init__(
        self, ledger: ClubStats, lists: Sequence[int] | None, known: Mapping[str, RatingBlock]
    ) -> None:
        self._ledger, self.blocks = ledger, dict[str, RatingBlock]()
        self.records: dict[int, RatingRecord] = {}
        self.ladder: list[int] = []
        wanted = ledger.counted.reshape(-1, 2).all(axis=1)
        if lists is not None:
            wanted &= np.isin(ledger.book.games[:, columns.LIST], lists)
        sides = (ledger.day[::2], ledger.player.reshape(-1, 2), ledger.score.reshape(-1, 2))
        games = np.column_stack(sides).astype(np.int32)[wanted]
        self._games = games
        # The latest night is a block by itself, since that is the one that keeps changing.
        blocks = np.where(games[:, 0] < games[-1:, 0], games[:, 0] // _DAYS_A_BLOCK, -1)
        edges = [*np.flatnonzero(np.diff(blocks, prepend=0)).tolist(), len(games)]
        key, starts = f"{_version()} {ledger.book.settings.system}", self._starts()
        with progress.task("Rating", len(games)) as advance:
            for some in (games[start:end] for start, end in pairwise(edges)):
                key = xxhash.xxh3_128_hexdigest(
                    key.encode() + some.tobytes() + starts[some[:, 1:3]].tobytes()
                )
                block = self.blocks[key] = known.get(key) or self._rated(some.tolist(), starts)
                self.records |= block.records
                self.ladder = block.ladder
                advance(len(some))
        self._points = np.concatenate(
            [np.zeros((0, 3), np.int32), *(x.points for x in self.blocks.values())]
        )

    def after(self, day: int) -> dict[int, int]:
        """Of everyone who had played by then."""
        points = self._points[: np.searchsorted(self._points[:, 0], day, "right")]
        latest = np.full(self._ledger.size, -1)
        np.maximum.at(latest, points[:, 1], np.arange(len(points)))
        return dict(points[latest[latest >= 0], 1:].tolist())

    def games_until(self, day: int) -> list[int]:
        """Count each player's rated games up to a day, by id."""
        players = self._games[self._games[:, 0] <= day, 1:3].ravel()
        return list(np.bincount(players, minlength=self._ledger.size).tolist())

    def is_provisional(self, player: int) -> bool:
        return player in self.records and self.records[player].games < PROVISIONAL_GAMES

    def history(self, player: int) -> list[tuple[int, int]]:
        return [
            (day, rating) for day, _, rating in self._points[self._points[:, 1] == player].tolist()
        ]

    def _starts(self) -> NDArray[np.int32]:
        book, starts = self._ledger.book, np.zeros(self._ledger.size, np.int32)
        for member in book.people.values():
            starts[member.id] = member.rating or book.settings.newcomer_rating
        return starts

    def _rated(self, games: list[list[int]], starts: NDArray[np.int32]) -> RatingBlock:
        rate, records, points = (
            get_system(self._ledger.book.settings.system),
            dict[int, RatingRecord](),
            [],
        )
        ladder = list(self.ladder)
        for day, tonight in groupby(games, lambda game: game[0]):
            played, date = [game[1:] for game in tonight], date_of_day(day)
            players = {
                str(id): records.get(id)
                or self.records.get(id)
                or RatingRecord(int(starts[id]) or None)
                for game in played
                for id in game[:2]
            }
            listed = tuple(
                RatedGame(1, str(one), str(other), *scores) for one, other, *scores in played
            )
            for name, change in rate(Period("", players, listed, 1, date)).items():
                records[int(name)] = replace(change.after, last_played=date)
                if change.after.rating is not None:
                    points.append((day, int(name), round_half_up(change.after.rating)))
            _climb(ladder, played)
        return RatingBlock(records, np.array(points, np.int32).reshape(-1, 3), ladder)


@cache
def _version() -> str:
    """Another release may rate differently, so it does not use this one's blocks."""
    return version("tilewright")


def _climb(ladder: list[int], games: list[list[int]]) -> None:
    """A newcomer joins at the foot. Beating someone above takes their rung, and they step down."""
    on_it = set(ladder)
    for one, other, score, against in games:
        ladder += (player for player in (one, other) if player not in on_it)
        on_it |= {one, other}
        winner, loser = map(ladder.index, (one, other) if score > against else (other, one))
        if score != against and winner > loser:
            ladder.insert(loser, ladder.pop(winner))
