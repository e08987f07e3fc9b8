"""What an event is made of. These are stored, so a field's name and default must never change."""

import datetime
from dataclasses import dataclass
from typing import Literal

Method = Literal[
    "swiss",
    "halving-swiss",
    "record",
    "koth",
    "factor",
    "chew",
    "cop",
    "random",
    "round-robin",
    "team-round-robin",
    "fontes",
    "speed",
    "balanced-speed",
    "manual",
]
Ranking = Literal["spread", "opponents", "score", "credits", "high-score"]
PrizeKind = Literal["place", "class", "high-win", "high-loss", "high-word", "upset"]
# A round with no opponent is a bye (won), a forfeit (lost), drawn (half of each) or unplayed.
Kind = Literal["game", "bye", "forfeit", "drawn", "unplayed"]
# How it was settled who starts. Only a balanced start is reconsidered when earlier rounds change.
Start = Literal["balanced", "fixed", "draw", "unknown"]


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = "Tournament"
    date: datetime.date | None = None
    ranking: Ranking = "spread"
    win_credits: int = 10
    margin_credits: int = 1  # for each full ten points of a win
    bye_spread: int = 50
    bye_is_tie: bool = False
    forfeit_spread: int = 50
    spread_caps: tuple[int, ...] = ()  # for each round, the last repeating; 0 for none
    gibson: bool = True
    gibson_margins: tuple[int, ...] = (500,)  # a game, with 1, 2... rounds left; the last repeats
    teams_apart: bool = False
    teams_apart_rounds: tuple[int, ...] = ()  # where teammates are not always kept apart
    team_counts: int = 0  # how many of a team's best count, or 0 for all
    both_prizes: bool = False  # whether one player may take a place prize and a class prize
    rating_system: str = "naspa"
    word_list: str = ""
    seed: int = 1
    tsh_lines: tuple[str, ...] = ()  # settings that only tsh uses, kept for the way back
    byes_in_total: bool = False  # whether the spread of a bye or forfeit adds to a total score

    def keeps_teams_apart(self, round: int) -> bool:
        return self.teams_apart or round in self.teams_apart_rounds


@dataclass(frozen=True, slots=True)
class Step:
    """How one round is paired."""

    method: Method = "swiss"
    repeats: int | None = None  # the most earlier meetings allowed
    lag: int = 0
    factor: int = 2
    word_list: str = ""


@dataclass(frozen=True, slots=True)
class Prize:
    kind: PrizeKind = "place"
    place: int = 1
    band: str = ""  # the class, for a class prize
    award: str = ""


@dataclass(frozen=True, slots=True)
class Division:
    id: int
    name: str
    schedule: tuple[Step, ...] = ()  # empty while the number of rounds is open
    final: int = 0  # the most games in a final between the top two
    prizes: tuple[Prize, ...] = ()
    bands: tuple[int, ...] = ()  # the last place of each run of places that are worth the same
    rating_system: str = ""  # empty for the event's


@dataclass(frozen=True, slots=True)
class Seeding:
    """Fixes the players' numbers. Anyone who comes later follows these."""

    division: int
    players: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Absence:
    start: int
    back: int | None = None  # the first round played again
    spread: int = -50  # for each missed round, which is a loss if this is below 0

    def covers(self, round: int) -> bool:
        return self.start <= round and (self.back is None or round < self.back)


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    division: int
    name: str
    rating: int = 0  # unrated
    career_games: int | None = None
    membership: str = ""
    team: str = ""
    band: str = ""  # their class
    board: int = 0  # which they cannot move from
    checked_in: bool = False
    unmatched: bool = False  # by the last rating list
    absences: tuple[Absence, ...] = ()
    tags: tuple[str, ...] = ()  # fields of a .t file that only tsh uses
    listed_name: str = ""  # their name as the last rating list spells it
    listed_person: str = ""  # whom a site's rating list took them for, as "list id/person id"

    def absence(self, round: int) -> Absence | None:
        return next((one for one in self.absences if one.covers(round)), None)


@dataclass(frozen=True, slots=True)
class HighWord:
    player: int
    word: str
    points: int


@dataclass(frozen=True, slots=True)
class Game:
    """Two players, the starter first; or one, whose score is the spread that they are given."""

    round: int
    players: tuple[int, ...]
    scores: tuple[int, ...] = ()  # empty until they are known
    kind: Kind = "game"
    board: int = 0
    start: Start = "balanced"
    reason: str = ""
    penalties: tuple[int, ...] = ()  # added to each player's spread
    words: tuple[HighWord, ...] = ()
    instead_of: "Game | None" = None  # the pairing that a forfeit undid

    @property
    def played(self) -> bool:
        return self.kind == "game" and bool(self.scores)

    @property
    def pending(self) -> bool:
        return not self.scores

    @property
    def starter_is_known(self) -> bool:
        return self.start in ("balanced", "fixed")

    def seat(self, player: int) -> int:
        return self.players.index(player)

    def opponent(self, player: int) -> int | None:
        return self.players[1 - self.seat(player)] if self.kind == "game" else None

    def word(self, player: int) -> str:
        """Return a player's high word as it is typed, such as QUIZZED 118, or else nothing."""
        return next((f"{x.word} {x.points}" for x in self.words if x.player == player), "")

    def penalty(self, player: int) -> int:
        return self.penalties[self.seat(player)] if self.penalties else 0


Piece = Settings | Division | Seeding | Player | Game


def kind_by_spread(spread: int) -> Kind:
    return "bye" if spread > 0 else "forfeit" if spread < 0 else "unplayed"


def nth(values: tuple[int, ...], number: int) -> int:
    """Counted from 1, with the last value repeating."""
    return values[min(number, len(values)) - 1] if values else 0
