"""Values many moves at once by the evaluator, each in a position of its own."""

import cython
from cython import address, declare, pointer, sizeof
from cython.cimports.libc.stdint import int16_t, int32_t, uint8_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.evaluator import (
    EvaluatorWorkspace,
    evaluate,
    move_value,
    value_of_leave,
    win_chance,
)
from cython.cimports.tilewright.kernel.evaluator_model import CERTAIN, Forecast
from cython.cimports.tilewright.kernel.model import MAX_SIDE, POINT, Equipment
from cython.cimports.tilewright.kernel.movegen import (
    MoveGenTables,
    MoveGenWorkspace,
    leave_values,
    set_up_board,
)
from cython.cimports.tilewright.kernel.network_model import AfterMove, MadeMove
from cython.cimports.tilewright.kernel.span_model import DOWN

from tilewright.kernel.records import EvaluatorWeights

# A row of `numbers`. `line` is a play's row or column, and `placed` has a bit for each new tile.
TurnNumbers = cython.struct(
    kind=int32_t,
    down=int32_t,
    line=int32_t,
    placed=int32_t,
    score=int32_t,
    lead=int32_t,
    bag=int32_t,
    follows=int32_t,  # whether the row above is the opponent's last move
)


def value_turns(
    tables: MoveGenTables,
    leaves: cython.const[int16_t][::1],
    weights: EvaluatorWeights,
    rows: range,
    *,
    boards: cython.const[uint8_t][:, :, ::1],
    used: cython.const[uint8_t][:, ::1],
    kept: cython.const[uint8_t][:, ::1],
    unseen: cython.const[uint8_t][:, ::1],
    numbers: cython.const[int32_t][:, ::1],
    results: cython.float[:, ::1],
) -> None:
    """Set the win chance and the value in these `rows` of `results`.

    Each board is as it was after the move, and tiles are given as counts.
    """
    workspace, evaluating = MoveGenWorkspace(tables), EvaluatorWorkspace(tables, weights)
    movegen, evaluator = workspace.movegen, address(evaluating.evaluator)
    equipment, values = evaluator.equipment, leave_values(leaves)
    turns = cython.cast(pointer[cython.const[TurnNumbers]], address(numbers[0, 0]))
    after, forecast = declare(AfterMove), declare(Forecast)
    first: cython.Py_ssize_t = rows.start
    end: cython.Py_ssize_t = rows.stop
    at: cython.Py_ssize_t
    row: cython.int
    with cython.nogil:
        for at in range(first, end):
            memset(address(after), 0, sizeof(after))
            _read_move(address(after.own), equipment, turns + at, address(used[at, 0]))
            after.own.leave_size = _spell(after.own.leave, address(kept[at, 0]), equipment.kinds)
            after.own.leave_value = value_of_leave(equipment, values, address(after.own))
            if turns[at].follows:
                _read_move(
                    address(after.other), equipment, turns + at - 1, address(used[at - 1, 0])
                )
            memcpy(after.unseen, address(unseen[at, 0]), equipment.kinds)
            after.bag = turns[at].bag
            if evaluator.network and after.bag:
                for row in range(equipment.rows):
                    memcpy(movegen.grid.tiles[row], address(boards[at, row, 0]), equipment.columns)
                movegen.grid.count = MAX_SIDE  # only the move generator minds an empty board
                set_up_board(movegen)
            evaluate(address(forecast), evaluator, address(movegen.board), address(after), False)
            win: cython.int = win_chance(address(forecast), turns[at].lead + turns[at].score)
            results[at, 0] = win * (1.0 / CERTAIN)
            results[at, 1] = move_value(address(forecast), turns[at].score) * (1.0 / POINT)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_move(
    made: pointer[MadeMove],
    equipment: pointer[cython.const[Equipment]],
    turn: pointer[cython.const[TurnNumbers]],
    used: pointer[cython.const[uint8_t]],
) -> cython.void:
    made.move.kind, made.move.score = turn.kind, turn.score
    made.move.count = _spell(made.move.tiles, used, equipment.kinds)
    made.move_known = made.move.count > 0  # a position's history does not show a pass
    made.lane, made.placed = DOWN + turn.line if turn.down else turn.line, turn.placed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _spell(
    tiles: pointer[uint8_t], counts: pointer[cython.const[uint8_t]], kinds: cython.int
) -> cython.int:
    """List the tiles that have these counts, and return how many there are."""
    size: cython.int = 0
    kind: cython.int
    for kind in range(kinds):
        memset(tiles + size, kind, counts[kind])
        size += counts[kind]
    return size
