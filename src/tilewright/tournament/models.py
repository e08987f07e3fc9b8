"""The entities of an event. They are stored, so a field's name and default must never change."""

import datetime
from dataclasses import dataclass
from typing import Literal

PairingMethod = Literal[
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
    "snaked-fontes",
    "speed",
    "balanced-speed",
    "manual",
]
Ranking = Literal["spread", "opponents", "score", "credits", "high-score"]
PrizeKind = Literal["place", "class", "high-win", "high-loss", "high-word", "upset"]
# A round with no opponent is a bye (won), a forfeit (lost), drawn (half of each) or unplayed.
GameKind = Literal["game", "bye", "forfeit", "drawn", "unplayed"]
# How the starter was chosen. Only a balanced start is chosen again when earlier rounds change.
StartKind = Literal["balanced", "fixed", "draw", "unknown"]
# What decides who starts when two players have had as many firsts and as many seconds.
StartRule = Literal["meetings", "alternate", "toss", "draw"]
# Who is first in line for the bye. A countdown takes the nth from last with n rounds left.
ByeOrder = Literal["lowest", "highest", "countdown"]
# Whether Swiss pairs all its groups at once, or one at a time as tsh does.
SwissGroups = Literal["together", "ends-first", "top-down"]
# Who meets whom in a Swiss group. Strict halves meet even if that is a repeat.
SwissOrder = Literal["halves", "strict-halves", "neighbours"]


@dataclass(frozen=True, slots=True)
class EventSettings:
    """The rules and details that apply to a whole event."""

    name: str = "Tournament"
    date: datetime.date | None = None
    ranking: Ranking = "spread"
    win_credits: int = 10
    margin_credits: int = 1  # for each full ten points of a win
    bye_spread: int = 50
    bye_is_tie: bool = False
    forfeit_spread: int = 50
    spread_caps: tuple[int, ...] = ()  # by round, with the last repeating; 0 means no cap
    gibson: bool = True
    gibson_margins: tuple[int, ...] = (500,)  # per game, with 1, 2... rounds left
    teams_apart: bool = False
    teams_apart_rounds: tuple[int, ...] = ()  # applies only while `teams_apart` is off
    team_counts: int = 0  # how many of a team's best players count, or 0 for all
    both_prizes: bool = False  # whether one player may take a place prize and a class prize
    rating_system: str = "naspa"
    word_list: str = ""
    seed: int = 1
    tsh_lines: tuple[str, ...] = ()  # settings that only tsh uses, kept for exporting to tsh
    byes_in_total: bool = False  # whether the spread of a bye or forfeit adds to a total score
    session_breaks: tuple[int, ...] = ()  # the rounds after which there is a break
    start_rule: StartRule = "meetings"
    last_round_draw: bool = False  # whether players draw in the last round, in place of a toss
    forfeit_starts: bool = False  # whether a player's forfeits count as first and second by turns
    bye_order: ByeOrder = "lowest"
    bye_among: int = 0  # the bye goes to one of this many at the bottom, or 0 for anyone
    bye_is_unplayed: bool = False  # whether a bye is neither won nor lost, and has no spread
    swiss_groups: SwissGroups = "together"
    swiss_by_class: bool = False  # whether Swiss prefers an opponent of the same class
    gibson_repeats: bool = False  # whether a Gibson's opponent is chosen without regard to repeats
    gibson_class: str = ""  # the class that a Gibson's opponent comes from, if it can
    team_matches: bool = False  # whether teams are also ranked by their matches with each other
    stay_at_boards: bool = False  # whether a player of each game stays put within a session

    def last_break(self, round: int) -> int:
        """Return the last round of the session before this round's, or 0 in the first session."""
        return max((last for last in self.session_breaks if last < round), default=0)

    def source_round(self, round: int, lag: int) -> int:
        """Return the round whose standings pair `round`. A lag never reaches back past a break."""
        return max(round - 1 - lag, self.last_break(round))

    def keeps_teams_apart(self, round: int) -> bool:
        return self.teams_apart or round in self.teams_apart_rounds

    def spread_cap(self, round: int) -> int:
        return nth_or_last(self.spread_caps, round)


@dataclass(frozen=True, slots=True)
class RoundPlan:
    """How one round of a division's schedule is paired, and which word list it uses."""

    method: PairingMethod = "swiss"
    repeats: int | None = None  # the most earlier meetings allowed
    lag: int = 0  # pair from the standings of this many rounds earlier
    factor: int = 2  # for factor pairing: how many places apart opponents are
    word_list: str = ""
    swiss_order: SwissOrder = "halves"


@dataclass(frozen=True, slots=True)
class Prize:
    kind: PrizeKind = "place"
    place: int = 1
    band: str = ""  # the class, for a class prize
    award: str = ""


@dataclass(frozen=True, slots=True)
class Division:
    """A group of players who are paired, ranked and rated apart from the rest of the event."""

    id: int
    name: str
    schedule: tuple[RoundPlan, ...] = ()  # empty until the number of rounds is set
    final: int = 0  # the most games in a final between the top two
    prizes: tuple[Prize, ...] = ()
    bands: tuple[int, ...] = ()  # prize bands: the last place of each run of equal prizes
    rating_system: str = ""  # empty to use the event's system
    spread_caps: tuple[int, ...] = ()  # empty to use the event's caps
    bye_spread: int | None = None  # None to use the event's spread


@dataclass(frozen=True, slots=True)
class Seeding:
    """The fixed order of a division's player numbers. Late arrivals are numbered after these."""

    division: int
    players: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Absence:
    """A span of rounds that a player misses. With no `back`, the player has withdrawn for good."""

    start: int
    back: int | None = None  # the first round played again
    spread: int = -50  # for each missed round, which is a loss if this is below 0

    def covers(self, round: int) -> bool:
        return self.start <= round and (self.back is None or round < self.back)


@dataclass(frozen=True, slots=True)
class EventPlayer:
    id: int
    division: int
    name: str
    rating: int = 0  # 0 means unrated
    career_games: int | None = None
    membership: str = ""
    team: str = ""
    band: str = ""  # the player's prize class
    board: int = 0  # a fixed board for every round, or 0
    checked_in: bool = False
    unmatched: bool = False  # not found on the last rating list used to fill in ratings
    absences: tuple[Absence, ...] = ()
    tags: tuple[str, ...] = ()  # fields of a .t file that only tsh uses
    listed_name: str = ""  # their name as the last rating list spells it
    listed_person: str = ""  # who they are on a site's rating list, as "list id/person id"

    def absence(self, round: int) -> Absence | None:
        return next((absence for absence in self.absences if absence.covers(round)), None)


@dataclass(frozen=True, slots=True)
class HighWord:
    player: int
    word: str
    points: int


@dataclass(frozen=True, slots=True)
class EventGame:
    """A game of two players, starter first; or one player's bye or forfeit, scored as a spread."""

    round: int
    players: tuple[int, ...]
    scores: tuple[int, ...] = ()  # empty until they are known
    kind: GameKind = "game"
    board: int = 0
    start: StartKind = "balanced"
    reason: str = ""  # why these players were paired
    penalties: tuple[int, ...] = ()  # added to each player's spread
    words: tuple[HighWord, ...] = ()
    instead_of: "EventGame | None" = None  # the pairing that a forfeit replaced

    @staticmethod
    def from_spread(round: int, player: int, spread: int, reason: str = "") -> "EventGame":
        """Make a round with no opponent, which is won or lost by the sign of its spread."""
        return EventGame(round, (player,), (spread,), kind_by_spread(spread), reason=reason)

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
        """Return 0 for the player who is listed first, and 1 for the other."""
        return self.players.index(player)

    def opponent(self, player: int) -> int | None:
        return self.players[1 - self.seat(player)] if self.kind == "game" else None

    def scores_for(self, player: int) -> tuple[int, ...]:
        """Return the scores with this player's first."""
        return self.scores if self.players[0] == player else self.scores[::-1]

    def word(self, player: int) -> str:
        """Return a player's high word as it is typed, such as "QUIZZED 118", or else ""."""
        return next((f"{x.word} {x.points}" for x in self.words if x.player == player), "")

    def penalty(self, player: int) -> int:
        return self.penalties[self.seat(player)] if self.penalties else 0


Entity = EventSettings | Division | Seeding | EventPlayer | EventGame


def entity_keys(entity: Entity) -> list[tuple[object, ...]]:
    """Return the keys that identify an entity even after an edit. A game has a key per player."""
    if isinstance(entity, EventGame):
        return [(entity.round, player) for player in entity.players]
    id = entity.division if isinstance(entity, Seeding) else getattr(entity, "id", 0)
    return [(type(entity), id)]


def kind_by_spread(spread: int) -> GameKind:
    """Classify a round with no opponent by the sign of its spread."""
    return "bye" if spread > 0 else "forfeit" if spread < 0 else "unplayed"


def nth_or_last(values: tuple[int, ...], number: int) -> int:
    """Return the value at a position counted from 1, or the last value if there are too few."""
    return values[min(number, len(values)) - 1] if values else 0
