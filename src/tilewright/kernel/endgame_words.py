"""Finds the words that an endgame's tiles could ever put on its board, ignoring cross words."""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.tilewright.kernel.endgame_model import Graph
from cython.cimports.tilewright.kernel.graph_walk import child, has_child
from cython.cimports.tilewright.kernel.intrinsics import is_set, lowest_bit
from cython.cimports.tilewright.kernel.model import (
    ENDS_WORD,
    FORWARD_ROOT,
    GADDAG_ROOT,
    LETTER,
    MAX_SIDE,
    Grid,
)
from cython.cimports.tilewright.kernel.movegen import MoveGenTables, read_grid
from cython.cimports.tilewright.kernel.rng import mix_bits

WALL = declare(cython.const[cython.int], 255)

WordCollector = cython.struct(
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
    tables: MoveGenTables,
    nodes: cython.const[uint32_t][::1],
    child_letters: cython.const[uint64_t][::1],
    board: bytes,
    tiles: bytes,
    words: uint8_t[:, ::1],
    seen: uint64_t[::1],
    halt: cython.const[uint8_t][::1],
) -> int:
    """Write the words that `tiles` could form on `board` to `words`, and return their number.

    Each row of `words` is MAX_SIDE wide. If the rows run out or the work is halted, return
    `len(words)`. `seen` is twice as long as `words`, and both start as zeros.
    """
    grid = declare(Grid)
    read_grid(address(grid), board)
    collector = declare(WordCollector)
    memset(address(collector), 0, sizeof(WordCollector))
    collector.graph = Graph(address(nodes[0]), address(child_letters[0]))
    collector.words, collector.capacity = address(words[0, 0]), words.shape[0]
    collector.seen, collector.halt = address(seen[0]), address(halt[0])
    tile: cython.int
    for tile in tiles:
        collector.counts[tile] += 1
        collector.held |= cast(uint64_t, 1) << tile
    equipment = address(tables.equipment)
    line: cython.int
    place: cython.int
    with cython.nogil:
        collector.line[MAX_SIDE + 1] = WALL
        _go_right(address(collector), 1, 1, FORWARD_ROOT)
        for line in range(equipment.rows + equipment.columns):
            memset(collector.line, WALL, sizeof(collector.line))
            down: cython.bint = line >= equipment.rows
            for place in range(equipment.rows if down else equipment.columns):
                row: cython.int = place if down else line
                column: cython.int = line - equipment.rows if down else place
                if equipment.word_premium[row][column]:
                    collector.line[place + 1] = grid.tiles[row][column] & LETTER
            for place in range(1, MAX_SIDE + 1):
                if _has_tile(collector.line[place]) and not _has_tile(collector.line[place + 1]):
                    collector.anchor = place
                    _go_left(address(collector), place, GADDAG_ROOT)
    return collector.capacity if is_set(collector.halt) else collector.count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _go_left(collector: pointer[WordCollector], place: cython.int, node: uint32_t) -> cython.void:
    """Extend a word leftwards. Each word is found from the leftmost board tiles that it uses."""
    graph = address(collector.graph)
    while _has_tile(collector.line[place]):
        if not has_child(graph, node, collector.line[place]):
            return
        node = child(graph, node, collector.line[place])
        collector.word[place] = collector.line[place]
        place -= 1
    if graph.nodes[node] & ENDS_WORD:
        _add_word(collector, place + 1, collector.anchor + 1)
    if has_child(graph, node, 0):
        _go_right(collector, place + 1, collector.anchor + 1, child(graph, node, 0))
    if collector.line[place] or _has_tile(collector.line[place - 1]):
        return
    untried: uint64_t = _playable(collector, node)
    while untried:
        letter: cython.int = lowest_bit(untried)
        untried &= untried - 1
        tile: cython.int = _take(collector, letter, place)
        _go_left(collector, place - 1, child(graph, node, letter))
        _put_back(collector, tile)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _go_right(
    collector: pointer[WordCollector], first: cython.int, place: cython.int, node: uint32_t
) -> cython.void:
    graph = address(collector.graph)
    while _has_tile(collector.line[place]):
        if not has_child(graph, node, collector.line[place]):
            return
        node = child(graph, node, collector.line[place])
        collector.word[place] = collector.line[place]
        place += 1
    if graph.nodes[node] & ENDS_WORD:
        _add_word(collector, first, place)
    untried: uint64_t = 0 if collector.line[place] else _playable(collector, node)
    while untried:
        letter: cython.int = lowest_bit(untried)
        untried &= untried - 1
        tile: cython.int = _take(collector, letter, place)
        _go_right(collector, first, place + 1, child(graph, node, letter))
        _put_back(collector, tile)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _playable(collector: pointer[WordCollector], node: uint32_t) -> uint64_t:
    if collector.count == collector.capacity or is_set(collector.halt):
        return 0
    letters: uint64_t = collector.graph.child_letters[node] >> 1 << 1
    return letters if collector.counts[0] else letters & collector.held


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _take(collector: pointer[WordCollector], letter: cython.int, place: cython.int) -> cython.int:
    """Put a letter on a square, and return the tile used, which is a blank if no other is left."""
    tile: cython.int = letter if collector.counts[letter] else 0
    collector.word[place] = letter
    collector.counts[tile] -= 1
    collector.held ^= cast(uint64_t, collector.counts[tile] == 0) << tile
    return tile


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_back(collector: pointer[WordCollector], tile: cython.int) -> cython.void:
    collector.counts[tile] += 1
    collector.held |= cast(uint64_t, 1) << tile


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_word(collector: pointer[WordCollector], first: cython.int, end: cython.int) -> cython.void:
    key: uint64_t = 1 << 30
    at: cython.int
    for at in range(first, end):
        key = mix_bits(key + collector.word[at])
    slot: cython.size_t = key % (2 * collector.capacity)
    while collector.seen[slot] and collector.seen[slot] != key:
        slot = (slot + 1) % (2 * collector.capacity)
    if not collector.seen[slot] and collector.count < collector.capacity:
        collector.seen[slot] = key
        memcpy(collector.words + collector.count * MAX_SIDE, collector.word + first, end - first)
        collector.count += 1


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _has_tile(square: cython.int) -> cython.bint:
    return square != 0 and square != WALL
