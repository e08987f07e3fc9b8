"""The API of a tournament's desk, for its directors and assistants."""

from typing import Annotated

from fastapi import Path, Query, Request, Response

from tilewright.files.text import tidy
from tilewright.sheets.sheet import MAX_SHEET_BYTES
from tilewright.site.core.web.auth import CurrentSite, GuestOrMember
from tilewright.site.core.web.notes_header import set_notes_header
from tilewright.site.core.web.routing import (
    FILE_BODY,
    FILE_RESPONSE,
    EventId,
    Offset,
    PageSize,
    api_router,
    download,
)
from tilewright.site.core.web.sheet_options import FileNameQuery, SheetOptions
from tilewright.site.core.web.thread_pools import DESK_POOL, SLOW_POOL
from tilewright.site.tournaments import schemas
from tilewright.site.tournaments.access_codes import AccessCodes
from tilewright.site.tournaments.commands import AnyCommand
from tilewright.site.tournaments.desk import Desk
from tilewright.site.tournaments.desk_imports import DeskImports
from tilewright.site.tournaments.directory import TournamentDirectory
from tilewright.site.tournaments.online_rounds import OnlineRounds
from tilewright.site.tournaments.schemas import ClubEntryRequest, StaffMember

router = api_router("Desk", "/events/{event}")
Number = Annotated[int, Path(ge=1, le=2**31 - 1)]
DivisionQuery = Annotated[int | None, Query(ge=1, le=2**31 - 1)]
_MAX_NOTES = 12


@router.get("/desk")
async def get_desk(event: EventId, person: GuestOrMember, site: CurrentSite) -> schemas.DeskView:
    """Get the event's settings, its divisions and their players."""
    return await DESK_POOL.run(lambda: site[Desk].view(person, event))


@router.post("/actions")
async def run_desk_command(
    event: EventId, command: AnyCommand, person: GuestOrMember, site: CurrentSite
) -> schemas.DeskActionResult:
    """Change the event. A likely mistake returns a question: resend the command with `sure`."""
    return await DESK_POOL.run(lambda: site[Desk].run_command(person, event, command))


@router.get("/divisions/{division}/rounds/{round}")
async def get_event_round(
    event: EventId, division: Number, round: Number, person: GuestOrMember, site: CurrentSite
) -> schemas.EventRoundView:
    """Get a round's games, with any results that players have sent."""
    return await DESK_POOL.run(lambda: site[Desk].round(person, event, division, round))


@router.get("/divisions/{division}/proposal/{rounds}")
async def propose_schedule(
    event: EventId, division: Number, rounds: Number, person: GuestOrMember, site: CurrentSite
) -> list[schemas.RoundPlanView]:
    """Propose a schedule of this many rounds that suits the division."""
    return await DESK_POOL.run(lambda: site[Desk].propose_schedule(person, event, division, rounds))


@router.get("/history")
async def list_event_history(
    event: EventId,
    person: GuestOrMember,
    site: CurrentSite,
    search: Annotated[str, Query(max_length=100)] = "",
    offset: Offset = 0,
    count: PageSize = 50,
) -> list[schemas.HistoryEntry]:
    """List who changed what, the latest first."""
    return await DESK_POOL.run(lambda: site[Desk].history(person, event, search, offset, count))


@router.post("/sheets/{kind}", max_body_size=MAX_SHEET_BYTES, openapi_extra=FILE_BODY)
async def import_event_sheet(
    event: EventId,
    kind: schemas.SheetKind,
    request: Request,
    person: GuestOrMember,
    site: CurrentSite,
    options: SheetOptions,
    name: FileNameQuery = "the sheet",
    division: DivisionQuery = None,
    sure: bool = False,
) -> schemas.DeskActionResult:
    """Enter a roster or results, or fill in ratings from a rating list. The body is the file."""
    await DESK_POOL.run(lambda: site[AccessCodes].require_director(person, event))
    content = await request.body()

    def work() -> schemas.DeskActionResult:
        director = site[AccessCodes].require_director(person, event)  # again, after a slow upload
        imports = site[DeskImports]
        return imports.import_sheet(director, kind, tidy(name), content, options, division, sure)

    return await SLOW_POOL.run(work)


@router.post("/players-from/{club}")
async def enter_club_members(
    event: EventId, club: EventId, body: ClubEntryRequest, person: GuestOrMember, site: CurrentSite
) -> schemas.DeskActionResult:
    """Enter members of a club that you organise, with their club ratings and their accounts."""
    enter = site[DeskImports].enter_club_members
    return await SLOW_POOL.run(lambda: enter(person, event, club, body))


@router.get("/export/{kind}", **FILE_RESPONSE)
async def export_event(
    event: EventId,
    kind: schemas.ExportKind,
    person: GuestOrMember,
    site: CurrentSite,
    division: DivisionQuery = None,
) -> Response:
    """Download the event. `X-Notes` says what the format leaves out, as percent-encoded JSON."""
    export = site[TournamentDirectory].export_event
    file = await SLOW_POOL.run(lambda: export(person, event, kind, division))
    notes = [note[:400] for note in file.notes[:_MAX_NOTES]]
    if more := len(file.notes) - len(notes):
        notes.append(f"And {more} more.")
    response = download(file.content, file.name, "application/octet-stream")
    set_notes_header(response, notes)
    return response


@router.patch("/publicity", status_code=204)
def set_event_visibility(
    event: EventId, update: schemas.VisibilityUpdate, person: GuestOrMember, site: CurrentSite
) -> None:
    """List or unlist the event, or archive or restore it. Ending live online games needs `sure`."""
    site[Desk].set_visibility(person, event, update)


@router.get("/staff")
def list_staff(event: EventId, person: GuestOrMember, site: CurrentSite) -> list[StaffMember]:
    """List the event's directors and assistants."""
    return site[AccessCodes].list_staff(person, event)


@router.post("/staff", status_code=201)
def invite_staff(
    event: EventId, invitation: schemas.StaffInvite, person: GuestOrMember, site: CurrentSite
) -> StaffMember:
    """Make a one-time code with which a director or an assistant can join."""
    return site[AccessCodes].invite(person, event, invitation)


@router.post("/codes")
async def list_player_codes(
    event: EventId, person: GuestOrMember, site: CurrentSite
) -> list[schemas.PlayerCode]:
    """List the players' codes, making any that are missing. Only a director may see them."""
    return await DESK_POOL.run(lambda: site[AccessCodes].list_player_codes(person, event))


@router.delete("/passes/{id}", status_code=204)
def revoke_pass(event: EventId, id: Number, person: GuestOrMember, site: CurrentSite) -> None:
    """Remove a director or an assistant, or cancel a player's code."""
    site[AccessCodes].revoke(person, event, id)


@router.post("/boards")
async def start_online_round(
    event: EventId, body: schemas.OnlineRoundRequest, person: GuestOrMember, site: CurrentSite
) -> schemas.OnlineRoundStarted:
    """Start a round's games on this site. Each result is entered when its game ends."""
    return await SLOW_POOL.run(lambda: site[OnlineRounds].start(person, event, body))
