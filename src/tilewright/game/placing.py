"""Finds where a word went, from a score sheet that gives only the word and its score."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from tilewright.errors import AmbiguousError, IllegalError
from tilewright.game.board import Board
from tilewright.game.moves import THROUGH, Play
from tilewright.game.state import without
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.alphabet import BLANK, join
from tilewright.tiles.layout import Square
from tilewright.tiles.tileset import RACK_SIZE

_MOST_BLANKS = 2
_MOST_OFFERED = 12


class PlacementError(AmbiguousError):
    def __init__(self, cause: str, choices: Sequence[Play]) -> None:
        super().__init__(cause)
        self.choices = choices[:_MOST_OFFERED]


class _Doubts(NamedTuple):
    """What tells against a place, the weightiest first."""

    wrong_score: bool
    phony_cross_word: bool
    not_on_rack: int
    blanks: int


def find_place(
    board: Board,
    word: Sequence[str],
    rack: Sequence[str],
    score: int | None,
    lexicon: Lexicon | None,
) -> Play:
    """The one place that fits without doubt. Otherwise the error offers the likeliest."""
    alphabet, ranked = board.rules.tiles.alphabet, defaultdict(list)
    for place in [] if THROUGH in word else _placements(board, word):
        phony = lexicon is not None and bool(lexicon._phonies(board.words(place)[1:], alphabet))
        for play in _with_blanks(board, place, rack):
            lacking = len(without(map(alphabet.on_rack, play.tiles), rack)) if rack else 0
            guessed = sum(a != b for a, b in zip(play.word, place.word, strict=True))
            ranked[_Doubts(score not in (None, board.score(play)), phony, lacking, guessed)].append(
                play
            )
    if not ranked:
        raise IllegalError(f"{join(word)} fits nowhere on the board with the tiles that are left")
    best = min(ranked)
    sure = not (best.wrong_score or best.phony_cross_word or (best.blanks and BLANK not in rack))
    if sure and len(ranked[best]) == 1:
        return ranked[best][0]
    # A score that needs a blank or a phony to explain it may only be a slip in counting.
    miscounted = [] if sure or score is None else ranked[_Doubts(True, False, 0, 0)]
    miscounted = sorted(miscounted, key=lambda play: abs(board.score(play) - (score or 0)))
    offered = miscounted if best.wrong_score and miscounted else ranked[best][:6] + miscounted[:2]
    cause = f"scores {score} nowhere. Where" if best.wrong_score else "needs a square. Where"
    raise PlacementError(f"{join(word)} {cause} did it go?", ranked[best] if sure else offered)


def with_racks_blanks(board: Board, play: Play, rack: Sequence[str], score: int | None) -> Play:
    """A letter that the rack lacks was its blank."""
    ways = list(_with_blanks(board, play, rack)) if BLANK in rack else []
    if play in ways or not ways:
        return play
    return next((way for way in ways if board.score(way) == score), ways[0])


def _placements(board: Board, word: Sequence[str]) -> list[Play]:
    """Every legal play whose main word is just this, whatever the other words that it forms."""
    layout, letter = board.rules.board, board.rules.tiles.alphabet.letter
    found: dict[Play, None] = {}
    for down in (False, True) if board.tiles or not layout.symmetric else (False,):
        for row in range(layout.height - (len(word) - 1) * down):
            for column in range(layout.width - (len(word) - 1) * (not down)):
                play = Play(Square(row, column), down, tuple(word))
                there = [board.tiles.get(square) for square in play.squares()]
                ends = play.start.step(down, -1), play.start.step(down, len(word))
                if any(end in board.tiles for end in ends) or any(
                    old and letter(old) != letter(new) for old, new in zip(there, word, strict=True)
                ):
                    continue
                try:
                    found[board.place(play)] = None
                except IllegalError:
                    continue
    return list(found)


def _with_blanks(board: Board, play: Play, rack: Sequence[str]) -> Iterator[Play]:
    """The play as it is and with blanks for some letters, so far as the tiles left allow.

    Tiles that the `rack` does not account for must be among those that are not known.
    """
    tiles, alphabet = board.rules.tiles, board.rules.tiles.alphabet
    left = list((tiles.full_bag() - board.from_bag()).elements())
    natural = [n for n, x in enumerate(play.word) if x != THROUGH and not alphabet.is_blank(x)]
    for count in range(min(left.count(BLANK), _MOST_BLANKS) + 1):
        for places in combinations(natural, count):
            word = (alphabet.blank_for(x) if n in places else x for n, x in enumerate(play.word))
            tried = replace(play, word=tuple(word))
            used = [alphabet.on_rack(tile) for tile in tried.tiles]
            if not without(used, left) and len(without(used, rack)) <= RACK_SIZE - len(rack):
                yield tried
