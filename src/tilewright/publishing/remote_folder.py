"""The few operations that a mirror needs, which each protocol provides."""

import socket
from abc import ABC, abstractmethod

from tilewright.errors import UnreachableError
from tilewright.files.disk import MEGABYTE

TIMEOUT_SECONDS = 30.0
MAX_READ_BYTES = 50 * MEGABYTE


class OperationRefusedError(UnreachableError):
    """The destination refused one operation, as when it is full. The connection still works."""


class RemoteFolder(ABC):
    """An open connection to one folder, which is created if it is missing.

    Each method raises `OperationRefusedError`, or else `UnreachableError` for a lost connection.
    """

    @abstractmethod
    def sizes(self) -> dict[str, int | None]:
        """List the folder, with sizes if the server gives them. Dot files may be left out."""

    @abstractmethod
    def exists(self, name: str) -> bool:
        """Say whether there is a file of this name."""

    @abstractmethod
    def read(self, name: str) -> bytes | None:
        """Return the first `MAX_READ_BYTES` of a file, or None if there is no such file."""

    @abstractmethod
    def write(self, name: str, content: bytes) -> None:
        """Create or overwrite a file."""

    @abstractmethod
    def rename(self, name: str, to: str) -> None:
        """Rename a file. Some servers refuse if the new name is taken."""

    @abstractmethod
    def delete(self, name: str) -> None:
        """Delete a file if it exists."""

    @abstractmethod
    def close(self) -> None:
        """Close the connection without waiting for the server."""


def connection_failure(host: str, error: BaseException) -> UnreachableError:
    """Explain a failure of the network. The error's own text is left out if a server wrote it."""
    if isinstance(error, socket.gaierror):
        return UnreachableError(
            f"{host} cannot be found. Check its name, and this computer's network"
        )
    if isinstance(error, TimeoutError):
        return UnreachableError(f"{host} did not answer in time")
    if isinstance(error, ConnectionRefusedError):
        return UnreachableError(
            f"{host} refused the connection. It is down, or the protocol or the port is wrong"
        )
    reason = f" ({error.strerror})" if isinstance(error, OSError) and error.strerror else ""
    return UnreachableError(f"the connection to {host} failed{reason}")
