"""Bounds what a player's last one or two tiles can gain after a play, without searching.

The opponent can always pass, so the play is worth at most its own gain plus all that those tiles
could gain by themselves. Either they extend a word of the play, or they could have been played just
as well before it. This is what shortens the proof when the opponent is stuck with a tile.
"""

import cython
from cython import address, cast, declare, pointer
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.tilewright.kernel.endgame_board import make_play, undo_changes
from cython.cimports.tilewright.kernel.endgame_geometry import (
    crossing_line,
    face_value,
    gap_after,
    gap_before,
    place_in_crossing,
)
from cython.cimports.tilewright.kernel.endgame_model import (
    NO_GAIN,
    Cell,
    EndgameBoard,
    EndgameSearch,
    Placement,
    Ply,
)
from cython.cimports.tilewright.kernel.intrinsics import highest_bit, lowest_bit

STEPS_FOR_PAIR = declare(cython.const[cython.int], 4)  # the work of bounding two tiles after a play

# Two tiles, with the best scores found so far for each alone, and for both in the same word.
Pair = cython.struct(
    letters=uint64_t[2], points=cython.int[2], alone=cython.int[2], together=cython.int
)


def bound_last_tiles(
    search: pointer[EndgameSearch],
    ply: pointer[cython.const[Ply]],
    known: pointer[LastTiles],  # noqa: F821
    play: pointer[cython.const[Placement]],
    alpha: cython.int,
) -> cython.int:
    """Bound the gain of the one or two tiles that a play leaves, or give up if it tops `alpha`.

    Every line of the player's must be listed.
    """
    if not known.is_ready:
        _find_singles(search, ply, known)
    board = address(search.board)
    leave: cython.int = (1 << ply.mine.size) - 1 ^ play.subrack
    x: cython.int = known.names[lowest_bit(leave)]
    if not leave & leave - 1:
        if known.singles[x] > alpha:
            return -NO_GAIN
        return max(known.singles[x], _bound_extension(board, play, ply.mine.tiles[x]))
    y: cython.int = known.names[highest_bit(leave)]
    if known.singles[x] + known.singles[y] > alpha:
        return -NO_GAIN
    both: cython.int = 8 * x + y
    if not known.known_pairs >> both & 1:
        known.known_pairs |= cast(uint64_t, 1) << both
        known.pairs[both] = _bound_pair_before(search, ply, x, y)
    if known.pairs[both] > alpha:
        return -NO_GAIN
    pair = declare(Pair)
    at: cython.int
    for at in range(2):
        tile: cython.int = ply.mine.tiles[y if at else x]
        pair.letters[at], pair.points[at] = _letters_for(tile), board.equipment.points[tile]
        pair.alone[at] = known.singles[y if at else x] - 2 * pair.points[at]
    search.lists.steps += STEPS_FOR_PAIR
    return max(known.pairs[both], _bound_pair_after(board, play, address(pair)))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _find_singles(
    search: pointer[EndgameSearch],
    ply: pointer[cython.const[Ply]],
    known: pointer[LastTiles],  # noqa: F821
) -> cython.void:
    """Find each tile's best gain alone. One that is never played counts as its points."""
    tiles = address(ply.mine.tiles[0])
    line: cython.int
    at: uint32_t
    for at in range(ply.mine.size):
        known.names[at] = known.names[at - 1] if at and tiles[at] == tiles[at - 1] else at
        known.singles[at] = search.board.equipment.points[tiles[at]]
    for line in range(search.board.line_count):
        for at in range(ply.my_lists[line].count):
            play = search.lists.plays + ply.my_lists[line].first + at
            if play.size == 1:
                name: cython.int = lowest_bit(play.subrack)
                known.singles[name] = max(known.singles[name], play.gain)
    known.is_ready, known.known_pairs = True, 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bound_pair_before(
    search: pointer[EndgameSearch], ply: pointer[cython.const[Ply]], x: cython.int, y: cython.int
) -> cython.int:
    """Bound the gain of two tiles that share a word on this board, in one turn or in two."""
    board = address(search.board)
    both: cython.int = 1 << x | 1 << y + (x == y)
    best: cython.int = NO_GAIN
    line: cython.int
    at: uint32_t
    for line in range(board.line_count):
        for at in range(ply.my_lists[line].count):
            play = search.lists.plays + ply.my_lists[line].first + at
            if play.subrack == both:
                best = max(best, play.gain)
            elif play.subrack == 1 << x:
                best = max(best, play.gain + _bound_extension(board, play, ply.mine.tiles[y]))
            elif play.subrack == 1 << y:
                best = max(best, play.gain + _bound_extension(board, play, ply.mine.tiles[x]))
    search.lists.steps += STEPS_FOR_PAIR
    return best


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bound_extension(
    board: pointer[cython.const[EndgameBoard]],
    play: pointer[cython.const[Placement]],
    tile: cython.int,
) -> cython.int:
    """Bound the gain of a tile at either end of any word of a play that is not yet made."""
    cells = address(board.lines[play.line].cells[0])
    across: cython.int = place_in_crossing(board, play.line)
    best: cython.int = NO_GAIN
    word: cython.int = 0
    squares: uint32_t = play.squares
    at: cython.int
    for at in range(play.size):
        place: cython.int = lowest_bit(squares)
        squares &= squares - 1
        word += face_value(board, play.tiles[at])
        cross_word: cython.int = face_value(board, play.tiles[at]) + cells[place].cross_points
        crossing = address(board.lines[crossing_line(board, play.line, place)])
        before = crossing.cells + gap_before(crossing.occupied, across)
        after = crossing.cells + gap_after(crossing.occupied, across)
        best = max(best, _gain_at_end(board, before, -1, cross_word, tile))
        best = max(best, _gain_at_end(board, after, 1, cross_word, tile))
    occupied: uint32_t = board.lines[play.line].occupied | play.squares
    first: cython.int = gap_before(occupied, place)
    end: cython.int = gap_after(occupied, place)
    for at in range(first + 1, end):
        word += face_value(board, cells[at].tile)
    best = max(best, _gain_at_end(board, cells + first, -1, word, tile))
    return max(best, _gain_at_end(board, cells + end, 1, word, tile))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _gain_at_end(
    board: pointer[cython.const[EndgameBoard]],
    cell: pointer[cython.const[Cell]],
    step: cython.int,
    word: cython.int,
    tile: cython.int,
) -> cython.int:
    """Return a tile's gain at one end of a word worth `word`, supposing that it makes a word."""
    if not cell.allowed & _letters_for(tile):
        return NO_GAIN
    beyond = cell + step
    while beyond.tile:
        word += face_value(board, beyond.tile)
        beyond += step
    points: cython.int = board.equipment.points[tile]
    word += points * cell.letter_premium
    return word * cell.word_premium + _cross_score(cell, points) + 2 * points


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _bound_pair_after(
    board: pointer[EndgameBoard], play: pointer[cython.const[Placement]], pair: pointer[Pair]
) -> cython.int:
    """Bound the gain of two tiles, unless they share a word and neither extends one of the play."""
    change_count: cython.int = board.change_count
    no_letters = declare(uint64_t[2], [0, 0])  # the lines' hashes will not be read
    make_play(board, play, no_letters)
    pair.together = NO_GAIN
    across: cython.int = place_in_crossing(board, play.line)
    squares: uint32_t = play.squares
    while squares:
        place: cython.int = lowest_bit(squares)
        squares &= squares - 1
        crossing: cython.int = crossing_line(board, play.line, place)
        _try_square(board, crossing, gap_before(board.lines[crossing].occupied, across), pair)
        _try_square(board, crossing, gap_after(board.lines[crossing].occupied, across), pair)
    _try_square(board, play.line, gap_before(board.lines[play.line].occupied, place), pair)
    _try_square(board, play.line, gap_after(board.lines[play.line].occupied, place), pair)
    undo_changes(board, change_count)
    score: cython.int = max(pair.together, pair.alone[0] + pair.alone[1])
    return score + 2 * (pair.points[0] + pair.points[1])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _try_square(
    board: pointer[cython.const[EndgameBoard]],
    line: cython.int,
    place: cython.int,
    pair: pointer[Pair],
) -> cython.void:
    """Try either tile on a square: alone, and with the other in the same word, across or down."""
    cell = address(board.lines[line].cells[place])
    if not cell.word_premium:
        return
    crossing: cython.int = crossing_line(board, line, place)
    across: cython.int = place_in_crossing(board, line)
    turned = address(board.lines[crossing].cells[across])
    at: cython.int
    for at in range(2):
        if cell.allowed & turned.allowed & pair.letters[at]:
            points: cython.int = pair.points[at]
            score: cython.int = _cross_score(cell, points) + _cross_score(turned, points)
            pair.alone[at] = max(pair.alone[at], score)
    if cell.allowed & (pair.letters[0] | pair.letters[1]):
        occupied: uint32_t = board.lines[line].occupied
        _try_two_squares(board, line, place, gap_before(occupied, place), pair)
        _try_two_squares(board, line, place, gap_after(occupied, place), pair)
    if turned.allowed & (pair.letters[0] | pair.letters[1]):
        occupied = board.lines[crossing].occupied
        _try_two_squares(board, crossing, across, gap_before(occupied, across), pair)
        _try_two_squares(board, crossing, across, gap_after(occupied, across), pair)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _try_two_squares(
    board: pointer[cython.const[EndgameBoard]],
    line: cython.int,
    first: cython.int,
    second: cython.int,
    pair: pointer[Pair],
) -> cython.void:
    """Try the tiles on two successive gaps of a line, in one turn and in either order of two."""
    cells = address(board.lines[line].cells[0])
    one, two = cells + first, cells + second
    if not two.allowed & (pair.letters[0] | pair.letters[1]):
        return
    # Seen from its crossing line, a square's cross word is the word that it makes in this line.
    across: cython.int = place_in_crossing(board, line)
    one_turned = address(board.lines[crossing_line(board, line, first)].cells[across])
    two_turned = address(board.lines[crossing_line(board, line, second)].cells[across])
    word: cython.int = one_turned.cross_points + two_turned.cross_points
    at: cython.int
    for at in range(min(first, second) + 1, max(first, second)):
        word -= face_value(board, cells[at].tile)  # it was counted from both sides
    for at in range(2):
        fit_one: uint64_t = one.allowed & pair.letters[at]
        fit_two: uint64_t = two.allowed & pair.letters[1 - at]
        if not fit_one or not fit_two:
            continue
        x: cython.int = pair.points[at]
        y: cython.int = pair.points[1 - at]
        score: cython.int = word + x * one.letter_premium + y * two.letter_premium
        score *= one.word_premium * two.word_premium
        if fit_one & one_turned.allowed:
            later: cython.int = two.word_premium * (word + x + y * two.letter_premium)
            score = max(score, _cross_score(one_turned, x) + later)
        if fit_two & two_turned.allowed:
            later = one.word_premium * (word + y + x * one.letter_premium)
            score = max(score, _cross_score(two_turned, y) + later)
        pair.together = max(pair.together, score + _cross_score(one, x) + _cross_score(two, y))


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _cross_score(cell: pointer[cython.const[Cell]], points: cython.int) -> cython.int:
    return cell.crossed * cell.word_premium * (cell.cross_points + points * cell.letter_premium)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _letters_for(tile: cython.int) -> uint64_t:
    return cast(uint64_t, 1) << tile if tile else ~cast(uint64_t, 0)
