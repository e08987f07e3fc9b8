"""Duplicate."""

import datetime

from fastapi import WebSocket

from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.routing import GameId, api_router
from tilewright.site.core.web.sockets import stream_updates
from tilewright.site.core.web.thread_pools import MOVE_POOL, SLOW_POOL
from tilewright.site.duplicate.hall import Hall, HallView, NewSitting
from tilewright.site.duplicate.sittings import Sittings, SittingStep
from tilewright.site.duplicate.views import Sitting

router = api_router("Duplicate", "/duplicate")


@router.get("")
def duplicate_hall(viewer: Anyone, site: CurrentSite, day: datetime.date | None = None) -> HallView:
    """Open rooms, your latest games, and a day's leaderboard. A day ends at midnight UTC."""
    return site[Hall].view(viewer, day)


@router.post("", status_code=201)
async def start_duplicate(asked: NewSitting, person: GuestOrMember, site: CurrentSite) -> Sitting:
    """Play alone, open a room, or begin or go back to the day's contest."""
    return await SLOW_POOL.run(lambda: site[Hall].start(person, asked))


@router.get("/{sitting}")
def sitting(sitting: GameId, viewer: Anyone, site: CurrentSite) -> Sitting:
    """As you may see it. Anyone may watch a room."""
    return site[Sittings].view(viewer, sitting)


@router.post("/{sitting}/steps")
async def take_step(
    sitting: GameId, step: SittingStep, person: GuestOrMember, site: CurrentSite
) -> Sitting:
    """Join, submit or go on. It is stored before this answers, and may safely be sent twice."""
    return await MOVE_POOL.run(lambda: site[Sittings].take(person, sitting, step))


@router.websocket("/{sitting}/socket")
async def follow_sitting(socket: WebSocket, sitting: str, site: CurrentSite) -> None:
    await stream_updates(socket, lambda who: site[Sittings].follow(who, sitting))
