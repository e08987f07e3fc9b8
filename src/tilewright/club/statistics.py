"""Works out a club's totals, attendance and records from NumPy columns of its games."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.club import models as columns
from tilewright.club.models import ClubResult, ClubState, date_of_day, day_number
from tilewright.wording import format_record

Rows = NDArray[Any]  # indexes into the columns of `ClubStats`


class DateRange(NamedTuple):
    """A first and a last day, both included, as numbers from `day_number`."""

    first: int
    last: int


ALL_TIME = DateRange(1, datetime.date.max.toordinal())


def one_night(date: str) -> DateRange:
    return DateRange(day_number(date), day_number(date))


@dataclass(frozen=True)
class PlayerTotals:
    """A player's totals, in which a tie is half a win.

    Only `played` and `visits` include the games that do not count for statistics.
    """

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

    @property
    def won_lost(self) -> str:
        return format_record(self.wins, self.losses)


class RecordKind(NamedTuple):
    """A kind of club record, such as the highest winning score."""

    title: str
    # Takes the columns of own scores, opponents' scores, bingo counts and best bingos. Returns
    # which rows qualify, and each row's figure.
    measure: Callable[..., tuple[Any, Any]]
    form: str = "{scores}"  # how `format_best` writes a result that holds the record
    least_is_best: bool = False
    is_shared: bool = False  # both players hold it, so a tied game is listed once


class BestResult(NamedTuple):
    """A player's result that holds a club record, such as the highest win, or is a runner-up."""

    kind: RecordKind
    result: ClubResult
    seat: int
    figure: int


RECORD_KINDS = (
    RecordKind("High win", lambda a, b, *_: (a > b, a)),
    # A win against 0 is a forfeit.
    RecordKind("Low win", lambda a, b, *_: ((a > b) & (b != 0), a), least_is_best=True),
    RecordKind("High loss", lambda a, b, *_: (a < b, a)),
    RecordKind("Biggest win", lambda a, b, *_: (a > b, a - b), "{scores}, {margin}"),
    RecordKind("Closest game", lambda a, b, *_: (a >= b, a - b), "{scores}, {margin}", True, True),
    RecordKind(
        "Highest total", lambda a, b, *_: (a >= b, a + b), "{scores}, {n} in all", False, True
    ),
    RecordKind("Best bingo", lambda _a, _b, _count, best: (best > 0, best), "{bingo}"),
    RecordKind("Most bingos", lambda _a, _b, count, _best: (count > 1, count), "{n}"),
)


class ClubStats:
    """A club's games as columns, with a row for each player's side of each game.

    Game n of `ClubState.games` has row 2n for its first player, and row 2n + 1 for its second.
    """

    def __init__(self, state: ClubState) -> None:
        self.state, games = state, state.games
        self.size = max(state.members, default=0) + 1
        ids = [state.person_id(n) if n in state.members else 0 for n in range(self.size)]
        self._person_ids = np.array(ids)

        def both(column: int) -> NDArray[np.int32]:
            return games[:, column : column + 2].ravel()

        self.day = np.repeat(games[:, columns.DAY], 2)
        self.player, self.score = self._person_ids[both(columns.PLAYER)], both(columns.SCORE)
        other_side = np.arange(len(self.day)) ^ 1
        self.opponent, self.against = self.player[other_side], self.score[other_side]
        self.bingos, self.best_bingo = both(columns.BINGOS), both(columns.BEST_BINGO)
        self.started = (games[:, columns.STARTER, None] == [0, 1]).ravel()
        self.recorded = np.repeat(games[:, columns.RECORDED] > 0, 2)
        self.counted = self._within_limit(np.repeat(games[:, columns.COUNTS] > 0, 2))

    @cached_property
    def visits(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Return the day and player of each attendance, in order. Anyone who played attended."""
        nights = self.state.nights.values()
        dates = np.array([day_number(night.date) for night in nights], np.int64)
        days = np.repeat(dates, np.array([len(night.visits) for night in nights], np.intp))
        ticked = self._person_ids[[visit.member for night in nights for visit in night.visits]]
        played = self.day.astype(np.int64) << 32 | self.player
        keys = np.sort(np.concatenate([played, days << 32 | ticked]))
        keys = keys[np.diff(keys, prepend=0) != 0]
        return keys >> 32, keys & 0xFFFFFFFF

    @cached_property
    def days(self) -> list[int]:
        """List the days on which the club met, in order."""
        days = self.visits[0]
        return list(days[np.diff(days, prepend=0) != 0].tolist())

    @cached_property
    def seasons(self) -> list[int]:
        """List the seasons in which the club met, each by the year in which it starts."""
        return sorted(set(map(self.season_of, self.days)))

    @property
    def latest_season(self) -> int:
        """Return the latest season, passing over any that a mistyped year has put in the future."""
        begun = [x for x in self.seasons if x <= self.season_of(datetime.date.today().toordinal())]
        return (begun or self.seasons)[-1]

    def season_of(self, day: int) -> int:
        date = date_of_day(day)
        return date.year - (date.month < self.state.settings.season_start)

    def season(self, year: int) -> DateRange:
        month = self.state.settings.season_start
        first, after = (datetime.date(x, month, 1).toordinal() for x in (year, year + 1))
        return DateRange(first, after - 1)

    def season_name(self, year: int) -> str:
        is_calendar_year = self.state.settings.season_start == 1
        return str(year) if is_calendar_year else f"{year}–{(year + 1) % 100:02}"

    def rows(self, span: DateRange, player: int | None = None, *, counted: bool = True) -> Rows:
        """Return the row indexes for a date range. `counted=False` adds games that do not count."""
        start, end = np.searchsorted(self.day, [span.first, span.last + 1])
        wanted = self.counted[start:end] | (not counted)
        if player is not None:
            wanted &= self.player[start:end] == player
        return np.flatnonzero(wanted) + int(start)

    def result(self, row: int) -> ClubResult:
        return self.state.results[int(self.state.games[row // 2, columns.ID])]

    def attendance(self, span: DateRange) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        days, players = self.visits
        start, end = np.searchsorted(days, [span.first, span.last + 1])
        return days[start:end], players[start:end]

    def totals(self, span: DateRange) -> dict[int, PlayerTotals]:
        """Return the totals of everyone who came in a date range, by their ids."""
        rows, every = self.rows(span), self.rows(span, counted=False)
        visits = self.attendance(span)[1]
        return self._totals(rows, self.player[rows], self.player[every], visits, self.size)

    def head_to_head(self, player: int) -> dict[int, PlayerTotals]:
        """Return a player's all-time totals against each opponent."""
        rows = self.rows(ALL_TIME, player)
        others = self.opponent[rows]
        return self._totals(rows, others, others, others, self.size)

    def by_season(self, player: int) -> dict[int, PlayerTotals]:
        starts = [self.season(year).first for year in self.seasons]
        rows, (days, players) = self.rows(ALL_TIME, player), self.visits
        each = self.day[rows], self.day[self.player == player], days[players == player]
        group, played, visits = (np.searchsorted(starts, dates, "right") - 1 for dates in each)
        totals = self._totals(rows, group, played, visits, len(starts))
        return {self.seasons[n]: x for n, x in totals.items()}

    def best_results(self, rows: Rows, limit: int) -> list[list[BestResult]]:
        """List the top results for each club record, such as high win. Earlier games win ties."""
        figures = [x[rows] for x in (self.score, self.against, self.bingos, self.best_bingo)]
        found = []
        for kind in RECORD_KINDS:
            qualifies, values = kind.measure(*figures)
            chosen, keys = np.flatnonzero(qualifies), values if kind.least_is_best else -values
            if len(chosen) > 2 * limit:
                chosen = chosen[keys[chosen] <= np.partition(keys[chosen], 2 * limit)[2 * limit]]
            best: dict[int, BestResult] = {}
            for at in chosen[np.argsort(keys[chosen], kind="stable")][: 2 * limit]:
                row = int(rows[at])
                entry = BestResult(kind, self.result(row), row % 2, int(values[at]))
                best.setdefault(row // 2 if kind.is_shared else row, entry)
            if best:
                found.append(list(best.values())[:limit])
        return found

    def longest_win_streak(self, rows: Rows) -> int:
        is_break = np.concatenate([[True], self.score[rows] <= self.against[rows], [True]])
        return int(np.diff(np.flatnonzero(is_break)).max()) - 1

    def _totals(
        self, rows: Rows, group: Rows, played: Rows, visits: Rows, size: int
    ) -> dict[int, PlayerTotals]:
        """Total the rows for each group, such as a player or a season.

        `group`, `played` and `visits` give the group of each row, game played and attendance.
        """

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
            *(counts.tolist() for counts in others),
            strict=True,
        )
        return {n: PlayerTotals(*row) for n, row in enumerate(figures) if row[-1]}

    def _within_limit(self, counts: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Stop counting each player's games after the club's limit for a night.

        A game may be one player's fourth and the other's first, and so count for only one of them.
        """
        if not (limit := self.state.settings.games_counted):
            return counts
        rows = np.flatnonzero(counts)
        keys = self.day[rows].astype(np.int64) << 32 | self.player[rows]
        order = np.argsort(keys, kind="stable")
        earlier_games = np.arange(len(rows)) - np.searchsorted(keys[order], keys[order])
        counts[rows[order]] = earlier_games < limit
        return counts
