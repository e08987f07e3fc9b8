"""What the `publish` commands share: their options, logging in, and watching for changes."""

import getpass
import os
import sys
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from typer import Option

from tilewright.cli import output
from tilewright.errors import InputError, NotFoundError, UnreachableError, error_source
from tilewright.publishing import known_keys
from tilewright.publishing.destination import (
    UNENCRYPTED,
    Destination,
    ServerLogin,
    parse_destination,
)
from tilewright.publishing.errors import HostKeyError, LoginRefusedError, OtherSiteError
from tilewright.publishing.mirror import Mirror, SiteFiles
from tilewright.publishing.retries import retry_delay
from tilewright.wording import pluralize

PASSWORD_VARIABLE = "TILEWRIGHT_PUBLISH_PASSWORD"
_POLL_SECONDS = 0.2
_TO_HELP = (
    "A folder, or a URL that starts with sftp://, ftps://, ftps-implicit:// or ftp://. "
    f"The password is asked for, or read from {PASSWORD_VARIABLE}."
)

PublishTo = Annotated[str, Option("--to", metavar="FOLDER|URL", help=_TO_HELP)]
Watch = Annotated[bool, Option("--watch", help="Publish again after each change, until Ctrl-C.")]
HostKey = Annotated[
    str, Option(metavar="SHA256:...", help="Confirm an SFTP server's key.", show_default=False)
]
KeyFile = Annotated[Path | None, Option("--key", metavar="FILE", help="A private key, for SFTP.")]
Replaces = Annotated[
    bool, Option("--replace", help="Replace another site that Tilewright made in that folder.")
]


@dataclass(frozen=True)
class PublishOptions:
    to: str
    watch: bool
    host_key: str
    key_file: Path | None
    replaces: bool
    json: bool


def publish_site(
    options: PublishOptions,
    identity: str,
    load: Callable[[], SiteFiles],
    version: Callable[[], object],
) -> None:
    """Publish the site that `load` gives. With `--watch`, do so whenever its `version` changes."""
    destination, password = parse_destination(options.to)
    if password:
        output.warn([f"other users and the shell's history can see a URL. Use {PASSWORD_VARIABLE}"])
    if destination.protocol == "ftp":
        output.warn([UNENCRYPTED])
    if options.key_file and not options.key_file.is_file():
        raise NotFoundError("there is no such file", source=str(options.key_file))

    def report(count: int) -> None:
        done = f"Sent {pluralize(count, 'file')} to" if count else "Nothing has changed for"
        when = time.strftime("%H:%M:%S ") if options.watch else ""
        output.print_result(options.json, {"sent": count}, f"{when}{done} {destination}.")
        sys.stdout.flush()

    watcher = _Watcher(load, version, report)
    try:
        with error_source(str(destination)):
            login = _first_login(destination, password, options)
            with closing(_connect(destination, login, identity, options)) as mirror:
                if options.watch:
                    watcher.run(mirror)
                else:
                    report(len(mirror.publish(watcher.site).sent))
    except OtherSiteError as error:
        error.add_hint("Choose another folder, or add --replace to overwrite it")
        raise
    except KeyboardInterrupt:
        output.notice("Stopped. Run the command again to send whatever is left.")
        raise


def file_versions(paths: Iterable[Path]) -> list[tuple[int, ...]]:
    """Return a value that changes whenever one of the files does."""
    found: list[tuple[int, ...]] = []
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            found.append((status.st_mtime_ns, status.st_size, status.st_ino))
    return found


def _first_login(destination: Destination, password: str, options: PublishOptions) -> ServerLogin:
    password = password or os.environ.get(PASSWORD_VARIABLE, "")
    if destination.protocol == "sftp":
        host_key = options.host_key or known_keys.confirmed_key(destination)
        return ServerLogin(password, host_key, uses_ssh_files=True, key_file=options.key_file)
    if options.host_key or options.key_file:
        raise InputError("--host-key and --key are only for SFTP")
    return ServerLogin(password or (_ask_password(destination) if destination.user else ""))


def _connect(
    destination: Destination, login: ServerLogin, identity: str, options: PublishOptions
) -> Mirror:
    """Log in, asking about an unknown host key, and for a password if no key is accepted."""
    while True:
        mirror = Mirror(destination, login, identity, replaces=options.replaces)
        try:
            mirror.connect()
        except HostKeyError as error:
            _ask_about_key(error, is_given=bool(options.host_key))
            known_keys.confirm_key(destination, error.fingerprint)
            login = replace(login, host_key=error.fingerprint)
            continue
        except LoginRefusedError:
            if login.password or destination.protocol != "sftp":
                raise
            login = replace(login, password=_ask_password(destination))
            continue
        except UnreachableError:
            if not options.watch:  # which keeps trying
                raise
        else:
            if options.host_key:
                known_keys.confirm_key(destination, options.host_key)
        return mirror


def _ask_about_key(error: HostKeyError, *, is_given: bool) -> None:
    if is_given:
        raise InputError(f"the server's key is {error.fingerprint}, and not the one that was given")
    if error.has_changed or not sys.stdin.isatty():
        error.add_hint(f"If it is right, add --host-key {error.fingerprint}")
        raise error
    output.notice(f"T{error.cause[1:]}. Check it with whoever runs the server.")
    print("Is it right? [y/N] ", end="", file=sys.stderr, flush=True)
    if input().strip().lower() not in ("y", "yes"):
        raise InputError("the key was not confirmed, so nothing was sent")


def _ask_password(destination: Destination) -> str:
    if sys.stdin.isatty() and (typed := getpass.getpass(f"Password for {destination.host}: ")):
        return typed
    raise InputError(f"this needs a password. Type it when asked, or set {PASSWORD_VARIABLE}")


class _Watcher:
    """Holds the latest site that could be read, and publishes each new one."""

    def __init__(
        self,
        load: Callable[[], SiteFiles],
        version: Callable[[], object],
        report: Callable[[int], None],
    ) -> None:
        self._load, self._version, self._report = load, version, report
        self._seen, self.site = version(), load()

    def run(self, mirror: Mirror) -> None:
        output.notice("Watching for changes. Ctrl-C stops.")
        failures, problem = 0, ""
        while True:
            try:
                update = mirror.publish(self.site, pauses=True)
            except UnreachableError as error:
                if str(error) != problem:
                    output.warn([f"{error}. Trying again until it works"])
                failures, problem = failures + 1, str(error)
                time.sleep(retry_delay(error, failures))
                self._reload()
                continue
            failures, problem = 0, ""
            self._report(len(update.sent))
            while not (self._reload() or update.waiting):
                time.sleep(_POLL_SECONDS)

    def _reload(self) -> bool:
        """Read the site again if it has changed, and say whether there is a new one."""
        if (version := self._version()) == self._seen:
            return False
        self._seen = version
        try:
            self.site = self._load()
        except InputError as error:  # Another program may be half-way through writing it.
            output.warn([f"{error}. The published pages stay as they are"])
            return False
        return True
