"""The page that opens a word judge's station and shows the log, and the station itself."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from tilewright.errors import NotFoundError
from tilewright.site.core import word_lists
from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.rendering import render
from tilewright.site.judge.middleware import is_locked_to, set_station_lock
from tilewright.site.judge.stations import JudgeStations, word_list_title
from tilewright.study import judge_rules

router = APIRouter(include_in_schema=False)


@router.get("/judge")
def judge_page(request: Request, me: Anyone) -> Response:
    values = {"installed": word_lists.list_installed(), "closed": "closed" in request.query_params}
    return render(request, "judge/judge.html", me, 200, title_of=word_list_title, **values)


@router.get("/judge/{station}")
def station_page(station: str, request: Request, me: Anyone, site: CurrentSite) -> Response:
    stations = site[JudgeStations]
    try:
        view = stations.get(station)
    except NotFoundError:  # it was closed from another device, which also frees this browser
        response = RedirectResponse("/judge?closed")
        set_station_lock(response, site, None)
        return response
    # A link must not lock a signed-in person out of the site, so they are asked for the password.
    is_strangers = me and not stations.is_opened_by(station, me)
    if view.locked and is_strangers and not is_locked_to(request, site, station):
        return render(request, "judge/station-join.html", me, station=view)
    title, language = word_list_title(view.word_list), stations.alphabet(station).language
    values = {"station": view, "title": title, "language": language, "judging": judge_rules}
    page = render(request, "judge/station.html", me, 200, **values)
    if view.locked:
        set_station_lock(page, site, station)
    return page
