"""The API for clubs: their settings, pages, members, imports and exports."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from fastapi import Path, Query, Request, Response

from tilewright.club.club import Club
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
from tilewright.site.clubs.directory import ClubDirectory
from tilewright.site.clubs.imports import list_imports, preview_import, preview_undo, store_import
from tilewright.site.clubs.roster import RosterService, list_differences
from tilewright.site.clubs.schemas import (
    ClubImportPreview,
    ClubImportView,
    ClubMemberUpdate,
    ClubRosterView,
    ClubSettingsSchema,
    ClubView,
    ImportUndoPreview,
    MemberDifference,
    MemberMergeRequest,
    NameMatchRequest,
)
from tilewright.site.core import rate_limits
from tilewright.site.core.people import Person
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
ClubId = Annotated[str, Path(max_length=40)]
Number = Annotated[int, Path(ge=0, le=10**9)]


async def _open_club(site: CurrentSite, organiser: Person, club: str) -> Club:
    return await DESK_POOL.run(lambda: site[ClubDirectory].open(organiser, club))


@router.get("")
async def list_clubs(viewer: Anyone, site: CurrentSite) -> list[ClubView]:
    """List the public clubs and those that you organise."""
    return await DESK_POOL.run(lambda: site[ClubDirectory].list_clubs(viewer))


@router.post("", status_code=201)
async def create_club(asked: ClubSettingsSchema, member: Member, site: CurrentSite) -> ClubView:
    """Create a club, with you as its organiser."""
    return await DESK_POOL.run(lambda: site[ClubDirectory].create(member, asked))


@router.get("/{club}")
async def get_club(club: ClubId, viewer: Anyone, site: CurrentSite) -> ClubView:
    """Get a club's settings."""
    return await DESK_POOL.run(lambda: site[ClubDirectory].view(viewer, club))


@router.put("/{club}")
async def update_club(
    club: ClubId, asked: ClubSettingsSchema, member: Member, site: CurrentSite
) -> ClubView:
    """Replace a club's settings. Its statistics and ratings are worked out again."""
    return await SLOW_POOL.run(lambda: site[ClubDirectory].configure(member, club, asked))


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
async def get_club_roster(club: ClubId, member: Member, site: CurrentSite) -> ClubRosterView:
    """List the members and organisers, and the members who may be one person."""
    return await DESK_POOL.run(lambda: site[RosterService].view(member, club))


@router.post("/{club}/members", status_code=204)
async def add_club_member(
    club: ClubId, asked: ClubMemberUpdate, member: Member, site: CurrentSite
) -> None:
    """Add a member, who needs no account."""
    await DESK_POOL.run(lambda: site[RosterService].add(member, club, asked))


@router.post("/{club}/member-matches")
async def match_club_members(
    club: ClubId, asked: NameMatchRequest, member: Member, site: CurrentSite
) -> list[str | None]:
    """Find the member that each name matches, or null for a new name. Nothing is stored."""
    return await DESK_POOL.run(lambda: site[RosterService].match_names(member, club, asked.names))


@router.patch("/{club}/members/{id}", status_code=204)
async def update_club_member(
    club: ClubId, id: Number, asked: ClubMemberUpdate, member: Member, site: CurrentSite
) -> None:
    """Change a member's details, or answer a claim to their record."""
    await SLOW_POOL.run(lambda: site[RosterService].change(member, club, id, asked))


@router.delete("/{club}/members/{id}", status_code=204)
async def remove_club_member(club: ClubId, id: Number, member: Member, site: CurrentSite) -> None:
    """Remove a member who has never come to a night."""
    await DESK_POOL.run(lambda: site[RosterService].remove(member, club, id))


@router.post("/{club}/members/{id}/merge", status_code=204)
async def merge_club_member(
    club: ClubId, id: Number, asked: MemberMergeRequest, member: Member, site: CurrentSite
) -> None:
    """Merge a member into another, or undo their merge if `into` is null."""
    await SLOW_POOL.run(lambda: site[RosterService].merge(member, club, id, asked))


@router.get("/{club}/members/{id}/differences/{into}")
async def club_member_differences(
    club: ClubId, id: Number, into: Number, member: Member, site: CurrentSite
) -> list[MemberDifference]:
    """List the facts that a merge of these two members must choose between."""
    found = await _open_club(site, member, club)
    return await DESK_POOL.run(lambda: list_differences(site.database, found.state, id, into))


@router.put("/{club}/members/{id}/apart/{other}", status_code=204)
async def keep_club_members_apart(
    club: ClubId, id: Number, other: Number, member: Member, site: CurrentSite
) -> None:
    """Record that two members are different people, so that a merge is not suggested again."""
    await DESK_POOL.run(lambda: site[RosterService].keep_apart(member, club, id, other))


@router.post("/{club}/members/{id}/claim", status_code=204)
async def claim_club_record(club: ClubId, id: Number, member: Member, site: CurrentSite) -> None:
    """Ask the organisers to link this member's record to your account."""
    await DESK_POOL.run(lambda: site[RosterService].claim(member, club, id))


@router.get("/{club}/imports")
async def list_club_imports(
    club: ClubId, member: Member, site: CurrentSite
) -> list[ClubImportView]:
    """List the imports that can be undone, the latest first."""
    return await DESK_POOL.run(lambda: list_imports(site[ClubDirectory].open(member, club).state))


@router.post("/{club}/imports", max_body_size=MAX_SHEET_BYTES, openapi_extra=FILE_BODY)
async def import_club_history(
    club: ClubId,
    request: Request,
    member: Member,
    site: CurrentSite,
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
    found = await _open_club(site, member, club)
    site.limits.spend(rate_limits.CLUB_FILES, member)

    def work(content: bytes) -> ClubImportPreview:
        with error_source(tidy(file) or None):
            read = read_history(content, options)
            if store:
                change = partial(site[ClubDirectory].change, member, club)
                return store_import(change, read, skip_bad=skip_bad, similar_rows=similar_rows)
            return preview_import(read, plan_import(found.state, read, similar_rows))

    with site.limits.holding(rate_limits.BULK_AT_ONCE, member):
        return await SLOW_POOL.run(partial(work, await request.body()))


@router.get("/{club}/imports/{batch}/undoing")
async def preview_undoing_club_import(
    club: ClubId, batch: Number, member: Member, site: CurrentSite
) -> ImportUndoPreview:
    """Count what undoing an import would remove, revert and keep."""
    found = await _open_club(site, member, club)
    return await SLOW_POOL.run(lambda: preview_undo(found.state, batch))


@router.delete("/{club}/imports/{batch}", status_code=204)
async def undo_club_import(
    club: ClubId,
    batch: Number,
    member: Member,
    site: CurrentSite,
    uncertain: Annotated[
        Literal["keep", "remove"],
        Query(description="For games that a later import by version 0.1.0 may have had too."),
    ] = "keep",
) -> None:
    """Undo an import. Whatever has been edited since, or is in another import too, stays."""
    undo = partial(plan_undo, batch=batch, remove_uncertain=uncertain == "remove")
    await SLOW_POOL.run(lambda: site[ClubDirectory].change(member, club, lambda x: undo(x.state)))


@router.get("/{club}/export/{kind}", **FILE_RESPONSE)
async def export_club(
    club: ClubId, kind: Literal["xlsx", "csv", "site"], member: Member, site: CurrentSite
) -> Response:
    """Download a club's data as a workbook or a ZIP of CSV files, or its pages as a zipped web
    site."""
    found = await _open_club(site, member, club)
    site.limits.spend(rate_limits.CLUB_FILES, member)
    makers: dict[str, Callable[[], bytes]] = {
        "xlsx": partial(exporter.export_workbook, found.state),
        "csv": partial(exporter.export_csv_zip, found.state),
        "site": lambda: zip_bytes(build_static_site(found)),
    }
    with site.limits.holding(rate_limits.BULK_AT_ONCE, member):
        content = await SLOW_POOL.run(makers[kind])
    name = found.state.settings.name + (".xlsx" if kind == "xlsx" else f"-{kind}.zip")
    return download(content, name, "application/octet-stream")
