"""A tournament's desk, for its directors and assistants."""

import json
from typing import Annotated
from urllib.parse import quote

from fastapi import Path, Query, Request, Response

from tilewright.files.text import tidy
from tilewright.sheets.sheet import MAX_SHEET_BYTES
from tilewright.site.clubs.roster import RosterService
from tilewright.site.core.web.auth import CurrentSite, GuestOrMember
from tilewright.site.core.web.routing import (
    FILE_BODY,
    FILE_RESPONSE,
    EventId,
    Offset,
    PageSize,
    api_router,
    download,
)
from tilewright.site.core.web.sheet_options import SheetOptions
from tilewright.site.core.web.thread_pools import DESK_POOL, SLOW_POOL
from tilewright.site.ratings.fill_in import FillInRequest, RatingFillIn
from tilewright.site.tournaments.access_codes import (
    AccessCodes,
    PlayerCode,
    StaffInviteRequest,
    StaffMember,
)
from tilewright.site.tournaments.commands.every import AnyCommand
from tilewright.site.tournaments.desk import Desk, DeskActionResult, DeskView, VisibilityUpdate
from tilewright.site.tournaments.desk_imports import ClubEntryRequest, FromClubs
from tilewright.site.tournaments.directory import ExportKind, SheetKind, TournamentDirectory
from tilewright.site.tournaments.history import HistoryEntry
from tilewright.site.tournaments.online_rounds import (
    OnlineRoundRequest,
    OnlineRounds,
    OnlineRoundStarted,
)
from tilewright.site.tournaments.store import TournamentStore
from tilewright.site.tournaments.views import EventRoundView, RoundPlanView

router = api_router("Desk", "/events/{event}")
Number = Annotated[int, Path(ge=1, le=2**31 - 1)]
Division = Annotated[int | None, Query(ge=1, le=2**31 - 1)]
_MOST_NOTES = 12


@router.get("/desk")
async def desk(event: EventId, person: GuestOrMember, site: CurrentSite) -> DeskView:
    """The settings, the divisions and their players."""
    return await DESK_POOL.run(lambda: site[Desk].view(person, event))


@router.post("/actions")
async def direct(
    event: EventId, command: AnyCommand, person: GuestOrMember, site: CurrentSite
) -> DeskActionResult:
    """Change the event. What looks like a slip comes back as a question, and is not done."""
    return await DESK_POOL.run(lambda: site[Desk].act(person, event, command))


@router.get("/divisions/{division}/rounds/{round}")
async def round_games(
    event: EventId, division: Number, round: Number, person: GuestOrMember, site: CurrentSite
) -> EventRoundView:
    """A round's games, with what players have sent."""
    return await DESK_POOL.run(lambda: site[Desk].round(person, event, division, round))


@router.get("/divisions/{division}/proposal/{rounds}")
async def proposal(
    event: EventId, division: Number, rounds: Number, person: GuestOrMember, site: CurrentSite
) -> list[RoundPlanView]:
    """A schedule that suits the division, for so many rounds."""
    return await DESK_POOL.run(lambda: site[Desk].proposal(person, event, division, rounds))


@router.get("/history")
async def history(
    event: EventId,
    person: GuestOrMember,
    site: CurrentSite,
    search: Annotated[str, Query(max_length=100)] = "",
    offset: Offset = 0,
    count: PageSize = 50,
) -> list[HistoryEntry]:
    """Who changed what, the latest first."""
    return await DESK_POOL.run(lambda: site[Desk].history(person, event, search, offset, count))


@router.post("/sheets/{kind}", max_body_size=MAX_SHEET_BYTES, openapi_extra=FILE_BODY)
async def read_sheet(
    event: EventId,
    kind: SheetKind,
    request: Request,
    person: GuestOrMember,
    site: CurrentSite,
    options: SheetOptions,
    name: Annotated[
        str, Query(max_length=255, description="The file's, for messages.")
    ] = "the sheet",
    division: Division = None,
    sure: bool = False,
) -> DeskActionResult:
    """Enter a roster, fill in from a rating list, or enter results. The body is the file."""
    directory = site[TournamentDirectory]
    await DESK_POOL.run(lambda: site[AccessCodes].directing(person, event))
    content = await request.body()
    return await SLOW_POOL.run(
        lambda: directory.read_sheet(
            person, event, kind, tidy(name), content, options, division, sure
        )
    )


@router.post("/ratings-from/{ratings}")
async def fill_from_list(
    event: EventId,
    ratings: EventId,
    person: GuestOrMember,
    site: CurrentSite,
    answers: FillInRequest | None = None,
) -> DeskActionResult:
    """Fill in ratings and career games from one of this site's lists, from before the event."""
    fill_in = site[RatingFillIn].fill_in
    return await SLOW_POOL.run(lambda: fill_in(person, event, ratings, answers or FillInRequest()))


@router.post("/players-from/{club}")
async def enter_members(
    event: EventId,
    club: EventId,
    chosen: ClubEntryRequest,
    person: GuestOrMember,
    site: CurrentSite,
) -> DeskActionResult:
    """Enter members of a club that you organise, with their club ratings and their accounts."""

    def enter() -> DeskActionResult:
        site[AccessCodes].directing(person, event)
        date = site[TournamentStore].get(event).event.settings.date
        found = site[RosterService].as_entrants(person, club, chosen.members, before=date)
        return site[FromClubs].enter(person, event, chosen.division, found, sure=chosen.sure)

    return await SLOW_POOL.run(enter)


@router.get("/export/{kind}", **FILE_RESPONSE)
async def export(
    event: EventId,
    kind: ExportKind,
    person: GuestOrMember,
    site: CurrentSite,
    division: Division = None,
) -> Response:
    """A file. `X-Notes` says what it could not hold, as a percent-encoded JSON list."""
    made = await SLOW_POOL.run(
        lambda: site[TournamentDirectory].export(person, event, kind, division)
    )
    notes = [note[:400] for note in made.notes[:_MOST_NOTES]]
    notes += [f"And {len(made.notes) - _MOST_NOTES} more."] * (len(made.notes) > _MOST_NOTES)
    answer = download(made.content, made.name, "application/octet-stream")
    answer.headers["X-Notes"] = quote(json.dumps(notes), safe=' ",')
    return answer


@router.patch("/publicity", status_code=204)
def publicise(
    event: EventId, asked: VisibilityUpdate, person: GuestOrMember, site: CurrentSite
) -> None:
    """List the event for all visitors, or put it away. Ending live games needs `sure`."""
    site[Desk].publicise(person, event, asked)


@router.get("/staff")
def staff(event: EventId, person: GuestOrMember, site: CurrentSite) -> list[StaffMember]:
    """The directors and assistants."""
    return site[AccessCodes].staff(person, event)


@router.post("/staff", status_code=201)
def invite(
    event: EventId, asked: StaffInviteRequest, person: GuestOrMember, site: CurrentSite
) -> StaffMember:
    """Make a code by which one more can join them."""
    return site[AccessCodes].invite(person, event, asked)


@router.post("/codes")
async def player_codes(
    event: EventId, person: GuestOrMember, site: CurrentSite
) -> list[PlayerCode]:
    """Each player's code, made for any who have none. Only a director may see them."""
    return await DESK_POOL.run(lambda: site[AccessCodes].player_codes(person, event))


@router.delete("/passes/{id}", status_code=204)
def revoke_pass(event: EventId, id: Number, person: GuestOrMember, site: CurrentSite) -> None:
    """Take away a director's or an assistant's part, or a player's code."""
    site[AccessCodes].revoke(person, event, id)


@router.post("/boards")
async def play_on_boards(
    event: EventId, asked: OnlineRoundRequest, person: GuestOrMember, site: CurrentSite
) -> OnlineRoundStarted:
    """Start a round's games on this site. Their results fill themselves in."""
    return await SLOW_POOL.run(lambda: site[OnlineRounds].start(person, event, asked))
