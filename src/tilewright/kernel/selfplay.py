"""Plays batches of games with no look-ahead, for their results or for training samples."""

import cython
from cython import address, declare, pointer, sizeof
from cython.cimports.libc.stdint import int16_t, int32_t, uint8_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.equity import rank_subracks
from cython.cimports.tilewright.kernel.evaluator import describe_move
from cython.cimports.tilewright.kernel.evaluator_model import MoveRanker
from cython.cimports.tilewright.kernel.model import RACK, SUBRACKS, TurnState
from cython.cimports.tilewright.kernel.move_values import (
    RankerWorkspace,
    choose_by_evaluator,
)
from cython.cimports.tilewright.kernel.movegen import (
    MoveGenTables,
    MoveGenWorkspace,
    find_moves,
    leave_values,
)
from cython.cimports.tilewright.kernel.network_model import MadeMove
from cython.cimports.tilewright.kernel.rng import mix_bits, random_below
from cython.cimports.tilewright.kernel.span_model import SpanBoard
from cython.cimports.tilewright.kernel.static_game import (
    add_to_rack,
    advance_game,
    deal_game,
    init_game,
    rack_value,
    record_leave_value,
    take_turn,
)
from cython.cimports.tilewright.kernel.thread_state import MAX_TILES, StaticGame

from tilewright.kernel.records import GameEndRules, StaticGameResult


def play_games(
    tables: MoveGenTables,
    end_rules: GameEndRules,
    first_leaves: cython.const[int16_t][::1],
    second_leaves: cython.const[int16_t][::1],
    seed: uint64_t,
    deals: range,
    evaluators: tuple = (None, None),
) -> list[StaticGameResult]:
    """Play one game for each shuffle number in `deals`, with each player's leave values.

    A player plays by static equity, unless `evaluators` has weights for them and the bag has tiles.
    """
    workspace = MoveGenWorkspace(tables)
    game = declare(StaticGame)
    init_game(address(game), workspace.movegen, end_rules)
    empty: SpanBoard = workspace.movegen.board
    game.leaves[0] = leave_values(first_leaves)
    game.leaves[1] = leave_values(second_leaves)
    rankers, owners = declare(pointer[MoveRanker][2]), []
    owner: RankerWorkspace
    for seat, weights in enumerate(evaluators):
        rankers[seat] = cython.NULL
        if weights:
            owners.append(owner := RankerWorkspace(tables, weights))
            owner.ranker.board = empty
            rankers[seat] = address(owner.ranker)
    count: cython.Py_ssize_t = len(deals)
    first: uint64_t = deals.start
    results: int32_t[::1] = memoryview(bytearray(12 * count)).cast("i")
    index: cython.Py_ssize_t
    with cython.nogil:
        for index in range(count):
            deal_game(address(game), address(empty), seed, first + index)
            if rankers[0] or rankers[1]:
                _play_while_bag_has_tiles(address(game), rankers)
            while not game.over:
                take_turn(address(game))
            results[3 * index], results[3 * index + 1] = game.scores[0], game.scores[1]
            results[3 * index + 2] = game.turns
    return [
        StaticGameResult(results[at], results[at + 1], results[at + 2])
        for at in range(0, 3 * count, 3)
    ]


def sample_racks(
    tables: MoveGenTables,
    end_rules: GameEndRules,
    leaves: cython.const[int16_t][::1],
    seed: uint64_t,
    deals: range,
    racks_per_turn: cython.int,
    samples: int32_t[:, ::1],
) -> int:
    """Play static games, and find the best equity of random racks on each turn's board.

    The racks are drawn from the tiles not yet played. Fill `samples` with rows of (rack's table
    index, equity) until it is full, and return the number of rows used.
    """
    workspace = MoveGenWorkspace(tables)
    game = declare(StaticGame)
    init_game(address(game), workspace.movegen, end_rules)
    empty: SpanBoard = workspace.movegen.board
    game.leaves[0] = game.leaves[1] = leave_values(leaves)
    turn = address(workspace.movegen.turn)
    movegen = workspace.movegen
    count: cython.Py_ssize_t = 0
    number: uint64_t
    first: uint64_t = deals.start
    end: uint64_t = deals.stop
    sample: cython.int
    with cython.nogil:
        for number in range(first, end):
            deal_game(address(game), address(empty), seed, number)
            rng: uint64_t = mix_bits(game.rng)
            while not game.over and turn.bag and count + racks_per_turn <= samples.shape[0]:
                real: TurnState = turn[0]
                for sample in range(racks_per_turn):
                    _draw_rack(address(game), address(rng), sample % 2)
                    rank_subracks(turn)
                    find_moves(movegen, False)
                    samples[count, 0], samples[count, 1] = (
                        turn.rank[SUBRACKS - 1],
                        game.move.equity,
                    )
                    count += 1
                turn[0] = real
                take_turn(address(game))
    return count


def sample_leads(
    tables: MoveGenTables,
    end_rules: GameEndRules,
    leaves: cython.const[int16_t][::1],
    seed: uint64_t,
    deals: range,
    samples: int32_t[:, ::1],
) -> int:
    """Play static games, write a row of `samples` for each turn, and return the number of rows.

    For the player on turn, a row has the tiles in the bag, the lead, their rack's value, the
    opponent's rack's value, and the final lead.
    """
    workspace = MoveGenWorkspace(tables)
    state = declare(StaticGame)
    game = address(state)
    init_game(game, workspace.movegen, end_rules)
    empty: SpanBoard = workspace.movegen.board
    game.leaves[0] = game.leaves[1] = leave_values(leaves)
    count: cython.Py_ssize_t = 0
    row: cython.Py_ssize_t
    number: uint64_t
    first: uint64_t = deals.start
    end: uint64_t = deals.stop
    with cython.nogil:
        for number in range(first, end):
            deal_game(game, address(empty), seed, number)
            opening: cython.Py_ssize_t = count
            while not game.over:
                seat: cython.int = game.seat
                if count < samples.shape[0]:
                    samples[count, 0] = game.back - game.front
                    samples[count, 1] = game.scores[seat] - game.scores[1 - seat]
                    samples[count, 2] = rack_value(game, seat)
                    samples[count, 3] = rack_value(game, 1 - seat)
                    count += 1
                find_moves(game.movegen, False)
                record_leave_value(game)
                advance_game(game)
            for row in range(opening, count):
                seat = (row - opening) % 2
                samples[row, 4] = game.scores[seat] - game.scores[1 - seat]
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _play_while_bag_has_tiles(
    game: pointer[StaticGame], rankers: pointer[pointer[MoveRanker]]
) -> cython.void:
    last = declare(MadeMove)
    memset(address(last), 0, sizeof(last))
    board: pointer[SpanBoard] = cython.NULL
    seat: cython.int
    for seat in range(2):
        if rankers[seat] and rankers[seat].evaluator.network:
            board = address(game.movegen.board)
    while not game.over and game.front < game.back:
        if rankers[game.seat]:
            choose_by_evaluator(rankers[game.seat], game, address(last))
        else:
            find_moves(game.movegen, False)
        describe_move(address(last), game, board)
        advance_game(game)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _draw_rack(
    game: pointer[StaticGame], rng: pointer[uint64_t], favour_rare: cython.bint
) -> cython.void:
    """Draw a random rack from the tiles that are not on the board.

    `favour_rare` is needed because a fair draw seldom gives racks like JQVWW, whose leaves need
    values too.
    """
    turn = address(game.movegen.turn)
    pool = declare(uint8_t[MAX_TILES])
    size: cython.int = 0
    at: cython.int
    for at in range(game.front, game.back):
        pool[size] = game.bag[at]
        size += 1
    for at in range(2 * RACK):
        pool[size] = game.racks[at // RACK][at % RACK]
        size += 1
    drawn: cython.int = 0
    while drawn < RACK:
        at = random_below(rng, size)
        if favour_rare and random_below(rng, turn.equipment.counts[pool[at]] + 2) >= 3:
            continue
        add_to_rack(turn.rack, drawn, pool[at])
        drawn += 1
        size -= 1
        pool[at] = pool[size]
