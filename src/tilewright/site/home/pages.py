"""The pages. Each is a frame that its script fills from the API."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import RedirectResponse

from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.web.auth import Anyone, TheSite, address_of
from tilewright.site.core.web.rendering import render, shared_link
from tilewright.site.home.dashboard import belongings_of
from tilewright.site.play.choices import levels
from tilewright.site.tournaments import online_games

router = APIRouter(include_in_schema=False)
Id = Annotated[str, Path(pattern="^[a-z0-9]{1,40}$")]


@router.get("/")
def home(request: Request, me: Anyone, site: TheSite) -> Response:
    own = belongings_of(site.database, me) if me else None
    joined = [club.id for club in own.clubs if club.member is not None] if own else []
    return render(
        request,
        "home/home.html",
        me,
        club=site.administration.settings().club,
        levels=levels(),
        mails=bool(site.post),
        own=own,
        opponents={club: site.clubs.own_games.opponents(me, club) for club in joined if me},
    )


@router.get("/games/{game}")
def game(game: str, request: Request, me: Anyone, site: TheSite) -> Response:
    names = [player.name for player in site.games.view(me, game).players]
    with site.database.reading() as db:
        event = online_games.find_event_of_game(db, me, game)
    return render(request, "play/game.html", me, game=game, names=names, event=event)


@router.get("/invitations/{seek}")
def invitation(seek: str, request: Request, me: Anyone, site: TheSite) -> Response:
    found, (link, code) = site.lobby.seek(me, seek), shared_link(request, f"/invitations/{seek}")
    return render(request, "play/invitation.html", me, seek=found, link=link, code=code)


@router.get("/analysis")
def open_for_analysis(request: Request, me: Anyone) -> Response:
    return render(request, "analysis/open.html", me)


@router.get("/analysis/position")
def position(request: Request, me: Anyone) -> Response:
    return render(request, "analysis/analysis.html", me, game="", names=[])


@router.get("/analysis/set-up")
def set_up(request: Request, me: Anyone) -> Response:
    return render(request, "analysis/set-up.html", me)


@router.get("/analysis/{game}")
def analysis(game: str, request: Request, me: Anyone, site: TheSite) -> Response:
    view = site.games.view(me, game)
    if view.live:
        return RedirectResponse(f"/games/{view.id}")
    return render(
        request, "analysis/analysis.html", me, game=game, names=[x.name for x in view.players]
    )


@router.get("/library")
def library(request: Request, me: Anyone) -> Response:
    return render(request, "library/library.html", me)


@router.get("/library/enter")
def enter(request: Request, me: Anyone) -> Response:
    return render(request, "library/sheet.html", me, game="")


@router.get("/library/{game}/correct")
def correct(game: Id, request: Request, me: Anyone) -> Response:
    return render(request, "library/sheet.html", me, game=game)


@router.get("/players")
def players(request: Request, me: Anyone) -> Response:
    return render(request, "play/players.html", me)


@router.get("/players/{name}")
def player(name: str, request: Request, me: Anyone, site: TheSite) -> Response:
    name = site.players.profile(name).name
    own = belongings_of(site.database, me) if me and me.name == name else None
    return render(request, "home/player.html", me, name=name, own=own)


@router.get("/sign-in")
@router.get("/sign-up")
def sign_in(request: Request, me: Anyone, site: TheSite) -> Response:
    if me and me.kind == "member":
        return RedirectResponse("/account")
    return render(
        request, "accounts/sign-in.html", me, sign_ups=site.administration.settings().sign_ups
    )


@router.get("/link")
def link(request: Request, me: Anyone) -> Response:
    return render(request, "accounts/link.html", me)


@router.get("/account")
def account(request: Request, me: Anyone, site: TheSite) -> Response:
    if not me or me.kind != "member":
        return RedirectResponse("/sign-in?next=/account")
    return render(
        request,
        "home/account.html",
        me,
        own=belongings_of(site.database, me),
        mail=site.addresses.view(me),
        telnet=address_of(request).telnet_port,
    )


@router.get("/settings")
def settings(request: Request, me: Anyone, site: TheSite) -> Response:
    if not (me and me.owner):
        raise ForbiddenError(
            "the settings are the owner's. If that is you, sign in. To become the owner, open "
            "the link that the server printed when it started"
        )
    return render(request, "admin/settings.html", me, settings=site.administration.settings())
