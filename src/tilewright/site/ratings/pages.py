"""The pages of rating lists."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from tilewright.errors import AmbiguousError
from tilewright.site.core.web.auth import Anyone, CurrentSite
from tilewright.site.core.web.rendering import render
from tilewright.site.core.web.thread_pools import SLOW_POOL
from tilewright.site.ratings.lists import RatingLists
from tilewright.site.ratings.store import RatingListStore
from tilewright.site.tournaments.pages import SYSTEM_CHOICES

router = APIRouter(include_in_schema=False)


@router.get("/ratings/{ratings}/people")
def rating_people(ratings: str, request: Request, me: Anyone, site: CurrentSite) -> Response:
    view = site[RatingLists].view(me, ratings)
    if me is None:
        return RedirectResponse(f"/sign-in?next=/ratings/{view.id}/people")
    site[RatingListStore].require_keeper(me, ratings)
    return render(request, "ratings/rating-people.html", me, 200, ratings=view)


@router.get("/ratings/{ratings}")
@router.get("/ratings/{ratings}/{name}")
@SLOW_POOL.route
def rating_list(
    ratings: str, request: Request, me: Anyone, site: CurrentSite, name: str = "list"
) -> Response:
    view, shown, problem = site[RatingLists].view(me, ratings), None, ""
    try:
        shown = site[RatingLists].page(me, ratings, name)
    except AmbiguousError as error:  # the page must still open, so that the event can be removed
        problem = str(error)
    values = {"ratings": view, "shown": shown, "problem": problem, "name": name}
    return render(request, "ratings/ratings.html", me, 200, systems=SYSTEM_CHOICES, **values)
