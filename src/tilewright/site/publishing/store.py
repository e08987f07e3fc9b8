"""Reads and updates the rows of published sites. It does not check who is asking."""

from typing import Any

from sqlalchemy import Connection, Row, Update, select, update

from tilewright.publishing.destination import Destination, ServerLogin
from tilewright.site.publishing.subjects import PublishedSubject
from tilewright.site.publishing.tables import publications

WRITE_LOCK = "publishing"
DESTINATIONS_TOPIC = "publishing destinations"  # announces that one was set or removed


def find_publication(db: Connection, subject: PublishedSubject) -> Row[Any] | None:
    return db.execute(select(publications).filter_by(kind=subject.kind, subject=subject.id)).first()


def update_publication(subject: PublishedSubject) -> Update:
    return update(publications).filter_by(kind=subject.kind, subject=subject.id)


def subject_of(row: Row[Any]) -> PublishedSubject:
    return PublishedSubject(row.kind, row.subject)


def destination_of(row: Row[Any]) -> Destination:
    return Destination(row.protocol, row.folder, row.host, row.port, row.username)


def login_of(row: Row[Any]) -> ServerLogin:
    password, _, private_key = row.password.partition("\n")
    return ServerLogin(password, row.host_key, private_key=private_key)


def secret_of(login: ServerLogin) -> str:
    """Join all that is secret into the one column that backups leave out."""
    return f"{login.password}\n{login.private_key}" if login.private_key else login.password
