"""Looks up the words that rack tiles make on a stretch of squares, and scores those that fit."""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.equity import offer_play
from cython.cimports.tilewright.kernel.intrinsics import count_bits, lowest_bit, prefetch
from cython.cimports.tilewright.kernel.model import (
    DESIGNATED,
    PLAY,
    POINT,
    RACK,
    BucketRange,
    Move,
    TurnState,
)
from cython.cimports.tilewright.kernel.simd import (
    and_not,
    broadcast,
    equal,
    load,
    load_twice,
    lookup,
    plane_of,
    to_bits,
)
from cython.cimports.tilewright.kernel.span_keys import SLOT, bloom_bits, bucket_of, tag_of
from cython.cimports.tilewright.kernel.span_model import (
    CROSS_SHIFT,
    DOWN,
    Probe,
    SpanBoard,
    SpanSearch,
    lowest_useful_bound,
)

ONES = declare(cython.const[uint64_t], 0x0001000100010001)
BIT_IN_PLANE = declare(uint8_t[16], [1, 2, 4, 8, 16, 32, 64, 128] * 2)


def try_probes(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[TurnState],
    count: cython.int,
) -> cython.void:
    if search.subrack_table.rack_bits[0] == 3:
        count = _guess_second_blanks(search, board, turn, count)
    _look_up_words(search, board, turn, search.probes, count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _guess_second_blanks(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[TurnState],
    count: cython.int,
) -> cython.int:
    """Do the queued word look-ups that use two blanks, and return how many others are left.

    The word tables allow for only one blank, so each letter is tried in turn for the second.
    """
    tables = address(turn.equipment.spans)
    guesses = declare(Probe[32])
    kept: cython.int = 0
    at: cython.int
    letter: cython.int
    for at in range(count):
        probe: Probe = search.probes[at]
        if probe.subrack & 3 != 3:
            search.probes[kept] = probe
            kept += 1
        elif probe.bound >= lowest_useful_bound(address(search.subrack_table), turn):
            bucket_range: BucketRange = tables.bucket_ranges[probe.last - probe.first + 1][1]
            for letter in range(1, turn.equipment.kinds):
                guesses[letter] = probe
                guesses[letter].guess = letter
                guesses[letter].letters_hash += tables.letter_hash[letter]
                guesses[letter].bucket = bucket_of(bucket_range, guesses[letter].letters_hash)
            _look_up_words(search, board, turn, guesses + 1, turn.equipment.kinds - 1)
    return kept


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _look_up_words(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[TurnState],
    probes: pointer[Probe],
    count: cython.int,
) -> cython.void:
    """Run a batch of word look-ups in passes: the Bloom filter, the hash buckets, the words.

    Each pass prefetches for the next, so that the waits for memory overlap.
    """
    tables = address(turn.equipment.spans)
    kept: cython.int = 0
    group: cython.int
    at: cython.int
    for group in range(0, count, 64):
        passed: uint64_t = 0
        for at in range(min(count - group, 64)):
            probe = probes + group + at
            missing: uint64_t = bloom_bits(probe.letters_hash) & ~tables.bloom[probe.bucket >> 3]
            passed |= cast(uint64_t, missing == 0) << at
        while passed:
            probes[kept] = probes[group + lowest_bit(passed)]
            prefetch(tables.buckets + probes[kept].bucket)
            passed &= passed - 1
            kept += 1
    for at in range(kept):
        slot: cython.size_t = tables.buckets[probes[at].bucket]
        prefetch(tables.slots + slot * SLOT)
        prefetch(tables.slots + (slot + 3) * SLOT)
    floor: cython.int = lowest_useful_bound(address(search.subrack_table), turn)
    for at in range(kept):
        if probes[at].bound >= floor and _try_words(search, board, turn, probes + at):
            floor = lowest_useful_bound(address(search.subrack_table), turn)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _try_words(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[TurnState],
    probe: pointer[Probe],
) -> cython.bint:
    """Test a hash bucket's words against the board, four at a time. Return whether any fitted."""
    tables = address(turn.equipment.spans)
    line = address(board.lines[probe.lane])
    plane0 = load_twice(line.allowed[0] + probe.first)
    plane1 = load_twice(line.allowed[1] + probe.first)
    plane2 = load_twice(line.allowed[2] + probe.first)
    plane3 = load_twice(line.allowed[3] + probe.first)
    tag = broadcast(tag_of(probe.letters_hash))
    word = tables.slots + cast(cython.size_t, tables.buckets[probe.bucket]) * SLOT
    end = tables.slots + cast(cython.size_t, tables.buckets[probe.bucket + 1]) * SLOT
    fitted: cython.bint = False
    pair: cython.int
    while True:
        allowed: uint64_t = 0
        tagged: uint64_t = 0
        for pair in range(2):
            words = load(word + 2 * SLOT * pair)
            planes = plane_of(words, plane0, plane1, plane2, plane3)
            clashes = and_not(lookup(load_twice(BIT_IN_PLANE), words), planes)
            allowed |= cast(uint64_t, to_bits(equal(clashes, broadcast(0)))) << 32 * pair
            tagged |= cast(uint64_t, to_bits(equal(words, tag))) << 32 * pair
        # The carry reaches a word's top bit only if all of its 15 letters are allowed.
        fitting: uint64_t = ((allowed & ~(ONES << 15)) + ONES) & ONES << 15 & tagged
        while fitting:
            found = word + lowest_bit(fitting) - 15
            fitting &= fitting - 1
            if found < end:
                _offer_word(search, board, turn, probe, found)
                fitted = True
        word += 4 * SLOT
        if word >= end:
            return fitted


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _offer_word(
    search: pointer[cython.const[SpanSearch]],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[TurnState],
    probe: pointer[cython.const[Probe]],
    word: pointer[cython.const[uint8_t]],
) -> cython.void:
    lane: cython.int = probe.lane
    first: cython.int = probe.first
    line = address(board.lines[lane])
    empty: uint32_t = ((2 << probe.last) - (1 << first)) & ~line.occupied
    totals: uint64_t = line.totals[probe.last + 1] - line.totals[first]

    play = declare(Move)
    memset(address(play), 0, sizeof(Move))
    in_word = declare(cython.int[7])
    across_it = declare(cython.int[7])
    word_points: cython.int = totals & 255
    cross_points: cython.int = totals >> CROSS_SHIFT & 0xFFFF
    multiplier: cython.int = 1
    unused: cython.int = probe.subrack
    lacking: cython.int = 0
    count: cython.int = 0
    while empty:
        place: cython.int = lowest_bit(empty)
        empty &= empty - 1
        squares = address(board.slices[place])
        letter: cython.int = word[place - first]
        held: cython.int = search.subrack_table.rack_bits[letter] & unused
        unused ^= held & -held
        lacking |= (held == 0) << count
        play.tiles[count] = letter
        in_word[count] = turn.equipment.points[letter] * (squares.letter_extra[lane] + 1)
        across_it[count] = turn.equipment.points[letter] * squares.cross_weight[lane]
        word_points += in_word[count]
        cross_points += across_it[count]
        multiplier *= max(squares.word_premium[lane], 1)
        count += 1
    play.score = word_points * multiplier + cross_points
    play.score += turn.equipment.bingo_bonus if count == RACK else 0
    if play.score * POINT + turn.worth[probe.subrack] < turn.shortlist.floor:
        return
    if unused & ~search.subrack_table.rack_bits[0]:
        return  # another word with the same hash
    if count == 1 and lane >= DOWN and board.slices[place].cross_weight[lane]:
        return  # this one-tile play is also found across

    play.kind, play.down, play.count, play.subrack = PLAY, lane >= DOWN, count, probe.subrack
    play.row = first if play.down else lane
    play.column = lane - DOWN if play.down else first
    if not lacking:
        offer_play(turn, address(play))
        return
    one: cython.int
    for one in range(count):
        in_word[one] = in_word[one] * multiplier + across_it[one]
    if count_bits(lacking) == 1:
        _place_blank(turn, play, in_word, play.tiles[lowest_bit(lacking)], 0)
        return
    letter = play.tiles[lowest_bit(lacking)]
    other: cython.int = play.tiles[lowest_bit(lacking & (lacking - 1))]
    if probe.guess != min(letter, other):
        return  # this word is also found by guessing the other blank's letter
    for one in range(count):
        if play.tiles[one] == letter:
            rest = _with_blank(play, in_word, one)
            _place_blank(turn, rest, in_word, other, one if letter == other else 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _place_blank(
    turn: pointer[TurnState],
    play: Move,
    earnings: pointer[cython.int],
    letter: cython.int,
    start: cython.int,
) -> cython.void:
    """Offer a version of the play for each use of `letter`, from `start` on, as the blank."""
    at: cython.int
    for at in range(start, play.count):
        if play.tiles[at] == letter:
            placed = _with_blank(play, earnings, at)
            if placed.score * POINT + turn.worth[play.subrack] >= turn.shortlist.floor:
                offer_play(turn, address(placed))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _with_blank(play: Move, earnings: pointer[cython.int], at: cython.int) -> Move:
    play.tiles[at] |= DESIGNATED
    play.score -= earnings[at]
    return play
