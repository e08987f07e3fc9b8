"""Starting, playing and watching games."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from anyio.to_thread import run_sync
from fastapi import Query, Request, WebSocket
from pydantic import Field

from tilewright.site.core.database.base import BusyError
from tilewright.site.core.schemas import Label, RequestModel
from tilewright.site.core.web.auth import Anyone, CurrentSite, GuestOrMember, authenticate
from tilewright.site.core.web.routing import GameId, WaitSeconds, api_router
from tilewright.site.core.web.sockets import stream_updates
from tilewright.site.core.web.thread_pools import MOVE_POOL, SLOW_POOL
from tilewright.site.play.actions import Action
from tilewright.site.play.choices import Choices, choices
from tilewright.site.play.game_view import GameView
from tilewright.site.play.games import Games
from tilewright.site.play.lobby import Lobby, LobbyView, Seek
from tilewright.site.play.talk import LONGEST_REMARK, Remark, Talk
from tilewright.site.play.terms import Terms
from tilewright.site.play.watching import Watching

router = api_router("Play")
Number = Annotated[int, Query(ge=0, lt=2**31)]


class AgainstRobot(RequestModel):
    level: Label = "casual"
    terms: Terms = Terms()


class Seeking(RequestModel):
    terms: Terms = Terms()
    listed: Annotated[bool, Field(description="If not, it is an invitation by link.")] = True
    robots: Annotated[
        list[Label], Field(max_length=3, description="The levels of any that are to have seats.")
    ] = []  # noqa: RUF012


class Saying(RequestModel):
    text: Annotated[str, Field(max_length=LONGEST_REMARK)]


class Notepad(RequestModel):
    text: Annotated[str, Field(max_length=5000)]


@router.get("/choices")
def what_there_is(_: Anyone) -> Choices:
    """The robots, rule sets and word lists."""
    return choices()


@router.get("/lobby")
def lobby(viewer: Anyone, site: CurrentSite) -> LobbyView:
    """Open seeks, your live games, and some to watch."""
    return site[Lobby].view(viewer)


@router.post("/games", status_code=201)
async def play_robot(asked: AgainstRobot, person: GuestOrMember, site: CurrentSite) -> GameView:
    """Start a game against a robot, or two or three."""
    return await SLOW_POOL.run(
        lambda: site[Games].start_against_robot(person, asked.level, asked.terms)
    )


@router.get("/games/{game}")
async def game(
    game: GameId,
    viewer: Anyone,
    site: CurrentSite,
    request: Request,
    after: Number = 0,
    wait: WaitSeconds = 0,
) -> GameView:
    """The game as you may see it. With `wait`, once its `revision` is past `after`."""
    if not wait:
        return await run_sync(site[Games].view, viewer, game)
    return await site[Watching].next_change(
        viewer, game, partial(authenticate, request), after, wait
    )


@router.post("/games/{game}/actions")
async def act(game: GameId, action: Action, person: GuestOrMember, site: CurrentSite) -> GameView:
    """Move, challenge, resign, or make an offer. It is stored before this answers."""
    if action.action == "move":
        # Handing a move to a thread, which then vies for the GIL, costs more than making it.
        with suppress(BusyError), site.database.without_waiting():
            return site[Games].act(person, game, action)
    return await MOVE_POOL.run(lambda: site[Games].act(person, game, action))


@router.get("/games/{game}/chat")
def chat(game: GameId, viewer: Anyone, site: CurrentSite, after: Number = 0) -> list[Remark]:
    """What you may hear of the chat, after the remark with this id."""
    return site[Talk].remarks(viewer, game, after)


@router.post("/games/{game}/chat", status_code=204)
def say(game: GameId, asked: Saying, person: GuestOrMember, site: CurrentSite) -> None:
    """Say something to your opponent or, if you are watching, to the other spectators."""
    site[Talk].say(person, game, asked.text)


@router.get("/games/{game}/notepad")
def notepad(game: GameId, person: GuestOrMember, site: CurrentSite) -> Notepad:
    """Your own notes on this game."""
    return Notepad(text=site[Talk].notepad(person, game))


@router.put("/games/{game}/notepad", status_code=204)
def write_notepad(game: GameId, asked: Notepad, person: GuestOrMember, site: CurrentSite) -> None:
    """Replace your notes."""
    site[Talk].write_notepad(person, game, asked.text)


@router.post("/seeks", status_code=201)
async def offer_game(asked: Seeking, person: GuestOrMember, site: CurrentSite) -> Seek:
    """Offer a game. A listed seek lapses 90 seconds after you last ask after it, unless it is for
    correspondence."""
    offer = partial(site[Lobby].offer, person, asked.terms, asked.robots, is_listed=asked.listed)
    return await (SLOW_POOL if asked.robots else run_sync)(offer)


@router.get("/seeks/{seek}")
async def seek(seek: GameId, viewer: Anyone, site: CurrentSite, wait: WaitSeconds = 0) -> Seek:
    """A seek or invitation. With `wait`, once someone has taken a seat."""
    return await site[Lobby].when_taken(viewer, seek, wait)


@router.delete("/seeks/{seek}", status_code=204)
def withdraw_seek(seek: GameId, person: GuestOrMember, site: CurrentSite) -> None:
    """Withdraw your own, or give up your seat at another's."""
    site[Lobby].withdraw(person, seek)


@router.post("/seeks/{seek}/accept")
async def accept_seek(seek: GameId, person: GuestOrMember, site: CurrentSite) -> Seek:
    """Take a seat. The last one starts its `game`."""
    return await site[Lobby].take_up(person, seek)


@router.websocket("/games/{game}/socket")
async def follow(socket: WebSocket, game: str, site: CurrentSite) -> None:
    await stream_updates(
        socket, lambda who: site[Watching].follow(who, game, partial(authenticate, socket))
    )
