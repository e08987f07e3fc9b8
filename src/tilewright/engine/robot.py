"""What a robot does in a refereed game. It sees only what its player may see."""

import time

from tilewright.engine.engine import Engine
from tilewright.game.events import Played
from tilewright.game.game import Game
from tilewright.game.moves import Pass, Play

_STALLED = 30


def spots_phony(game: Game) -> bool:
    """Robots know the whole word list, so they challenge every phony and nothing else."""
    last = game._state.last_play
    if last is None or last.ruled_on or game.over:
        return False
    words = last.entry.board.words(last.played.play)
    return bool(game.lexicon._phonies(words, game.rules.tiles.alphabet))


def take_turn(game: Game, engine: Engine, level: str) -> None:
    """Challenge, accept or move. Thinking is charged to the robot's clock."""
    if spots_phony(game):
        game.challenge()
    elif game.awaiting_acceptance:
        game.accept()
    else:
        seat, started = game.on_turn, time.monotonic()
        move = engine.best(game.position(), level).move
        if not isinstance(move, Play) and _is_stalled(game):
            move = Pass()
        if game.rules.minutes:
            game.spend(time.monotonic() - started)
        if not game.over and game.on_turn == seat:
            game.play(move)


def _is_stalled(game: Game) -> bool:
    """Where exchanges do not count, players with no word to make could exchange for ever."""
    latest = game._state.sheet[-_STALLED:]
    return len(latest) == _STALLED and not any(isinstance(line.event, Played) for line in latest)
