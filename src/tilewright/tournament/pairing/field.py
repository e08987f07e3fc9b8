"""The input and output of the pairing methods."""

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from tilewright.tournament.models import EventSettings, RoundPlan
from tilewright.wording import format_wins, ordinal


@dataclass(slots=True, eq=False)
class Entrant:
    """A player's record and history, as far as pairing needs them."""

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

    @property
    def wins_text(self) -> str:
        return f"{format_wins(self.wins)} {'win' if self.wins in (0.5, 1) else 'wins'}"


class Pairing(NamedTuple):
    players: tuple[Entrant, ...]  # two, or one with the bye
    reason: str
    in_order: bool = False  # the method has decided that the first player starts
    is_substitute: bool = False  # it replaces a planned game that cannot be played


@dataclass(frozen=True)
class PairingField:
    """Everything that a method needs to pair one round."""

    standings: list[Entrant]
    round: int
    source: int  # the round whose standings these are
    rounds: int | None = None  # the number of rounds in the event, if that is known
    plan: RoundPlan = field(default_factory=RoundPlan)
    settings: EventSettings = field(default_factory=EventSettings)
    bands: tuple[int, ...] = (1,)  # the last place of each run of equal prizes
    prize_classes: frozenset[str] = frozenset()

    @property
    def left(self) -> int:
        """The number of rounds whose results are not in these standings."""
        return (self.rounds or 0) - self.source

    @property
    def teams_apart(self) -> bool:
        return self.settings.keeps_teams_apart(self.round)

    def rng(self, purpose: str) -> random.Random:
        """Return a random generator that is the same for the same seed, standings and purpose."""
        return random.Random(f"{self.settings.seed} {self.source} {purpose}")

    def are_teammates(self, player: Entrant, other: Entrant) -> bool:
        return self.teams_apart and bool(player.team) and player.team == other.team

    def allows(self, player: Entrant, other: Entrant, limit: int | None) -> bool:
        """Say whether two players may meet, given the teams and the limit on repeats."""
        if limit is not None and player.met.get(other.id, 0) > limit:
            return False
        return not self.are_teammates(player, other)

    def call(self, entrant: Entrant) -> str:
        """Refer to a player in a pairing's explanation: "3rd", or "seed 3" before any result."""
        return ordinal(entrant.place) if self.source else f"seed {entrant.place}"

    def meets(self, player: Entrant, other: Entrant) -> str:
        return f"{self.call(player)} meets {self.call(other)}"


def by_rank(entrants: Iterable[Entrant]) -> list[Entrant]:
    return sorted(entrants, key=lambda entrant: entrant.rank)


def record_meetings(pairings: list[Pairing]) -> None:
    """Add a round's games and byes to the entrants' histories."""
    for players, *_ in pairings:
        if len(players) == 1:
            players[0].byes, players[0].last = players[0].byes + 1, None
        else:
            for player, other in (players, players[::-1]):
                player.met[other.id] += 1
                player.last = other.id
