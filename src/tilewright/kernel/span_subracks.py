"""Lays out the subsets of a rack in vectors, so that 32 can get their equity bounds at once."""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.stdint import uint8_t, uint32_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.intrinsics import count_bits, highest_bit
from cython.cimports.tilewright.kernel.model import (
    POINT,
    RACK,
    SUBRACKS,
    TurnState,
)
from cython.cimports.tilewright.kernel.simd import (
    add_sat,
    and_,
    broadcast,
    from_bits,
    high_nibble,
    load,
    load_twice,
    lookup,
    max_,
    min_,
    store,
)
from cython.cimports.tilewright.kernel.span_model import LANES, SEVERAL, UNBOUNDED, SubrackTable

# The bound that the rack's best leave gets: worse leaves need room below it, and scores above.
BEST_LEAVE_BOUND = declare(cython.const[cython.int], 90)
# Blanks come first on a rack. The table of completions stops at two, so three may make any word.
THREE_BLANKS = declare(cython.const[cython.int], 0b111)
# For each place on the rack, the half subracks that include it. Bits 0 to 15 are the subracks of
# places 0 to 3, and the higher bits are those of places 4 to 6.
HOLDING = declare(uint32_t[7], [0xAAAA, 0xCCCC, 0xF0F0, 0xFF00, 0xAAAA0000, 0xCCCC0000, 0xF0F00000])

# Racks of one shape have the same distinct subracks. A shape has a bit for each tile that repeats
# the tile before it, and a top bit that marks the rack's size.
Shape = cython.struct(subracks=uint8_t[160], starts=uint8_t[9])
SHAPES = declare(Shape[128])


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


def build_subrack_table(
    subrack_table: pointer[SubrackTable], turn: pointer[cython.const[TurnState]]
) -> cython.void:
    tables = address(turn.equipment.spans)
    shape: cython.int = 1 << turn.size - 1
    place: cython.int
    subrack: cython.int
    memset(subrack_table.rack_bits, 0, sizeof(subrack_table.rack_bits))
    subrack_table.hashes[0] = 0
    for place in range(turn.size):
        tile: cython.int = turn.rack[place]
        if place:
            shape |= (tile == turn.rack[place - 1]) << place - 1
        subrack_table.rack_bits[tile] |= 1 << place
        letter_hash: uint32_t = tables.letter_hash[tile]
        doubled = address(subrack_table.hashes[1 << place])
        for subrack in range(1 << place):
            doubled[subrack] = subrack_table.hashes[subrack] + letter_hash
    subrack_table.subracks, subrack_table.starts = SHAPES[shape].subracks, SHAPES[shape].starts
    _bound_leaves(subrack_table, turn)
    _add_face_values(subrack_table, turn)
    _find_best_by_class(subrack_table)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bound_leaves(
    subrack_table: pointer[SubrackTable], turn: pointer[cython.const[TurnState]]
) -> cython.void:
    subrack_table.zero = turn.best_worth // POINT - BEST_LEAVE_BOUND
    rounding_up: cython.int = POINT - 1 - subrack_table.zero * POINT
    bounds = declare(uint8_t[128])
    subrack: cython.int
    for subrack in range(SUBRACKS):
        above: cython.ushort = min(max(turn.worth[subrack] + rounding_up, POINT), 100 * POINT)
        bounds[subrack] = above // cast(cython.ushort, POINT)
    bounds[SUBRACKS - 1] = min(bounds[SUBRACKS - 1] + turn.equipment.bingo_bonus, UNBOUNDED)
    completions, rank_mask = turn.equipment.spans.completions, turn.equipment.spans.rank_mask
    subracks = subrack_table.subracks
    several: uint32_t = cast(uint32_t, 1) << SEVERAL
    item: cython.int
    for item in range(subrack_table.starts[RACK + 1]):
        subrack_table.base[0][item] = bounds[subracks[item]]
        rank: uint32_t = turn.rank[subracks[item]] & rank_mask
        subrack_table.completions[item] = completions[rank] | several
    if subrack_table.rack_bits[0] & THREE_BLANKS == THREE_BLANKS:
        for item in range(subrack_table.starts[RACK + 1]):
            if subracks[item] & THREE_BLANKS == THREE_BLANKS:
                subrack_table.completions[item] = ~cast(uint32_t, 0)
    plane: cython.int
    for item in range(SUBRACKS):
        for plane in range(4):
            subrack_table.classes[plane][item] = subrack_table.completions[item] >> 8 * plane


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _add_face_values(
    subrack_table: pointer[SubrackTable], turn: pointer[cython.const[TurnState]]
) -> cython.void:
    """Add each rack subset's tile points to its equity bound, and find its second highest tile.

    Both are worked out for each half of the rack, and the halves are then joined.
    """
    total = declare(uint8_t[32])
    highest = declare(uint8_t[32])
    second = declare(uint8_t[32])
    sums, tops, seconds = broadcast(0), broadcast(0), broadcast(0)
    place: cython.int
    for place in range(turn.size):
        points = and_(from_bits(HOLDING[place]), broadcast(turn.equipment.points[turn.rack[place]]))
        sums = add_sat(sums, points)
        seconds = max_(seconds, min_(tops, points))
        tops = max_(tops, points)
    store(total, sums)
    store(highest, tops)
    store(second, seconds)
    store(subrack_table.highest[0], tops)
    subrack_table.rack_second = max(second[15], second[31], min(highest[15], highest[31]))
    quarter: cython.int
    multiplier: cython.int
    for quarter in range(SUBRACKS // LANES):
        item: cython.int = quarter * LANES
        low = load(subrack_table.subracks + item)
        high = high_nibble(low)
        seconds = max_(lookup(load_twice(second), low), lookup(load_twice(second + 16), high))
        tops = min_(lookup(load_twice(highest), low), lookup(load_twice(highest + 16), high))
        store(subrack_table.second + item, max_(seconds, tops))
        sums = add_sat(lookup(load_twice(total), low), lookup(load_twice(total + 16), high))
        base = load(subrack_table.base[0] + item)
        for multiplier in range(4):
            base = add_sat(base, sums)
            store(subrack_table.base[multiplier] + item, base)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_best_by_class(subrack_table: pointer[SubrackTable]) -> cython.void:
    size: cython.int
    item: cython.int
    for size in range(1, RACK + 1):
        single, double, triple = broadcast(0), broadcast(0), broadcast(0)
        for item in range(subrack_table.starts[size], subrack_table.starts[size + 1]):
            classes = from_bits(subrack_table.completions[item])
            single = max_(single, and_(classes, broadcast(subrack_table.base[0][item])))
            double = max_(double, and_(classes, broadcast(subrack_table.base[1][item])))
            triple = max_(triple, and_(classes, broadcast(subrack_table.base[2][item])))
        store(subrack_table.best[0][size], single)
        store(subrack_table.best[1][size], double)
        store(subrack_table.best[2][size], triple)
