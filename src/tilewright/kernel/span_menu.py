"""Lays out a rack's subracks so that span search can bound many of them at once."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.lanes import (
    both,
    every,
    from_bits,
    high_nibble,
    larger,
    load,
    load_twice,
    look_up,
    plus,
    smaller,
    store,
)
from cython.cimports.tilewright.kernel.machine import count_bits, highest_bit
from cython.cimports.tilewright.kernel.model import POINT, RACK, SUBRACKS, Turn
from cython.cimports.tilewright.kernel.span_model import LANES, SEVERAL, UNBOUNDED, Menu

# The bound that the rack's best leave gets: worse leaves need room below it, and scores above.
BEST_LEAVE_BOUND = cython.declare(cython.const[cython.int], 90)
# By place on the rack, the half subracks that hold it: 16 of places 0 to 3, then those of the rest.
HOLDING = cython.declare(
    uint32_t[7], [0xAAAA, 0xCCCC, 0xF0F0, 0xFF00, 0xAAAA0000, 0xCCCC0000, 0xF0F00000]
)

# A rack's shape is a bit for each tile that repeats the one before, under a bit for its size.
Shape = cython.struct(subracks=uint8_t[160], starts=uint8_t[9])
SHAPES = cython.declare(Shape[128])


@cython.cfunc
def _list_shapes() -> cython.void:
    shape: cython.int
    size: cython.int
    subrack: cython.int
    for shape in range(1, SUBRACKS):
        tiles: cython.int = highest_bit(shape) + 1
        repeats: cython.int = (shape << 1) & ((1 << tiles) - 1)
        count: cython.int = 0
        for size in range(1, RACK + 1):
            for subrack in range(1 << tiles):
                if count_bits(subrack) == size and not ((subrack & repeats) >> 1) & ~subrack:
                    SHAPES[shape].subracks[count] = subrack
                    count += 1
            SHAPES[shape].starts[size + 1] = count


_list_shapes()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def write_menu(menu: pointer[Menu], turn: pointer[cython.const[Turn]]) -> cython.void:
    tables = cython.address(turn.equipment.spans)
    shape: cython.int = 1 << turn.size - 1
    place: cython.int
    subrack: cython.int
    memset(menu.holders, 0, cython.sizeof(menu.holders))
    menu.hashes[0] = 0
    for place in range(turn.size):
        tile: cython.int = turn.rack[place]
        if place:
            shape |= (tile == turn.rack[place - 1]) << place - 1
        menu.holders[tile] |= 1 << place
        letter_hash: uint32_t = tables.letter_hash[tile]
        doubled = cython.address(menu.hashes[1 << place])
        for subrack in range(1 << place):
            doubled[subrack] = menu.hashes[subrack] + letter_hash
    menu.subracks, menu.starts = SHAPES[shape].subracks, SHAPES[shape].starts
    _bound_leaves(menu, turn)
    _add_face_values(menu, turn)
    _find_best_by_class(menu)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bound_leaves(menu: pointer[Menu], turn: pointer[cython.const[Turn]]) -> cython.void:
    menu.zero = turn.best_worth // POINT - BEST_LEAVE_BOUND
    rounding_up: cython.int = POINT - 1 - menu.zero * POINT
    bounds = cython.declare(uint8_t[128])
    subrack: cython.int
    for subrack in range(SUBRACKS):
        above: cython.ushort = min(max(turn.worth[subrack] + rounding_up, POINT), 100 * POINT)
        bounds[subrack] = above // cython.cast(cython.ushort, POINT)
    bounds[SUBRACKS - 1] = min(bounds[SUBRACKS - 1] + turn.equipment.bingo_bonus, UNBOUNDED)
    completions = turn.equipment.spans.completions
    subracks = menu.subracks
    several: uint32_t = cython.cast(uint32_t, 1) << SEVERAL
    item: cython.int
    for item in range(menu.starts[RACK + 1]):
        menu.base[0][item] = bounds[subracks[item]]
        menu.completions[item] = completions[turn.rank[subracks[item]]] | several


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_face_values(menu: pointer[Menu], turn: pointer[cython.const[Turn]]) -> cython.void:
    """Sum and rank the points in each half of a subrack, then join the halves."""
    total = cython.declare(uint8_t[32])
    highest = cython.declare(uint8_t[32])
    second = cython.declare(uint8_t[32])
    sums, tops, seconds = every(0), every(0), every(0)
    place: cython.int
    for place in range(turn.size):
        points = both(from_bits(HOLDING[place]), every(turn.equipment.points[turn.rack[place]]))
        sums = plus(sums, points)
        seconds = larger(seconds, smaller(tops, points))
        tops = larger(tops, points)
    store(total, sums)
    store(highest, tops)
    store(second, seconds)
    store(menu.highest[0], tops)
    menu.rack_second = max(second[15], second[31], min(highest[15], highest[31]))
    quarter: cython.int
    multiplier: cython.int
    for quarter in range(SUBRACKS // LANES):
        item: cython.int = quarter * LANES
        low = load(menu.subracks + item)
        high = high_nibble(low)
        seconds = larger(look_up(load_twice(second), low), look_up(load_twice(second + 16), high))
        tops = smaller(look_up(load_twice(highest), low), look_up(load_twice(highest + 16), high))
        store(menu.second + item, larger(seconds, tops))
        sums = plus(look_up(load_twice(total), low), look_up(load_twice(total + 16), high))
        base = load(menu.base[0] + item)
        for multiplier in range(4):
            base = plus(base, sums)
            store(menu.base[multiplier] + item, base)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_best_by_class(menu: pointer[Menu]) -> cython.void:
    size: cython.int
    item: cython.int
    for size in range(1, RACK + 1):
        single, double, triple = every(0), every(0), every(0)
        for item in range(menu.starts[size], menu.starts[size + 1]):
            classes = from_bits(menu.completions[item])
            single = larger(single, both(classes, every(menu.base[0][item])))
            double = larger(double, both(classes, every(menu.base[1][item])))
            triple = larger(triple, both(classes, every(menu.base[2][item])))
        store(menu.best[0][size], single)
        store(menu.best[1][size], double)
        store(menu.best[2][size], triple)
