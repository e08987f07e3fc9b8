"""What a director does with an event's pictures: uploading, matching, listing and removing."""

from dataclasses import dataclass

from tilewright.site.core.people import Person
from tilewright.site.core.rate_limits import LOOKUPS, PICTURE_CHANGES, RateLimiter
from tilewright.site.hall.encoding import encode_logo, encode_photo
from tilewright.site.hall.photo_names import match_files
from tilewright.site.hall.picture_store import LOGO, PictureStore
from tilewright.site.hall.schemas import EventPicturesView, PhotoMatch
from tilewright.site.tournaments.access_codes import AccessCodes
from tilewright.site.tournaments.store import TournamentStore
from tilewright.tournament.lookup import get_player


@dataclass(eq=False)
class PictureService:
    _pictures: PictureStore
    _events: TournamentStore
    _access: AccessCodes
    _limits: RateLimiter

    def view(self, viewer: Person | None, event: str) -> EventPicturesView:
        self._access.participation(viewer, event)
        logo, photos = self._pictures.names(event)
        players = self._events.get(event).event.players
        return EventPicturesView(logo=logo, photos={x: photos[x] for x in photos if x in players})

    def match(self, person: Person, event: str, files: list[str]) -> list[PhotoMatch]:
        self._access.require_director(person, event)
        self._limits.spend(LOOKUPS, person, 5)
        return match_files(self._events.get(event).event, files)

    def change(self, person: Person, event: str, player: int, upload: bytes | None) -> None:
        """Set a player's photograph, or the logo. With no `upload`, remove it."""
        self._access.require_director(person, event)
        self._limits.spend(PICTURE_CHANGES, person)
        if upload is None:
            self._pictures.replace(event, player, None)
        elif player == LOGO:
            self._pictures.replace(event, LOGO, encode_logo(upload))
        else:
            get_player(self._events.get(event).event, player)
            self._pictures.replace(event, player, encode_photo(upload))
