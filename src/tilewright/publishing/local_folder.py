"""A destination on this computer, or on a drive that it has mounted."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tilewright.errors import InputError
from tilewright.files.disk import move_path, when_free
from tilewright.publishing.remote_folder import MAX_READ_BYTES, OperationRefusedError, RemoteFolder


class LocalFolder(RemoteFolder):
    def __init__(self, path: Path) -> None:
        self._path = path
        with _explaining("the folder could not be made"):
            if path.exists() and not path.is_dir():
                raise InputError("the destination is a file, and not a folder")
            path.mkdir(parents=True, exist_ok=True)

    def sizes(self) -> dict[str, int | None]:
        with _explaining("the folder could not be listed"), os.scandir(self._path) as entries:
            return {entry.name: entry.stat(follow_symlinks=False).st_size for entry in entries}

    def exists(self, name: str) -> bool:
        return os.path.lexists(self._path / name)

    def read(self, name: str) -> bytes | None:
        with (
            _explaining(f"{name} could not be read"),
            suppress(FileNotFoundError),
            when_free(lambda: open(self._path / name, "rb")) as file,
        ):
            return file.read(min(os.fstat(file.fileno()).st_size, MAX_READ_BYTES))
        return None

    def write(self, name: str, content: bytes) -> None:
        self.delete(name)  # so that a symbolic link of this name is never followed
        with _explaining("a file could not be written"), open(self._path / name, "xb") as file:
            file.write(content)

    def rename(self, name: str, to: str) -> None:
        with _explaining(f"{to} could not be replaced"):
            move_path(self._path / name, self._path / to)

    def delete(self, name: str) -> None:
        with _explaining(f"{name} could not be deleted"):
            when_free(lambda: (self._path / name).unlink(missing_ok=True))

    def close(self) -> None:
        """Do nothing, since no file is kept open."""


@contextmanager
def _explaining(failure: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OperationRefusedError(f"{failure} ({error.strerror})") from None
