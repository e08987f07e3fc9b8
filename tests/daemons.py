"""Real PostgreSQL and mail servers, each on loopback and in a folder of its own."""

import imaplib
import os
import shutil
import smtplib
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from email import message_from_bytes, policy
from pathlib import Path
from urllib.parse import quote

import psycopg
import xxhash
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

# Neither will run as root.
AS_NOBODY = {"user": 65534, "group": 65534} if hasattr(os, "geteuid") and os.geteuid() == 0 else {}


class MissingError(Exception):
    pass


def or_skip(make):
    import pytest

    try:
        return make()
    except MissingError as error:
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


def own_folder():
    folder = Path(tempfile.mkdtemp(prefix="tilewright-"))
    if AS_NOBODY:
        shutil.chown(folder, **AS_NOBODY)
    return folder


class Postgres:
    def __init__(self):
        debians = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        control = shutil.which("pg_ctl") or next(
            filter(None, (shutil.which("pg_ctl", path=x) for x in debians)), None
        )
        if not control:
            raise MissingError("needs PostgreSQL's server, with pg_ctl on PATH")
        self._control, self.port, self.folder, self._made = (
            control,
            free_port(),
            own_folder(),
            set(),
        )

    def __enter__(self):
        self.control("initdb", "-o", "--no-sync --auth=trust -U tests -E UTF8 --locale=C")
        with open(self.folder / "data" / "postgresql.conf", "a") as settings:
            settings.write(f"port={self.port}\nlisten_addresses='127.0.0.1'\n")
            settings.write("unix_socket_directories=''\n")
        self.control("start")
        return self

    def __exit__(self, *_):
        self.control("stop", "--mode=immediate", check=False)
        shutil.rmtree(self.folder)

    def control(self, *order, check=True):
        command = [self._control, "--pgdata=data", "--silent", "--log=log", *order]
        subprocess.run(command, cwd=self.folder, check=check, **AS_NOBODY)

    def url(self, owner):
        """Of a database that is made for this folder, or name, when it is first asked for."""
        name, server = (
            "site" + xxhash.xxh3_64_hexdigest(str(owner).encode()),
            f"postgresql://tests@127.0.0.1:{self.port}",
        )
        if name not in self._made:
            with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            self._made.add(name)
        return f"{server}/{name}"


class Mail:
    """An SMTP server, which keeps what it is sent. What is for the site goes on to Dovecot."""

    ADDRESS = "games@club.example"

    def __init__(self, *, replies=True, password="p@ss"):
        self._dovecot = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")
        if replies and not self._dovecot:
            raise MissingError("needs Dovecot's IMAP server")
        self._replies, self.smtp_port, self.imap_port = replies, free_port(), free_port()
        self.received, self.password, self.smtp_logins = [], password, 0
        self.refusals = {}  # the answer to a recipient's address, or to "MAIL" or "DATA"
        self.use_password(password)

    def use_password(self, password):
        """Set the URLs that a site is given."""
        place = f"site:{quote(password)}@127.0.0.1"
        imap = f"imap://{place}:{self.imap_port}" if self._replies else None
        self.urls = [self.ADDRESS, f"smtp://{place}:{self.smtp_port}", imap]

    def __enter__(self):
        self.start_smtp()
        if self._replies:
            self._start_imap()
        return self

    def __exit__(self, *_):
        self.smtp.stop()
        if self._replies:
            self._imap.terminate()
            self._imap.wait()
            shutil.rmtree(self._folder, ignore_errors=True)

    def start_smtp(self):
        logins = {"authenticator": self._check_login, "auth_require_tls": False}
        self.smtp = Controller(
            self, "127.0.0.1", self.smtp_port, server_hostname="mail.example", **logins
        )
        self.smtp.start()

    def _check_login(self, _server, _session, _envelope, _mechanism, given):
        self.smtp_logins += 1
        return AuthResult(success=given.password == self.password.encode(), handled=False)

    def imap_log(self):
        return (self._folder / "log").read_text()

    def mailbox(self):
        line = imaplib.IMAP4("127.0.0.1", self.imap_port)
        line.authenticate("PLAIN", lambda _: f"\0site\0{self.password}".encode())
        return line

    def send(self, message):
        content = message if isinstance(message, bytes) else message.as_bytes(policy=policy.SMTP)
        with smtplib.SMTP("127.0.0.1", self.smtp_port, "tests.example") as line:
            line.sendmail("anyone@anywhere.example", [self.ADDRESS], content)

    def to(self, address):
        return [message for message in self.received if message["To"] == address]

    async def handle_MAIL(self, _server, _session, envelope, address, _options):
        envelope.mail_from = address
        return self.refusals.get("MAIL", "250 OK")

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, _server, _session, envelope):
        if "DATA" in self.refusals:
            return self.refusals["DATA"]
        if envelope.rcpt_tos == [self.ADDRESS]:
            with self.mailbox() as mailbox:
                mailbox.append("INBOX", None, None, envelope.content)
        else:
            self.received.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"

    def _start_imap(self):
        import grp
        import pwd

        self._folder = folder = own_folder()
        user, group = pwd.getpwuid(folder.stat().st_uid)[0], grp.getgrgid(folder.stat().st_gid)[0]
        (folder / "conf").write_text(
            f"""base_dir = {folder}/run
            state_dir = {folder}/state
            log_path = {folder}/log
            mail_location = maildir:{folder}/mail
            default_internal_user = {user}
            default_login_user = {user}
            default_internal_group = {group}
            first_valid_uid = 1
            protocols = imap
            listen = 127.0.0.1
            ssl = no
            auth_failure_delay = 0
            passdb {{\n driver = static\n args = password={self.password}\n }}
            userdb {{\n driver = static\n args = uid={user} gid={group} home={folder}\n }}
            service anvil {{\n chroot =\n }}
            service imap-login {{\n chroot =
                inet_listener imap {{\n port = {self.imap_port}\n }}\n }}
            """
        )
        self._imap = subprocess.Popen([self._dovecot, "-F", "-c", folder / "conf"], **AS_NOBODY)
        while self._imap.poll() is None:
            with suppress(OSError), imaplib.IMAP4("127.0.0.1", self.imap_port):
                return
            time.sleep(0.05)
        raise AssertionError("Dovecot did not start")
