"""The pages of a game, an invitation and the list of players."""

from fastapi import APIRouter, Request, Response

from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.rendering import render, shared_link
from tilewright.site.play.game_service import GameService
from tilewright.site.play.lobby import Lobby
from tilewright.site.play.profiles import ProfileService

router = APIRouter(include_in_schema=False)


@router.get("/games/{game}")
def game(game: str, request: Request, me: Anyone, site: CurrentSite) -> Response:
    names = [player.name for player in site[GameService].view(me, game).players]
    return render(request, "play/game.html", me, game=game, names=names)


@router.get("/invitations/{seek}")
def invitation(seek: str, request: Request, me: Anyone, site: CurrentSite) -> Response:
    found = site[Lobby].get_seek(me, seek)
    link, code = shared_link(request, f"/invitations/{seek}")
    return render(request, "play/invitation.html", me, seek=found, link=link, code=code)


@router.get("/players")
def players(request: Request, me: Anyone, site: CurrentSite) -> Response:
    return render(request, "play/players.html", me, players=site[ProfileService].list_ranked())
