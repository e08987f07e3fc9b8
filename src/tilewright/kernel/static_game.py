"""Plays a game between two static players, who always make the move of highest equity."""

import cython
from cython import address, pointer, sizeof
from cython.cimports.libc.stdint import uint8_t, uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.equity import rank_subracks
from cython.cimports.tilewright.kernel.model import DESIGNATED, EXCHANGE, PLAY, POINT, RACK, Move
from cython.cimports.tilewright.kernel.movegen import find_moves, place_play, set_up_board
from cython.cimports.tilewright.kernel.rng import mix_bits, random_below
from cython.cimports.tilewright.kernel.span_board import copy_span_board
from cython.cimports.tilewright.kernel.span_model import SpanBoard
from cython.cimports.tilewright.kernel.thread_state import STALLED_TURNS, MoveGen, StaticGame

MAX_TURNS_WITHOUT_A_PLAY = STALLED_TURNS


def init_game(
    game: pointer[StaticGame], movegen: pointer[MoveGen], end_rules: object
) -> cython.void:
    game.movegen = movegen
    game.scoreless_limit, game.doubles_rack = end_rules.scoreless_limit, end_rules.doubles_rack
    game.exchange_counts = end_rules.exchange_counts
    game.exchange_resets = end_rules.exchange_resets
    movegen.turn.shortlist.moves = address(game.move)
    movegen.turn.shortlist.capacity = 1
    set_up_board(movegen)


def deal_game(
    game: pointer[StaticGame],
    empty: pointer[cython.const[SpanBoard]],
    seed: uint64_t,
    number: uint64_t,
) -> cython.void:
    """Shuffle the bag, fill both racks, and get ready to search the first turn.

    Each seat draws from its own end of the bag. So when a deal is replayed with other players, the
    seats keep getting much the same tiles.
    """
    movegen = game.movegen
    equipment = movegen.turn.equipment
    memset(address(movegen.grid), 0, sizeof(movegen.grid))
    copy_span_board(address(movegen.board), empty)
    game.rng = mix_bits(mix_bits(seed) + number)
    game.front = game.back = game.seat = game.scoreless = game.turns = game.last_play = 0
    game.over = False
    kind: cython.int
    _copy: cython.int
    for kind in range(equipment.kinds):
        for _copy in range(equipment.counts[kind]):
            _put_in_bag(game, 1, kind)
    seat: cython.int
    for seat in range(2):
        game.scores[seat] = game.sizes[seat] = game.leave_value[seat] = 0
        refill_rack(game, seat)
    load_rack(game)


def take_turn(game: pointer[StaticGame]) -> cython.void:
    find_moves(game.movegen, False)
    advance_game(game)


def advance_game(game: pointer[StaticGame]) -> cython.void:
    """Make `game.move`, and get ready to search the next turn."""
    make_move(game)
    if not game.over:
        load_rack(game)
        if game.move.kind == PLAY:
            place_play(game.movegen, address(game.move))


def make_move(game: pointer[StaticGame]) -> cython.void:
    """Score `game.move`, draw tiles, and pass the turn on. This does not change the board."""
    move = address(game.move)
    seat: cython.int = game.seat
    kept: cython.int = 0
    at: cython.int
    for at in range(game.sizes[seat]):
        game.racks[seat][kept] = game.racks[seat][at]
        kept += ~move.subrack >> at & 1
    game.sizes[seat] = kept
    refill_rack(game, seat)
    game.scores[seat] += move.score
    game.turns += 1
    if move.kind == PLAY:
        game.scoreless, game.last_play = 0, game.turns
    elif move.kind == EXCHANGE:
        for at in range(move.count):
            _put_in_bag(game, seat, move.tiles[at])
        game.scoreless = 0 if game.exchange_resets else game.scoreless + game.exchange_counts
    else:
        game.scoreless += 1
    # If exchanges are not scoreless turns, players who can make no word could go on for ever.
    stalled: cython.bint = (
        game.scoreless >= game.scoreless_limit or game.turns - game.last_play >= STALLED_TURNS
    )
    if stalled or not game.sizes[seat]:
        _finish(game)
    else:
        game.seat = 1 - seat


def record_leave_value(game: pointer[StaticGame]) -> cython.void:
    """Store the value of the tiles that `game.move` keeps. Call this before making the move."""
    seat: cython.int = game.seat
    rank: cython.uint = 0
    kept: cython.int = 0
    at: cython.int
    for at in range(game.sizes[seat]):
        keeping: cython.int = ~game.move.subrack >> at & 1
        rank += keeping * game.movegen.turn.equipment.rank_step[game.racks[seat][at]][kept]
        kept += keeping
    if kept < RACK and game.leaves[seat]:
        game.leave_value[seat] = game.leaves[seat][rank]


def rack_value(game: pointer[StaticGame], seat: cython.int) -> cython.int:
    """Value a rack as the player's last leave, or as minus its tile points if the bag is empty.

    Using the leave keeps the luck of the last draw out of the value.
    """
    return game.leave_value[seat] if game.front < game.back else -POINT * _rack_points(game, seat)


def subrack_for(
    rack: pointer[cython.const[uint8_t]], size: cython.int, move: pointer[cython.const[Move]]
) -> cython.int:
    """Return the bit mask of the rack's tiles that a move uses."""
    subrack: cython.int = 0
    at: cython.int
    place: cython.int
    for at in range(move.count):
        tile: cython.int = move.tiles[at] if move.tiles[at] < DESIGNATED else 0
        rack_bits: cython.int = 0
        for place in range(size):
            rack_bits |= (rack[place] == tile) << place
        rack_bits &= ~subrack
        subrack |= rack_bits & -rack_bits
    return subrack


def add_to_rack(rack: pointer[uint8_t], size: cython.int, tile: cython.int) -> cython.void:
    """Insert a tile into a sorted rack, with no branch that depends on the tiles."""
    carried: cython.int = tile
    at: cython.int
    for at in range(RACK):
        held: cython.int = rack[at] if at < size else 255
        rack[at] = min(held, carried)
        carried = max(held, carried)


def load_rack(game: pointer[StaticGame]) -> cython.void:
    """Give the move generator the rack of the player on turn."""
    turn = address(game.movegen.turn)
    memcpy(turn.rack, game.racks[game.seat], 8)
    turn.size, turn.leaves = game.sizes[game.seat], game.leaves[game.seat]
    turn.bag = game.back - game.front
    if not turn.bag:
        turn.others_points = _rack_points(game, 1 - game.seat)
    rank_subracks(turn)


def refill_rack(game: pointer[StaticGame], seat: cython.int) -> cython.void:
    while game.sizes[seat] < RACK and game.front < game.back:
        tile: cython.int = game.bag[game.back - 1 if seat else game.front]
        game.back -= seat
        game.front += 1 - seat
        add_to_rack(game.racks[seat], game.sizes[seat], tile)
        game.sizes[seat] += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _put_in_bag(game: pointer[StaticGame], seat: cython.int, tile: cython.int) -> cython.void:
    """Put a tile at a random place in the bag, which grows at this seat's end."""
    game.back += seat
    game.front -= 1 - seat
    opened: cython.int = game.back - 1 if seat else game.front
    place = game.front + random_below(address(game.rng), game.back - game.front)
    game.bag[opened] = game.bag[place]
    game.bag[place] = tile


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _finish(game: pointer[StaticGame]) -> cython.void:
    game.over = True
    seat: cython.int = game.seat
    left: cython.int = _rack_points(game, 1 - seat)
    if game.sizes[seat]:
        game.scores[seat] -= _rack_points(game, seat)
        game.scores[1 - seat] -= left
    elif game.doubles_rack:
        game.scores[seat] += 2 * left
    else:
        game.scores[seat] += left
        game.scores[1 - seat] -= left


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rack_points(game: pointer[StaticGame], seat: cython.int) -> cython.int:
    total: cython.int = 0
    at: cython.int
    for at in range(game.sizes[seat]):
        total += game.movegen.turn.equipment.points[game.racks[seat][at]]
    return total
