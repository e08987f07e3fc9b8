"""Writes and restores backups. A backup is a ZIP of all the data that cannot be rebuilt."""

import errno
import json
import os
import shutil
import sqlite3
import time
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from tilewright import progress
from tilewright.errors import InputError, MalformedError, NotFoundError, error_source, quoted
from tilewright.files.disk import MEGABYTE, check_writable, move_path, when_free
from tilewright.files.documents import parse_json
from tilewright.files.exports import open_export
from tilewright.site.backups import withheld_racks
from tilewright.site.backups.destinations import disconnect_destinations
from tilewright.site.backups.temp_folders import remove_abandoned, scratch_folder
from tilewright.site.core.database import upgrade
from tilewright.site.core.database.base import FILE_NAME, Database
from tilewright.site.core.database.folder_lock import lock_folder_exclusive, lock_folder_shared
from tilewright.site.core.database.server_lock import AlreadyRunningError, server_lock
from tilewright.site.core.database.sqlite import copy_database, passes_integrity_check
from tilewright.site.core.database.transfer import copy_site
from tilewright.site.core.multi_process.file_sync import RECORD, FileSync

_LABEL = "tilewright-backup.json"
_FORMAT = {"format": "tilewright-backup", "version": 1}
_FOLDERS = ("lexicons", "leaves", "rules", "games")
DATABASE_FILES = (FILE_NAME, f"{FILE_NAME}-wal", f"{FILE_NAME}-shm")
_MAX_FILES = 200_000


def default_backup_name() -> str:
    return f"tilewright-{time.strftime('%Y-%m-%d-%H%M%S')}.zip"


def room_needed(folder: Path) -> int:
    """Return how many bytes of free disk are enough to make a backup and check it."""
    files = [*(folder / name for name in DATABASE_FILES), *_kept_files(folder)]
    return 2 * sum(file.stat().st_size for file in files if file.exists()) + MEGABYTE


def back_up(
    folder: Path, file: Path, shared: Database | None = None, *, reader: int | None = None
) -> None:
    """Write a backup, which replaces `file` only once it has been unpacked and checked.

    A `shared` (PostgreSQL) database is copied to SQLite, so every backup is restored in the same
    way. If `reader` is a person's id, the racks that they may not see are withheld.
    """
    check_writable(file)
    if file.exists() and file.stat().st_size and not _is_backup(file):
        raise InputError("this file is no backup, and would be lost", source=str(file))
    if shared:
        FileSync(shared, folder).share()
    else:
        upgrade.check_not_moved(folder)
        if not any((folder / name).exists() for name in (FILE_NAME, *_FOLDERS)):
            raise NotFoundError("there is nothing here to back up yet", source=str(folder))
    with (
        closing(lock_folder_shared(folder)),
        scratch_folder(_place_to_work(folder, file)) as scratch,
    ):
        # Copy the database before the files, so that every word list that it names is packed too.
        copy, packed = scratch / FILE_NAME, scratch / "backup.zip"
        site = _copy_database(folder, shared, copy)
        taken_out = None if reader is None else withheld_racks.withhold(copy, reader, folder)
        _pack(folder, copy, packed)
        when_free(lambda: copy.unlink(missing_ok=True))
        with scratch_folder(scratch) as unpacked, error_source(str(file)):
            _unpack(packed, unpacked, "Checking")
        # Never overwrite the backup of a different site, such as one that once used this folder.
        with open_export(file, f"backup of {site}") as draft, packed.open("rb") as checked:
            _make_private(Path(draft.name))
            shutil.copyfileobj(checked, draft)
            if taken_out:
                taken_out.store()


def restore(folder: Path, file: Path) -> Path | None:
    """Restore a backup, and return the folder that now holds any data that it replaced."""
    try:
        with server_lock(folder), lock_folder_exclusive(folder), scratch_folder(folder) as scratch:
            with error_source(str(file)):
                _unpack(file, scratch, "Restoring")
            if (database := scratch / FILE_NAME).exists():
                withheld_racks.put_back(database, folder)
            for path in filter(Path.is_file, scratch.rglob("*")):
                with open(path, "r+b") as written:
                    os.fsync(written.fileno())
            return swap_in(folder, scratch, [*DATABASE_FILES, *_FOLDERS, upgrade.MOVED, RECORD])
    except AlreadyRunningError as error:
        advice = "Stop it, as Quit in its Settings does, and then restore"
        raise InputError(f"{error.cause}. {advice}") from None


def _place_to_work(folder: Path, file: Path) -> Path:
    """Choose a folder with room for the temporary files, so that a full site can be backed up."""
    needed = room_needed(folder)
    for place in (folder, file.parent):
        remove_abandoned(place)
        if shutil.disk_usage(place).free > needed:
            return place
    cause = f"making and checking a backup needs {needed // MEGABYTE + 1:,} MB free on its disk"
    raise InputError(cause, source=str(file))


def _copy_database(folder: Path, shared: Database | None, copy: Path) -> object:
    """Copy the database to the SQLite file `copy`, and return the site's id or "no site"."""
    if shared:
        with closing(upgrade.open_sqlite(copy)) as target:
            copy_site(shared, target)
    elif (database := folder / FILE_NAME).exists():
        upgrade.schema_version(database)
        with upgrade.explaining_faults(database):
            copy_database(database, copy)
        if not passes_integrity_check(copy):
            raise upgrade.DamagedDatabaseError(database)
    else:
        return "no site"
    disconnect_destinations(copy)
    with closing(sqlite3.connect(copy)) as connection:
        return connection.execute("SELECT max(value) FROM settings WHERE name = 'id'").fetchone()[0]


def _pack(folder: Path, database: Path, packed: Path) -> None:
    files = {FILE_NAME: database} if database.exists() else {}
    files |= {path.relative_to(folder).as_posix(): path for path in _kept_files(folder)}
    with (
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
        progress.task("Backing up", len(files)) as advance,
    ):
        archive.writestr(_LABEL, json.dumps(_FORMAT))
        for name, path in files.items():
            with suppress(FileNotFoundError):  # such as a word list that was removed just now
                archive.write(path, name)
            advance(1)


def _make_private(file: Path) -> None:
    with suppress(PermissionError):  # a memory stick has no permissions to set
        file.chmod(0o600)


def _is_backup(file: Path) -> bool:
    with suppress(zipfile.BadZipFile, OSError), zipfile.ZipFile(file) as archive:
        return _LABEL in archive.namelist()
    return False


def _kept_files(folder: Path) -> Iterator[Path]:
    for name in _FOLDERS:
        for path in sorted((folder / name).rglob("*")):
            if path.is_file() and path.suffix not in (".lock", ".part"):
                yield path


def _unpack(file: Path, scratch: Path, label: str) -> None:
    if not file.is_file():
        raise NotFoundError("there is no such file")
    try:
        with zipfile.ZipFile(file) as archive:
            members = _checked_members(archive, scratch)
            with progress.task(label, len(members)) as advance:
                for member in members:
                    archive.extract(member, scratch)
                    advance(1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, OSError) as error:
        if getattr(error, "errno", None) not in (None, errno.EINVAL):
            raise  # a fault of the disk, and not of the file
        raise MalformedError("this is not a backup, or it is damaged") from None
    if (database := scratch / FILE_NAME).exists():
        _make_private(database)
        _check_database(database)


def _checked_members(archive: zipfile.ZipFile, scratch: Path) -> list[zipfile.ZipInfo]:
    if _LABEL not in archive.namelist():
        raise MalformedError("this ZIP was not made by `tilewright backup`")
    with archive.open(_LABEL) as label:
        if parse_json(label.read(1000).decode()) != _FORMAT:
            raise MalformedError("this backup is from a later version of Tilewright")
    members = [entry for entry in archive.infolist() if entry.filename != _LABEL]
    if len(members) > _MAX_FILES:
        raise MalformedError(f"a backup holds at most {_MAX_FILES:,} files")
    for member in members:
        first, *rest = member.filename.split("/")
        if member.filename != FILE_NAME and (first not in _FOLDERS or not rest or ".." in rest):
            raise MalformedError(f"{quoted(member.filename)} does not belong in a backup")
    if sum(member.file_size for member in members) > shutil.disk_usage(scratch).free:
        raise InputError("the disk has no room to unpack this backup")
    return members


def _check_database(path: Path) -> None:
    if not passes_integrity_check(path):
        raise MalformedError("the database in this backup is damaged")
    try:
        upgrade.schema_version(path)
    except upgrade.DamagedDatabaseError:
        raise MalformedError("the database in this backup is empty or damaged") from None
    except InputError as error:
        raise MalformedError(error.cause) from None


def swap_in(folder: Path, scratch: Path, replaced: Iterable[str]) -> Path | None:
    """Move `scratch`'s files into `folder`. Return the folder that now holds those `replaced`."""
    old = [name for name in replaced if (folder / name).exists()]
    aside = folder / "replaced" / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{os.urandom(2).hex()}"
    moves = [(folder / name, aside / name) for name in old]
    moves += [(path, folder / path.name) for path in scratch.iterdir()]
    if old:
        aside.mkdir(parents=True)
    try:
        for source, target in moves:
            move_path(source, target)
    except BaseException:
        for source, target in reversed(moves):
            if target.exists() and not source.exists():
                move_path(target, source)
        raise
    return aside if old else None
