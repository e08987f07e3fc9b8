"""A club's games as columns, with a row for each player's side of each, and what they add up to."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.club import models as columns
from tilewright.club.models import ClubResult, ClubState, date_of_day, day_number

Rows = NDArray[Any]


class DateRange(NamedTuple):
    first: int
    last: int


ALL_TIME = DateRange(1, datetime.date.max.toordinal())


@dataclass(frozen=True)
class PlayerTotals:
    """Of the games that count, but for `played` and `visits`. A tie is half a win."""

    games: int
    wins: float
    points: int
    against: int
    high_game: int
    firsts: int
    bingos: int
    played: int
    visits: int

    @property
    def losses(self) -> float:
        return self.games - self.wins

    @property
    def spread(self) -> int:
        return self.points - self.against

    @property
    def average(self) -> float:
        return self.points / (self.games or 1)

    @property
    def share_of_wins(self) -> float:
        return self.wins / (self.games or 1)

    @property
    def share_of_points(self) -> float:
        return self.points / (self.points + self.against or 1)


class BestResult(NamedTuple):
    result: ClubResult
    seat: int
    figure: int


# For each kind of record: which sides can hold it, its figure, and whether the least is best.
FEATS: dict[str, Callable[[Any, Any, Any, Any], tuple[Any, Any, bool]]] = {
    "High win": lambda own, other, *_: (own > other, own, False),
    "Low win": lambda own, other, *_: ((own > other) & (other != 0), own, True),  # not a forfeit
    "High loss": lambda own, other, *_: (own < other, own, False),
    "Biggest win": lambda own, other, *_: (own > other, own - other, False),
    "Closest game": lambda own, other, *_: (own >= other, own - other, True),
    "Highest total": lambda own, other, *_: (own >= other, own + other, False),
    "Best bingo": lambda _own, _other, _count, best: (best > 0, best, False),
    "Most bingos": lambda _own, _other, count, _best: (count > 1, count, False),
}
_OF_A_GAME = ("Closest game", "Highest total")


class ClubStats:
    """Row 2n is the first side of the book's nth game, and the row after it is the second."""

    def __init__(self, book: ClubState) -> None:
        self.book, games = book, book.games
        self.size = max(book.members, default=0) + 1
        self._who = np.array([book.who(n) if n in book.members else 0 for n in range(self.size)])

        def both(column: int) -> NDArray[np.int32]:
            return games[:, column : column + 2].ravel()

        self.day = np.repeat(games[:, columns.DAY], 2)
        self.player, self.score = self._who[both(columns.PLAYER)], both(columns.SCORE)
        self.opponent, self.against = (
            x.reshape(-1, 2)[:, ::-1].ravel() for x in (self.player, self.score)
        )
        self.bingos, self.best_bingo = both(columns.BINGOS), both(columns.BEST_BINGO)
        self.started = (games[:, columns.STARTER, None] == [0, 1]).ravel()
        self.recorded = np.repeat(games[:, columns.RECORDED] > 0, 2)
        self.counted = self._within_limit(np.repeat(games[:, columns.COUNTS] > 0, 2))

    @cached_property
    def visits(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The day and the player of each, in order. Whoever played was there."""
        nights = self.book.nights.values()
        days = np.repeat(
            [day_number(x.date) for x in nights], [len(x.visits) for x in nights]
        ).astype(np.int64)
        ticked = self._who[[visit.member for night in nights for visit in night.visits]]
        keys = np.sort(
            np.concatenate([self.day.astype(np.int64) << 32 | self.player, days << 32 | ticked])
        )
        keys = keys[np.diff(keys, prepend=0) != 0]
        return keys >> 32, keys & 0xFFFFFFFF

    @cached_property
    def days(self) -> list[int]:
        days = self.visits[0]
        return list(days[np.diff(days, prepend=0) != 0].tolist())

    @cached_property
    def seasons(self) -> list[int]:
        """Each is known by the year in which it starts."""
        return sorted(set(map(self.season_of, self.days)))

    @property
    def latest_season(self) -> int:
        """One that a mistyped year has put in the future is passed over."""
        begun = [x for x in self.seasons if x <= self.season_of(datetime.date.today().toordinal())]
        return (begun or self.seasons)[-1]

    def season_of(self, day: int) -> int:
        date = date_of_day(day)
        return date.year - (date.month < self.book.settings.season_start)

    def season(self, year: int) -> DateRange:
        first, after = (
            datetime.date(x, self.book.settings.season_start, 1) for x in (year, year + 1)
        )
        return DateRange(first.toordinal(), after.toordinal() - 1)

    def season_name(self, year: int) -> str:
        return (
            str(year) if self.book.settings.season_start == 1 else f"{year}–{(year + 1) % 100:02}"
        )

    def rows(self, span: DateRange, player: int | None = None, *, counted: bool = True) -> Rows:
        start, end = np.searchsorted(self.day, [span.first, span.last + 1])
        wanted = self.counted[start:end] | (not counted)
        if player is not None:
            wanted &= self.player[start:end] == player
        return np.flatnonzero(wanted) + int(start)

    def result(self, row: int) -> ClubResult:
        return self.book.results[int(self.book.games[row // 2, columns.ID])]

    def attendance(self, span: DateRange) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        days, players = self.visits
        start, end = np.searchsorted(days, [span.first, span.last + 1])
        return days[start:end], players[start:end]

    def totals(self, span: DateRange) -> dict[int, PlayerTotals]:
        """Of everyone who came."""
        rows, every = self.rows(span), self.rows(span, counted=False)
        return self._totals(
            rows, self.player[rows], self.player[every], self.attendance(span)[1], self.size
        )

    def head_to_head(self, player: int) -> dict[int, PlayerTotals]:
        """By opponent."""
        rows = self.rows(ALL_TIME, player)
        others = self.opponent[rows]
        return self._totals(rows, others, others, others, self.size)

    def by_season(self, player: int) -> dict[int, PlayerTotals]:
        starts = [self.season(year).first for year in self.seasons]
        rows, (days, players) = self.rows(ALL_TIME, player), self.visits
        each = self.day[rows], self.day[self.player == player], days[players == player]
        group, played, visits = (np.searchsorted(starts, one, "right") - 1 for one in each)
        return {
            self.seasons[n]: x
            for n, x in self._totals(rows, group, played, visits, len(starts)).items()
        }

    def feats(self, rows: Rows, most: int) -> dict[str, list[BestResult]]:
        """The best of each kind. Of equals, the earlier comes first."""
        figures = [
            column[rows] for column in (self.score, self.against, self.bingos, self.best_bingo)
        ]
        found = {}
        for name, define in FEATS.items():
            able, values, least_is_best = define(*figures)
            able, keys = np.flatnonzero(able), values if least_is_best else -values
            if len(able) > 2 * most:
                able = able[keys[able] <= np.partition(keys[able], 2 * most)[2 * most]]
            best: dict[int, BestResult] = {}
            for at in able[np.argsort(keys[able], kind="stable")][: 2 * most]:
                row = int(rows[at])
                feat = BestResult(self.result(row), row % 2, int(values[at]))
                best.setdefault(row // 2 if name in _OF_A_GAME else row, feat)  # a tie is one game
            if best:
                found[name] = list(best.values())[:most]
        return found

    def longest_run(self, rows: Rows) -> int:
        """Of wins."""
        ends = np.flatnonzero(
            np.concatenate([[True], self.score[rows] <= self.against[rows], [True]])
        )
        return int(np.diff(ends).max()) - 1

    def _totals(
        self, rows: Rows, group: Rows, played: Rows, visits: Rows, size: int
    ) -> dict[int, PlayerTotals]:
        def added(values: NDArray[Any]) -> list[int]:
            return list(np.bincount(group, values, size).astype(np.int64).tolist())

        own, other = self.score[rows], self.against[rows]
        high = np.full(size, np.iinfo(np.int32).min, np.int32)
        np.maximum.at(high, group, own)
        games, *others = (np.bincount(x, minlength=size) for x in (group, played, visits))
        figures = zip(
            games.tolist(),
            (np.bincount(group, np.sign(own - other) + 1, size) / 2).tolist(),
            added(own),
            added(other),
            np.where(games > 0, high, 0).tolist(),
            added(self.started[rows]),
            added(self.bingos[rows]),
            *(one.tolist() for one in others),
            strict=True,
        )
        return {n: PlayerTotals(*one) for n, one in enumerate(figures) if one[-1]}

    def _within_limit(self, counts: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """A game may be one player's fourth and the other's first, and count for one alone."""
        if not (most := self.book.settings.games_counted):
            return counts
        rows = np.flatnonzero(counts)
        keys = self.day[rows].astype(np.int64) << 32 | self.player[rows]
        order = np.argsort(keys, kind="stable")
        counts[rows[order]] = (
            np.arange(len(rows)) - np.searchsorted(keys[order], keys[order]) < most
        )
        return counts
