"""What an opponent has given away about their rack."""

from dataclasses import dataclass, replace

from tilewright.errors import IllegalError, InputError
from tilewright.game.board import Board
from tilewright.game.moves import Play, parse_move, parse_play
from tilewright.tiles.tileset import RACK_SIZE


@dataclass(frozen=True)
class OpponentClues:
    play: Play | None = None  # their last move, if it is on the board
    exchanged: int = 0  # or how many tiles they have just exchanged
    exposed: tuple[str, ...] = ()  # by a play that was withdrawn, and not used since


def board_before(board: Board, play: Play) -> Board:
    placed = play.placed()
    return Board(board.rules, {s: tile for s, tile in board.tiles.items() if s not in placed})


def with_last_move(clues: OpponentClues, board: Board, text: str) -> OpponentClues:
    """A play has dots for the tiles that it went through, and an exchange may be a number."""
    if text.strip() in [f"-{count}" for count in range(1, RACK_SIZE + 1)]:
        return replace(clues, play=None, exchanged=-int(text))
    move = parse_move(text, board.rules.tiles.alphabet)
    if not isinstance(move, Play):
        return replace(clues, play=None, exchanged=min(len(move.tiles), RACK_SIZE))
    if any(board.tiles.get(square) != tile for square, tile in move.placed().items()):
        hint = " (a lower-case letter is a blank)" * any(map(str.islower, move.tiles))
        raise IllegalError(f"the last move cannot be {move}, which is not on the board{hint}")
    try:
        return replace(clues, play=board_before(board, move).place(move), exchanged=0)
    except IllegalError as error:
        hint = "Write a dot for each tile that it went through"
        raise IllegalError(f"the last move cannot be {move}: {error.cause}. {hint}") from None


def parse_cgp_clues(text: str, board: Board) -> OpponentClues:
    """CGP's `lm`. Programs differ in how they write it, so one that does not fit tells nothing."""
    head, _, rest = text.partition(".")
    try:
        if head == "phony":
            alphabet = board.rules.tiles.alphabet
            square, _, word = rest.partition(".")
            play = board.place(parse_play(square, word, alphabet))
            return OpponentClues(exposed=alphabet.as_rack(play.tiles))
        return with_last_move(
            OpponentClues(), board, f"-{rest}" if head == "ex" else f"{head} {rest}"
        )
    except InputError:
        return OpponentClues()


def format_cgp_clues(clues: OpponentClues) -> str:
    if clues.play:
        return str(clues.play).replace(" ", ".")
    return f"ex.{clues.exchanged}" if clues.exchanged else ""
