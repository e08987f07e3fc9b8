"""Saves what can still be read of a damaged database, for a host who has no good backup."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from tilewright import progress
from tilewright.errors import InputError, MalformedError, NotFoundError
from tilewright.site.backups.archive import DATABASE_FILES, swap_in
from tilewright.site.backups.temp_folders import scratch_folder
from tilewright.site.core.database.base import FILE_NAME
from tilewright.site.core.database.folder_lock import lock_folder_exclusive
from tilewright.site.core.database.sqlite import passes_integrity_check, raise_unless_damage
from tilewright.site.core.database.upgrade import check_not_moved

_SCHEMA = "SELECT type, name, sql FROM sqlite_master WHERE name NOT GLOB 'sqlite_*'"

# A game cannot be opened without all its seats and steps. An uploaded one has a single step.
_REMOVE_BROKEN_GAMES = """DELETE FROM games WHERE
    (SELECT count(*) FROM seats WHERE game = games.id) != json_array_length(head, '$.players')
    OR (SELECT count(*) FROM steps WHERE game = games.id) != iif(keeper ISNULL, version, 1)"""
# A tournament is replayed from its actions, so roll it back to just before the first lost action.
_SET_EVENTS_BACK = (
    """UPDATE events SET version = (SELECT count(*) FROM (
        SELECT number, row_number() OVER (ORDER BY number) AS place
        FROM actions WHERE event = events.id) WHERE number = place)""",
    "DELETE FROM actions WHERE number > (SELECT version FROM events WHERE id = event)",
    "DELETE FROM events WHERE version = 0",
)


class Repair(NamedTuple):
    incomplete: dict[str, int]  # the tables that lost rows, and how many each has left
    replaced: Path | None  # the folder that now holds the damaged file


def repair(folder: Path) -> Repair:
    """Copy every readable row to a new database, which takes the damaged one's place."""
    check_not_moved(folder)
    if not (path := folder / FILE_NAME).exists():
        raise NotFoundError("there is no site here to repair", source=str(folder))
    with lock_folder_exclusive(folder), scratch_folder(folder) as scratch:
        if path.stat().st_size and passes_integrity_check(path):
            raise InputError("this database is sound, and needs no repair", source=str(path))
        (new := scratch / FILE_NAME).touch(0o600)
        try:
            with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(new)) as target:
                incomplete = _copy(source, target)
        except sqlite3.DatabaseError as error:
            raise_unless_damage(error, path)
            cause = "too little of this database is left to repair. Restore a backup"
            raise MalformedError(cause, source=str(path)) from None
        return Repair(incomplete, swap_in(folder, scratch, DATABASE_FILES))


def _copy(source: sqlite3.Connection, target: sqlite3.Connection) -> dict[str, int]:
    source.execute("PRAGMA writable_schema = ON")  # or a file that was cut short is not read at all
    source.execute("SELECT * FROM alembic_version").fetchall()  # without this, nothing would open
    # Copy the id counters first, so that new rows never reuse the ids of lost rows.
    tables, incomplete = ["sqlite_sequence"], set[str]()
    for kind, name, statement in source.execute(_SCHEMA).fetchall():
        target.execute(statement)
        tables += [name] if kind == "table" else []
    with progress.task("Repairing", len(tables)) as advance, target:
        for table in tables:
            if not _copy_rows(source, target, table, "ASC"):
                _copy_rows(source, target, table, "DESC")
                incomplete.add(table)
            advance(1)
        if incomplete & {"seats", "steps"} and target.execute(_REMOVE_BROKEN_GAMES).rowcount:
            incomplete.add("games")
        if "actions" in incomplete:
            *_, removed = [target.execute(statement).rowcount for statement in _SET_EVENTS_BACK]
            if removed:
                incomplete.add("events")
    count = 'SELECT count(*) FROM "{}"'.format
    return {table: target.execute(count(table)).fetchone()[0] for table in sorted(incomplete)}


def _copy_rows(
    source: sqlite3.Connection, target: sqlite3.Connection, table: str, order: str
) -> bool:
    """Copy a table's rows in ASC or DESC `order` up to any damage. Return True if none is lost."""
    columns = [f'"{row[1]}"' for row in target.execute(f'PRAGMA table_info("{table}")')]
    names, marks = ", ".join(["rowid", *columns]), ", ".join("?" * (len(columns) + 1))
    insert, is_whole = f'INSERT OR IGNORE INTO "{table}" ({names}) VALUES ({marks})', True
    # Rows are read one at a time, since a cursor that reads ahead into damage drops the one it has.
    select = f'SELECT {names} FROM "{table}" {{}} ORDER BY rowid {order} LIMIT 1'
    following = select.format(f"WHERE rowid {'>' if order == 'ASC' else '<'} ?")
    try:
        row = source.execute(select.format("")).fetchone()
        while row:
            is_whole &= target.execute(insert, row).rowcount == 1
            row = source.execute(following, row[:1]).fetchone()
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
            raise
        return False
    return is_whole
