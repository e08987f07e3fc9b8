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
from cython.cimports.tilewright.kernel.span_checks import fits_exactly
from cython.cimports.tilewright.kernel.span_keys import (
    SLOT,
    SLOT_LETTERS,
    bloom_bits,
    bucket_of,
    slot_offset,
    tag_of,
)
from cython.cimports.tilewright.kernel.span_model import (
    CROSS_SHIFT,
    MAX_EXACT_KINDS,
    Probe,
    SpanBoard,
    SpanSearch,
    byte_of,
    lowest_useful_bound,
    slice_of,
)

ONES = declare(cython.const[uint64_t], 0x0001000100010001)
BIT_IN_PLANE = declare(uint8_t[16], [1, 2, 4, 8, 16, 32, 64, 128] * 2)


def try_probes(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[TurnState],
    count: cython.int,
) -> cython.void:
    if search.subrack_table.rack_bits[0] > 1:
        count = _try_probes_with_several_blanks(search, board, turn, count)
    _look_up_words(search, board, turn, search.probes, count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _try_probes_with_several_blanks(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[TurnState],
    count: cython.int,
) -> cython.int:
    """Do the queued word look-ups that use several blanks, and return how many others are left.

    The word tables allow for only one blank, so the letters of the others are guessed.
    """
    kept: cython.int = 0
    at: cython.int
    for at in range(count):
        probe = search.probes + at
        blanks: cython.int = count_bits(probe.subrack & search.subrack_table.rack_bits[0])
        if blanks > 1:
            _guess_blanks(search, board, turn, probe, blanks - 1, True)
        else:
            search.probes[kept] = probe[0]
            kept += 1
    return kept


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _guess_blanks(
    search: pointer[SpanSearch],
    board: pointer[cython.const[SpanBoard]],
    turn: pointer[TurnState],
    probe: pointer[Probe],
    blanks: cython.int,
    one_is_left: cython.bint,
) -> cython.void:
    """Look up a probe's words with every choice of letters for this many of its blanks.

    Each blank's letter is no earlier in the alphabet than the last one's, so no choice comes twice.
    """
    if probe.bound < lowest_useful_bound(address(search.subrack_table), turn):
        return
    tables = address(turn.equipment.spans)
    bucket_range: BucketRange = tables.bucket_ranges[probe.last - probe.first + 1][one_is_left]
    guesses = declare(Probe[64])
    first: cython.int = max(probe.guess, 1)
    letter: cython.int
    for letter in range(first, turn.equipment.kinds):
        guesses[letter] = probe[0]
        guesses[letter].guess = letter
        guesses[letter].letters_hash += tables.letter_hash[letter]
        guesses[letter].bucket = bucket_of(bucket_range, guesses[letter].letters_hash)
    earlier: uint32_t = search.earlier_guesses
    search.earlier_guesses = earlier << 8 | probe.guess
    if blanks == 1:
        _look_up_words(search, board, turn, guesses + first, turn.equipment.kinds - first)
    else:
        for letter in range(first, turn.equipment.kinds):
            _guess_blanks(search, board, turn, guesses + letter, blanks - 1, one_is_left)
    search.earlier_guesses = earlier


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
    """Run a batch of word look-ups in two passes: the buckets' Bloom filters, then their words.

    The first pass prefetches for the second, so that the waits for memory overlap.
    """
    tables = address(turn.equipment.spans)
    buckets = tables.buckets
    kept: cython.Py_ssize_t = 0
    group: cython.int
    at: cython.Py_ssize_t
    for group in range(0, count, 64):
        passed: uint64_t = 0
        for at in range(min(count - group, 64) - 1, -1, -1):
            probe = probes + group + at
            missing: uint32_t = bloom_bits(probe.letters_hash) & ~buckets[probe.bucket].bloom
            passed = 2 * passed + (missing == 0)
        while passed:
            probe = probes + group + lowest_bit(passed)
            slot: cython.size_t = buckets[probe.bucket].first_slot
            prefetch(tables.slots + slot * SLOT)
            prefetch(tables.slots + (slot + 3) * SLOT)
            probes[kept] = probe[0]
            passed &= passed - 1
            kept += 1
    floor: cython.int = lowest_useful_bound(address(search.subrack_table), turn)
    for at in range(kept):
        if probes[at].bucket >= tables.stored_buckets:  # only whole words are filed at this length
            _guess_blanks(search, board, turn, probes + at, 1, False)
        elif probes[at].bound >= floor and _try_words(search, board, turn, probes + at):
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
    bucket = tables.buckets + probe.bucket
    word = tables.slots + cast(cython.size_t, bucket[0].first_slot) * SLOT
    end = tables.slots + cast(cython.size_t, bucket[1].first_slot) * SLOT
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
    slices, byte = board.slices + slice_of(lane, 0), byte_of(lane)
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
        squares = slices + place
        letter: cython.int = word[slot_offset(place - first)]
        held: cython.int = search.subrack_table.rack_bits[letter] & unused
        unused ^= held & -held
        lacking |= (held == 0) << count
        play.tiles[count] = letter
        in_word[count] = turn.equipment.points[letter] * (squares.letter_extra[byte] + 1)
        across_it[count] = turn.equipment.points[letter] * squares.cross_weight[byte]
        word_points += in_word[count]
        cross_points += across_it[count]
        multiplier *= max(squares.word_premium[byte], 1)
        count += 1
    play.score = word_points * multiplier + cross_points
    play.score += turn.equipment.bingo_bonus if count == RACK else 0
    if play.score * POINT + turn.worth[probe.subrack] < turn.shortlist.floor:
        return
    if unused & ~search.subrack_table.rack_bits[0]:
        return  # another word with the same hash
    if count == 1 and lane >= board.down and slices[place].cross_weight[byte]:
        return  # this one-tile play is also found across
    unsure: cython.bint = probe.last - first >= SLOT_LETTERS
    unsure |= turn.equipment.kinds > MAX_EXACT_KINDS
    if unsure and not fits_exactly(turn.equipment.graph, board, probe, word):
        return

    play.kind, play.down, play.count, play.subrack = PLAY, lane >= board.down, count, probe.subrack
    play.row = first if play.down else lane
    play.column = lane - board.down if play.down else first
    if not lacking:
        offer_play(turn, address(play))
        return
    one: cython.int
    for one in range(count):
        in_word[one] = in_word[one] * multiplier + across_it[one]
    letters = declare(uint8_t[8])
    packed: uint32_t = _sort_lacking(address(play), lacking, letters)
    guessed: uint32_t = search.earlier_guesses << 8 | probe.guess
    # Several guesses can lead to one word. Only the guess of all its blanks' letters offers it, or
    # of all but the last in the alphabet.
    if guessed == packed >> 8 or guessed == packed:
        _place_blanks(turn, play, in_word, letters, 0)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sort_lacking(play: pointer[Move], lacking: cython.int, letters: pointer[uint8_t]) -> uint32_t:
    """Sort the letters that need blanks into `letters`, ended by a zero. Return them packed too."""
    count: cython.int = 0
    at: cython.int
    while lacking:
        letter: cython.int = play.tiles[lowest_bit(lacking)]
        lacking &= lacking - 1
        for at in range(count):
            letters[at], letter = min(letters[at], letter), max(letters[at], letter)
        letters[count] = letter
        count += 1
    letters[count] = 0
    packed: uint32_t = 0
    for at in range(count):
        packed = packed << 8 | letters[at]
    return packed


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _place_blanks(
    turn: pointer[TurnState],
    play: Move,
    earnings: pointer[cython.int],
    letters: pointer[uint8_t],
    start: cython.int,
) -> cython.void:
    """Offer the play with blanks for `letters` in every way, the first of them from `start` on."""
    at: cython.int
    for at in range(start, play.count):
        if play.tiles[at] != letters[0]:
            continue
        placed: Move = play
        placed.tiles[at] |= DESIGNATED
        placed.score -= earnings[at]
        if placed.score * POINT + turn.worth[play.subrack] < turn.shortlist.floor:
            continue
        if letters[1]:
            _place_blanks(
                turn, placed, earnings, letters + 1, at if letters[1] == letters[0] else 0
            )
        else:
            offer_play(turn, address(placed))
