"""The workshop's page."""

from fastapi import APIRouter, Request, Response

from tilewright.site.core import word_lists
from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.rendering import render
from tilewright.site.workshop.service import Workshop

router = APIRouter(include_in_schema=False)


@router.get("/workshop")
def workshop(request: Request, me: Anyone, site: CurrentSite, design: str = "") -> Response:
    found = site[Workshop].view(me, design).id if design else ""
    lists = word_lists.list_installed()
    return render(request, "workshop/workshop.html", me, design=found, word_lists=lists)
