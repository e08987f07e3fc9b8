"""Finds an upper bound on equity for every span (stretch of squares that a play could fill).

All thirty rows and columns are done at once, in SIMD lanes. A play scores (word multiplier x face
value) plus extras on premium and crossed squares. The subrack table gives the best base, which is
the first part together with the leave. For the extras, each square takes the highest tile that fits
it, but only one square may take more than the rack's second highest tile.
"""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.model import RACK, TurnState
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
)
from cython.cimports.tilewright.kernel.span_model import (
    LANES,
    LINE,
    SEVERAL,
    UNBOUNDED,
    Slice,
    SpanBoard,
    SpanSearch,
)

# What the squares at one place add to any span over them, given the rack.
SweepStep = cython.struct(
    tiles=Lanes,  # 1 if empty, and more than a rack if no tile fits
    through=Lanes,  # 48 + the letter, so two tiles played through sum to 96 or more
    word=Lanes,  # points that the word multiplier applies to
    cross=Lanes,
    top=Lanes[3],  # by word multiplier, what the highest tile would add here
    occupied=Lanes,
    touches=Lanes,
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
    steps = declare(SweepStep[16])
    bases = declare(Bases)
    first: cython.int
    last: cython.int
    for first in range(LINE):
        fits = _tiles_that_fit(address(board.slices[first]), turn)
        store(search.fits[first], fits)
        _prepare_step(steps + first, address(board.slices[first]), search, fits)
        steps[first].touches = and_not(load(board.slices[first].touches), load(search.known[first]))
    steps[LINE].occupied = broadcast(0)
    store(search.fits[LINE], broadcast(255))
    _arrange_bases(address(bases), search)

    none = broadcast(0)
    highest = none
    bounds = cast(pointer[uint8_t], search.bounds)
    for first in range(LINE - 1):
        step = steps + first
        tiles = or_(step.tiles, steps[first - 1].occupied) if first else step.tiles
        through, word, cross = step.through, step.word, step.cross
        top1, top2, top3 = step.top[0], step.top[1], step.top[2]
        touches = step.touches
        premium = load(board.slices[first].word_premium)
        for last in range(first + 1, LINE):
            step = steps + last
            tiles = add_sat(tiles, step.tiles)
            through = add_sat(through, step.through)
            word, cross = add_sat(word, step.word), add_sat(cross, step.cross)
            top1 = max_(top1, step.top[0])
            top2 = max_(top2, step.top[1])
            top3 = max_(top3, step.top[2])
            touches = or_(touches, step.touches)
            premium = add_sat(premium, load(board.slices[last].word_premium))

            single, double = equal(premium, none), equal(premium, broadcast(2))
            base = _best_base(address(bases), last - first + 1, tiles, through, single, double)
            extra = select(single, top1, add_sat(word, select(double, top2, add_sat(word, top3))))
            bound = add_sat(add_sat(base, extra), add_sat(word, cross))
            bound = or_(bound, equal(max_(premium, broadcast(4)), premium))

            may_end = and_(load(board.slices[first].ends[last >> 3]), broadcast(1 << (last & 7)))
            ruled_out = or_(equal(min_(base, may_end), none), steps[last + 1].occupied)
            bound = and_not(and_(bound, touches), ruled_out)
            highest = max_(highest, bound)
            store(bounds, bound)
            bounds += LANES
    store(bounds, none)
    return reduce_max(highest)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _best_base(
    bases: pointer[Bases],
    length: cython.int,
    tiles: Lanes,
    through: Lanes,
    single: Lanes,
    double: Lanes,
) -> Lanes:
    index = add_sat(tiles, broadcast(0x70))
    base1 = lookup(load_twice(bases.several[0]), index)
    base2 = lookup(load_twice(bases.several[1]), index)
    base3 = lookup(load_twice(bases.several[2]), index)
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
def _tiles_that_fit(
    squares: pointer[cython.const[Slice]], turn: pointer[cython.const[TurnState]]
) -> Lanes:
    fits = broadcast(0)
    place: cython.int
    for place in range(turn.size):
        tile: cython.int = turn.rack[place]
        if tile:
            accepted = and_(load(squares.allowed[tile >> 3]), broadcast(1 << (tile & 7)))
        else:
            accepted = or_(load(squares.allowed[0]), load(squares.allowed[1]))
            accepted = or_(accepted, or_(load(squares.allowed[2]), load(squares.allowed[3])))
        fits = or_(fits, and_not(broadcast(1 << place), equal(accepted, broadcast(0))))
    return fits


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
    step.through = and_not(add_sat(letter, broadcast(48)), empty)
    points = max_(
        lookup(load_twice(subrack_table.highest[0]), fits),
        lookup(load_twice(subrack_table.highest[1]), high_nibble(fits)),
    )
    common = min_(points, broadcast(subrack_table.rack_second))
    surplus = sub_sat(points, common)
    letter_extra, cross_weight = load(squares.letter_extra), load(squares.cross_weight)
    step.word = add_sat(load(squares.tile_points), mul(common, letter_extra))
    step.cross = add_sat(load(squares.cross_points), mul(common, cross_weight))
    in_word = mul(surplus, letter_extra)
    step.top[0] = add_sat(in_word, mul(surplus, cross_weight))
    step.top[1] = add_sat(in_word, step.top[0])
    step.top[2] = add_sat(in_word, step.top[1])
