"""The page that the links in e-mails open."""

from fastapi import APIRouter, Request, Response

from tilewright.site.core.web.auth import Anyone
from tilewright.site.core.web.rendering import render

router = APIRouter(include_in_schema=False)


@router.get("/mail")
def mail_link(request: Request, me: Anyone) -> Response:
    return render(request, "mail/mail.html", me)
