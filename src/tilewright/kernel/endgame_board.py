"""The board of an endgame search: plays are laid and taken back, and each lane has a hash."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.arcs import child, leads_to
from cython.cimports.tilewright.kernel.chance import scramble
from cython.cimports.tilewright.kernel.endgame_model import (
    CROSS_WORDS,
    Graph,
    Lane,
    LaneBoard,
    Placement,
    Spot,
    tile_signature,
)
from cython.cimports.tilewright.kernel.machine import highest_bit, lowest_bit
from cython.cimports.tilewright.kernel.model import (
    DESIGNATED,
    ENDS_WORD,
    FORWARD_ROOT,
    LETTER,
    Grid,
)

ODD = cython.declare(cython.const[uint64_t], 0x1E3779B97F4A7C15)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def set_up_lanes(
    board: pointer[LaneBoard],
    grid: pointer[cython.const[Grid]],
    letters: pointer[cython.const[uint64_t]],
) -> uint64_t:
    """Return the board's hash. `letters` has, by side, those that it could play."""
    equipment = board.equipment
    board.rows, board.lane_count = equipment.rows, equipment.rows + equipment.columns
    board.empty = not grid.count
    memset(board.lanes, 0, board.lane_count * cython.sizeof(Lane))
    board_hash: uint64_t = 0
    lane: cython.int
    place: cython.int
    for lane in range(board.lane_count):
        board.hashes[0][lane] = board.hashes[1][lane] = scramble(lane + 1)
        down: cython.bint = lane >= board.rows
        for place in range(1, 1 + (equipment.rows if down else equipment.columns)):
            row: cython.int = place - 1 if down else lane
            column: cython.int = lane - board.rows if down else place - 1
            spot = cython.address(board.lanes[lane].spots[place])
            spot.letter_premium = equipment.letter_premium[row][column]
            spot.word_premium = equipment.word_premium[row][column]
            spot.allowed = ~cython.cast(uint64_t, 1) if spot.word_premium else 0
            if grid.tiles[row][column]:
                board.change_count = 0
                _put_tile(board, lane, place, grid.tiles[row][column])
                board_hash += 0 if down else tile_signature(row, column, spot.tile)
    for lane in range(board.lane_count):
        occupied: uint32_t = board.lanes[lane].occupied
        beside: uint32_t = (occupied << 1 | occupied >> 1) & ~occupied
        while beside:
            board.change_count = 0
            _note_gap(board, lane, lowest_bit(beside), letters)
            beside &= beside - 1
    board.change_count = 0
    return board_hash


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def lay(
    board: pointer[LaneBoard],
    play: pointer[cython.const[Placement]],
    letters: pointer[cython.const[uint64_t]],
) -> cython.void:
    lane: cython.int = play.lane
    across: cython.int = _place_in_crossing(board, lane)
    squares: uint32_t = play.squares
    at: cython.int
    for at in range(play.size):
        place: cython.int = lowest_bit(squares)
        squares &= squares - 1
        crossing: cython.int = _crossing(board, lane, place)
        _put_tile(board, lane, place, play.tiles[at])
        _put_tile(board, crossing, across, play.tiles[at])
        occupied: uint32_t = board.lanes[crossing].occupied
        _note_gap(board, crossing, _gap_before(occupied, across), letters)
        _note_gap(board, crossing, _gap_after(occupied, across), letters)
    _note_gap(board, lane, _gap_before(board.lanes[lane].occupied, place), letters)
    _note_gap(board, lane, _gap_after(board.lanes[lane].occupied, place), letters)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def take_back(board: pointer[LaneBoard], change_count: cython.int) -> cython.void:
    while board.change_count > change_count:
        board.change_count -= 1
        change = cython.address(board.changes[board.change_count])
        lane = cython.address(board.lanes[change.lane])
        spot = cython.address(lane.spots[change.place])
        board.hashes[0][change.lane] ^= spot.marks[0] ^ change.before.marks[0]
        board.hashes[1][change.lane] ^= spot.marks[1] ^ change.before.marks[1]
        spot[0] = change.before
        lane.occupied &= ~(1 << change.place)
        lane.crossed = change.crossed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def mark_zone(
    board: pointer[cython.const[LaneBoard]],
    play: pointer[cython.const[Placement]],
    zone: pointer[uint32_t],
) -> cython.void:
    """By lane, the squares where a new tile would be in this play's way or change its words."""
    memset(zone, 0, board.lane_count * cython.sizeof(uint32_t))
    lane: cython.int = play.lane
    across: cython.int = _place_in_crossing(board, lane)
    squares: uint32_t = play.squares
    while squares:
        place: cython.int = lowest_bit(squares)
        squares &= squares - 1
        crossing: cython.int = _crossing(board, lane, place)
        _mark_square(board, zone, lane, place)
        _mark_square(board, zone, crossing, _gap_before(board.lanes[crossing].occupied, across))
        _mark_square(board, zone, crossing, _gap_after(board.lanes[crossing].occupied, across))
    word: uint32_t = board.lanes[lane].occupied | play.squares
    _mark_square(board, zone, lane, _gap_before(word, place))
    _mark_square(board, zone, lane, _gap_after(word, place))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mark_square(
    board: pointer[cython.const[LaneBoard]],
    zone: pointer[uint32_t],
    lane: cython.int,
    place: cython.int,
) -> cython.void:
    if board.lanes[lane].spots[place].word_premium:
        zone[lane] |= 1 << place
        zone[_crossing(board, lane, place)] |= 1 << _place_in_crossing(board, lane)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_tile(
    board: pointer[LaneBoard], lane: cython.int, place: cython.int, tile: cython.int
) -> cython.void:
    mark: uint64_t = scramble((place << 8 | tile) * ODD)
    spot = _change(board, lane, place, mark, mark)
    spot.tile, spot.allowed = tile, 0
    board.lanes[lane].occupied |= 1 << place
    board.lanes[lane].crossed &= ~(1 << place)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note_gap(
    board: pointer[LaneBoard],
    lane: cython.int,
    gap: cython.int,
    letters: pointer[cython.const[uint64_t]],
) -> cython.void:
    """Tell the crossing lane what the tiles around this empty square allow on it."""
    spots = cython.address(board.lanes[lane].spots[0])
    if not spots[gap].word_premium:
        return
    first: cython.int = _gap_before(board.lanes[lane].occupied, gap) + 1
    end: cython.int = _gap_after(board.lanes[lane].occupied, gap)
    key: uint64_t = ODD
    points: cython.int = 0
    at: cython.int
    for at in range(first, end):
        tile: cython.int = spots[at].tile
        key = (key ^ key >> 32 ^ tile & LETTER) * ODD
        points += board.equipment.points[tile & LETTER] if 0 < tile < DESIGNATED else 0
    known = cython.address(board.cross_words[(key >> 40) % CROSS_WORDS])
    if known.key != key:
        known.key = key
        known.allowed = _letters_between(cython.address(board.graph), spots, first, gap, end)
    crossing: cython.int = _crossing(board, lane, gap)
    place: cython.int = _place_in_crossing(board, lane)
    spot = _change(
        board,
        crossing,
        place,
        _cross_mark(place, known.allowed & letters[0], points),
        _cross_mark(place, known.allowed & letters[1], points),
    )
    spot.allowed, spot.cross_points, spot.crossed = known.allowed, points, True
    board.lanes[crossing].crossed |= 1 << place


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cross_mark(place: cython.int, playable: uint64_t, points: cython.int) -> uint64_t:
    """Only letters that the side holds count, so that more states of a lane share their plays."""
    return scramble(playable ^ ((points * (playable != 0) + 1) << 16 | place << 8) * ODD)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _letters_between(
    graph: pointer[Graph],
    spots: pointer[Spot],
    first: cython.int,
    gap: cython.int,
    end: cython.int,
) -> uint64_t:
    before: uint32_t = FORWARD_ROOT
    at: cython.int
    for at in range(first, gap):
        if not leads_to(graph, before, spots[at].tile & LETTER):
            return 0
        before = child(graph, before, spots[at].tile & LETTER)
    allowed: uint64_t = 0
    untried: uint64_t = graph.followers[before]
    while untried:
        node: uint32_t = child(graph, before, lowest_bit(untried))
        at = gap + 1
        while at < end and leads_to(graph, node, spots[at].tile & LETTER):
            node = child(graph, node, spots[at].tile & LETTER)
            at += 1
        if at == end and graph.nodes[node] & ENDS_WORD:
            allowed |= untried & -untried
        untried &= untried - 1
    return allowed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _change(
    board: pointer[LaneBoard], lane: cython.int, place: cython.int, one: uint64_t, other: uint64_t
) -> pointer[Spot]:
    """Give a square its new marks, keeping what `take_back` needs."""
    spot = cython.address(board.lanes[lane].spots[place])
    change = cython.address(board.changes[board.change_count])
    board.change_count += 1
    change.before = spot[0]
    change.crossed, change.lane, change.place = board.lanes[lane].crossed, lane, place
    board.hashes[0][lane] ^= spot.marks[0] ^ one
    board.hashes[1][lane] ^= spot.marks[1] ^ other
    spot.marks[0], spot.marks[1] = one, other
    return spot


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gap_before(occupied: uint32_t, place: cython.int) -> cython.int:
    return highest_bit(~occupied & ((1 << place) - 1))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gap_after(occupied: uint32_t, place: cython.int) -> cython.int:
    return place + 1 + lowest_bit(~occupied >> place + 1)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _crossing(
    board: pointer[cython.const[LaneBoard]], lane: cython.int, place: cython.int
) -> cython.int:
    return place - 1 + (board.rows if lane < board.rows else 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _place_in_crossing(board: pointer[cython.const[LaneBoard]], lane: cython.int) -> cython.int:
    return lane + 1 - (0 if lane < board.rows else board.rows)
