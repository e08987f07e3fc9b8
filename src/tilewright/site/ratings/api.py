"""Rating lists over tournaments."""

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
from tilewright.site.core.web.sheet_options import SheetOptions
from tilewright.site.core.web.thread_pools import SLOW_POOL
from tilewright.site.ratings.fill_in import FillInQuestion, RatingFillIn
from tilewright.site.ratings.lists import (
    RatingLists,
    RatingListUpdate,
    RatingListView,
    RatingOffsetView,
)
from tilewright.site.ratings.people import (
    PeopleChangeResult,
    PeopleCommand,
    PeopleQuestions,
    PeopleSearchResult,
    PersonDetails,
    RatingPeople,
)

router = api_router("Rating lists", "/ratings")


@router.get("")
def rating_lists(viewer: Anyone, site: CurrentSite) -> list[RatingListView]:
    """Your rating lists, and those that their keepers have listed."""
    return site[RatingLists].every(viewer)


@router.post("", status_code=201)
def create_list(asked: RatingListUpdate, person: Member, site: CurrentSite) -> RatingListView:
    """Start a rating list."""
    return site[RatingLists].create(person, asked)


@router.patch("/{ratings}")
def change_list(
    ratings: EventId, asked: RatingListUpdate, person: Member, site: CurrentSite
) -> RatingListView:
    """Change its name, its system or its events."""
    return site[RatingLists].change(person, ratings, asked)


@router.put("/{ratings}/start", max_body_size=MAX_SHEET_BYTES, openapi_extra=FILE_BODY)
async def set_start(
    ratings: EventId,
    request: Request,
    person: Member,
    site: CurrentSite,
    options: SheetOptions,
    name: Annotated[
        str, Query(max_length=255, description="The file's, for messages.")
    ] = "the sheet",
) -> RatingListView:
    """Set its starting ratings. The body is a sheet of names and ratings, or is empty for none."""
    content = await request.body()
    return await SLOW_POOL.run(
        lambda: site[RatingLists].set_start(person, ratings, tidy(name), content, options)
    )


@router.get("/{ratings}/pages/{page}")
async def list_page(ratings: EventId, page: NameInPath, viewer: Anyone, site: CurrentSite) -> Page:
    """The page `list`, or a player's page to which it links."""
    return (await SLOW_POOL.run(lambda: site[RatingLists].page(viewer, ratings, page))).page


@router.get("/{ratings}/offset/{other}")
async def list_offset(
    ratings: EventId,
    other: EventId,
    viewer: Anyone,
    site: CurrentSite,
    least_games: Annotated[int, Query(ge=0, le=100_000)] = 0,
) -> RatingOffsetView:
    """What to add to a rating on this list to get one on the other, from their shared players."""
    return await SLOW_POOL.run(
        lambda: site[RatingLists].offset(viewer, ratings, other, least_games)
    )


@router.get("/{ratings}/export/{kind}", **FILE_RESPONSE)
async def export_list(
    ratings: EventId, kind: Literal["csv", "site"], viewer: Anyone, site: CurrentSite
) -> Response:
    """The list as CSV, or as a web site in a ZIP file."""
    name, content = await SLOW_POOL.run(lambda: site[RatingLists].export(viewer, ratings, kind))
    return download(content, name, "application/octet-stream")


@router.get("/{ratings}/people")
async def list_people(
    ratings: EventId,
    person: Member,
    site: CurrentSite,
    search: Annotated[str, Query(max_length=100, description="Part of a name, or a number.")] = "",
    offset: Offset = 0,
    count: PageSize = 50,
) -> PeopleSearchResult:
    """The people on your list, by name."""
    people = site[RatingPeople]
    return await SLOW_POOL.run(lambda: people.find(person, ratings, search, offset, count))


@router.get("/{ratings}/people/{id}")
async def list_person(
    ratings: EventId, id: int, person: Member, site: CurrentSite
) -> PersonDetails:
    """One of them, with their events and whoever was merged into them."""
    return await SLOW_POOL.run(lambda: site[RatingPeople].details(person, ratings, id))


@router.post("/{ratings}/people")
async def change_people(
    ratings: EventId, change: PeopleCommand, person: Member, site: CurrentSite
) -> PeopleChangeResult:
    """Merge, split or edit people on your list, or answer one of its questions."""
    return await SLOW_POOL.run(lambda: site[RatingPeople].change(person, ratings, change))


@router.get("/{ratings}/questions")
async def list_questions(ratings: EventId, person: Member, site: CurrentSite) -> PeopleQuestions:
    """The players whom your list could not match for certain, and its likely duplicates."""
    return await SLOW_POOL.run(lambda: site[RatingPeople].questions(person, ratings))


@router.get("/{ratings}/questions/{event}")
async def fill_in_questions(
    ratings: EventId, event: EventId, person: GuestOrMember, site: CurrentSite
) -> list[FillInQuestion]:
    """The players of an event that you direct who may be on a list, before you fill in from it."""
    return await SLOW_POOL.run(lambda: site[RatingFillIn].questions(person, event, ratings))
