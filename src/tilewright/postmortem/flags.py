"""What is worth pointing out about a turn, apart from its grade."""

from collections.abc import Iterable, Iterator

from tilewright.game.game import Game
from tilewright.game.moves import Play
from tilewright.lexicon import library
from tilewright.lexicon.lexicon import Lexicon
from tilewright.postmortem.model import Flag, Valued
from tilewright.postmortem.record import Moment
from tilewright.tiles.tileset import RACK_SIZE


def is_the_games(lexicon: Lexicon, game: Game, *, chosen: bool) -> bool:
    """Whether the game is known to have been played with this list. Where the record names none,
    or one that is not installed but is called the same, the user's choice is taken for it."""
    started = game._state.started
    if started.digest:
        return started.digest == lexicon.digest
    if not started.lexicon:
        return chosen
    if card := library.find_card(started.lexicon):
        return card.digest == lexicon.digest
    return chosen and library.same_name(started.lexicon, lexicon.name)


def flags_of_record(moment: Moment, game: Game, lexicon: Lexicon, sure: bool) -> Iterator[Flag]:
    turn = moment.turn
    board, player = turn.position.board, turn.player
    if moment.lost_turn:
        yield Flag("lost-turn", player, "lost the turn to a failed challenge")
    if not isinstance(turn.move, Play):
        return
    if (worth := board.score(turn.move)) != turn.score:
        yield Flag("misscore", player, f"recorded as {turn.score}, but it scores {worth}")
    words = ", ".join(lexicon._phonies(board.words(turn.move), game.rules.tiles.alphabet))
    # A play that survived a challenge was judged by some other list.
    is_phony = words and sure and not moment.upheld
    if is_phony:
        fate = ", challenged off" if turn.withdrawn else ""
        yield Flag("phony", player, f"phony in {lexicon.name}: {words}{fate}")
    elif turn.withdrawn:
        yield Flag("withdrawn", player, "challenged off")
    elif words:
        why = "it survived a challenge" if moment.upheld else "the game may have used another list"
        yield Flag("unlisted", player, f"not in {lexicon.name}: {words}; but {why}")
    if is_phony and not turn.withdrawn and game.rules.challenge != "void":
        following = (player + 1) % len(game.players)
        yield Flag("missed-challenge", following, f"let {words} stay without a challenge")


def missed_bingo(moment: Moment, better: Iterable[Valued]) -> Iterator[Flag]:
    """Only one that would have been `better` counts as missed."""
    turn = moment.turn
    if isinstance(turn.move, Play) and len(turn.move.tiles) == RACK_SIZE and not turn.withdrawn:
        return
    for one in better:
        if isinstance(one.move, Play) and len(one.move.tiles) == RACK_SIZE and not moment.lost_turn:
            spelled = turn.position.board.spelled_out(one.move)
            yield Flag("missed-bingo", turn.player, f"missed the bingo {spelled} for {one.score}")
            return
