"""What every rating system is given, and what it answers."""

import datetime
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True)
class RatingRecord:
    """What a list knows of a player. Each system keeps only the parts that it needs."""

    rating: float | None = None
    games: int = 0
    deviation: float | None = None
    volatility: float | None = None
    last_played: datetime.date | None = None
    recent: tuple[float, ...] = ()  # what each of the latest games earned, oldest first


class RatedGame(NamedTuple):
    round: int
    first: str
    second: str
    first_score: int
    second_score: int


class RatedSide(NamedTuple):
    """A game as one of its players saw it."""

    opponent: str
    score: int
    against: int

    @property
    def won(self) -> float:
        return (self.score > self.against) + (self.score == self.against) / 2


@dataclass(frozen=True, slots=True)
class RatedEntrant:
    """What an event says about who one of its players is."""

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
    rounds: int  # as scheduled
    date: datetime.date | None = None
    byes: Mapping[str, int] = field(default_factory=dict)
    system: str = ""  # the rating system that was chosen for the event, if any was
    event: str = ""  # a key that the divisions of one event share
    entrants: tuple[RatedEntrant, ...] = ()  # empty if only the players' names are known

    def idle_days(self, player: str) -> int:
        last = self.players[player].last_played
        return max((self.date - last).days, 0) if self.date and last else 0


@dataclass(frozen=True)
class RatingChange:
    before: RatingRecord
    after: RatingRecord
    steps: tuple[str, ...]


RatingSystem = Callable[[Period], dict[str, RatingChange]]
NO_GAMES = "No game was rated, so nothing changes."


def sides_by_player(
    players: Iterable[str], games: Iterable[RatedGame]
) -> dict[str, list[RatedSide]]:
    played: dict[str, list[RatedSide]] = {name: [] for name in players}
    for game in games:
        played[game.first].append(RatedSide(game.second, game.first_score, game.second_score))
        played[game.second].append(RatedSide(game.first, game.second_score, game.first_score))
    return played


def sorted_by_date(periods: Iterable[Period]) -> list[Period]:
    """Sort periods by date. Those with none come last, and ties stay as they were given."""
    return sorted(periods, key=lambda period: period.date or datetime.date.max)


def round_half_up(rating: float) -> int:
    return math.floor(rating + 0.5)
