"""Boards and tile sets of one's own."""

from typing import Annotated

from fastapi import Query, Response

from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.routing import FILE_RESPONSE, GameId, api_router, download
from tilewright.site.core.web.thread_pools import SLOW_POOL
from tilewright.site.workshop.designs import Drawing
from tilewright.site.workshop.workshop import DesignView, Workshop, patterns

router = api_router("Workshop", "/designs")


@router.get("")
def own_designs(person: GuestOrMember, site: CurrentSite) -> list[DesignView]:
    """Yours. A game names one as the `design` of its terms."""
    return site[Workshop].own(person)


@router.post("", status_code=201)
async def save_design(drawing: Drawing, person: GuestOrMember, site: CurrentSite) -> DesignView:
    """Save a new one. One that cannot be played on is refused, with the reason."""
    return await SLOW_POOL.run(lambda: site[Workshop].save(person, drawing))


@router.get("/patterns")
def design_patterns(
    _: Anyone, word_list: Annotated[str | None, Query(max_length=100)] = None
) -> list[Drawing]:
    """The usual boards with a word list's tiles, to start from."""
    return patterns(word_list)


@router.post("/check")
async def check_design(drawing: Drawing, person: GuestOrMember, site: CurrentSite) -> DesignView:
    """As saving does, but nothing is kept."""
    return await SLOW_POOL.run(lambda: site[Workshop].check(person, drawing))


@router.get("/{design}")
def one_design(design: GameId, viewer: Anyone, site: CurrentSite) -> DesignView:
    """Anyone's."""
    return site[Workshop].view(viewer, design)


@router.get("/{design}/file", **FILE_RESPONSE)
def design_file(design: GameId, _: Anyone, site: CurrentSite) -> Response:
    """As a rule set, for the commands' `--rules` and for `Rules.load`."""
    found = site[Workshop].design(design)
    return download(found.rule_set().encode(), f"{found.name}.toml", "application/toml")


@router.put("/{design}")
async def change_design(
    design: GameId, drawing: Drawing, person: GuestOrMember, site: CurrentSite
) -> DesignView:
    """Games that have begun are not changed, and open offers of it lapse."""
    return await SLOW_POOL.run(lambda: site[Workshop].save(person, drawing, design))


@router.delete("/{design}", status_code=204)
def delete_design(design: GameId, person: GuestOrMember, site: CurrentSite) -> None:
    """Games that were played on it keep it."""
    site[Workshop].remove(person, design)
