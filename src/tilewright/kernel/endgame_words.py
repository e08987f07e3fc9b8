"""Finds the words that an endgame's tiles could ever put on its board, whatever crosses them."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.arcs import child, leads_to
from cython.cimports.tilewright.kernel.chance import scramble
from cython.cimports.tilewright.kernel.endgame_model import Graph
from cython.cimports.tilewright.kernel.finder import Kit, read_grid
from cython.cimports.tilewright.kernel.machine import is_set, lowest_bit
from cython.cimports.tilewright.kernel.model import (
    ENDS_WORD,
    FORWARD_ROOT,
    GADDAG_ROOT,
    LETTER,
    SIDE,
    Grid,
)

WALL = cython.declare(cython.const[cython.int], 255)

Gleaner = cython.struct(
    graph=Graph,
    line=uint8_t[28],  # letters and walls, from place 1
    word=uint8_t[28],
    counts=uint8_t[64],
    held=uint64_t,
    anchor=cython.int,
    words=pointer[uint8_t],
    count=cython.size_t,
    capacity=cython.size_t,
    seen=pointer[uint64_t],
    halt=pointer[cython.const[uint8_t]],
)


def list_possible_words(
    kit: Kit,
    nodes: cython.const[uint32_t][::1],
    followers: cython.const[uint64_t][::1],
    board: bytes,
    tiles: bytes,
    words: uint8_t[:, ::1],
    seen: uint64_t[::1],
    halt: cython.const[uint8_t][::1],
) -> int:
    """Fill rows of `words`, SIDE wide, and return how many: all of them if they did not suffice
    or the work was halted. `seen` is twice as long, and both start as zeros."""
    grid = cython.declare(Grid)
    read_grid(cython.address(grid), board)
    gleaner = cython.declare(Gleaner)
    memset(cython.address(gleaner), 0, cython.sizeof(Gleaner))
    gleaner.graph = Graph(cython.address(nodes[0]), cython.address(followers[0]))
    gleaner.words, gleaner.capacity = cython.address(words[0, 0]), words.shape[0]
    gleaner.seen, gleaner.halt = cython.address(seen[0]), cython.address(halt[0])
    tile: cython.int
    for tile in tiles:
        gleaner.counts[tile] += 1
        gleaner.held |= cython.cast(uint64_t, 1) << tile
    equipment = cython.address(kit.equipment)
    lane: cython.int
    place: cython.int
    with cython.nogil:
        gleaner.line[SIDE + 1] = WALL
        _go_right(cython.address(gleaner), 1, 1, FORWARD_ROOT)
        for lane in range(equipment.rows + equipment.columns):
            memset(gleaner.line, WALL, cython.sizeof(gleaner.line))
            down: cython.bint = lane >= equipment.rows
            for place in range(equipment.rows if down else equipment.columns):
                row: cython.int = place if down else lane
                column: cython.int = lane - equipment.rows if down else place
                if equipment.word_premium[row][column]:
                    gleaner.line[place + 1] = grid.tiles[row][column] & LETTER
            for place in range(1, SIDE + 1):
                if _has_tile(gleaner.line[place]) and not _has_tile(gleaner.line[place + 1]):
                    gleaner.anchor = place
                    _go_left(cython.address(gleaner), place, GADDAG_ROOT)
    return gleaner.capacity if is_set(gleaner.halt) else gleaner.count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _go_left(gleaner: pointer[Gleaner], place: cython.int, node: uint32_t) -> cython.void:
    """A word is found from the first run of tiles in it."""
    graph = cython.address(gleaner.graph)
    while _has_tile(gleaner.line[place]):
        if not leads_to(graph, node, gleaner.line[place]):
            return
        node = child(graph, node, gleaner.line[place])
        gleaner.word[place] = gleaner.line[place]
        place -= 1
    if graph.nodes[node] & ENDS_WORD:
        _note(gleaner, place + 1, gleaner.anchor + 1)
    if leads_to(graph, node, 0):
        _go_right(gleaner, place + 1, gleaner.anchor + 1, child(graph, node, 0))
    if gleaner.line[place] or _has_tile(gleaner.line[place - 1]):
        return
    untried: uint64_t = _playable(gleaner, node)
    while untried:
        letter: cython.int = lowest_bit(untried)
        untried &= untried - 1
        tile: cython.int = _take(gleaner, letter, place)
        _go_left(gleaner, place - 1, child(graph, node, letter))
        _put_back(gleaner, tile)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _go_right(
    gleaner: pointer[Gleaner], first: cython.int, place: cython.int, node: uint32_t
) -> cython.void:
    graph = cython.address(gleaner.graph)
    while _has_tile(gleaner.line[place]):
        if not leads_to(graph, node, gleaner.line[place]):
            return
        node = child(graph, node, gleaner.line[place])
        gleaner.word[place] = gleaner.line[place]
        place += 1
    if graph.nodes[node] & ENDS_WORD:
        _note(gleaner, first, place)
    untried: uint64_t = 0 if gleaner.line[place] else _playable(gleaner, node)
    while untried:
        letter: cython.int = lowest_bit(untried)
        untried &= untried - 1
        tile: cython.int = _take(gleaner, letter, place)
        _go_right(gleaner, first, place + 1, child(graph, node, letter))
        _put_back(gleaner, tile)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _playable(gleaner: pointer[Gleaner], node: uint32_t) -> uint64_t:
    if gleaner.count == gleaner.capacity or is_set(gleaner.halt):
        return 0
    letters: uint64_t = gleaner.graph.followers[node] >> 1 << 1
    return letters if gleaner.counts[0] else letters & gleaner.held


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _take(gleaner: pointer[Gleaner], letter: cython.int, place: cython.int) -> cython.int:
    """A blank is taken only when the letter has run out."""
    tile: cython.int = letter if gleaner.counts[letter] else 0
    gleaner.word[place] = letter
    gleaner.counts[tile] -= 1
    gleaner.held ^= cython.cast(uint64_t, gleaner.counts[tile] == 0) << tile
    return tile


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_back(gleaner: pointer[Gleaner], tile: cython.int) -> cython.void:
    gleaner.counts[tile] += 1
    gleaner.held |= cython.cast(uint64_t, 1) << tile


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note(gleaner: pointer[Gleaner], first: cython.int, end: cython.int) -> cython.void:
    key: uint64_t = 1 << 30
    at: cython.int
    for at in range(first, end):
        key = scramble(key + gleaner.word[at])
    slot: cython.size_t = key % (2 * gleaner.capacity)
    while gleaner.seen[slot] and gleaner.seen[slot] != key:
        slot = (slot + 1) % (2 * gleaner.capacity)
    if not gleaner.seen[slot] and gleaner.count < gleaner.capacity:
        gleaner.seen[slot] = key
        memcpy(gleaner.words + gleaner.count * SIDE, gleaner.word + first, end - first)
        gleaner.count += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_tile(square: cython.int) -> cython.bint:
    return square != 0 and square != WALL
