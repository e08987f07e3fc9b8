"""The parameter types that the clubs' routes share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar

from fastapi import Depends, Path

from tilewright.club.club import Club, MakeChange
from tilewright.site.clubs.directory import ClubDirectory
from tilewright.site.core.people import Person
from tilewright.site.core.site import Site
from tilewright.site.core.web.auth import CurrentSite, Member
from tilewright.site.core.web.thread_pools import DESK_POOL, ThreadPool

T = TypeVar("T")
ClubId = Annotated[str, Path(max_length=40)]
Number = Annotated[int, Path(ge=0, le=10**9)]


@dataclass(frozen=True)
class ClubAccess:
    """Reads or changes a club for a request, but only for its organisers or the site's owner."""

    site: Site
    person: Person
    club: str

    async def read(self, view: Callable[[Club], T], pool: ThreadPool = DESK_POOL) -> T:
        return await pool.run(lambda: view(self.site[ClubDirectory].open(self.person, self.club)))

    async def change(self, make: MakeChange, pool: ThreadPool = DESK_POOL) -> None:
        await pool.run(lambda: self.site[ClubDirectory].change(self.person, self.club, make))


async def _club_access(club: ClubId, member: Member, site: CurrentSite) -> ClubAccess:
    return ClubAccess(site, member, club)


Organiser = Annotated[ClubAccess, Depends(_club_access)]
