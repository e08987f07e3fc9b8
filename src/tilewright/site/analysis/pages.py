"""The pages for analysing a game or a position."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.rendering import render
from tilewright.site.play.game_service import GameService

router = APIRouter(include_in_schema=False)


@router.get("/analysis")
def open_page(request: Request, me: Anyone) -> Response:
    return render(request, "analysis/open.html", me)


@router.get("/analysis/position")
def position_page(request: Request, me: Anyone) -> Response:
    return render(request, "analysis/analysis.html", me, game="", names=[])


@router.get("/analysis/set-up")
def set_up_page(request: Request, me: Anyone) -> Response:
    return render(request, "analysis/set-up.html", me)


@router.get("/analysis/{game}")
def game_analysis_page(game: str, request: Request, me: Anyone, site: CurrentSite) -> Response:
    view = site[GameService].view(me, game)
    if view.live:
        return RedirectResponse(f"/games/{view.id}")
    names = [player.name for player in view.players]
    return render(request, "analysis/analysis.html", me, game=game, names=names)
