"""What the services ask of a database. A write is on disk by the time that its block ends."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

from sqlalchemy import Connection, Engine, Executable, Row

FILE_NAME = "site.db"
EVERYTHING = "the site"


class UnsureError(ConnectionError):
    """The database was lost in the middle of a commit, which may or may not have happened."""


class Database(ABC):
    shared = False  # whether other server processes may be using it

    def __init__(self, engine: Engine) -> None:
        self._engine = engine

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """It sees the database as it was at one moment, and never waits for a write."""

    @abstractmethod
    def writing(self, lock: str | None = EVERYTHING) -> AbstractContextManager[Connection]:
        """Writers that name the same lock take turns. With None, a writer must lock the rows
        that it reads, by `for_change`. Whoever changes a game or a sitting does that anyway."""

    def first(self, query: Executable, values: Mapping[str, object]) -> Row[Any] | None:
        """One statement, which is its own transaction."""
        with self._engine.connect() as connection:
            return connection.execute(query, values).first()

    def close(self) -> None:
        self._engine.dispose()


def for_change(query: Any) -> Any:  # noqa: ANN401
    """Its rows are locked until the transaction ends. SQLite has one writer, and ignores this."""
    return query.with_for_update(key_share=True)
