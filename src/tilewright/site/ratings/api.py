"""The API of rating lists."""

from typing import Annotated, Literal

from fastapi import Query, Request, Response

from tilewright.files.text import tidy
from tilewright.reports.page import Page
from tilewright.sheets.sheet import MAX_SHEET_BYTES
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember, Member
from tilewright.site.core.web.routing import (
    FILE_BODY,
    FILE_RESPONSE,
    EventId,
    NameInPath,
    Offset,
    PageSize,
    api_router,
    download,
)
from tilewright.site.core.web.sheet_options import FileNameQuery, SheetOptions
from tilewright.site.core.web.thread_pools import SLOW_POOL
from tilewright.site.ratings import schemas
from tilewright.site.ratings.commands import PeopleCommand
from tilewright.site.ratings.fill_in import RatingFillIn
from tilewright.site.ratings.lists import RatingLists
from tilewright.site.ratings.people import RatingPeople
from tilewright.site.tournaments.schemas import DeskActionResult

router = api_router("Rating lists")


@router.get("/ratings")
def list_rating_lists(viewer: Anyone, site: CurrentSite) -> list[schemas.RatingListView]:
    """List your rating lists, and those that are listed for everyone."""
    return site[RatingLists].list_visible(viewer)


@router.post("/ratings", status_code=201)
def create_rating_list(
    body: schemas.RatingListUpdate, person: Member, site: CurrentSite
) -> schemas.RatingListView:
    """Create a rating list, with you as its keeper."""
    return site[RatingLists].create(person, body)


@router.patch("/ratings/{ratings}")
def update_rating_list(
    ratings: EventId, body: schemas.RatingListUpdate, person: Member, site: CurrentSite
) -> schemas.RatingListView:
    """Change a list's name, rating system, events or visibility."""
    return site[RatingLists].update(person, ratings, body)


@router.put("/ratings/{ratings}/start", max_body_size=MAX_SHEET_BYTES, openapi_extra=FILE_BODY)
async def set_starting_ratings(
    ratings: EventId,
    request: Request,
    person: Member,
    site: CurrentSite,
    options: SheetOptions,
    name: FileNameQuery = "the sheet",
) -> schemas.RatingListView:
    """Set a list's starting ratings. The body is a spreadsheet, or is empty to remove them."""
    content = await request.body()
    save = site[RatingLists].set_starting_ratings
    return await SLOW_POOL.run(lambda: save(person, ratings, tidy(name), content, options))


@router.get("/ratings/{ratings}/pages/{page}")
async def get_rating_page(
    ratings: EventId, page: NameInPath, viewer: Anyone, site: CurrentSite
) -> Page:
    """Get the page `list`, or one of the players' pages that it links to."""
    return (await SLOW_POOL.run(lambda: site[RatingLists].page(viewer, ratings, page))).page


@router.get("/ratings/{ratings}/offset/{other}")
async def get_rating_offset(
    ratings: EventId,
    other: EventId,
    viewer: Anyone,
    site: CurrentSite,
    least_games: Annotated[int, Query(ge=0, le=100_000)] = 0,
) -> schemas.RatingOffsetView:
    """Estimate what to add to a rating on this list to get a rating on the other list."""
    lists = site[RatingLists]
    return await SLOW_POOL.run(lambda: lists.offset(viewer, ratings, other, least_games))


@router.get("/ratings/{ratings}/export/{kind}", **FILE_RESPONSE)
async def export_rating_list(
    ratings: EventId, kind: Literal["csv", "site"], viewer: Anyone, site: CurrentSite
) -> Response:
    """Download the list as CSV, or as a web site in a ZIP file."""
    name, content = await SLOW_POOL.run(lambda: site[RatingLists].export(viewer, ratings, kind))
    return download(content, name, "application/octet-stream")


@router.get("/ratings/{ratings}/people")
async def search_rated_people(
    ratings: EventId,
    person: Member,
    site: CurrentSite,
    search: Annotated[str, Query(max_length=100, description="Part of a name, or a number.")] = "",
    offset: Offset = 0,
    count: PageSize = 50,
) -> schemas.PeopleSearchResult:
    """List the people on your list, in order of name."""
    people = site[RatingPeople]
    return await SLOW_POOL.run(lambda: people.search(person, ratings, search, offset, count))


@router.get("/ratings/{ratings}/people/{id}")
async def get_rated_person(
    ratings: EventId, id: int, person: Member, site: CurrentSite
) -> schemas.PersonDetails:
    """Get one person on your list, with their events and anyone who was merged into them."""
    return await SLOW_POOL.run(lambda: site[RatingPeople].details(person, ratings, id))


@router.post("/ratings/{ratings}/people")
async def change_rated_people(
    ratings: EventId, change: PeopleCommand, person: Member, site: CurrentSite
) -> schemas.PeopleChangeResult:
    """Merge, split or edit people on your list, or answer one of its questions."""
    return await SLOW_POOL.run(lambda: site[RatingPeople].run_command(person, ratings, change))


@router.get("/ratings/{ratings}/questions")
async def list_people_questions(
    ratings: EventId, person: Member, site: CurrentSite
) -> schemas.PeopleQuestions:
    """List the players whom your list could not match for certain, and its likely duplicates."""
    return await SLOW_POOL.run(lambda: site[RatingPeople].questions(person, ratings))


@router.get("/ratings/{ratings}/questions/{event}")
async def list_fill_in_questions(
    ratings: EventId, event: EventId, person: GuestOrMember, site: CurrentSite
) -> list[schemas.FillInQuestion]:
    """List the players of your event who may be on a list, so that you can say who they are."""
    return await SLOW_POOL.run(lambda: site[RatingFillIn].questions(person, event, ratings))


@router.post("/events/{event}/ratings-from/{ratings}")
async def fill_in_ratings(
    event: EventId,
    ratings: EventId,
    person: GuestOrMember,
    site: CurrentSite,
    answers: schemas.FillInRequest | None = None,
) -> DeskActionResult:
    """Fill in an event's ratings and career games from a list, as they were before the event."""
    given = answers.answers if answers else []
    return await SLOW_POOL.run(lambda: site[RatingFillIn].fill_in(person, event, ratings, given))
