"""The API of an event's pictures, its scoreboard and its round clock."""

from typing import Annotated

from fastapi import Path, Request

from tilewright.files.disk import MEGABYTE
from tilewright.site.core.people import Person
from tilewright.site.core.rate_limits import PICTURE_UPLOADS
from tilewright.site.core.site import Site
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.routing import FILE_BODY, EventId, api_router
from tilewright.site.core.web.thread_pools import DESK_POOL, ThreadPool, run_in_report_pool
from tilewright.site.hall import schemas
from tilewright.site.hall.clock_service import RoundClockService
from tilewright.site.hall.picture_service import PictureService
from tilewright.site.hall.picture_store import LOGO
from tilewright.site.hall.scoreboard import ScoreboardService
from tilewright.site.tournaments.access_codes import AccessCodes

router = api_router("Hall", "/events/{event}")
PlayerId = Annotated[int, Path(ge=1, le=2**31 - 1)]
_MAX_UPLOAD_BYTES = 20 * MEGABYTE
_PICTURE_POOL = ThreadPool(1)  # Decoding takes much memory, so pictures take turns.


@router.get("/hall")
def get_hall(event: EventId, viewer: Anyone, site: CurrentSite) -> schemas.HallView:
    """Get what heads a screen in the hall: the event's name, its logo and its divisions."""
    return site[ScoreboardService].hall(viewer, event)


@router.get("/scoreboard")
async def get_scoreboard(
    event: EventId, viewer: Anyone, site: CurrentSite
) -> list[schemas.ScoreboardDivision]:
    """Get each player's place, record, last result and next game."""
    return await run_in_report_pool(lambda: site[ScoreboardService].scoreboard(viewer, event))


@router.get("/clock")
def get_round_clock(event: EventId, viewer: Anyone, site: CurrentSite) -> schemas.RoundClockView:
    """Get the round clock. The event's `revision` rises when a director changes it."""
    return site[RoundClockService].view(viewer, event)


@router.post("/clock")
async def change_round_clock(
    event: EventId, command: schemas.ClockCommand, person: GuestOrMember, site: CurrentSite
) -> schemas.RoundClockView:
    """Set, start, pause, adjust, reset or hide the round clock, or count down to a round."""
    return await DESK_POOL.run(lambda: site[RoundClockService].run(person, event, command))


@router.get("/pictures")
def list_event_pictures(
    event: EventId, viewer: Anyone, site: CurrentSite
) -> schemas.EventPicturesView:
    """List the file names of the logo and the photographs."""
    return site[PictureService].view(viewer, event)


@router.put("/logo", status_code=204, max_body_size=_MAX_UPLOAD_BYTES, openapi_extra=FILE_BODY)
async def set_event_logo(
    event: EventId, request: Request, person: GuestOrMember, site: CurrentSite
) -> None:
    """Set the event's logo. The body is a JPEG, PNG, WebP or GIF file."""
    await _upload(request, site, person, event, LOGO)


@router.delete("/logo", status_code=204)
def remove_event_logo(event: EventId, person: GuestOrMember, site: CurrentSite) -> None:
    """Remove the event's logo."""
    site[PictureService].change(person, event, LOGO, None)


@router.post("/photo-matches")
async def match_photo_files(
    event: EventId, body: schemas.PhotoFiles, person: GuestOrMember, site: CurrentSite
) -> list[schemas.PhotoMatch]:
    """Say whose photograph each file would be, from its name. Nothing is stored."""
    return await _PICTURE_POOL.run(lambda: site[PictureService].match(person, event, body.files))


@router.put(
    "/photos/{player}", status_code=204, max_body_size=_MAX_UPLOAD_BYTES, openapi_extra=FILE_BODY
)
async def set_player_photo(
    event: EventId, player: PlayerId, request: Request, person: GuestOrMember, site: CurrentSite
) -> None:
    """Set a player's photograph. The body is a JPEG, PNG, WebP or GIF file."""
    await _upload(request, site, person, event, player)


@router.delete("/photos/{player}", status_code=204)
def remove_player_photo(
    event: EventId, player: PlayerId, person: GuestOrMember, site: CurrentSite
) -> None:
    """Remove a player's photograph."""
    site[PictureService].change(person, event, player, None)


async def _upload(request: Request, site: Site, person: Person, event: str, player: int) -> None:
    """Store a request's body as a picture. Only a director's is read at all."""
    await DESK_POOL.run(lambda: site[AccessCodes].require_director(person, event))
    with site.limits.holding(PICTURE_UPLOADS, person):
        upload = await request.body()
        await _PICTURE_POOL.run(lambda: site[PictureService].change(person, event, player, upload))
