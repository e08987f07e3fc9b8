"""Real FTP, FTPS and SFTP servers on loopback, which can be made full, slow or unreachable."""

import datetime
import errno
import io
import ipaddress
import logging
import os
import shutil
import socket
import subprocess
import tempfile
import time
import warnings
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

import paramiko
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from daemons import MissingError, free_port

from tilewright.publishing.destination import Destination, ServerLogin
from tilewright.publishing.manifest import MANIFEST_FILE
from tilewright.publishing.sftp import fingerprint

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # of asyncore, in Python 3.11
    from pyftpdlib import authorizers, filesystems, handlers, ioloop, servers

USER, PASSWORD = "ada", "pä55 w0rd/of@the:host"
logging.getLogger("pyftpdlib").addHandler(logging.NullHandler())


def files_in(folder):
    """Everything in a published folder but its manifest, which no export has."""
    files = {}
    for path in Path(folder).glob("*"):
        with suppress(FileNotFoundError):  # a temporary file, which has just been renamed
            files[path.name] = path.read_bytes()
    return {name: content for name, content in files.items() if name != MANIFEST_FILE}


class FileServer:
    """What the servers share: a home folder, and the faults that a test turns on."""

    host_key = ""

    def __init__(self, home, protocol):
        self.home, self.protocol, self.port = home, protocol, 0
        self.passwords, self.stored = [], []  # all that it has been sent, in order
        self.room = None  # the size of the largest file that fits
        self.overwrites = True  # whether a rename may replace a file
        self.awake = Event()  # While it is clear, no write is answered.
        self.awake.set()
        self.has_stalled = Event()
        home.mkdir(exist_ok=True)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def folder(self):
        return self.home / "www" / "spring"

    @property
    def destination(self):
        return Destination(self.protocol, "www/spring", "127.0.0.1", self.port, USER)

    @property
    def login(self):
        return ServerLogin(PASSWORD, self.host_key)

    def write(self, file, data):
        if not self.awake.is_set():
            self.has_stalled.set()
            self.awake.wait()
        if self.room is not None and file.tell() + len(data) > self.room:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return io.FileIO.write(file, data)

    def open(self, path, mode):
        server = self

        class File(io.FileIO):
            def write(self, data):
                return server.write(self, data)

        return File(path, mode)

    def rename(self, source, target):
        if os.path.exists(target) and not self.overwrites:
            raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST))
        os.replace(source, target)
        self.stored.append(os.path.basename(target))


def certificate(folder, name="127.0.0.1"):
    """A self-signed certificate and its key, in one file."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    day, names = datetime.timedelta(1), [x509.IPAddress(ipaddress.ip_address(name))]
    made = x509.CertificateBuilder(subject, subject, key.public_key(), 1, now - day, now + day)
    made = made.add_extension(x509.SubjectAlternativeName(names), False).sign(key, hashes.SHA256())
    path = folder / f"{name}.pem"
    path.write_bytes(_private_bytes(key) + made.public_bytes(serialization.Encoding.PEM))
    return path


def _private_bytes(key):
    form = serialization.PrivateFormat.TraditionalOpenSSL
    return key.private_bytes(serialization.Encoding.PEM, form, serialization.NoEncryption())


class FtpServer(FileServer):
    """pyftpdlib. With TLS it refuses a transfer that does not resume the session."""

    def __init__(self, home, protocol="ftp", certificate=None):
        super().__init__(home, protocol)
        self.certificate, self.has_mlsd = certificate, True

    def start(self):
        self._stopping = Event()
        self._server = servers.FTPServer(("127.0.0.1", self.port), self._handler(), ioloop.IOLoop())
        self.port = self._server.address[1]
        self._thread = Thread(target=self._serve, daemon=True)
        self._thread.start()

    def stop(self):
        self._stopping.set()
        self.awake.set()
        self._thread.join()

    def _serve(self):
        while not self._stopping.is_set():
            self._server.ioloop.loop(0.01, blocking=False)
        self._server.close_all()

    def _handler(self):
        server = self

        class Users(authorizers.DummyAuthorizer):
            def validate_authentication(self, username, password, handler):
                server.passwords.append(password)
                if password != PASSWORD:  # Some servers do repeat it.
                    raise authorizers.AuthenticationFailed(f"No: {password} is wrong.")

        class Files(filesystems.AbstractedFS):
            def chdir(self, path):  # without changing the folder of the tests' own process
                os.listdir(path)
                self.cwd = self.fs2ftp(path)

            def open(self, filename, mode):
                return server.open(filename, mode)

            def rename(self, src, dst):
                server.rename(src, dst)

        class Handler(handlers.TLS_FTPHandler if self.certificate else handlers.FTPHandler):
            authorizer, abstracted_fs, auth_failed_timeout = Users(), Files, 0.001
            use_sendfile = False

            def ftp_MLSD(self, path):
                return super().ftp_MLSD(path) if server.has_mlsd else self.respond("500 Unknown.")

            def handle(self):
                if server.protocol == "ftps-implicit":
                    self.secure_connection(self.ssl_context)
                else:
                    super().handle()

            def handle_ssl_established(self):
                if server.protocol == "ftps-implicit":
                    super().handle()

        Handler.authorizer.add_user(USER, PASSWORD, str(self.home), "elradfmw")
        if self.certificate:
            from OpenSSL import SSL

            class Transfers(handlers.TLS_DTPHandler):
                def handle_ssl_established(self):
                    if not SSL._lib.SSL_session_reused(self.socket._ssl):
                        self.cmd_channel.respond("522 Session reuse required.")
                        self.close()

            Handler.certfile, Handler.dtp_handler = str(self.certificate), Transfers
            Handler.tls_control_required = Handler.tls_data_required = True
        return Handler


class SftpServer(FileServer):
    """Paramiko's server, which takes a password."""

    def __init__(self, home):
        super().__init__(home, "sftp")
        self.change_key()

    def change_key(self):
        self._key = paramiko.ECDSAKey.generate()
        self.host_key = fingerprint(self._key)

    def start(self):
        self._listener, self._transports = socket.create_server(("127.0.0.1", self.port)), []
        self._listener.settimeout(0.02)
        self.port, self._stopping = self._listener.getsockname()[1], Event()
        self._thread = Thread(target=self._serve, daemon=True)
        self._thread.start()

    def stop(self):
        self._stopping.set()
        self._thread.join()
        self._listener.close()
        for transport in self._transports:
            transport.close()
        self.awake.set()

    def _serve(self):
        while not self._stopping.is_set():
            with suppress(TimeoutError):
                connection = self._listener.accept()[0]
                connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                self._transports.append(transport := paramiko.Transport(connection))
                transport.add_server_key(self._key)
                transport.set_subsystem_handler("sftp", paramiko.SFTPServer, _SftpFiles)
                transport.start_server(Event(), _SshLogins(self))


class _SshLogins(paramiko.ServerInterface):
    def __init__(self, server):
        self.server = server

    def check_auth_password(self, username, password):
        self.server.passwords.append(password)
        return paramiko.AUTH_SUCCESSFUL if password == PASSWORD else paramiko.AUTH_FAILED

    def check_channel_request(self, kind, chanid):
        return paramiko.OPEN_SUCCEEDED


def _with_status(method):
    def answer(*args):
        try:
            return paramiko.SFTP_OK if (result := method(*args)) is None else result
        except OSError as error:
            return paramiko.SFTPServer.convert_errno(error.errno)

    return answer


class _SftpFiles(paramiko.SFTPServerInterface):
    def __init__(self, logins):
        self._server, self._home = logins.server, logins.server.home

    @_with_status
    def list_folder(self, path):
        entries = (self._home / path).iterdir()
        return [paramiko.SFTPAttributes.from_stat(x.stat(), x.name) for x in entries]

    @_with_status
    def stat(self, path):
        return paramiko.SFTPAttributes.from_stat((self._home / path).stat())

    @_with_status
    def open(self, path, flags, attr):
        handle, mode = paramiko.SFTPHandle(flags), "w" if flags & os.O_WRONLY else "r"
        handle.readfile = handle.writefile = self._server.open(self._home / path, mode)
        return handle

    @_with_status
    def remove(self, path):
        (self._home / path).unlink()

    @_with_status
    def mkdir(self, path, attr):
        (self._home / path).mkdir()

    @_with_status
    def rename(self, oldpath, newpath):
        if (self._home / newpath).exists():
            return paramiko.SFTP_FAILURE
        return self._server.rename(self._home / oldpath, self._home / newpath)

    def posix_rename(self, oldpath, newpath):
        if not self._server.overwrites:
            return paramiko.SFTP_OP_UNSUPPORTED
        return _with_status(self._server.rename)(self._home / oldpath, self._home / newpath)


class OpenSsh:
    """OpenSSH's own server, which takes the key in `key_file`. It cannot check a password."""

    def __init__(self):
        self._sshd = shutil.which("sshd") or shutil.which("sshd", path="/usr/sbin")
        if not self._sshd or os.name == "nt":
            raise MissingError("needs OpenSSH's server, sshd")

    def __enter__(self):
        import pwd

        self.home, self.port = Path(tempfile.mkdtemp(prefix="tilewright-")), free_port()
        self.key_file, self.folder = self.home / "user", self.home / "www"
        for name in ("host", "user"):
            command = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", self.home / name]
            subprocess.run(command, check=True, capture_output=True)
        self.public_key = (self.home / "host.pub").read_text()
        self.host_key = fingerprint(paramiko.Ed25519Key(filename=str(self.home / "host")))
        user = pwd.getpwuid(self.home.stat().st_uid)[0]
        self.url = f"sftp://{user}@127.0.0.1:{self.port}{self.folder}"
        (self.home / "conf").write_text(
            f"""ListenAddress 127.0.0.1:{self.port}
            HostKey {self.home}/host
            AuthorizedKeysFile {self.home}/user.pub
            PidFile none
            StrictModes no
            PasswordAuthentication no
            KbdInteractiveAuthentication no
            Subsystem sftp internal-sftp
            """
        )
        command = [self._sshd, "-D", "-f", self.home / "conf", "-E", self.home / "log"]
        if os.geteuid() == 0:  # As root it needs this folder, which only its system service makes.
            Path("/run/sshd").mkdir(0o755, exist_ok=True)
        self._process = subprocess.Popen(command)
        while self._process.poll() is None:
            with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
                return self
            time.sleep(0.02)
        raise AssertionError((self.home / "log").read_text())

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()
        shutil.rmtree(self.home)
