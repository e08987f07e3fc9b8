"""The word judge."""

from typing import Annotated

from fastapi import Path, Query, Response
from pydantic import Field

from tilewright.site.core import rate_limits
from tilewright.site.core.schemas import Label, RequestModel
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.routing import PageSize, api_router, download
from tilewright.site.core.web.thread_pools import MOVE_POOL, SLOW_POOL
from tilewright.site.judge.middleware import lock
from tilewright.site.judge.stations import (
    JudgeLog,
    Judgement,
    JudgeStations,
    StationRead,
    log_csv,
    station_owner_filter,
)
from tilewright.site.study.service import StudyService
from tilewright.study.judge_rules import MAX_CHALLENGE_LENGTH, MAX_CHALLENGED_WORDS

router = api_router("Judge", "/judge")
StationId = Annotated[str, Path(max_length=40)]
WordList = Annotated[str | None, Query(max_length=100)]


class StationPassword(RequestModel):
    password: Annotated[str, Field(max_length=200)] = ""


class NewStation(StationPassword):
    name: Label = ""
    word_list: Label | None = None


class Challenge(RequestModel):
    count: Annotated[
        int, Field(ge=1, le=MAX_CHALLENGED_WORDS, description="As the challenger gave it.")
    ]
    words: Annotated[str, Field(max_length=MAX_CHALLENGE_LENGTH)]


@router.post("/stations", status_code=201)
async def open_station(
    asked: NewStation, person: GuestOrMember, site: CurrentSite, response: Response
) -> StationRead:
    """With a password, this browser can reach nothing else on the site until it leaves."""
    station = await SLOW_POOL.run(
        lambda: site[StudyService].open_station(person, asked.name, asked.word_list, asked.password)
    )
    if station.locked:
        lock(response, site, station.id)
    return station


@router.post("/stations/{station}/challenges")
async def rule_on_challenge(
    station: StationId, asked: Challenge, _: Anyone, site: CurrentSite
) -> Judgement:
    """One verdict for the whole play. It is logged before it is given."""
    site.limits.spend(rate_limits.CHALLENGES, station)
    return await MOVE_POOL.run(lambda: site[JudgeStations].judge(station, asked.count, asked.words))


@router.post("/stations/{station}/join", status_code=204)
async def join_station(
    station: StationId, asked: StationPassword, _: Anyone, site: CurrentSite, response: Response
) -> None:
    """Lock this browser to a station that is open already, with its password."""
    site.limits.spend(rate_limits.WRONG_STATION_PASSWORDS, station)
    await SLOW_POOL.run(lambda: site[JudgeStations].check_password(station, asked.password))
    lock(response, site, station)


@router.post("/stations/{station}/leave", status_code=204)
async def leave_station(
    station: StationId,
    asked: StationPassword,
    _: Anyone,
    site: CurrentSite,
    response: Response,
    close: Annotated[bool, Query(description="False leaves it open on other devices.")] = True,
) -> None:
    """Unlock this browser with the station's password, and close the station."""
    site.limits.spend(rate_limits.WRONG_STATION_PASSWORDS, station)
    stations = site[JudgeStations]
    step = stations.leave if close else stations.check_password
    await SLOW_POOL.run(lambda: step(station, asked.password))
    lock(response, site, None)


@router.delete("/stations/{station}", status_code=204)
def close_station(station: StationId, person: GuestOrMember, site: CurrentSite) -> None:
    """Close a station of yours from another device, with no password."""
    site[JudgeStations].close(station, station_owner_filter(person))


@router.get("/log")
def judge_log(
    person: GuestOrMember, site: CurrentSite, word_list: WordList = None, count: PageSize = 100
) -> JudgeLog:
    """Your open stations, and the latest challenges at all of yours. The owner sees everyone's."""
    return site[JudgeStations].log(station_owner_filter(person), word_list, count)


@router.get("/log/file", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def judge_log_file(
    person: GuestOrMember, site: CurrentSite, word_list: WordList = None
) -> Response:
    """All of that log, as CSV."""
    site.limits.spend(rate_limits.BULK_WORDS, person)
    log = await SLOW_POOL.run(
        lambda: log_csv(site[JudgeStations].log(station_owner_filter(person), word_list, None))
    )
    return download(log, "challenges.csv", "text/csv")
