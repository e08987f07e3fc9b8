"""Opens the database, and brings it up to date after a safety copy."""

import logging
import os
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import exc, inspect

from tilewright.errors import InputError, MalformedError
from tilewright.store.database import FILE_NAME, Database
from tilewright.store.sqlite import SQLite, copy_database

SAFETY_COPIES, MOVED = "safety-copies", "moved-to-postgresql"
_MIGRATIONS = Path(__file__).parent / "migrations"
_log = logging.getLogger("tilewright")


def open_site(folder: Path, url: str | None = None) -> Database:
    """PostgreSQL if it is named, here or in the environment, and otherwise the folder's file."""
    url = url or os.environ.get("TILEWRIGHT_DATABASE")
    if not url:
        check_not_moved(folder)
    return open_postgres(url) if url else open_database(folder / FILE_NAME)


def check_not_moved(folder: Path) -> None:
    if (folder / MOVED).exists():
        raise InputError(
            "this site has moved to PostgreSQL, so set TILEWRIGHT_DATABASE. To use it as it was "
            f"before the move, delete {folder / MOVED}"
        )


def open_postgres(url: str, migrations: Path = _MIGRATIONS) -> Database:
    """Its migrations are one transaction, so an upgrade that fails changes nothing."""
    if not url.startswith(("postgresql://", "postgres://")):
        raise MalformedError("write the database as postgresql://USER:PASSWORD@HOST/NAME")
    try:
        from tilewright.store.postgres import PostgreSQL
    except ImportError:
        raise InputError("PostgreSQL needs an extra: run pip install '.[postgres]'") from None
    database, version = PostgreSQL(url), None
    try:
        with database.reading() as db:
            if inspect(db).has_table("alembic_version"):
                version = db.exec_driver_sql(
                    "SELECT max(version_num) FROM alembic_version"
                ).scalar()
        if version not in (None, *_versions(migrations)):
            raise MalformedError("this database is from another program, or a later Tilewright")
        if version != _versions(migrations)[-1]:
            _migrate(database, migrations)
    except BaseException as error:
        database.close()
        if isinstance(error, exc.DBAPIError):
            cause = str(error.orig).split("\n")[0]
            raise InputError(f"the database cannot be used: {cause}") from None
        raise
    return database


def open_database(path: Path, migrations: Path = _MIGRATIONS) -> Database:
    path.parent.mkdir(parents=True, exist_ok=True)
    # To close a file drops every lock that this process has on it, SQLite's included.
    if not os.access(path, os.R_OK | os.W_OK):
        os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))  # it holds racks and password hashes
    version, database = schema_version(path, migrations), SQLite(path)
    if version == _versions(migrations)[-1]:
        return database  # without loading Alembic, which is slow to
    if version is not None:
        copy = path.parent / SAFETY_COPIES / f"site-{version}-{time.strftime('%Y%m%d-%H%M%S')}.db"
        copy.parent.mkdir(mode=0o700, exist_ok=True)
        copy_database(path, copy)
        _log.warning(f"Upgrading the database. A copy of it as it was is in {copy}.")
    _migrate(database, migrations)
    return database


def schema_version(path: Path, migrations: Path = _MIGRATIONS) -> str | None:
    """None for an empty database. One that this release cannot use is refused."""
    try:
        with closing(sqlite3.connect(path, timeout=10)) as connection:
            if not connection.execute("SELECT 1 FROM sqlite_master").fetchone():
                return None
            [version] = connection.execute(
                "SELECT max(version_num) FROM alembic_version"
            ).fetchone()
    except sqlite3.DatabaseError as error:
        cause = f"this database cannot be read ({error}). `tilewright restore` puts a backup back"
        raise MalformedError(cause, source=str(path)) from None
    if version not in _versions(migrations):
        raise MalformedError(
            "this database is from a later version of Tilewright", source=str(path)
        )
    return str(version)


def _versions(migrations: Path) -> list[str]:
    """A migration's file is named for its revision, and they are numbered in order."""
    return sorted(file.name.split("_")[0] for file in (migrations / "versions").glob("[0-9]*.py"))


def _migrate(database: Database, migrations: Path) -> None:
    from alembic import command
    from alembic.config import Config

    with database.writing() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(migrations).replace("%", "%%"))
        command.upgrade(config, "head")
