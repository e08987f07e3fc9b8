"""The files that terminal games are saved in. A lock keeps two terminals out of one game."""

import time
from collections.abc import Iterator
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
    in_use: Connection  # also held, to keep `restore` from moving the game's folder


def create_slot() -> SaveSlot:
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    files = _numbered(_folder() / f"{stamp}.json")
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
    """Resume the most recently saved game, unless it has ended or cannot be opened."""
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
    """Return an unused name for a GCG file next to the saved game."""
    return next(name for name in _numbered(file.with_suffix(".gcg")) if not name.exists())


def _numbered(file: Path) -> Iterator[Path]:
    """Yield `NAME.json`, `NAME-2.json`, `NAME-3.json` and so on."""
    return (file.with_stem(f"{file.stem}-{n}") if n > 1 else file for n in count(1))


def _claim(file: Path) -> SaveSlot | None:
    """Lock a save file for this terminal. Return None if another terminal has it."""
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
