"""The three things that can be published, as far as their database rows tell."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from tilewright.errors import NotFoundError
from tilewright.site.clubs.tables import clubs, organisers
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.people import Person
from tilewright.site.publishing.schemas import SubjectKind
from tilewright.site.ratings.tables import rating_lists
from tilewright.site.tournaments.access_codes import get_participation
from tilewright.site.tournaments.store import get_event_row
from tilewright.site.tournaments.tables import events


class PublishedSubject(NamedTuple):
    """An event, a club or a rating list."""

    kind: SubjectKind
    id: str

    @property
    def topic(self) -> str:
        """The pub/sub topic for a request to publish it."""
        return f"publish {self.kind} {self.id}"


class SubjectStatus(NamedTuple):
    name: str
    version: str  # changes whenever its pages may have
    is_archived: bool


def subject_status(db: Connection, subject: PublishedSubject) -> SubjectStatus:
    if subject.kind == "event":
        event = get_event_row(db, subject.id)
        return SubjectStatus(event.name, f"{event.version} {event.attachments}", event.archived)
    if subject.kind == "club":
        if not (club := db.execute(select(clubs).filter_by(id=subject.id)).first()):
            raise NotFoundError("there is no such club")
        return SubjectStatus(club.settings["name"], str(club.revision), False)
    columns = rating_lists.c["name", "revision", "events", "archived"]
    if not (row := db.execute(select(*columns).filter_by(id=subject.id)).first()):
        raise NotFoundError("there is no such rating list")
    actions = db.scalar(select(func.sum(events.c.version)).where(events.c.id.in_(row.events)))
    return SubjectStatus(row.name, f"{row.revision} {actions}", row.archived)


def require_manager(db: Connection, person: Person, subject: PublishedSubject) -> None:
    """Refuse anyone but the site's owner and the subject's directors, organisers or keeper."""
    subject_status(db, subject)
    if person.owner:
        return
    if subject.kind == "event":
        if get_participation(db, person, subject.id).role != "director":
            raise ForbiddenError("only a director of this event can do this")
    elif subject.kind == "club":
        if not db.execute(select(organisers).filter_by(club=subject.id, person=person.id)).first():
            raise ForbiddenError("only an organiser of this club can do this")
    elif db.scalar(select(rating_lists.c.keeper).filter_by(id=subject.id)) != person.id:
        raise ForbiddenError("only whoever keeps this list can do this")
