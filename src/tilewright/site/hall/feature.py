"""Gives an event's pictures to its pages, on the site and when it is published."""

import re
from dataclasses import replace

from fastapi import Request, Response

from tilewright.errors import NotFoundError
from tilewright.site.core.feature import Feature
from tilewright.site.core.people import Person
from tilewright.site.hall.picture_store import PictureStore
from tilewright.site.tournaments.attachments import AttachmentSource
from tilewright.tournament.pages.attachments import EventAttachments

_FILE_NAME = re.compile(r"(?:logo|photo)-[0-9a-f]+\.(jpg|png)")
# A name stands for one content. A proxy may not keep a copy, since the picture may be removed.
_CACHING = {"Cache-Control": "private, max-age=31536000, immutable"}


class HallFeature(Feature, AttachmentSource):
    def attach(self, event: str, attached: EventAttachments) -> EventAttachments:
        logo, photos = self.site[PictureStore].names(event)
        return replace(attached, logo=logo, photos=photos)

    def attached_files(self, event: str) -> dict[str, bytes]:
        return self.site[PictureStore].files(event)

    def serve(
        self, request: Request, viewer: Person | None, event: str, name: str
    ) -> Response | None:
        if not (found := _FILE_NAME.fullmatch(name)):
            return None
        if (content := self.site[PictureStore].content(event, name)) is None:
            raise NotFoundError("this event has no such picture")
        kind = "image/png" if found[1] == "png" else "image/jpeg"
        return Response(content, media_type=kind, headers=_CACHING)
