"""Batches of static games: for their results, or for what training learns from."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import int16_t, int32_t, uint8_t, uint64_t
from cython.cimports.tilewright.kernel.chance import random_below, scramble
from cython.cimports.tilewright.kernel.equity import rank_subracks
from cython.cimports.tilewright.kernel.finder import Kit, Workspace, find_moves, leave_values
from cython.cimports.tilewright.kernel.model import RACK, SUBRACKS, Turn
from cython.cimports.tilewright.kernel.span_model import SpanBoard
from cython.cimports.tilewright.kernel.table import (
    add_to_rack,
    deal,
    note_leave,
    open_table,
    play_on,
    prospects,
    take_turn,
)
from cython.cimports.tilewright.kernel.thread_state import MOST_TILES, Table


def play_games(
    kit: Kit,
    ending: tuple,
    first_leaves: cython.const[int16_t][::1],
    second_leaves: cython.const[int16_t][::1],
    seed: uint64_t,
    deals: range,
) -> list:
    """Each deal's (first player's score, second player's score, turns).

    `ending` is the scoreless turns that end a game, whether an exchange counts among them,
    whether it starts the count again, and whether going out earns twice the other rack.
    """
    workspace = Workspace(kit)
    table = cython.declare(Table)
    open_table(cython.address(table), workspace.finder, ending)
    empty: SpanBoard = workspace.finder.board
    table.leaves[0] = leave_values(first_leaves)
    table.leaves[1] = leave_values(second_leaves)
    count: cython.Py_ssize_t = len(deals)
    first: uint64_t = deals.start
    results: int32_t[::1] = memoryview(bytearray(12 * count)).cast("i")
    game: cython.Py_ssize_t
    with cython.nogil:
        for game in range(count):
            deal(cython.address(table), cython.address(empty), seed, first + game)
            while not table.over:
                take_turn(cython.address(table))
            results[3 * game], results[3 * game + 1] = table.scores[0], table.scores[1]
            results[3 * game + 2] = table.turns
    return [(results[3 * at], results[3 * at + 1], results[3 * at + 2]) for at in range(count)]


def sample_racks(
    kit: Kit,
    ending: tuple,
    leaves: cython.const[int16_t][::1],
    seed: uint64_t,
    deals: range,
    racks_a_turn: cython.int,
    samples: int32_t[:, ::1],
) -> int:
    """On the boards of these games, find the best equity of racks drawn from the tiles not yet
    played. Fill `samples` with (rank, equity) as far as it goes, and return the rows used."""
    workspace = Workspace(kit)
    table = cython.declare(Table)
    open_table(cython.address(table), workspace.finder, ending)
    empty: SpanBoard = workspace.finder.board
    table.leaves[0] = table.leaves[1] = leave_values(leaves)
    turn = cython.address(workspace.finder.turn)
    finder = workspace.finder
    count: cython.Py_ssize_t = 0
    number: uint64_t
    first: uint64_t = deals.start
    end: uint64_t = deals.stop
    sample: cython.int
    with cython.nogil:
        for number in range(first, end):
            deal(cython.address(table), cython.address(empty), seed, number)
            chance: uint64_t = scramble(table.chance)
            while not table.over and turn.bag and count + racks_a_turn <= samples.shape[0]:
                real: Turn = turn[0]
                for sample in range(racks_a_turn):
                    _draw_rack(cython.address(table), cython.address(chance), sample % 2)
                    rank_subracks(turn)
                    find_moves(finder, False)
                    samples[count, 0], samples[count, 1] = (
                        turn.rank[SUBRACKS - 1],
                        table.move.equity,
                    )
                    count += 1
                turn[0] = real
                take_turn(cython.address(table))
    return count


def sample_leads(
    kit: Kit,
    ending: tuple,
    leaves: cython.const[int16_t][::1],
    seed: uint64_t,
    deals: range,
    samples: int32_t[:, ::1],
) -> int:
    """Fill `samples` as far as it goes with a row for each turn of these games, and return the
    rows used. For the player on turn: tiles in the bag, lead, own prospects, the opponent's, and
    the final lead."""
    workspace = Workspace(kit)
    state = cython.declare(Table)
    table = cython.address(state)
    open_table(table, workspace.finder, ending)
    empty: SpanBoard = workspace.finder.board
    table.leaves[0] = table.leaves[1] = leave_values(leaves)
    count: cython.Py_ssize_t = 0
    row: cython.Py_ssize_t
    number: uint64_t
    first: uint64_t = deals.start
    end: uint64_t = deals.stop
    with cython.nogil:
        for number in range(first, end):
            deal(table, cython.address(empty), seed, number)
            opening: cython.Py_ssize_t = count
            while not table.over:
                seat: cython.int = table.seat
                if count < samples.shape[0]:
                    samples[count, 0] = table.back - table.front
                    samples[count, 1] = table.scores[seat] - table.scores[1 - seat]
                    samples[count, 2] = prospects(table, seat)
                    samples[count, 3] = prospects(table, 1 - seat)
                    count += 1
                find_moves(table.finder, False)
                note_leave(table)
                play_on(table)
            for row in range(opening, count):
                seat = (row - opening) % 2
                samples[row, 4] = table.scores[seat] - table.scores[1 - seat]
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw_rack(
    table: pointer[Table], chance: pointer[uint64_t], favour_rare: cython.bint
) -> cython.void:
    """A fair draw seldom gives racks like JQVWW, whose leaves need values too."""
    turn = cython.address(table.finder.turn)
    pool = cython.declare(uint8_t[MOST_TILES])
    size: cython.int = 0
    at: cython.int
    for at in range(table.front, table.back):
        pool[size] = table.bag[at]
        size += 1
    for at in range(2 * RACK):
        pool[size] = table.racks[at // RACK][at % RACK]
        size += 1
    drawn: cython.int = 0
    while drawn < RACK:
        at = random_below(chance, size)
        if favour_rare and random_below(chance, turn.equipment.counts[pool[at]] + 2) >= 3:
            continue
        add_to_rack(turn.rack, drawn, pool[at])
        drawn += 1
        size -= 1
        pool[at] = pool[size]
