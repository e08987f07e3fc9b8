"""Clubs: their pages, members and history."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Literal

from fastapi import Path, Query, Request, Response
from pydantic import Field

from tilewright.club.files import exporter, importer
from tilewright.club.files import undo as undoing
from tilewright.club.files.matching import SimilarRows
from tilewright.club.files.reader import read_history
from tilewright.club.pages.contents import build_static_site
from tilewright.errors import error_source
from tilewright.files.text import tidy
from tilewright.files.zips import zip_bytes
from tilewright.reports.page import Page
from tilewright.sheets.sheet import MAX_SHEET_BYTES
from tilewright.site.clubs import imports
from tilewright.site.clubs.directory import ClubDirectory, ClubSettingsSchema, ClubView
from tilewright.site.clubs.roster import (
    ClubMemberUpdate,
    ClubRosterView,
    MemberDifference,
    MemberMergeRequest,
    RosterService,
)
from tilewright.site.core import rate_limits
from tilewright.site.core.schemas import Label, RequestModel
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


class NameMatchRequest(RequestModel):
    names: Annotated[list[Label], Field(max_length=1000)]


@router.get("")
async def list_clubs(viewer: Anyone, site: CurrentSite) -> list[ClubView]:
    """Those that are listed, and your own."""
    return await DESK_POOL.run(lambda: site[ClubDirectory].listed(viewer))


@router.post("", status_code=201)
async def create_club(asked: ClubSettingsSchema, member: Member, site: CurrentSite) -> ClubView:
    """Start one, as its organiser."""
    return await DESK_POOL.run(lambda: site[ClubDirectory].create(member, asked))


@router.get("/{club}")
async def view_club(club: ClubId, viewer: Anyone, site: CurrentSite) -> ClubView:
    """Its settings."""
    return await DESK_POOL.run(lambda: site[ClubDirectory].view(viewer, club))


@router.put("/{club}")
async def configure_club(
    club: ClubId, asked: ClubSettingsSchema, member: Member, site: CurrentSite
) -> ClubView:
    """Change them. Every figure and rating follows."""
    return await SLOW_POOL.run(lambda: site[ClubDirectory].configure(member, club, asked))


@router.get("/{club}/pages/{page}")
async def club_page(club: ClubId, page: NameInPath, _: Anyone, site: CurrentSite) -> Page:
    """home, night-DATE, nights, season-YEAR, all-time, records, ratings, ladder or player-ID."""
    return await DESK_POOL.run(lambda: site[ClubDirectory].shown(club, page).page)


@router.put("/{club}/organisers/{name}", status_code=204)
async def add_organiser(club: ClubId, name: NameInPath, member: Member, site: CurrentSite) -> None:
    """Make an account an organiser."""
    await DESK_POOL.run(lambda: site[ClubDirectory].set_organiser(member, club, name, is_one=True))


@router.delete("/{club}/organisers/{name}", status_code=204)
async def remove_organiser(
    club: ClubId, name: NameInPath, member: Member, site: CurrentSite
) -> None:
    """Make it one no longer."""
    await DESK_POOL.run(lambda: site[ClubDirectory].set_organiser(member, club, name, is_one=False))


@router.get("/{club}/members")
async def club_roster(club: ClubId, member: Member, site: CurrentSite) -> ClubRosterView:
    """The members, and names that may be one person's."""
    return await DESK_POOL.run(lambda: site[RosterService].view(member, club))


@router.post("/{club}/members", status_code=204)
async def add_club_member(
    club: ClubId, asked: ClubMemberUpdate, member: Member, site: CurrentSite
) -> None:
    """Add one. They need no account."""
    await DESK_POOL.run(lambda: site[RosterService].add(member, club, asked))


@router.post("/{club}/member-matches")
async def match_club_members(
    club: ClubId, asked: NameMatchRequest, member: Member, site: CurrentSite
) -> list[str | None]:
    """The member whom each name would be taken for; null for one that is new. Nothing is stored."""
    return await DESK_POOL.run(lambda: site[RosterService].named(member, club, asked.names))


@router.patch("/{club}/members/{id}", status_code=204)
async def change_club_member(
    club: ClubId, id: Number, asked: ClubMemberUpdate, member: Member, site: CurrentSite
) -> None:
    """Change one, or answer a claim to their record."""
    await SLOW_POOL.run(lambda: site[RosterService].change(member, club, id, asked))


@router.delete("/{club}/members/{id}", status_code=204)
async def remove_club_member(club: ClubId, id: Number, member: Member, site: CurrentSite) -> None:
    """Remove one who has never come."""
    await DESK_POOL.run(lambda: site[RosterService].remove(member, club, id))


@router.post("/{club}/members/{id}/merge", status_code=204)
async def merge_club_member(
    club: ClubId, id: Number, asked: MemberMergeRequest, member: Member, site: CurrentSite
) -> None:
    """Count their games as another's; or with null, as their own again."""
    await SLOW_POOL.run(lambda: site[RosterService].merge(member, club, id, asked))


@router.get("/{club}/members/{id}/differences/{into}")
async def club_member_differences(
    club: ClubId, id: Number, into: Number, member: Member, site: CurrentSite
) -> list[MemberDifference]:
    """The facts between which a merge of these two must choose."""
    return await DESK_POOL.run(lambda: site[RosterService].differences(member, club, id, into))


@router.put("/{club}/members/{id}/apart/{other}", status_code=204)
async def keep_club_members_apart(
    club: ClubId, id: Number, other: Number, member: Member, site: CurrentSite
) -> None:
    """Say that two members are two people, so that they are not offered as one again."""
    await DESK_POOL.run(lambda: site[RosterService].keep_apart(member, club, id, other))


@router.post("/{club}/members/{id}/claim", status_code=204)
async def claim_club_record(club: ClubId, id: Number, member: Member, site: CurrentSite) -> None:
    """Ask the organisers to join this record to your account."""
    await DESK_POOL.run(lambda: site[RosterService].claim(member, club, id))


@router.get("/{club}/imports")
async def list_club_imports(
    club: ClubId, member: Member, site: CurrentSite
) -> list[imports.ClubImportView]:
    """Those that can be undone."""
    return await DESK_POOL.run(
        lambda: imports.list_imports(site[ClubDirectory].open(member, club).book)
    )


@router.post("/{club}/imports", max_body_size=MAX_SHEET_BYTES, openapi_extra=FILE_BODY)
async def import_club_history(
    club: ClubId,
    request: Request,
    member: Member,
    site: CurrentSite,
    options: SheetOptions,
    store: Annotated[bool, Query(description="Otherwise it is only a preview.")] = False,
    skip_bad: bool = False,
    similar_rows: Annotated[
        SimilarRows,
        Query(description="Whether a row that is like one of the club's games corrects it."),
    ] = "auto",
    file: Annotated[str, Query(max_length=255, description="Its name, for messages.")] = "",
) -> imports.ClubImportPreview:
    """Take in a spreadsheet of results, or an export. The body is the file."""
    directory = site[ClubDirectory]
    found = await DESK_POOL.run(lambda: directory.open(member, club))
    site.limits.spend(rate_limits.CLUB_FILES, member)

    def work(content: bytes) -> imports.ClubImportPreview:
        with error_source(tidy(file) or None):
            read = read_history(content, options)
            if store:
                change = partial(directory.change, member, club)
                return imports.store_import(
                    change, read, skip_bad=skip_bad, similar_rows=similar_rows
                )
            return imports.preview_import(
                read, importer.plan_import(found.book, read, similar_rows)
            )

    with site.limits.holding(rate_limits.BULK_AT_ONCE, member):
        return await SLOW_POOL.run(partial(work, await request.body()))


@router.get("/{club}/imports/{batch}/undoing")
async def preview_undoing_club_import(
    club: ClubId, batch: Number, member: Member, site: CurrentSite
) -> imports.ImportUndoPreview:
    """What undoing it would do."""
    found = await DESK_POOL.run(lambda: site[ClubDirectory].open(member, club))
    return await SLOW_POOL.run(lambda: imports.preview_undo(found.book, batch))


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
    """Take out what it added, but for what has been edited or is in another import too."""
    undo = partial(undoing.plan_undo, batch=batch, remove_uncertain=uncertain == "remove")
    await SLOW_POOL.run(lambda: site[ClubDirectory].change(member, club, lambda x: undo(x.book)))


@router.get("/{club}/export/{kind}", **FILE_RESPONSE)
async def export_club(
    club: ClubId, kind: Literal["xlsx", "csv", "site"], member: Member, site: CurrentSite
) -> Response:
    """All its data as a workbook or a ZIP of CSV files; or its pages, as a ZIP for a web server."""
    found = await DESK_POOL.run(lambda: site[ClubDirectory].open(member, club))
    site.limits.spend(rate_limits.CLUB_FILES, member)
    makers: dict[str, Callable[[], bytes]] = {
        "xlsx": partial(exporter.export_workbook, found.book),
        "csv": partial(exporter.export_csv_zip, found.book),
        "site": lambda: zip_bytes(build_static_site(found)),
    }
    with site.limits.holding(rate_limits.BULK_AT_ONCE, member):
        content = await SLOW_POOL.run(makers[kind])
    name = found.book.settings.name + (".xlsx" if kind == "xlsx" else f"-{kind}.zip")
    return download(content, name, "application/octet-stream")
