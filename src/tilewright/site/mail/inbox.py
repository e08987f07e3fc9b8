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
from tilewright.site.mail.replies import MAX_MESSAGE_BYTES
from tilewright.site.mail.servers import MailServer

READING_PROBLEM = "mail_reading_problem"  # a stored setting, so that every process can report it
_BATCH_SIZE = 200
_MAX_AGE = 100 * 86_400  # seconds
_Receiver = Callable[[bytes], None]
_log = logging.getLogger("tilewright")


class Inbox:
    """Polls the mailbox, and passes each new message to `receive`."""

    def __init__(
        self, database: Database, processes: ServerProcesses, server: MailServer, receive: _Receiver
    ) -> None:
        self._database, self._processes = database, processes
        self._server, self._receive = server, receive
        self._client: imaplib.IMAP4 | None = None
        self.backoff = Backoff()
        self.stopping = False

    def read(self) -> None:
        """Fetch and act on new mail. Only one server process reads, but two would do no harm."""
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
            self._client = self._client or self._server.connect_imap()
            self._fetch_new(self._client, mailbox, last)
            self.backoff.succeeded()
        except (OSError, ValueError, imaplib.IMAP4.error) as error:
            self.close()
            self.backoff.failed(error)
            problem = self._server.describe_error(error)
            _log.warning(f"Replies could not be fetched, and will be tried again: {problem}")
        if problem != known_problem and not self.stopping:
            with self._database.writing("mail") as db:
                write_setting(db, READING_PROBLEM, problem)

    def close(self) -> None:
        client, self._client = self._client, None
        if client:
            with suppress(OSError, imaplib.IMAP4.error):
                client.shutdown()

    def _fetch_new(self, client: imaplib.IMAP4, mailbox: str, last: int) -> None:
        """Process the messages after the UID `last`, or start again if the mailbox is different."""
        server = self._server
        if client.select(server.quoted_folder, readonly=True)[0] != "OK":
            raise imaplib.IMAP4.error(f"there is no folder {server.folder}")
        current = f"{server.user} {server.host} {server.folder} {client.response('UIDVALIDITY')[1]}"
        last = last if current == mailbox else 0
        since = imaplib.Time2Internaldate(time.time() - _MAX_AGE)[1:12].strip()
        listed = client.uid("SEARCH", f"UID {last + 1}:* SINCE {since}")[1][0] or b""
        # A range that ends in * includes the latest message, even if its UID is below the range.
        for uid in sorted(n for n in map(int, listed.split()) if n > last)[:_BATCH_SIZE]:
            if self.stopping:
                return
            status, parts = client.uid("FETCH", str(uid), f"(BODY.PEEK[]<0.{MAX_MESSAGE_BYTES}>)")
            if status != "OK":
                raise imaplib.IMAP4.error(f"message {uid} was refused")
            try:
                self._receive(b"".join(part[1] for part in parts if isinstance(part, tuple)))
            except (OperationalError, CommitUnknownError):
                raise  # so it is read again when the database is back
            except Exception as error:  # one strange message must not hold up the rest
                _log.warning(f"Message {uid} was passed over: {type(error).__name__}")
            with self._database.writing("mail") as db:
                write_setting(db, "mail_read", (current, uid))
