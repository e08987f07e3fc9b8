"""Plays a game between two static players, one turn at a time."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.chance import random_below, scramble
from cython.cimports.tilewright.kernel.equity import rank_subracks
from cython.cimports.tilewright.kernel.finder import find_moves, place_play, set_up_board
from cython.cimports.tilewright.kernel.model import DESIGNATED, EXCHANGE, PLAY, POINT, RACK, Move
from cython.cimports.tilewright.kernel.span_model import SpanBoard
from cython.cimports.tilewright.kernel.thread_state import STALLED, Finder, Table

MOST_TURNS_WITHOUT_A_PLAY = STALLED


@cython.cfunc
def open_table(table: pointer[Table], finder: pointer[Finder], ending: tuple) -> cython.void:
    table.finder = finder
    table.scoreless_limit, table.exchange_counts, table.exchange_resets, table.doubles_rack = ending
    finder.turn.shortlist.moves = cython.address(table.move)
    finder.turn.shortlist.capacity = 1
    set_up_board(finder)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def deal(
    table: pointer[Table], empty: pointer[cython.const[SpanBoard]], seed: uint64_t, number: uint64_t
) -> cython.void:
    """Start a game. Each seat draws from its own end of the bag, so that when a deal is replayed
    with other players, the seats keep getting much the same tiles."""
    finder = table.finder
    equipment = finder.turn.equipment
    memset(cython.address(finder.grid), 0, cython.sizeof(finder.grid))
    finder.board = empty[0]
    table.chance = scramble(scramble(seed) + number)
    table.front = table.back = table.seat = table.scoreless = table.turns = table.last_play = 0
    table.over = False
    kind: cython.int
    _copy: cython.int
    for kind in range(equipment.kinds):
        for _copy in range(equipment.counts[kind]):
            _put_in_bag(table, 1, kind)
    seat: cython.int
    for seat in range(2):
        table.scores[seat] = table.sizes[seat] = table.kept[seat] = 0
        refill(table, seat)
    present_rack(table)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def take_turn(table: pointer[Table]) -> cython.void:
    find_moves(table.finder, False)
    play_on(table)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def play_on(table: pointer[Table]) -> cython.void:
    """Make `table.move`, and get ready to search the next turn."""
    make_move(table)
    if not table.over:
        present_rack(table)
        if table.move.kind == PLAY:
            place_play(table.finder, cython.address(table.move))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def make_move(table: pointer[Table]) -> cython.void:
    """Score `table.move`, draw, and hand the turn over. The board is left as it was."""
    move = cython.address(table.move)
    seat: cython.int = table.seat
    kept: cython.int = 0
    at: cython.int
    for at in range(table.sizes[seat]):
        table.racks[seat][kept] = table.racks[seat][at]
        kept += ~move.subrack >> at & 1
    table.sizes[seat] = kept
    refill(table, seat)
    table.scores[seat] += move.score
    table.turns += 1
    if move.kind == PLAY:
        table.scoreless, table.last_play = 0, table.turns
    elif move.kind == EXCHANGE:
        for at in range(move.count):
            _put_in_bag(table, seat, move.tiles[at])
        table.scoreless = 0 if table.exchange_resets else table.scoreless + table.exchange_counts
    else:
        table.scoreless += 1
    # Where exchanges do not count, players with no word to make could go on for ever.
    stalled: cython.bint = (
        table.scoreless >= table.scoreless_limit or table.turns - table.last_play >= STALLED
    )
    if stalled or not table.sizes[seat]:
        _finish(table)
    else:
        table.seat = 1 - seat


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def note_leave(table: pointer[Table]) -> cython.void:
    """Before `table.move` is made, note what the tiles that it keeps are worth."""
    seat: cython.int = table.seat
    rank: cython.uint = 0
    kept: cython.int = 0
    at: cython.int
    for at in range(table.sizes[seat]):
        keeping: cython.int = ~table.move.subrack >> at & 1
        rank += keeping * table.finder.turn.equipment.rank_step[table.racks[seat][at]][kept]
        kept += keeping
    if kept < RACK and table.leaves[seat]:
        table.kept[seat] = table.leaves[seat][rank]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def prospects(table: pointer[Table], seat: cython.int) -> cython.int:
    """A rack's worth by its leave, which spares the luck of the draw; at the end, by its points."""
    return table.kept[seat] if table.front < table.back else -POINT * _rack_points(table, seat)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def subrack_for(
    rack: pointer[cython.const[uint8_t]], size: cython.int, move: pointer[cython.const[Move]]
) -> cython.int:
    subrack: cython.int = 0
    at: cython.int
    place: cython.int
    for at in range(move.count):
        tile: cython.int = move.tiles[at] if move.tiles[at] < DESIGNATED else 0
        holders: cython.int = 0
        for place in range(size):
            holders |= (rack[place] == tile) << place
        holders &= ~subrack
        subrack |= holders & -holders
    return subrack


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def add_to_rack(rack: pointer[uint8_t], size: cython.int, tile: cython.int) -> cython.void:
    """Keep the rack sorted, without a branch that depends on the tiles."""
    carried: cython.int = tile
    at: cython.int
    for at in range(RACK):
        held: cython.int = rack[at] if at < size else 255
        rack[at] = min(held, carried)
        carried = max(held, carried)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def present_rack(table: pointer[Table]) -> cython.void:
    turn = cython.address(table.finder.turn)
    memcpy(turn.rack, table.racks[table.seat], 8)
    turn.size, turn.leaves = table.sizes[table.seat], table.leaves[table.seat]
    turn.bag = table.back - table.front
    if not turn.bag:
        turn.others_points = _rack_points(table, 1 - table.seat)
    rank_subracks(turn)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def refill(table: pointer[Table], seat: cython.int) -> cython.void:
    while table.sizes[seat] < RACK and table.front < table.back:
        tile: cython.int = table.bag[table.back - 1 if seat else table.front]
        table.back -= seat
        table.front += 1 - seat
        add_to_rack(table.racks[seat], table.sizes[seat], tile)
        table.sizes[seat] += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_in_bag(table: pointer[Table], seat: cython.int, tile: cython.int) -> cython.void:
    """Grow the bag at the end that this seat has just drawn from, and bury the tile anywhere."""
    table.back += seat
    table.front -= 1 - seat
    opened: cython.int = table.back - 1 if seat else table.front
    place = table.front + random_below(cython.address(table.chance), table.back - table.front)
    table.bag[opened] = table.bag[place]
    table.bag[place] = tile


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _finish(table: pointer[Table]) -> cython.void:
    table.over = True
    seat: cython.int = table.seat
    left: cython.int = _rack_points(table, 1 - seat)
    if table.sizes[seat]:
        table.scores[seat] -= _rack_points(table, seat)
        table.scores[1 - seat] -= left
    elif table.doubles_rack:
        table.scores[seat] += 2 * left
    else:
        table.scores[seat] += left
        table.scores[1 - seat] -= left


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rack_points(table: pointer[Table], seat: cython.int) -> cython.int:
    total: cython.int = 0
    at: cython.int
    for at in range(table.sizes[seat]):
        total += table.finder.turn.equipment.points[table.racks[seat][at]]
    return total
