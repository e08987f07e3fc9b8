"""One person's stay: who they are, and which part obeys each command."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial

from anyio.to_thread import run_sync
from pydantic import ValidationError

from tilewright.errors import InputError, unknown_name
from tilewright.site.core import rate_limits
from tilewright.site.core.errors import NotSignedInError
from tilewright.site.core.people import Person
from tilewright.site.core.site import Site
from tilewright.site.core.web.error_handlers import EXPECTED_ERRORS, describe_error
from tilewright.site.play.presence import Presence
from tilewright.site.telnet import designing
from tilewright.site.telnet.hall import Hall
from tilewright.site.telnet.help import help_on
from tilewright.site.telnet.line import LONGEST_LINE, Line
from tilewright.site.telnet.table import ACTIONS, AtTable, sentence

IDLE_SECONDS = {False: 600, True: 3600}  # by whether they have signed in
_FREE_COMMANDS, _SECONDS_A_COMMAND = 30, 0.1
_SHORT = {"co": "connect", "b": "board", "look": "board", "say": "talk", "kibitz": "talk"}
_SHORT |= {"?": "help", "exit": "quit", "ex": "exchange", "p": "place", "c": "commit"}


class Visit:
    def __init__(self, site: Site, line: Line, url: str) -> None:
        self.site, self.line, self.url = site, line, url
        self.person: Person | None = None
        self._secret, self._held, self._waits = "", ExitStack(), True
        self.table = table = AtTable(self)
        self.hall = hall = Hall(self)
        self._commands: dict[str, Callable[[str], Awaitable[None]]] = {
            "connect": self._connect,
            "help": self._help,
            "design": partial(designing.design, self),
            **{
                name: getattr(hall, name)
                for name in ("who", "tables", "newboard", "join", "watch", "leave")
            },
            **{
                name: getattr(table, name)
                for name in ("place", "commit", "undo", "exchange", "board")
            },
            **{name: getattr(table, name) for name in ("track", "time", "log", "talk")},
            **{name: partial(table.act, name) for name in ACTIONS},
        }

    @property
    def player(self) -> Person:
        if self.person is None:
            raise NotSignedInError("sign in first, with: connect TOKEN")
        return self.person

    def identify(self) -> Person | None:
        return self.site.credentials.authenticate("telnet", self._secret) if self._secret else None

    def interrupt(self, *lines: str) -> None:
        """News that comes while they may be typing."""
        if lines:
            self.line.say(*[""] * self._waits, *lines, prompt="> " * self._waits)

    async def run(self) -> None:
        self.line.say(*help_on("intro", self.url), prompt="> ")
        loop, ready_at = asyncio.get_running_loop(), 0.0
        try:
            while (typed := await self._next_line()) is not None:
                # A burst is served at once, and anything faster than that at a steady pace.
                ready_at = max(ready_at, loop.time() - _FREE_COMMANDS * _SECONDS_A_COMMAND)
                await asyncio.sleep(
                    max((ready_at := ready_at + _SECONDS_A_COMMAND) - loop.time(), 0)
                )
                self._waits = False
                if not await self._obey(typed):
                    break
                self._waits = True
                self.line.say(prompt="> ")
        finally:
            self.table.get_up()
            await self.hall.withdraw()
            self._held.close()

    async def _next_line(self) -> str | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(IDLE_SECONDS[bool(self.person)]):
                return await self.line.read()
        self.line.say("", "You have typed nothing for a long time. Your games are kept.")
        return None

    async def _obey(self, typed: str) -> bool:
        """Whether they stay."""
        text = typed.strip()
        name, _, rest = ("talk " + text[1:] if text.startswith('"') else text).partition(" ")
        name = _SHORT.get(name.lower(), name.lower())
        try:
            if self.person and not await run_sync(self.identify):
                self.line.say("Your token has been revoked.")
                return False
            if len(typed) > LONGEST_LINE:
                raise InputError(f"a line has at most {LONGEST_LINE} characters")
            if name in self._commands:
                await self._commands[name](rest.strip())
            elif name[:2].strip("0123456789") != name[:2] and rest:
                raise InputError(f"to see that play, type: place {text[:40]}")
            elif name.startswith("tw_"):
                raise InputError("type connect, and then your token")
            elif name not in ("", "quit"):
                raise unknown_name("command", name, list(self._commands), "Try: help")
        except ValidationError as error:
            first = error.errors()[0]
            wanted = first["msg"].removeprefix("Input ").split(", unable")[0]
            self.line.say(
                sentence(f"{first['loc'][-1]} {wanted.replace('valid integer', 'number')}")
            )
        except EXPECTED_ERRORS as error:
            self.line.say(sentence(describe_error(error)[1]))
        return name != "quit"

    async def _connect(self, rest: str) -> None:
        if self.person:
            raise InputError(f"you are connected already, as {self.person.name}")
        secret = rest.split()[-1] if rest else ""
        person = await run_sync(self.site.credentials.holder, "telnet", secret)
        if person is None:
            raise NotSignedInError(
                "that is not a telnet token. Never send a password here: make a token at "
                f"{self.url}/account"
            )
        self._held.enter_context(self.site.limits.holding(rate_limits.TELNET_LINES, person))
        self.table.get_up()
        self.person, self._secret = person, secret
        await run_sync(self.site[Presence].note_on_telnet, [person])
        self.line.say(f"Welcome, {person.name}.")
        await self.hall.tables("")

    async def _help(self, topic: str) -> None:
        topic = _SHORT.get(topic.lower(), topic.lower())
        self.line.say(*help_on(self._where() if topic == "here" else topic or "index", self.url))

    def _where(self) -> str:
        view = self.table.view
        if view:
            return "watch" if view.you is None else "play"
        return "tables" if self.person else "intro"
