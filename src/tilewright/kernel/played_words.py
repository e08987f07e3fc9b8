"""Lists the words formed in the static robot's self-play, to count how often each is played."""

import cython
from cython import address, declare, pointer
from cython.cimports.libc.stdint import int16_t, uint8_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.model import LETTER, PLAY, RACK, Move
from cython.cimports.tilewright.kernel.movegen import (
    MoveGenTables,
    MoveGenWorkspace,
    find_moves,
    leave_values,
)
from cython.cimports.tilewright.kernel.span_model import SpanBoard
from cython.cimports.tilewright.kernel.static_game import advance_game, deal_game, init_game
from cython.cimports.tilewright.kernel.thread_state import StaticGame

from tilewright.kernel.records import GameEndRules

_LINE = declare(cython.int, 28)  # the longest side, and an empty square at each end


def list_words(
    tables: MoveGenTables,
    end_rules: GameEndRules,
    leaves: cython.const[int16_t][::1],
    seed: uint64_t,
    deals: range,
    words: uint8_t[:, ::1],
) -> int:
    """Fill `words` with every word formed in these games, and return the number of rows used.

    The rows must start as zeros, and have room for the word list's longest word.
    """
    workspace = MoveGenWorkspace(tables)
    state = declare(StaticGame)
    game = address(state)
    init_game(game, workspace.movegen, end_rules)
    empty: SpanBoard = workspace.movegen.board
    game.leaves[0] = game.leaves[1] = leave_values(leaves)
    grid = declare(uint8_t[784])
    count: cython.Py_ssize_t = 0
    number: uint64_t
    first: uint64_t = deals.start
    end: uint64_t = deals.stop
    with cython.nogil:
        for number in range(first, end):
            deal_game(game, address(empty), seed, number)
            memset(grid, 0, _LINE * _LINE)
            while not game.over:
                find_moves(game.movegen, False)
                if game.move.kind == PLAY and count + RACK < words.shape[0]:
                    row = address(words[count, 0])
                    count += _place(grid, address(game.move), row, words.shape[1])
                advance_game(game)
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _place(
    grid: pointer[uint8_t], move: pointer[Move], rows: pointer[uint8_t], width: cython.Py_ssize_t
) -> cython.int:
    along: cython.int = _LINE if move.down else 1
    square = grid + (move.row + 1) * _LINE + move.column + 1
    formed: cython.int = 0
    at: cython.int
    for at in range(move.count):
        while square[0]:
            square += along
        square[0] = move.tiles[at] & LETTER
        formed += _copy_word(square, _LINE + 1 - along, rows + formed * width)
    return formed + _copy_word(square, along, rows + formed * width)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _copy_word(square: pointer[uint8_t], step: cython.int, row: pointer[uint8_t]) -> cython.int:
    if not (square[-step] or square[step]):
        return 0
    while square[-step]:
        square -= step
    while square[0]:
        row[0] = square[0]
        row += 1
        square += step
    return 1
