"""Members' e-mail addresses. An unconfirmed address is sent nothing but its confirmation link."""

import secrets
import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from tilewright.errors import InputError, NotFoundError
from tilewright.site.core import rate_limits
from tilewright.site.core.credentials import hash_secret
from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person
from tilewright.site.core.tables import people
from tilewright.site.mail.email_templates import EmailTemplates
from tilewright.site.mail.outbox import delete_unsent, queue_email
from tilewright.site.mail.schemas import MailAddressView
from tilewright.site.mail.servers import parse_address
from tilewright.site.mail.tables import addresses, outbox, turn_tokens

_SECONDS_TO_CONFIRM = 3 * 86_400


def find_active_address(db: Connection, person: int | None) -> Row[Any] | None:
    """Return a person's row of `addresses`, if it is confirmed and their mail is turned on."""
    theirs = addresses.c.person == person, addresses.c.state == "on", ~people.c.closed
    return db.execute(select(addresses).join(people).where(*theirs)).first()


def turn_mail_off(db: Connection, person: int) -> None:
    db.execute(update(addresses).filter_by(person=person, state="on").values(state="off"))
    delete_unsent(db, outbox.c.person == person)


@dataclass
class MailAddresses:
    database: Database
    templates: EmailTemplates | None  # None if the site sends no mail
    limiter: rate_limits.RateLimiter

    def view(self, person: Person) -> MailAddressView:
        row = self.database.first(select(addresses).filter_by(person=person.id), {})
        return MailAddressView(
            sends=self.templates is not None,
            takes_replies=bool(self.templates and self.templates.takes_replies),
            address=row.address if row else None,
            state=row.state if row else None,
        )

    def set(self, person: Person, typed: str, *, on: bool) -> MailAddressView:
        """Send a new address its confirmation link, or turn a confirmed address on or off."""
        if not self.templates:
            raise InputError("this site sends no mail. Its owner can set that up")
        address, before = parse_address(typed), self.view(person)
        if before.address == address and before.state in ("on", "off"):
            with self.database.writing() as db:
                db.execute(update(addresses).filter_by(person=person.id).values(state="on"))
                if not on:
                    turn_mail_off(db, person.id)
            return self.view(person)
        self.limiter.spend(rate_limits.NEW_ADDRESSES, person)
        self.limiter.spend(rate_limits.CONFIRMATIONS_TO_ADDRESS, address.lower())
        secret = secrets.token_urlsafe(24)
        new = {"person": person.id, "address": address, "state": "unconfirmed", "made": time.time()}
        new |= {"confirming": hash_secret(secret), "stopping": secrets.token_urlsafe(24)}
        with self.database.writing() as db:
            _delete_address(db, person)
            row = db.execute(insert(addresses).values(new).returning(addresses)).one()
            queue_email(db, row, self.templates.confirmation(person.name, secret))
        return self.view(person)

    def remove(self, person: Person) -> None:
        with self.database.writing() as db:
            _delete_address(db, person)

    def confirm(self, secret: str) -> None:
        is_recent = addresses.c.made > time.time() - _SECONDS_TO_CONFIRM
        valid = is_recent & (addresses.c.confirming == hash_secret(secret))
        with self.database.writing() as db:
            if not db.execute(select(addresses).where(valid)).first():
                raise NotFoundError("this link has expired. Ask for another on your account page")
            waiting = update(addresses).where(valid, addresses.c.state == "unconfirmed")
            db.execute(waiting.values(state="on"))

    def unsubscribe(self, secret: str) -> None:
        with self.database.writing() as db:
            person = db.scalar(select(addresses.c.person).filter_by(stopping=secret))
            if person is None:
                raise NotFoundError("this link is for an address that the site no longer has")
            turn_mail_off(db, person)


def _delete_address(db: Connection, person: Person) -> None:
    """Delete an address and the tokens mailed to it, so that its e-mails can make no more moves."""
    delete_unsent(db, outbox.c.person == person.id)
    for table in (addresses, turn_tokens):
        db.execute(delete(table).filter_by(person=person.id))
