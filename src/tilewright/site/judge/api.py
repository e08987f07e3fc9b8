"""The API of the word judge's stations and their log."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Path, Query, Response

from tilewright.site.core import rate_limits, word_lists
from tilewright.site.core.site import Site
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.routing import PageSize, api_router, download
from tilewright.site.core.web.thread_pools import MOVE_POOL, SLOW_POOL
from tilewright.site.judge import schemas
from tilewright.site.judge.middleware import set_station_lock
from tilewright.site.judge.stations import JudgeStations, log_csv, station_owner_filter
from tilewright.site.study.service import StudyService

router = api_router("Judge", "/judge")
StationId = Annotated[str, Path(max_length=40)]
WordList = Annotated[str | None, Query(max_length=100)]


@router.post("/stations", status_code=201)
@SLOW_POOL.route
def open_station(
    body: schemas.StationCreate, person: GuestOrMember, site: CurrentSite, response: Response
) -> schemas.StationRead:
    """Open a station. With a password, this browser can reach nothing else until it leaves."""
    site.limits.spend(rate_limits.SLOW_WORD_REQUESTS, person)
    site[StudyService].check_not_playing(person)
    lexicon = word_lists.load_by_name(body.word_list)
    station = site[JudgeStations].open(person.id, body.name, lexicon, body.password)
    if station.locked:
        set_station_lock(response, site, station.id)
    return station


@router.post("/stations/{station}/challenges")
async def rule_on_challenge(
    station: StationId, body: schemas.JudgementRequest, _: Anyone, site: CurrentSite
) -> schemas.Judgement:
    """Rule on a challenge, with one verdict for the whole play. The challenge is logged first."""
    site.limits.spend(rate_limits.CHALLENGES, station)
    return await MOVE_POOL.run(lambda: site[JudgeStations].judge(station, body.count, body.words))


@router.post("/stations/{station}/join", status_code=204)
async def join_station(
    station: StationId,
    body: schemas.StationPasswordRequest,
    _: Anyone,
    site: CurrentSite,
    response: Response,
) -> None:
    """Lock this browser to a station that is open already, with its password."""
    await _try_password(site, site[JudgeStations].check_password, station, body.password)
    set_station_lock(response, site, station)


@router.post("/stations/{station}/leave", status_code=204)
async def leave_station(
    station: StationId,
    body: schemas.StationPasswordRequest,
    _: Anyone,
    site: CurrentSite,
    response: Response,
    close: Annotated[bool, Query(description="False leaves it open on other devices.")] = True,
) -> None:
    """Unlock this browser with the station's password, and close the station."""
    stations = site[JudgeStations]
    step = stations.leave if close else stations.check_password
    await _try_password(site, step, station, body.password)
    set_station_lock(response, site, None)


@router.delete("/stations/{station}", status_code=204)
def close_station(station: StationId, person: GuestOrMember, site: CurrentSite) -> None:
    """Close a station of yours from another device, with no password."""
    site[JudgeStations].close(station, station_owner_filter(person))


@router.get("/log")
def get_judge_log(
    person: GuestOrMember, site: CurrentSite, word_list: WordList = None, count: PageSize = 100
) -> schemas.JudgeLog:
    """List your open stations and your stations' latest challenges. The owner sees everyone's."""
    return site[JudgeStations].log(station_owner_filter(person), word_list, count)


@router.get("/log/file", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def export_judge_log(
    person: GuestOrMember, site: CurrentSite, word_list: WordList = None
) -> Response:
    """Download the whole log of challenges as CSV."""
    site.limits.spend(rate_limits.SLOW_WORD_REQUESTS, person)
    owner = station_owner_filter(person)
    log = await SLOW_POOL.run(lambda: log_csv(site[JudgeStations].log(owner, word_list, None)))
    return download(log, "challenges.csv", "text/csv")


async def _try_password(
    site: Site, step: Callable[[str, str], object], station: str, password: str
) -> None:
    """Run a step that checks a station's password. Only wrong ones count against the limit."""
    site.limits.spend(rate_limits.WRONG_STATION_PASSWORDS, station)
    await SLOW_POOL.run(lambda: step(station, password))
    site.limits.charge(rate_limits.WRONG_STATION_PASSWORDS, station, -1)
