"""Temporary folders for backups, restores and repairs, which can be as large as the site.

Each has a lock file beside it for as long as it is in use. The system releases that lock however
the process ends, so the next job can tell which folders were left by a crash, and removes them.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

_PREFIX = ".tilewright-scratch-"


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    remove_abandoned(parent)
    with _locked_then_removed(parent / f"{_PREFIX}{secrets.token_hex(8)}") as folder:
        folder.mkdir(mode=0o700)
        yield folder


def remove_abandoned(parent: Path) -> None:
    for folder in filter(Path.is_dir, list(parent.glob(f"{_PREFIX}*"))):
        with suppress(OSError), _locked_then_removed(folder):  # it is in use, or another user's
            pass


@contextmanager
def _locked_then_removed(folder: Path) -> Iterator[Path]:
    lock = folder.with_name(f"{folder.name}.lock")
    with FileLock(lock, timeout=0):
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            with suppress(OSError):  # Windows keeps an open file, and filelock then removes it
                lock.unlink()
