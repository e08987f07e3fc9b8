"""The pages of the game library."""

from fastapi import APIRouter, Request, Response

from tilewright.site.core.schemas import Id
from tilewright.site.core.web.auth import Anyone
from tilewright.site.core.web.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/library")
def library_page(request: Request, me: Anyone) -> Response:
    return render(request, "library/library.html", me)


@router.get("/library/enter")
def enter_game_page(request: Request, me: Anyone) -> Response:
    return render(request, "library/sheet.html", me, game="")


@router.get("/library/{game}/correct")
def correct_game_page(game: Id, request: Request, me: Anyone) -> Response:
    return render(request, "library/sheet.html", me, game=game)
