"""The queue of outgoing e-mail. Each is sent at least once, always with the same Message-ID."""

import logging
import smtplib
import time
from contextlib import closing, suppress
from dataclasses import asdict
from email.message import EmailMessage
from email.utils import formataddr, formatdate
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, insert, select, update

from tilewright.site.core.database.base import Database
from tilewright.site.core.expiry import expiry_time
from tilewright.site.core.processes import ServerProcesses
from tilewright.site.core.schemas import new_id
from tilewright.site.mail.email_templates import Email
from tilewright.site.mail.failures import MAX_RETRY_WAIT, Backoff, is_bad_address, retry_wait
from tilewright.site.mail.servers import MailSettings
from tilewright.site.mail.tables import addresses, outbox, turn_tokens

_DAY = 86_400
_MAX_TRIES = 107  # this many tries take four days
_BATCH_SIZE = 50
_log = logging.getLogger("tilewright")


def queue_email(
    db: Connection, to: Row[Any], email: Email, topic: str | None = None, id: str | None = None
) -> bool:
    """Queue an e-mail for the address row `to`. Return False instead if `id` was already used."""
    if id and db.scalar(select(outbox.c.id).where(outbox.c.id == id)):
        return False
    values = {"id": id or new_id() + new_id(), "person": to.person, "address": to.address}
    times = {"made": time.time(), "due": time.time()}
    db.execute(insert(outbox).values(**values, **times, letter=asdict(email), topic=topic))
    return True


def delete_unsent(db: Connection, *which: ColumnElement[bool]) -> None:
    db.execute(delete(outbox).where(outbox.c.due.is_not(None), *which))


def mark_bounced(db: Connection, id: str) -> None:
    """Stop mailing the address at which e-mail `id` bounced, and delete its other unsent mail."""
    if row := db.execute(select(outbox).where(outbox.c.id == id)).first():
        theirs = addresses.c.person == row.person, addresses.c.address == row.address
        db.execute(update(addresses).where(*theirs).values(state="bounced"))
        same_address = outbox.c.person == row.person, outbox.c.address == row.address
        delete_unsent(db, *same_address, outbox.c.id != id)


def _record_attempt(db: Connection, row: Row[Any], problem: str | None, **changes: object) -> None:
    tried = {"tries": row.tries + 1, "problem": problem, "worker": None}
    db.execute(update(outbox).where(outbox.c.id == row.id).values(tried | changes))


class Outbox:
    """Sends the queued e-mails over SMTP, and retries those that fail."""

    def __init__(
        self, database: Database, processes: ServerProcesses, settings: MailSettings
    ) -> None:
        self._database, self._processes, self._settings = database, processes, settings
        self.backoff = Backoff()
        self.stopping = False

    def send(self) -> None:
        """Send a batch of the e-mails that are due, over one connection."""
        if self.backoff.is_waiting or not (rows := self._claim_due()):
            return
        client = None
        try:
            with closing(self._settings.smtp.connect_smtp()) as client:
                while rows and not self.stopping:
                    self._send(client, rows[-1])
                    self.backoff.succeeded()
                    rows.pop()
                with suppress(OSError):
                    client.quit()
        except (OSError, ValueError) as error:  # SMTP's errors are OSErrors too
            self.backoff.failed(error)
            problem = self._settings.smtp.describe_error(error)
            _log.warning(f"Mail could not be sent, and will be tried again: {problem}")
            if client and rows:  # delay the e-mail that failed, so that it blocks no other
                self._try_later(rows.pop(), problem)
            others = update(outbox).where(outbox.c.id.in_([row.id for row in rows]))
            with self._database.writing("outbox") as db:
                db.execute(others.values(problem=problem, worker=None, tries=outbox.c.tries + 1))

    def delete_old(self) -> None:
        """Delete old rows and tokens. A sent row is kept for 100 days, to recognise its bounce."""
        with self._database.writing("outbox") as db:
            now = expiry_time(db)
            db.execute(delete(outbox).where(outbox.c.made < now - 100 * _DAY))
            db.execute(delete(turn_tokens).where(turn_tokens.c.made < now - 400 * _DAY))

    def _claim_due(self) -> list[Row[Any]]:
        """Claim for this process the e-mails that are due, and return them with the oldest last."""
        now = time.time()
        # A wait above the maximum must have been set while the system clock was ahead.
        is_due = (outbox.c.due <= now) | (outbox.c.due > now + 2 * MAX_RETRY_WAIT)
        free = is_due, self._processes.has_lapsed(outbox.c.worker)
        oldest = select(outbox.c.id).where(*free).order_by(outbox.c.due).limit(_BATCH_SIZE)
        with self._database.reading() as db:
            due = db.scalars(oldest).all()
        if not due:
            return []
        claim = update(outbox).where(outbox.c.id.in_(due), *free).values(worker=self._processes.id)
        with self._database.writing("outbox") as db:
            return sorted(db.execute(claim.returning(outbox)), key=lambda row: -row.due)

    def _send(self, client: smtplib.SMTP, row: Row[Any]) -> None:
        try:
            client.send_message(self._to_mime(row), self._settings.sender, [row.address])
        except smtplib.SMTPRecipientsRefused as error:
            code, text = error.recipients[row.address]
            problem = self._settings.smtp.describe_error(smtplib.SMTPResponseException(code, text))
            if code >= 500 and is_bad_address(text.decode(errors="replace")):
                self._finish(row, problem, bounced=True)
            else:
                self._try_later(row, problem)
        except smtplib.SMTPDataError as error:
            self._try_later(row, self._settings.smtp.describe_error(error))
        else:
            self._finish(row, None)

    def _try_later(self, row: Row[Any], problem: str) -> None:
        """Schedule a resend. A turn's e-mail is retried until superseded, and others for 4 days."""
        if not row.topic and row.tries >= _MAX_TRIES:
            self._finish(row, problem)
            return
        with self._database.writing("outbox") as db:
            _record_attempt(db, row, problem, due=time.time() + retry_wait(row.tries))

    def _finish(self, row: Row[Any], problem: str | None, *, bounced: bool = False) -> None:
        if problem:
            _log.warning(f"An e-mail was not delivered: {problem}")
        with self._database.writing("outbox") as db:
            _record_attempt(db, row, problem, due=None, letter=None)  # it holds a rack and a token
            if bounced:
                mark_bounced(db, row.id)

    def _to_mime(self, row: Row[Any]) -> EmailMessage:
        email, sender, message = Email(**row.letter), self._settings.sender, EmailMessage()
        headers = {
            "From": formataddr(("Tilewright", sender)),
            "To": row.address,
            "Subject": email.subject,
            "Date": formatdate(row.made),
            "Message-ID": f"<tw.{row.id}@{sender.split('@')[1]}>",
            # These headers ask mail programs not to send automatic replies.
            "Auto-Submitted": "auto-generated",
            "X-Auto-Response-Suppress": "OOF, AutoReply",
        }
        message.policy = message.policy.clone(max_line_length=400, cte_type="7bit")
        for name, value in headers.items():
            message[name] = value
        if email.stop:
            message["List-Unsubscribe"] = f"<{email.stop}>"
        message.set_content(email.text)
        if email.html:
            message.add_alternative(email.html, subtype="html")
        return message
