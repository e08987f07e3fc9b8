"""Tries many racks on one board, to see how well each explains a move, or how lucky a draw was."""

import cython
from cython.cimports.libc.stdint import int16_t, int32_t, uint8_t
from cython.cimports.libc.string import memcpy
from cython.cimports.tilewright.kernel.equity import rank_subracks
from cython.cimports.tilewright.kernel.finder import (
    Kit,
    Workspace,
    find_moves,
    leave_values,
    read_grid,
    read_move,
    set_up_board,
)
from cython.cimports.tilewright.kernel.machine import count_bits, is_set
from cython.cimports.tilewright.kernel.model import NO_FLOOR, POINT, RACK, SUBRACKS, Move
from cython.cimports.tilewright.kernel.table import subrack_for


def try_racks(
    kit: Kit,
    leaves: cython.const[int16_t][::1],
    *,
    board: bytes,
    bag: int,
    play: tuple | None,
    exchanged: cython.int,
    racks: cython.const[uint8_t][:, ::1],
    results: int32_t[:, ::1],
    halt: cython.const[uint8_t][::1],
) -> int:
    """For each full, sorted rack: its best equity, then the equity and subrack of the `play`, or
    else of its best exchange of so many tiles. Return the rows done. The bag is not empty."""
    workspace = Workspace(kit)
    finder = workspace.finder
    turn = cython.address(finder.turn)
    best, seen = cython.declare(Move), cython.declare(Move)
    if play is not None:
        read_move(cython.address(seen), play)
        exchanged = -1
    read_grid(cython.address(finder.grid), board)
    turn.size, turn.bag, turn.leaves = RACK, bag, leave_values(leaves)
    turn.shortlist.moves, turn.shortlist.capacity = cython.address(best), 1
    row: cython.Py_ssize_t = 0
    subrack: cython.int
    with cython.nogil:
        set_up_board(finder)
        while row < racks.shape[0] and not is_set(cython.address(halt[0])):
            memcpy(turn.rack, cython.address(racks[row, 0]), RACK)
            rank_subracks(turn)
            find_moves(finder, False)
            result = cython.address(results[row, 0])
            result[0], result[1] = best.equity, NO_FLOOR
            if exchanged < 0:
                result[2] = subrack_for(turn.rack, RACK, cython.address(seen))
                result[1] = seen.score * POINT + turn.worth[result[2]]
            for subrack in range(1, SUBRACKS if exchanged > 0 else 0):
                if count_bits(subrack) == exchanged and turn.worth[subrack] > result[1]:
                    result[1], result[2] = turn.worth[subrack], subrack
            row += 1
    return row
