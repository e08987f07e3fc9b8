"""Span search, which finds the best plays without walking a word graph.

A span is a stretch of a row or column that a play could fill exactly, and a subrack is a subset of
the rack. Each span gets an upper bound on its equity, and spans are searched in bands (ranges of
bounds) from the highest down. docs/reference/engine.md explains the steps.

About 55 spans a turn reach step 3 below, which takes a third of the time. Two thirds of those play
through several tiles, where no table says which subracks can make a word. A tighter bound for them
is the likeliest way to gain speed.
"""

import cython
from cython import address, cast, declare, pointer
from cython.cimports.libc.stdint import uint8_t, uint16_t, uint32_t, uint64_t
from cython.cimports.tilewright.kernel.intrinsics import count_bits, lowest_bit, prefetch
from cython.cimports.tilewright.kernel.model import MAX_SIDE, RACK, SUBRACKS, BucketRange, TurnState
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
    mul_scalar,
    store,
    sub_sat,
    to_bits,
)
from cython.cimports.tilewright.kernel.span_keys import bucket_of
from cython.cimports.tilewright.kernel.span_model import (
    CROSS_SHIFT,
    HASH_SHIFT,
    LANES,
    PREMIUM_SHIFT,
    SEVERAL,
    UNBOUNDED,
    Probe,
    SpanBoard,
    SpanSearch,
    SubrackTable,
    byte_of,
    lowest_useful_bound,
    slice_of,
)
from cython.cimports.tilewright.kernel.span_sweep import bound_every_span
from cython.cimports.tilewright.kernel.span_words import try_probes

# The word multiplier that a sum of word premiums stands for. A table saves a mispredicted branch.
MULTIPLIERS = declare(uint8_t[256], [1, 1, 2, 3] + [4] * 252)
# A window on this selects the first so many lanes. No size has more than 35 subracks.
FIRST_ITEMS = declare(uint8_t[67], [255] * 35 + [0] * 32)
# Loops take a fixed number of items at a time, since a varying length causes branch mispredictions.
SQUARES_PER_LOOP = declare(cython.const[cython.int], 2)
BOUNDS_PER_LOOP = declare(cython.const[cython.int], 4)
# The first band reaches down to about a typical best move, and each later band is a little deeper.
# Other depths, huge pages, and more or less prefetching or unrolling gain 3% at most.
FIRST_BAND = declare(cython.const[cython.int], 125)
BAND_DEPTH = declare(cython.const[cython.int], 4)
KNOWN_BAND_DEPTH = declare(cython.const[cython.int], 16)

# The bounds from `low` to `high`, and room to list those found there as row * 32 + lane.
Band = cython.struct(low=cython.int, high=cython.int, found=uint16_t[4104])


def offer_best_plays(
    search: pointer[SpanSearch], board: pointer[cython.const[SpanBoard]], turn: pointer[TurnState]
) -> cython.void:
    # 1. Bound every span by the best of the subracks, which must be in the subrack table.
    subrack_table = address(search.subrack_table)
    band = declare(Band)
    band.high = bound_every_span(search, board, turn)
    band.low = min(band.high - BAND_DEPTH, FIRST_BAND)
    if turn.shortlist.count:  # a move is already known, and is seldom beaten by much
        band.low = min(band.low, band.high - KNOWN_BAND_DEPTH)
    search.open_span_count = 0
    depth: cython.int = BAND_DEPTH
    group: cython.int
    # 2. Take the bounds in bands from the top, until the moves found beat all that lies below.
    while band.high >= lowest_useful_bound(subrack_table, turn):
        band.low = max(band.low, lowest_useful_bound(subrack_table, turn))
        # 3. In each span of the band, bound each subrack on its own.
        count: cython.int = 0
        for group in range(0, search.stretch_count, 128):
            count = _open_band(search, board, turn, address(band), group, count)
        # 4. Look up the words of the subracks in the band, and score those that fit.
        _probe_open_spans(search, board, turn, address(band), count)
        band.high = band.low - 1
        band.low -= depth
        depth += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_in_band(band: pointer[Band], rows: pointer[uint8_t], count: cython.int) -> cython.int:
    """List in `band.found` the equity bounds within the band's range, and return their number.

    Up to 128 rows of bounds are read, in pairs, so an odd row at the end is skipped.
    """
    low, high = broadcast(band.low), broadcast(band.high)
    pairs = declare(uint64_t[64])
    busy: uint64_t = 0
    pair: cython.int
    for pair in range(count // 2):
        one, other = load(rows + 2 * pair * LANES), load(rows + (2 * pair + 1) * LANES)
        found: uint64_t = to_bits(equal(min_(max_(other, low), high), other))
        found = found << LANES | to_bits(equal(min_(max_(one, low), high), one))
        pairs[pair] = found
        busy |= cast(uint64_t, found != 0) << pair
    total: cython.int = 0
    at: cython.int
    while busy:
        pair = lowest_bit(busy)
        busy &= busy - 1
        found = pairs[pair]
        listed = address(band.found[total])
        total += count_bits(found) + count_bits(found >> 32)
        while found:
            for at in range(BOUNDS_PER_LOOP):
                listed[at] = 2 * pair * LANES + lowest_bit(found | cast(uint64_t, 1) << 63)
                found &= found - 1
            listed += BOUNDS_PER_LOOP
    return total


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _open_band(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[TurnState],
    band: pointer[Band],
    group: cython.int,
    probes: cython.int,
) -> cython.int:
    """For each span whose equity bound is in the band's range, bound each subset of the rack.

    This does 128 rows of bounds, starting at `group`. A span that needs all seven tiles has only
    one subset, so it joins the `probes` queued for a word look-up. Return their new number.
    """
    subrack_table = address(search.subrack_table)
    span_bounds = cast(pointer[uint8_t], search.bounds) + group * LANES
    count: cython.int = _find_in_band(band, span_bounds, min(search.stretch_count + 1 - group, 128))
    open_spans: cython.size_t = search.open_span_count
    probe = declare(Probe)
    probe.guess = 0
    at: cython.int
    for at in range(count):
        stretch: uint32_t = search.stretches[group + band.found[at] // LANES]
        lane: cython.size_t = (stretch >> 16) + band.found[at] % LANES
        first: cython.size_t = stretch & 255
        last: cython.size_t = stretch >> 8 & 255
        line = address(board.lines[lane])
        squares: uint32_t = (2 << last) - (1 << first)
        totals: uint64_t = line.totals[last + 1] - line.totals[first]
        size: cython.size_t = count_bits(squares & ~line.occupied)
        probe.letters_hash = totals >> HASH_SHIFT
        probe.lane, probe.first, probe.last = lane, first, last
        if size == RACK:
            bound: cython.int = span_bounds[band.found[at]]
            _make_probe(
                search.probes + probes, address(probe), subrack_table, turn, SUBRACKS - 1, bound
            )
            probes += 1
            continue
        item: cython.int = subrack_table.starts[size]
        left: cython.int = subrack_table.starts[size + 1] - item
        while True:
            bounds = _bound_subracks(search, board, lane, squares, totals, item, left)
            store(search.subrack_bounds[open_spans], min_(bounds, broadcast(band.high)))
            probe.subrack = item
            search.open_spans[open_spans] = probe
            open_spans += 1
            item, left = item + LANES, left - LANES
            if left <= 0:
                break
    store(search.subrack_bounds[open_spans], broadcast(0))
    search.open_span_count = open_spans
    return probes


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _bound_subracks(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    lane: cython.size_t,
    squares: uint32_t,
    totals: uint64_t,
    item: cython.size_t,
    count: cython.int,
) -> Lanes:
    """Return upper bounds on the equity of playing each of up to 32 rack subsets on `squares`."""
    subrack_table = address(search.subrack_table)
    line = address(board.lines[lane])
    premiums: cython.int = totals >> PREMIUM_SHIFT & 255
    multiplier: cython.size_t = MULTIPLIERS[premiums]
    fixed: cython.int = (totals & 255) * multiplier + (totals >> CROSS_SHIFT & 0xFFFF)
    fixed |= UNBOUNDED * (premiums > 4)  # the sum of the premiums is no longer their product
    bounds = add_sat(
        load(subrack_table.base[multiplier - 1] + item), broadcast(min(fixed, UNBOUNDED))
    )
    subracks, second = load(subrack_table.subracks + item), load(subrack_table.second + item)
    through: uint32_t = line.occupied & squares
    kind: cython.size_t = line.letters[lowest_bit(through | 1 << MAX_SIDE)]
    kind = min(kind | SEVERAL * (count_bits(through) > 1), SEVERAL)
    top = broadcast(0)
    # `fewest` becomes 0 for a subrack that can make no word here, or has no tile for some square.
    fewest = and_(load(subrack_table.classes[kind >> 3] + item), broadcast(1 << (kind & 7)))
    fewest = and_(fewest, load(FIRST_ITEMS + 35 - count))
    fits = cast(pointer[uint8_t], search.fits) + slice_of(lane, 0) * LANES + byte_of(lane)
    notable: uint32_t = line.notable & squares
    _spare: cython.int
    while True:
        # Once `notable` is used up, this reads the place past the end, which has no effect.
        for _spare in range(SQUARES_PER_LOOP):
            place: cython.size_t = lowest_bit(notable | 1 << MAX_SIDE)
            notable &= notable - 1
            fitting = and_(subracks, broadcast(fits[place * LANES]))
            fewest = min_(fewest, fitting)
            points = max_(
                lookup(load_twice(subrack_table.highest[0]), fitting),
                lookup(load_twice(subrack_table.highest[1]), high_nibble(fitting)),
            )
            extra: cython.int = line.extras[multiplier - 1][place]
            bounds = add_sat(bounds, mul_scalar(min_(points, second), extra))
            top = max_(top, mul_scalar(sub_sat(points, second), extra))
        if not notable:
            break
    return and_not(add_sat(bounds, top), equal(fewest, broadcast(0)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _probe_open_spans(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[TurnState],
    band: pointer[Band],
    bingos: cython.int,
) -> cython.void:
    """Look up words for each pairing of squares and rack tiles whose equity bound is in `band`."""
    subrack_table = address(search.subrack_table)
    probes = search.probes + bingos
    group: cython.int = 0
    at: cython.int
    while True:
        rows: cython.int = min(search.open_span_count + 1 - group, 128)
        bounds = cast(pointer[uint8_t], search.subrack_bounds) + group * LANES
        count: cython.int = _find_in_band(band, bounds, rows)
        for at in range(count):
            open_span = search.open_spans + group + band.found[at] // LANES
            subrack: cython.int = subrack_table.subracks[open_span.subrack + band.found[at] % LANES]
            _make_probe(
                probes + at, open_span, subrack_table, turn, subrack, bounds[band.found[at]]
            )
        try_probes(search, board, turn, probes + count - search.probes)
        probes, group = search.probes, group + 128
        if group >= search.open_span_count:
            return


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _make_probe(
    probe: pointer[Probe],
    span: pointer[Probe],
    subrack_table: pointer[SubrackTable],
    turn: pointer[TurnState],
    subrack: cython.int,
    bound: cython.int,
) -> cython.void:
    tables = address(turn.equipment.spans)
    with_blank: cython.int = (subrack & subrack_table.rack_bits[0]) != 0
    bucket_range: BucketRange = tables.bucket_ranges[span.last - span.first + 1][with_blank]
    letters_hash: uint32_t = span.letters_hash + subrack_table.hashes[subrack]
    bucket: uint32_t = bucket_of(bucket_range, letters_hash)
    probe[0] = span[0]
    probe.letters_hash, probe.bucket, probe.subrack, probe.bound = (
        letters_hash,
        bucket,
        subrack,
        bound,
    )
    prefetch(tables.buckets + bucket)
