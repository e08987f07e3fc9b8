"""A programmer's own robot: a Python function, or any other program."""

import os
import re
from collections.abc import Callable
from threading import Event

from tilewright.engine.levels import check_level
from tilewright.errors import NotFoundError, quoted
from tilewright.game.moves import GivenMove, notation
from tilewright.game.position import Position
from tilewright.lab.outside import PREFIX, ForfeitError, Outsider, arguments_of

Robot = Callable[[Position], GivenMove]
Side = str | Robot  # a string is a level, or `run:` and a command


class OwnFunction:
    """It is not timed, and what it raises is left for its author to see."""

    def __init__(self, robot: Robot) -> None:
        self._robot = robot

    def move(self, position: Position, _: Event) -> str:
        answer = self._robot(position)
        try:
            return notation(answer)
        except TypeError:
            raise ForfeitError(f"returned {quoted(repr(answer))}, which is no move") from None

    def close(self) -> None:
        """It holds nothing."""


Contestant = OwnFunction | Outsider


def check_side(side: Side) -> None:
    if callable(side):
        return
    if not isinstance(side, str):
        raise TypeError("a side is a level, such as 'static', or a function of a position")
    if side.startswith(PREFIX):
        arguments_of(side.removeprefix(PREFIX))
    elif re.search(r"[ ./\\]", side):
        raise NotFoundError(f'{quoted(side)} is no level. For a program, write "{PREFIX}COMMAND"')
    else:
        check_level(side)


def name_of(side: Side) -> str:
    return side if isinstance(side, str) else getattr(side, "__name__", type(side).__name__)


def edition_of(side: Side) -> list[tuple[int, int]]:
    """Changes when a robot's own file does, so that a match is not resumed with another robot."""
    if callable(side):
        names = [getattr(getattr(side, "__code__", None), "co_filename", "")]
    else:
        names = [
            part.strip("\"'")
            for part in re.findall(r'"[^"]*"|\'[^\']*\'|\S+', side.removeprefix(PREFIX))
        ]
        names *= side.startswith(PREFIX)
    files = (os.stat(name) for name in names if os.path.isfile(name))
    return [(file.st_size, file.st_mtime_ns) for file in files]


def contestant(side: Side, seconds: float) -> Contestant | None:
    """None for one of the engine's own levels."""
    if callable(side):
        return OwnFunction(side)
    return Outsider(side.removeprefix(PREFIX), seconds) if side.startswith(PREFIX) else None
