"""A game record as it was parsed from GCG or JSON, before it is checked and replayed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal

from tilewright.errors import InputError
from tilewright.game.events import AdjustmentReason, Ending, Player

MAX_LINES_OF_PLAY = 5000
MAX_GAMES_PER_FILE = 1000
TURN_KINDS = ("play", "pass", "exchange")
DETAILS = ("title", "description", "id")

RecordedActionKind = Literal["play", "pass", "exchange", "withdrawal", "challenge", "time", "tiles"]


@dataclass
class RecordedAction:
    """A move or a change of score. In GCG it is a line that starts with `>`."""

    line: int
    nickname: str
    kind: RecordedActionKind
    rack: str = ""
    square: str = ""
    tiles: str = ""
    score: int | None = None
    total: int | None = None
    negative: bool = False  # distinguishes a deduction of 0 from a bonus of 0
    notes: list[str] = field(default_factory=list)
    # In GCG, the fields below are written as marks in notes.
    lost_turn: bool = False
    rack_unknown: bool = False
    reason: AdjustmentReason | None = None
    comment: str = ""


@dataclass
class RackLine:
    """A line of a record, such as `#rack1`, that gives a player's rack without a move."""

    line: int
    seat: int | None  # None for the player on turn
    rack: str
    note: str = ""  # the text of an unsealed mark, which may really be a user's note


@dataclass
class Departure:
    """One of three or four players leaves the game."""

    line: int
    seat: int
    note: str = ""  # the text of an unsealed mark, which may really be a user's note


@dataclass
class RecordedEnding:
    """How the game ended, where its moves do not show that."""

    line: int
    how: Ending
    winners: list[int]  # empty if the scores decide
    note: str = ""  # the text of an unsealed mark, which may really be a user's note


RecordLine = RecordedAction | RackLine | Departure | RecordedEnding


@dataclass
class GameRecord:
    """Everything that a file says about one game. Tiles and squares are still text."""

    players: dict[int, Player] = field(default_factory=dict)
    settings: dict[str, str] = field(default_factory=dict)
    longer_tiles: list[str] = field(default_factory=list)
    opening_notes: list[str] = field(default_factory=list)
    lines: list[RecordLine] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)
    final_scores: list[int] = field(default_factory=list)  # if the file states them
    may_be_ours: bool = False  # the file begins as Tilewright's own GCG does
    place: Literal["line", "event"] = "line"  # what the `line` numbers count

    @property
    def actions(self) -> list[RecordedAction]:
        return [line for line in self.lines if isinstance(line, RecordedAction)]


@contextmanager
def at_event(number: int) -> Iterator[None]:
    """Prefix any error in the block with "event N", since JSON records have no useful lines."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"event {number}: {error.cause}") from None
