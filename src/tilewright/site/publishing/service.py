"""Sets and shows where sites are published, and takes requests to publish them."""

from contextlib import closing
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select

from tilewright.errors import InputError, UnreachableError, quoted
from tilewright.publishing.destination import Destination, ServerLogin, tidy_folder
from tilewright.publishing.errors import HostKeyError, OtherSiteError
from tilewright.publishing.mirror import Mirror
from tilewright.site.core.people import Person
from tilewright.site.core.rate_limits import DESTINATION_TRIALS, PUBLISH_REQUESTS
from tilewright.site.core.schemas import new_id, to_datetime
from tilewright.site.core.settings import write_setting
from tilewright.site.core.site import Site
from tilewright.site.publishing import schemas, store
from tilewright.site.publishing.folders import check_folder
from tilewright.site.publishing.subjects import (
    PublishedSubject,
    SubjectStatus,
    require_manager,
    subject_status,
)
from tilewright.site.publishing.tables import publications
from tilewright.site.tournaments.store import TournamentStore
from tilewright.tournament.files.tsh_destination import tsh_destination
from tilewright.tournament.published_site import event_identity

_TRIAL_TIMEOUT_SECONDS = 15
_NEVER_PUBLISHED = {"version": "", "files_digest": "", "succeeded": None, "sent": 0, "served": 0}


class PublishingService:
    def __init__(self, site: Site, events: TournamentStore) -> None:
        self._database, self._pubsub, self._limits = site.database, site.pubsub, site.limits
        self._folder, self._events = site.folder, events

    def view(self, person: Person, subject: PublishedSubject) -> schemas.PublicationView:
        with self._database.reading() as db:
            require_manager(db, person, subject)
            row, status = store.find_publication(db, subject), subject_status(db, subject)
        offer = None
        if subject.kind == "event" and not row:
            offer = tsh_destination(self._events.get(subject.id).event.settings)
        return _view(subject, status, row, offer, is_owner=person.owner)

    def list_all(self) -> list[schemas.PublicationView]:
        """List every published site, for the owner."""
        with self._database.reading() as db:
            rows = {store.subject_of(row): row for row in db.execute(select(publications)).all()}
            views = [_view(x, subject_status(db, x), rows[x], None, is_owner=True) for x in rows]
        return sorted(views, key=lambda view: view.name.casefold())

    def request(self, person: Person, subject: PublishedSubject) -> schemas.PublicationView:
        """Ask for a site to be published now, with every file at its destination checked."""
        match self.view(person, subject).state:
            case "off":
                raise InputError("this has no destination yet. The site's owner can set one")
            case "unconfirmed":
                raise InputError("the site's owner must first confirm the destination again")
            case "archived":
                raise InputError("this has been put away. Bring it back first")
        self._limits.spend(PUBLISH_REQUESTS, person)
        with self._database.writing(store.WRITE_LOCK) as db:
            db.execute(
                store.update_publication(subject).values(requested=publications.c.requested + 1)
            )
        self._pubsub.publish(subject.topic)
        return self.view(person, subject)

    def set_destination(
        self, owner: Person, subject: PublishedSubject, body: schemas.DestinationUpdate
    ) -> schemas.DestinationAnswer:
        """Try a destination and save it, or return a question that the owner must first answer."""
        server = () if body.protocol == "folder" else (body.host.strip(), body.port, body.user)
        with self._database.reading() as db:
            name, old = subject_status(db, subject).name, store.find_publication(db, subject)
            destination = Destination(
                body.protocol, tidy_folder(body.protocol, body.folder), *server
            )
            _check_unused(db, subject, destination)
        check_folder(destination, self._folder)
        login = _login_for(destination, body, old)
        is_same_place = old is not None and store.destination_of(old) == destination
        is_working = old and old.confirmed and not old.problem and login == store.login_of(old)
        if not (is_same_place and is_working):
            self._limits.spend(DESTINATION_TRIALS, owner)
            if question := self._try(subject, name, destination, login, replaces=body.replace):
                return schemas.DestinationAnswer(
                    question=question, publication=self.view(owner, subject)
                )
        values = {"protocol": destination.protocol, "folder": destination.folder}
        values |= {"host": destination.host, "username": destination.user, "revision": new_id()}
        values |= {"password": store.secret_of(login), "host_key": login.host_key, "problem": ""}
        flags = {"port": destination.port, "automatic": body.automatic, "confirmed": True}
        with self._database.writing(store.WRITE_LOCK) as db:
            if is_same_place and store.find_publication(db, subject):
                db.execute(store.update_publication(subject).values({**values, **flags}))
            else:
                db.execute(delete(publications).filter_by(kind=subject.kind, subject=subject.id))
                new = {"kind": subject.kind, "subject": subject.id, "requested": 0, "waiting": 0}
                db.execute(insert(publications), {**values, **flags, **new, **_NEVER_PUBLISHED})
            if not (is_same_place and is_working):
                again = {"requested": publications.c.requested + 1}
                db.execute(store.update_publication(subject).values(again))
            if store.secret_of(login):
                write_setting(db, "has_held_passwords", True)  # which a backup must know
        self._pubsub.publish(store.DESTINATIONS_TOPIC)
        return schemas.DestinationAnswer(question=None, publication=self.view(owner, subject))

    def remove_destination(self, subject: PublishedSubject) -> None:
        """Stop publishing, and forget the password. The published pages stay where they are."""
        with self._database.writing(store.WRITE_LOCK) as db:
            subject_status(db, subject)
            db.execute(delete(publications).filter_by(kind=subject.kind, subject=subject.id))
        self._pubsub.publish(store.DESTINATIONS_TOPIC)

    def _try(
        self,
        subject: PublishedSubject,
        name: str,
        destination: Destination,
        login: ServerLogin,
        *,
        replaces: bool,
    ) -> schemas.DestinationQuestion | None:
        """Log in and claim the folder, or return the question that stands in the way."""
        identity = f"{subject.kind} {subject.id}"
        if subject.kind == "event":
            identity = event_identity(self._events.get(subject.id).actions[0])
        timeout = _TRIAL_TIMEOUT_SECONDS
        try:
            with closing(
                Mirror(destination, login, identity, replaces=replaces, timeout=timeout)
            ) as mirror:
                mirror.claim(name)
        except HostKeyError as error:
            return schemas.DestinationQuestion(
                about="changed-key" if error.has_changed else "new-key",
                text=error.cause,
                fingerprint=error.fingerprint,
            )
        except OtherSiteError as error:
            return schemas.DestinationQuestion(about="other-site", text=error.cause, fingerprint="")
        except UnreachableError as error:
            raise InputError(str(error)) from None
        return None


def _login_for(
    destination: Destination, body: schemas.DestinationUpdate, old: Row[Any] | None
) -> ServerLogin:
    """Fill in the stored password and host key, but only for the server that they belong to."""
    if destination.protocol == "folder":
        return ServerLogin()
    key = body.private_key.get_secret_value()
    if key and (destination.protocol != "sftp" or not (key.isascii() and "\0" not in key)):
        raise InputError("a key must be an OpenSSH private key, and is only for SFTP")
    login = ServerLogin(body.password.get_secret_value(), body.host_key, private_key=key)
    is_same_account = old and store.destination_of(old).account == destination.account
    if old and is_same_account and not store.secret_of(login):
        login = replace(store.login_of(old), host_key=login.host_key)
    if old and not login.host_key and store.destination_of(old).address == destination.address:
        login = replace(login, host_key=old.host_key)
    if destination.protocol == "sftp" and not destination.user:
        raise InputError("give the user name")
    if destination.user and not store.secret_of(login):
        why = (
            ". The stored one is only for the same protocol, server and user"
            if old and old.password
            else ""
        )
        what = "the password or a key" if destination.protocol == "sftp" else "the password"
        raise InputError(f"give {what}{why}")
    return login


def _check_unused(db: Connection, subject: PublishedSubject, destination: Destination) -> None:
    """Refuse another subject's folder. Two copies of one event would each take it for their own."""
    for row in db.execute(select(publications)).all():
        other, place = store.subject_of(row), store.destination_of(row)
        is_same_folder = place.folder.rstrip("/\\") == destination.folder.rstrip("/\\")
        if other != subject and is_same_folder and place.account == destination.account:
            name = quoted(subject_status(db, other).name)
            raise InputError(f"{name} is published there. Stop that first, or use another folder")


def _view(
    subject: PublishedSubject,
    status: SubjectStatus,
    row: Row[Any] | None,
    offer: Destination | None,
    *,
    is_owner: bool,
) -> schemas.PublicationView:
    destination = store.destination_of(row) if row and is_owner else None
    return schemas.PublicationView(
        kind=subject.kind,
        subject=subject.id,
        name=status.name,
        state=_state(status, row),
        protocol=row.protocol if row else None,
        host=row.host if row else "",
        automatic=row.automatic if row else True,
        succeeded=to_datetime(row.succeeded) if row and row.succeeded else None,
        sent=row.sent if row else 0,
        waiting=row.waiting if row else 0,
        problem=row.problem if row else "",
        destination=schemas.DestinationView(**asdict(destination)) if destination else None,
        has_password=bool(row and row.password),
        offer=schemas.DestinationView(**asdict(offer)) if offer else None,
    )


def _state(status: SubjectStatus, row: Row[Any] | None) -> schemas.PublicationState:
    if row is None:
        return "off"
    if status.is_archived:
        return "archived"
    if not row.confirmed:
        return "unconfirmed"
    if row.problem:
        return "failing"
    is_behind = row.version != status.version
    if row.requested > row.served or (row.automatic and (is_behind or row.waiting)):
        return "publishing"
    return "behind" if is_behind else "current"
