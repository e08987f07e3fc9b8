"""Bounds the equity of every span, sweeping all thirty lines of the board side by side.

A play scores (word multiplier x face value) plus extras on premium and crossed squares. The menu
gives the best of the first part together with its leave. For the extras each square takes the
highest tile that fits it, but only one square may take more than the rack's second highest.
"""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint8_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.lanes import (
    Lanes,
    both,
    choose,
    either,
    equal,
    every,
    high_nibble,
    larger,
    largest,
    load,
    load_twice,
    look_up,
    minus,
    plus,
    smaller,
    store,
    times,
    without,
)
from cython.cimports.tilewright.kernel.model import RACK, Turn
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
Step = cython.struct(
    tiles=Lanes,  # 1 if empty, and more than a rack if no tile fits
    through=Lanes,  # 48 + the letter, so that two make 96 or more
    word=Lanes,  # points that the word multiplier applies to
    cross=Lanes,
    top=Lanes[3],  # by word multiplier, what the highest tile would add here
    occupied=Lanes,
    touches=Lanes,
)
# The best base in each class, ready for looking up.
Bases = cython.struct(few=uint8_t[32][3][9], several=uint8_t[16][3])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def bound_every_span(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[cython.const[Turn]],
) -> cython.int:
    """Fill `search.bounds` and `search.fits`, and return the highest bound."""
    steps = cython.declare(Step[16])
    bases = cython.declare(Bases)
    first: cython.int
    last: cython.int
    for first in range(LINE):
        fits = _tiles_that_fit(cython.address(board.slices[first]), turn)
        store(search.fits[first], fits)
        _prepare_step(steps + first, cython.address(board.slices[first]), search, fits)
        steps[first].touches = without(load(board.slices[first].touches), load(search.known[first]))
    steps[LINE].occupied = every(0)
    store(search.fits[LINE], every(255))
    _arrange_bases(cython.address(bases), search)

    none = every(0)
    highest = none
    bounds = cython.cast(pointer[uint8_t], search.bounds)
    for first in range(LINE - 1):
        step = steps + first
        tiles = either(step.tiles, steps[first - 1].occupied) if first else step.tiles
        through, word, cross = step.through, step.word, step.cross
        top1, top2, top3 = step.top[0], step.top[1], step.top[2]
        touches = step.touches
        premium = load(board.slices[first].word_premium)
        for last in range(first + 1, LINE):
            step = steps + last
            tiles = plus(tiles, step.tiles)
            through = plus(through, step.through)
            word, cross = plus(word, step.word), plus(cross, step.cross)
            top1 = larger(top1, step.top[0])
            top2 = larger(top2, step.top[1])
            top3 = larger(top3, step.top[2])
            touches = either(touches, step.touches)
            premium = plus(premium, load(board.slices[last].word_premium))

            single, double = equal(premium, none), equal(premium, every(2))
            base = _best_base(
                cython.address(bases), last - first + 1, tiles, through, single, double
            )
            extra = choose(single, top1, plus(word, choose(double, top2, plus(word, top3))))
            bound = plus(plus(base, extra), plus(word, cross))
            bound = either(bound, equal(larger(premium, every(4)), premium))

            may_end = both(load(board.slices[first].ends[last >> 3]), every(1 << (last & 7)))
            ruled_out = either(equal(smaller(base, may_end), none), steps[last + 1].occupied)
            bound = without(both(bound, touches), ruled_out)
            highest = larger(highest, bound)
            store(bounds, bound)
            bounds += LANES
    store(bounds, none)
    return largest(highest)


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
    index = plus(tiles, every(0x70))
    base1 = look_up(load_twice(bases.several[0]), index)
    base2 = look_up(load_twice(bases.several[1]), index)
    base3 = look_up(load_twice(bases.several[2]), index)
    base = choose(single, base1, choose(double, base2, base3))
    if length > RACK + 1:
        return base
    several = equal(larger(through, every(96)), through)
    upper = equal(larger(through, every(64)), through)
    base1 = _by_class(bases.few[length][0], through, upper)
    base2 = _by_class(bases.few[length][1], through, upper)
    base3 = _by_class(bases.few[length][2], through, upper)
    return smaller(base, either(several, choose(single, base1, choose(double, base2, base3))))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _by_class(table: pointer[uint8_t], through: Lanes, upper: Lanes) -> Lanes:
    return choose(
        upper, look_up(load_twice(table + 16), through), look_up(load_twice(table), through)
    )


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _arrange_bases(bases: pointer[Bases], search: pointer[SpanSearch]) -> cython.void:
    """A word of some length takes as many tiles through nothing, and one fewer through a letter."""
    multiplier: cython.int
    size: cython.int
    memset(bases.several, 0, cython.sizeof(bases.several))
    for multiplier in range(3):
        for size in range(1, RACK + 1):
            bases.several[multiplier][size] = search.menu.best[multiplier][size][SEVERAL]
            store(bases.few[size + 1][multiplier], load(search.menu.best[multiplier][size]))
            bases.few[size + 1][multiplier][0] = search.menu.best[multiplier][size + 1][0]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _tiles_that_fit(
    squares: pointer[cython.const[Slice]], turn: pointer[cython.const[Turn]]
) -> Lanes:
    fits = every(0)
    place: cython.int
    for place in range(turn.size):
        tile: cython.int = turn.rack[place]
        if tile:
            accepted = both(load(squares.allowed[tile >> 3]), every(1 << (tile & 7)))
        else:
            accepted = either(load(squares.allowed[0]), load(squares.allowed[1]))
            accepted = either(accepted, either(load(squares.allowed[2]), load(squares.allowed[3])))
        fits = either(fits, without(every(1 << place), equal(accepted, every(0))))
    return fits


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _prepare_step(
    step: pointer[Step],
    squares: pointer[cython.const[Slice]],
    search: pointer[SpanSearch],
    fits: Lanes,
) -> cython.void:
    menu = cython.address(search.menu)
    letter = load(squares.letter)
    empty = equal(letter, every(0))
    step.occupied = without(every(UNBOUNDED), empty)
    step.tiles = both(empty, either(equal(fits, every(0)), every(1)))
    step.through = without(plus(letter, every(48)), empty)
    points = larger(
        look_up(load_twice(menu.highest[0]), fits),
        look_up(load_twice(menu.highest[1]), high_nibble(fits)),
    )
    common = smaller(points, every(menu.rack_second))
    surplus = minus(points, common)
    letter_extra, cross_weight = load(squares.letter_extra), load(squares.cross_weight)
    step.word = plus(load(squares.tile_points), times(common, letter_extra))
    step.cross = plus(load(squares.cross_points), times(common, cross_weight))
    in_word = times(surplus, letter_extra)
    step.top[0] = plus(in_word, times(surplus, cross_weight))
    step.top[1] = plus(in_word, step.top[0])
    step.top[2] = plus(in_word, step.top[1])
