"""Play, judge, analyse and study competitive crossword games.

The names in `__all__` are the public API. They load on first use, so that commands start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewright.engine.encoding import Candidate
    from tilewright.engine.endgame import Endgame
    from tilewright.engine.engine import Engine
    from tilewright.engine.leaves import Leaves
    from tilewright.engine.pre_endgame import PreEndgame
    from tilewright.engine.simulation import Simulation
    from tilewright.errors import (
        AmbiguousError,
        IllegalError,
        InputError,
        MalformedError,
        NotFoundError,
    )
    from tilewright.game.board import Board
    from tilewright.game.game import Game, Turn
    from tilewright.game.moves import Exchange, Move, Pass, Play
    from tilewright.game.position import Position
    from tilewright.game.rules import Rules
    from tilewright.lab.leave_training import train
    from tilewright.lab.matches import Match, SelfPlay, match, selfplay
    from tilewright.lab.online import OnlineGame, connect
    from tilewright.lexicon.lexicon import Lexicon
    from tilewright.reviews.grading import Review, review
    from tilewright.site.study.local_study import Quiz, Study
    from tilewright.study.words import Words
    from tilewright.tiles.layout import Square

    __version__: str

__all__ = [
    "AmbiguousError",
    "Board",
    "Candidate",
    "Endgame",
    "Engine",
    "Exchange",
    "Game",
    "IllegalError",
    "InputError",
    "Leaves",
    "Lexicon",
    "MalformedError",
    "Match",
    "Move",
    "NotFoundError",
    "OnlineGame",
    "Pass",
    "Play",
    "Position",
    "PreEndgame",
    "Quiz",
    "Review",
    "Rules",
    "SelfPlay",
    "Simulation",
    "Square",
    "Study",
    "Turn",
    "Words",
    "connect",
    "match",
    "review",
    "selfplay",
    "train",
]

_MODULES = {
    "engine.encoding": ("Candidate",),
    "engine.endgame": ("Endgame",),
    "engine.engine": ("Engine",),
    "engine.leaves": ("Leaves",),
    "engine.pre_endgame": ("PreEndgame",),
    "engine.simulation": ("Simulation",),
    "errors": ("AmbiguousError", "IllegalError", "InputError", "MalformedError", "NotFoundError"),
    "game.board": ("Board",),
    "game.game": ("Game", "Turn"),
    "game.moves": ("Exchange", "Move", "Pass", "Play"),
    "game.position": ("Position",),
    "game.rules": ("Rules",),
    "lab.matches": ("Match", "SelfPlay", "match", "selfplay"),
    "lab.online": ("OnlineGame", "connect"),
    "lab.leave_training": ("train",),
    "lexicon.lexicon": ("Lexicon",),
    "reviews.grading": ("Review", "review"),
    "site.study.local_study": ("Quiz", "Study"),
    "study.words": ("Words",),
    "tiles.layout": ("Square",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "__version__":
            return import_module("importlib.metadata").version(__name__)
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
