"""The pages for signing in and for one-time links."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/sign-in")
@router.get("/sign-up")
def sign_in(request: Request, me: Anyone, site: CurrentSite) -> Response:
    if me and me.kind == "member":
        return RedirectResponse("/account")
    return render(request, "accounts/sign-in.html", me, sign_ups=site.settings().sign_ups)


@router.get("/link")
def link(request: Request, me: Anyone) -> Response:
    return render(request, "accounts/link.html", me)
