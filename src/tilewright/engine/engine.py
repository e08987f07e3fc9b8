"""Finds the moves of a position, best first."""

from dataclasses import dataclass
from typing import Literal

from tilewright.engine.kit import kit_for
from tilewright.engine.leaves import Leaves, usual_leaves
from tilewright.errors import InputError, MalformedError, unknown_name
from tilewright.files.disk import FilePath
from tilewright.game.board import Board
from tilewright.game.moves import THROUGH, Exchange, Move, Pass, Play
from tilewright.game.position import Position
from tilewright.kernel import finder
from tilewright.lexicon import library
from tilewright.lexicon.lexicon import Lexicon
from tilewright.tiles.alphabet import BLANK, join
from tilewright.tiles.layout import Square
from tilewright.tiles.tileset import RACK_SIZE, TileSet

LEVELS = ("greedy", "static")
_PLAY, _EXCHANGE = 0, 1
_DESIGNATED = 128
_MOST_FOR_SPAN_SEARCH = 2000  # beyond this its bounds prune too little to pay


@dataclass(frozen=True)
class Candidate:
    move: Move
    score: int
    leave: str
    equity: float


class Engine:
    """By default it uses each position's own word list, and that list's leave values."""

    def __init__(
        self, lexicon: Lexicon | FilePath | None = None, leaves: Leaves | FilePath | None = None
    ) -> None:
        self._lexicon = lexicon if isinstance(lexicon, Lexicon | None) else Lexicon.load(lexicon)
        self._leaves = leaves
        self._lexicons: dict[tuple[str | None, str | None], Lexicon] = {}
        self._values: dict[tuple[str, TileSet], Leaves] = {}

    def moves(
        self,
        position: Position,
        top: int | None = 10,
        *,
        sort: Literal["equity", "score"] = "equity",
    ) -> list[Candidate]:
        """The `top` best moves, or with `None` every move."""
        if top is not None and top < 1:
            raise InputError("ask for at least one move")
        if sort not in ("equity", "score"):
            raise MalformedError("moves are sorted by equity or by score")
        return self._find(position, top, "static", by_score=sort == "score")

    def best(self, position: Position, level: str = "static") -> Candidate:
        """The move that a robot of this level makes."""
        check_level(level)
        return self._find(position, 1, level, by_score=False)[0]

    def lexicon_for(self, position: Position) -> Lexicon:
        if self._lexicon is not None:
            return self._lexicon
        key = position.lexicon, position._digest
        if key not in self._lexicons:
            if len(self._lexicons) > 100:
                self._lexicons.clear()
            found = library.for_record(*key, position.rules.tiles)
            same = (
                x
                for x in self._lexicons.values()
                if (x.name, x.digest) == (found.name, found.digest)
            )
            self._lexicons[key] = next(same, found)
        return self._lexicons[key]

    def _leave_table(self, lexicon: Lexicon, tiles: TileSet, level: str) -> memoryview:
        if level == "greedy":
            return memoryview(b"").cast("h")
        key = lexicon.digest, tiles
        if key not in self._values:
            leaves = usual_leaves(lexicon, tiles) if self._leaves is None else self._leaves
            if not isinstance(leaves, Leaves):
                leaves = Leaves.read(leaves, tiles=tiles)
            if leaves._tiles.alphabet.letters != tiles.alphabet.letters:
                raise InputError(f"the leave values are not for the {tiles.name} tiles")
            self._values[key] = leaves
        return self._values[key]._table

    def _find(
        self, position: Position, top: int | None, level: str, by_score: bool
    ) -> list[Candidate]:
        position.check()
        if not position.rack:
            raise InputError("the player on turn has no known tiles. Give a rack with --rack")
        rules, lexicon = position.rules, self.lexicon_for(position)
        numbers = rules.tiles.alphabet.numbers
        exhaustive = by_score or top is None or top > _MOST_FOR_SPAN_SEARCH
        found = finder.find(
            kit_for(lexicon, rules, with_spans=not exhaustive),
            self._leave_table(lexicon, rules.tiles, level),
            board=_numbered(position.board),
            rack=bytes(sorted(numbers[tile] for tile in position.rack)),
            bag=position.bag,
            others_points=0 if position.bag else _others_points(position),
            top=top if top and top < 1_000_000 else 0,
            by_score=by_score,
            exhaustive=exhaustive,
        )
        return [_candidate(position, *move) for move in found[:top]]


def check_level(level: str) -> None:
    if level not in LEVELS:
        raise unknown_name("level", level, list(LEVELS), f"The levels are: {', '.join(LEVELS)}.")


def _others_points(position: Position) -> int:
    """With an empty bag the others hold all that is unseen, except what a partly known rack
    hides of its own tiles. That cannot be told apart, so it is shared out evenly."""
    unseen = position.unseen
    held = min(len(unseen), RACK_SIZE * (len(position.racks) - 1))
    return position.rules.tiles.value(unseen) * held // max(len(unseen), 1)


def _numbered(board: Board) -> tuple[bytearray, ...]:
    alphabet, layout = board.rules.tiles.alphabet, board.rules.board
    rows = tuple(bytearray(layout.width) for _ in range(layout.height))
    for square, tile in board.tiles.items():
        rows[square.row][square.column] = alphabet.numbers[tile] + _DESIGNATED * alphabet.is_blank(
            tile
        )
    return rows


def _candidate(
    position: Position,
    kind: int,
    down: bool,
    row: int,
    column: int,
    codes: bytes,
    score: int,
    equity: int,
) -> Candidate:
    alphabet = position.rules.tiles.alphabet
    by_number = (BLANK, *alphabet.letters)
    tiles = [
        by_number[code] if code < _DESIGNATED else alphabet.blank_forms[code - _DESIGNATED - 1]
        for code in codes
    ]
    leave = list(position.rack)
    for code in codes:
        leave.remove(by_number[code if code < _DESIGNATED else 0])
    move: Move = Exchange(tuple(tiles)) if kind == _EXCHANGE else Pass()
    if kind == _PLAY:
        word, square = [], Square(row, column)
        while square in position.board.tiles or tiles:
            word.append(THROUGH if square in position.board.tiles else tiles.pop(0))
            square = square.step(down)
        move = Play(Square(row, column), down, tuple(word))
    return Candidate(move, score, join(alphabet.in_order(leave)), equity / 100)
