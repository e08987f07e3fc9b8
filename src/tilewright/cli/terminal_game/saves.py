"""Where games are saved as they are played. A lock keeps two terminals out of one game."""

import time
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple

import xxhash
from filelock import BaseFileLock, FileLock, Timeout

from tilewright.cli import output
from tilewright.errors import InputError
from tilewright.files.folders import data_folder
from tilewright.game.game import Game
from tilewright.site.core.database.folder_lock import lock_folder_shared


class SaveSlot(NamedTuple):
    file: Path
    lock: BaseFileLock  # held until the process ends
    in_use: Connection  # likewise, and it keeps `restore` from moving the game's folder


def create_slot() -> SaveSlot:
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    files = (_folder() / f"{stamp}{f'-{n}' * (n > 1)}.json" for n in count(1))
    return next(save for save in map(_claim, files) if save and not save.file.exists())


def resume(file: str) -> tuple[Game, SaveSlot]:
    save = _claim(Path(file))
    if save is None:
        raise InputError("this game is being played in another terminal", source=file)
    game = Game.read(file)
    if not game._state.started.refereed:
        raise InputError(
            "a record has no clocks or rules, so it cannot be resumed. "
            f"Saved games are .json files, in {_folder()}",
            source=file,
        )
    return game, save


def find_unfinished() -> tuple[Game, SaveSlot] | None:
    """The game that was played last, if it has not ended."""
    latest = max(_folder().glob("*.json"), key=lambda file: file.stat().st_mtime_ns, default=None)
    try:
        found = resume(str(latest)) if latest else None
    except InputError as error:
        output.notice(f"{error}. Starting a new game.")
        return None
    return found if found and not found[0].over else None


def command_to_resume(file: Path) -> str:
    usual = file.resolve().parent == _folder().resolve()
    return "tilewright play" if usual else f'tilewright play --resume "{file}"'


def record_beside(file: Path) -> Path:
    """A name for the game's GCG that replaces no file."""
    names = (file.with_name(f"{file.stem}{f'-{n}' * (n > 1)}.gcg") for n in count(1))
    return next(name for name in names if not name.exists())


def _claim(file: Path) -> SaveSlot | None:
    locks = _folder() / ".locks"
    locks.mkdir(exist_ok=True)
    lock = FileLock(locks / xxhash.xxh3_64_hexdigest(bytes(file.resolve())))
    try:
        lock.acquire(blocking=False)
    except Timeout:
        return None
    return SaveSlot(file, lock, lock_folder_shared(data_folder()))


def _folder() -> Path:
    folder = data_folder() / "games"
    folder.mkdir(parents=True, exist_ok=True)
    return folder
