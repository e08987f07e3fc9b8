"""What the opponent's last move reveals about their rack, for the engine's inference."""

from dataclasses import dataclass, replace

from tilewright.errors import IllegalError, InputError
from tilewright.game.board import Board
from tilewright.game.moves import Play, parse_move, parse_play
from tilewright.tiles.tileset import RACK_SIZE


@dataclass(frozen=True)
class OpponentClues:
    play: Play | None = None  # the opponent's last move, if it was a play
    exchanged: int = 0  # how many tiles the opponent has just exchanged
    exposed: tuple[str, ...] = ()  # tiles shown by a withdrawn play, and not used since


def board_before(board: Board, play: Play) -> Board:
    placed = play.placed()
    return Board(board.rules, {s: tile for s, tile in board.tiles.items() if s not in placed})


def with_last_move(clues: OpponentClues, board: Board, text: str) -> OpponentClues:
    """Add the opponent's last move to the clues. An exchange may be a count, as in `-3`."""
    if text.strip() in [f"-{count}" for count in range(1, RACK_SIZE + 1)]:
        return replace(clues, play=None, exchanged=-int(text))
    move = parse_move(text, board.rules.tiles.alphabet)
    if not isinstance(move, Play):
        return replace(clues, play=None, exchanged=min(len(move.tiles), RACK_SIZE))
    if any(board.tiles.get(square) != tile for square, tile in move.placed().items()):
        hint = " (a lower-case letter is a blank)" if any(map(str.islower, move.tiles)) else ""
        raise IllegalError(f"the last move cannot be {move}, which is not on the board{hint}")
    try:
        return replace(clues, play=board_before(board, move).place(move), exchanged=0)
    except IllegalError as error:
        hint = "Write a dot for each tile that it went through"
        raise IllegalError(f"the last move cannot be {move}: {error.cause}. {hint}") from None


def parse_cgp_clues(text: str, board: Board) -> OpponentClues:
    """Parse CGP's `lm` (last move) into rack clues. Programs differ, so a bad value is ignored."""
    head, _, rest = text.partition(".")
    try:
        if head == "phony":
            alphabet = board.rules.tiles.alphabet
            square, _, word = rest.partition(".")
            play = board.place(parse_play(square, word, alphabet))
            return OpponentClues(exposed=alphabet.as_rack(play.tiles))
        move = f"-{rest}" if head == "ex" else f"{head} {rest}"
        return with_last_move(OpponentClues(), board, move)
    except InputError:
        return OpponentClues()


def format_cgp_clues(clues: OpponentClues) -> str:
    if clues.play:
        return str(clues.play).replace(" ", ".")
    return f"ex.{clues.exchanged}" if clues.exchanged else ""
