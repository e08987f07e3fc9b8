"""Lets Python value the moves of a position by the evaluator."""

import cython
from cython import address, cast, declare
from cython.cimports.libc.stdint import int16_t
from cython.cimports.libc.string import memcpy
from cython.cimports.tilewright.kernel.evaluator import read_last_move
from cython.cimports.tilewright.kernel.evaluator_model import CERTAIN
from cython.cimports.tilewright.kernel.model import POINT
from cython.cimports.tilewright.kernel.move_values import RankerWorkspace, start_ranking, value_move
from cython.cimports.tilewright.kernel.movegen import (
    MoveGenTables,
    MoveGenWorkspace,
    leave_values,
    read_grid,
    read_move,
    set_up_board,
)
from cython.cimports.tilewright.kernel.network_model import MadeMove
from cython.cimports.tilewright.kernel.static_game import init_game, subrack_for
from cython.cimports.tilewright.kernel.thread_state import StaticGame

from tilewright.kernel.records import EvaluatorWeights, GameEndRules, LastMove


@cython.cclass
class PositionValuer:
    """One thread's memory for valuing moves, in any number of positions."""

    workspace: MoveGenWorkspace
    ranking: RankerWorkspace
    game: StaticGame
    leaves: object

    def __init__(
        self,
        tables: MoveGenTables,
        end_rules: GameEndRules,
        leaves: cython.const[int16_t][::1],
        weights: EvaluatorWeights,
    ) -> None:
        self.workspace, self.ranking = MoveGenWorkspace(tables), RankerWorkspace(tables, weights)
        init_game(address(self.game), self.workspace.movegen, end_rules)
        self.game.leaves[0], self.leaves = leave_values(leaves), leaves

    def value_moves(
        self,
        moves: list,
        *,
        board: bytes,
        rack: bytes,
        unseen: bytes,
        bag: cython.int,
        hidden: cython.int,
        lead: cython.int,
        scoreless: cython.int,
        last: LastMove | None,
    ) -> list[tuple[float, float]]:
        """Return each move's win chance and value. The player holds `hidden` of the `unseen`."""
        game, ranker = address(self.game), address(self.ranking.ranker)
        read_grid(address(game.movegen.grid), board)
        game.sizes[0], game.back, game.scores[0] = len(rack), len(unseen), lead
        memcpy(game.racks[0], cast(cython.p_char, rack), game.sizes[0])
        memcpy(game.bag, cast(cython.p_char, unseen), game.back)
        game.scoreless = scoreless
        earlier = declare(MadeMove)
        read_last_move(address(earlier), last)
        with cython.nogil:
            if ranker.evaluator.network:
                set_up_board(game.movegen)
                ranker.board = game.movegen.board
            start_ranking(ranker, game, address(earlier))
        ranker.after.bag, ranker.after.hidden = bag, hidden
        values = []
        for move in moves:
            read_move(address(game.move), move)
            with cython.nogil:
                game.move.subrack = subrack_for(game.racks[0], game.sizes[0], address(game.move))
                value = value_move(ranker, game)
            values.append(
                (
                    value.win / cast(cython.double, CERTAIN),
                    value.equity / cast(cython.double, POINT),
                )
            )
        return values
