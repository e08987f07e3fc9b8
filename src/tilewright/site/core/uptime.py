"""The site's own clock, which runs only while the site is up and can store moves.

Every turn and deadline is timed by it, so a restart, a sleeping laptop or a full disk takes no time
off a player's clock.
"""

import time
from collections.abc import Callable
from threading import Lock

from sqlalchemy import func, select, text

from tilewright.site.core.database.base import Database
from tilewright.site.core.settings import read_setting, write_setting

_MAX_GAP = 3.0  # seconds. It is read several times a second, so more than this was downtime
_LAST_TURN = text("SELECT max(turn_began) FROM games WHERE live")


class Uptime:
    def __init__(self, database: Database, clock: Callable[[], float] = time.monotonic) -> None:
        self._database, self._clock, self._lock = database, clock, Lock()
        with database.reading() as db:
            # When players could last come back: at this start, or after a spell with no database.
            self.started: int = max(read_setting(db, "uptime", 0), db.scalar(_LAST_TURN) or 0)
        self._milliseconds, self._read_at = float(self.started), clock()

    @property
    def is_running(self) -> bool:
        return not self._database.fault

    def now(self) -> int:
        """Return the uptime in milliseconds."""
        with self._lock:
            read_at = self._clock()
            if self.is_running:
                self._milliseconds += 1000 * min(read_at - self._read_at, _MAX_GAP)
            else:
                self.started = int(self._milliseconds)
            self._read_at = read_at
            return int(self._milliseconds)

    def store(self) -> None:
        with self._database.writing() as db:
            write_setting(db, "uptime", self.now())


class SharedUptime(Uptime):
    """The uptime of several processes, whose heartbeats advance one count in the database.

    The count stops when no process can reach the database, or when any process finds that moves
    cannot be stored. A process that is cut off from the database also stops its own copy.
    """

    def __init__(self, database: Database, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(database, clock)
        self._latest, self._is_held = 0, False
        self.store()

    @property
    def is_running(self) -> bool:
        return super().is_running and not self._is_held

    def now(self) -> int:
        with self._lock:
            since = min(self._clock() - self._read_at, _MAX_GAP) if self.is_running else 0
            self._latest = max(self._latest, int(self._milliseconds + 1000 * since))
            return self._latest

    def store(self) -> None:
        with self._database.writing("uptime") as db:
            at = float(db.execute(select(func.extract("epoch", func.clock_timestamp()))).one()[0])
            read_at, gap = self._clock(), at - read_setting(db, "uptime_at", 0.0)
            if self._database.fault:
                write_setting(db, "uptime_held_at", at)
            is_held = abs(at - read_setting(db, "uptime_held_at", 0.0)) < _MAX_GAP
            passed = 0 if is_held else round(1000 * min(max(gap, 0), _MAX_GAP))
            uptime = max(read_setting(db, "uptime", 0) + passed, self.started)
            write_setting(db, "uptime", uptime)
            write_setting(db, "uptime_at", at)
        with self._lock:
            self._milliseconds, self._read_at = max(self._milliseconds, uptime), read_at
            self._is_held = is_held
            self.started = uptime if is_held or gap > _MAX_GAP else self.started
