"""What can happen in a game. Events hold outcomes, so replaying them never judges anything again.

`seat` counts the players from 0.
"""

from dataclasses import dataclass
from typing import Literal

from tilewright.game.moves import Play
from tilewright.game.rules import Rules

Tiles = tuple[str, ...]
AdjustmentReason = Literal[
    "challenge-bonus",
    "challenge-penalty",
    "director",
    "went-out",
    "rack-left",
    "overtime",
]
Ending = Literal["went-out", "scoreless", "agreed", "resigned", "out-of-time", "challenge"]


@dataclass(frozen=True)
class Player:
    nickname: str
    name: str
    robot: str = ""  # its level, if it is one


@dataclass(frozen=True)
class Started:
    players: tuple[Player, ...]
    rules: Rules
    lexicon: str = ""
    digest: str = ""
    refereed: bool = True  # false for a record, whose racks may be known only in part
    details: tuple[tuple[str, str], ...] = ()  # title, description and the like


@dataclass(frozen=True)
class Drew:
    seat: int
    tiles: Tiles


@dataclass(frozen=True)
class Held:
    """A record or a director says what is on a rack."""

    seat: int
    tiles: Tiles


@dataclass(frozen=True)
class Played:
    seat: int
    play: Play
    score: int


@dataclass(frozen=True)
class Exchanged:
    seat: int
    tiles: Tiles  # empty if only their number is known
    count: int


@dataclass(frozen=True)
class Passed:
    seat: int
    lost_turn: bool = False


@dataclass(frozen=True)
class Challenged:
    seat: int
    words: tuple[str, ...]
    acceptable: bool
    loses_turn: bool = False


@dataclass(frozen=True)
class Withdrawn:
    """The last play comes off the board, and its player gets back the rack that they had."""

    seat: int
    points: int


@dataclass(frozen=True)
class Adjusted:
    seat: int
    points: int
    reason: AdjustmentReason
    tiles: Tiles = ()  # the leftover tiles that it is for
    comment: str = ""


@dataclass(frozen=True)
class Totalled:
    """A record's running total is not the sum of its scores. The record stands."""

    seat: int
    total: int


@dataclass(frozen=True)
class Overdrew:
    seat: int
    tiles: Tiles
    shown: Tiles


@dataclass(frozen=True)
class PutBack:
    seat: int
    tiles: Tiles


@dataclass(frozen=True)
class Spent:
    seat: int
    milliseconds: int


@dataclass(frozen=True)
class Left:
    """One of three or four players is out, and the others go on."""

    seat: int


@dataclass(frozen=True)
class Noted:
    text: str


@dataclass(frozen=True)
class Ended:
    how: Ending
    winners: tuple[int, ...]  # more than one in a tie


@dataclass(frozen=True)
class Reopened:
    """Takes back the ending, with its leftover tiles and overtime, so that it can be redone."""


TurnEvent = Played | Exchanged | Passed  # the events that use up a turn
SheetEvent = TurnEvent | Withdrawn | Adjusted  # those that a score sheet shows
Event = (
    SheetEvent
    | Drew
    | Held
    | Challenged
    | Totalled
    | Overdrew
    | PutBack
    | Spent
    | Left
    | Noted
    | Ended
    | Reopened
)
