"""Gathers what other features keep for an event's pages: recorded games and pictures."""

from dataclasses import dataclass

from fastapi import Request, Response
from sqlalchemy import Connection

from tilewright.site.core.feature import Feature
from tilewright.site.core.feature_loader import FeatureLoader
from tilewright.site.core.people import Person
from tilewright.site.tournaments.store import bump_revision, topic_of
from tilewright.site.tournaments.tables import events
from tilewright.tournament.pages.attachments import NO_ATTACHMENTS, EventAttachments


class AttachmentSource:
    """A mixin for a `Feature` that adds files to events' pages, on the site and when published."""

    def attach(self, event: str, attached: EventAttachments) -> EventAttachments:
        """Return `attached` with this feature's part filled in."""
        raise NotImplementedError

    def attached_files(self, event: str) -> dict[str, bytes]:
        """Return this feature's files for the event's static site, by name.

        This is called after each change to a published event, so slow work must be cached.
        """
        raise NotImplementedError

    def serve(
        self, request: Request, viewer: Person | None, event: str, name: str
    ) -> Response | None:
        """Answer a request for `/events/EVENT/NAME`, if the name is one of this feature's."""
        raise NotImplementedError


def note_attachment_change(db: Connection, event: str) -> None:
    """Record that `attach` has a new answer. Call `TournamentStore.announce` after the commit."""
    bump_revision(db, event, attachments=events.c.attachments + 1)


def files_topic(event: str) -> str:
    """Return the pub/sub topic for a change in `attached_files` alone, such as a move."""
    return topic_of(event, "files")


@dataclass(eq=False)
class AttachmentService:
    """Asks every `AttachmentSource` in turn. It does not check who is asking."""

    _features: FeatureLoader

    def get(self, event: str) -> EventAttachments:
        attached = NO_ATTACHMENTS
        for source in self._sources():
            attached = source.attach(event, attached)
        return attached

    def files(self, event: str) -> dict[str, bytes]:
        return {
            name: content
            for source in self._sources()
            for name, content in source.attached_files(event).items()
        }

    def serve(
        self, request: Request, viewer: Person | None, event: str, name: str
    ) -> Response | None:
        answers = (source.serve(request, viewer, event, name) for source in self._sources())
        return next(filter(None, answers), None)

    def _sources(self) -> list[AttachmentSource]:
        features: list[Feature] = self._features.load_all()
        return [feature for feature in features if isinstance(feature, AttachmentSource)]
