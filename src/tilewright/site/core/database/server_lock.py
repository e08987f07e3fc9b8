"""A lock that allows one server for each data folder. It is released even after a crash."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tilewright.errors import InputError
from tilewright.files.disk import write_own_file

LOCK, ADDRESS = "server.lock", "server.address"


class AlreadyRunningError(InputError):
    def __init__(self, address: str) -> None:
        super().__init__(f"the server is running{f' at {address}' if address else ''}")
        self.address = address


@contextmanager
def server_lock(folder: Path) -> Iterator[None]:
    folder.mkdir(parents=True, exist_ok=True)
    lock, address = FileLock(folder / LOCK), ""
    try:
        lock.acquire(timeout=0)
    except Timeout:
        with suppress(OSError, ValueError):
            address = (folder / ADDRESS).read_text("utf-8")
        raise AlreadyRunningError(address) from None
    try:
        (folder / ADDRESS).unlink(missing_ok=True)
        yield
    finally:
        lock.release()


def store_server_address(folder: Path, address: str) -> None:
    write_own_file(folder / ADDRESS, address.encode())
