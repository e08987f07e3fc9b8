"""The pages of the game library."""

from typing import Annotated

from fastapi import APIRouter, Path, Request, Response

from tilewright.site.core.web.auth import Anyone
from tilewright.site.core.web.rendering import render

router = APIRouter(include_in_schema=False)
Id = Annotated[str, Path(pattern="^[a-z0-9]{1,40}$")]


@router.get("/library")
def library_page(request: Request, me: Anyone) -> Response:
    return render(request, "library/library.html", me)


@router.get("/library/enter")
def enter_game_page(request: Request, me: Anyone) -> Response:
    return render(request, "library/sheet.html", me, game="")


@router.get("/library/{game}/correct")
def correct_game_page(game: Id, request: Request, me: Anyone) -> Response:
    return render(request, "library/sheet.html", me, game=game)
