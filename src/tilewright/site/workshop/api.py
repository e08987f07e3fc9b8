"""The API for designing boards and tile sets."""

from typing import Annotated

from fastapi import Query, Response

from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.routing import FILE_RESPONSE, GameId, api_router, download
from tilewright.site.core.web.thread_pools import SLOW_POOL
from tilewright.site.workshop.schemas import DesignDraft, DesignView
from tilewright.site.workshop.service import Workshop, list_starting_drafts

router = api_router("Workshop", "/designs")


@router.get("")
def list_designs(person: GuestOrMember, site: CurrentSite) -> list[DesignView]:
    """List your designs. To play on one, give its id as the `design` in a game's terms."""
    return site[Workshop].list_designs(person)


@router.post("", status_code=201)
@SLOW_POOL.route
def create_design(draft: DesignDraft, person: GuestOrMember, site: CurrentSite) -> DesignView:
    """Save a new design. If no game could be played on it, it is refused with the reason."""
    return site[Workshop].save(person, draft)


@router.get("/patterns")
def list_design_patterns(
    _: Anyone, word_list: Annotated[str | None, Query(max_length=100)] = None
) -> list[DesignDraft]:
    """List the standard boards, with a word list's tiles, as starting points for a design."""
    return list_starting_drafts(word_list)


@router.post("/check")
@SLOW_POOL.route
def check_design(draft: DesignDraft, person: GuestOrMember, site: CurrentSite) -> DesignView:
    """Check a design as saving would, without saving it."""
    return site[Workshop].check(person, draft)


@router.get("/{design}")
def get_design(design: GameId, viewer: Anyone, site: CurrentSite) -> DesignView:
    """Get anyone's design by its id."""
    return site[Workshop].view(viewer, design)


@router.get("/{design}/file", **FILE_RESPONSE)
def download_design(design: GameId, _: Anyone, site: CurrentSite) -> Response:
    """Download a design as a rule set file, for the commands' `--rules` and for `Rules.load`."""
    found = site[Workshop].load(design)
    return download(found.to_toml().encode(), f"{found.name}.toml", "application/toml")


@router.put("/{design}")
@SLOW_POOL.route
def update_design(
    design: GameId, draft: DesignDraft, person: GuestOrMember, site: CurrentSite
) -> DesignView:
    """Replace your design. Games under way keep the old one, and open seeks for it are deleted."""
    return site[Workshop].save(person, draft, design)


@router.delete("/{design}", status_code=204)
def delete_design(design: GameId, person: GuestOrMember, site: CurrentSite) -> None:
    """Delete your design. Games that were played on it keep their own copy."""
    site[Workshop].delete(person, design)
