"""The API for duplicate."""

import datetime

from fastapi import WebSocket

from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember
from tilewright.site.core.web.routing import GameId, api_router
from tilewright.site.core.web.sockets import stream_updates
from tilewright.site.core.web.thread_pools import MOVE_POOL, SLOW_POOL
from tilewright.site.duplicate.lobby import DuplicateLobby
from tilewright.site.duplicate.schemas import (
    DuplicateLobbyView,
    DuplicateSession,
    DuplicateSessionCreate,
    DuplicateStepRequest,
)
from tilewright.site.duplicate.sessions import DuplicateSessions

router = api_router("Duplicate", "/duplicate")


@router.get("")
def get_duplicate_lobby(
    viewer: Anyone, site: CurrentSite, day: datetime.date | None = None
) -> DuplicateLobbyView:
    """List the open rooms, your latest games and a day's leaderboard. Days end at midnight UTC."""
    return site[DuplicateLobby].view(viewer, day)


@router.post("", status_code=201)
@SLOW_POOL.route
def start_duplicate(
    body: DuplicateSessionCreate, person: GuestOrMember, site: CurrentSite
) -> DuplicateSession:
    """Play alone, open a room, or begin or return to today's contest, which you may play once."""
    return site[DuplicateLobby].start(person, body)


@router.get("/{sitting}")
def get_duplicate_session(sitting: GameId, viewer: Anyone, site: CurrentSite) -> DuplicateSession:
    """Get your view of a game of duplicate. Anyone may watch a game that is played in a room."""
    return site[DuplicateSessions].view(viewer, sitting)


@router.post("/{sitting}/steps")
@MOVE_POOL.route
def take_duplicate_step(
    sitting: GameId, step: DuplicateStepRequest, person: GuestOrMember, site: CurrentSite
) -> DuplicateSession:
    """Join or leave a game of duplicate, submit a play, or go on to the next round.

    The step is stored before the answer is sent, and may safely be sent twice.
    """
    return site[DuplicateSessions].take_step(person, sitting, step)


@router.websocket("/{sitting}/socket")
async def follow_duplicate_session(socket: WebSocket, sitting: str, site: CurrentSite) -> None:
    await stream_updates(socket, lambda who: site[DuplicateSessions].follow(who, sitting))
