"""The API for publishing an event, a club or a rating list."""

from typing import Annotated

from fastapi import Depends, Path

from tilewright.site.core.web.auth import CurrentSite, GuestOrMember, Owner
from tilewright.site.core.web.routing import api_router
from tilewright.site.core.web.thread_pools import SLOW_POOL
from tilewright.site.publishing import schemas
from tilewright.site.publishing.service import PublishingService
from tilewright.site.publishing.subjects import PublishedSubject

router = api_router("Publishing", "/publishing")


async def _subject(
    kind: schemas.SubjectKind,
    subject: Annotated[str, Path(max_length=40, description="The event's, club's or list's id.")],
) -> PublishedSubject:
    return PublishedSubject(kind, subject)


Subject = Annotated[PublishedSubject, Depends(_subject)]


@router.get("")
def list_publications(_: Owner, site: CurrentSite) -> list[schemas.PublicationView]:
    """List everything that has a destination."""
    return site[PublishingService].list_all()


@router.get("/{kind}/{subject}")
def get_publication(
    person: GuestOrMember, subject: Subject, site: CurrentSite
) -> schemas.PublicationView:
    """Say when it was last published, and why that failed if it did. For whoever runs it."""
    return site[PublishingService].view(person, subject)


@router.put("/{kind}/{subject}")
async def set_destination(
    owner: Owner, subject: Subject, body: schemas.DestinationUpdate, site: CurrentSite
) -> schemas.DestinationAnswer:
    """Log in to a destination, save it if that works, and start publishing.

    An SFTP server's key, or another site in the folder, gives a question and saves nothing. No
    password is sent until the key has been confirmed.
    """
    return await SLOW_POOL.run(
        lambda: site[PublishingService].set_destination(owner, subject, body)
    )


@router.delete("/{kind}/{subject}", status_code=204)
def remove_destination(_: Owner, subject: Subject, site: CurrentSite) -> None:
    """Stop publishing, and forget the password. The published pages stay where they are."""
    site[PublishingService].remove_destination(subject)


@router.post("/{kind}/{subject}/requests", status_code=202)
def publish_now(
    person: GuestOrMember, subject: Subject, site: CurrentSite
) -> schemas.PublicationView:
    """Publish it now, in the background, and replace any file that has gone missing."""
    return site[PublishingService].request(person, subject)
