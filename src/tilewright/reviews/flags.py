"""What is worth pointing out about a turn, apart from its grade."""

from collections.abc import Iterator, Sequence

from tilewright.game.game import Game
from tilewright.game.moves import Play
from tilewright.lexicon.lexicon import Lexicon
from tilewright.reviews.lexicon_fit import Fit, unlisted_words
from tilewright.reviews.models import TurnFlag, ValuedMove
from tilewright.reviews.turn_context import TurnContext
from tilewright.tiles.tileset import RACK_SIZE


def record_flags(moment: TurnContext, game: Game, lexicon: Lexicon, fit: Fit) -> Iterator[TurnFlag]:
    turn = moment.turn
    board, player = turn.position.board, turn.player
    if moment.lost_turn:
        yield TurnFlag("lost-turn", player, "lost the turn to a failed challenge")
    if not isinstance(turn.move, Play):
        return
    if (worth := board.score(turn.move)) != turn.score:
        yield TurnFlag("misscore", player, f"recorded as {turn.score}, but it scores {worth}")
    unlisted = tuple(unlisted_words(moment, lexicon))
    words = ", ".join(unlisted)
    # A play that survived a challenge was judged by some other list.
    is_phony = words and not fit.doubt and not moment.upheld
    if is_phony:
        fate = ", challenged off" if turn.withdrawn else ""
        yield TurnFlag(
            "phony", player, f"phony in the {lexicon.name} list: {words}{fate}", unlisted
        )
    elif turn.withdrawn:
        yield TurnFlag("withdrawn", player, "challenged off")
    elif words and not fit.foreign:
        why = "it survived a challenge" if moment.upheld else "the game may have used another list"
        yield TurnFlag("unlisted", player, f"not in the {lexicon.name} list: {words}; but {why}")
    if is_phony and not turn.withdrawn and game.rules.challenge != "void":
        following = (player + 1) % len(game.players)
        yield TurnFlag(
            "missed-challenge", following, f"let {words} stay without a challenge", unlisted
        )


def missed_bingo(moment: TurnContext, better: Sequence[ValuedMove]) -> Iterator[TurnFlag]:
    """Only one that would have been `better` counts as missed."""
    turn = moment.turn
    if isinstance(turn.move, Play) and len(turn.move.tiles) == RACK_SIZE and not turn.withdrawn:
        return
    for one in better:
        if isinstance(one.move, Play) and len(one.move.tiles) == RACK_SIZE and not moment.lost_turn:
            spelled = turn.position.board.spelled_out(one.move)
            text = f"missed the bingo {spelled} for {one.score}"
            text += "" if one is better[0] else ", though the best move is no bingo"
            word = "".join(turn.position.board.words(one.move)[0])
            yield TurnFlag("missed-bingo", turn.player, text, (word,))
            return
