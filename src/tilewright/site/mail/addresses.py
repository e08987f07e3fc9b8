"""Each member's address. Nothing but the link that confirms it is sent before that is followed."""

import secrets
import time
from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import Connection, Row, delete, insert, select, update

from tilewright.errors import InputError, NotFoundError
from tilewright.site.core import rate_limits
from tilewright.site.core.credentials import hash_secret
from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import View
from tilewright.site.core.tables import people
from tilewright.site.mail import outbox as letters_out
from tilewright.site.mail.letters import Stationery
from tilewright.site.mail.servers import checked_address
from tilewright.site.mail.tables import addresses, outbox, turn_tokens

_TO_CONFIRM = 3 * 86_400


class MailView(View):
    sends: Annotated[bool, Field(description="Whether this site sends mail.")]
    takes_replies: bool
    address: str | None
    state: Literal["unconfirmed", "on", "off", "bounced"] | None


def reachable(db: Connection, person: int | None) -> Row[Any] | None:
    theirs = addresses.c.person == person, addresses.c.state == "on", ~people.c.closed
    return db.execute(select(addresses).join(people).where(*theirs)).first()


def turn_off(db: Connection, person: int) -> None:
    own = addresses.c.person == person, addresses.c.state == "on"
    db.execute(update(addresses).where(*own).values(state="off"))
    letters_out.recall(db, outbox.c.person == person)


class Addresses:
    def __init__(
        self, database: Database, stationery: Stationery | None, allowed: rate_limits.RateLimiter
    ) -> None:
        self._database, self._stationery, self._limits = database, stationery, allowed

    def view(self, person: Person) -> MailView:
        row = self._database.first(select(addresses).filter_by(person=person.id), {})
        return MailView(
            sends=self._stationery is not None,
            takes_replies=bool(self._stationery and self._stationery.takes_replies),
            address=row.address if row else None,
            state=row.state if row else None,
        )

    def set(self, person: Person, typed: str, *, on: bool) -> MailView:
        """An address that is confirmed already is only turned on or off."""
        if not self._stationery:
            raise InputError("this site sends no mail. Its owner can set that up")
        address, before = checked_address(typed), self.view(person)
        if before.address == address and before.state in ("on", "off"):
            with self._database.writing() as db:
                db.execute(update(addresses).filter_by(person=person.id).values(state="on"))
                if not on:
                    turn_off(db, person.id)
            return self.view(person)
        self._limits.spend(rate_limits.NEW_ADDRESSES, person)
        self._limits.spend(rate_limits.CONFIRMATIONS_TO_ADDRESS, address.lower())
        secret, stopping = secrets.token_urlsafe(24), secrets.token_urlsafe(24)
        new = {"person": person.id, "address": address, "state": "unconfirmed", "made": time.time()}
        with self._database.writing() as db:
            _forget(db, person)
            added = insert(addresses).values(
                **new, confirming=hash_secret(secret), stopping=stopping
            )
            row = db.execute(added.returning(addresses)).one()
            letters_out.post(db, row, self._stationery.confirmation(person.name, secret))
        return self.view(person)

    def remove(self, person: Person) -> None:
        with self._database.writing() as db:
            _forget(db, person)

    def confirm(self, secret: str) -> None:
        good = (
            addresses.c.confirming == hash_secret(secret),
            addresses.c.made > time.time() - _TO_CONFIRM,
        )
        with self._database.writing() as db:
            if not db.execute(select(addresses).where(*good)).first():
                raise NotFoundError("this link has expired. Ask for another on your account page")
            waiting = update(addresses).where(*good, addresses.c.state == "unconfirmed")
            db.execute(waiting.values(state="on"))

    def stop(self, secret: str) -> None:
        with self._database.writing() as db:
            person = db.scalar(select(addresses.c.person).where(addresses.c.stopping == secret))
            if person is None:
                raise NotFoundError("this link is for an address that the site no longer has")
            turn_off(db, person)


def _forget(db: Connection, person: Person) -> None:
    """Whoever reads the old address can no longer move for them."""
    letters_out.recall(db, outbox.c.person == person.id)
    for table in (addresses, turn_tokens):
        db.execute(delete(table).where(table.c.person == person.id))
