"""Lists every play on any board by walking a GADDAG outwards from each anchor square.

It shares no board state with span search, so that each is a check on the other.
"""

import cython
from cython import pointer
from cython.cimports.libc.stdint import uint8_t, uint32_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.equity import offer_play
from cython.cimports.tilewright.kernel.model import (
    CHILD_SHIFT,
    DESIGNATED,
    ENDS_WORD,
    FORWARD_ROOT,
    GADDAG_ROOT,
    LAST_SIBLING,
    LETTER,
    PLAY,
    RACK,
    SIDE,
    Equipment,
    Grid,
    Move,
    Turn,
)

Square = cython.struct(
    tile=uint8_t,
    placed=uint8_t,
    anchor=cython.bint,
    crossed=cython.bint,
    letter_premium=cython.int,
    word_premium=cython.int,
    cross_points=cython.int,
    allowed=uint64_t,
)
Walk = cython.struct(
    turn=pointer[Turn],
    graph=pointer[cython.const[uint32_t]],
    squares=pointer[Square],  # one line, with a dead square beyond each end
    holders=uint8_t[64],  # by kind of tile, its places on the rack
    down=cython.int,
    line=cython.int,
    anchor=cython.int,
)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def offer_every_play(turn: pointer[Turn], grid: pointer[cython.const[Grid]]) -> cython.void:
    equipment = turn.equipment
    squares = cython.declare(Square[28])
    walk = cython.declare(Walk)
    walk.turn, walk.graph, walk.squares = turn, equipment.graph, cython.address(squares[1])
    memset(walk.holders, 0, cython.sizeof(walk.holders))
    place: cython.int
    for place in range(turn.size):
        walk.holders[turn.rack[place]] |= 1 << place
    root: uint32_t = equipment.graph[GADDAG_ROOT] >> CHILD_SHIFT
    down: cython.int
    line: cython.int
    for down in range(1 if turn.opening and equipment.symmetric else 2):
        for line in range(equipment.columns if down else equipment.rows):
            memset(squares, 0, cython.sizeof(squares))
            walk.down, walk.line = down, line
            _read_line(cython.address(walk), grid)
            for place in range(SIDE):
                if walk.squares[place].anchor:
                    walk.anchor = place
                    _enter(cython.address(walk), place, place, root, (1 << turn.size) - 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_line(walk: pointer[Walk], grid: pointer[cython.const[Grid]]) -> cython.void:
    equipment = walk.turn.equipment
    place: cython.int
    for place in range(equipment.rows if walk.down else equipment.columns):
        row: cython.int = place if walk.down else walk.line
        column: cython.int = walk.line if walk.down else place
        square = walk.squares + place
        square.tile = grid.tiles[row][column]
        square.letter_premium = equipment.letter_premium[row][column]
        square.word_premium = equipment.word_premium[row][column]
        if square.tile or not square.word_premium:
            continue
        _read_cross_word(walk, grid, place)
        if walk.turn.opening:
            square.anchor = row == equipment.start_row and column == equipment.start_column
        else:
            before = _tile_at(grid, walk.down, walk.line, place - 1)
            after = _tile_at(grid, walk.down, walk.line, place + 1)
            square.anchor = square.crossed or before != 0 or after != 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_cross_word(
    walk: pointer[Walk], grid: pointer[cython.const[Grid]], place: cython.int
) -> cython.void:
    square = walk.squares + place
    turned: cython.int = 1 - walk.down
    first: cython.int = walk.line
    last: cython.int = walk.line
    while _tile_at(grid, turned, place, first - 1):
        first -= 1
    while _tile_at(grid, turned, place, last + 1):
        last += 1
    square.crossed = first < last
    if not square.crossed:
        square.allowed = ~cython.cast(uint64_t, 1)
        return
    at: cython.int
    for at in range(first, last + 1):
        square.cross_points += _points(walk.turn.equipment, _tile_at(grid, turned, place, at))
    node: uint32_t = walk.graph[FORWARD_ROOT]
    for at in range(first, walk.line):
        node = _follow(walk.graph, node >> CHILD_SHIFT, _tile_at(grid, turned, place, at))
    sibling: uint32_t = node >> CHILD_SHIFT
    while sibling:
        node = walk.graph[sibling]
        for at in range(walk.line + 1, last + 1):
            node = _follow(walk.graph, node >> CHILD_SHIFT, _tile_at(grid, turned, place, at))
        if node & ENDS_WORD:
            square.allowed |= cython.cast(uint64_t, 1) << (walk.graph[sibling] & LETTER)
        sibling = 0 if walk.graph[sibling] & LAST_SIBLING else sibling + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _enter(
    walk: pointer[Walk], place: cython.int, first: cython.int, sibling: uint32_t, rack: cython.int
) -> cython.void:
    """Try on one square each letter that the graph, the cross word and the rack allow."""
    square = walk.squares + place
    if square.tile:
        _go_on(walk, place, first, _follow(walk.graph, sibling, square.tile), rack)
        return
    if not rack:
        return
    blanks: cython.int = walk.holders[0] & rack
    while sibling:
        node: uint32_t = walk.graph[sibling]
        letter: cython.int = node & LETTER
        if square.allowed >> letter & 1:
            held: cython.int = walk.holders[letter] & rack
            if held:
                square.placed = letter
                _go_on(walk, place, first, node, rack ^ (held & -held))
            if blanks:
                square.placed = letter | DESIGNATED
                _go_on(walk, place, first, node, rack ^ (blanks & -blanks))
        sibling = 0 if node & LAST_SIBLING else sibling + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _go_on(
    walk: pointer[Walk], place: cython.int, first: cython.int, node: uint32_t, rack: cython.int
) -> cython.void:
    squares = walk.squares
    children: uint32_t = node >> CHILD_SHIFT
    if place > walk.anchor:
        if node & ENDS_WORD and not squares[place + 1].tile:
            _score(walk, first, place, rack)
        if children:
            _enter(walk, place + 1, first, children, rack)
        return
    may_start: cython.bint = not squares[place - 1].tile
    if node & ENDS_WORD and may_start and not squares[walk.anchor + 1].tile:
        _score(walk, place, walk.anchor, rack)
    if not children:
        return
    # A play that reaches back over an earlier anchor was found from there.
    if not squares[place - 1].anchor:
        _enter(walk, place - 1, place - 1, children, rack)
    turning: uint32_t = walk.graph[children]
    if may_start and not turning & LETTER:
        _enter(walk, walk.anchor + 1, place, turning >> CHILD_SHIFT, rack)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _score(
    walk: pointer[Walk], first: cython.int, last: cython.int, rack: cython.int
) -> cython.void:
    equipment = walk.turn.equipment
    play = cython.declare(Move)
    memset(cython.address(play), 0, cython.sizeof(Move))
    word: cython.int = 0
    multiplier: cython.int = 1
    place: cython.int
    for place in range(first, last + 1):
        square = walk.squares + place
        if square.tile:
            word += _points(equipment, square.tile)
            continue
        points: cython.int = _points(equipment, square.placed) * square.letter_premium
        word += points
        multiplier *= square.word_premium
        if square.crossed:
            play.score += (square.cross_points + points) * square.word_premium
        play.tiles[play.count] = square.placed
        play.count += 1
    if play.count == 1 and walk.down and walk.squares[walk.anchor].crossed:
        return  # the same tile is listed as an across play
    play.score += word * multiplier + (equipment.bingo_bonus if play.count == RACK else 0)
    play.kind, play.down = PLAY, walk.down
    play.row = first if walk.down else walk.line
    play.column = walk.line if walk.down else first
    play.subrack = ((1 << walk.turn.size) - 1) ^ rack
    offer_play(walk.turn, cython.address(play))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _follow(
    graph: pointer[cython.const[uint32_t]], sibling: uint32_t, tile: cython.int
) -> uint32_t:
    """The node for this tile's letter among the siblings, or 0."""
    while sibling:
        if graph[sibling] & LETTER == tile & LETTER:
            return graph[sibling]
        sibling = 0 if graph[sibling] & LAST_SIBLING else sibling + 1
    return 0


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _tile_at(
    grid: pointer[cython.const[Grid]], down: cython.int, line: cython.int, place: cython.int
) -> uint8_t:
    if not 0 <= place < SIDE:
        return 0
    return grid.tiles[place][line] if down else grid.tiles[line][place]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _points(equipment: pointer[cython.const[Equipment]], tile: cython.int) -> cython.int:
    return equipment.points[tile] if 0 < tile < DESIGNATED else 0
