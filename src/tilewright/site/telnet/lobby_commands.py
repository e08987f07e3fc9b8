"""The telnet commands for finding, offering and joining games. Each takes the rest of its line."""

import asyncio
import shlex
from contextlib import suppress
from functools import partial

from anyio.to_thread import run_sync

from tilewright.engine.levels import LEVELS
from tilewright.errors import InputError, MalformedError, unknown_name
from tilewright.site.core.web.error_handlers import EXPECTED_ERRORS
from tilewright.site.core.web.thread_pools import SLOW_POOL
from tilewright.site.play.lobby import Lobby
from tilewright.site.play.schemas import GameSummary, GameTerms, SeekView
from tilewright.site.telnet.design_command import find_own_design
from tilewright.site.telnet.game_commands import GameCommands
from tilewright.site.telnet.session import PROMPT, TelnetSession, as_sentence
from tilewright.site.telnet.who import list_present
from tilewright.wording import join_names, pluralize

_ROBOT = "robot"
_SHORT_NAMES = {"word_list": "words", "overtime_limit": "overtime"}
_SETTINGS = {_SHORT_NAMES.get(name, name): name for name in GameTerms.model_fields}
_Listing = SeekView | GameSummary | str  # a string is "robot", or the id of a seek or a game


class LobbyCommands:
    def __init__(self, session: TelnetSession, game: GameCommands) -> None:
        self._session, self._game = session, game
        self._lobby, self._send = session.site[Lobby], session.connection.send
        self._numbered: list[_Listing] = [_ROBOT]
        self._waiting: tuple[SeekView, asyncio.Task[None]] | None = None

    async def who(self, _: str) -> None:
        present = await run_sync(list_present, self._session.site)
        lines = [f"  {name:32}{place}" for name, place in present]
        self._send(*lines, f"  {'The robot':32}always here: {', '.join(LEVELS)}")

    async def tables(self, _: str) -> None:
        lobby = await run_sync(self._lobby.view, self._session.person)
        self._numbered = [_ROBOT, *lobby.your_games, *lobby.seeks, *lobby.other_games]
        lines = (f"{n:>3}  {_describe(listing)}" for n, listing in enumerate(self._numbered, 1))
        self._send(*lines, "Type join or watch with a number, or newboard.")

    async def newboard(self, rest: str) -> None:
        person, robots, settings, is_listed = self._session.require_person(), [], {}, True
        for word in _split_words(rest):
            name, has_value, value = word.partition("=")
            if has_value and name.lower() in _SETTINGS:
                settings[_SETTINGS[name.lower()]] = value
            elif word.lower() in (_ROBOT, *LEVELS):
                robots.append(word.lower())
            elif word.lower() == "rated":
                settings["rated"] = "true"
            elif word.lower() == "private":
                is_listed = False
            else:
                raise unknown_name("setting", name, [*_SETTINGS, *LEVELS], "Try: help newboard")
        robots = [level for level in robots if level != _ROBOT] or ["casual"] * len(robots)
        if design := settings.get("design"):
            with suppress(InputError):  # it may be the id of someone else's design
                settings["design"] = (await find_own_design(self._session, design)).id or ""
        terms = GameTerms.model_validate({"players": max(len(robots) + 1, 2)} | settings)
        create = partial(self._lobby.create_seek, person, terms, robots, is_listed)
        await self._enter_or_wait(await SLOW_POOL.run(create))

    async def join(self, which: str) -> None:
        chosen = self._look_up(which)
        if chosen == _ROBOT:
            await self.newboard(_ROBOT)
        elif isinstance(chosen, SeekView) or ("/games/" not in which and isinstance(chosen, str)):
            person, id = self._session.require_person(), _id_of(chosen)
            await self._enter_or_wait(await self._lobby.accept_seek(person, id))
        else:
            await self.watch(which)

    async def watch(self, which: str) -> None:
        chosen = self._look_up(which)
        if isinstance(chosen, SeekView) or chosen == _ROBOT:
            raise InputError(f"that game has not begun. To play in it, type: join {which}")
        await self._game.open_game(_id_of(chosen))

    async def leave(self, _: str) -> None:
        view = self._game.view
        self._game.close_game()
        await self.withdraw_seek()
        if view and view.live and view.you is not None:
            self._send("Your game goes on, and so does your clock.")
        await self.tables("")

    async def withdraw_seek(self) -> None:
        """Stop waiting for a seek, and withdraw it unless it is for a game by correspondence."""
        if self._waiting:
            (seek, task), self._waiting = self._waiting, None
            task.cancel()
            if not seek.terms.days:
                with suppress(*EXPECTED_ERRORS):
                    person = self._session.require_person()
                    await run_sync(self._lobby.withdraw_seek, person, seek.id)

    async def _enter_or_wait(self, seek: SeekView) -> None:
        """Open a seek's game if it has begun, and otherwise wait for it in the background."""
        if self._waiting and self._waiting[0].id != seek.id:
            await self.withdraw_seek()
        if seek.game:
            await self._game.open_game(seek.game)
            return
        link = f"{self._session.url}/invitations/{seek.id}"
        self._send("Waiting for players, who can join by telnet or at", link)
        self._waiting = self._waiting or (seek, asyncio.create_task(self._wait_for_game(seek)))

    async def _wait_for_game(self, seek: SeekView) -> None:
        while not seek.game:
            try:
                seek = await self._lobby.wait_for_seek(self._session.person, seek.id, 20)
            except InputError as error:
                self._waiting = None
                return self._session.notify(as_sentence(error.cause))
            except EXPECTED_ERRORS:
                await asyncio.sleep(1)
        self._waiting = None
        with suppress(*EXPECTED_ERRORS):
            await self._game.open_game(seek.game)
        return self._send(prompt=PROMPT)

    def _look_up(self, which: str) -> _Listing:
        """Return the seek or game that the user named, by its number in `tables`, id or link."""
        if which.lower() == _ROBOT or len(which) > 10:
            return which.lower().rsplit("/", 1)[-1]
        if not (which.isdecimal() and 0 < int(which) <= len(self._numbered)):
            raise InputError("give a table's number. To see them, type: tables")
        return self._numbered[int(which) - 1]


def _id_of(listing: _Listing) -> str:
    return listing if isinstance(listing, str) else listing.id


def _split_words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:
        raise MalformedError("a quotation mark is not closed") from None


def _describe(listing: _Listing) -> str:
    if isinstance(listing, str):
        return "The robot, which is always ready to play"
    if isinstance(listing, GameSummary):
        scores = ", ".join(f"{player.name} {player.score}" for player in listing.players)
        return f"{scores}  (your turn)" if listing.is_your_turn else scores
    terms = listing.terms
    clock = f"{terms.minutes} minutes" if terms.minutes else "no clock"
    clock = f"{pluralize(terms.days, 'day')} a move" if terms.days else clock
    details = [terms.word_list, clock, f"challenge {terms.challenge}"]
    details += [listing.design or terms.board, "rated" if terms.rated else ""]
    who = f"{join_names([listing.name, *listing.joined])}, wanting a game for {terms.players}"
    return f"{who}: {', '.join(filter(None, details))}"
