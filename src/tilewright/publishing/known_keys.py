"""The SFTP servers' keys that were confirmed in the terminal."""

from pathlib import Path

from tilewright.files.disk import MEGABYTE, make_folder, read_bytes, write_own_file
from tilewright.files.folders import data_folder
from tilewright.publishing.destination import Destination


def confirmed_key(destination: Destination) -> str:
    """Return the fingerprint that was confirmed for a server, or "" if none has been."""
    return _read().get(_server(destination), "")


def confirm_key(destination: Destination, fingerprint: str) -> None:
    keys = _read() | {_server(destination): fingerprint}
    make_folder(data_folder())
    write_own_file(_path(), "".join(f"{server} {key}\n" for server, key in keys.items()).encode())


def _read() -> dict[str, str]:
    content = read_bytes(_path(), MEGABYTE, "a list of host keys") if _path().exists() else b""
    lines = (line.partition(" ") for line in content.decode("utf-8", "replace").splitlines())
    return {server: key for server, _, key in lines}


def _server(destination: Destination) -> str:
    return "{}:{}".format(*destination.address)


def _path() -> Path:
    return data_folder() / "host-keys.txt"
