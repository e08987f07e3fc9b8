"""Brings a destination up to date with a site's files, so that it can be interrupted anywhere.

The manifest marks each file as unsent before it is touched, and gives its digest only afterwards.
So whatever happens, the manifest at the destination says what is left to do.
"""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from tilewright import progress
from tilewright.errors import InputError, UnreachableError, quoted
from tilewright.files.disk import make_folder
from tilewright.files.folders import cache_folder
from tilewright.publishing import ownership
from tilewright.publishing.destination import Destination, ServerLogin
from tilewright.publishing.local_folder import LocalFolder
from tilewright.publishing.manifest import (
    MANIFEST_FILE,
    UNSENT,
    Manifest,
    content_digest,
    decode_manifest,
    is_file_name,
)
from tilewright.publishing.remote_folder import TIMEOUT_SECONDS, OperationRefusedError, RemoteFolder
from tilewright.reports.site_files import COMMON_FILES, INDEX_FILE, VERSION_FILE

IDLE_SECONDS = 30  # A connection is not reused after this long, since servers drop idle ones.
_CHECKPOINT_SECONDS, _LOCK_SECONDS = 10, 60


@dataclass(frozen=True)
class SiteFiles:
    """A site to publish. The files that `first` gives are sent before the `whole` is rendered."""

    title: str
    whole: Callable[[], Mapping[str, bytes]]
    first: Callable[[], Mapping[str, bytes]] = dict


@dataclass(frozen=True)
class MirrorUpdate:
    sent: frozenset[str]
    waiting: int = 0  # how many files are still to be sent


class Mirror:
    """One site's copy at one destination. `site` is an id that stays when the `title` changes.

    With `replaces`, it takes over a folder that holds another site of Tilewright's.
    """

    def __init__(
        self,
        destination: Destination,
        login: ServerLogin,
        site: str,
        *,
        replaces: bool = False,
        timeout: float = TIMEOUT_SECONDS,
    ) -> None:
        self._destination, self._login, self._timeout = destination, login, timeout
        self._site, self._replaces = site, replaces
        self._remote: RemoteFolder | None = None
        self._used_at, self._has_listed = 0.0, False

    def connect(self) -> RemoteFolder:
        """Log in, unless a recent connection is still open."""
        if time.monotonic() - self._used_at > IDLE_SECONDS:
            self.close()
        if self._remote is None:
            self._remote = open_folder(self._destination, self._login, self._timeout)
            self._used_at, self._has_listed = time.monotonic(), False
        return self._remote

    def close(self) -> None:
        if self._remote:
            self._remote.close()
        self._remote = None

    def claim(self, title: str) -> None:
        """Check that the site may be published here, and write a manifest that says it is."""
        with self._connection() as remote:
            manifest = self._survey(remote, title, dict.fromkeys(COMMON_FILES, b""), is_whole=False)
            _replace(remote, MANIFEST_FILE, manifest.encode())

    def publish(self, site: SiteFiles, *, pauses: bool = False) -> MirrorUpdate:
        """Send the files that differ, and delete those that the site no longer has.

        With `pauses`, a long upload returns part-way, so that the caller can send newer files.
        """
        self.connect()  # before any time is spent on rendering
        first = self._update(site.title, site.first(), pauses, is_whole=False)
        if first.waiting:
            return first
        rest = self._update(site.title, site.whole(), pauses, is_whole=True)
        return MirrorUpdate(first.sent | rest.sent, rest.waiting)

    def _update(
        self, title: str, files: Mapping[str, bytes], pauses: bool, *, is_whole: bool
    ) -> MirrorUpdate:
        if not (files or is_whole):
            return MirrorUpdate(frozenset())
        if odd := next((name for name in files if not is_file_name(name)), None):
            raise InputError(f"{quoted(odd)} cannot be the name of a published file")
        digests = {name: content_digest(content) for name, content in files.items()}
        with self._connection() as remote:
            manifest = self._survey(remote, title, files, is_whole=is_whole)
            known = manifest.digests
            changed = [name for name in files if known.get(name) != digests[name]]
            lost = [name for name in known if name not in files] if is_whole else []
            if not (is_whole or any(name.endswith(".html") for name in changed)):
                # The first files have a version of their own, to announce only with a new page.
                changed = [name for name in changed if name != VERSION_FILE]
            if not changed and not lost:
                return MirrorUpdate(frozenset())
            manifest.enqueue(sorted(changed, key=lambda name: len(files[name])) + lost)
            places = {name: place for place, name in enumerate(known)}
            changed.sort(key=lambda name: (_urgency(name), places[name]))
            _replace(remote, MANIFEST_FILE, manifest.encode())
            with progress.task("Publishing", len(changed)) as advance:
                saved_at = time.monotonic()
                for count, name in enumerate(changed, 1):
                    _replace(remote, name, files[name])
                    known[name] = digests[name]
                    advance(1)
                    if count < len(changed) and time.monotonic() > saved_at + _CHECKPOINT_SECONDS:
                        _replace(remote, MANIFEST_FILE, manifest.encode())
                        saved_at = time.monotonic()
                        if pauses:
                            return MirrorUpdate(frozenset(changed[:count]), len(changed) - count)
            for name in lost:
                remote.delete(name)
                remote.delete(_draft_name(name))
                del known[name]
            _replace(remote, MANIFEST_FILE, manifest.encode())
            return MirrorUpdate(frozenset(changed))

    @contextmanager
    def _connection(self) -> Iterator[RemoteFolder]:
        """Use the connection, taking turns with any other program on this computer."""
        from filelock import FileLock, Timeout  # slow to import

        folder = make_folder(cache_folder() / "locks")
        place = self._destination
        where = os.path.realpath(place.folder) if place.protocol == "folder" else str(place)
        try:
            with FileLock(folder / content_digest(os.fsencode(where)), _LOCK_SECONDS):
                yield self.connect()
        except Timeout:
            raise UnreachableError("another program on this computer is publishing there") from None
        except BaseException:
            self.close()
            raise
        self._used_at = time.monotonic()

    def _survey(
        self, remote: RemoteFolder, title: str, files: Mapping[str, bytes], *, is_whole: bool
    ) -> Manifest:
        """Read the manifest, and check that `files` would overwrite only the site's own.

        Once in each connection, any file that is missing or has the wrong size is marked unsent.
        """
        found = _read_manifest(remote)
        if found and not self._replaces:
            ownership.check_same_site(found, self._site)
        manifest = found or Manifest(self._site, title)
        known = manifest.digests
        if found and found.site != self._site:
            known.update(dict.fromkeys(known, UNSENT))
        manifest.site, manifest.title = self._site, title
        if self._has_listed and files.keys() <= known.keys():
            return manifest
        sizes = remote.sizes()
        if found:
            remote.delete(_draft_name(MANIFEST_FILE))  # which no manifest can list
        else:
            manifest.replaces_export = ownership.check_unclaimed_folder(
                remote, sizes, files.get(INDEX_FILE, b""), replaces=self._replaces
            )
        if not manifest.replaces_export:
            ownership.check_names_are_free(sizes.keys() - known.keys(), files.keys() - known.keys())
        for name in known.keys() & files.keys():
            is_wrong_size = sizes.get(name, -1) not in (None, len(files[name]))
            if is_wrong_size and known[name] == content_digest(files[name]):
                known[name] = UNSENT
        manifest.replaces_export &= not is_whole
        self._has_listed |= is_whole
        return manifest


def open_folder(destination: Destination, login: ServerLogin, timeout: float) -> RemoteFolder:
    """Connect to a destination. Each protocol's library is slow to import, so it waits till now."""
    if destination.protocol == "folder":
        return LocalFolder(Path(destination.folder))
    if destination.protocol == "sftp":
        from tilewright.publishing.sftp import SftpFolder

        return SftpFolder(destination, login, timeout)
    from tilewright.publishing.ftp import FtpFolder

    return FtpFolder(destination, login, timeout)


def _urgency(name: str) -> int:
    """Order the files. The version goes last, since it tells open pages that the rest are there."""
    if name == VERSION_FILE:
        return 2
    return 0 if name == INDEX_FILE or name.endswith((".css", ".js", ".json")) else 1


def _draft_name(name: str) -> str:
    return f".{name.lstrip('.')}.tilewright-part"


def _replace(remote: RemoteFolder, name: str, content: bytes) -> None:
    """Upload a file under a temporary name and rename it, so that nobody reads half of it."""
    draft = _draft_name(name)
    try:
        remote.write(draft, content)
    except OperationRefusedError:
        with suppress(UnreachableError):
            remote.delete(draft)  # which may be what has filled the disk
        raise
    try:
        remote.rename(draft, name)
    except OperationRefusedError:
        if not remote.exists(draft):  # Another computer is publishing the same site.
            raise
        remote.delete(name)  # This server will not rename one file over another.
        remote.rename(draft, name)


def _read_manifest(remote: RemoteFolder) -> Manifest | None:
    if (content := remote.read(MANIFEST_FILE)) is not None:
        return decode_manifest(content)
    # The connection may have been lost between deleting the old manifest and renaming the new.
    if manifest := decode_manifest(remote.read(_draft_name(MANIFEST_FILE)) or b""):
        remote.rename(_draft_name(MANIFEST_FILE), MANIFEST_FILE)
    return manifest
