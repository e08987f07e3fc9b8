"""The input and output of every rating system."""

import datetime
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True)
class RatingRecord:
    """A player's rating and its supporting figures. Each system uses only the parts it needs."""

    rating: float | None = None
    games: int = 0
    deviation: float | None = None
    volatility: float | None = None
    last_played: datetime.date | None = None
    recent: tuple[float, ...] = ()  # ABSP rating points from the latest games, oldest first


class RatedGame(NamedTuple):
    round: int
    first: str
    second: str
    first_score: int
    second_score: int


class RatedSide(NamedTuple):
    """A game from one player's point of view."""

    opponent: str
    score: int
    against: int

    @property
    def won(self) -> float:
        return (self.score > self.against) + (self.score == self.against) / 2


@dataclass(frozen=True, slots=True)
class RatedEntrant:
    """The details by which a player of an event is matched to a person on a rating list."""

    id: int
    name: str
    membership: str = ""
    filled_as: int | None = None  # the list's person whose rating was filled in for them
    is_renamed_since_filled: bool = False
    former_name: str = ""  # the name under which they began to play, if it has changed since


@dataclass(frozen=True)
class Period:
    """The games that are rated together: an event, or one division of it."""

    name: str
    players: Mapping[str, RatingRecord]  # each player's record before the period
    games: tuple[RatedGame, ...]
    rounds: int  # the number of rounds that were scheduled
    date: datetime.date | None = None
    byes: Mapping[str, int] = field(default_factory=dict)
    system: str = ""  # the rating system that was chosen for the event, if any was
    event: str = ""  # a key that the divisions of one event share
    entrants: tuple[RatedEntrant, ...] = ()  # empty if only the players' names are known

    def ratings(self) -> dict[str, float]:
        """Return the ratings before the period, leaving out the players who have none."""
        return {name: x.rating for name, x in self.players.items() if x.rating is not None}

    def sides(self, games: Iterable[RatedGame] | None = None) -> dict[str, list[RatedSide]]:
        """Map each player to their games, seen from their side. `games` defaults to all of them."""
        played: dict[str, list[RatedSide]] = {name: [] for name in self.players}
        for _, first, second, first_score, second_score in self.games if games is None else games:
            played[first].append(RatedSide(second, first_score, second_score))
            played[second].append(RatedSide(first, second_score, first_score))
        return played

    def idle_days(self, player: str) -> int:
        last = self.players[player].last_played
        return max((self.date - last).days, 0) if self.date and last else 0


@dataclass(frozen=True)
class RatingChange:
    """A player's record before and after a period, with the calculation as sentences."""

    before: RatingRecord
    after: RatingRecord
    calculation: tuple[str, ...] = ()  # empty if the player had no rated game
    caution: str = ""  # why the period's ratings may mislead, for the notes of a list

    @property
    def steps(self) -> tuple[str, ...]:
        return self.calculation or ("No game was rated, so nothing changes.",)


Ratings = Mapping[str, float]  # by player's name
RatingSystem = Callable[[Period], dict[str, RatingChange]]  # its answer is by player's name


def sorted_by_date(periods: Iterable[Period]) -> list[Period]:
    """Sort periods by date. Those with none come last, and ties stay as they were given."""
    return sorted(periods, key=lambda period: period.date or datetime.date.max)


def round_half_up(rating: float) -> int:
    return math.floor(rating + 0.5)
