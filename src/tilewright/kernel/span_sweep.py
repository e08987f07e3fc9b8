"""Finds an upper bound on equity for every span (stretch of squares that a play could fill).

Up to 32 rows and columns are done at once, in SIMD lanes. A play scores (word multiplier x face
value) plus extras on premium and crossed squares. The subrack table gives the best base, which is
the first part together with the leave. For the extras, each square takes the highest tile that fits
it, but only one square may take more than the rack's second highest tile.
"""

import cython
from cython import address, declare, pointer, sizeof
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.model import MAX_SIDE, RACK, TurnState
from cython.cimports.tilewright.kernel.simd import (
    Lanes,
    add_sat,
    and_,
    and_not,
    broadcast,
    equal,
    high_nibble,
    load,
    load_twice,
    lookup,
    max_,
    min_,
    mul,
    or_,
    reduce_max,
    select,
    store,
    sub_sat,
    to_bits,
)
from cython.cimports.tilewright.kernel.span_model import (
    LANES,
    SEVERAL,
    UNBOUNDED,
    Slice,
    SpanBoard,
    SpanSearch,
    lowest_useful_bound,
)

# What the squares at one place add to any span over them, given the rack.
SweepStep = cython.struct(
    tiles=Lanes,  # 1 if empty, and more than a rack if no tile fits
    through=Lanes,  # 48 + the letter's class, so two tiles played through sum to 96 or more
    word=Lanes,  # points that the word multiplier applies to
    total=Lanes,  # those points once, and the points of the cross word
    top=Lanes[3],  # by word multiplier, what the highest tile would add here
    premium=Lanes,
    occupied=Lanes,
    touches=Lanes,
    end_bit=Lanes,  # this place's bit of `Slice.ends`, or 0 if a tile comes next
)
# The best base (leave plus face value) in each class of span, laid out for `lookup`.
Bases = cython.struct(few=uint8_t[32][3][9], several=uint8_t[16][3])


def bound_every_span(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[cython.const[TurnState]],
) -> cython.int:
    """Bound the equity of every placement in `search.bounds`, and return the highest bound.

    Also fill `search.fits` with the rack's tiles that each square accepts.
    """
    bases = declare(Bases)
    _arrange_bases(address(bases), search)
    search.stretch_count = 0
    highest: cython.int = 0
    vector: cython.int
    for vector in range(2 * board.down // LANES):
        highest = max(highest, _bound_lines(search, board, turn, address(bases), vector * LANES))
    store(search.bounds[search.stretch_count], broadcast(0))
    return highest


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bound_lines(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[cython.const[TurnState]],
    bases: pointer[Bases],
    first_lane: cython.int,
) -> cython.int:
    """Bound each stretch of one vector's lines, and return the highest bound.

    A stretch keeps its row of `search.bounds` only if it could put a move on the shortlist.
    """
    slices = board.slices + first_lane
    side: cython.int = board.side
    longest: cython.int = turn.equipment.spans.longest_word
    steps = declare(SweepStep[27])
    _prepare_steps(steps, search, board, turn, first_lane)
    first: cython.Py_ssize_t
    last: cython.Py_ssize_t
    floor = broadcast(lowest_useful_bound(address(search.subrack_table), turn))
    highest = none = broadcast(0)
    row: cython.Py_ssize_t = search.stretch_count
    for first in range(side - 1):
        step = steps + first
        tiles = add_sat(step.tiles, broadcast(0x70))  # so that `lookup` gives 0 for 16 or more
        tiles = or_(tiles, steps[first - 1].occupied) if first else tiles
        through, word, total = step.through, step.word, step.total
        top1, top2, top3 = step.top[0], step.top[1], step.top[2]
        touches, premium = step.touches, step.premium
        stretch: uint32_t = first | first << 8 | first_lane << 16
        for last in range(first + 1, min(first + longest, side)):
            step = steps + last
            tiles = add_sat(tiles, step.tiles)
            through = add_sat(through, step.through)
            word, total = add_sat(word, step.word), add_sat(total, step.total)
            top1 = max_(top1, step.top[0])
            top2 = max_(top2, step.top[1])
            top3 = max_(top3, step.top[2])
            touches = or_(touches, step.touches)
            premium = add_sat(premium, step.premium)

            single, double = equal(premium, none), equal(premium, broadcast(2))
            base = _best_base(bases, last - first + 1, tiles, through, single, double)
            extra = select(single, top1, add_sat(word, select(double, top2, add_sat(word, top3))))
            bound = add_sat(add_sat(base, extra), total)
            bound = or_(bound, equal(max_(premium, broadcast(4)), premium))

            may_end = and_(load(slices[first].ends[last >> 3]), step.end_bit)
            bound = and_not(and_(bound, touches), equal(min_(base, may_end), none))
            highest = max_(highest, bound)
            stretch += 1 << 8
            store(search.bounds[row], bound)
            search.stretches[row] = stretch
            row += to_bits(equal(max_(bound, floor), bound)) != 0
    search.stretch_count = row
    return reduce_max(highest)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _best_base(
    bases: pointer[Bases],
    length: cython.Py_ssize_t,
    tiles: Lanes,
    through: Lanes,
    single: Lanes,
    double: Lanes,
) -> Lanes:
    base1 = lookup(load_twice(bases.several[0]), tiles)
    base2 = lookup(load_twice(bases.several[1]), tiles)
    base3 = lookup(load_twice(bases.several[2]), tiles)
    base = select(single, base1, select(double, base2, base3))
    if length > RACK + 1:
        return base
    several = equal(max_(through, broadcast(96)), through)
    upper = equal(max_(through, broadcast(64)), through)
    base1 = _by_class(bases.few[length][0], through, upper)
    base2 = _by_class(bases.few[length][1], through, upper)
    base3 = _by_class(bases.few[length][2], through, upper)
    return min_(base, or_(several, select(single, base1, select(double, base2, base3))))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _by_class(table: pointer[uint8_t], through: Lanes, upper: Lanes) -> Lanes:
    return select(
        upper, lookup(load_twice(table + 16), through), lookup(load_twice(table), through)
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _arrange_bases(bases: pointer[Bases], search: pointer[SpanSearch]) -> cython.void:
    """Index the rack's best sums of leave value and tile points by the length of the word.

    A word through a letter on the board takes one rack tile fewer than its length.
    """
    multiplier: cython.int
    size: cython.int
    memset(bases.several, 0, sizeof(bases.several))
    for multiplier in range(3):
        for size in range(1, RACK + 1):
            bases.several[multiplier][size] = search.subrack_table.best[multiplier][size][SEVERAL]
            store(
                bases.few[size + 1][multiplier], load(search.subrack_table.best[multiplier][size])
            )
            bases.few[size + 1][multiplier][0] = search.subrack_table.best[multiplier][size + 1][0]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _prepare_steps(
    steps: pointer[SweepStep],
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[cython.const[TurnState]],
    first_lane: cython.int,
) -> cython.void:
    slices, fits = board.slices + first_lane, address(search.fits[first_lane])
    _find_tiles_that_fit(fits[0], slices, board.side, turn)
    next_occupied = broadcast(0)
    place: cython.Py_ssize_t
    for place in range(board.side - 1, -1, -1):
        step = steps + place
        _prepare_step(step, slices + place, search, load(fits[place]))
        if search.known:
            step.touches = and_not(step.touches, load(search.known + (first_lane + place) * LANES))
        step.end_bit = and_not(broadcast(1 << (place & 7)), next_occupied)
        next_occupied = step.occupied


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_tiles_that_fit(
    fits: pointer[uint8_t],
    slices: pointer[cython.const[Slice]],
    side: cython.int,
    turn: pointer[cython.const[TurnState]],
) -> cython.void:
    """Fill a row of `fits` for each slice, with the subrack of tiles that each square accepts."""
    none = broadcast(0)
    blanks: cython.int = 0
    while blanks < turn.size and not turn.rack[blanks]:
        blanks += 1
    at: cython.Py_ssize_t
    for at in range(side):
        planes = address(slices[at].allowed[0])
        accepted = or_(or_(load(planes[0]), load(planes[1])), or_(load(planes[2]), load(planes[3])))
        store(fits + at * LANES, and_not(broadcast((1 << blanks) - 1), equal(accepted, none)))
    place: cython.int
    for place in range(blanks, turn.size):
        tile: cython.int = turn.rack[place]
        letter, rack_bit = broadcast(1 << (tile & 7)), broadcast(1 << place)
        for at in range(side):
            refused = equal(and_(load(slices[at].allowed[tile >> 3 & 3]), letter), none)
            store(fits + at * LANES, or_(load(fits + at * LANES), and_not(rack_bit, refused)))
    store(fits + MAX_SIDE * LANES, broadcast(255))  # the place past the end refuses nothing


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _prepare_step(
    step: pointer[SweepStep],
    squares: pointer[cython.const[Slice]],
    search: pointer[SpanSearch],
    fits: Lanes,
) -> cython.void:
    subrack_table = address(search.subrack_table)
    letter = load(squares.letter)
    empty = equal(letter, broadcast(0))
    step.occupied = and_not(broadcast(UNBOUNDED), empty)
    step.tiles = and_(empty, or_(equal(fits, broadcast(0)), broadcast(1)))
    step.through = and_not(add_sat(min_(letter, broadcast(SEVERAL)), broadcast(48)), empty)
    points = max_(
        lookup(load_twice(subrack_table.highest[0]), fits),
        lookup(load_twice(subrack_table.highest[1]), high_nibble(fits)),
    )
    common = min_(points, broadcast(subrack_table.rack_second))
    surplus = sub_sat(points, common)
    letter_extra, cross_weight = load(squares.letter_extra), load(squares.cross_weight)
    step.word = add_sat(load(squares.tile_points), mul(common, letter_extra))
    cross = add_sat(load(squares.cross_points), mul(common, cross_weight))
    step.total = add_sat(step.word, cross)
    step.premium, step.touches = load(squares.word_premium), load(squares.touches)
    in_word = mul(surplus, letter_extra)
    step.top[0] = add_sat(in_word, mul(surplus, cross_weight))
    step.top[1] = add_sat(in_word, step.top[0])
    step.top[2] = add_sat(in_word, step.top[1])
