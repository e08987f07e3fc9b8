"""Finds where a word can go on a board, and which of its letters may have been blanks."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

from tilewright.errors import IllegalError
from tilewright.game.board import Board
from tilewright.game.moves import THROUGH, Play
from tilewright.game.state import without
from tilewright.tiles.alphabet import BLANK
from tilewright.tiles.tileset import RACK_SIZE

_MAX_BLANKS = 2


def find_placements(board: Board, word: tuple[str, ...]) -> tuple[Play, ...]:
    """Return every legal way to place `word` as a main word. Cross words are not judged."""
    layout, letter = board.rules.board, board.rules.tiles.alphabet.letter
    tiles = board.tiles.items()
    letters, wanted = {square: letter(tile) for square, tile in tiles}, list(map(letter, word))
    beside = {x.step(down, way) for x, down, way in product(letters, (True, False), (-1, 1))}
    anchors = beside - letters.keys() or {layout.start}
    ways = (False, True) if tiles or not layout.symmetric else (False,)
    starts = {(x.step(down, -n), down) for x, down, n in product(anchors, ways, range(len(word)))}
    found: dict[Play, None] = {}
    for start, down in sorted(starts):
        if start.step(down, -1) in letters or start.step(down, len(word)) in letters:
            continue
        if all(letters.get(start.step(down, n), new) == new for n, new in enumerate(wanted)):
            with suppress(IllegalError):
                found[board.place(Play(start, down, word))] = None
    return tuple(found)


def blank_variants(board: Board, play: Play, rack: Sequence[str]) -> Iterator[Play]:
    """Yield the play and its versions with blanks, if the unplayed tiles can supply them.

    If part of the `rack` is known, a version may use only as many other tiles as the rack has
    unknown.
    """
    tiles, alphabet = board.rules.tiles, board.rules.tiles.alphabet
    left = tiles.full_bag() - board._tiles_played()
    natural = [n for n, x in enumerate(play.word) if x != THROUGH and not alphabet.is_blank(x)]
    for count in range(min(left[BLANK], _MAX_BLANKS) + 1):
        for places in combinations(natural, count):
            word = (alphabet.blank_for(x) if n in places else x for n, x in enumerate(play.word))
            tried = replace(play, word=tuple(word))
            used = alphabet.as_rack(tried.tiles)
            available = all(used.count(tile) <= left[tile] for tile in used)
            if available and (not rack or len(without(used, rack)) <= RACK_SIZE - len(rack)):
                yield tried


def infer_blanks_from_rack(
    board: Board, play: Play, rack: Sequence[str], score: int | None
) -> Play:
    """Return the play with blanks for the letters that the rack lacks, if it has blanks."""
    ways = list(blank_variants(board, play, rack)) if BLANK in rack else []
    if play in ways or not ways:
        return play
    return next((way for way in ways if board.score(way) == score), ways[0])


def blanks_that_give(board: Board, play: Play, rack: Sequence[str], score: int) -> list[Play]:
    """Return the versions of a play with blanks that would explain a score which seems too low."""
    if score >= board.score(play):
        return []
    return [way for way in blank_variants(board, play, rack) if board.score(way) == score]
