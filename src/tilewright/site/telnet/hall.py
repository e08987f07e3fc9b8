"""Finding a game: who is here, the tables, and opening a new one."""

import asyncio
import shlex
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from anyio.to_thread import run_sync

from tilewright.engine.levels import LEVELS
from tilewright.errors import InputError, MalformedError, unknown_name
from tilewright.site.core.web.error_handlers import EXPECTED_ERRORS
from tilewright.site.core.web.thread_pools import SLOW_POOL
from tilewright.site.play.listings import Listed
from tilewright.site.play.lobby import Lobby, Seek
from tilewright.site.play.presence import Presence
from tilewright.site.play.terms import Terms
from tilewright.site.telnet.designing import own_design
from tilewright.site.telnet.table import sentence
from tilewright.wording import join_names, pluralize

if TYPE_CHECKING:
    from tilewright.site.telnet.visit import Visit

_ROBOT = "robot"
_SETTINGS = {
    name.replace("word_list", "words").replace("_limit", ""): name for name in Terms.model_fields
}


class Hall:
    def __init__(self, visit: "Visit") -> None:
        self._visit, self._site, self._line = visit, visit.site, visit.line
        self._numbered: list[Seek | Listed | str] = [_ROBOT]
        self._waiting: tuple[Seek, asyncio.Task[None]] | None = None

    async def who(self, _: str) -> None:
        here = await run_sync(self._site[Presence].everyone)
        lines = [f"  {name:32}{where}" for name, where in here.items()]
        self._line.say(*lines, f"  {'The robot':32}always here: {', '.join(LEVELS)}")

    async def tables(self, _: str) -> None:
        lobby = await run_sync(self._site[Lobby].view, self._visit.person)
        self._numbered = [_ROBOT, *lobby.your_games, *lobby.seeks, *lobby.other_games]
        lines = (f"{n:>3}  {_about(one)}" for n, one in enumerate(self._numbered, 1))
        self._line.say(*lines, "Type join or watch with a number, or newboard.")

    async def newboard(self, rest: str) -> None:
        person, robots, settings, is_listed = self._visit.player, [], {}, True
        for word in _words(rest):
            name, has_value, value = word.partition("=")
            if has_value and name.lower() in _SETTINGS:
                settings[_SETTINGS[name.lower()]] = value
            elif word.lower() in (_ROBOT, *LEVELS):
                robots.append(word.lower())
            elif word.lower() in ("rated", "private"):
                is_listed &= word.lower() == "rated"
                settings |= {"rated": "true"} if word.lower() == "rated" else {}
            else:
                raise unknown_name("setting", name, [*_SETTINGS, *LEVELS], "Try: help newboard")
        robots = [level for level in robots if level != _ROBOT] or ["casual"] * len(robots)
        if "design" in settings:
            with suppress(InputError):  # it may be the id of someone else's
                settings["design"] = (await own_design(self._visit, settings["design"])).id or ""
        terms = Terms.model_validate({"players": max(len(robots) + 1, 2)} | settings)
        await self._await(
            await SLOW_POOL.run(
                partial(self._site[Lobby].offer, person, terms, robots, is_listed=is_listed)
            )
        )

    async def join(self, which: str) -> None:
        chosen = self._chosen(which)
        if chosen == _ROBOT:
            await self.newboard(_ROBOT)
        elif isinstance(chosen, Seek) or ("/games/" not in which and isinstance(chosen, str)):
            id = chosen if isinstance(chosen, str) else chosen.id
            await self._await(await self._site[Lobby].take_up(self._visit.player, id))
        else:
            await self.watch(which)

    async def watch(self, which: str) -> None:
        chosen = self._chosen(which)
        if isinstance(chosen, Seek) or chosen == _ROBOT:
            raise InputError(f"that game has not begun. To play in it, type: join {which}")
        await self._visit.table.sit_down(chosen if isinstance(chosen, str) else chosen.id)

    async def leave(self, _: str) -> None:
        view = self._visit.table.view
        self._visit.table.get_up()
        await self.withdraw()
        if view and view.live and view.you is not None:
            self._line.say("Your game goes on, and so does your clock.")
        await self.tables("")

    async def withdraw(self) -> None:
        """An offer of correspondence stands without them."""
        if self._waiting:
            (seek, task), self._waiting = self._waiting, None
            task.cancel()
            with suppress(*EXPECTED_ERRORS):
                if not seek.terms.days:
                    await run_sync(self._site[Lobby].withdraw, self._visit.player, seek.id)

    async def _await(self, seek: Seek) -> None:
        if self._waiting and self._waiting[0].id != seek.id:
            await self.withdraw()
        if seek.game:
            await self._visit.table.sit_down(seek.game)
            return
        link = f"{self._visit.url}/invitations/{seek.id}"
        self._line.say("Waiting for players, who can join by telnet or at", link)
        self._waiting = self._waiting or (seek, asyncio.create_task(self._wait(seek)))

    async def _wait(self, seek: Seek) -> None:
        while not seek.game:
            try:
                seek = await self._site[Lobby].when_taken(self._visit.person, seek.id, 20)
            except InputError as error:
                self._waiting = None
                return self._visit.interrupt(sentence(error.cause))
            except EXPECTED_ERRORS:
                await asyncio.sleep(1)
        self._waiting = None
        with suppress(*EXPECTED_ERRORS):
            await self._visit.table.sit_down(seek.game)
        return self._line.say(prompt="> ")

    def _chosen(self, which: str) -> Seek | Listed | str:
        """By its number in the last list, its id, or its link."""
        if which.lower() == _ROBOT or len(which) > 10:
            return which.lower().rsplit("/", 1)[-1]
        if not (which.isdecimal() and 0 < int(which) <= len(self._numbered)):
            raise InputError("give a table's number. To see them, type: tables")
        return self._numbered[int(which) - 1]


def _words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError:
        raise MalformedError("a quotation mark is not closed") from None


def _about(one: Seek | Listed | str) -> str:
    if isinstance(one, str):
        return "The robot, which is always ready to play"
    if isinstance(one, Listed):
        awaits = any(side.you and side.on_turn for side in one.players)
        return ", ".join(f"{x.name} {x.score}" for x in one.players) + "  (your turn)" * awaits
    terms = one.terms
    clock = (
        f"{pluralize(terms.days, 'day')} a move"
        if terms.days
        else f"{terms.minutes} minutes"
        if terms.minutes
        else "no clock"
    )
    about = [
        terms.word_list,
        clock,
        f"challenge {terms.challenge}",
        one.design or terms.board,
        "rated" * terms.rated,
    ]
    who = f"{join_names([one.name, *one.joined])}, wanting a game for {terms.players}"
    return f"{who}: {', '.join(filter(None, about))}"
