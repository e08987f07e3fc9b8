"""A club's night. Each change answers with the night as it then stands."""

import datetime
from typing import Annotated

from fastapi import Depends

from tilewright.club.pages.night import night_text
from tilewright.sheets.dates import parse_game_date
from tilewright.site.clubs.api import ClubId, Number
from tilewright.site.clubs.nights import (
    AttendanceUpdate,
    ClubPairingRequest,
    ClubResultBatch,
    ClubResultUpdate,
    NightNotes,
    NightService,
    NightView,
)
from tilewright.site.clubs.own_games import OwnClubNight, OwnClubResult, OwnGameService
from tilewright.site.clubs.repository import ClubRepository
from tilewright.site.core.schemas import View
from tilewright.site.core.web.auth import Anyone, CurrentSite, Member
from tilewright.site.core.web.routing import GameId, api_router
from tilewright.site.core.web.thread_pools import DESK_POOL

router = api_router("Clubs", "/clubs/{club}")


class NightReport(View):
    text: str


async def _date(date: datetime.date) -> str:
    return parse_game_date(str(date), "ymd")


Date = Annotated[str, Depends(_date)]


@router.get("/nights/{date}")
async def view_night(club: ClubId, member: Member, date: Date, site: CurrentSite) -> NightView:
    """Who is here, and the games."""
    return await DESK_POOL.run(lambda: site[NightService].view(member, club, date))


@router.get("/nights/{date}/report")
async def night_report(club: ClubId, _: Anyone, date: Date, site: CurrentSite) -> NightReport:
    """Plain text, to paste into an e-mail."""
    return NightReport(
        text=await DESK_POOL.run(lambda: night_text(site[ClubRepository].get(club), date))
    )


@router.post("/nights/{date}/attendance")
async def attend_night(
    club: ClubId, member: Member, date: Date, asked: AttendanceUpdate, site: CurrentSite
) -> NightView:
    """Someone has come, or left, or was ticked by mistake."""
    return await DESK_POOL.run(lambda: site[NightService].attend(member, club, date, asked))


@router.post("/nights/{date}/pairings")
async def pair_night(
    club: ClubId, member: Member, date: Date, asked: ClubPairingRequest, site: CurrentSite
) -> NightView:
    """Pair whoever is free, or two players by hand."""
    return await DESK_POOL.run(lambda: site[NightService].pair(member, club, date, asked))


@router.post("/nights/{date}/results")
async def enter_club_results(
    club: ClubId, member: Member, date: Date, asked: ClubResultBatch, site: CurrentSite
) -> NightView:
    """One result or a whole night's, paired here or not. All are stored, or none."""
    return await DESK_POOL.run(lambda: site[NightService].enter(member, club, date, asked))


@router.post("/nights/{date}/played-here/{game}")
async def enter_game_played_here(
    club: ClubId, member: Member, date: Date, game: GameId, site: CurrentSite
) -> NightView:
    """Enter a game that two members played on this site, with its record."""
    return await DESK_POOL.run(lambda: site[NightService].add_played_here(member, club, date, game))


@router.put("/nights/{date}/notes")
async def note_night(
    club: ClubId, member: Member, date: Date, asked: NightNotes, site: CurrentSite
) -> NightView:
    """The word and the phony of the week, and a few words for the report."""
    return await DESK_POOL.run(lambda: site[NightService].note(member, club, date, asked))


@router.patch("/results/{id}")
async def change_club_result(
    club: ClubId, id: Number, asked: ClubResultUpdate, member: Member, site: CurrentSite
) -> NightView:
    """Correct, delete or restore a result, cancel a pairing, or attach a game's record."""
    return await DESK_POOL.run(lambda: site[NightService].change_result(member, club, id, asked))


@router.get("/my-games")
async def own_club_games(club: ClubId, member: Member, site: CurrentSite) -> OwnClubNight:
    """Yours tonight, once your claim to a record has been confirmed."""
    return await DESK_POOL.run(lambda: site[OwnGameService].view(member, club))


@router.post("/my-games/{id}")
async def send_own_club_result(
    club: ClubId, id: Number, asked: OwnClubResult, member: Member, site: CurrentSite
) -> OwnClubNight:
    """The result of a game that you are paired in. It counts at once."""
    return await DESK_POOL.run(lambda: site[OwnGameService].send(member, club, id, asked))
