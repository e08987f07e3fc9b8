"""Connects to the site's SMTP and IMAP servers. TLS is required unless the server is local."""

import imaplib
import re
import smtplib
import ssl
from base64 import b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parseaddr
from urllib.parse import unquote, urlsplit

from tilewright.errors import InputError, MalformedError, quoted
from tilewright.files.text import tidy
from tilewright.site.mail.failures import LoginError

_PORTS = {"smtp": 587, "smtps": 465, "imap": 143, "imaps": 993}
_THIS_MACHINE = ("127.0.0.1", "localhost", "::1")
_LOCAL_PART = re.compile(r"[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*", re.ASCII)
_DOMAIN = re.compile(r"(?:[a-z0-9](?:[a-z0-9-]*[a-z0-9])?\.)+[a-z][a-z0-9-]+")
_TIMEOUT = 30
_MAX_PROBLEM_LENGTH = 400


@dataclass(frozen=True)
class MailServer:
    """The address of an SMTP or IMAP server, and the login for it."""

    host: str
    port: int
    tls: bool  # whether TLS is used from the start, rather than by STARTTLS
    user: str
    password: str = field(repr=False)
    folder: str

    @staticmethod
    def from_url(url: str, kind: str) -> "MailServer":
        with suppress(ValueError):
            parts = urlsplit(url.strip())
            if parts.scheme in (kind, f"{kind}s") and parts.hostname:
                login = (parts.username or "", parts.password or "", parts.path.strip("/"))
                port, tls = parts.port or _PORTS[parts.scheme], parts.scheme != kind
                return MailServer(parts.hostname, port, tls, *map(unquote, login))
        raise MalformedError(
            f"write --{kind} as {kind}s://USER:PASSWORD@HOST, or {kind}:// for STARTTLS. "
            "In the user or password, write @ as %40, / as %2F and # as %23"
        )

    @property
    def _uses_starttls(self) -> bool:
        return not self.tls and self.host not in _THIS_MACHINE

    def connect_smtp(self) -> smtplib.SMTP:
        address = self.host, self.port
        client = (
            smtplib.SMTP_SSL(*address, timeout=_TIMEOUT, context=ssl.create_default_context())
            if self.tls
            else smtplib.SMTP(*address, timeout=_TIMEOUT)
        )
        try:
            if self._uses_starttls:
                client.starttls(context=ssl.create_default_context())
            if self.user:
                self._sign_in_to_smtp(client)
        except BaseException:
            client.close()
            raise
        return client

    def connect_imap(self) -> imaplib.IMAP4:
        address = self.host, self.port
        client = (
            imaplib.IMAP4_SSL(*address, timeout=_TIMEOUT, ssl_context=ssl.create_default_context())
            if self.tls
            else imaplib.IMAP4(*address, timeout=_TIMEOUT)
        )
        try:
            if self._uses_starttls:
                client.starttls(ssl.create_default_context())
            self._sign_in_to_imap(client)
        except BaseException:
            client.shutdown()
            raise
        return client

    def describe_error(self, error: Exception) -> str:
        """Say in one line what went wrong with this server."""
        cause = str(error)
        if isinstance(error, smtplib.SMTPResponseException):
            cause = f"it answered {error.smtp_code} {_text(error.smtp_error)}"
        return tidy(f"at {self.host}:{self.port}, {cause}")[:_MAX_PROBLEM_LENGTH]

    @property
    def quoted_folder(self) -> str:
        """The folder as IMAP names it, in its own kind of UTF-7 (RFC 3501, section 5.1.3)."""

        def encoded(run: re.Match[str]) -> str:
            return f"&{b64encode(run[0].encode('utf-16-be'), b'+,').decode().rstrip('=')}-"

        name = re.sub(r"[^ -~]+", encoded, (self.folder or "INBOX").replace("&", "&-"))
        return '"' + re.sub(r'["\\]', r"\\\g<0>", name) + '"'

    @property
    def _plain_credentials(self) -> bytes:
        """The login for PLAIN (RFC 4616), which allows UTF-8. Python's own logins need ASCII."""
        return f"\0{self.user}\0{self.password}".encode(errors="surrogateescape")

    def _sign_in_to_smtp(self, client: smtplib.SMTP) -> None:
        try:
            if self._plain_credentials.isascii():
                client.login(self.user, self.password)
                return
            client.ehlo_or_helo_if_needed()
            if "PLAIN" not in client.esmtp_features.get("auth", "").upper().split():
                raise LoginError("only a user and password in ASCII can be used to sign in")
            code, text = client.docmd("AUTH PLAIN", b64encode(self._plain_credentials).decode())
            if code != 235:
                raise smtplib.SMTPAuthenticationError(code, text)
        except smtplib.SMTPAuthenticationError as error:
            if error.smtp_code < 500:
                raise
            raise _refused(f"{error.smtp_code} {_text(error.smtp_error)}") from None

    def _sign_in_to_imap(self, client: imaplib.IMAP4) -> None:
        try:
            if self._plain_credentials.isascii():
                client.login(self.user, self.password)
            else:
                client.authenticate("PLAIN", lambda _: self._plain_credentials)
        except imaplib.IMAP4.abort:  # the connection was lost
            raise
        except imaplib.IMAP4.error as error:
            raise _refused(_text(error.args[0])) from None


def _refused(answer: str) -> LoginError:
    return LoginError(f"the user or password was refused: {answer}")


def _text(answer: str | bytes) -> str:
    return answer.decode(errors="replace") if isinstance(answer, bytes) else answer


@dataclass(frozen=True)
class MailSettings:
    sender: str  # the From address, to which replies come
    smtp: MailServer
    imap: MailServer | None

    @staticmethod
    def from_options(sender: str | None, smtp: str | None, imap: str | None) -> "MailSettings":
        if not (sender and smtp):
            raise InputError("mail needs both --smtp and --mail-from")
        reading = MailServer.from_url(imap, "imap") if imap else None
        return MailSettings(parse_address(sender), MailServer.from_url(smtp, "smtp"), reading)


def parse_address(typed: str) -> str:
    """Check and normalise an e-mail address, which may be pasted as `Name <name@example.org>`."""
    text = typed.strip()
    local, _, domain = (parseaddr(text)[1] if text.endswith(">") else text).rpartition("@")
    try:
        domain = domain.encode("idna").decode().lower()
    except UnicodeError:
        domain = ""
    is_well_formed = _LOCAL_PART.fullmatch(local) and _DOMAIN.fullmatch(domain)
    if not is_well_formed or "=?" in local or len(local) > 64 or len(domain) > 189:
        raise MalformedError(f"{quoted(typed)} is not an e-mail address")
    return f"{local}@{domain}"
