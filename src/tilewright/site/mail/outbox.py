"""Mail waits here as rows. Each goes at least once, and always under the same Message-ID."""

import logging
import smtplib
import time
from contextlib import closing, suppress
from dataclasses import asdict
from email.message import EmailMessage
from email.utils import formataddr, formatdate
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from tilewright.site.core.database.base import Database
from tilewright.site.core.expiry import expiry_time
from tilewright.site.core.processes import ServerProcesses
from tilewright.site.core.schemas import new_id
from tilewright.site.mail.failures import LONGEST_WAIT, Backoff, is_bad_address, wait_after
from tilewright.site.mail.letters import Letter
from tilewright.site.mail.servers import MailSettings
from tilewright.site.mail.tables import addresses, outbox, turn_tokens

_DAY = 86_400
_MOST_TRIES = 107  # which take four days
_AT_ONCE = 50
_log = logging.getLogger("tilewright")


def post(
    db: Connection, to: Row[Any], letter: Letter, topic: str | None = None, id: str | None = None
) -> bool:
    """`to` is a row of `addresses`. A letter with an id that has been used is not posted again."""
    if id and db.scalar(select(outbox.c.id).where(outbox.c.id == id)):
        return False
    values = {"id": id or new_id() + new_id(), "person": to.person, "address": to.address}
    times = {"made": time.time(), "due": time.time()}
    db.execute(insert(outbox).values(**values, **times, letter=asdict(letter), topic=topic))
    return True


def recall(db: Connection, *which: Any) -> None:  # noqa: ANN401
    """Those that have not gone yet."""
    db.execute(delete(outbox).where(outbox.c.due.is_not(None), *which))


def note_bounce(db: Connection, id: str) -> None:
    if row := db.execute(select(outbox).where(outbox.c.id == id)).first():
        theirs = addresses.c.person == row.person, addresses.c.address == row.address
        db.execute(update(addresses).where(*theirs).values(state="bounced"))
        recall(
            db, outbox.c.person == row.person, outbox.c.address == row.address, outbox.c.id != id
        )


def _note_try(db: Connection, row: Row[Any], problem: str | None, **changes: object) -> None:
    tried = {"tries": row.tries + 1, "problem": problem, "worker": None}
    db.execute(update(outbox).where(outbox.c.id == row.id).values(tried | changes))


class Outbox:
    def __init__(
        self, database: Database, processes: ServerProcesses, settings: MailSettings
    ) -> None:
        self._database, self._processes, self._settings = database, processes, settings
        self.backoff = Backoff()
        self.stopping = False

    def send(self) -> None:
        if self.backoff.is_waiting or not (rows := self._claim_due()):
            return
        line = None
        try:
            with closing(self._settings.smtp.smtp()) as line:
                while rows and not self.stopping:
                    self._send(line, rows[-1])
                    self.backoff.succeeded()
                    rows.pop()
                with suppress(OSError):
                    line.quit()
        except (OSError, ValueError) as error:  # SMTP's errors are OSErrors too
            self.backoff.failed(error)
            problem = self._settings.smtp.explain(error)
            _log.warning(f"Mail could not be sent, and will be tried again: {problem}")
            if line and rows:  # so that a letter which the server cannot take holds up no other
                self._try_later(rows.pop(), problem)
            others = update(outbox).where(outbox.c.id.in_([row.id for row in rows]))
            with self._database.writing("outbox") as db:
                db.execute(others.values(problem=problem, worker=None, tries=outbox.c.tries + 1))

    def forget_old(self) -> None:
        """A letter's row outlasts it, so that its bounce is known for one of ours."""
        with self._database.writing("outbox") as db:
            now = expiry_time(db)
            db.execute(delete(outbox).where(outbox.c.made < now - 100 * _DAY))
            db.execute(delete(turn_tokens).where(turn_tokens.c.made < now - 400 * _DAY))

    def _claim_due(self) -> list[Row[Any]]:
        """Take the letters that are due for this process, with the oldest last."""
        now = time.time()
        # A longer wait than any that is ever set was set by a clock that was ahead.
        is_due = (outbox.c.due <= now) | (outbox.c.due > now + 2 * LONGEST_WAIT)
        free = is_due, self._processes.has_lapsed(outbox.c.worker)
        with self._database.reading() as db:
            due = db.scalars(
                select(outbox.c.id).where(*free).order_by(outbox.c.due).limit(_AT_ONCE)
            ).all()
        if not due:
            return []
        claim = update(outbox).where(outbox.c.id.in_(due), *free).values(worker=self._processes.id)
        with self._database.writing("outbox") as db:
            return sorted(db.execute(claim.returning(outbox)), key=lambda row: -row.due)

    def _send(self, line: smtplib.SMTP, row: Row[Any]) -> None:
        try:
            line.send_message(self._message(row), self._settings.sender, [row.address])
        except smtplib.SMTPRecipientsRefused as error:
            code, text = error.recipients[row.address]
            problem = self._settings.smtp.explain(smtplib.SMTPResponseException(code, text))
            if code >= 500 and is_bad_address(text.decode(errors="replace")):
                self._finish(row, problem, bounced=True)
            else:
                self._try_later(row, problem)
        except smtplib.SMTPDataError as error:
            self._try_later(row, self._settings.smtp.explain(error))
        else:
            self._finish(row, None)

    def _try_later(self, row: Row[Any], problem: str) -> None:
        """A game's letter, which has a topic, is tried until a later one takes its place."""
        if not row.topic and row.tries >= _MOST_TRIES:
            self._finish(row, problem)
            return
        with self._database.writing("outbox") as db:
            _note_try(db, row, problem, due=time.time() + wait_after(row.tries))

    def _finish(self, row: Row[Any], problem: str | None, *, bounced: bool = False) -> None:
        if problem:
            _log.warning(f"A letter was not delivered: {problem}")
        with self._database.writing("outbox") as db:
            _note_try(db, row, problem, due=None, letter=None)  # it holds a rack, and a secret
            if bounced:
                note_bounce(db, row.id)

    def _message(self, row: Row[Any]) -> EmailMessage:
        letter, sender, message = Letter(**row.letter), self._settings.sender, EmailMessage()
        headers = {
            "From": formataddr(("Tilewright", sender)),
            "To": row.address,
            "Subject": letter.subject,
            "Date": formatdate(row.made),
            "Message-ID": f"<tw.{row.id}@{sender.split('@')[1]}>",
            # These ask other programs not to answer.
            "Auto-Submitted": "auto-generated",
            "X-Auto-Response-Suppress": "OOF, AutoReply",
        }
        message.policy = message.policy.clone(max_line_length=400, cte_type="7bit")
        for name, value in headers.items():
            message[name] = value
        if letter.stop:
            message["List-Unsubscribe"] = f"<{letter.stop}>"
        message.set_content(letter.text)
        if letter.html:
            message.add_alternative(letter.html, subtype="html")
        return message
