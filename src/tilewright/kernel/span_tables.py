"""Builds the word tables that `span_search` reads, from rows of letters that end in zeros."""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.model import RACK, Bucket, BucketRange, RunInfo
from cython.cimports.tilewright.kernel.span_keys import (
    MAX_RUN_LENGTH,
    PADDING,
    SLOT_LETTERS,
    bloom_bits,
    bucket_of,
    hash_of_letter,
    letter_bit,
    rank_mask_of,
    run_info_home,
    slot_offset,
    tag_of,
)
from cython.cimports.tilewright.kernel.span_model import SEVERAL

RUN_INFO_SIZE = sizeof(RunInfo)


def index_words(
    words: cython.const[uint8_t][:, ::1],
    bucket_ranges: cython.const[uint32_t][::1],
    table: uint32_t[:, ::1],
    stored_buckets: uint32_t,
    slots: uint8_t[:, ::1],
) -> None:
    """Store each word in a hash table, keyed by its letters and by each set with one missing.

    Call this twice. With empty `slots`, it counts each bucket's slots in its `first_slot`. For the
    second call that must be where the bucket ends, and it is left as where it starts. Buckets from
    `stored_buckets` on get only their Bloom filters.
    """
    bucket_range = cast(pointer[cython.const[BucketRange]], address(bucket_ranges[0]))
    buckets = cast(pointer[Bucket], address(table[0, 0]))
    counting: cython.bint = slots.shape[0] == 0
    hashes = declare(uint32_t[27])
    row: cython.Py_ssize_t
    key: cython.int
    at: cython.int
    with cython.nogil:
        for row in range(words.shape[0]):
            word = address(words[row, 0])
            length = _length(word)
            size: cython.int = 2 if length > SLOT_LETTERS else 1
            hashes[0] = 0
            for at in range(length):
                hashes[0] += hash_of_letter(word[at])
            for key in range(length + 1):
                key_range: BucketRange = bucket_range[2 * length + (key > 0)]
                if key:
                    hashes[key] = hashes[0] - hash_of_letter(word[key - 1])
                bucket = bucket_of(key_range, hashes[key])
                buckets[bucket].bloom |= bloom_bits(hashes[key])
                if bucket >= stored_buckets or _is_already_indexed(key_range, hashes, key):
                    continue
                if counting:
                    buckets[bucket].first_slot += size
                    continue
                buckets[bucket].first_slot -= size
                slot = address(slots[buckets[bucket].first_slot, 0])
                memset(slot, PADDING, SLOT_LETTERS)
                for at in range(length):
                    slot[slot_offset(at)] = word[at]
                slot[SLOT_LETTERS] = tag_of(hashes[key])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_already_indexed(
    bucket_range: BucketRange, hashes: pointer[uint32_t], key: cython.int
) -> cython.bint:
    """Say whether an earlier key of this word has the same bucket and tag as this key.

    If both were stored, a search would find the word twice.
    """
    earlier: cython.int
    for earlier in range(1, key):
        same_tag: cython.bint = tag_of(hashes[earlier]) == tag_of(hashes[key])
        if same_tag and bucket_of(bucket_range, hashes[earlier]) == bucket_of(
            bucket_range, hashes[key]
        ):
            return True
    return False


def mark_completions(
    words: cython.const[uint8_t][:, ::1],
    rank_step: cython.const[uint32_t][:, ::1],
    completions: uint32_t[::1],
) -> None:
    """Mark the sets of tiles, with up to two blanks, that make a word alone or with one letter."""
    letters = declare(uint8_t[8])
    rest = declare(uint8_t[8])
    steps = address(rank_step[0, 0])
    table, rank_mask = address(completions[0]), rank_mask_of(completions.shape[0])
    row: cython.Py_ssize_t
    at: cython.int
    through: cython.int
    with cython.nogil:
        for row in range(words.shape[0]):
            length = _length(address(words[row, 0]))
            if length > RACK + 1:
                continue
            for at in range(length):
                place: cython.int = at
                while place and letters[place - 1] > words[row, at]:
                    letters[place] = letters[place - 1]
                    place -= 1
                letters[place] = words[row, at]
            if length <= RACK:
                _mark_with_blanks(table, rank_mask, steps, letters, length, 1)
            for through in range(length):
                for at in range(length - 1):
                    rest[at] = letters[at + (at >= through)]
                if letters[through] < SEVERAL:
                    _mark_with_blanks(
                        table, rank_mask, steps, rest, length - 1, 1 << letters[through]
                    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _mark_with_blanks(
    table: pointer[uint32_t],
    rank_mask: uint32_t,
    steps: pointer[cython.const[uint32_t]],
    letters: pointer[uint8_t],
    count: cython.int,
    bit: uint32_t,
) -> cython.void:
    first_blank: cython.int
    second_blank: cython.int
    at: cython.int
    for first_blank in range(-1, count):  # the letters that blanks replace; -1 is none
        for second_blank in range(-1, max(first_blank, 0)):
            rank: uint32_t = 0
            size: cython.int = (first_blank >= 0) + (second_blank >= 0)
            for at in range(size):
                rank += steps[at]
            for at in range(count):
                if at != first_blank and at != second_blank:
                    rank += steps[8 * letters[at] + size]
                    size += 1
            table[rank & rank_mask] |= bit


def describe_runs(
    words: cython.const[uint8_t][:, ::1], kinds: cython.int, table: uint8_t[::1]
) -> None:
    """For each letter and each short word, record its hooks and where it lies in longer words."""
    run_infos = cast(pointer[RunInfo], address(table[0]))
    count: uint32_t = table.shape[0] // sizeof(RunInfo)
    letters: uint64_t = 0
    row: cython.Py_ssize_t
    before: cython.int
    end: cython.int
    with cython.nogil:
        for end in range(1, kinds):
            _find_run_info(run_infos, count, end).letters = end
        for row in range(words.shape[0]):
            if not words[row, MAX_RUN_LENGTH]:
                memcpy(address(letters), address(words[row, 0]), MAX_RUN_LENGTH)
                _find_run_info(run_infos, count, letters).letters = letters
        for row in range(words.shape[0]):
            word = address(words[row, 0])
            length = _length(word)
            for before in range(length):
                letters = 0
                for end in range(before, min(length, before + MAX_RUN_LENGTH)):
                    letters |= cast(uint64_t, word[end]) << 8 * (end - before)
                    run_info = _find_run_info(run_infos, count, letters)
                    if run_info.letters:
                        _record_occurrence(run_info, word, before, end, length - 1 - end)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _record_occurrence(
    run_info: pointer[RunInfo],
    word: pointer[cython.const[uint8_t]],
    before: cython.int,
    end: cython.int,
    after: cython.int,
) -> cython.void:
    run_info.extents[min(before, 7)] |= 1 << min(after, 7)
    if before:
        run_info.neighbours[0] |= letter_bit(word[before - 1])
    if after:
        run_info.neighbours[1] |= letter_bit(word[end + 1])
    if before + after == 1:
        run_info.hooks[after] |= letter_bit(word[end + 1 if after else 0])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_run_info(
    run_infos: pointer[RunInfo], count: uint32_t, letters: uint64_t
) -> pointer[RunInfo]:
    place: uint32_t = run_info_home(letters, count)
    while run_infos[place].letters and run_infos[place].letters != letters:
        place = place + 1 if place + 1 < count else 0
    return run_infos + place


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _length(word: pointer[cython.const[uint8_t]]) -> cython.int:
    length: cython.int = 0
    while word[length]:
        length += 1
    return length
