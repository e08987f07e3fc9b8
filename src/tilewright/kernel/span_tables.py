"""Fills the tables that span search reads. Words come as zero-padded rows of 16 letters."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.tilewright.kernel.model import RACK, Block, Shelf
from cython.cimports.tilewright.kernel.span_keys import (
    LONGEST_BLOCK,
    PADDING,
    SLOT,
    block_home,
    bucket_of,
    hash_of_letter,
    sieve_bits,
    tag_of,
)

BLOCK_SIZE = cython.sizeof(Block)


def shelve_words(
    words: cython.const[uint8_t][:, ::1],
    shelves: cython.const[uint32_t][::1],
    buckets: uint32_t[::1],
    sieve: uint64_t[::1],
    slots: uint8_t[:, ::1],
) -> None:
    """File each word under its letters, and under its letters less any one.

    With empty `slots`, count each bucket's words. Otherwise `buckets` comes holding where each
    bucket ends and is left holding where each starts.
    """
    shelf = cython.cast(pointer[cython.const[Shelf]], cython.address(shelves[0]))
    counting: cython.bint = slots.shape[0] == 0
    hashes = cython.declare(uint32_t[16])
    row: cython.Py_ssize_t
    key: cython.int
    at: cython.int
    with cython.nogil:
        for row in range(words.shape[0]):
            word = cython.address(words[row, 0])
            length = _length(word)
            hashes[0] = 0
            for at in range(length):
                hashes[0] += hash_of_letter(word[at])
            for key in range(length + 1):
                own: Shelf = shelf[2 * length + (key > 0)]
                if key:
                    hashes[key] = hashes[0] - hash_of_letter(word[key - 1])
                bucket = bucket_of(own, hashes[key])
                sieve[bucket >> 3] |= sieve_bits(hashes[key])
                if _filed_already(own, hashes, key):
                    continue
                if counting:
                    buckets[bucket] += 1
                    continue
                buckets[bucket] -= 1
                for at in range(SLOT - 1):
                    slots[buckets[bucket], at] = word[at] if at < length else PADDING
                slots[buckets[bucket], SLOT - 1] = tag_of(hashes[key])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _filed_already(shelf: Shelf, hashes: pointer[uint32_t], key: cython.int) -> cython.bint:
    """True if a search could not tell this key from an earlier one, and would see a word twice."""
    earlier: cython.int
    for earlier in range(1, key):
        same_tag: cython.bint = tag_of(hashes[earlier]) == tag_of(hashes[key])
        if same_tag and bucket_of(shelf, hashes[earlier]) == bucket_of(shelf, hashes[key]):
            return True
    return False


def mark_completions(
    words: cython.const[uint8_t][:, ::1],
    rank_step: cython.const[uint32_t][:, ::1],
    completions: uint32_t[::1],
) -> None:
    """Mark the subracks that spell a word alone or through one letter, with up to two blanks."""
    letters = cython.declare(uint8_t[8])
    rest = cython.declare(uint8_t[8])
    steps = cython.address(rank_step[0, 0])
    table = cython.address(completions[0])
    row: cython.Py_ssize_t
    at: cython.int
    through: cython.int
    with cython.nogil:
        for row in range(words.shape[0]):
            length = _length(cython.address(words[row, 0]))
            if length > RACK + 1:
                continue
            for at in range(length):
                place: cython.int = at
                while place and letters[place - 1] > words[row, at]:
                    letters[place] = letters[place - 1]
                    place -= 1
                letters[place] = words[row, at]
            if length <= RACK:
                _mark(table, steps, letters, length, 1)
            for through in range(length):
                for at in range(length - 1):
                    rest[at] = letters[at + (at >= through)]
                _mark(table, steps, rest, length - 1, 1 << letters[through])


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _mark(
    table: pointer[uint32_t],
    steps: pointer[cython.const[uint32_t]],
    letters: pointer[uint8_t],
    count: cython.int,
    bit: uint32_t,
) -> cython.void:
    one: cython.int
    other: cython.int
    at: cython.int
    for one in range(-1, count):  # the letters that blanks replace; -1 is none
        for other in range(-1, max(one, 0)):
            rank: uint32_t = 0
            size: cython.int = (one >= 0) + (other >= 0)
            for at in range(size):
                rank += steps[at]
            for at in range(count):
                if at != one and at != other:
                    rank += steps[8 * letters[at] + size]
                    size += 1
            table[rank] |= bit


def describe_blocks(
    words: cython.const[uint8_t][:, ::1], kinds: cython.int, table: uint8_t[::1]
) -> None:
    """For each letter and each short word, record how it can lie inside longer words."""
    blocks = cython.cast(pointer[Block], cython.address(table[0]))
    count: uint32_t = table.shape[0] // cython.sizeof(Block)
    letters: uint64_t = 0
    row: cython.Py_ssize_t
    before: cython.int
    end: cython.int
    with cython.nogil:
        for end in range(1, kinds):
            _find(blocks, count, end).letters = end
        for row in range(words.shape[0]):
            if not words[row, LONGEST_BLOCK]:
                memcpy(cython.address(letters), cython.address(words[row, 0]), LONGEST_BLOCK)
                _find(blocks, count, letters).letters = letters
        for row in range(words.shape[0]):
            word = cython.address(words[row, 0])
            length = _length(word)
            for before in range(length):
                letters = 0
                for end in range(before, min(length, before + LONGEST_BLOCK)):
                    letters |= cython.cast(uint64_t, word[end]) << 8 * (end - before)
                    block = _find(blocks, count, letters)
                    if block.letters:
                        _note_place(block, word, before, end, length - 1 - end)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note_place(
    block: pointer[Block],
    word: pointer[cython.const[uint8_t]],
    before: cython.int,
    end: cython.int,
    after: cython.int,
) -> cython.void:
    block.extents[min(before, 7)] |= 1 << min(after, 7)
    if before:
        block.neighbours[0] |= 1 << word[before - 1]
    if after:
        block.neighbours[1] |= 1 << word[end + 1]
    if before + after == 1:
        block.hooks[after] |= 1 << word[end + 1 if after else 0]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find(blocks: pointer[Block], count: uint32_t, letters: uint64_t) -> pointer[Block]:
    place: uint32_t = block_home(letters, count)
    while blocks[place].letters and blocks[place].letters != letters:
        place = place + 1 if place + 1 < count else 0
    return blocks + place


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _length(word: pointer[cython.const[uint8_t]]) -> cython.int:
    length: cython.int = 0
    while word[length]:
        length += 1
    return length
