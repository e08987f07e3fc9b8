"""The data types that Python and the compiled kernel exchange. This module is not compiled."""

from typing import NamedTuple


class EncodedMove(NamedTuple):
    """A move in the kernel's numeric codes. `row` and `column` are where the whole word starts."""

    kind: int  # PLAY, EXCHANGE or PASS
    down: bool
    row: int
    column: int
    tiles: bytes  # the codes of the tiles that are placed or exchanged
    score: int
    equity: int  # in hundredths of a point


class LastMove(NamedTuple):
    """The opponent's last move. An exchange's tiles are unknown, and only their number counts."""

    move: EncodedMove
    placed: int  # a bit for each square along a play's row or column where it put a tile


class GameEndRules(NamedTuple):
    """The rules that decide when a game ends, and how the tiles left over are scored."""

    scoreless_limit: int  # this many scoreless turns in a row end the game
    exchange_counts: bool  # an exchange is one of those turns
    exchange_resets: bool  # an exchange starts that count again
    doubles_rack: bool  # going out earns twice the other rack, instead of moving its points over


class EvaluatorWeights(NamedTuple):
    """What the kernel's evaluator forecasts with."""

    wins: memoryview  # the win model's four weights for each size of the bag, times 2 ** 24
    network: memoryview | None  # None where the win model serves instead


class StaticGameResult(NamedTuple):
    first_score: int
    second_score: int
    turns: int


class EmptyBagState(NamedTuple):
    """A game that was played on until its bag was empty, or until it ended."""

    over: bool
    seat: int  # the seat of the player on turn
    lead: int  # seat 0's lead in points
    scoreless_turns: int
    board: bytes
    racks: tuple[bytes, bytes]


class EndgameResult(NamedTuple):
    """What an endgame search found for one move."""

    value: int  # the spread that the player on turn gains from here to the end
    proven: bool
    move: EncodedMove
    signature: int  # identifies the move when it is to be excluded from a later search
    depth: int


class TrainingTotals(NamedTuple):
    """Sums over the groups of candidate moves that the network has learned from."""

    groups: float
    loss: float
    errors: float  # the squared errors of the gaps between candidates, in points
    static_errors: float  # the same for static equity
