"""A PostgreSQL database, which any number of server processes share."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

import psycopg
import xxhash
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Executable, Row, create_engine, exc

from tilewright.errors import MalformedError
from tilewright.store.database import EVERYTHING, Database, UnsureError

T = TypeVar("T")
# Without these, a machine that has gone silent would be waited for until TCP gave up.
_PATIENCE = {"connect_timeout": 3, "tcp_user_timeout": 5000, "keepalives_idle": 10}
_BEGIN_WRITING = (
    "BEGIN; SET LOCAL lock_timeout = '10s'; SET LOCAL synchronous_commit = on; "
    "SET LOCAL idle_in_transaction_session_timeout = '30s'"  # a frozen process loses its locks
)


class PostgreSQL(Database):
    shared = True

    def __init__(self, url: str) -> None:
        usual: dict[str, Any] = {"application_name": "tilewright", "client_encoding": "utf8"}
        try:
            self._settings: dict[str, Any] = usual | _PATIENCE | conninfo_to_dict(url)
        except psycopg.ProgrammingError:  # whose message might repeat the password
            raise MalformedError(
                "write the database as postgresql://USER:PASSWORD@HOST/NAME"
            ) from None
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
        return psycopg.connect(autocommit=True, **self._settings)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._begun("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY") as connection:
            yield connection
            connection.commit()  # a rollback would make the driver forget its prepared statements

    @contextmanager
    def writing(self, lock: str | None = EVERYTHING) -> Iterator[Connection]:
        number = xxhash.xxh3_64_intdigest((lock or "").encode(errors="replace")) >> 1
        locking = f"; SELECT pg_advisory_xact_lock({number})" if lock else ""
        with self._begun(_BEGIN_WRITING + locking) as connection:
            yield connection
            try:
                connection.commit()
            except exc.DBAPIError as error:
                if error.connection_invalidated:
                    raise UnsureError(str(error.orig)) from None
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
    """After a restart of the database, the pool's connections fail at their first use."""
    try:
        return work()
    except exc.DBAPIError as error:
        if not error.connection_invalidated:
            raise
    return work()
