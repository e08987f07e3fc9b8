"""Writes an export without destroying a file that the same kind of export did not make."""

import filecmp
import hashlib
import itertools
import logging
import os
import shutil
from contextlib import suppress
from pathlib import Path

from tilewright.files.disk import FilePath, check_writable, replacing, write_bytes
from tilewright.files.home import cache_folder
from tilewright.files.text import printable

_log = logging.getLogger("tilewright")


def write_export(file: FilePath, content: bytes, kind: str) -> None:
    """Write a file, and keep beside it any other that was there, as `NAME.1.old`.

    An earlier export of this `kind` is simply replaced, unless someone has changed it since. The
    cache remembers which those are, so losing the cache only means that a copy is kept.
    """
    check_writable(file)
    path, digest = Path(os.path.realpath(file)), hashlib.sha256(content).hexdigest()
    receipt = cache_folder() / "exports" / hashlib.sha256(os.fsencode(path)).hexdigest()
    if path.exists() and path.stat().st_size:
        with path.open("rb") as earlier:
            found = hashlib.file_digest(earlier, "sha256").hexdigest()
        if found != digest and f"{kind} {found}" != _recalled(receipt):
            copy = _keep_copy(path)
            _log.warning(printable(f"The {path.name} that was there is kept as {copy.name}."))
    write_bytes(file, content)
    with suppress(OSError):
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_text(f"{kind} {digest}", "utf-8")


def _recalled(receipt: Path) -> str:
    try:
        return receipt.read_text("utf-8", "replace")
    except OSError:
        return ""


def _keep_copy(path: Path) -> Path:
    names = (path.with_name(f"{path.name}.{number}.old") for number in itertools.count(1))
    copy = next(x for x in names if not x.exists() or filecmp.cmp(x, path, shallow=False))
    with path.open("rb") as earlier, replacing(copy) as draft:
        shutil.copymode(path, draft.name)  # a backup has password hashes, and is private
        shutil.copyfileobj(earlier, draft)
    return copy
