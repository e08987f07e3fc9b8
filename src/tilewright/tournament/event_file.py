"""An event stored in a file, as the terminal uses it. Several commands may use one at once."""

import getpass
import hashlib
import os
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from tilewright.errors import InputError, error_source
from tilewright.files.disk import read_bytes, write_own_file
from tilewright.files.folders import cache_folder
from tilewright.tournament import action_log
from tilewright.tournament.event import Action, Event


class EventFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._content, self.event, self.actions = b"", Event(), list[Action]()
        self._read()

    @staticmethod
    def create(path: Path, actions: Sequence[Action]) -> None:
        if path.exists():
            raise InputError("this file exists already, and would be lost", source=str(path))
        signed = (action.signed(_user()) for action in actions)
        write_own_file(path, action_log.encode_log(map(action_log.encode_action, signed)))

    def do(self, decide: Callable[[Event], Action]) -> Action | None:
        """Lock and reread the file, call `decide(event)`, and save its action if not empty."""
        with self._lock():
            self._read()
            action = decide(self.event).signed(_user())
            if action.changes_nothing:
                return None
            content = self._stored().rstrip() + f"\n{action_log.encode_action(action)}\n".encode()
            write_own_file(self.path, content)
            self._content, self.event = content, self.event.after(action)
            self.actions.append(action)
        return action

    def _stored(self) -> bytes:
        """Return the file's content, rewritten if version 0.1.0 may have put a password in it."""
        first = self._content.split(b"\n", 2)[1].strip()  # only an import brings tsh's settings
        if b'"tsh_lines"' in first and first != action_log.encode_action(self.actions[0]).encode():
            return action_log.encode_log(map(action_log.encode_action, self.actions))
        return self._content

    def _read(self) -> None:
        content = read_bytes(self.path, action_log.MAX_LOG_BYTES, "an event")
        if not content or content != self._content:
            with error_source(str(self.path)):
                self.event, self.actions = action_log.read_log(content)
            self._content = content

    def _lock(self) -> FileLock:
        folder = cache_folder() / "locks"
        folder.mkdir(parents=True, exist_ok=True)
        name = hashlib.sha256(os.fsencode(os.path.normcase(self.path.resolve()))).hexdigest()
        return FileLock(folder / name[:32])


def _user() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return "the terminal"
