"""Finds the best plays without walking a word graph. See docs/reference/engine.md."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint8_t, uint16_t, uint32_t, uint64_t
from cython.cimports.tilewright.kernel.lanes import (
    Lanes,
    bit_of_each,
    both,
    equal,
    every,
    from_bits,
    high_nibble,
    larger,
    load,
    load_twice,
    look_up,
    minus,
    plus,
    scaled,
    smaller,
    store,
    to_bits,
    without,
)
from cython.cimports.tilewright.kernel.machine import count_bits, lowest_bit, prefetch
from cython.cimports.tilewright.kernel.model import RACK, SUBRACKS, Shelf, Turn
from cython.cimports.tilewright.kernel.span_keys import bucket_of
from cython.cimports.tilewright.kernel.span_model import (
    CROSS_SHIFT,
    HASH_SHIFT,
    LANES,
    LINE,
    PREMIUM_SHIFT,
    SEVERAL,
    SPANS,
    UNBOUNDED,
    Menu,
    Probe,
    SpanBoard,
    SpanSearch,
    lowest_useful_bound,
)
from cython.cimports.tilewright.kernel.span_sweep import bound_every_span
from cython.cimports.tilewright.kernel.span_words import try_probes

FIRSTS = cython.declare(uint8_t[105], [a for a in range(15) for _ in range(a + 1, 15)])
LASTS = cython.declare(uint8_t[105], [b for a in range(15) for b in range(a + 1, 15)])
# Loops take this many items at a time, since a length that varies is mispredicted.
NOTABLE = cython.declare(cython.const[cython.int], 2)
LISTED = cython.declare(cython.const[cython.int], 4)
# The first band reaches down to about a usual best move; each later one is a little deeper.
FIRST_BAND = cython.declare(cython.const[cython.int], 125)
BAND_DEPTH = cython.declare(cython.const[cython.int], 4)
KNOWN_BAND_DEPTH = cython.declare(cython.const[cython.int], 16)

# The bounds from `least` to `most`, and room to list those found there as row * 32 + lane.
Band = cython.struct(least=cython.int, most=cython.int, found=uint16_t[4104])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def offer_best_plays(
    search: pointer[SpanSearch], board: pointer[cython.const[SpanBoard]], turn: pointer[Turn]
) -> cython.void:
    # 1. Bound every span by the best of the subracks, which must be laid out in the menu.
    menu = cython.address(search.menu)
    band = cython.declare(Band)
    band.most = bound_every_span(search, board, turn)
    band.least = min(band.most - BAND_DEPTH, FIRST_BAND)
    if turn.shortlist.count:  # a move is already known, and is seldom beaten by much
        band.least = min(band.least, band.most - KNOWN_BAND_DEPTH)
    search.prospect_count = 0
    depth: cython.int = BAND_DEPTH
    # 2. Take the bounds in bands from the top, until the moves found beat all that lies below.
    while band.most >= lowest_useful_bound(menu, turn):
        band.least = max(band.least, lowest_useful_bound(menu, turn))
        # 3. In each span of the band, bound each subrack on its own.
        count: cython.int = _open_spans(search, board, turn, cython.address(band))
        # 4. Look up the words of the subracks in the band, and score those that fit.
        _try_prospects(search, board, turn, cython.address(band), count)
        band.most = band.least - 1
        band.least -= depth
        depth += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find_in_band(band: pointer[Band], rows: pointer[uint8_t], count: cython.int) -> cython.int:
    """List the bounds in the band among up to 128 rows. An odd row at the end is not read."""
    least, most = every(band.least), every(band.most)
    pairs = cython.declare(uint64_t[64])
    busy: uint64_t = 0
    pair: cython.int
    for pair in range(count // 2):
        one, other = load(rows + 2 * pair * LANES), load(rows + (2 * pair + 1) * LANES)
        found: uint64_t = to_bits(equal(smaller(larger(other, least), most), other))
        found = found << LANES | to_bits(equal(smaller(larger(one, least), most), one))
        pairs[pair] = found
        busy |= cython.cast(uint64_t, found != 0) << pair
    total: cython.int = 0
    at: cython.int
    while busy:
        pair = lowest_bit(busy)
        busy &= busy - 1
        found = pairs[pair]
        listed = cython.address(band.found[total])
        total += count_bits(found) + count_bits(found >> 32)
        while found:
            for at in range(LISTED):
                listed[at] = 2 * pair * LANES + lowest_bit(found | cython.cast(uint64_t, 1) << 63)
                found &= found - 1
            listed += LISTED
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _open_spans(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[Turn],
    band: pointer[Band],
) -> cython.int:
    """Make prospects of the band's spans. Those for a bingo have only one subrack, so they
    become probes at once: return how many."""
    menu = cython.address(search.menu)
    span_bounds = cython.cast(pointer[uint8_t], search.bounds)
    count: cython.int = _find_in_band(band, span_bounds, SPANS + 1)
    prospects: cython.int = search.prospect_count
    probes: cython.int = 0
    probe = cython.declare(Probe)
    probe.guess = 0
    at: cython.int
    for at in range(count):
        lane: cython.int = band.found[at] % LANES
        first: cython.int = FIRSTS[band.found[at] // LANES]
        last: cython.int = LASTS[band.found[at] // LANES]
        line = cython.address(board.lines[lane])
        squares: uint32_t = (2 << last) - (1 << first)
        totals: uint64_t = line.totals[last + 1] - line.totals[first]
        size: cython.int = count_bits(squares & ~line.occupied)
        probe.letters_hash = totals >> HASH_SHIFT
        probe.lane, probe.first, probe.last = lane, first, last
        if size == RACK:
            bound: cython.int = span_bounds[band.found[at]]
            _aim(search.probes + probes, cython.address(probe), menu, turn, SUBRACKS - 1, bound)
            probes += 1
            continue
        item: cython.int = menu.starts[size]
        left: cython.int = menu.starts[size + 1] - item
        while True:
            bounds = _bound_subracks(search, board, lane, squares, totals, item, left)
            store(search.subrack_bounds[prospects], smaller(bounds, every(band.most)))
            probe.subrack = item
            search.prospects[prospects] = probe
            prospects += 1
            item, left = item + LANES, left - LANES
            if left <= 0:
                break
    store(search.subrack_bounds[prospects], every(0))
    search.prospect_count = prospects
    return probes


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bound_subracks(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    lane: cython.int,
    squares: uint32_t,
    totals: uint64_t,
    item: cython.int,
    count: cython.int,
) -> Lanes:
    """As the sweep bounds a span for the whole rack, but for up to 32 subracks side by side."""
    menu = cython.address(search.menu)
    line = cython.address(board.lines[lane])
    premiums: cython.int = totals >> PREMIUM_SHIFT & 255
    multiplier: cython.int = min(max(premiums, 1), 4)
    fixed: cython.int = (totals & 255) * multiplier + (totals >> CROSS_SHIFT & 0xFFFF)
    fixed |= UNBOUNDED * (premiums > 4)  # their sum is no longer their product
    bounds = plus(load(menu.base[multiplier - 1] + item), every(min(fixed, UNBOUNDED)))
    subracks, second = load(menu.subracks + item), load(menu.second + item)
    top, fewest = every(0), every(1)
    notable: uint32_t = line.notable & squares
    _spare: cython.int
    while True:
        # Spare turns fall on the neutral place past the end.
        for _spare in range(NOTABLE):
            place: cython.int = lowest_bit(notable | 1 << LINE)
            notable &= notable - 1
            fitting = both(subracks, every(search.fits[place][lane]))
            fewest = smaller(fewest, fitting)
            points = larger(
                look_up(load_twice(menu.highest[0]), fitting),
                look_up(load_twice(menu.highest[1]), high_nibble(fitting)),
            )
            extra: cython.int = line.extras[multiplier - 1][place]
            bounds = plus(bounds, scaled(smaller(points, second), extra))
            top = larger(top, scaled(minus(points, second), extra))
        if not notable:
            break
    through: uint32_t = line.occupied & squares
    kind: cython.int = line.letters[lowest_bit(through | 1 << LINE)]
    kind |= SEVERAL * (count_bits(through) > 1)
    spelling: uint32_t = bit_of_each(menu.completions + item, kind)
    spelling &= (cython.cast(uint64_t, 1) << count) - 1
    return without(both(plus(bounds, top), from_bits(spelling)), equal(fewest, every(0)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _try_prospects(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[Turn],
    band: pointer[Band],
    bingos: cython.int,
) -> cython.void:
    menu = cython.address(search.menu)
    probes = search.probes + bingos
    group: cython.int = 0
    at: cython.int
    while True:
        rows: cython.int = min(search.prospect_count + 1 - group, 128)
        bounds = cython.cast(pointer[uint8_t], search.subrack_bounds) + group * LANES
        count: cython.int = _find_in_band(band, bounds, rows)
        for at in range(count):
            prospect = search.prospects + group + band.found[at] // LANES
            subrack: cython.int = menu.subracks[prospect.subrack + band.found[at] % LANES]
            _aim(
                probes + at,
                prospect,
                menu,
                turn,
                subrack,
                bounds[band.found[at]],
            )
        try_probes(search, board, turn, probes + count - search.probes)
        probes, group = search.probes, group + 128
        if group >= search.prospect_count:
            return


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _aim(
    probe: pointer[Probe],
    span: pointer[Probe],
    menu: pointer[Menu],
    turn: pointer[Turn],
    subrack: cython.int,
    bound: cython.int,
) -> cython.void:
    tables = cython.address(turn.equipment.spans)
    with_blank: cython.int = (subrack & menu.holders[0]) != 0
    shelf: Shelf = tables.shelves[span.last - span.first + 1][with_blank]
    letters_hash: uint32_t = span.letters_hash + menu.hashes[subrack]
    bucket: uint32_t = bucket_of(shelf, letters_hash)
    probe[0] = span[0]
    probe.letters_hash, probe.bucket, probe.subrack, probe.bound = (
        letters_hash,
        bucket,
        subrack,
        bound,
    )
    prefetch(tables.sieve + (bucket >> 3))
