"""The mail servers that a site uses. Only one on this machine is spoken to without TLS."""

import imaplib
import re
import smtplib
import ssl
from dataclasses import dataclass, field
from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

from tilewright.errors import InputError, MalformedError, quoted

_PORTS = {"smtp": 587, "smtps": 465, "imap": 143, "imaps": 993}
_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")
_ADDRESS = re.compile(r"[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*", re.ASCII)
_DOMAIN = re.compile(r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+")
_SECONDS = 30


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    tls: bool  # from the start, and not by STARTTLS
    user: str
    password: str = field(repr=False)
    folder: str

    @staticmethod
    def at(url: str, kind: str) -> "Server":
        try:
            parts = urlsplit(url.strip())
            if parts.scheme in (kind, f"{kind}s") and parts.hostname:
                told = (parts.username or "", parts.password or "", parts.path.strip("/"))
                port, tls = parts.port or _PORTS[parts.scheme], parts.scheme != kind
                return Server(parts.hostname, port, tls, *map(unquote, told))
        except ValueError:
            pass
        raise MalformedError(
            f"write --{kind} as {kind}s://USER:PASSWORD@HOST, or {kind}:// for STARTTLS. "
            "In the user or password, write @ as %40, / as %2F and # as %23"
        )

    @property
    def _upgrades(self) -> bool:
        return not self.tls and self.host not in _THIS_MACHINE

    def smtp(self) -> smtplib.SMTP:
        place = self.host, self.port
        line = (
            smtplib.SMTP_SSL(*place, timeout=_SECONDS, context=ssl.create_default_context())
            if self.tls
            else smtplib.SMTP(*place, timeout=_SECONDS)
        )
        try:
            if self._upgrades:
                line.starttls(context=ssl.create_default_context())
            if self.user:
                line.login(self.user, self.password)
        except BaseException:
            line.close()
            raise
        return line

    def imap(self) -> imaplib.IMAP4:
        place = self.host, self.port
        line = (
            imaplib.IMAP4_SSL(*place, timeout=_SECONDS, ssl_context=ssl.create_default_context())
            if self.tls
            else imaplib.IMAP4(*place, timeout=_SECONDS)
        )
        try:
            if self._upgrades:
                line.starttls(ssl.create_default_context())
            line.login(self.user, self.password)
        except BaseException:
            line.shutdown()
            raise
        return line


@dataclass(frozen=True)
class MailSettings:
    sender: str  # to which replies come
    smtp: Server
    imap: Server | None

    @staticmethod
    def of(sender: str | None, smtp: str | None, imap: str | None) -> "MailSettings":
        if not (sender and smtp):
            raise InputError("mail needs both --smtp and --mail-from")
        reading = Server.at(imap, "imap") if imap else None
        return MailSettings(checked_address(sender), Server.at(smtp, "smtp"), reading)


def checked_address(typed: str) -> str:
    """`Name <name@example.org>`, as it is pasted, gives the address."""
    text = typed.strip()
    local, _, domain = (parseaddr(text)[1] if text.endswith(">") else text).rpartition("@")
    try:
        domain = domain.encode("idna").decode().lower()
    except UnicodeError:
        domain = ""
    if (
        len(local) > 64
        or len(domain) > 189
        or "=?" in local
        or not (_ADDRESS.fullmatch(local) and _DOMAIN.fullmatch(domain))
    ):
        raise MalformedError(f"{quoted(typed)} is not an e-mail address")
    return f"{local}@{domain}"
