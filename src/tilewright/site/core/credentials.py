"""Secrets that identify a person: a browser's cookie, a program's token, or a one-time link."""

import hashlib
import secrets
import time
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Connection, Row, bindparam, delete, exists, func, insert, or_, select

from tilewright.errors import InputError, NotFoundError
from tilewright.site.core.database.base import Database
from tilewright.site.core.expiry import expiry_time, time_by_uptime
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.schemas import View, to_datetime
from tilewright.site.core.tables import keys, people

CredentialKind = Literal["browser", "token", "telnet", "owner-link", "password-link"]
_DAY = 86_400
LIFETIMES: dict[CredentialKind, int] = {
    "browser": 365 * _DAY,
    "owner-link": _DAY,
    "password-link": _DAY,
}
TOKEN_KINDS = ("token", "telnet")
MAX_TOKENS = 20
# A cookie is good until `delete_expired` deletes it, so that a wrong clock signs nobody out.
_IS_VALID = (keys.c.digest == bindparam("digest")) & or_(
    keys.c.kind == "browser", keys.c.expires.is_(None), keys.c.expires > bindparam("now")
)
_HOLDER = (
    select(people).join(keys).where(_IS_VALID, keys.c.kind == bindparam("kind"), ~people.c.closed)
)


class TokenView(View):
    id: int
    label: str
    telnet: bool  # good only there, since that line can be overheard
    made: datetime


class TokenCreated(TokenView):
    secret: str


def issue_credential(
    db: Connection, kind: CredentialKind, person: int | None, label: str = ""
) -> str:
    """Store the hash of a new credential, and return its secret."""
    secret, now = f"tw_{secrets.token_urlsafe(32)}", time.time()
    begins = max(now, time_by_uptime(db)) if kind == "browser" else now  # the clock may be behind
    expires = begins + LIFETIMES[kind] if kind in LIFETIMES else None
    values = {"kind": kind, "person": person, "label": label, "made": now, "expires": expires}
    db.execute(insert(keys).values(digest=hash_secret(secret), **values))
    return secret


def find_credential(db: Connection, secret: str) -> Row[Any] | None:
    asked = {"digest": hash_secret(secret), "now": time.time()}
    return db.execute(select(keys).where(_IS_VALID), asked).first()


def revoke_credential(db: Connection, secret: str) -> None:
    db.execute(delete(keys).where(keys.c.digest == hash_secret(secret)))


def revoke_all_credentials(db: Connection, person: int) -> None:
    db.execute(delete(keys).where(keys.c.person == person))


def credentials_topic(person: Person | int) -> str:
    """Return the pub/sub topic that announces that a person's credentials may have been revoked."""
    return f"person {person if isinstance(person, int) else person.id}"


def issue_owner_link(database: Database, *, even_if_owned: bool) -> str | None:
    """Return the secret of a one-time link whose user becomes an owner, or None if there is one.

    Earlier links are revoked, except on a new PostgreSQL site, where each process prints its own.
    """
    with database.writing() as db:
        owned = db.execute(select(people.c.id).where(people.c.owner, ~people.c.closed)).first()
        if owned or not database.shared:
            db.execute(delete(keys).where(keys.c.kind == "owner-link"))
        return issue_credential(db, "owner-link", None) if even_if_owned or not owned else None


class CredentialStore:
    """Finds whose a cookie or token is, and manages members' tokens."""

    def __init__(self, database: Database, pubsub: PubSub) -> None:
        self._database, self._pubsub = database, pubsub

    def authenticate(self, kind: CredentialKind, secret: str) -> Person | None:
        asked = {"digest": hash_secret(secret), "now": time.time(), "kind": kind}
        row = self._database.first(_HOLDER, asked)
        return Person.of(row) if row else None

    def sign_out(self, person: Person, secret: str) -> None:
        with self._database.writing() as db:
            revoke_credential(db, secret)
        self._pubsub.publish(credentials_topic(person))

    def tokens(self, person: Person) -> list[TokenView]:
        with self._database.reading() as db:
            rows = db.execute(select(keys).where(_tokens_of(person)).order_by(keys.c.id))
            return list(map(_token, rows))

    def new_token(self, person: Person, label: str, *, telnet: bool = False) -> TokenCreated:
        with self._database.writing() as db:
            if db.execute(select(func.count()).where(_tokens_of(person))).one()[0] >= MAX_TOKENS:
                raise InputError(f"an account has at most {MAX_TOKENS} tokens. Revoke one first")
            secret = issue_credential(db, "telnet" if telnet else "token", person.id, label)
            row = db.execute(select(keys).where(keys.c.digest == hash_secret(secret))).one()
        return TokenCreated(**dict(_token(row)), secret=secret)

    def revoke_token(self, person: Person, token: int) -> None:
        with self._database.writing() as db:
            if not db.execute(delete(keys).where(_tokens_of(person), keys.c.id == token)).rowcount:
                raise NotFoundError("you have no such token")
        self._pubsub.publish(credentials_topic(person))

    def delete_expired(self) -> None:
        """Delete expired credentials, except a guest's, which is their only way to their games."""
        of_guest = exists().where(people.c.id == keys.c.person, people.c.kind == "guest")
        with self._database.writing() as db:
            db.execute(delete(keys).where(keys.c.expires < expiry_time(db), ~of_guest))


def _tokens_of(person: Person) -> Any:  # noqa: ANN401
    return (keys.c.person == person.id) & keys.c.kind.in_(TOKEN_KINDS)


def _token(row: Row[Any]) -> TokenView:
    return TokenView(
        id=row.id, label=row.label, telnet=row.kind == "telnet", made=to_datetime(row.made)
    )


def hash_secret(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
