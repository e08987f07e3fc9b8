"""The telnet commands for playing or watching a game. Each takes the rest of its line."""

import asyncio
import textwrap
from contextlib import aclosing
from itertools import zip_longest

from anyio.to_thread import run_sync

from tilewright.errors import InputError
from tilewright.game.rule_descriptions import CHALLENGE_DESCRIPTIONS
from tilewright.site.core.errors import NotSignedInError
from tilewright.site.core.web.error_handlers import EXPECTED_ERRORS
from tilewright.site.core.web.thread_pools import MOVE_POOL
from tilewright.site.play import plain_text
from tilewright.site.play.chat import ChatService
from tilewright.site.play.feed import GameFeed
from tilewright.site.play.game_service import GameService
from tilewright.site.play.schemas import GameActionRequest, GameView
from tilewright.site.telnet.session import PROMPT, TelnetSession, as_sentence
from tilewright.wording import pluralize

_OFFERS = {
    "pause": "to pause. Type pause",
    "agree": "to stop and count up. Type agree",
    "rematch": "a rematch. Type rematch",
}


class GameCommands:
    def __init__(self, session: TelnetSession) -> None:
        self._session, self._site, self._send = session, session.site, session.connection.send
        self.view: GameView | None = None  # the open game, as the client last saw it
        self._placed: GameActionRequest | None = None  # the play that `commit` would make
        self._following: asyncio.Task[None] | None = None

    async def open_game(self, game_id: str) -> None:
        """Show a game, and report its changes from now on."""
        view = await run_sync(self._site[GameService].view, self._session.person, game_id)
        self.close_game()
        self.view = view
        challenge = CHALLENGE_DESCRIPTIONS[view.rules.challenge]
        terms = f"Word list: {view.word_list}. Challenge: {challenge}."
        self._send("", terms, *_board_with_scores(view), *_status_lines(view))
        self._following = asyncio.create_task(self._follow(game_id))

    def close_game(self) -> None:
        if self._following and self._following is not asyncio.current_task():
            self._following.cancel()
        self.view = self._placed = self._following = None

    async def place(self, typed: str) -> None:
        self._placed = None
        if not typed:
            raise InputError("say where and what, as in: place 8d WORD")
        person = self._session.require_person()
        play = await run_sync(self._site[GameService].preview_play, person, self._game.id, typed)
        self._placed = GameActionRequest(action="move", move=play.move, version=play.version)
        words = ", ".join(play.words)
        self._send(f"{play.text} scores {play.points}, and forms {words}. Type commit, or undo.")

    async def commit(self, _: str) -> None:
        if not self._placed:
            raise InputError("place a play first, as in: place 8d WORD")
        await self._submit(self._placed)

    async def undo(self, _: str) -> None:
        self._send("Taken back." if self._placed else "Nothing is placed.")
        self._placed = None

    async def exchange(self, tiles: str) -> None:
        if not tiles:
            raise InputError("name the tiles, as in: exchange UVW")
        version = self._game.version
        await self._submit(GameActionRequest(action="move", move=f"-{tiles}", version=version))

    async def act(self, name: str, rest: str) -> None:
        """Run a command that is a game action, such as `pass`, `challenge` or `resign`."""
        if name == "resign" and rest.lower() != "yes":
            raise InputError("to give this game up, type: resign yes")
        action = {"action": "move", "move": "-"} if name == "pass" else {"action": name}
        words = rest.replace(",", " ").split() if name == "challenge" else []
        fields = action | {"words": words, "version": self._game.version}
        await self._submit(GameActionRequest.model_validate(fields))

    async def board(self, _: str) -> None:
        view = await self._refresh()
        self._send(*_board_with_scores(view), plain_text.BOARD_LEGEND, *_status_lines(view))

    async def track(self, _: str) -> None:
        view = await self._refresh()
        vowels = sum(view.unseen.count(tile.letter) for tile in view.rules.tiles if tile.vowel)
        count = f"{len(view.unseen)} unseen, with {pluralize(vowels, 'vowel')}"
        tiles = textwrap.wrap(plain_text.format_unseen(view), 76)
        self._send(*tiles, f"{count}; {view.bag} in the bag.")

    async def time(self, _: str) -> None:
        view = await self._refresh()
        for seat, player in enumerate(view.players):
            self._send(f"{player.name}: {plain_text.format_time_left(view, seat) or 'no clock'}")

    async def log(self, _: str) -> None:
        view = await self._refresh()
        lines = [
            f"{line.turn or '':>3} {plain_text.describe_line(view, line)} Total {line.total}."
            for line in view.sheet
        ]
        self._send(*lines or ["Nothing has been played."])

    async def talk(self, text: str) -> None:
        person = self._session.require_person()
        await run_sync(self._site[ChatService].send_message, person, self._game.id, text)

    @property
    def _game(self) -> GameView:
        if self.view is None:
            raise InputError("you are at no table. To see them, type: tables")
        return self.view

    async def _refresh(self) -> GameView:
        view = await run_sync(self._site[GameService].view, self._session.person, self._game.id)
        self._send(*self._update(view))
        return view

    async def _submit(self, action: GameActionRequest) -> None:
        person, game_id = self._session.require_person(), self._game.id
        view = await MOVE_POOL.run(lambda: self._site[GameService].act(person, game_id, action))
        self._placed = None
        self._send(*self._update(view))

    async def _follow(self, game_id: str) -> None:
        """Send moves and chat as they happen. Resume after a database outage, with no repeats."""
        session, shown, had_rematch = self._session, set[int](), bool(self._game.rematch)
        while True:
            updates = self._site[GameFeed].follow(session.person, game_id, session.identify)
            try:
                async with aclosing(updates):
                    async for update in updates:
                        if update is None:
                            continue
                        # Names cannot contain brackets, so no message can pass for the server's.
                        chat = [f"[{x.name}] {x.text}" for x in update.chat if x.id not in shown]
                        shown.update(message.id for message in update.chat)
                        session.notify(*chat, *self._update(update.game))
                        if update.game.rematch and update.game.you is not None and not had_rematch:
                            await self.open_game(update.game.rematch)
                            return self._send(prompt=PROMPT)
                return None
            except NotSignedInError:
                return session.connection.hang_up("Your token has been revoked.")
            except InputError as error:
                return session.notify(as_sentence(error.cause))
            except EXPECTED_ERRORS:
                await asyncio.sleep(1)

    def _update(self, view: GameView) -> list[str]:
        """Keep a newer view of the open game, and return lines that say what has changed."""
        before = self.view
        if not before or before.id != view.id or before.revision >= view.revision:
            return []
        self.view = view
        return _describe_changes(before, view)


def _describe_changes(before: GameView, view: GameView) -> list[str]:
    news = []
    for index, line in enumerate(view.sheet):
        known = before.sheet[index] if index < len(before.sheet) else None
        news += [] if known else [plain_text.describe_line(view, line)]
        news += [] if known and known.ruling else plain_text.describe_ruling(view, line)
    same_turn = view.version == before.version
    for seat, (was, player) in enumerate(zip(before.players, view.players, strict=True)):
        if player.left and not was.left:
            news.append(f"{player.name} has left the game.")
        new_offer = player.offer if player.offer != was.offer else None
        if new_offer == "accept":
            news.append(f"{player.name} accepts the last play.")
        elif new_offer and seat == view.you:
            news.append("The others have been asked.")
        elif new_offer:
            news.append(f"{player.name} offers {_OFFERS[new_offer]}, or decline.")
        elif was.offer and not player.offer and same_turn and not view.rematch:
            news.append(f"The offer of {player.name} is off.")
    if not same_turn or view.paused != before.paused:
        shows_board = not view.live or view.you in (None, view.on_turn)
        news += (_board_with_scores(view) if shows_board else []) + _status_lines(view)
    return news


def _board_with_scores(view: GameView) -> list[str]:
    board = plain_text.format_board(view.rules.squares, view.board)
    scores = [
        f"{score}  {'' if view.rules.days else plain_text.format_time_left(view, seat)}"
        for seat, score in enumerate(plain_text.format_scores(view))
    ]
    width = max(map(len, board))
    rows = zip_longest(board, ["", *scores, "", f"Bag: {view.bag}"], fillvalue="")
    return [f"{left:{width}}   {right}".rstrip() for left, right in rows]


def _status_lines(view: GameView) -> list[str]:
    """Return the viewer's rack, and a line that says what the game is waiting for."""
    if not view.live:
        return [f"Game over. {plain_text.describe_outcome(view)}"]
    rack = [f"Rack: {tiles}"] if (tiles := plain_text.format_rack(view)) else []
    if view.paused:
        return [*rack, "The game is paused. To go on, type: resume"]
    if view.awaiting_acceptance and view.challengeable:
        return [*rack, "Your turn: that play went out, so accept or challenge."]
    if view.you != view.on_turn:
        return [*rack, f"{view.players[view.on_turn].name} is to move."]
    left = plain_text.format_time_left(view, view.on_turn)
    return [*rack, f"Your turn. You have {left}." if view.rules.days else "Your turn."]
