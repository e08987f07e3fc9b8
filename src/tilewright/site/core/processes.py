"""Tracks which server processes are alive, so that a dead one's jobs can be taken over."""

from typing import NewType

from sqlalchemy import ColumnElement, Select, delete, insert, literal, select, update

from tilewright.site.core.database.base import Database
from tilewright.site.core.schemas import new_id
from tilewright.site.core.tables import holdings, processes
from tilewright.site.core.uptime import Uptime

_LEASE = 5000  # milliseconds of uptime, so none runs out while the database is away

ProcessId = NewType("ProcessId", str)


class ServerProcesses:
    def __init__(self, database: Database, uptime: Uptime) -> None:
        self._database, self._uptime, self.id = database, uptime, new_id()

    def alive(self) -> Select[str]:
        """Select the ids of the live processes. With SQLite, this process is the only one."""
        if not self._database.shared:
            return select(literal(self.id))
        return select(processes.c.id).where(processes.c.seen > self._uptime.now() - _LEASE)

    def has_lapsed(self, worker: ColumnElement[str]) -> ColumnElement[bool]:
        """Return SQL for "this job is unclaimed, or claimed by a dead process or by this one"."""
        return worker.is_(None) | (worker == self.id) | worker.not_in(self.alive())

    def beat(self) -> None:
        """Record that this process is alive."""
        self._uptime.store()
        with self._database.writing(None) as db:
            seen = {"seen": self._uptime.now()}
            if not db.execute(update(processes).where(processes.c.id == self.id), seen).rowcount:
                db.execute(insert(processes).values(id=self.id), seen)

    def forget(self, *, this_one: bool = False) -> None:
        """Delete long-dead processes. With `this_one`, hand over this process's work at once."""
        gone = processes.c.seen < self._uptime.now() - 100 * _LEASE
        with self._database.writing("processes") as db:
            db.execute(
                delete(processes).where(gone | (processes.c.id == (self.id if this_one else "")))
            )
            db.execute(delete(holdings).where(holdings.c.worker.not_in(select(processes.c.id))))
