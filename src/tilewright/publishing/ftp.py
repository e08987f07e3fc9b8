"""A destination that is reached by FTP, with or without TLS."""

import ftplib
import io
import re
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath

from tilewright.errors import InputError, UnreachableError
from tilewright.publishing.destination import Destination, ServerLogin
from tilewright.publishing.errors import LoginRefusedError
from tilewright.publishing.remote_folder import (
    MAX_READ_BYTES,
    OperationRefusedError,
    RemoteFolder,
    connection_failure,
)

_BLOCK_BYTES = 32_768  # The timeout applies to each block.
_DEMANDS_TLS = re.compile(r"SSL|TLS|encrypt|cleartext", re.IGNORECASE)


class FtpFolder(RemoteFolder):
    def __init__(self, destination: Destination, login: ServerLogin, timeout: float) -> None:
        self._host, self._login = destination.host, login
        # Latin-1 can decode the name of any file that is there already, whatever its encoding.
        self._ftp = _Ftp(timeout=timeout, encoding="latin-1")
        if destination.protocol != "ftp":
            kind = _ImplicitTls if destination.protocol == "ftps-implicit" else _ExplicitTls
            context = ssl.create_default_context()
            self._ftp = kind(context=context, timeout=timeout, encoding="latin-1")
        try:
            self._log_in(destination)
            self._enter(destination.folder)
        except BaseException:
            self.close()
            raise

    def sizes(self) -> dict[str, int | None]:
        with self._explaining("list the folder"):
            with suppress(ftplib.error_perm):  # vsftpd has no MLSD
                listed = {name: facts.get("size", "") for name, facts in self._ftp.mlsd()}
                return {name: int(x) if x.isdecimal() else None for name, x in listed.items()}
            try:
                return {PurePosixPath(name).name: None for name in self._ftp.nlst()}
            except (ftplib.error_perm, ftplib.error_temp) as error:
                if "no files" not in str(error).lower():  # as some servers say of an empty folder
                    raise
                return {}

    def exists(self, name: str) -> bool:
        with self._explaining(f"look for {name}"):
            self._ftp.voidcmd("TYPE I")
            with suppress(ftplib.error_perm):
                return self._ftp.size(name) is not None
        return self.read(name) is not None  # Some servers refuse to give any file's size.

    def read(self, name: str) -> bytes | None:
        content = bytearray()

        def receive(block: bytes) -> None:
            content.extend(block)
            if len(content) > MAX_READ_BYTES:
                raise UnreachableError(f"{name} on {self._host} is too large to read")

        with self._explaining(f"send {name}"), _unless_missing():
            self._ftp.retrbinary(f"RETR {name}", receive, _BLOCK_BYTES)
            return bytes(content)
        return None

    def write(self, name: str, content: bytes) -> None:
        with self._explaining("store a file, and may be full"):
            try:
                self._ftp.storbinary(f"STOR {name}", io.BytesIO(content), _BLOCK_BYTES)
            except (ConnectionError, ssl.SSLError):
                # A full server drops the data connection, and gives its reason on the other.
                self._ftp.voidresp()
                raise

    def rename(self, name: str, to: str) -> None:
        with self._explaining(f"replace {to}"):
            self._ftp.rename(name, to)

    def delete(self, name: str) -> None:
        with self._explaining(f"delete {name}"):
            try:
                self._ftp.delete(name)
            except ftplib.error_perm:
                if self.exists(name):  # One code means both "missing" and "forbidden".
                    raise

    def close(self) -> None:
        with suppress(OSError):
            self._ftp.close()

    def _log_in(self, destination: Destination) -> None:
        ftp = self._ftp
        with self._explaining("accept the connection"):
            ftp.connect(*destination.address)
            if isinstance(ftp, _ExplicitTls) and not isinstance(ftp, _ImplicitTls):
                try:
                    ftp.auth()
                except ftplib.error_perm:
                    cause = f"{self._host} does not offer FTPS, so the password was not sent"
                    raise InputError(f"{cause}. Try SFTP, or else plain FTP") from None
            try:
                ftp.login(_as_utf8(destination.user), _as_utf8(self._login.password))
            except ftplib.error_perm as error:
                reply = self._login.redact(error)
                cause = f"refused the user name or the password ({reply})"
                if destination.protocol == "ftp" and _DEMANDS_TLS.search(reply):
                    cause = f"does not allow plain FTP ({reply}). Use FTPS"
                elif not destination.user:
                    cause = "needs a user name and a password"
                raise LoginRefusedError(f"{self._host} {cause}") from None
            if isinstance(ftp, _ExplicitTls):
                ftp.prot_p()

    def _enter(self, folder: str) -> None:
        for part in PurePosixPath(_as_utf8(folder)).parts:
            with self._explaining("open or make the folder"):
                try:
                    self._ftp.cwd(part)
                except ftplib.error_perm:
                    self._ftp.mkd(part)
                    self._ftp.cwd(part)

    @contextmanager
    def _explaining(self, operation: str) -> Iterator[None]:
        try:
            yield
        except UnreachableError:
            raise
        except ssl.SSLCertVerificationError as error:
            cause = f"the certificate of {self._host} cannot be trusted, so nothing was sent"
            raise InputError(f"{cause} ({error.verify_message.rstrip('.')})") from None
        except (ftplib.error_perm, ftplib.error_temp) as error:
            kind = UnreachableError if str(error).startswith("421") else OperationRefusedError
            raise kind(
                f"{self._host} would not {operation} ({self._login.redact(error)})"
            ) from None
        except ftplib.Error as error:
            cause = f"{self._host} did not answer as an FTP server does"
            raise UnreachableError(f"{cause} ({self._login.redact(error)})") from None
        except (OSError, EOFError) as error:
            raise connection_failure(self._host, error) from None


class _Ftp(ftplib.FTP):
    """Recognises SSH's greeting, which looks like the start of a long reply that never ends."""

    def getline(self) -> str:
        line = super().getline()
        if self.welcome is None and line.startswith("SSH-"):
            raise UnreachableError(f"{self.host} has an SFTP server on this port. Use SFTP")
        return line


class _ExplicitTls(_Ftp, ftplib.FTP_TLS):
    """Resumes the control connection's TLS session for each transfer, as many servers demand."""

    def ntransfercmd(
        self, cmd: str, rest: int | str | None = None
    ) -> tuple[socket.socket, int | None]:
        data, size = ftplib.FTP.ntransfercmd(self, cmd, rest)
        # Or the handshake's last packet would hold up a small file until it was acknowledged.
        data.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        session = self.sock.session if isinstance(self.sock, ssl.SSLSocket) else None
        return self.context.wrap_socket(data, server_hostname=self.host, session=session), size


class _ImplicitTls(_ExplicitTls):
    """Starts TLS before the server's greeting."""

    def getresp(self) -> str:
        if self.sock and self.file and not isinstance(self.sock, ssl.SSLSocket):
            self.file.close()
            self.sock = self.context.wrap_socket(self.sock, server_hostname=self.host)
            self.file = self.sock.makefile("r", encoding=self.encoding)
        return super().getresp()


@contextmanager
def _unless_missing() -> Iterator[None]:
    try:
        yield
    except ftplib.error_perm as error:
        if not str(error).startswith("550"):
            raise


def _as_utf8(text: str) -> str:
    """Return the text that a Latin-1 connection sends as the UTF-8 of `text`."""
    return text.encode().decode("latin-1")
