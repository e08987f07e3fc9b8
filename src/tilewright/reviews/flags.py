"""Flags are remarks on a turn apart from its grade, such as a phony or a missed bingo."""

from collections.abc import Iterator, Sequence

from tilewright.game.game import Game
from tilewright.game.moves import Play, is_bingo
from tilewright.lexicon.lexicon import Lexicon
from tilewright.reviews.lexicon_fit import Fit, unlisted_words
from tilewright.reviews.models import TurnFlag, ValuedMove
from tilewright.reviews.recorded_turns import RecordedTurn


def record_flags(
    recorded: RecordedTurn, game: Game, lexicon: Lexicon, fit: Fit
) -> Iterator[TurnFlag]:
    """Yield the flags that the record and the word list show, without any search."""
    turn, upheld = recorded.turn, recorded.upheld
    board, player = turn.position.board, turn.player
    if recorded.lost_turn:
        yield TurnFlag("lost-turn", player, "lost the turn to a failed challenge")
    if not isinstance(turn.move, Play):
        return
    if (worth := board.score(turn.move)) != turn.score:
        yield TurnFlag("misscore", player, f"recorded as {turn.score}, but it scores {worth}")
    unlisted = tuple(unlisted_words(recorded, lexicon))
    words = ", ".join(unlisted)
    # A play that survived a challenge was judged by some other list.
    if words and not fit.doubt and not upheld:
        fate = ", challenged off" if turn.withdrawn else ""
        text = f"phony in the {lexicon.name} list: {words}{fate}"
        yield TurnFlag("phony", player, text, unlisted)
        if not turn.withdrawn and game.rules.challenge != "void":
            text = f"let {words} stay without a challenge"
            yield TurnFlag("missed-challenge", (player + 1) % len(game.players), text, unlisted)
    elif turn.withdrawn:
        yield TurnFlag("withdrawn", player, "challenged off")
    elif words and not fit.foreign:
        why = "it survived a challenge" if upheld else "the game may have used another list"
        yield TurnFlag("unlisted", player, f"not in the {lexicon.name} list: {words}; but {why}")


def missed_bingo(recorded: RecordedTurn, better: Sequence[ValuedMove]) -> Iterator[TurnFlag]:
    """Yield a flag if a bingo is among the moves that were `better` than the one played."""
    turn = recorded.turn
    if recorded.lost_turn or (is_bingo(turn.move) and not turn.withdrawn):
        return
    for rival in better:
        if isinstance(rival.move, Play) and is_bingo(rival.move):
            spelled = turn.position.board.spelled_out(rival.move)
            text = f"missed the bingo {spelled} for {rival.score}"
            text += "" if rival is better[0] else ", though the best move is no bingo"
            word = "".join(turn.position.board.words(rival.move)[0])
            yield TurnFlag("missed-bingo", turn.player, text, (word,))
            return
