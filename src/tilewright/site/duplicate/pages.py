"""The pages of duplicate."""

from fastapi import APIRouter, Request, Response

from tilewright.site.core import word_lists
from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.rendering import render, shared_link
from tilewright.site.duplicate.sessions import DuplicateSessions
from tilewright.site.workshop.service import Workshop

router = APIRouter(include_in_schema=False)


@router.get("/duplicate")
def duplicate(request: Request, me: Anyone, site: CurrentSite) -> Response:
    designs = site[Workshop].list_designs(me) if me else []
    lists = word_lists.list_installed()
    return render(request, "duplicate/duplicate.html", me, word_lists=lists, designs=designs)


@router.get("/duplicate/{sitting}")
def sitting(sitting: str, request: Request, me: Anyone, site: CurrentSite) -> Response:
    found = site[DuplicateSessions].view(me, sitting)
    link, code = shared_link(request, f"/duplicate/{found.id}")
    return render(request, "duplicate/session.html", me, sitting=found, link=link, code=code)
