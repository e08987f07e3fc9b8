"""What the services ask of a database. A write is on disk by the time that its block ends."""

import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any

from sqlalchemy import Connection, Engine, Executable, Row

FILE_NAME = "site.db"
EVERYTHING = "the site"
_QUICK_COMMIT = 0.005
in_a_hurry = ContextVar("in_a_hurry", default=False)


class UnsureError(ConnectionError):
    """The database was lost in the middle of a commit, which may or may not have happened."""


class BusyError(Exception):
    """A write that was not to wait would have had to. Nothing has been changed."""


class Database(ABC):
    shared = False  # whether other server processes may be using it

    def __init__(self, engine: Engine) -> None:
        self._engine, self._commit_seconds = engine, 0.0

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """It sees the database as it was at one moment, and never waits for a write."""

    @abstractmethod
    def writing(self, lock: str | None = EVERYTHING) -> AbstractContextManager[Connection]:
        """Writers that name the same lock take turns. With None, a writer must lock the rows
        that it reads, by `for_change`. Whoever changes a game or a sitting does that anyway."""

    @contextmanager
    def without_waiting(self) -> Iterator[None]:
        """Inside, a write raises `BusyError` rather than wait for a lock, or for a slow disk."""
        if self._commit_seconds > _QUICK_COMMIT:
            raise BusyError
        token = in_a_hurry.set(True)
        try:
            yield
        finally:
            in_a_hurry.reset(token)

    def _commit(self, connection: Connection) -> None:
        began = time.perf_counter()
        connection.commit()
        took = min(time.perf_counter() - began, 4 * _QUICK_COMMIT)  # a checkpoint is no slow disk
        self._commit_seconds += (took - self._commit_seconds) / 20

    def first(self, query: Executable, values: Mapping[str, object]) -> Row[Any] | None:
        """One statement, which is its own transaction."""
        with self._engine.connect() as connection:
            return connection.execute(query, values).first()

    def close(self) -> None:
        self._engine.dispose()


def for_change(query: Any) -> Any:  # noqa: ANN401
    """Its rows are locked until the transaction ends. SQLite has one writer, and ignores this."""
    return query.with_for_update(key_share=True)
