"""The API for clubs: their settings, pages, members, imports and exports."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from fastapi import Query, Request, Response

from tilewright.club import members, merging
from tilewright.club.files import exporter
from tilewright.club.files.importer import plan_import
from tilewright.club.files.matching import SimilarRows
from tilewright.club.files.reader import read_history
from tilewright.club.files.undo import plan_undo
from tilewright.club.pages.contents import build_static_site
from tilewright.errors import error_source
from tilewright.files.text import tidy
from tilewright.files.zips import zip_bytes
from tilewright.reports.page import Page
from tilewright.sheets.sheet import MAX_SHEET_BYTES
from tilewright.site.clubs import imports, roster, schemas
from tilewright.site.clubs.dependencies import ClubId, Number, Organiser
from tilewright.site.clubs.directory import ClubDirectory
from tilewright.site.clubs.own_games import OwnGameService
from tilewright.site.clubs.schemas import ClubImportPreview, ClubSettingsSchema, ClubView
from tilewright.site.core import rate_limits
from tilewright.site.core.web.auth import Anyone, CurrentSite, Member
from tilewright.site.core.web.routing import (
    FILE_BODY,
    FILE_RESPONSE,
    NameInPath,
    api_router,
    download,
)
from tilewright.site.core.web.sheet_options import SheetOptions
from tilewright.site.core.web.thread_pools import DESK_POOL, SLOW_POOL

router = api_router("Clubs", "/clubs")


@router.get("")
async def list_clubs(viewer: Anyone, site: CurrentSite) -> list[ClubView]:
    """List the public clubs and those that you organise."""
    return await DESK_POOL.run(lambda: site[ClubDirectory].list_clubs(viewer))


@router.post("", status_code=201)
async def create_club(body: ClubSettingsSchema, member: Member, site: CurrentSite) -> ClubView:
    """Create a club, with you as its organiser."""
    return await DESK_POOL.run(lambda: site[ClubDirectory].create(member, body))


@router.get("/{club}")
async def get_club(club: ClubId, viewer: Anyone, site: CurrentSite) -> ClubView:
    """Get a club's settings."""
    return await DESK_POOL.run(lambda: site[ClubDirectory].view(viewer, club))


@router.put("/{club}")
async def update_club(
    club: ClubId, body: ClubSettingsSchema, member: Member, site: CurrentSite
) -> ClubView:
    """Replace a club's settings. Its statistics and ratings are worked out again."""
    return await SLOW_POOL.run(lambda: site[ClubDirectory].configure(member, club, body))


@router.get("/{club}/pages/{page}")
async def get_club_page(club: ClubId, page: NameInPath, _: Anyone, site: CurrentSite) -> Page:
    """Get one of a club's public pages as data.

    The pages are home, night-DATE, nights, season-YEAR, all-time, records, ratings, ladder and
    player-ID.
    """
    return await DESK_POOL.run(lambda: site[ClubDirectory].render_page(club, page).page)


@router.put("/{club}/organisers/{name}", status_code=204)
async def add_organiser(club: ClubId, name: NameInPath, member: Member, site: CurrentSite) -> None:
    """Make an account one of the club's organisers."""
    await DESK_POOL.run(lambda: site[ClubDirectory].set_organiser(member, club, name, wanted=True))


@router.delete("/{club}/organisers/{name}", status_code=204)
async def remove_organiser(
    club: ClubId, name: NameInPath, member: Member, site: CurrentSite
) -> None:
    """Remove an account from the club's organisers."""
    await DESK_POOL.run(lambda: site[ClubDirectory].set_organiser(member, club, name, wanted=False))


@router.get("/{club}/members")
async def get_club_roster(organiser: Organiser, site: CurrentSite) -> schemas.ClubRosterView:
    """List the members and organisers, and the members who may be one person."""
    return await organiser.read(lambda club: roster.view(site.database, club, organiser.club))


@router.post("/{club}/members", status_code=204)
async def add_club_member(organiser: Organiser, body: schemas.ClubMemberUpdate) -> None:
    """Add a member, who needs no account."""
    await organiser.change(lambda club: roster.add_member(club.state, body))


@router.post("/{club}/member-matches")
async def match_members(organiser: Organiser, body: schemas.NameMatchRequest) -> list[str | None]:
    """Find the member that each name matches, or null for a new name. Nothing is stored."""
    return await organiser.read(lambda club: roster.match_names(club.state, body.names))


@router.patch("/{club}/members/{id}", status_code=204)
async def update_member(organiser: Organiser, id: Number, body: schemas.ClubMemberUpdate) -> None:
    """Change a member's details, or grant or refuse an account's claim to be that member."""
    await organiser.change(lambda club: roster.update_member(club.state, id, body), SLOW_POOL)


@router.delete("/{club}/members/{id}", status_code=204)
async def remove_club_member(organiser: Organiser, id: Number) -> None:
    """Remove a member who has never come to a night."""
    await organiser.change(lambda club: members.remove_member(club.state, id))


@router.post("/{club}/members/{id}/merge", status_code=204)
async def merge_member(organiser: Organiser, id: Number, body: schemas.MemberMergeRequest) -> None:
    """Merge a member into another, or undo their merge if `into` is null."""
    await organiser.change(lambda club: roster.set_merge(club.state, id, body), SLOW_POOL)


@router.get("/{club}/members/{id}/differences/{into}")
async def club_member_differences(
    organiser: Organiser, id: Number, into: Number, site: CurrentSite
) -> list[schemas.MemberDifference]:
    """List the details in which two members conflict, so you can choose before merging them."""
    return await organiser.read(lambda x: roster.list_differences(site.database, x.state, id, into))


@router.put("/{club}/members/{id}/apart/{other}", status_code=204)
async def keep_club_members_apart(organiser: Organiser, id: Number, other: Number) -> None:
    """Record that two members are different people, so that a merge is not suggested again."""
    await organiser.change(lambda club: merging.keep_apart(club.state, id, other))


@router.post("/{club}/members/{id}/claim", status_code=204)
async def claim_club_record(club: ClubId, id: Number, member: Member, site: CurrentSite) -> None:
    """Ask the organisers to link this member's record to your account."""
    await DESK_POOL.run(lambda: site[OwnGameService].claim(member, club, id))


@router.get("/{club}/imports")
async def list_club_imports(organiser: Organiser) -> list[schemas.ClubImportView]:
    """List the imports that can be undone, the latest first."""
    return await organiser.read(lambda club: imports.list_imports(club.state))


@router.post("/{club}/imports", max_body_size=MAX_SHEET_BYTES, openapi_extra=FILE_BODY)
async def import_club_history(
    organiser: Organiser,
    request: Request,
    options: SheetOptions,
    store: Annotated[bool, Query(description="If false, only preview the import.")] = False,
    skip_bad: bool = False,
    similar_rows: Annotated[
        SimilarRows,
        Query(description="Whether a row that is similar to one of the club's games corrects it."),
    ] = "auto",
    file: Annotated[str, Query(max_length=255, description="The file's name, for messages.")] = "",
) -> ClubImportPreview:
    """Preview or import a spreadsheet of results, or a club's export. The body is the file."""
    site, person = organiser.site, organiser.person
    state = await organiser.read(lambda club: club.state)
    site.limits.spend(rate_limits.CLUB_FILES, person)

    def work(content: bytes) -> ClubImportPreview:
        with error_source(tidy(file) or None):
            history = read_history(content, options)
            if store:
                change = partial(site[ClubDirectory].change, person, organiser.club)
                return imports.store_import(change, history, similar_rows, skip_bad=skip_bad)
            return imports.preview_import(history, plan_import(state, history, similar_rows))

    with site.limits.holding(rate_limits.BULK_AT_ONCE, person):
        return await SLOW_POOL.run(partial(work, await request.body()))


@router.get("/{club}/imports/{batch}/undoing")
async def preview_import_undo(organiser: Organiser, batch: Number) -> schemas.ImportUndoPreview:
    """Count what undoing an import would remove, revert and keep."""
    return await organiser.read(lambda club: imports.preview_undo(club.state, batch), SLOW_POOL)


@router.delete("/{club}/imports/{batch}", status_code=204)
async def undo_club_import(
    organiser: Organiser,
    batch: Number,
    uncertain: Annotated[
        Literal["keep", "remove"],
        Query(description="For games that a later import by version 0.1.0 may have had too."),
    ] = "keep",
) -> None:
    """Undo an import. Whatever has been edited since, or is in another import too, stays."""
    undo = partial(plan_undo, batch=batch, remove_uncertain=uncertain == "remove")
    await organiser.change(lambda club: undo(club.state), SLOW_POOL)


@router.get("/{club}/export/{kind}", **FILE_RESPONSE)
async def export_club(organiser: Organiser, kind: Literal["xlsx", "csv", "site"]) -> Response:
    """Download a club's data as a workbook or zipped CSV files, or its pages as a zipped site."""
    club, limits = await organiser.read(lambda club: club), organiser.site.limits
    limits.spend(rate_limits.CLUB_FILES, organiser.person)
    makers: dict[str, Callable[[], bytes]] = {
        "xlsx": partial(exporter.export_workbook, club.state),
        "csv": partial(exporter.export_csv_zip, club.state),
        "site": lambda: zip_bytes(build_static_site(club)),
    }
    with limits.holding(rate_limits.BULK_AT_ONCE, organiser.person):
        content = await SLOW_POOL.run(makers[kind])
    name = club.state.settings.name + (".xlsx" if kind == "xlsx" else f"-{kind}.zip")
    return download(content, name, "application/octet-stream")
