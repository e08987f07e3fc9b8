"""Plays, exchanges and passes, and the notation in which they are written."""

import re
from dataclasses import dataclass
from typing import ClassVar, Literal, Protocol

from tilewright.errors import MalformedError, quoted
from tilewright.tiles.alphabet import Alphabet, join_tiles
from tilewright.tiles.layout import Square
from tilewright.tiles.tileset import RACK_SIZE

THROUGH = "."
_SQUARE = re.compile(r"([0-9]{1,2})([A-Za-z])|([A-Za-z])([0-9]{1,2})")
_MAX_MOVE_LENGTH = 400


@dataclass(frozen=True)
class Play:
    """A word placed from `start`. In `word`, a dot is a tile that was already on the board."""

    kind: ClassVar[Literal["play"]] = "play"
    start: Square
    down: bool
    word: tuple[str, ...]

    @property
    def tiles(self) -> tuple[str, ...]:
        return tuple(tile for tile in self.word if tile != THROUGH)

    @property
    def coordinate(self) -> str:
        square = str(self.start)
        return square if self.down else square[1:] + square[0]

    def squares(self) -> list[Square]:
        return [self.start.step(self.down, distance) for distance in range(len(self.word))]

    def placed(self) -> dict[Square, str]:
        """Return the new tiles by square."""
        pairs = zip(self.squares(), self.word, strict=True)
        return {square: tile for square, tile in pairs if tile != THROUGH}

    def __str__(self) -> str:
        return f"{self.coordinate} {join_tiles(self.word)}"


@dataclass(frozen=True)
class Exchange:
    kind: ClassVar[Literal["exchange"]] = "exchange"
    tiles: tuple[str, ...]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Exchange) and sorted(self.tiles) == sorted(other.tiles)

    def __hash__(self) -> int:
        return hash(tuple(sorted(self.tiles)))

    def __str__(self) -> str:
        return f"-{join_tiles(self.tiles)}"


@dataclass(frozen=True)
class Pass:
    kind: ClassVar[Literal["pass"]] = "pass"
    tiles: ClassVar[tuple[str, ...]] = ()

    def __str__(self) -> str:
        return "-"


Move = Play | Exchange | Pass


class HasMove(Protocol):
    """Any object with a `move`, such as one of the engine's candidates."""

    @property
    def move(self) -> Move: ...


MoveLike = Move | HasMove | str


def is_bingo(move: Move | None) -> bool:
    return isinstance(move, Play) and len(move.tiles) == RACK_SIZE


def notation(given: MoveLike) -> str:
    move = getattr(given, "move", given)
    if not isinstance(move, Move | str):
        raise TypeError(f"{quoted(repr(given))} is not a move")
    return str(move)


def coerce_move(given: MoveLike, alphabet: Alphabet) -> Move:
    """Return a `Move`, given one, its notation, or an object that has one."""
    text = notation(given)
    return parse_move(text, alphabet, greedy=isinstance(given, str) and "[" not in text)


def parse_move(text: str, alphabet: Alphabet, *, greedy: bool = False) -> Move:
    """Parse a move: `8G CAT` is across, `H7 W.g` down, `-UVW` an exchange and `-` a pass."""
    parts = text.split()
    if parts == ["-"]:
        return Pass()
    if parts and parts[0].startswith("-") and len(text) < _MAX_MOVE_LENGTH:
        return Exchange(alphabet.split_rack("".join(parts)[1:], greedy=greedy))
    if len(parts) != 2 or len(text) >= _MAX_MOVE_LENGTH:
        raise MalformedError(
            f"{quoted(text)} is not a move. Write 8G CAT across, G8 CAT down, "
            "-UVW to exchange or - to pass"
        )
    return parse_play(parts[0], parts[1], alphabet, greedy=greedy)


def parse_square(text: str) -> Square:
    if not (found := _SQUARE.fullmatch(text)):
        raise MalformedError(
            f"{quoted(text)} is not a square. Write 8G to go across or G8 to go down"
        )
    return Square(int(found[1] or found[4]) - 1, ord((found[2] or found[3]).upper()) - ord("A"))


def parse_play(coordinate: str, word: str, alphabet: Alphabet, *, greedy: bool = False) -> Play:
    """Parse a square and a word. Letters in parentheses are kept, for the board to check."""
    start = parse_square(coordinate)
    if "?" in word:
        raise MalformedError(
            f"the blank in {quoted(word)} needs a letter: write that letter in lower case"
        )
    if not re.fullmatch(r"(?:[^()]|\([^()]++\))++", word):
        raise MalformedError(f"the parentheses in {quoted(word)} do not match")
    tiles = alphabet.split(word, also=THROUGH + "()", greedy=greedy)
    letters = tuple(tile for tile in tiles if tile not in ("(", ")"))
    return Play(start, coordinate[0].isalpha(), letters)
