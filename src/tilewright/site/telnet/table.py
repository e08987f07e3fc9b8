"""Sitting at a game, or watching one."""

import asyncio
import textwrap
from contextlib import aclosing
from typing import TYPE_CHECKING

from anyio.to_thread import run_sync

from tilewright.errors import InputError
from tilewright.site.core.errors import NotSignedInError
from tilewright.site.core.web.error_handlers import EXPECTED_ERRORS
from tilewright.site.core.web.thread_pools import MOVE_POOL
from tilewright.site.play import telling
from tilewright.site.play.actions import Action
from tilewright.site.play.game_view import GameView
from tilewright.site.play.games import Games
from tilewright.site.play.talk import Talk
from tilewright.site.play.watching import Watching
from tilewright.wording import pluralize

if TYPE_CHECKING:
    from tilewright.site.telnet.visit import Visit

ACTIONS = (
    "pass",
    "challenge",
    "accept",
    "resign",
    "pause",
    "resume",
    "agree",
    "rematch",
    "decline",
)
_OFFERS = {
    "pause": "to pause. Type pause",
    "agree": "to stop and count up. Type agree",
    "rematch": "a rematch. Type rematch",
}


def sentence(cause: str) -> str:
    return cause[:1].upper() + cause[1:] + "." * (cause[-1:] not in ".?" and ": " not in cause)


class AtTable:
    def __init__(self, visit: "Visit") -> None:
        self._visit, self._site, self._line = visit, visit.site, visit.line
        self.view: GameView | None = None
        self._placed: Action | None = None
        self._following: asyncio.Task[None] | None = None

    async def sit_down(self, game: str) -> None:
        view = await run_sync(self._site[Games].view, self._visit.person, game)
        self.get_up()
        self.view = view
        rules = dict(view.rules.in_words)
        terms = f"Word list: {view.word_list}. Challenge: {rules['Challenge']}."
        self._line.say("", terms, *_picture(view), *_to_do(view))
        self._following = asyncio.create_task(self._follow(game))

    def get_up(self) -> None:
        if self._following and self._following is not asyncio.current_task():
            self._following.cancel()
        self.view = self._placed = self._following = None

    async def place(self, typed: str) -> None:
        self._placed = None
        if not typed:
            raise InputError("say where and what, as in: place 8d WORD")
        tried = await run_sync(self._site[Games].try_play, self._visit.player, self._here.id, typed)
        self._placed = Action(action="move", move=tried.move, version=tried.version)
        words = ", ".join(tried.words)
        self._line.say(
            f"{tried.text} scores {tried.points}, and forms {words}. Type commit, or undo."
        )

    async def commit(self, _: str) -> None:
        if not self._placed:
            raise InputError("place a play first, as in: place 8d WORD")
        await self._send(self._placed)

    async def undo(self, _: str) -> None:
        self._line.say("Taken back." if self._placed else "Nothing is placed.")
        self._placed = None

    async def exchange(self, tiles: str) -> None:
        if not tiles:
            raise InputError("name the tiles, as in: exchange UVW")
        await self._send(Action(action="move", move=f"-{tiles}", version=self._here.version))

    async def act(self, name: str, rest: str) -> None:
        if name == "resign" and rest.lower() != "yes":
            raise InputError("to give this game up, type: resign yes")
        asked = {"action": "move", "move": "-"} if name == "pass" else {"action": name}
        words = rest.replace(",", " ").split() if name == "challenge" else []
        await self._send(
            Action.model_validate(asked | {"words": words, "version": self._here.version})
        )

    async def board(self, _: str) -> None:
        view = await self._fresh()
        self._line.say(*_picture(view), telling.KEY, *_to_do(view))

    async def track(self, _: str) -> None:
        view = await self._fresh()
        vowels = sum(view.unseen.count(tile.letter) for tile in view.rules.tiles if tile.vowel)
        counts = (
            f"{len(view.unseen)} unseen, with {pluralize(vowels, 'vowel')}; {view.bag} in the bag."
        )
        self._line.say(*textwrap.wrap(telling.unseen(view), 76), counts)

    async def time(self, _: str) -> None:
        view = await self._fresh()
        left = (telling.time_left(view, seat) or "no clock" for seat in range(len(view.players)))
        self._line.say(*(f"{x.name}: {y}" for x, y in zip(view.players, left, strict=True)))

    async def log(self, _: str) -> None:
        view = await self._fresh()
        lines = [f"{x.turn or '':>3} {telling.told(view, x)} Total {x.total}." for x in view.sheet]
        self._line.say(*lines or ["Nothing has been played."])

    async def talk(self, text: str) -> None:
        await run_sync(self._site[Talk].say, self._visit.player, self._here.id, text)

    @property
    def _here(self) -> GameView:
        if self.view is None:
            raise InputError("you are at no table. To see them, type: tables")
        return self.view

    async def _fresh(self) -> GameView:
        view = await run_sync(self._site[Games].view, self._visit.person, self._here.id)
        self._line.say(*self._news(view))
        return view

    async def _send(self, action: Action) -> None:
        person, game = self._visit.player, self._here.id
        view = await MOVE_POOL.run(lambda: self._site[Games].act(person, game, action))
        self._placed = None
        self._line.say(*self._news(view))

    async def _follow(self, game: str) -> None:
        """It outlasts a spell with no database, and repeats nothing afterwards."""
        visit, heard, was_rematched = self._visit, set[int](), bool(self._here.rematch)
        while True:
            try:
                async with aclosing(
                    self._site[Watching].follow(visit.person, game, visit.identify)
                ) as news:
                    async for piece in news:
                        if piece is None:
                            continue
                        # A name has no brackets, so no remark can pass for the server's words.
                        said = [f"[{x.name}] {x.text}" for x in piece.chat if x.id not in heard]
                        heard.update(remark.id for remark in piece.chat)
                        visit.interrupt(*said, *self._news(piece.game))
                        if piece.game.rematch and piece.game.you is not None and not was_rematched:
                            await self.sit_down(piece.game.rematch)
                            return self._line.say(prompt="> ")
                return None
            except NotSignedInError:
                return self._line.hang_up("Your token has been revoked.")
            except InputError as error:
                return visit.interrupt(sentence(error.cause))
            except EXPECTED_ERRORS:
                await asyncio.sleep(1)

    def _news(self, view: GameView) -> list[str]:
        before = self.view
        if not before or before.id != view.id or before.revision >= view.revision:
            return []
        self.view, news = view, []
        for at, line in enumerate(view.sheet):
            known = before.sheet[at : at + 1]
            news += [] if known else [telling.told(view, line)]
            news += [] if known and known[0].ruling else telling.ruling_on(view, line)
        for seat, (was, player) in enumerate(zip(before.players, view.players, strict=True)):
            news += [f"{player.name} has left the game."] * (player.left > was.left)
            if player.offer == "accept" != was.offer:
                news.append(f"{player.name} accepts the last play.")
            elif player.offer and player.offer != was.offer and seat == view.you:
                news.append("The others have been asked.")
            elif player.offer and player.offer != was.offer:
                news.append(f"{player.name} offers {_OFFERS[player.offer]}, or decline.")
            elif (
                was.offer
                and not player.offer
                and view.version == before.version
                and not view.rematch
            ):
                news.append(f"The offer of {player.name} is off.")
        if (view.version, view.paused) != (before.version, before.paused):
            shows = not view.live or view.you in (None, view.on_turn)
            news += [*_picture(view) * shows, *_to_do(view)]
        return news


def _picture(view: GameView) -> list[str]:
    board = telling.board_lines(view.rules.squares, view.board)
    clocks = (
        telling.time_left(view, seat) * (not view.rules.days) for seat in range(len(view.players))
    )
    beside = [
        f"{score}  {clock}" for score, clock in zip(telling.score_lines(view), clocks, strict=True)
    ]
    beside = ["", *beside, "", f"Bag: {view.bag}"]
    board += [""] * (len(beside) - len(board))
    width = max(map(len, board))
    return [
        f"{line:{width}}   {''.join(beside[n : n + 1])}".rstrip() for n, line in enumerate(board)
    ]


def _to_do(view: GameView) -> list[str]:
    if not view.live:
        return [f"Game over. {telling.outcome(view)}"]
    rack = [f"Rack: {telling.rack_of(view)}"] * bool(telling.rack_of(view))
    left = f" You have {telling.time_left(view, view.on_turn)}." * bool(view.rules.days)
    if view.paused:
        return [*rack, "The game is paused. To go on, type: resume"]
    if view.awaiting_acceptance and view.challengeable:
        return [*rack, "Your turn: that play went out, so accept or challenge."]
    if view.you != view.on_turn:
        return [*rack, f"{view.players[view.on_turn].name} is to move."]
    return [*rack, f"Your turn.{left}"]
