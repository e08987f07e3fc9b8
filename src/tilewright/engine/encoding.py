"""Converts boards, racks, moves and rules to the kernel's numeric codes, and back."""

from collections.abc import Iterable
from dataclasses import dataclass

from tilewright.game.board import Board
from tilewright.game.moves import THROUGH, Exchange, Move, Pass, Play
from tilewright.game.position import Position
from tilewright.game.rules import Rules
from tilewright.kernel.records import EncodedMove, GameEndRules
from tilewright.tiles.alphabet import BLANK, Alphabet, join_tiles
from tilewright.tiles.layout import MAX_BOARD_SIDE, Square

PLAY, EXCHANGE, PASS = 0, 1, 2
POINT = 100  # the kernel counts equity in hundredths of a point
_DESIGNATED = 128  # added to the code of a letter that a blank stands for


@dataclass(frozen=True)
class Candidate:
    """A move with its score, the tiles that it leaves on the rack, and its static equity."""

    move: Move
    score: int
    leave: str
    equity: float


def encode_board(board: Board) -> bytes:
    alphabet = board.rules.tiles.alphabet
    grid = bytearray(MAX_BOARD_SIDE**2)
    for square, tile in board.tiles.items():
        grid[square.row * MAX_BOARD_SIDE + square.column] = _code(alphabet, tile)
    return bytes(grid)


def encode_rack(alphabet: Alphabet, tiles: Iterable[str]) -> bytes:
    return bytes(sorted(alphabet.numbers[tile] for tile in tiles))


def encode_move(position: Position, move: Move) -> EncodedMove:
    """Encode a move, with no equity. A play must have come from `Board.place`."""
    alphabet = position.rules.tiles.alphabet
    if not isinstance(move, Play):
        kind = EXCHANGE if move.tiles else PASS
        return EncodedMove(kind, False, 0, 0, encode_rack(alphabet, move.tiles), 0, 0)
    tiles = bytes(_code(alphabet, tile) for tile in move.tiles)
    return EncodedMove(PLAY, move.down, *move.start, tiles, position.board.score(move), 0)


def encode_end_rules(rules: Rules) -> GameEndRules:
    counts, resets = rules.exchange_in_run == "counts", rules.exchange_in_run == "resets"
    return GameEndRules(rules.scoreless_turns, counts, resets, rules.going_out == "double")


def move_key(move: EncodedMove) -> tuple[object, ...]:
    """Return what identifies a move, leaving out its score and equity."""
    return move[:5]


def tiles_used(move: EncodedMove) -> bytes:
    """Return the rack tiles that a move uses, with each blank as 0."""
    return bytes(code if code < _DESIGNATED else 0 for code in move.tiles)


def board_after_play(board: bytes, play: EncodedMove) -> bytes:
    grid, at = bytearray(board), play.row * MAX_BOARD_SIDE + play.column
    for tile in play.tiles:
        while grid[at]:
            at += MAX_BOARD_SIDE if play.down else 1
        grid[at] = tile
    return bytes(grid)


def decode_rack(alphabet: Alphabet, codes: Iterable[int]) -> tuple[str, ...]:
    tiles = (alphabet.letters[code - 1] if 0 < code < _DESIGNATED else BLANK for code in codes)
    return alphabet.in_order(tiles)


def tiles_by_code(alphabet: Alphabet) -> dict[int, str]:
    """Return the tile that each code stands for. An unplayed blank is 0."""
    return {_code(alphabet, tile) if tile != BLANK else 0: tile for tile in alphabet.numbers}


def rack_text(alphabet: Alphabet, codes: Iterable[int]) -> str:
    return join_tiles(decode_rack(alphabet, codes))


def decode_move(position: Position, encoded: EncodedMove) -> Candidate:
    alphabet = position.rules.tiles.alphabet
    used = decode_rack(alphabet, encoded.tiles)
    leave = list(position.rack)
    for tile in used:
        leave.remove(tile)
    move: Move = Exchange(used) if encoded.kind == EXCHANGE else Pass()
    if encoded.kind == PLAY:
        tiles = [
            alphabet.letters[code - 1]
            if code < _DESIGNATED
            else alphabet.blank_forms[code - _DESIGNATED - 1]
            for code in encoded.tiles
        ]
        word, square = [], Square(encoded.row, encoded.column)
        while square in position.board.tiles or tiles:
            word.append(THROUGH if square in position.board.tiles else tiles.pop(0))
            square = square.step(encoded.down)
        move = Play(Square(encoded.row, encoded.column), encoded.down, tuple(word))
    kept = join_tiles(alphabet.in_order(leave))
    return Candidate(move, encoded.score, kept, encoded.equity / POINT)


def _code(alphabet: Alphabet, tile: str) -> int:
    return alphabet.numbers[tile] + (_DESIGNATED if alphabet.is_blank(tile) else 0)
