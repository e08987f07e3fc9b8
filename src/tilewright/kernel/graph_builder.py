"""Builds a minimal word graph: a forward graph and, if asked, a GADDAG that shares its nodes.

The paths are sorted one letter at a time, and each list of siblings is stored only once. DOG is
in the GADDAG as GOD, OD>G and D>OG, where > is letter 0.
"""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcmp, memcpy, memset
from cython.cimports.tilewright.kernel.model import (
    CHILD_SHIFT,
    ENDS_WORD,
    FORWARD_ROOT,
    GADDAG_ROOT,
    LAST_SIBLING,
    MAX_KINDS,
)

# A path packs a word's row number above five bits that say how many letters are read backwards.
GraphBuilder = cython.struct(
    words=pointer[cython.const[uint8_t]],
    lengths=pointer[cython.const[uint8_t]],
    width=cython.size_t,
    paths=pointer[uint32_t],
    spare=pointer[uint32_t],
    nodes=pointer[uint32_t],
    count=uint32_t,
    capacity=uint32_t,
    seen=pointer[uint32_t],
    seen_size=uint32_t,
    full=cython.bint,
)


def build_graph(
    words: cython.const[uint8_t][:, ::1],
    lengths: cython.const[uint8_t][::1],
    with_gaddag: cython.bint,
    nodes: uint32_t[::1],
    seen: uint32_t[::1],
    paths: uint32_t[:, ::1],
) -> int:
    """Fill `nodes` and return how many were used, or 0 if they did not suffice.

    `seen` is zeroed and longer than `nodes`. `paths` is two rows with room for every letter.
    """
    builder = declare(GraphBuilder)
    builder.words, builder.width = address(words[0, 0]), words.shape[1]
    builder.lengths = address(lengths[0])
    builder.paths, builder.spare = address(paths[0, 0]), address(paths[1, 0])
    builder.nodes, builder.capacity = address(nodes[0]), nodes.shape[0]
    builder.seen, builder.seen_size = address(seen[0]), seen.shape[0]
    builder.count, builder.full = 2 if with_gaddag else 1, False
    rows: uint32_t = words.shape[0]
    row: uint32_t
    backwards: uint32_t
    with cython.nogil:
        for row in range(rows):
            builder.paths[row] = row << 5
        root: uint32_t = _build_siblings(address(builder), 0, rows, 0)
        nodes[FORWARD_ROOT] = root << CHILD_SHIFT | LAST_SIBLING
        if with_gaddag:
            count: uint32_t = 0
            for row in range(rows):
                for backwards in range(1, lengths[row] + 1):
                    builder.paths[count] = row << 5 | backwards
                    count += 1
            root = _build_siblings(address(builder), 0, count, 0)
            nodes[GADDAG_ROOT] = root << CHILD_SHIFT | LAST_SIBLING
    return 0 if builder.full else builder.count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _build_siblings(
    builder: pointer[GraphBuilder], first: uint32_t, end: uint32_t, depth: cython.int
) -> uint32_t:
    """Build the subgraph for these paths' letters from `depth` on, and return its first node."""
    if first == end or builder.full:
        return 0
    listed = declare(uint32_t[64])
    if end - first == 1:
        path: uint32_t = builder.paths[first]
        listed[0] = _letter(builder, path, depth) | LAST_SIBLING
        if _length(builder, path) == depth + 1:
            listed[0] |= ENDS_WORD
        else:
            listed[0] |= _build_siblings(builder, first, end, depth + 1) << CHILD_SHIFT
        return _intern(builder, listed, 1)
    ends = declare(uint32_t[65])
    _sort_by_letter(builder, first, end, depth, ends)
    count: cython.int = 0
    letter: cython.int
    at: uint32_t
    for letter in range(MAX_KINDS):
        if ends[letter] == first:
            continue
        node: uint32_t = letter
        longer: uint32_t = first
        for at in range(first, ends[letter]):
            if _length(builder, builder.paths[at]) == depth + 1:
                node |= ENDS_WORD
            else:
                builder.paths[longer] = builder.paths[at]
                longer += 1
        listed[count] = node | _build_siblings(builder, first, longer, depth + 1) << CHILD_SHIFT
        count += 1
        first = ends[letter]
    listed[count - 1] |= LAST_SIBLING
    return _intern(builder, listed, count)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sort_by_letter(
    builder: pointer[GraphBuilder],
    first: uint32_t,
    end: uint32_t,
    depth: cython.int,
    ends: pointer[uint32_t],
) -> cython.void:
    memset(ends, 0, (MAX_KINDS + 1) * sizeof(uint32_t))
    ends[0] = first
    at: uint32_t
    letter: cython.int
    for at in range(first, end):
        builder.spare[at] = builder.paths[at]
        ends[_letter(builder, builder.paths[at], depth) + 1] += 1
    for letter in range(MAX_KINDS):
        ends[letter + 1] += ends[letter]
    for at in range(first, end):
        letter = _letter(builder, builder.spare[at], depth)
        builder.paths[ends[letter]] = builder.spare[at]
        ends[letter] += 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _intern(
    builder: pointer[GraphBuilder], listed: pointer[uint32_t], count: cython.int
) -> uint32_t:
    if builder.count + count > builder.capacity:
        builder.full = True
        return 0
    mixed: uint64_t = 0
    at: cython.int
    for at in range(count):
        mixed = (mixed ^ mixed >> 29 ^ listed[at]) * cast(uint64_t, 0x1E3779B97F4A7C15)
    place: uint32_t = (mixed >> 32) * builder.seen_size >> 32
    size: cython.size_t = count * sizeof(uint32_t)
    while builder.seen[place]:
        if memcmp(builder.nodes + builder.seen[place], listed, size) == 0:
            return builder.seen[place]
        place = (place + 1) % builder.seen_size
    builder.seen[place] = builder.count
    memcpy(builder.nodes + builder.count, listed, size)
    builder.count += count
    return builder.seen[place]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _letter(builder: pointer[GraphBuilder], path: uint32_t, depth: cython.int) -> cython.int:
    word = builder.words + (path >> 5) * builder.width
    backwards: cython.int = path & 31
    if not backwards:
        return word[depth]
    if depth < backwards:
        return word[backwards - 1 - depth]
    return 0 if depth == backwards else word[depth - 1]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _length(builder: pointer[GraphBuilder], path: uint32_t) -> cython.int:
    length: cython.int = builder.lengths[path >> 5]
    backwards: cython.int = path & 31
    return length + (0 < backwards < length)
