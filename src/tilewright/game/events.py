"""The events that a game is made of. A `seat` is a player's number, counted from 0.

Events hold outcomes, so replaying them never judges anything again. Saved games and the site's
database store the names of these classes and their fields, so do not rename them.
"""

from dataclasses import dataclass
from typing import Literal

from tilewright.game.moves import Play
from tilewright.game.rules import Rules

Tiles = tuple[str, ...]
AdjustmentReason = Literal[
    "challenge-bonus", "challenge-penalty", "director", "went-out", "rack-left", "overtime"
]
Ending = Literal["went-out", "scoreless", "agreed", "resigned", "out-of-time", "challenge"]


@dataclass(frozen=True)
class Player:
    nickname: str
    name: str
    robot: str = ""  # the robot's level, or empty for a person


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
    """A player's whole rack is set to these tiles, by a record or by a director."""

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
    tiles: Tiles = ()  # the leftover tiles, at the end of a game
    comment: str = ""


@dataclass(frozen=True)
class Totalled:
    """A player's score is set to a record's running total, which the moves do not add up to."""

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
    """Time is taken off a player's clock."""

    seat: int
    milliseconds: int


@dataclass(frozen=True)
class Left:
    """One of three or four players drops out, and the others play on."""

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
    """The game's ending is undone, with its rack and overtime adjustments, to be scored again."""


TurnEvent = Played | Exchanged | Passed  # the events that use up a turn
SheetEvent = TurnEvent | Withdrawn | Adjusted  # the events that a score sheet shows
_RackEvent = Drew | Held | Overdrew | PutBack
Event = SheetEvent | _RackEvent | Challenged | Totalled | Spent | Left | Noted | Ended | Reopened
