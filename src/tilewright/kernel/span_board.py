"""Keeps the board data that `span_search` reads, such as cross-checks, up to date after a play."""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.intrinsics import lowest_bit, prefetch
from cython.cimports.tilewright.kernel.model import (
    DESIGNATED,
    LETTER,
    Equipment,
    Grid,
    Move,
    RunInfo,
    SpanTables,
)
from cython.cimports.tilewright.kernel.simd import equal, load, load_twice, to_bits
from cython.cimports.tilewright.kernel.span_checks import letters_by_graph
from cython.cimports.tilewright.kernel.span_keys import (
    MAX_RUN_LENGTH,
    SLOT,
    bloom_bits,
    bucket_of,
    letter_bit,
    run_info_home,
)
from cython.cimports.tilewright.kernel.span_model import (
    CROSS_SHIFT,
    DOWN,
    HASH_SHIFT,
    LANES,
    LINE,
    PLACES,
    PREMIUM_SHIFT,
    SEVERAL,
    Line,
    Slice,
    SpanBoard,
    byte_of,
    crossing_lane,
    crossing_place,
    run_end,
    run_start,
    slice_of,
)

ANY_LETTER = declare(cython.const[uint32_t], 0x7FFFFFFE)  # in an alphabet of up to 30
# Zeros and then ones, a line's worth of each: a window on it selects the places after a given one.
LATER = declare(uint64_t[56], [0] * 28 + [2**64 - 1] * 28)

TileRun = cython.struct(lane=cython.int, first=cython.int, last=cython.int, letters=uint64_t)


def set_up_span_board(
    board: pointer[SpanBoard],
    equipment: pointer[cython.const[Equipment]],
    grid: pointer[cython.const[Grid]],
) -> cython.void:
    memset(board, 0, sizeof(SpanBoard))
    board.side = max(equipment.rows, equipment.columns)
    board.down = DOWN if board.side <= LINE else LANES
    row: cython.int
    column: cython.int
    lane: cython.int
    for row in range(equipment.rows):
        for column in range(equipment.columns):
            if equipment.word_premium[row][column]:
                _open_square(board, equipment, row, column)
                _open_square(board, equipment, board.down + column, row)
    if not grid.count:
        board.slices[equipment.start_column].touches[equipment.start_row] = 255
        if not equipment.symmetric:
            lane = board.down + equipment.start_column
            board.slices[slice_of(lane, equipment.start_row)].touches[byte_of(lane)] = 255
    for row in range(equipment.rows):
        for column in range(equipment.columns):
            if grid.tiles[row][column]:
                _put_tile(board, equipment, row, column, grid.tiles[row][column])
                _put_tile(board, equipment, board.down + column, row, grid.tiles[row][column])
    for lane in range(2 * board.down):
        firsts: uint32_t = board.lines[lane].occupied & ~(board.lines[lane].occupied << 1)
        while firsts:
            _apply_run(board, equipment, _run_at(board, equipment, lane, lowest_bit(firsts)))
            firsts &= firsts - 1
    board.altered = 0


def place_on_span_board(
    board: pointer[SpanBoard],
    equipment: pointer[cython.const[Equipment]],
    play: pointer[cython.const[Move]],
) -> cython.void:
    lane: cython.int = board.down + play.column if play.down else play.row
    first: cython.int = play.row if play.down else play.column
    empty: uint32_t = ~board.lines[lane].occupied >> first << first
    runs = declare(TileRun[8])
    at: cython.int
    for at in range(play.count):
        place: cython.int = lowest_bit(empty)
        empty &= empty - 1
        _put_tile(board, equipment, lane, place, play.tiles[at])
        crossing: cython.int = crossing_lane(board, lane, place)
        _put_tile(board, equipment, crossing, crossing_place(board, lane), play.tiles[at])
        runs[at] = _run_at(board, equipment, crossing, crossing_place(board, lane))
    runs[play.count] = _run_at(board, equipment, lane, first)
    for at in range(play.count + 1):
        _apply_run(board, equipment, runs[at])
        board.altered |= cast(uint64_t, 1) << runs[at].lane


def copy_span_board(
    board: pointer[SpanBoard], source: pointer[cython.const[SpanBoard]]
) -> cython.void:
    """Copy a board, skipping the lines that no play has altered.

    Both boards must descend from one call of `set_up_span_board`.
    """
    memcpy(board.slices, source.slices, source.side * sizeof(Slice))
    if source.side > LINE:
        memcpy(board.slices + LANES, source.slices + LANES, source.side * sizeof(Slice))
    altered: uint64_t = board.altered | source.altered
    board.altered = source.altered
    while altered:
        board.lines[lowest_bit(altered)] = source.lines[lowest_bit(altered)]
        altered &= altered - 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _open_square(
    board: pointer[SpanBoard],
    equipment: pointer[cython.const[Equipment]],
    lane: cython.int,
    place: cython.int,
) -> cython.void:
    row: cython.int = lane if lane < board.down else place
    column: cython.int = place if lane < board.down else lane - board.down
    line = address(board.lines[lane])
    squares, byte = address(board.slices[slice_of(lane, place)]), byte_of(lane)
    squares.letter_extra[byte] = equipment.letter_premium[row][column] - 1
    if squares.letter_extra[byte]:
        line.notable |= 1 << place
    if equipment.word_premium[row][column] > 1:
        squares.word_premium[byte] = equipment.word_premium[row][column]
        _add_to_totals(board, line, place, squares.word_premium[byte] << PREMIUM_SHIFT)
    _set_extras(line, place, squares.letter_extra[byte], 0)
    plane: cython.int
    for plane in range(4):
        squares.ends[plane][byte] = 255
    letters: uint32_t = ANY_LETTER if equipment.kinds <= SEVERAL else ~cast(uint32_t, 0)
    line.cross_set[place] = letters
    line.neighbours[place] = letters | 1
    _allow(board, lane, place, letters)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_tile(
    board: pointer[SpanBoard],
    equipment: pointer[cython.const[Equipment]],
    lane: cython.int,
    place: cython.int,
    tile: cython.int,
) -> cython.void:
    line = address(board.lines[lane])
    squares, byte = address(board.slices[slice_of(lane, place)]), byte_of(lane)
    letter: cython.int = tile & LETTER
    points: cython.int = 0 if tile & DESIGNATED else equipment.points[letter]
    own: uint64_t = cast(uint64_t, equipment.spans.letter_hash[letter]) << HASH_SHIFT
    _add_to_totals(board, line, place, own + points - (line.totals[place + 1] - line.totals[place]))
    line.letters[place] = squares.letter[byte] = letter
    line.occupied |= 1 << place
    line.notable &= ~(1 << place)
    squares.touches[byte] = 255
    squares.tile_points[byte] = points
    squares.cross_points[byte] = squares.word_premium[byte] = 0
    squares.letter_extra[byte] = squares.cross_weight[byte] = 0
    _allow(board, lane, place, letter_bit(letter))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _run_at(
    board: pointer[SpanBoard],
    equipment: pointer[cython.const[Equipment]],
    lane: cython.int,
    place: cython.int,
) -> TileRun:
    """Return the unbroken run of tiles that covers this square, and prefetch its table entry."""
    line = address(board.lines[lane])
    run = declare(TileRun)
    run.lane, run.first, run.last = lane, run_start(line, place), run_end(line, place)
    run.letters = 0
    length: cython.int = run.last - run.first + 1
    if length <= MAX_RUN_LENGTH:
        memcpy(address(run.letters), address(line.letters[run.first]), 8)
        run.letters &= ~cast(uint64_t, 0) >> 64 - 8 * length
        prefetch(
            equipment.spans.run_infos + run_info_home(run.letters, equipment.spans.run_info_count)
        )
    return run


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _apply_run(
    board: pointer[SpanBoard], equipment: pointer[cython.const[Equipment]], run: TileRun
) -> cython.void:
    """Update which letters fit at both ends of a run of tiles, for plays in either direction."""
    tables = address(equipment.spans)
    line = address(board.lines[run.lane])
    run_info = _find_run_info(tables, run.letters)
    if run_info and run.first < run.last:
        _limit_extents(board, run, run_info)
    side: cython.int
    for side in range(2):
        place: cython.int = run.last + 1 if side else run.first - 1
        if place < 0 or not line.neighbours[place]:  # off the board, or blocked
            continue
        first: cython.int = run_start(line, place)
        last: cython.int = run_end(line, place)
        if run_info:
            # Runs only grow, and a longer run allows no more than its parts did.
            line.neighbours[place] &= run_info.neighbours[side] | 1
            line.notable |= (run.first < run.last) << place
            _allow(board, run.lane, place, line.neighbours[place] & line.cross_set[place])
        alone: cython.bint = last - first == run.last - run.first + 1
        letters: uint32_t
        if run_info and alone:
            letters = run_info.hooks[side]
        else:
            letters = _letters_between(equipment, line, first, place, last)
        points: cython.int = (line.totals[last + 1] - line.totals[first]) & 255
        crossing: cython.int = crossing_lane(board, run.lane, place)
        _set_cross_word(board, crossing, crossing_place(board, run.lane), letters, points)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _limit_extents(
    board: pointer[SpanBoard], run: TileRun, run_info: pointer[cython.const[RunInfo]]
) -> cython.void:
    """Rule out plays that would extend a run of tiles further either way than any word does."""
    slices, byte = board.slices + slice_of(run.lane, 0), byte_of(run.lane)
    is_large: cython.bint = board.side > LINE
    short_of_it: uint32_t = (1 << run.first) - 1
    first: cython.int
    for first in range(run.first + 1):
        # Sign extension makes the top bit stand for seven or more letters after the run.
        after: uint32_t = cast(cython.schar, run_info.extents[min(run.first - first, 7)])
        ends: uint32_t = short_of_it | after << run.last
        slices[first].ends[0][byte] &= ends
        slices[first].ends[1][byte] &= ends >> 8
        if is_large:
            slices[first].ends[2][byte] &= ends >> 16
            slices[first].ends[3][byte] &= ends >> 24


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set_cross_word(
    board: pointer[SpanBoard],
    lane: cython.int,
    place: cython.int,
    letters: uint32_t,
    points: cython.int,
) -> cython.void:
    line = address(board.lines[lane])
    squares, byte = address(board.slices[slice_of(lane, place)]), byte_of(lane)
    premium: cython.int = max(squares.word_premium[byte], 1)
    before: uint64_t = (line.totals[place + 1] - line.totals[place]) >> CROSS_SHIFT
    _add_to_totals(board, line, place, (premium * points - before) << CROSS_SHIFT)
    board.altered |= cast(uint64_t, 1) << lane
    line.cross_set[place] = letters
    line.notable |= 1 << place
    squares.touches[byte] = 255
    squares.cross_points[byte] = min(premium * points, 255)
    squares.cross_weight[byte] = premium * (squares.letter_extra[byte] + 1)
    _set_extras(line, place, squares.letter_extra[byte], squares.cross_weight[byte])
    _allow(board, lane, place, letters & line.neighbours[place])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _set_extras(
    line: pointer[Line], place: cython.int, letter_extra: cython.int, cross_weight: cython.int
) -> cython.void:
    multiplier: cython.int
    for multiplier in range(1, 5):
        line.extras[multiplier - 1][place] = multiplier * letter_extra + cross_weight


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _letters_between(
    equipment: pointer[cython.const[Equipment]],
    line: pointer[Line],
    first: cython.int,
    gap: cython.int,
    last: cython.int,
) -> uint32_t:
    """Return the set of letters that make a word of these tiles by filling their one gap."""
    tables = address(equipment.spans)
    length: cython.int = last - first + 1
    letters_hash: uint32_t = (line.totals[last + 1] - line.totals[first]) >> HASH_SHIFT
    bucket = bucket_of(tables.bucket_ranges[length][1], letters_hash)
    if bloom_bits(letters_hash) & ~tables.buckets[bucket].bloom:
        return 0
    if bucket >= tables.stored_buckets:
        exact: uint64_t = letters_by_graph(equipment.graph, line, gap)
        return cast(uint32_t, exact | exact >> 32)
    known: uint32_t = ((1 << length) - 1) ^ 1 << gap - first
    pattern = load_twice(address(line.letters[first]))
    letters: uint32_t = 0
    slot: cython.size_t
    for slot in range(tables.buckets[bucket].first_slot, tables.buckets[bucket + 1].first_slot):
        word = tables.slots + slot * SLOT
        matches: uint32_t = to_bits(equal(load(word), pattern)) & known == known
        letters |= matches * letter_bit(word[gap - first])
    return letters


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_run_info(
    tables: pointer[cython.const[SpanTables]], letters: uint64_t
) -> pointer[cython.const[RunInfo]]:
    """Look up the hooks and extensions of adjacent tiles. Return null if phony or too long."""
    place: uint32_t = run_info_home(letters, tables.run_info_count)
    while letters and tables.run_infos[place].letters:
        if tables.run_infos[place].letters == letters:
            return tables.run_infos + place
        place = place + 1 if place + 1 < tables.run_info_count else 0
    return cython.NULL


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _allow(
    board: pointer[SpanBoard], lane: cython.int, place: cython.int, letters: uint32_t
) -> cython.void:
    squares, byte = address(board.slices[slice_of(lane, place)]), byte_of(lane)
    plane: cython.int
    for plane in range(4):
        part: uint8_t = letters >> 8 * plane
        board.lines[lane].allowed[plane][place] = squares.allowed[plane][byte] = part


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_to_totals(
    board: pointer[SpanBoard], line: pointer[Line], place: cython.int, change: uint64_t
) -> cython.void:
    later = address(LATER[PLACES - 1 - place])
    at: cython.int
    for at in range(LINE + 1):
        line.totals[at] += change & later[at]
    if board.side > LINE:
        for at in range(LINE + 1, PLACES):
            line.totals[at] += change & later[at]
