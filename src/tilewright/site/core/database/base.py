"""The interface that SQLite and PostgreSQL share. A write is on disk when its block ends."""

import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any

from sqlalchemy import Connection, Engine, Executable, Row, Select, event, func, select, text
from sqlalchemy.engine import ExceptionContext

from tilewright.site.core.database.faults import StorageError, StorageFault

FILE_NAME = "site.db"
SITE_LOCK = "the site"
_QUICK_COMMIT = 0.005
_ROOM_TO_GO_ON = 256 * 1024  # bytes, which is enough for many moves
must_not_wait = ContextVar("in_a_hurry", default=False)


class CommitUnknownError(ConnectionError):
    """The database was lost in the middle of a commit, which may or may not have happened."""


class BusyError(Exception):
    """A write inside `without_waiting` would have had to wait, so it changed nothing."""


class Database(ABC):
    shared = False  # whether other server processes may be using it

    def __init__(self, engine: Engine) -> None:
        self._engine, self._commit_seconds = engine, 0.0
        self.at_close = ExitStack()
        self._fault: StorageFault | None = None
        event.listen(engine, "handle_error", self._on_error)

    @property
    def fault(self) -> StorageFault | None:
        """The reason why nothing can be stored now, or None. It stays until `check()` finds it
        gone."""
        return self._fault

    def note_fault(self, fault: StorageFault | None) -> None:
        if not (self._fault and self._fault.is_lasting):
            self._fault = fault

    def check(self) -> None:
        """Test whether writes work again after a storage fault, and raise `StorageError` if not.

        A full database may still accept a change to a row, so this writes something that needs
        room.
        """
        if self._fault and self._fault.is_lasting:
            raise StorageError(self._fault)
        if self._fault:
            with self.writing("room") as db:
                db.execute(text("CREATE TABLE IF NOT EXISTS room_check (filler TEXT)"))
                filler = {"filler": secrets.token_hex(_ROOM_TO_GO_ON // 2)}
                db.execute(text("INSERT INTO room_check VALUES (:filler)"), filler)
            with self.writing("room") as db:
                db.execute(text("DROP TABLE IF EXISTS room_check"))
            self.note_fault(None)

    def _on_error(self, context: ExceptionContext) -> None:
        if fault := self._fault_of(context.original_exception):
            self.note_fault(fault)
            raise StorageError(fault) from None

    @abstractmethod
    def _fault_of(self, error: BaseException) -> StorageFault | None:
        """Return the storage fault that a driver's error means, or None if it means none."""

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """Begin a transaction that reads one consistent snapshot, and never waits for a write."""

    @abstractmethod
    def writing(self, lock: str | None = SITE_LOCK) -> AbstractContextManager[Connection]:
        """Begin a write transaction. Writers that name the same lock take turns.

        With no lock, the writer must lock the rows that it reads by using `for_update`.
        """

    @contextmanager
    def without_waiting(self) -> Iterator[None]:
        """Make writes in this block raise `BusyError` rather than wait for a lock or slow disk."""
        if self._commit_seconds > _QUICK_COMMIT:
            raise BusyError
        token = must_not_wait.set(True)
        try:
            yield
        finally:
            must_not_wait.reset(token)

    def _commit(self, connection: Connection) -> None:
        began = time.perf_counter()
        connection.commit()
        took = min(time.perf_counter() - began, 4 * _QUICK_COMMIT)  # a checkpoint is no slow disk
        self._commit_seconds += (took - self._commit_seconds) / 20

    def first(self, query: Executable, values: Mapping[str, object]) -> Row[Any] | None:
        """Run one statement as its own transaction, and return its first row."""
        with self._engine.connect() as connection:
            return connection.execute(query, values).first()

    def count(self, query: Select[Any]) -> int:
        """Return how many rows a query finds."""
        with self.reading() as db:
            return db.execute(select(func.count()).select_from(query.subquery())).scalar_one()

    def close(self) -> None:
        self._engine.dispose()
        self.at_close.close()


def for_update(query: Any) -> Any:  # noqa: ANN401
    """Make a query lock its rows until the transaction ends. SQLite has no need, and ignores it."""
    return query.with_for_update(key_share=True)
