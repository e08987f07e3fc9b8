"""The API for starting, playing and watching games."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from anyio.to_thread import run_sync
from fastapi import Query, Request, WebSocket

from tilewright.site.core.database.base import BusyError
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember, authenticate
from tilewright.site.core.web.routing import GameId, WaitSeconds, api_router
from tilewright.site.core.web.sockets import stream_updates
from tilewright.site.core.web.thread_pools import MOVE_POOL, SLOW_POOL
from tilewright.site.play.chat import ChatService
from tilewright.site.play.feed import GameFeed
from tilewright.site.play.game_service import GameService
from tilewright.site.play.lobby import Lobby
from tilewright.site.play.options import list_game_options
from tilewright.site.play.schemas import (
    ChatMessageCreate,
    ChatMessageView,
    GameActionRequest,
    GameOptions,
    GameView,
    LobbyView,
    Notepad,
    RobotGameCreate,
    SeekCreate,
    SeekView,
)

router = api_router("Play")
After = Annotated[int, Query(ge=0, lt=2**31)]


@router.get("/choices")
def get_game_options(_: Anyone) -> GameOptions:
    """List the robots, rule sets, word lists and tile sets that a game can use."""
    return list_game_options()


@router.get("/lobby")
def get_lobby(viewer: Anyone, site: CurrentSite) -> LobbyView:
    """List the open seeks, your live games, and some other games to watch."""
    return site[Lobby].view(viewer)


@router.post("/games", status_code=201)
@SLOW_POOL.route
def start_robot_game(body: RobotGameCreate, person: GuestOrMember, site: CurrentSite) -> GameView:
    """Start a game in which robots take all the other seats."""
    return site[GameService].start_against_robot(person, body.level, body.terms)


@router.get("/games/{game}")
async def get_game(
    game: GameId,
    viewer: Anyone,
    site: CurrentSite,
    request: Request,
    after: After = 0,
    wait: WaitSeconds = 0,
) -> GameView:
    """Get your view of a game. With `wait`, first wait until its `revision` is above `after`."""
    if not wait:
        return await run_sync(site[GameService].view, viewer, game)
    identify_again = partial(authenticate, request)
    return await site[GameFeed].wait_for_change(viewer, game, identify_again, after, wait)


@router.post("/games/{game}/actions")
async def act(
    game: GameId, body: GameActionRequest, person: GuestOrMember, site: CurrentSite
) -> GameView:
    """Move, challenge, resign or make an offer. The action is stored before the answer is sent."""
    if body.action == "move":
        # Moving on the event loop costs less than using a thread, which competes for the GIL.
        with suppress(BusyError), site.database.without_waiting():
            return site[GameService].act(person, game, body)
    return await MOVE_POOL.run(lambda: site[GameService].act(person, game, body))


@router.get("/games/{game}/chat")
def get_chat(
    game: GameId, viewer: Anyone, site: CurrentSite, after: After = 0
) -> list[ChatMessageView]:
    """List a game's chat messages that you may read, starting after the message id `after`."""
    return site[ChatService].list_messages(viewer, game, after)


@router.post("/games/{game}/chat", status_code=204)
def send_chat(
    game: GameId, body: ChatMessageCreate, person: GuestOrMember, site: CurrentSite
) -> None:
    """Send a message to the other players or, if you are watching, to the other spectators."""
    site[ChatService].send_message(person, game, body.text)


@router.get("/games/{game}/notepad")
def get_notepad(game: GameId, person: GuestOrMember, site: CurrentSite) -> Notepad:
    """Get your private notes on this game."""
    return Notepad(text=site[ChatService].read_notepad(person, game))


@router.put("/games/{game}/notepad", status_code=204)
def write_notepad(game: GameId, body: Notepad, person: GuestOrMember, site: CurrentSite) -> None:
    """Replace your private notes on this game."""
    site[ChatService].write_notepad(person, game, body.text)


@router.post("/seeks", status_code=201)
async def create_seek(body: SeekCreate, person: GuestOrMember, site: CurrentSite) -> SeekView:
    """Offer a game. A listed seek expires 90 seconds after you last fetch it. An invitation, or a
    seek for correspondence, lasts a week."""
    create = partial(site[Lobby].create_seek, person, body.terms, body.robots, body.listed)
    return await (SLOW_POOL.run if body.robots else run_sync)(create)


@router.get("/seeks/{seek}")
async def get_seek(
    seek: GameId, viewer: Anyone, site: CurrentSite, wait: WaitSeconds = 0
) -> SeekView:
    """Get a seek or invitation. With `wait`, wait until someone takes a seat."""
    return await site[Lobby].wait_for_seek(viewer, seek, wait)


@router.delete("/seeks/{seek}", status_code=204)
def withdraw_seek(seek: GameId, person: GuestOrMember, site: CurrentSite) -> None:
    """Withdraw your own seek, or give up your seat in someone else's."""
    site[Lobby].withdraw_seek(person, seek)


@router.post("/seeks/{seek}/accept")
async def accept_seek(seek: GameId, person: GuestOrMember, site: CurrentSite) -> SeekView:
    """Take a seat. Taking the last one starts the game, whose id is then in `game`."""
    return await site[Lobby].accept_seek(person, seek)


@router.websocket("/games/{game}/socket")
async def follow_game(socket: WebSocket, game: str, site: CurrentSite) -> None:
    identify_again = partial(authenticate, socket)
    await stream_updates(socket, lambda who: site[GameFeed].follow(who, game, identify_again))
