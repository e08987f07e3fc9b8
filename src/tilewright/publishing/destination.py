"""Where a site is published, and how that is written as a path or a URL."""

import ipaddress
import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, cast
from urllib.parse import quote, unquote, urlsplit

from tilewright.errors import InputError, MalformedError, quoted

PublishProtocol = Literal["folder", "sftp", "ftps", "ftps-implicit", "ftp"]
DEFAULT_PORTS = {"sftp": 22, "ftps": 21, "ftps-implicit": 990, "ftp": 21}
UNENCRYPTED = (
    "Plain FTP is not encrypted, so anyone on the same network can read the password. "
    "Use SFTP or FTPS if the server has either."
)
_HOST_NAME = re.compile(r"([\w-]{1,63}\.)*[\w-]{1,63}\.?")
_UNSENDABLE = re.compile(r"[\x00-\x1f\x7f\ud800-\udfff]")
_SCHEME = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]+):/")  # A Windows drive has only one letter.
_SCP_ADDRESS = re.compile(r"[^/\\]+@[^/\\]+")
_BARE_SERVER = re.compile(r"((?:ftp|sftp|www)(?:\.[\w-]+){2,}|(?:[\w-]+\.)+[a-z]{2,}(?=[/:].))")


@dataclass(frozen=True)
class Destination:
    """A folder on this computer or on a server, where it may be relative to the login's folder."""

    protocol: PublishProtocol
    folder: str
    host: str = ""
    port: int = 0  # 0 for the protocol's usual port
    user: str = ""

    def __post_init__(self) -> None:
        for name, text in (("folder", self.folder), ("user name", self.user)):
            if _UNSENDABLE.search(text):
                raise MalformedError(f"the {name} has a control character")
        if self.protocol == "folder":
            if not self.folder:
                raise MalformedError("name the folder to publish to")
        elif not _is_host(self.host):
            # The text is not repeated, since a pasted URL may hold a password.
            raise MalformedError("give the server's name alone, such as ftp.example.org")
        elif not 0 <= self.port < 65536:
            raise MalformedError("a port is a number from 1 to 65535")

    @property
    def address(self) -> tuple[str, int]:
        return self.host.lower(), self.port or DEFAULT_PORTS.get(self.protocol, 0)

    @property
    def account(self) -> tuple[object, ...]:
        """Everything that decides who is sent the password, and how."""
        return self.protocol, *self.address, self.user

    def __str__(self) -> str:
        if self.protocol == "folder":
            return self.folder
        user = f"{quote(self.user, safe='')}@" if self.user else ""
        host = f"[{self.host}]" if ":" in self.host else self.host
        port = f":{self.port}" if self.port else ""
        path = f"/{self.folder}"
        if self.protocol == "sftp":
            path = self.folder if self.folder.startswith("/") else f"/~/{self.folder}"
        return f"{self.protocol}://{user}{host}{port}{quote(path)}"


@dataclass(frozen=True)
class ServerLogin:
    """What proves the user to a server, and an SFTP server to the user."""

    password: str = field(default="", repr=False)
    host_key: str = ""  # the fingerprint that the user has confirmed
    uses_ssh_files: bool = False  # whether to use the agent, and the keys and hosts in ~/.ssh
    key_file: Path | None = None
    private_key: str = field(default="", repr=False)  # a key file's text, which `password` unlocks

    def __post_init__(self) -> None:
        if _UNSENDABLE.search(self.password + self.host_key):
            raise MalformedError("the password or the fingerprint has a control character")

    def redact(self, reply: object) -> str:
        """Return a server's reply as one short line. A server may repeat what it was sent."""
        text = str(reply)
        for spelling in (self.password, self.password.encode().decode("latin-1")):
            text = text.replace(spelling, "***") if spelling else text
        return "".join(filter(str.isprintable, " ".join(text.split())))[:200].rstrip(".")


def parse_destination(text: str) -> tuple[Destination, str]:
    """Read a folder's path or a URL. Return the destination, and any password that the URL holds.

    As in curl, an FTP path starts from the login's folder unless it begins with two slashes, and
    an SFTP path starts from the root unless it begins with `/~/`.
    """
    if not (found := _SCHEME.match(text)):
        if _SCP_ADDRESS.match(text) and not Path(Path(text).parts[0]).exists():
            raise MalformedError("write a server as a URL, such as sftp://USER@HOST/~/FOLDER")
        if (bare := _BARE_SERVER.match(text)) and not Path(bare[1]).exists():
            advice = "Start it with sftp://USER@ or ftps://USER@, or with ./ if it is a folder"
            raise MalformedError(f"{quoted(bare[1])} looks like a server. {advice}")
        return Destination("folder", text), ""
    if (scheme := found[1].lower()) not in DEFAULT_PORTS:
        known = "sftp://, ftps://, ftps-implicit:// or ftp://"
        raise InputError(f"nothing can be published by {quoted(scheme)}. Give a folder, or {known}")
    try:
        url = urlsplit(text)
        port = url.port or 0
        if url.query or url.fragment or "@" in url.path:
            raise ValueError
    except ValueError:
        advice = "Write it as PROTOCOL://USER@HOST:PORT/FOLDER, with any ? # or @ as %3F %23 or %40"
        raise MalformedError(f"this URL cannot be read. {advice}") from None
    path = unquote(url.path)
    folder = re.sub(r"^/~(/|$)" if scheme == "sftp" else r"^/(~(/|$))?", "", path)
    server = url.hostname or "", port, unquote(url.username or "")
    return Destination(cast(PublishProtocol, scheme), folder, *server), unquote(url.password or "")


def tidy_folder(protocol: PublishProtocol, text: str) -> str:
    """Read a folder as it is typed in a form: in quotes, from `~`, or with Windows' backslashes."""
    text = text.strip()
    if len(text) > 1 and text[0] == text[-1] == '"':  # as Explorer's "Copy as path" gives it
        text = text[1:-1]
    if protocol == "folder":
        return os.path.expanduser(text) if re.match(r"~($|[/\\])", text) else text
    return re.sub(r"^/?~(/+|$)", "", text.replace("\\", "/"))


def _is_host(text: str) -> bool:
    try:
        return bool(
            text.encode("idna") if _HOST_NAME.fullmatch(text) else ipaddress.ip_address(text)
        )
    except ValueError:
        return False
