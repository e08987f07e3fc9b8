"""A database in one file, for one server process."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Lock

from sqlalchemy import URL, Connection, create_engine, event

from tilewright.files.disk import replacing
from tilewright.store.database import EVERYTHING, Database


class SQLite(Database):
    def __init__(self, path: Path) -> None:
        engine = create_engine(
            URL.create("sqlite", database=str(path)),
            # The driver would begin a transaction only at the first write, and never for a schema.
            connect_args={"isolation_level": None, "timeout": 10},
            pool_size=8,
            max_overflow=-1,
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
        with self._writer, self._engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection


def copy_database(source: Path, target: Path) -> None:
    """A consistent copy, even while the source is being written."""
    with (
        replacing(target) as draft,
        closing(sqlite3.connect(source, timeout=10)) as original,
        closing(sqlite3.connect(draft.name)) as copy,
    ):
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for setting in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {setting}")
