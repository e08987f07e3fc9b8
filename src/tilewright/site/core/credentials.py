"""Secrets that say who is asking: a browser's cookie, a program's token, or a one-time link."""

import hashlib
import secrets
import time
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Connection, Row, bindparam, delete, exists, func, insert, or_, select

from tilewright.errors import InputError, NotFoundError
from tilewright.site.core.database.base import Database
from tilewright.site.core.expiry import proven_time, time_by_uptime
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import Hub
from tilewright.site.core.schemas import View, moment
from tilewright.site.core.tables import keys, people

KeyKind = Literal["browser", "token", "telnet", "owner-link", "password-link"]
_DAY = 86_400
LIFETIMES: dict[KeyKind, int] = {"browser": 365 * _DAY, "owner-link": _DAY, "password-link": _DAY}
TOKENS = ("token", "telnet")
MOST_TOKENS = 20
# A cookie is good until `forget_expired` deletes it, so that a wrong clock signs nobody out.
_GOOD = (keys.c.digest == bindparam("digest")) & or_(
    keys.c.kind == "browser", keys.c.expires.is_(None), keys.c.expires > bindparam("now")
)
_HOLDER = select(people).join(keys).where(_GOOD, keys.c.kind == bindparam("kind"), ~people.c.closed)


class Token(View):
    id: int
    label: str
    telnet: bool  # good only there, since that line can be overheard
    made: datetime


class NewToken(Token):
    secret: str


def issue(db: Connection, kind: KeyKind, person: int | None, label: str = "") -> str:
    secret, now = f"tw_{secrets.token_urlsafe(32)}", time.time()
    begins = max(now, time_by_uptime(db)) if kind == "browser" else now  # the clock may be behind
    expires = begins + LIFETIMES[kind] if kind in LIFETIMES else None
    values = {"kind": kind, "person": person, "label": label, "made": now, "expires": expires}
    db.execute(insert(keys).values(digest=digest_of(secret), **values))
    return secret


def find_key(db: Connection, secret: str) -> Row[Any] | None:
    asked = {"digest": digest_of(secret), "now": time.time()}
    return db.execute(select(keys).where(_GOOD), asked).first()


def revoke(db: Connection, secret: str) -> None:
    db.execute(delete(keys).where(keys.c.digest == digest_of(secret)))


def revoke_all(db: Connection, person: int) -> None:
    db.execute(delete(keys).where(keys.c.person == person))


def topic_of(person: Person | int) -> str:
    """Where it is announced that this person's keys may no longer be good."""
    return f"person {person if isinstance(person, int) else person.id}"


def issue_owner_link(database: Database, *, even_if_owned: bool) -> str | None:
    """Return the secret of a link that makes an owner, or None if the site needs no owner.

    It replaces earlier links, except those that a new site's other processes have just printed.
    """
    with database.writing() as db:
        owned = db.execute(select(people.c.id).where(people.c.owner, ~people.c.closed)).first()
        if owned or not database.shared:
            db.execute(delete(keys).where(keys.c.kind == "owner-link"))
        return issue(db, "owner-link", None) if even_if_owned or not owned else None


class Keys:
    def __init__(self, database: Database, hub: Hub) -> None:
        self._database, self._hub = database, hub

    def holder(self, kind: KeyKind, secret: str) -> Person | None:
        asked = {"digest": digest_of(secret), "now": time.time(), "kind": kind}
        row = self._database.first(_HOLDER, asked)
        return Person.of(row) if row else None

    def sign_out(self, person: Person, secret: str) -> None:
        with self._database.writing() as db:
            revoke(db, secret)
        self._hub.publish(topic_of(person))

    def tokens(self, person: Person) -> list[Token]:
        with self._database.reading() as db:
            rows = db.execute(select(keys).where(_tokens_of(person)).order_by(keys.c.id))
            return list(map(_token, rows))

    def new_token(self, person: Person, label: str, *, telnet: bool = False) -> NewToken:
        with self._database.writing() as db:
            if db.execute(select(func.count()).where(_tokens_of(person))).one()[0] >= MOST_TOKENS:
                raise InputError(f"an account has at most {MOST_TOKENS} tokens. Revoke one first")
            secret = issue(db, "telnet" if telnet else "token", person.id, label)
            row = db.execute(select(keys).where(keys.c.digest == digest_of(secret))).one()
        return NewToken(**dict(_token(row)), secret=secret)

    def revoke_token(self, person: Person, token: int) -> None:
        with self._database.writing() as db:
            if not db.execute(delete(keys).where(_tokens_of(person), keys.c.id == token)).rowcount:
                raise NotFoundError("you have no such token")
        self._hub.publish(topic_of(person))

    def forget_expired(self) -> None:
        """A guest's key stays, since it is the only way to their games and cards."""
        of_guest = exists().where(people.c.id == keys.c.person, people.c.kind == "guest")
        with self._database.writing() as db:
            db.execute(delete(keys).where(keys.c.expires < proven_time(db), ~of_guest))


def _tokens_of(person: Person) -> Any:  # noqa: ANN401
    return (keys.c.person == person.id) & keys.c.kind.in_(TOKENS)


def _token(row: Row[Any]) -> Token:
    return Token(id=row.id, label=row.label, telnet=row.kind == "telnet", made=moment(row.made))


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
