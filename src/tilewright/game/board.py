"""The board with its tiles: where a play may go, which words it forms, and what it scores."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType

from tilewright.errors import IllegalError
from tilewright.game.moves import THROUGH, Move, Play
from tilewright.game.rules import Rules
from tilewright.tiles.alphabet import join_tiles
from tilewright.tiles.layout import Square
from tilewright.tiles.tileset import RACK_SIZE


@dataclass(frozen=True)
class Board:
    """The tiles that have been played, by square. It never changes: `after` returns a new one."""

    rules: Rules = field(repr=False)
    tiles: Mapping[Square, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        # Robots are given the referee's own board, so it must be read-only.
        object.__setattr__(self, "tiles", MappingProxyType(self.tiles))

    def __hash__(self) -> int:
        return hash(frozenset(self.tiles.items()))

    def __reduce__(self) -> tuple[object, ...]:
        return Board, (self.rules, dict(self.tiles))

    def _normalise(self, play: Play) -> Play:
        """Return the play as GCG writes it: the whole word, with a dot for each tile played
        through.

        The play may come spelled out, or as only a part of the word. A single tile that makes a
        word across becomes an across play, whichever way it was entered.
        """
        pairs = zip(play.squares(), play.word, strict=True)
        placed = {square: tile for square, tile in pairs if self._is_new(square, tile)}
        if not placed:
            raise IllegalError("a play must put at least one new tile on the board")
        first, down = next(iter(placed)), play.down
        if len(placed) == 1:
            across, downwards = (len(self._run(first, way, placed)) > 1 for way in (False, True))
            down = not across and (downwards or down)
        squares = self._run(first, down, placed)
        return Play(squares[0], down, tuple(placed.get(square, THROUGH) for square in squares))

    def _placement_fault(self, play: Play) -> str | None:
        """Describe the placement rule that a normalised play breaks, or return None."""
        if len(play.tiles) > RACK_SIZE:
            return f"a play takes at most {RACK_SIZE} tiles"
        if not self.tiles and self.rules.board.start not in play.squares():
            return f"the first play must cover {self.rules.board.start}"
        if self.tiles and THROUGH not in play.word and len(self._words(play)) == 1:
            return "a play must touch a tile that is on the board"
        if len(play.word) < 2:
            return "a word has at least two letters"
        return None

    def place(self, play: Play) -> Play:
        """Return the play with dots for tiles played through. Raise an error if it is misplaced."""
        fitted = self._normalise(play)
        if fault := self._placement_fault(fitted):
            raise IllegalError(fault)
        return fitted

    def _tiles_played(self) -> Counter[str]:
        """Count the tiles on the board, with each blank counted as `?`."""
        return Counter(self.rules.tiles.alphabet.as_rack(self.tiles.values()))

    def _surplus(self) -> Counter[str]:
        """Count the board's tiles that exceed the tile set, such as a faulty record's second Z."""
        return self._tiles_played() - self.rules.tiles.full_bag()

    def _unplayed(self, on_racks: Iterable[str] = ()) -> tuple[str, ...]:
        """Return, in order, every tile that is neither on the board nor `on_racks`."""
        tiles = list(self._tiles_off_board)
        for tile in on_racks:
            if tile in tiles:
                tiles.remove(tile)
        return tuple(tiles)

    @cached_property
    def _tiles_off_board(self) -> tuple[str, ...]:
        tiles = self.rules.tiles
        return tiles.alphabet.in_order((tiles.full_bag() - self._tiles_played()).elements())

    def rows(self, empty: str = "") -> list[list[str]]:
        rows = [[empty] * self.rules.board.width for _ in range(self.rules.board.height)]
        for (row, column), tile in self.tiles.items():
            rows[row][column] = tile
        return rows

    def words(self, play: Play) -> list[tuple[str, ...]]:
        """Return the letters of each word that a placed play forms, the main word first."""
        placed, letter = play.placed(), self.rules.tiles.alphabet.letter
        return [
            tuple(letter(placed.get(square) or self.tiles[square]) for square in word)
            for word in self._words(play)
        ]

    def score(self, play: Play) -> int:
        placed = play.placed()
        total = self.rules.bingo_bonus if len(placed) == RACK_SIZE else 0
        for word in self._words(play):
            points, multiplier = 0, 1
            for square in word:
                if square in placed:
                    letter_premium, word_premium = self.rules.board.premiums(square)
                    points += letter_premium * self.rules.tiles.value([placed[square]])
                    multiplier *= word_premium
                else:
                    points += self.rules.tiles.value([self.tiles[square]])
            total += points * multiplier
        return total

    def after(self, play: Play) -> "Board":
        return Board(self.rules, dict(self.tiles.items()) | play.placed())

    def spelled_out(self, play: Play) -> str:
        """Write a play with the tiles that it plays through in parentheses, as in `H7 W(A)g`."""
        pairs = zip(play.squares(), play.word, strict=True)
        word = "".join(f"({self.tiles[s]})" if tile == THROUGH else tile for s, tile in pairs)
        return f"{play.coordinate} {word.replace(')(', '')}"

    def describe(self, move: Move) -> str:
        if isinstance(move, Play):
            return self.spelled_out(move)
        return f"exchange {join_tiles(move.tiles)}" if move.tiles else "pass"

    def _is_new(self, square: Square, tile: str) -> bool:
        """Say whether `tile` is newly placed on `square`. Raise an error if it cannot be there."""
        layout, alphabet = self.rules.board, self.rules.tiles.alphabet
        if not layout._holds(square):
            corner = Square(layout.height - 1, layout.width - 1)
            raise IllegalError(f"the play runs off the board, which goes from A1 to {corner}")
        if not layout.is_open(square):
            raise IllegalError(f"{square} is blocked")
        there = self.tiles.get(square)
        if tile == THROUGH and there is None:
            raise IllegalError(f"the play has a gap: there is no tile on {square} to play through")
        if there and tile != THROUGH and alphabet.letter(tile) != alphabet.letter(there):
            raise IllegalError(f"{square} already holds {there}, so {tile} cannot go there")
        return there is None

    def _words(self, play: Play) -> list[list[Square]]:
        placed = play.placed()
        crossing = (self._run(square, not play.down, placed) for square in placed)
        return [play.squares(), *(word for word in crossing if len(word) > 1)]

    def _run(self, square: Square, down: bool, placed: Mapping[Square, str]) -> list[Square]:
        """Return the unbroken line of filled squares that passes through `square`."""
        while (before := square.step(down, -1)) in self.tiles or before in placed:
            square = before
        run = []
        while square in self.tiles or square in placed:
            run.append(square)
            square = square.step(down)
        return run
