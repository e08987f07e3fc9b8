"""Finds the best equity of many racks on one board, for inference and for measuring luck."""

import cython
from cython import address, declare
from cython.cimports.libc.stdint import int16_t, int32_t, uint8_t
from cython.cimports.libc.string import memcpy
from cython.cimports.tilewright.kernel.equity import rank_subracks
from cython.cimports.tilewright.kernel.intrinsics import count_bits, is_set
from cython.cimports.tilewright.kernel.model import NO_FLOOR, POINT, RACK, SUBRACKS, Move
from cython.cimports.tilewright.kernel.movegen import (
    MoveGenTables,
    MoveGenWorkspace,
    find_moves,
    leave_values,
    read_grid,
    read_move,
    set_up_board,
)
from cython.cimports.tilewright.kernel.static_game import subrack_for

from tilewright.kernel.records import EncodedMove


def evaluate_racks(
    tables: MoveGenTables,
    leaves: cython.const[int16_t][::1],
    *,
    board: bytes,
    bag: int,
    play: EncodedMove | None,
    exchanged: cython.int,
    racks: cython.const[uint8_t][:, ::1],
    results: int32_t[:, ::1],
    halt: cython.const[uint8_t][::1],
) -> int:
    """Find the best equity of each full, sorted rack, and return how many racks were done.

    A rack's row of `results` gets that equity, and then the equity of the move really made and a
    bit mask of its tiles. That move is `play`, or else the rack's best exchange of `exchanged`
    tiles. The bag must not be empty.
    """
    workspace = MoveGenWorkspace(tables)
    movegen = workspace.movegen
    turn = address(movegen.turn)
    best, seen = declare(Move), declare(Move)
    if play is not None:
        read_move(address(seen), play)
        exchanged = -1
    read_grid(address(movegen.grid), board)
    turn.size, turn.bag, turn.leaves = RACK, bag, leave_values(leaves)
    turn.shortlist.moves, turn.shortlist.capacity = address(best), 1
    row: cython.Py_ssize_t = 0
    subrack: cython.int
    with cython.nogil:
        set_up_board(movegen)
        while row < racks.shape[0] and not is_set(address(halt[0])):
            memcpy(turn.rack, address(racks[row, 0]), RACK)
            rank_subracks(turn)
            find_moves(movegen, False)
            result = address(results[row, 0])
            result[0], result[1] = best.equity, NO_FLOOR
            if exchanged < 0:
                result[2] = subrack_for(turn.rack, RACK, address(seen))
                result[1] = seen.score * POINT + turn.worth[result[2]]
            for subrack in range(1, SUBRACKS if exchanged > 0 else 0):
                if count_bits(subrack) == exchanged and turn.worth[subrack] > result[1]:
                    result[1], result[2] = turn.worth[subrack], subrack
            row += 1
    return row
