"""Lists a rack's plays lane by lane. A lane is searched once for each state that it takes, so a
play on the board costs new lists only in the lanes that it changes, and mostly not even there."""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.arcs import child, leads_to
from cython.cimports.tilewright.kernel.endgame_model import (
    NEVER,
    RECENT_RACKS,
    Graph,
    LaneBoard,
    Lists,
    Placement,
    PlayList,
    Rack,
    Spot,
    tile_signature,
)
from cython.cimports.tilewright.kernel.machine import lowest_bit, prefetch
from cython.cimports.tilewright.kernel.model import (
    DESIGNATED,
    ENDS_WORD,
    GADDAG_ROOT,
    LETTER,
    RACK,
)

Walk = cython.struct(
    graph=Graph,
    lists=pointer[Lists],
    found=pointer[PlayList],
    board=pointer[cython.const[LaneBoard]],
    spots=pointer[cython.const[Spot]],
    holders=uint8_t[64],  # by kind of tile, its places on the rack
    placed=uint8_t[32],
    whole=cython.int,
    lane=cython.int,
    anchor=cython.int,
    barred=uint32_t,  # squares whose plays were found from an earlier anchor
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def lists_for(
    lists: pointer[Lists],
    board: pointer[cython.const[LaneBoard]],
    rack: pointer[cython.const[Rack]],
    side: cython.int,
) -> pointer[cython.const[PlayList]]:
    """One for each lane. They hold until this side's lists are next asked for."""
    recent = cython.address(lists.recent[side][rack.hash % RECENT_RACKS][0])
    hashes = cython.address(board.hashes[side][0])
    stale: uint64_t = 0
    lane: cython.int
    for lane in range(board.lane_count):
        stale |= cython.cast(uint64_t, recent[lane].key != hashes[lane] + rack.hash) << lane
    if board.empty and not board.change_count:  # the opening square is in no hash
        stale = ~cython.cast(uint64_t, 0) >> 64 - board.lane_count
    waiting: uint64_t = stale
    while waiting:
        prefetch(lists.index + ((hashes[lowest_bit(waiting)] + rack.hash) & lists.index_mask))
        waiting &= waiting - 1
    walk = cython.declare(Walk)
    walk.whole = 0
    while stale:
        lane = lowest_bit(stale)
        stale &= stale - 1
        lists.steps += 1
        key: uint64_t = hashes[lane] + rack.hash + (board.empty and not board.change_count)
        found = lists.index + (key & lists.index_mask)
        if found.key != key:
            if not walk.whole:
                _take_up_rack(cython.address(walk), lists, board, rack)
            found.key = key
            _list_lane(cython.address(walk), lane, found, rack.letters)
        recent[lane] = found[0]
    return recent


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def forget_lists(lists: pointer[Lists]) -> cython.void:
    memset(lists.recent, 0, cython.sizeof(lists.recent))
    memset(lists.index, 0, (lists.index_mask + 1) * cython.sizeof(PlayList))
    lists.used, lists.full = 0, False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _take_up_rack(
    walk: pointer[Walk],
    lists: pointer[Lists],
    board: pointer[cython.const[LaneBoard]],
    rack: pointer[cython.const[Rack]],
) -> cython.void:
    walk.graph, walk.lists, walk.board = board.graph, lists, board
    walk.whole = (1 << rack.size) - 1
    memset(walk.holders, 0, cython.sizeof(walk.holders))
    place: cython.int
    for place in range(rack.size):
        walk.holders[rack.tiles[place]] |= 1 << place


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _list_lane(
    walk: pointer[Walk], lane: cython.int, found: pointer[PlayList], letters: uint64_t
) -> cython.void:
    """Each play is found from its first anchor: the last tile of a run, or a crossed square."""
    board = walk.board
    found.first, found.count, found.outs = walk.lists.used, 0, 0
    found.best_out = found.best_other = NEVER
    walk.lane, walk.found, walk.spots = lane, found, board.lanes[lane].spots
    occupied: uint32_t = board.lanes[lane].occupied
    lone: uint32_t = board.lanes[lane].crossed & ~(occupied << 1 | occupied >> 1)
    if board.empty and not board.change_count:
        if lane == board.equipment.start_row:
            lone = 2 << board.equipment.start_column
        elif lane == board.rows + board.equipment.start_column and not board.equipment.symmetric:
            lone = 2 << board.equipment.start_row
    anchors: uint32_t = lone | occupied & ~(occupied >> 1)
    walk.barred = lone | occupied << 1 & ~occupied
    held: uint64_t = 0
    kind: cython.int
    if walk.holders[0]:
        for kind in range(1, board.equipment.kinds):
            held |= cython.cast(uint64_t, walk.holders[kind] != 0) << kind
    else:
        held = letters
    while anchors:
        walk.anchor = lowest_bit(anchors)
        anchors &= anchors - 1
        _go_left(walk, walk.anchor, GADDAG_ROOT, walk.whole, held, 0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _go_left(
    walk: pointer[Walk],
    place: cython.int,
    node: uint32_t,
    rack: cython.int,
    held: uint64_t,
    squares: uint32_t,
) -> cython.void:
    """`place` is the next square to read, and the word so far starts just after it."""
    graph, spots = cython.address(walk.graph), walk.spots
    while spots[place].tile:
        if not leads_to(graph, node, spots[place].tile & LETTER):
            return
        node = child(graph, node, spots[place].tile & LETTER)
        place -= 1
    if place < walk.anchor:
        if graph.nodes[node] & ENDS_WORD and squares:
            _add(walk, place + 1, walk.anchor + 1, rack, squares)
        if leads_to(graph, node, 0) and rack and spots[walk.anchor + 1].allowed:
            _go_right(walk, place + 1, walk.anchor + 1, child(graph, node, 0), rack, held, squares)
        if walk.barred >> place & 1:
            return
    possible: uint64_t = graph.followers[node] & spots[place].allowed
    untried: uint64_t = possible & held
    squares |= 1 << place
    while untried:
        letter: cython.int = lowest_bit(untried)
        untried &= untried - 1
        tiles: cython.int = walk.holders[letter] & rack
        left: uint64_t = held ^ cython.cast(uint64_t, (tiles & tiles - 1) == 0) << letter
        walk.placed[place] = letter
        _go_left(walk, place - 1, child(graph, node, letter), rack ^ tiles & -tiles, left, squares)
    tiles = walk.holders[0] & rack
    while tiles and possible:
        letter = lowest_bit(possible)
        possible &= possible - 1
        walk.placed[place] = letter | DESIGNATED
        _go_left(walk, place - 1, child(graph, node, letter), rack ^ tiles & -tiles, held, squares)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _go_right(
    walk: pointer[Walk],
    first: cython.int,
    place: cython.int,
    node: uint32_t,
    rack: cython.int,
    held: uint64_t,
    squares: uint32_t,
) -> cython.void:
    """`place` is empty: try each tile on it, and read on through the tiles behind."""
    graph, spots = cython.address(walk.graph), walk.spots
    possible: uint64_t = graph.followers[node] & spots[place].allowed
    blanks: cython.int = walk.holders[0] & rack
    untried: uint64_t = possible & held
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
        while spots[end].tile and leads_to(graph, after, spots[end].tile & LETTER):
            after = child(graph, after, spots[end].tile & LETTER)
            end += 1
        if spots[end].tile:
            continue
        tiles: cython.int = blanks if designated else walk.holders[letter] & rack
        last_one: cython.bint = not designated and (tiles & tiles - 1) == 0
        left: uint64_t = held ^ cython.cast(uint64_t, last_one) << letter
        kept: cython.int = rack ^ tiles & -tiles
        walk.placed[place] = letter | designated
        if graph.nodes[after] & ENDS_WORD:
            _add(walk, first, end, kept, squares)
        playable: uint64_t = ~cython.cast(uint64_t, 0) if walk.holders[0] & kept else left
        if graph.followers[after] & spots[end].allowed & playable:
            _go_right(walk, first, end, after, kept, left, squares)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _add(
    walk: pointer[Walk], first: cython.int, end: cython.int, kept: cython.int, squares: uint32_t
) -> cython.void:
    board, lists = walk.board, walk.lists
    down: cython.bint = walk.lane >= board.rows
    if down and not squares & squares - 1 and walk.spots[lowest_bit(squares)].crossed:
        return  # the same tile is listed as an across play
    if lists.used == lists.capacity:
        lists.full = True
        return
    play = cython.declare(Placement)
    memset(cython.address(play), 0, cython.sizeof(Placement))
    size: cython.int = 0
    word: cython.int = 0
    multiplier: cython.int = 1
    place: cython.int
    for place in range(first, end):
        spot = walk.spots + place
        tile: cython.int = spot.tile or walk.placed[place]
        points: cython.int = board.equipment.points[tile] if tile < DESIGNATED else 0
        if spot.tile:
            word += points
            continue
        word += points * spot.letter_premium
        multiplier *= spot.word_premium
        cross_word: cython.int = spot.cross_points + points * spot.letter_premium
        play.gain += 2 * points + spot.crossed * cross_word * spot.word_premium
        row: cython.int = place - 1 if down else walk.lane
        play.signature += tile_signature(row, walk.lane - board.rows if down else place - 1, tile)
        play.tiles[size] = tile
        size += 1
    play.gain += word * multiplier + (board.equipment.bingo_bonus if size == RACK else 0)
    play.squares, play.subrack, play.lane, play.size = squares, walk.whole ^ kept, walk.lane, size
    _file(lists, walk.found, cython.address(play), not kept)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _file(
    lists: pointer[Lists], found: pointer[PlayList], play: pointer[Placement], out: cython.bint
) -> cython.void:
    plays = lists.plays + found.first
    at: uint32_t
    if out:
        found.best_out = max(found.best_out, play.gain)
        for at in range(found.outs):
            if plays[at].squares == play.squares:  # nothing follows, so only the better matters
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
