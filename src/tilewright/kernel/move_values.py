"""Values the moves of a position by the evaluator alone, with no look-ahead."""

import cython
from cython import address, cast, declare, pointer
from cython.cimports.libc.stdint import int64_t
from cython.cimports.tilewright.kernel.evaluator import (
    EvaluatorWorkspace,
    count_unseen,
    describe_move,
    evaluate,
    move_value,
    prepare_evaluator,
    value_of_leave,
    win_chance,
)
from cython.cimports.tilewright.kernel.evaluator_model import (
    CERTAIN,
    MOVES_TO_RANK,
    Forecast,
    MoveRanker,
    MoveValue,
)
from cython.cimports.tilewright.kernel.model import EXCHANGE, PASS, PLAY, POINT
from cython.cimports.tilewright.kernel.movegen import MoveGenTables, find_moves
from cython.cimports.tilewright.kernel.network_model import MadeMove
from cython.cimports.tilewright.kernel.shortlist import sort_shortlist
from cython.cimports.tilewright.kernel.span_board import copy_span_board, place_on_span_board
from cython.cimports.tilewright.kernel.thread_state import StaticGame

from tilewright.kernel.records import EvaluatorWeights

POINTS_PER_WIN = declare(cython.const[int64_t], 5000)  # spread counts too, once a game is decided
# Python ranks moves in the same way, by these two.
MOVES_RANKED, WIN_CHANCE_PER_POINT = MOVES_TO_RANK, 1.0 / POINTS_PER_WIN


@cython.cclass
class RankerWorkspace:
    """Owns the memory with which one thread values moves."""

    def __init__(self, tables: MoveGenTables, weights: EvaluatorWeights) -> None:
        self.evaluating = EvaluatorWorkspace(tables, weights)
        self.ranker.evaluator = address(self.evaluating.evaluator)


def start_ranking(
    ranker: pointer[MoveRanker], game: pointer[StaticGame], last: pointer[cython.const[MadeMove]]
) -> cython.void:
    """Get ready to value moves for the player on turn, who has seen `last` but not its leave."""
    ranker.after.other = last[0]
    ranker.after.other.leave_known = False
    count_unseen(address(ranker.after), game)
    prepare_evaluator(ranker.evaluator, address(game.movegen.board), address(ranker.after))


def value_move(ranker: pointer[MoveRanker], game: pointer[StaticGame]) -> MoveValue:
    """Value `game.move`, without making it."""
    move, board = address(game.move), address(game.movegen.board)
    describe_move(
        address(ranker.after.own), game, board if ranker.evaluator.network else cython.NULL
    )
    if ranker.evaluator.network:
        copy_span_board(address(ranker.board), board)
        if move.kind == PLAY:
            place_on_span_board(address(ranker.board), ranker.evaluator.equipment, move)
    if move.kind == PASS:
        own = address(ranker.after.own)
        own.leave_value = value_of_leave(ranker.evaluator.equipment, game.leaves[game.seat], own)
    counts: cython.bint = game.exchange_counts and not game.exchange_resets
    is_scoreless: cython.bint = move.kind == PASS or (move.kind == EXCHANGE and counts)
    ranker.after.stalls = is_scoreless and game.scoreless + 1 >= game.scoreless_limit
    forecast, value = declare(Forecast), declare(MoveValue)
    evaluate(
        address(forecast), ranker.evaluator, address(ranker.board), address(ranker.after), True
    )
    lead: cython.int = game.scores[game.seat] - game.scores[1 - game.seat] + move.score
    value.win = win_chance(address(forecast), lead)
    value.equity = move_value(address(forecast), move.score)
    return value


def choose_by_evaluator(
    ranker: pointer[MoveRanker], game: pointer[StaticGame], last: pointer[cython.const[MadeMove]]
) -> cython.void:
    """Set `game.move` to the best of the moves of highest static equity. The bag is not empty."""
    shortlist = address(game.movegen.turn.shortlist)
    shortlist.moves, shortlist.capacity = ranker.moves, MOVES_TO_RANK
    find_moves(game.movegen, False)
    sort_shortlist(shortlist)
    shortlist.moves, shortlist.capacity = address(game.move), 1
    start_ranking(ranker, game, last)
    best: cython.int = 0
    highest: int64_t = 0
    at: cython.int
    for at in range(shortlist.count):
        game.move = ranker.moves[at]
        if at and game.move.kind == PASS:
            continue
        value = value_move(ranker, game)
        worth: int64_t = POINT * POINTS_PER_WIN * value.win + cast(int64_t, CERTAIN) * value.equity
        if not at or worth > highest:
            best, highest = at, worth
    game.move = ranker.moves[best]
