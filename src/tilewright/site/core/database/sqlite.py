"""A database in one file, for one server process."""

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import cast

from sqlalchemy import URL, Connection, create_engine, event

from tilewright.files.disk import MEGABYTE, atomic_write
from tilewright.site.core.database.base import SITE_LOCK, BusyError, Database, must_not_wait
from tilewright.site.core.database.faults import StorageError, StorageFault

_TIMEOUT_SECONDS = 10
_LONG_WRITE = 3  # seconds, after which the moves that wait for it are held up
_FAULTS = {
    sqlite3.SQLITE_FULL: StorageFault.FULL,
    sqlite3.SQLITE_IOERR: StorageFault.UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: StorageFault.UNWRITABLE,
    sqlite3.SQLITE_READONLY: StorageFault.UNWRITABLE,
    sqlite3.SQLITE_BUSY: StorageFault.HELD_UP,
    sqlite3.SQLITE_CORRUPT: StorageFault.DAMAGED,
    sqlite3.SQLITE_NOTADB: StorageFault.DAMAGED,
}


class SQLite(Database):
    def __init__(self, path: Path) -> None:
        engine = create_engine(
            URL.create("sqlite", database=str(path)),
            # The driver would begin a transaction only at the first write, and never for a schema.
            connect_args={"isolation_level": None, "timeout": _TIMEOUT_SECONDS},
            pool_size=8,
            max_overflow=-1,
            pool_use_lifo=True,  # a write empties the page cache of every other connection
            hide_parameters=True,  # they hold racks, which must not reach a log
        )
        event.listen(engine, "connect", _configure)
        super().__init__(engine)
        # SQLite's own wait for its one writer sleeps far longer than a write takes.
        self._writer = Lock()
        self._writing_since: float | None = None
        self._path, self._file = path, path.stat()

    @property
    def fault(self) -> StorageFault | None:
        since = self._writing_since
        is_held_up = since is not None and time.monotonic() - since > _LONG_WRITE
        return self._fault or (StorageFault.HELD_UP if is_held_up else None)

    def check(self) -> None:
        """Also check that the file still exists and its disk has room.

        SQLite does not notice that its file has been removed, and would go on storing moves in it.
        """
        try:
            file = self._path.stat()
            is_there = file.st_size > 0 and os.path.samestat(file, self._file)
        except FileNotFoundError:
            is_there = False
        if not is_there:
            self.note_fault(StorageFault.GONE)
        elif (disk := shutil.disk_usage(self._path.parent)).total and disk.free < MEGABYTE:
            self.note_fault(StorageFault.FULL)
            raise StorageError(StorageFault.FULL)
        super().check()

    def _fault_of(self, error: BaseException) -> StorageFault | None:
        return (
            StorageFault.GONE if self._fault is StorageFault.GONE else _fault_of(error)
        )  # as "no such table"

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self, lock: str | None = SITE_LOCK) -> Iterator[Connection]:
        if self._fault and self._fault.is_lasting:
            raise StorageError(self._fault)
        if not self._writer.acquire(timeout=0.005 if must_not_wait.get() else -1):
            raise BusyError
        self._writing_since = time.monotonic()
        try:
            with self._engine.connect() as connection:
                _begin_writing(connection)
                yield connection
                self._commit(connection)
        finally:
            self._writing_since = None
            self._writer.release()


def _fault_of(error: BaseException) -> StorageFault | None:
    return _FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def passes_integrity_check(path: Path, *, thorough: bool = True) -> bool:
    """Read every page of a database. A `thorough` check also compares indexes with their tables."""
    try:
        with closing(sqlite3.connect(path, timeout=_TIMEOUT_SECONDS)) as connection:
            found = connection.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)")
            return found.fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        raise_unless_damage(error, path)
        return False


def raise_unless_damage(error: sqlite3.DatabaseError, path: Path) -> None:
    """Raise `StorageError` if an error means a full or busy disk, which no restore would cure."""
    is_nonsense = getattr(error, "sqlite_errorcode", None) in (None, sqlite3.SQLITE_ERROR)
    if not is_nonsense and (fault := _fault_of(error)) is not StorageFault.DAMAGED:
        raise StorageError(fault or StorageFault.UNWRITABLE, path) from None


def copy_database(source: Path, target: Path) -> None:
    """Make a consistent copy of a database, even while it is being written."""
    with (
        atomic_write(target) as draft,
        closing(sqlite3.connect(source, timeout=10)) as original,
        closing(sqlite3.connect(draft.name)) as copy,
    ):
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _begin_writing(connection: Connection) -> None:
    """Take SQLite's write lock, which a command in another process may be holding."""
    driver = cast(sqlite3.Connection, connection.connection.driver_connection)
    if not must_not_wait.get():
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return
    driver.execute("PRAGMA busy_timeout = 0")
    try:
        driver.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        raise BusyError from None
    finally:
        driver.execute(f"PRAGMA busy_timeout = {1000 * _TIMEOUT_SECONDS}")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for setting in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {setting}")
