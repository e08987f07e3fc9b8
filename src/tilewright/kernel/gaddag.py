"""Lists every play on any board by walking a GADDAG outwards from each anchor square.

This generator shares no board state with the faster one in `span_search.py`, so that tests can
check each against the other.
"""

import cython
from cython import address, cast, declare, pointer, sizeof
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
    MAX_SIDE,
    PLAY,
    RACK,
    Equipment,
    Grid,
    Move,
    TurnState,
)

GaddagSquare = cython.struct(
    tile=uint8_t,
    placed=uint8_t,
    anchor=cython.bint,
    crossed=cython.bint,
    letter_premium=cython.int,
    word_premium=cython.int,
    cross_points=cython.int,
    allowed=uint64_t,
)
GaddagWalk = cython.struct(
    turn=pointer[TurnState],
    graph=pointer[cython.const[uint32_t]],
    squares=pointer[GaddagSquare],  # one line, with a dead square beyond each end
    rack_bits=uint8_t[64],  # for each kind of tile, its places on the rack
    down=cython.int,
    line=cython.int,
    anchor=cython.int,
)


def offer_every_play(turn: pointer[TurnState], grid: pointer[cython.const[Grid]]) -> cython.void:
    equipment = turn.equipment
    squares = declare(GaddagSquare[28])
    walk = declare(GaddagWalk)
    walk.turn, walk.graph, walk.squares = turn, equipment.graph, address(squares[1])
    memset(walk.rack_bits, 0, sizeof(walk.rack_bits))
    place: cython.int
    for place in range(turn.size):
        walk.rack_bits[turn.rack[place]] |= 1 << place
    root: uint32_t = equipment.graph[GADDAG_ROOT] >> CHILD_SHIFT
    down: cython.int
    line: cython.int
    for down in range(1 if turn.opening and equipment.symmetric else 2):
        for line in range(equipment.columns if down else equipment.rows):
            memset(squares, 0, sizeof(squares))
            walk.down, walk.line = down, line
            _read_line(address(walk), grid)
            for place in range(MAX_SIDE):
                if walk.squares[place].anchor:
                    walk.anchor = place
                    _try_square(address(walk), place, place, root, (1 << turn.size) - 1)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_line(walk: pointer[GaddagWalk], grid: pointer[cython.const[Grid]]) -> cython.void:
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
    walk: pointer[GaddagWalk], grid: pointer[cython.const[Grid]], place: cython.int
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
        square.allowed = ~cast(uint64_t, 1)
        return
    at: cython.int
    for at in range(first, last + 1):
        square.cross_points += _points(walk.turn.equipment, _tile_at(grid, turned, place, at))
    node: uint32_t = walk.graph[FORWARD_ROOT]
    for at in range(first, walk.line):
        node = _find_sibling(walk.graph, node >> CHILD_SHIFT, _tile_at(grid, turned, place, at))
    sibling: uint32_t = node >> CHILD_SHIFT
    while sibling:
        node = walk.graph[sibling]
        for at in range(walk.line + 1, last + 1):
            node = _find_sibling(walk.graph, node >> CHILD_SHIFT, _tile_at(grid, turned, place, at))
        if node & ENDS_WORD:
            square.allowed |= cast(uint64_t, 1) << (walk.graph[sibling] & LETTER)
        sibling = 0 if walk.graph[sibling] & LAST_SIBLING else sibling + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _try_square(
    walk: pointer[GaddagWalk],
    place: cython.int,
    first: cython.int,
    sibling: uint32_t,
    rack: cython.int,
) -> cython.void:
    """Try on one square each letter that the graph, the cross word and the rack allow."""
    square = walk.squares + place
    if square.tile:
        _extend(walk, place, first, _find_sibling(walk.graph, sibling, square.tile), rack)
        return
    if not rack:
        return
    blanks: cython.int = walk.rack_bits[0] & rack
    while sibling:
        node: uint32_t = walk.graph[sibling]
        letter: cython.int = node & LETTER
        if square.allowed >> letter & 1:
            matching: cython.int = walk.rack_bits[letter] & rack
            if matching:
                square.placed = letter
                _extend(walk, place, first, node, rack ^ (matching & -matching))
            if blanks:
                square.placed = letter | DESIGNATED
                _extend(walk, place, first, node, rack ^ (blanks & -blanks))
        sibling = 0 if node & LAST_SIBLING else sibling + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _extend(
    walk: pointer[GaddagWalk],
    place: cython.int,
    first: cython.int,
    node: uint32_t,
    rack: cython.int,
) -> cython.void:
    """With the square at `place` filled, score any whole word and go on to the next square."""
    squares = walk.squares
    children: uint32_t = node >> CHILD_SHIFT
    if place > walk.anchor:
        if node & ENDS_WORD and not squares[place + 1].tile:
            _score_play(walk, first, place, rack)
        if children:
            _try_square(walk, place + 1, first, children, rack)
        return
    may_start: cython.bint = not squares[place - 1].tile
    if node & ENDS_WORD and may_start and not squares[walk.anchor + 1].tile:
        _score_play(walk, place, walk.anchor, rack)
    if not children:
        return
    # A play that reaches back over an earlier anchor was found from there.
    if not squares[place - 1].anchor:
        _try_square(walk, place - 1, place - 1, children, rack)
    turning: uint32_t = walk.graph[children]
    if may_start and not turning & LETTER:
        _try_square(walk, walk.anchor + 1, place, turning >> CHILD_SHIFT, rack)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _score_play(
    walk: pointer[GaddagWalk], first: cython.int, last: cython.int, rack: cython.int
) -> cython.void:
    equipment = walk.turn.equipment
    play = declare(Move)
    memset(address(play), 0, sizeof(Move))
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
        return  # this one-tile play is also listed across
    play.score += word * multiplier + (equipment.bingo_bonus if play.count == RACK else 0)
    play.kind, play.down = PLAY, walk.down
    play.row = first if walk.down else walk.line
    play.column = walk.line if walk.down else first
    play.subrack = ((1 << walk.turn.size) - 1) ^ rack
    offer_play(walk.turn, address(play))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _find_sibling(
    graph: pointer[cython.const[uint32_t]], sibling: uint32_t, tile: cython.int
) -> uint32_t:
    """Return the word graph's node for this tile's letter among sibling nodes, or 0 if none."""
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
    if not 0 <= place < MAX_SIDE:
        return 0
    return grid.tiles[place][line] if down else grid.tiles[line][place]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _points(equipment: pointer[cython.const[Equipment]], tile: cython.int) -> cython.int:
    return equipment.points[tile] if 0 < tile < DESIGNATED else 0
