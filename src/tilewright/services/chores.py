"""Runs what nobody asks for: the site's heartbeat, deadlines, and work that is owed."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event, Thread

_TICK = 0.25
_log = logging.getLogger("tilewright")


@dataclass
class Chore:
    seconds: float
    work: Callable[[], object]
    due: float = 0


class Chores:
    def __init__(self, chores: Sequence[Chore]) -> None:
        self._chores, self._stop = chores, Event()
        self._thread = Thread(target=self._run, name="chores", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        while not self._stop.wait(_TICK):
            for chore in self._chores:
                if time.monotonic() >= chore.due:
                    try:
                        chore.work()
                    except Exception as error:  # a full disk, say, which may well pass
                        _log.warning(f"{type(error).__name__}: {getattr(error, 'orig', error)}")
                    chore.due = time.monotonic() + chore.seconds
