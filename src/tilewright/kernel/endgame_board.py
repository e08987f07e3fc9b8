"""Makes and undoes plays on an endgame search's board, and keeps a hash of each row and column."""

import cython
from cython import address, cast, declare, pointer, sizeof
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.tilewright.kernel.endgame_geometry import (
    crossing_line,
    face_value,
    gap_after,
    gap_before,
    place_in_crossing,
)
from cython.cimports.tilewright.kernel.endgame_model import (
    CROSS_WORDS,
    Cell,
    EndgameBoard,
    EndgameLine,
    Graph,
    Placement,
    tile_signature,
)
from cython.cimports.tilewright.kernel.graph_walk import child, has_child
from cython.cimports.tilewright.kernel.intrinsics import lowest_bit
from cython.cimports.tilewright.kernel.model import (
    ENDS_WORD,
    FORWARD_ROOT,
    LETTER,
    Grid,
)
from cython.cimports.tilewright.kernel.rng import mix_bits

HASH_MULTIPLIER = declare(cython.const[uint64_t], 0x1E3779B97F4A7C15)


def set_up_endgame_board(
    board: pointer[EndgameBoard],
    grid: pointer[cython.const[Grid]],
    letters: pointer[cython.const[uint64_t]],
) -> uint64_t:
    """Load the tiles, and return the board's hash. `letters` has each side's playable letters."""
    equipment = board.equipment
    board.rows, board.line_count = equipment.rows, equipment.rows + equipment.columns
    board.empty = not grid.count
    memset(board.lines, 0, board.line_count * sizeof(EndgameLine))
    board_hash: uint64_t = 0
    line: cython.int
    place: cython.int
    for line in range(board.line_count):
        board.hashes[0][line] = board.hashes[1][line] = mix_bits(line + 1)
        down: cython.bint = line >= board.rows
        for place in range(1, 1 + (equipment.rows if down else equipment.columns)):
            row: cython.int = place - 1 if down else line
            column: cython.int = line - board.rows if down else place - 1
            cell = address(board.lines[line].cells[place])
            cell.letter_premium = equipment.letter_premium[row][column]
            cell.word_premium = equipment.word_premium[row][column]
            cell.allowed = ~cast(uint64_t, 1) if cell.word_premium else 0
            if grid.tiles[row][column]:
                board.change_count = 0
                _put_tile(board, line, place, grid.tiles[row][column])
                board_hash += 0 if down else tile_signature(row, column, cell.tile)
    for line in range(board.line_count):
        occupied: uint32_t = board.lines[line].occupied
        beside: uint32_t = (occupied << 1 | occupied >> 1) & ~occupied
        while beside:
            board.change_count = 0
            _update_cross_check(board, line, lowest_bit(beside), letters)
            beside &= beside - 1
    board.change_count = 0
    return board_hash


def make_play(
    board: pointer[EndgameBoard],
    play: pointer[cython.const[Placement]],
    letters: pointer[cython.const[uint64_t]],
) -> cython.void:
    line: cython.int = play.line
    across: cython.int = place_in_crossing(board, line)
    squares: uint32_t = play.squares
    at: cython.int
    for at in range(play.size):
        place: cython.int = lowest_bit(squares)
        squares &= squares - 1
        crossing: cython.int = crossing_line(board, line, place)
        _put_tile(board, line, place, play.tiles[at])
        _put_tile(board, crossing, across, play.tiles[at])
        occupied: uint32_t = board.lines[crossing].occupied
        _update_cross_check(board, crossing, gap_before(occupied, across), letters)
        _update_cross_check(board, crossing, gap_after(occupied, across), letters)
    _update_cross_check(board, line, gap_before(board.lines[line].occupied, place), letters)
    _update_cross_check(board, line, gap_after(board.lines[line].occupied, place), letters)


def undo_changes(board: pointer[EndgameBoard], change_count: cython.int) -> cython.void:
    """Take the board back to when it had recorded `change_count` changes."""
    while board.change_count > change_count:
        board.change_count -= 1
        change = address(board.changes[board.change_count])
        line = address(board.lines[change.line])
        cell = address(line.cells[change.place])
        board.hashes[0][change.line] ^= cell.hash_parts[0] ^ change.before.hash_parts[0]
        board.hashes[1][change.line] ^= cell.hash_parts[1] ^ change.before.hash_parts[1]
        cell[0] = change.before
        line.occupied &= ~(1 << change.place)
        line.crossed = change.crossed


def mark_zone(
    board: pointer[cython.const[EndgameBoard]],
    play: pointer[cython.const[Placement]],
    zone: pointer[uint32_t],
) -> cython.void:
    """Mark in `zone`, for each line, the squares where a new tile would block or change a play."""
    memset(zone, 0, board.line_count * sizeof(uint32_t))
    line: cython.int = play.line
    across: cython.int = place_in_crossing(board, line)
    squares: uint32_t = play.squares
    while squares:
        place: cython.int = lowest_bit(squares)
        squares &= squares - 1
        crossing: cython.int = crossing_line(board, line, place)
        _mark_square(board, zone, line, place)
        _mark_square(board, zone, crossing, gap_before(board.lines[crossing].occupied, across))
        _mark_square(board, zone, crossing, gap_after(board.lines[crossing].occupied, across))
    word: uint32_t = board.lines[line].occupied | play.squares
    _mark_square(board, zone, line, gap_before(word, place))
    _mark_square(board, zone, line, gap_after(word, place))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _mark_square(
    board: pointer[cython.const[EndgameBoard]],
    zone: pointer[uint32_t],
    line: cython.int,
    place: cython.int,
) -> cython.void:
    if board.lines[line].cells[place].word_premium:
        zone[line] |= 1 << place
        zone[crossing_line(board, line, place)] |= 1 << place_in_crossing(board, line)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _put_tile(
    board: pointer[EndgameBoard], line: cython.int, place: cython.int, tile: cython.int
) -> cython.void:
    hash_part: uint64_t = mix_bits((place << 8 | tile) * HASH_MULTIPLIER)
    cell = _record_change(board, line, place, hash_part, hash_part)
    cell.tile, cell.allowed = tile, 0
    board.lines[line].occupied |= 1 << place
    board.lines[line].crossed &= ~(1 << place)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _update_cross_check(
    board: pointer[EndgameBoard],
    line: cython.int,
    gap: cython.int,
    letters: pointer[cython.const[uint64_t]],
) -> cython.void:
    """Recompute which letters fit an empty square, given the tiles beside it in this line."""
    cells = address(board.lines[line].cells[0])
    if not cells[gap].word_premium:
        return
    first: cython.int = gap_before(board.lines[line].occupied, gap) + 1
    end: cython.int = gap_after(board.lines[line].occupied, gap)
    key: uint64_t = HASH_MULTIPLIER
    points: cython.int = 0
    at: cython.int
    for at in range(first, end):
        tile: cython.int = cells[at].tile
        key = (key ^ key >> 32 ^ tile & LETTER) * HASH_MULTIPLIER
        points += face_value(board, tile)
    known = address(board.cross_words[(key >> 40) % CROSS_WORDS])
    if known.key != key:
        known.key = key
        known.allowed = _letters_between(address(board.graph), cells, first, gap, end)
    crossing: cython.int = crossing_line(board, line, gap)
    place: cython.int = place_in_crossing(board, line)
    cell = _record_change(
        board,
        crossing,
        place,
        _cross_check_hash(place, known.allowed & letters[0], points),
        _cross_check_hash(place, known.allowed & letters[1], points),
    )
    cell.allowed, cell.cross_points, cell.crossed = known.allowed, points, True
    board.lines[crossing].crossed |= 1 << place


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cross_check_hash(place: cython.int, playable: uint64_t, points: cython.int) -> uint64_t:
    """Hash a cross-check, ignoring letters the player lacks so that cached plays match more."""
    return mix_bits(
        playable ^ ((points * (playable != 0) + 1) << 16 | place << 8) * HASH_MULTIPLIER
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _letters_between(
    graph: pointer[Graph], cells: pointer[Cell], first: cython.int, gap: cython.int, end: cython.int
) -> uint64_t:
    before: uint32_t = FORWARD_ROOT
    at: cython.int
    for at in range(first, gap):
        if not has_child(graph, before, cells[at].tile & LETTER):
            return 0
        before = child(graph, before, cells[at].tile & LETTER)
    allowed: uint64_t = 0
    untried: uint64_t = graph.child_letters[before]
    while untried:
        node: uint32_t = child(graph, before, lowest_bit(untried))
        at = gap + 1
        while at < end and has_child(graph, node, cells[at].tile & LETTER):
            node = child(graph, node, cells[at].tile & LETTER)
            at += 1
        if at == end and graph.nodes[node] & ENDS_WORD:
            allowed |= untried & -untried
        untried &= untried - 1
    return allowed


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _record_change(
    board: pointer[EndgameBoard],
    line: cython.int,
    place: cython.int,
    hash0: uint64_t,
    hash1: uint64_t,
) -> pointer[Cell]:
    """Save a square's state for `undo_changes`, update its line's hashes, and return the square."""
    cell = address(board.lines[line].cells[place])
    change = address(board.changes[board.change_count])
    board.change_count += 1
    change.before = cell[0]
    change.crossed, change.line, change.place = board.lines[line].crossed, line, place
    board.hashes[0][line] ^= cell.hash_parts[0] ^ hash0
    board.hashes[1][line] ^= cell.hash_parts[1] ^ hash1
    cell.hash_parts[0], cell.hash_parts[1] = hash0, hash1
    return cell
