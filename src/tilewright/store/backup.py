"""A backup is a ZIP of everything in the data folder that cannot be built again."""

import errno
import json
import os
import shutil
import sqlite3
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from tilewright import progress
from tilewright.errors import InputError, MalformedError, NotFoundError, located, quoted
from tilewright.files.disk import check_writable, replacing
from tilewright.files.fields import parse_json
from tilewright.store.copying import copy_site
from tilewright.store.database import FILE_NAME, Database
from tilewright.store.lock import RunningError, sole_use
from tilewright.store.mirror import RECORD, Mirror
from tilewright.store.sqlite import copy_database
from tilewright.store.upgrade import MOVED, check_not_moved, open_database, schema_version

_LABEL = "tilewright-backup.json"
_FORMAT = {"format": "tilewright-backup", "version": 1}
_FOLDERS = ("lexicons", "leaves", "rules", "games")
_DATABASE = (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm")
_MOST_FILES = 200_000


def usual_name() -> str:
    return f"tilewright-{time.strftime('%Y-%m-%d-%H%M%S')}.zip"


def back_up(
    folder: Path, file: Path, shared: Database | None = None, *, with_live_games: bool = True
) -> None:
    """The database goes first, so that every word list that it names is there to follow.
    One that is `shared` is copied to SQLite, so every backup is restored in the same way."""
    check_writable(file)
    if file.exists() and file.stat().st_size and not _is_backup(file):
        raise InputError("this file is no backup, and would be lost", source=str(file))
    if shared:
        Mirror(shared, folder).share()
    else:
        check_not_moved(folder)
    if not shared and not any((folder / name).exists() for name in (FILE_NAME, *_FOLDERS)):
        raise NotFoundError("there is nothing here to back up yet", source=str(folder))
    with (
        TemporaryDirectory(prefix=".backup-", dir=folder) as scratch,
        replacing(file) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        os.chmod(draft.name, 0o600)
        archive.writestr(_LABEL, json.dumps(_FORMAT))
        copy = Path(scratch, FILE_NAME)
        if shared:
            with closing(open_database(copy)) as target:
                copy_site(shared, target)
        elif (folder / FILE_NAME).exists():
            _copy_if_sound(folder / FILE_NAME, copy)
        files = {FILE_NAME: copy} if copy.exists() else {}
        if files and not with_live_games:
            _drop_live_games(copy)
        files |= {path.relative_to(folder).as_posix(): path for path in _kept_files(folder)}
        with progress.task("Backing up", len(files)) as advance:
            for name, path in files.items():
                archive.write(path, name)
                advance(1)


def restore(folder: Path, file: Path) -> Path | None:
    """Returns the folder that now holds what was replaced, if anything was."""
    try:
        with sole_use(folder), TemporaryDirectory(prefix=".restore-", dir=folder) as scratch:
            with located(str(file)):
                _unpack(file, Path(scratch))
            return _swap(folder, Path(scratch))
    except RunningError as error:
        raise InputError(f"{error.cause}. Stop it, and then restore") from None


def _copy_if_sound(database: Path, copy: Path) -> None:
    """Check the copy as `restore` would, so that a dead backup never replaces a good one."""
    is_empty = schema_version(database) is None
    if not is_empty:
        try:
            copy_database(database, copy)
        except sqlite3.OperationalError:
            raise  # such as a full disk, which says nothing about the database
        except sqlite3.DatabaseError:
            copy.unlink(missing_ok=True)
    if is_empty or not (copy.exists() and _is_sound(copy)):
        raise MalformedError(
            f"this database is {'empty' if is_empty else 'damaged'}, so no backup was made. "
            "`tilewright restore` puts an earlier one back",
            source=str(database),
        )


def _drop_live_games(copy: Path) -> None:
    with closing(sqlite3.connect(copy)) as connection:
        connection.executescript(
            """PRAGMA foreign_keys=ON;
            UPDATE games SET rematch = NULL WHERE rematch IN (SELECT id FROM games WHERE live);
            DELETE FROM seeks;
            DELETE FROM games WHERE live;
            DELETE FROM outbox;
            DELETE FROM deals WHERE day >= date('now', '-1 day')
                OR id IN (SELECT deal FROM sittings WHERE phase != 'over');
            VACUUM; -- or their racks would still be in the file's free pages"""
        )


def _is_backup(file: Path) -> bool:
    with suppress(zipfile.BadZipFile, OSError), zipfile.ZipFile(file) as archive:
        return _LABEL in archive.namelist()
    return False


def _kept_files(folder: Path) -> Iterator[Path]:
    for name in _FOLDERS:
        for path in sorted((folder / name).rglob("*")):
            if path.is_file() and path.suffix not in (".lock", ".part"):
                yield path


def _unpack(file: Path, scratch: Path) -> None:
    if not file.is_file():
        raise NotFoundError("there is no such file")
    try:
        with zipfile.ZipFile(file) as archive:
            members = _checked_members(archive, scratch)
            with progress.task("Restoring", len(members)) as advance:
                for member in members:
                    archive.extract(member, scratch)
                    advance(1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, OSError) as error:
        if getattr(error, "errno", None) not in (None, errno.EINVAL):
            raise  # a fault of the disk, and not of the file
        raise MalformedError("this is not a backup, or it is damaged") from None
    if (database := scratch / FILE_NAME).exists():
        database.chmod(0o600)
        _check_database(database)
    for path in filter(Path.is_file, scratch.rglob("*")):
        with open(path, "r+b") as written:
            os.fsync(written.fileno())


def _checked_members(archive: zipfile.ZipFile, scratch: Path) -> list[zipfile.ZipInfo]:
    if _LABEL not in archive.namelist():
        raise MalformedError("this ZIP was not made by `tilewright backup`")
    with archive.open(_LABEL) as label:
        if parse_json(label.read(1000).decode()) != _FORMAT:
            raise MalformedError("this backup is from a later version of Tilewright")
    members = [one for one in archive.infolist() if one.filename != _LABEL]
    if len(members) > _MOST_FILES:
        raise MalformedError(f"a backup holds at most {_MOST_FILES:,} files")
    for member in members:
        first, *rest = member.filename.split("/")
        if member.filename != FILE_NAME and (first not in _FOLDERS or not rest or ".." in rest):
            raise MalformedError(f"{quoted(member.filename)} does not belong in a backup")
    if sum(member.file_size for member in members) > shutil.disk_usage(scratch).free:
        raise InputError("the disk has no room to unpack this backup")
    return members


def _is_sound(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as connection:
            return connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except sqlite3.DatabaseError:
        return False


def _check_database(path: Path) -> None:
    if not _is_sound(path):
        raise MalformedError("the database in this backup is damaged")
    try:
        schema_version(path)
    except InputError as error:
        raise MalformedError(error.cause) from None


def _swap(folder: Path, scratch: Path) -> Path | None:
    old = [name for name in (*_DATABASE, *_FOLDERS, MOVED, RECORD) if (folder / name).exists()]
    aside = folder / "replaced" / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}"
    moves = [(folder / name, aside / name) for name in old]
    moves += [(path, folder / path.name) for path in scratch.iterdir()]
    if old:
        aside.mkdir(parents=True)
    try:
        for source, target in moves:
            source.rename(target)
    except BaseException:
        for source, target in reversed(moves):
            if target.exists() and not source.exists():
                target.rename(source)
        raise
    return aside if old else None
