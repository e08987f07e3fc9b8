"""What a pairing method is told, and what it answers."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tilewright.tournament.models import EventSettings, RoundPlan
from tilewright.wording import ordinal


@dataclass(slots=True, eq=False)
class Entrant:
    id: int
    name: str = ""
    place: int = 0  # from 1, in the published standings
    rank: int = 0  # from 0, among those who have not withdrawn
    wins: float = 0
    losses: float = 0
    spread: int = 0
    team: str = ""
    band: str = ""
    met: Counter[int] = field(default_factory=Counter)  # meetings, by opponent's id
    last: int | None = None  # the id of their opponent in the previous round
    byes: int = 0
    balance: int = 0  # games in which they went first, less those in which they went second


class Pairing(NamedTuple):
    players: tuple[Entrant, ...]  # two, or one with the bye
    reason: str
    in_order: bool = False  # the method has decided that the first player starts
    is_substitute: bool = False  # it replaces a planned game that cannot be played


@dataclass(frozen=True)
class PairingField:
    standings: list[Entrant]
    round: int
    source: int  # the round whose standings these are
    rounds: int | None = None  # the number of rounds in the event, if that is known
    step: RoundPlan = field(default_factory=RoundPlan)
    settings: EventSettings = field(default_factory=EventSettings)
    bands: tuple[int, ...] = (1,)  # the last place of each run of equal prizes
    prize_classes: frozenset[str] = frozenset()

    @property
    def left(self) -> int:
        """Rounds whose results are not in these standings."""
        return (self.rounds or 0) - self.source

    @property
    def teams_apart(self) -> bool:
        return self.settings.keeps_teams_apart(self.round)

    def chance(self, purpose: str) -> random.Random:
        return random.Random(f"{self.settings.seed} {self.source} {purpose}")

    def are_teammates(self, one: Entrant, other: Entrant) -> bool:
        return self.teams_apart and bool(one.team) and one.team == other.team

    def allows(self, one: Entrant, other: Entrant, limit: int | None) -> bool:
        if limit is not None and one.met.get(other.id, 0) > limit:
            return False
        return not self.are_teammates(one, other)

    def call(self, entrant: Entrant) -> str:
        return ordinal(entrant.place) if self.source else f"seed {entrant.place}"

    def meets(self, one: Entrant, other: Entrant) -> str:
        return f"{self.call(one)} meets {self.call(other)}"


def by_rank(entrants: Iterable[Entrant]) -> list[Entrant]:
    return sorted(entrants, key=lambda entrant: entrant.rank)


def record_meetings(pairings: list[Pairing]) -> None:
    """Brings the entrants' history up to date with a round."""
    for players, *_ in pairings:
        if len(players) == 1:
            players[0].byes, players[0].last = players[0].byes + 1, None
        else:
            for one, other in (players, players[::-1]):
                one.met[other.id] += 1
                one.last = other.id
