"""The messages that the server sends to a publishing process."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from tilewright.publishing.destination import Destination, ServerLogin
from tilewright.site.publishing.subjects import PublishedSubject
from tilewright.tournament.pages.attachments import EventAttachments


@dataclass(frozen=True)
class PublishJob:
    """What a process publishes, and where. It is sent once."""

    site_folder: Path
    database_url: str | None = field(repr=False)
    subject: PublishedSubject
    destination: Destination
    login: ServerLogin


@dataclass(frozen=True)
class PublishOrder:
    """One attempt to publish."""

    version: str
    rechecks: bool  # whether to list the destination again, in case someone has deleted files
    attached: EventAttachments
    file_names: tuple[str, ...]  # of all the attached files
    changed_files: Mapping[str, bytes]  # those that differ from the last order's
