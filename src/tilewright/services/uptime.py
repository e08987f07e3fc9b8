"""The site's own clock, which runs only while the site does.

Every turn and deadline is timed by it, so a restart or a sleeping laptop costs nobody anything.
"""

import time
from collections.abc import Callable
from threading import Lock

from sqlalchemy import func, select

from tilewright.services.settings import read_setting, write_setting
from tilewright.store.database import Database
from tilewright.store.tables import games

_LONGEST_GAP = 3.0  # seconds. It is read several times a second, so more than this was downtime


class Uptime:
    def __init__(self, database: Database, clock: Callable[[], float] = time.monotonic) -> None:
        self._database, self._clock, self._lock = database, clock, Lock()
        with database.reading() as db:
            last_turn = db.scalar(select(func.max(games.c.turn_began)).where(games.c.live))
            self.started: int = max(read_setting(db, "uptime", 0), last_turn or 0)
        self._milliseconds, self._read_at = float(self.started), clock()

    def now(self) -> int:
        """In milliseconds."""
        with self._lock:
            read_at = self._clock()
            self._milliseconds += 1000 * min(read_at - self._read_at, _LONGEST_GAP)
            self._read_at = read_at
            return int(self._milliseconds)

    def store(self) -> None:
        with self._database.writing() as db:
            write_setting(db, "uptime", self.now())
