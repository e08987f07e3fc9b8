"""The record that is kept beside a published site: whose it is, and which files are its own."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field

import xxhash

from tilewright.errors import InputError

MANIFEST_FILE = ".tilewright.json"
UNSENT = ""  # the digest of a file that is claimed, but whose content is not known
_FORMAT, _VERSION = "tilewright-mirror", 1
_FILE_NAME = re.compile(r"\w[\w.-]{0,199}", re.ASCII)


@dataclass
class Manifest:
    site: str  # the id of the event, club or list
    title: str
    digests: dict[str, str] = field(default_factory=dict)  # by file name
    replaces_export: bool = False  # whether files that are not listed yet may be overwritten

    def enqueue(self, names: Iterable[str]) -> None:
        """Mark files as unsent, behind any that are already, so that none waits for ever."""
        for name in names:
            if self.digests.get(name) != UNSENT:
                self.digests.pop(name, None)
                self.digests[name] = UNSENT

    def encode(self) -> bytes:
        about = {"format": _FORMAT, "version": _VERSION, "site": self.site, "title": self.title}
        about |= {"replaces_export": self.replaces_export, "files": self.digests}
        return json.dumps(about, separators=(",", ":")).encode()


def decode_manifest(content: bytes) -> Manifest | None:
    """Read a manifest, or return None if it is damaged. It says what may be deleted, so its names
    are checked."""
    try:
        found = json.loads(content)
    except (ValueError, RecursionError):
        found = None
    match found:
        case {"format": "tilewright-mirror", "version": int(version)} if version > _VERSION:
            raise InputError("the site there was published by a later version of Tilewright")
        case {"site": str(site), "title": str(title), "files": dict(files)} if all(
            is_file_name(name) and isinstance(digest, str) for name, digest in files.items()
        ):
            return Manifest(site, title, files, found.get("replaces_export") is True)
    return None


def is_file_name(name: str) -> bool:
    """Say whether a name is safe in every protocol, and cannot lead out of the folder."""
    return bool(_FILE_NAME.fullmatch(name))


def content_digest(content: bytes) -> str:
    return xxhash.xxh3_64_hexdigest(content)
