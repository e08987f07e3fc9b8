"""The pages of clubs, the game clock and the score sheet."""

import calendar
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, RedirectResponse

from tilewright import likely
from tilewright.club.pages.contents import MENU, resolve_page_name
from tilewright.club.results import MAX_SCORE, MIN_SCORE
from tilewright.club.score_sheet import Paper, render_score_sheet
from tilewright.errors import unknown_name
from tilewright.rating.systems import SYSTEMS
from tilewright.site.clubs.directory import ClubDirectory
from tilewright.site.clubs.own_games import OwnGameService
from tilewright.site.clubs.repository import ClubRepository
from tilewright.site.core import word_lists
from tilewright.site.core.web.auth import Anyone, CurrentSite, address_of
from tilewright.site.core.web.rendering import render, shared_link
from tilewright.site.core.web.thread_pools import DESK_POOL
from tilewright.tiles.catalogue import tile_sets

router = APIRouter(include_in_schema=False)
_FOR_ORGANISERS = ("desk", "cards", "members", "settings", "files")
_CHOICES = {
    "systems": [(name, title) for name, (_, title) in SYSTEMS.items()],
    "months": list(enumerate(calendar.month_name))[1:],
}
_TABS = {"night": "nights", "all": "season"}
# The limits that the scripts check typed scores and ratings against.
_LIMITS = {
    "minLikely": likely.SCORES[0],
    "maxLikely": likely.SCORES[-1],
    "minScore": MIN_SCORE,
    "maxScore": MAX_SCORE,
    "maxRating": likely.RATINGS[-1],
}


@router.get("/clubs")
async def clubs(request: Request, me: Anyone, site: CurrentSite) -> Response:
    listed = await DESK_POOL.run(lambda: site[ClubDirectory].list_clubs(me))
    return render(request, "clubs/index.html", me, clubs=listed)


@router.get("/clubs/clock")
def clock(request: Request, _: Anyone) -> Response:
    return render(request, "clubs/clock.html")


@router.get("/clubs/clock-worker.js")
def clock_worker(_: Anyone) -> Response:
    """Serve the clock's service worker from here, since it controls only pages under its path."""
    return FileResponse(Path(__file__).parent / "static" / "clock-worker.js")


@router.get("/clubs/score-sheet")
def printed_score_sheet(
    request: Request, me: Anyone, tiles: str = "english", paper: Paper = "a4"
) -> Response:
    if tiles not in (known := tile_sets()):
        raise unknown_name("tile set", tiles, list(known), "")
    sheet = render_score_sheet(known[tiles], paper, alone=False)
    values = {"sheet": sheet, "known": list(known), "tiles": tiles, "paper": paper}
    return render(request, "clubs/score-sheet.html", me, 200, **values)


@router.get("/clubs/{club}")
@router.get("/clubs/{club}/{name}")
@DESK_POOL.route
def club_page(
    club: str, request: Request, me: Anyone, site: CurrentSite, name: str = "home"
) -> Response:
    directory, found = site[ClubDirectory], site[ClubRepository].get(club)
    state = found.state
    own, kind = me and state.member_with_account(me.id), name.split("-")[0]
    values = {"club": directory.view(me, club), "name": name, "own": own, "limits": _LIMITS}
    if me is None and name in (*_FOR_ORGANISERS, "me"):
        return RedirectResponse(f"/sign-in?next=/clubs/{club}/{name}")
    if me and name == "me":
        site[OwnGameService].view(me, club)
        return render(request, "clubs/me.html", me, 200, **values)
    if me and name in _FOR_ORGANISERS:
        directory.open(me, club)
        link, code = shared_link(request, f"/clubs/{club}")
        claims = sum(bool(person.claimant) for person in state.people.values())
        values |= {"link": link, "code": code, "claims": claims, **_CHOICES}
        values["installed"] = [word_list.name for word_list in word_lists.list_installed()]
        return render(request, f"clubs/{name}.html", me, 200, **values)
    if name == "night" and (latest := resolve_page_name(found, name)) != name:
        return RedirectResponse(f"/clubs/{club}/{latest}")
    shown = directory.render_page(club, name)
    player = state.member(int(name.split("-")[1])) if kind == "player" else None
    date = name.removeprefix("night-") if name.startswith("night-") else ""
    values |= {"shown": shown, "player": player, "date": date}
    values |= {"menu": MENU, "tab": _TABS.get(kind, kind)}
    values["link"] = (others := address_of(request).for_others) and f"{others}/clubs/{club}"
    return render(request, "clubs/report.html", me, 200, **values)
