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

import psycopg
import xxhash
from aiosmtpd.controller import Controller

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

    def __init__(self, *, replies=True):
        self._dovecot = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")
        if replies and not self._dovecot:
            raise MissingError("needs Dovecot's IMAP server")
        self._replies, self.smtp_port, self.imap_port = replies, free_port(), free_port()
        self.received, self.refusals = [], {}
        self.urls = [self.ADDRESS, f"smtp://127.0.0.1:{self.smtp_port}"]
        self.urls.append(f"imap://site:p%40ss@127.0.0.1:{self.imap_port}" if replies else None)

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
        self.smtp = Controller(self, "127.0.0.1", self.smtp_port, server_hostname="mail.example")
        self.smtp.start()

    def send(self, message):
        content = message if isinstance(message, bytes) else message.as_bytes(policy=policy.SMTP)
        with smtplib.SMTP("127.0.0.1", self.smtp_port, "tests.example") as line:
            line.sendmail("anyone@anywhere.example", [self.ADDRESS], content)

    def to(self, address):
        return [message for message in self.received if message["To"] == address]

    async def handle_RCPT(self, _server, _session, envelope, address, _options):
        if address not in self.refusals:
            envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, _server, _session, envelope):
        if envelope.rcpt_tos == [self.ADDRESS]:
            with imaplib.IMAP4("127.0.0.1", self.imap_port) as mailbox:
                mailbox.login("site", "p@ss")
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
            passdb {{\n driver = static\n args = password=p@ss\n }}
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
