"""A destination that is reached by SFTP."""

import base64
import hashlib
import io
import logging
import posixpath
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from threading import Event, Timer

import paramiko
from paramiko.hostkeys import HostKeyEntry, InvalidHostKey

from tilewright.errors import InputError, UnreachableError
from tilewright.publishing.destination import Destination, ServerLogin
from tilewright.publishing.errors import HostKeyError, LoginRefusedError
from tilewright.publishing.remote_folder import (
    MAX_READ_BYTES,
    OperationRefusedError,
    RemoteFolder,
    connection_failure,
)

_BATCH_BYTES = 262_144  # This much is sent between acknowledgements, within one timeout.

# Paramiko logs a traceback for each failure that it also raises.
logging.getLogger("paramiko").addHandler(logging.NullHandler())


class SftpFolder(RemoteFolder):
    def __init__(self, destination: Destination, login: ServerLogin, timeout: float) -> None:
        self._host, self._login, self._timeout = destination.host, login, timeout
        self._client, self._folder = paramiko.SSHClient(), destination.folder or "."
        self._has_posix_rename = True
        self._key = _load_private_key(login) if login.private_key else None
        try:
            self._socket = socket.create_connection(destination.address, timeout)
        except OSError as error:
            raise connection_failure(self._host, error) from None
        try:
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with self._explaining("accept the connection"):
                self._log_in(destination)
                self._sftp = self._client.open_sftp()
            self._make_folder(PurePosixPath(self._folder))
        except BaseException:
            self.close()
            raise

    def sizes(self) -> dict[str, int | None]:
        with self._explaining("list the folder"):
            return {x.filename: x.st_size for x in self._sftp.listdir_attr(self._folder)}

    def exists(self, name: str) -> bool:
        with self._explaining(f"look for {name}"), suppress(FileNotFoundError):
            return bool(self._sftp.stat(self._path(name)))
        return False

    def read(self, name: str) -> bytes | None:
        with (
            self._explaining(f"send {name}"),
            suppress(FileNotFoundError),
            self._sftp.open(self._path(name), "rb") as file,
        ):
            return file.read(MAX_READ_BYTES)
        return None

    def write(self, name: str, content: bytes) -> None:
        operation = "store a file, and may be full"
        with self._explaining("create a file"):
            file = self._sftp.open(self._path(name), "wb", bufsize=0)
        try:
            for start in range(0, len(content), _BATCH_BYTES):
                batch = content[start : start + _BATCH_BYTES]
                with self._explaining(operation):
                    # Paramiko ignores the errors of pipelined writes, unless a plain one follows.
                    file.set_pipelined(True)
                    file.write(batch[:-1])
                    file.set_pipelined(False)
                    file.write(batch[-1:])
        except OperationRefusedError:
            with self._explaining(operation):
                file.close()
            raise
        with self._explaining(operation):
            file.close()  # which ignores errors too
            if self._sftp.stat(self._path(name)).st_size not in (len(content), None):
                raise OSError("it was cut short")

    def rename(self, name: str, to: str) -> None:
        paths = self._path(name), self._path(to)
        if self._has_posix_rename:  # Only this extension replaces a file in one step.
            with suppress(OperationRefusedError), self._explaining(f"replace {to}"):
                self._sftp.posix_rename(*paths)
                return
        with self._explaining(f"replace {to}"):
            self._sftp.rename(*paths)
        self._has_posix_rename = False

    def delete(self, name: str) -> None:
        with self._explaining(f"delete {name}"), suppress(FileNotFoundError):
            self._sftp.remove(self._path(name))

    def close(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        self._client.close()
        self._socket.close()

    def _path(self, name: str) -> str:
        return posixpath.join(self._folder, name)

    def _log_in(self, destination: Destination) -> None:
        login, policy = self._login, _ConfirmedKeyPolicy(self._host, self._login.host_key)
        self._client.set_missing_host_key_policy(policy)
        if login.uses_ssh_files:
            policy.revoked = _load_known_hosts(self._client.get_host_keys())
        password = "" if self._key else login.password  # A key's passphrase is never sent.
        try:
            self._client.connect(
                *destination.address,
                username=destination.user or None,
                password=password or None,
                pkey=self._key,
                key_filename=str(login.key_file) if login.key_file else None,
                allow_agent=login.uses_ssh_files,
                look_for_keys=login.uses_ssh_files,
                sock=self._socket,
                compress=True,
                banner_timeout=2 * self._timeout,  # `_explaining` gives up first
                auth_timeout=2 * self._timeout,
            )
        except paramiko.BadHostKeyException as error:
            changed = HostKeyError(self._host, fingerprint(error.key), has_changed=True)
            changed.add_hint("If they did, remove the old one from ~/.ssh/known_hosts")
            raise changed from None
        except paramiko.SSHException as error:
            transport = self._client.get_transport()
            is_open = transport and transport.is_active() and transport.initial_kex_done
            # A server hangs up on too many keys. With a password, it is the network that failed.
            ran_out = isinstance(error, paramiko.AuthenticationException) and not password
            if not (is_open or ran_out):
                raise
            what = "the password" if password else "the key" if self._key else "every key"
            raise LoginRefusedError(f"{self._host} refused the user name or {what}") from None

    def _make_folder(self, folder: PurePosixPath) -> None:
        with self._explaining("open the folder"), suppress(FileNotFoundError):
            self._sftp.stat(str(folder))
            return
        if folder.parent != folder:
            self._make_folder(folder.parent)
        with self._explaining("make the folder"):
            self._sftp.mkdir(str(folder), 0o755)

    @contextmanager
    def _explaining(self, operation: str) -> Iterator[None]:
        """Explain a failure, and close the connection if the block takes too long.

        Paramiko's own timeouts do not cover starting SFTP, or sending into a dead connection.
        """
        is_late = Event()

        def give_up() -> None:
            is_late.set()
            self.close()

        timer = Timer(self._timeout, give_up)
        timer.daemon = True
        timer.start()
        try:
            yield
        except (OSError, EOFError, paramiko.SSHException, paramiko.SFTPError) as error:
            transport, reason = self._client.get_transport(), self._login.redact(error)
            if is_late.is_set():
                raise connection_failure(self._host, TimeoutError()) from None
            if isinstance(error, OSError) and transport and transport.is_active():
                reason = self._login.redact(error.strerror or error)
                raise OperationRefusedError(
                    f"{self._host} would not {operation} ({reason})"
                ) from None
            if "protocol banner" in reason:
                cause = f"{self._host} did not answer as an SFTP server does"
                raise UnreachableError(f"{cause}. If it is an FTP server, use FTPS") from None
            detail = f" ({reason.rstrip(': ')})" if reason else ""
            raise UnreachableError(f"the SFTP connection to {self._host} failed{detail}") from None
        except UnicodeDecodeError:
            raise InputError("the folder has a file whose name is not UTF-8. Use another") from None
        finally:
            timer.cancel()


class _ConfirmedKeyPolicy(paramiko.MissingHostKeyPolicy):
    """Accepts only the confirmed key, from a host that `known_hosts` does not list."""

    def __init__(self, host: str, confirmed: str) -> None:
        self._host, self._confirmed, self.revoked = host, confirmed, set[str]()

    def missing_host_key(
        self, client: paramiko.SSHClient, hostname: str, key: paramiko.PKey
    ) -> None:
        if fingerprint(key) in self.revoked:
            raise InputError(f"the key of {self._host} is marked as revoked in ~/.ssh/known_hosts")
        if fingerprint(key) != self._confirmed:
            raise HostKeyError(self._host, fingerprint(key), has_changed=bool(self._confirmed))


def fingerprint(key: paramiko.PKey) -> str:
    """Return a key's fingerprint as OpenSSH shows it."""
    return "SHA256:" + base64.b64encode(hashlib.sha256(key.asbytes()).digest()).decode().rstrip("=")


def _load_private_key(login: ServerLogin) -> paramiko.PKey:
    text = login.private_key.strip()
    if text.startswith("PuTTY"):
        raise InputError("this is a PuTTY key. In PuTTYgen, export it as an OpenSSH key")
    if "PRIVATE KEY" not in text:
        raise InputError(
            "this is not a private key. Choose a file such as id_ed25519, with no .pub"
        )
    for kind in (paramiko.Ed25519Key, paramiko.ECDSAKey, paramiko.RSAKey):
        try:
            return kind.from_private_key(io.StringIO(text), login.password or None)
        except paramiko.PasswordRequiredException:
            raise InputError("the key is locked. Give its passphrase as the password") from None
        except Exception:  # Paramiko's parsers raise many kinds of error for another kind of key.
            continue
    raise InputError("the key cannot be read. Check its passphrase, and that it is an OpenSSH key")


def _load_known_hosts(keys: paramiko.HostKeys) -> set[str]:
    """Add the user's known hosts to `keys`, and return the fingerprints that are revoked.

    Paramiko's own loader fails at a line with a marker, such as `@cert-authority`.
    """
    try:
        lines = (Path.home() / ".ssh" / "known_hosts").read_text("utf-8", "replace").splitlines()
    except (OSError, RuntimeError):
        return set()
    entries, revoked = [], set()
    for line in map(str.strip, lines):
        with suppress(InvalidHostKey, paramiko.SSHException, ValueError):
            entry = HostKeyEntry.from_line(line.removeprefix("@revoked").strip())
            if entry and entry.key and line.startswith("@revoked"):
                revoked.add(fingerprint(entry.key))
            elif entry and entry.key and not line.startswith("#"):
                entries += [(name, entry.key) for name in entry.hostnames]
    for name, key in entries:
        if fingerprint(key) not in revoked:
            keys.add(name, key.get_name(), key)
    return revoked
