"""A programmer's own robot, which is either a Python function or another program."""

import glob
import os
import re
from collections.abc import Callable
from pathlib import Path
from threading import Event

from tilewright.engine.levels import check_level
from tilewright.errors import NotFoundError, quoted
from tilewright.game.moves import MoveLike, notation
from tilewright.game.position import Position
from tilewright.lab.program_robot import RUN_PREFIX, ForfeitError, ProgramRobot, split_command

RobotFunction = Callable[[Position], MoveLike]
Side = str | RobotFunction  # a string is a level, or `run:` and a command


class FunctionRobot:
    """A Python function as a player. It is not timed, and its exceptions are not caught."""

    def __init__(self, robot: RobotFunction) -> None:
        self._robot = robot

    def move(self, position: Position, _: Event) -> str:
        answer = self._robot(position)
        try:
            return notation(answer)
        except TypeError:
            raise ForfeitError(f"returned {quoted(repr(answer))}, which is no move") from None

    def close(self) -> None:
        """Do nothing, since a function has no process to end."""


UserRobot = FunctionRobot | ProgramRobot


def check_side(side: Side) -> None:
    if callable(side):
        return
    if not isinstance(side, str):
        raise TypeError("a side is a level, such as 'static', or a function of a position")
    if side.startswith(RUN_PREFIX):
        split_command(side.removeprefix(RUN_PREFIX))
    elif re.search(r"[ ./\\]", side):
        raise NotFoundError(f'{quoted(side)} is no level. For a program, write "run:COMMAND"')
    else:
        check_level(side)


def side_name(side: Side) -> str:
    return side if isinstance(side, str) else getattr(side, "__name__", type(side).__name__)


def code_fingerprint(side: Side) -> list[tuple[int, int]]:
    """Return a value that changes with a robot's code, so that a match restarts after an edit.

    Its code is its own file, and the files of the same type in its folder and one level below.
    """
    if callable(side):
        names = [getattr(getattr(side, "__code__", None), "co_filename", "")]
    elif side.startswith(RUN_PREFIX):
        parts = re.findall(r'"[^"]*"|\'[^\']*\'|\S+', side.removeprefix(RUN_PREFIX))
        names = [part.strip("\"'") for part in parts]
    else:
        return []
    files = {Path(name) for name in names if os.path.isfile(name)}
    for file in [path for path in files if path.suffix]:
        suffix = glob.escape(file.suffix)
        files.update(file.parent.glob(f"*{suffix}"), file.parent.glob(f"*/*{suffix}"))
    found = (file.stat() for file in sorted(files) if file.is_file())
    return [(status.st_size, status.st_mtime_ns) for status in found]


def open_user_robot(side: Side, seconds: float) -> UserRobot | None:
    """Return a player for a function or a `run:` command, or None for a built-in level."""
    if callable(side):
        return FunctionRobot(side)
    if side.startswith(RUN_PREFIX):
        return ProgramRobot(side.removeprefix(RUN_PREFIX), seconds)
    return None
