"""Play, judge, analyse and study competitive crossword games.

The names in `__all__` are the public API. They load on first use, so that commands start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tilewright.engine.encoding import Candidate
    from tilewright.engine.engine import Engine
    from tilewright.engine.leaves import Leaves
    from tilewright.errors import (
        AmbiguousError,
        IllegalError,
        InputError,
        MalformedError,
        NotFoundError,
    )
    from tilewright.game.game import Game, Turn
    from tilewright.game.moves import Exchange, Pass, Play
    from tilewright.game.position import Position
    from tilewright.game.rules import Rules
    from tilewright.lab.games import match, selfplay
    from tilewright.lab.online import connect
    from tilewright.lab.training import train
    from tilewright.lexicon.lexicon import Lexicon
    from tilewright.postmortem.grading import review
    from tilewright.services.study.own import Quiz, Study
    from tilewright.study.words import Words

__all__ = [
    "AmbiguousError",
    "Candidate",
    "Engine",
    "Exchange",
    "Game",
    "IllegalError",
    "InputError",
    "Leaves",
    "Lexicon",
    "MalformedError",
    "NotFoundError",
    "Pass",
    "Play",
    "Position",
    "Quiz",
    "Rules",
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
    "engine.engine": ("Engine",),
    "engine.leaves": ("Leaves",),
    "errors": ("AmbiguousError", "IllegalError", "InputError", "MalformedError", "NotFoundError"),
    "game.game": ("Game", "Turn"),
    "game.moves": ("Exchange", "Pass", "Play"),
    "game.position": ("Position",),
    "game.rules": ("Rules",),
    "lab.games": ("match", "selfplay"),
    "lab.online": ("connect",),
    "lab.training": ("train",),
    "lexicon.lexicon": ("Lexicon",),
    "postmortem.grading": ("review",),
    "services.study.own": ("Quiz", "Study"),
    "study.words": ("Words",),
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
