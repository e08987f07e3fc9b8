"""Generates an endgame's plays one row or column at a time, and caches them by that line's hash.

A play changes only a few lines, and the plays for their new states are mostly cached already. That
is also why pruning the word list gains little.
"""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.endgame_line_bounds import bound_line
from cython.cimports.tilewright.kernel.endgame_model import (
    NO_GAIN,
    RECENT_RACKS,
    Cell,
    EndgameBoard,
    EndgameRack,
    Graph,
    Placement,
    PlayCache,
    PlayList,
    tile_signature,
)
from cython.cimports.tilewright.kernel.graph_walk import child, has_child
from cython.cimports.tilewright.kernel.intrinsics import lowest_bit, prefetch
from cython.cimports.tilewright.kernel.model import DESIGNATED, ENDS_WORD, GADDAG_ROOT, LETTER, RACK

LineWalk = cython.struct(
    graph=Graph,
    lists=pointer[PlayCache],
    found=pointer[PlayList],
    board=pointer[cython.const[EndgameBoard]],
    cells=pointer[cython.const[Cell]],
    rack_bits=uint8_t[64],  # for each kind of tile, its places on the rack
    placed=uint8_t[32],
    whole=cython.int,
    line=cython.int,
    anchor=cython.int,
    barred=uint32_t,  # squares whose plays were found from an earlier anchor
)


def get_play_lists(
    lists: pointer[PlayCache],
    board: pointer[cython.const[EndgameBoard]],
    rack: pointer[cython.const[EndgameRack]],
    side: cython.int,
) -> pointer[cython.const[PlayList]]:
    """Return a rack's plays in each row and column, valid until the next call for this side."""
    return _look_up_lines(lists, board, rack, side, False)


def get_play_bounds(
    lists: pointer[PlayCache],
    board: pointer[cython.const[EndgameBoard]],
    rack: pointer[cython.const[EndgameRack]],
    side: cython.int,
) -> pointer[cython.const[PlayList]]:
    """Do as `get_play_lists` does, but leave unlisted any line whose plays are not cached."""
    return _look_up_lines(lists, board, rack, side, True)


def complete_play_list(
    lists: pointer[PlayCache],
    board: pointer[cython.const[EndgameBoard]],
    rack: pointer[cython.const[EndgameRack]],
    side: cython.int,
    line: cython.int,
) -> cython.void:
    """List the plays of a line that `get_play_bounds` has just left unlisted."""
    walk = declare(LineWalk)
    _load_rack(address(walk), lists, board, rack)
    found = address(lists.recent[side][rack.hash % RECENT_RACKS][line])
    found.key = board.hashes[side][line] + rack.hash
    _list_line(address(walk), line, found, rack.letters)
    lists.index[found.key & lists.index_mask] = found[0]


def clear_play_cache(lists: pointer[PlayCache]) -> cython.void:
    memset(lists.recent, 0, sizeof(lists.recent))
    memset(lists.index, 0, (lists.index_mask + 1) * sizeof(PlayList))
    lists.used, lists.full = 0, False


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _look_up_lines(
    lists: pointer[PlayCache],
    board: pointer[cython.const[EndgameBoard]],
    rack: pointer[cython.const[EndgameRack]],
    side: cython.int,
    bounds_suffice: cython.bint,
) -> pointer[cython.const[PlayList]]:
    recent = address(lists.recent[side][rack.hash % RECENT_RACKS][0])
    hashes = address(board.hashes[side][0])
    stale: uint64_t = 0
    line: cython.int
    for line in range(board.line_count):
        stale |= cast(uint64_t, recent[line].key != hashes[line] + rack.hash) << line
    opening: cython.bint = board.empty and not board.change_count
    if opening:  # the hashes omit the opening square
        stale = ~cast(uint64_t, 0) >> 64 - board.line_count
    waiting: uint64_t = stale
    while waiting:
        prefetch(lists.index + ((hashes[lowest_bit(waiting)] + rack.hash) & lists.index_mask))
        waiting &= waiting - 1
    walk = declare(LineWalk)
    walk.whole = 0
    while stale:
        line = lowest_bit(stale)
        stale &= stale - 1
        lists.steps += 1
        key: uint64_t = hashes[line] + rack.hash + opening
        found = lists.index + (key & lists.index_mask)
        if found.key != key and bounds_suffice and not opening:
            found.key = key
            bound_line(board, rack, line, found)
            lists.steps += 1
        elif found.key != key or (found.unlisted and not bounds_suffice):
            if not walk.whole:
                _load_rack(address(walk), lists, board, rack)
            found.key = key
            _list_line(address(walk), line, found, rack.letters)
        recent[line] = found[0]
        if found.unlisted:
            recent[line].key = 0  # so that the next call looks it up again
    return recent


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _load_rack(
    walk: pointer[LineWalk],
    lists: pointer[PlayCache],
    board: pointer[cython.const[EndgameBoard]],
    rack: pointer[cython.const[EndgameRack]],
) -> cython.void:
    walk.graph, walk.lists, walk.board = board.graph, lists, board
    walk.whole = (1 << rack.size) - 1
    memset(walk.rack_bits, 0, sizeof(walk.rack_bits))
    place: cython.int
    for place in range(rack.size):
        walk.rack_bits[rack.tiles[place]] |= 1 << place


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_line(
    walk: pointer[LineWalk], line: cython.int, found: pointer[PlayList], letters: uint64_t
) -> cython.void:
    """List the plays in one row or column, finding each once from the first anchor it covers.

    An anchor is the last of some adjacent tiles, or an empty square with a cross word.
    """
    board = walk.board
    found.first, found.count, found.outs, found.unlisted = walk.lists.used, 0, 0, False
    found.best_out = found.best_other = NO_GAIN
    walk.line, walk.found, walk.cells = line, found, board.lines[line].cells
    occupied: uint32_t = board.lines[line].occupied
    lone: uint32_t = board.lines[line].crossed & ~(occupied << 1 | occupied >> 1)
    if board.empty and not board.change_count:
        if line == board.equipment.start_row:
            lone = 2 << board.equipment.start_column
        elif line == board.rows + board.equipment.start_column and not board.equipment.symmetric:
            lone = 2 << board.equipment.start_row
    anchors: uint32_t = lone | occupied & ~(occupied >> 1)
    walk.barred = lone | occupied << 1 & ~occupied
    on_rack: uint64_t = 0
    kind: cython.int
    if walk.rack_bits[0]:
        for kind in range(1, board.equipment.kinds):
            on_rack |= cast(uint64_t, walk.rack_bits[kind] != 0) << kind
    else:
        on_rack = letters
    while anchors:
        walk.anchor = lowest_bit(anchors)
        anchors &= anchors - 1
        _go_left(walk, walk.anchor, GADDAG_ROOT, walk.whole, on_rack, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _go_left(
    walk: pointer[LineWalk],
    place: cython.int,
    node: uint32_t,
    rack: cython.int,
    on_rack: uint64_t,
    squares: uint32_t,
) -> cython.void:
    """Extend the word leftwards onto `place`. The word so far starts just after that square."""
    graph, cells = address(walk.graph), walk.cells
    while cells[place].tile:
        if not has_child(graph, node, cells[place].tile & LETTER):
            return
        node = child(graph, node, cells[place].tile & LETTER)
        place -= 1
    if place < walk.anchor:
        if graph.nodes[node] & ENDS_WORD and squares:
            _add_play(walk, place + 1, walk.anchor + 1, rack, squares)
        if has_child(graph, node, 0) and rack and cells[walk.anchor + 1].allowed:
            _go_right(
                walk, place + 1, walk.anchor + 1, child(graph, node, 0), rack, on_rack, squares
            )
        if walk.barred >> place & 1:
            return
    possible: uint64_t = graph.child_letters[node] & cells[place].allowed
    untried: uint64_t = possible & on_rack
    squares |= 1 << place
    while untried:
        letter: cython.int = lowest_bit(untried)
        untried &= untried - 1
        tiles: cython.int = walk.rack_bits[letter] & rack
        left: uint64_t = on_rack ^ cast(uint64_t, (tiles & tiles - 1) == 0) << letter
        walk.placed[place] = letter
        _go_left(walk, place - 1, child(graph, node, letter), rack ^ tiles & -tiles, left, squares)
    tiles = walk.rack_bits[0] & rack
    while tiles and possible:
        letter = lowest_bit(possible)
        possible &= possible - 1
        walk.placed[place] = letter | DESIGNATED
        _go_left(
            walk, place - 1, child(graph, node, letter), rack ^ tiles & -tiles, on_rack, squares
        )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _go_right(
    walk: pointer[LineWalk],
    first: cython.int,
    place: cython.int,
    node: uint32_t,
    rack: cython.int,
    on_rack: uint64_t,
    squares: uint32_t,
) -> cython.void:
    """Try each tile on the empty square at `place`, and read on through the tiles after it."""
    graph, cells = address(walk.graph), walk.cells
    possible: uint64_t = graph.child_letters[node] & cells[place].allowed
    blanks: cython.int = walk.rack_bits[0] & rack
    untried: uint64_t = possible & on_rack
    designated: cython.int = 0
    squares |= 1 << place
    while True:
        if not untried:
            if designated or not blanks or not possible:
                return
            untried, designated = possible, DESIGNATED
        letter: cython.int = lowest_bit(untried)
        untried &= untried - 1
        after: uint32_t = child(graph, node, letter)
        end: cython.int = place + 1
        while cells[end].tile and has_child(graph, after, cells[end].tile & LETTER):
            after = child(graph, after, cells[end].tile & LETTER)
            end += 1
        if cells[end].tile:
            continue
        tiles: cython.int = blanks if designated else walk.rack_bits[letter] & rack
        last_one: cython.bint = not designated and (tiles & tiles - 1) == 0
        left: uint64_t = on_rack ^ cast(uint64_t, last_one) << letter
        kept: cython.int = rack ^ tiles & -tiles
        walk.placed[place] = letter | designated
        if graph.nodes[after] & ENDS_WORD:
            _add_play(walk, first, end, kept, squares)
        playable: uint64_t = ~cast(uint64_t, 0) if walk.rack_bits[0] & kept else left
        if graph.child_letters[after] & cells[end].allowed & playable:
            _go_right(walk, first, end, after, kept, left, squares)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add_play(
    walk: pointer[LineWalk], first: cython.int, end: cython.int, kept: cython.int, squares: uint32_t
) -> cython.void:
    board, lists = walk.board, walk.lists
    down: cython.bint = walk.line >= board.rows
    if down and not squares & squares - 1 and walk.cells[lowest_bit(squares)].crossed:
        return  # this one-tile play is also listed across
    if lists.used == lists.capacity:
        lists.full = True
        return
    play = declare(Placement)
    memset(address(play), 0, sizeof(Placement))
    size: cython.int = 0
    word: cython.int = 0
    multiplier: cython.int = 1
    place: cython.int
    for place in range(first, end):
        cell = walk.cells + place
        tile: cython.int = cell.tile or walk.placed[place]
        points: cython.int = board.equipment.points[tile] if tile < DESIGNATED else 0
        if cell.tile:
            word += points
            continue
        word += points * cell.letter_premium
        multiplier *= cell.word_premium
        cross_word: cython.int = cell.cross_points + points * cell.letter_premium
        play.gain += 2 * points + cell.crossed * cross_word * cell.word_premium
        row: cython.int = place - 1 if down else walk.line
        play.signature += tile_signature(row, walk.line - board.rows if down else place - 1, tile)
        play.tiles[size] = tile
        size += 1
    play.gain += word * multiplier + (board.equipment.bingo_bonus if size == RACK else 0)
    play.squares, play.subrack, play.line, play.size = squares, walk.whole ^ kept, walk.line, size
    _store_play(lists, walk.found, address(play), not kept)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _store_play(
    lists: pointer[PlayCache], found: pointer[PlayList], play: pointer[Placement], out: cython.bint
) -> cython.void:
    plays = lists.plays + found.first
    at: uint32_t
    if out:
        found.best_out = max(found.best_out, play.gain)
        for at in range(found.outs):
            if plays[at].squares == play.squares:  # both end the game, so keep the better
                if play.gain > plays[at].gain:
                    plays[at] = play[0]
                return
        plays[found.count] = plays[found.outs]
        plays[found.outs] = play[0]
        found.outs += 1
    else:
        found.best_other = max(found.best_other, play.gain)
        plays[found.count] = play[0]
    found.count += 1
    lists.used += 1
    lists.steps += 2
