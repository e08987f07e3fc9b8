"""The page on which the site's owner publishes something that someone else runs."""

from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.rendering import render
from tilewright.site.publishing.schemas import SubjectKind
from tilewright.site.publishing.service import PublishingService
from tilewright.site.publishing.subjects import PublishedSubject

router = APIRouter(include_in_schema=False)


@router.get("/publishing/{kind}/{subject}")
def publication(
    kind: SubjectKind, subject: str, request: Request, me: Anyone, site: CurrentSite
) -> Response:
    if me is None:
        return RedirectResponse(f"/sign-in?next={quote(request.url.path)}")
    view = site[PublishingService].view(me, PublishedSubject(kind, subject))
    return render(request, "publishing/publication.html", me, 200, publication=view)
