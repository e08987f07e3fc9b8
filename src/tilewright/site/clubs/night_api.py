"""The API for a club night. Each change returns the night as it then stands."""

import datetime
from typing import Annotated

from fastapi import Depends

from tilewright.club.club import MakeChange
from tilewright.club.pages.night import night_text
from tilewright.sheets.dates import parse_game_date
from tilewright.site.clubs import nights
from tilewright.site.clubs.dependencies import ClubId, Number, Organiser
from tilewright.site.clubs.nights import NightService
from tilewright.site.clubs.own_games import OwnGameService
from tilewright.site.clubs.repository import ClubRepository
from tilewright.site.clubs.schemas import (
    AttendanceUpdate,
    ClubPairingRequest,
    ClubResultBatch,
    ClubResultUpdate,
    NightNotes,
    NightReport,
    NightView,
    OwnClubNight,
    OwnClubResult,
)
from tilewright.site.core.web.auth import Anyone, CurrentSite, Member
from tilewright.site.core.web.routing import GameId, api_router
from tilewright.site.core.web.thread_pools import DESK_POOL

router = api_router("Clubs", "/clubs/{club}")


async def _date(date: datetime.date) -> str:
    return parse_game_date(str(date), "ymd")


Date = Annotated[str, Depends(_date)]


async def _change(organiser: Organiser, date: str, make: MakeChange) -> NightView:
    site, person, club = organiser.site, organiser.person, organiser.club
    return await DESK_POOL.run(lambda: site[NightService].change(person, club, date, make))


@router.get("/nights/{date}")
async def get_night(organiser: Organiser, date: Date) -> NightView:
    """Get a night's attendance, pairings and results."""
    return await organiser.read(lambda club: organiser.site[NightService].view(club, date))


@router.get("/nights/{date}/report")
async def night_report(club: ClubId, _: Anyone, date: Date, site: CurrentSite) -> NightReport:
    """Get a night's report as plain text, to paste into an e-mail."""
    text = await DESK_POOL.run(lambda: night_text(site[ClubRepository].get(club), date))
    return NightReport(text=text)


@router.post("/nights/{date}/attendance")
async def set_attendance(organiser: Organiser, date: Date, body: AttendanceUpdate) -> NightView:
    """Record that someone has arrived or has left, or remove a check-in that was a mistake."""
    return await _change(organiser, date, lambda club: nights.attend(club, date, body))


@router.post("/nights/{date}/pairings")
async def pair_night(organiser: Organiser, date: Date, body: ClubPairingRequest) -> NightView:
    """Pair all the players who are present and not playing, or only the two that you name."""
    return await _change(organiser, date, lambda club: nights.pair(club, date, body))


@router.post("/nights/{date}/results")
async def enter_club_results(organiser: Organiser, date: Date, body: ClubResultBatch) -> NightView:
    """Enter results, whether or not they were paired here. If one is bad, none is stored."""
    return await _change(organiser, date, lambda club: nights.enter(club, date, body))


@router.post("/nights/{date}/played-here/{game}")
async def enter_game_played_here(
    club: ClubId, member: Member, date: Date, game: GameId, site: CurrentSite
) -> NightView:
    """Enter a game that two members played on this site, with its record."""
    return await DESK_POOL.run(lambda: site[NightService].enter_online(member, club, date, game))


@router.put("/nights/{date}/notes")
async def set_night_notes(organiser: Organiser, date: Date, body: NightNotes) -> NightView:
    """Set the word and the phony of the week, and a note for the night's report."""
    return await _change(organiser, date, lambda club: nights.set_notes(club, date, body))


@router.patch("/results/{id}")
async def change_club_result(
    club: ClubId, id: Number, body: ClubResultUpdate, member: Member, site: CurrentSite
) -> NightView:
    """Correct, delete or restore a result, cancel a pairing, or attach a game's record."""
    return await DESK_POOL.run(lambda: site[NightService].change_result(member, club, id, body))


@router.get("/my-games")
async def own_club_games(club: ClubId, member: Member, site: CurrentSite) -> OwnClubNight:
    """List your own games tonight. Your claim to a member's record must have been confirmed."""
    return await DESK_POOL.run(lambda: site[OwnGameService].view(member, club))


@router.post("/my-games/{id}")
async def send_own_club_result(
    club: ClubId, id: Number, body: OwnClubResult, member: Member, site: CurrentSite
) -> OwnClubNight:
    """Send the result of a game that you are paired in. It counts at once."""
    return await DESK_POOL.run(lambda: site[OwnGameService].send(member, club, id, body))
