"""A PostgreSQL database, which any number of server processes share."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from selectors import EVENT_READ, DefaultSelector
from socket import SHUT_RDWR, dup, socket
from typing import Any, TypeVar
from weakref import WeakSet

import psycopg
import xxhash
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Executable, Row, create_engine, exc

from tilewright.errors import MalformedError
from tilewright.site.core.database.base import (
    SITE_LOCK,
    BusyError,
    CommitUnknownError,
    Database,
    must_not_wait,
)
from tilewright.site.core.database.faults import StorageFault

T = TypeVar("T")
# Without these, a machine that has gone silent would be waited for until TCP gave up.
_TIMEOUTS = {"connect_timeout": 3, "tcp_user_timeout": 5000, "keepalives_idle": 10}
_BEGIN_WRITING = (
    "BEGIN; SET LOCAL lock_timeout = '{}'; SET LOCAL synchronous_commit = on; "
    "SET LOCAL idle_in_transaction_session_timeout = '{}s'"  # a frozen process loses its locks
)
_FAULTS = {
    "53100": StorageFault.FULL,
    "25006": StorageFault.UNWRITABLE,  # read-only, as a hosted database turns when it is full
    "58030": StorageFault.UNWRITABLE,
    "XX001": StorageFault.DAMAGED,
    "XX002": StorageFault.DAMAGED,
}
_OWN_TABLES = """SELECT oid::regclass::text FROM pg_class
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
    AND has_table_privilege(oid, 'SELECT') ORDER BY pg_relation_size(oid)"""
_MAX_CHECK_SECONDS = 5
SILENCE = 5  # seconds without an answer, after which the database is taken to be away


class PostgreSQL(Database):
    shared = True

    def __init__(self, url: str) -> None:
        usual: dict[str, Any] = {"application_name": "tilewright", "client_encoding": "utf8"}
        try:
            self._settings: dict[str, Any] = usual | _TIMEOUTS | conninfo_to_dict(url)
        except psycopg.ProgrammingError:  # whose message might repeat the password
            raise MalformedError(
                "the database's URL has a setting that libpq does not know, or a character that "
                "must be escaped: in a password, write @ as %40, / as %2F and % as %25"
            ) from None
        self._open, self._is_silent = WeakSet[psycopg.Connection[Any]](), False
        self._probe: psycopg.Connection[Any] | None = None
        super().__init__(
            create_engine(
                "postgresql+psycopg://",
                creator=self.connect,
                isolation_level="AUTOCOMMIT",  # so that a single statement is one round trip
                pool_size=10,
                max_overflow=20,
                pool_timeout=10,
                pool_use_lifo=True,
                hide_parameters=True,
            )
        )

    def connect(self) -> psycopg.Connection[Any]:
        if self._is_silent:
            raise psycopg.OperationalError("the database does not answer")
        self._open.add(connection := psycopg.connect(autocommit=True, **self._settings))
        return connection

    def check_connection(self) -> None:
        """Ping the database. If it is silent, close all connections and refuse new ones for now.

        A frozen server keeps its sockets open, and would otherwise be waited for without end.
        """
        try:
            self._probe = self._probe or psycopg.connect(autocommit=True, **self._settings)
            self._probe.pgconn.send_query(b"")
            with DefaultSelector() as waiting:
                waiting.register(self._probe.fileno(), EVENT_READ)
                if not waiting.select(SILENCE):
                    raise psycopg.errors.ConnectionTimeout
            while self._probe.pgconn.get_result():
                pass
            self._is_silent = False
        except psycopg.OperationalError as error:
            self._is_silent = isinstance(error, psycopg.errors.ConnectionTimeout)
            self._drop_probe()
            for connection in list(self._open) if self._is_silent else []:
                with (
                    suppress(OSError, psycopg.Error),
                    socket(fileno=dup(connection.fileno())) as raw,
                ):
                    raw.shutdown(SHUT_RDWR)

    def check_pages(self) -> None:
        """Read the tables, smallest first, so that a damaged page raises `StorageError`. A large
        site is read only in part, since every process does this as it starts."""
        deadline = time.monotonic() + _MAX_CHECK_SECONDS
        with self.reading() as db:
            for table in db.exec_driver_sql(_OWN_TABLES).scalars().all():
                milliseconds = max(int(1000 * (deadline - time.monotonic())), 1)
                try:
                    db.exec_driver_sql(f"SET LOCAL statement_timeout = {milliseconds}")
                    db.exec_driver_sql(f"SELECT count(ctid) FROM {table}")  # which no index has
                except exc.OperationalError as error:
                    if isinstance(error.orig, psycopg.errors.QueryCanceled):
                        return
                    raise

    def close(self) -> None:
        self._drop_probe()
        super().close()

    def _fault_of(self, error: BaseException) -> StorageFault | None:
        return _FAULTS.get(getattr(error, "sqlstate", ""))

    def _drop_probe(self) -> None:
        if self._probe:
            self._probe.close()
        self._probe = None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._begun("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY") as connection:
            yield connection
            connection.commit()  # a rollback would make the driver forget its prepared statements

    @contextmanager
    def writing(self, lock: str | None = SITE_LOCK) -> Iterator[Connection]:
        number = xxhash.xxh3_64_intdigest((lock or "").encode(errors="replace")) >> 1
        locking = f"; SELECT pg_advisory_xact_lock({number})" if lock else ""
        timeouts = "5ms" if must_not_wait.get() else "10s", 30 if lock == SITE_LOCK else 8
        with self._begun(_BEGIN_WRITING.format(*timeouts) + locking) as connection:
            try:
                yield connection
            except exc.OperationalError as error:
                if must_not_wait.get() and isinstance(error.orig, psycopg.errors.LockNotAvailable):
                    raise BusyError from None
                raise
            try:
                self._commit(connection)
            except exc.DBAPIError as error:
                if error.connection_invalidated:
                    raise CommitUnknownError(str(error.orig)) from None
                raise

    def first(self, query: Executable, values: Mapping[str, object]) -> Row[Any] | None:
        def once() -> Row[Any] | None:
            return Database.first(self, query, values)

        return _again_if_stale(once)

    def _begun(self, statement: str) -> Connection:
        def once() -> Connection:
            connection = self._engine.connect()
            try:
                connection.exec_driver_sql(statement)
            except BaseException:
                connection.close()
                raise
            return connection

        return _again_if_stale(once)


def _again_if_stale(work: Callable[[], T]) -> T:
    """Run `work`, and run it again if its connection was broken by a restart of the database."""
    try:
        return work()
    except exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
    return work()
