"""A database in one file, for one server process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock
from typing import cast

from sqlalchemy import URL, Connection, create_engine, event

from tilewright.files.disk import replacing
from tilewright.store.database import EVERYTHING, BusyError, Database, in_a_hurry

_PATIENCE = 10  # seconds


class SQLite(Database):
    def __init__(self, path: Path) -> None:
        engine = create_engine(
            URL.create("sqlite", database=str(path)),
            # The driver would begin a transaction only at the first write, and never for a schema.
            connect_args={"isolation_level": None, "timeout": _PATIENCE},
            pool_size=8,
            max_overflow=-1,
            pool_use_lifo=True,  # a write empties the page cache of every other connection
            hide_parameters=True,  # they hold racks, which must not reach a log
        )
        event.listen(engine, "connect", _configure)
        super().__init__(engine)
        # SQLite's own wait for its one writer sleeps far longer than a write takes.
        self._writer = Lock()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            yield connection

    @contextmanager
    def writing(self, lock: str | None = EVERYTHING) -> Iterator[Connection]:
        if not self._writer.acquire(timeout=0.005 if in_a_hurry.get() else -1):
            raise BusyError
        try:
            with self._engine.connect() as connection:
                _begin_writing(connection)
                yield connection
                self._commit(connection)
        finally:
            self._writer.release()


def copy_database(source: Path, target: Path) -> None:
    """A consistent copy, even while the source is being written."""
    with (
        replacing(target) as draft,
        closing(sqlite3.connect(source, timeout=10)) as original,
        closing(sqlite3.connect(draft.name)) as copy,
    ):
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _begin_writing(connection: Connection) -> None:
    """A command in another process, such as an import, may be writing."""
    driver = cast(sqlite3.Connection, connection.connection.driver_connection)
    if not in_a_hurry.get():
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return
    driver.execute("PRAGMA busy_timeout = 0")
    try:
        driver.execute("BEGIN IMMEDIATE")
    except sqlite3.OperationalError:
        raise BusyError from None
    finally:
        driver.execute(f"PRAGMA busy_timeout = {1000 * _PATIENCE}")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for setting in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {setting}")
