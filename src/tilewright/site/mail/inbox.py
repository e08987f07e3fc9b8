"""Fetches replies over IMAP. It changes nothing in the mailbox, and stores how far it has read."""

import imaplib
import logging
import time
from collections.abc import Callable
from contextlib import suppress

from sqlalchemy.exc import OperationalError

from tilewright.site.core.database.base import CommitUnknownError, Database
from tilewright.site.core.processes import ServerProcesses
from tilewright.site.core.settings import read_setting, write_setting
from tilewright.site.mail.failures import Backoff
from tilewright.site.mail.replies import LARGEST
from tilewright.site.mail.servers import Server
from tilewright.site.mail.status import READING_PROBLEM

_AT_ONCE = 200
_OLDEST = 100 * 86_400
_log = logging.getLogger("tilewright")


class Inbox:
    def __init__(
        self,
        database: Database,
        processes: ServerProcesses,
        server: Server,
        take: Callable[[bytes], None],
    ) -> None:
        self._database, self._processes, self._server, self._take = (
            database,
            processes,
            server,
            take,
        )
        self._line: imaplib.IMAP4 | None = None
        self.backoff = Backoff()
        self.stopping = False

    def read(self) -> None:
        """One process does, though no harm is done if two overlap."""
        if self.backoff.is_waiting:
            return
        with self._database.reading() as db:
            is_reader = min(db.scalars(self._processes.alive()), default="") == self._processes.id
            mailbox, last = read_setting(db, "mail_read", ("", 0))
            known_problem = read_setting(db, READING_PROBLEM, "")
        if not is_reader:
            self.close()
            return
        problem = ""
        try:
            self._line = self._line or self._server.imap()
            self._read(self._line, mailbox, last)
            self.backoff.succeeded()
        except (OSError, ValueError, imaplib.IMAP4.error) as error:
            self.close()
            self.backoff.failed(error)
            problem = self._server.explain(error)
            _log.warning(f"Replies could not be fetched, and will be tried again: {problem}")
        if problem != known_problem and not self.stopping:
            with self._database.writing("mail") as db:
                write_setting(db, READING_PROBLEM, problem)

    def close(self) -> None:
        line, self._line = self._line, None
        if line:
            with suppress(OSError, imaplib.IMAP4.error):
                line.shutdown()

    def _read(self, line: imaplib.IMAP4, mailbox: str, last: int) -> None:
        server = self._server
        if line.select(server.quoted_folder, readonly=True)[0] != "OK":
            raise imaplib.IMAP4.error(f"there is no folder {server.folder}")
        this = f"{server.user} {server.host} {server.folder} {line.response('UIDVALIDITY')[1]}"
        last *= this == mailbox
        since = imaplib.Time2Internaldate(time.time() - _OLDEST)[1:12].strip()
        listed = line.uid("SEARCH", f"UID {last + 1}:* SINCE {since}")[1][0] or b""
        # A range that ends in * holds the latest message, even if that is before its start.
        for uid in sorted(n for n in map(int, listed.split()) if n > last)[:_AT_ONCE]:
            if self.stopping:
                return
            status, parts = line.uid("FETCH", str(uid), f"(BODY.PEEK[]<0.{LARGEST}>)")
            if status != "OK":
                raise imaplib.IMAP4.error(f"message {uid} was refused")
            try:
                self._take(b"".join(part[1] for part in parts if isinstance(part, tuple)))
            except (OperationalError, CommitUnknownError):
                raise  # so it is read again when the database is back
            except Exception as error:  # one strange message must not hold up the rest
                _log.warning(f"Message {uid} was passed over: {type(error).__name__}")
            with self._database.writing("mail") as db:
                write_setting(db, "mail_read", (this, uid))
