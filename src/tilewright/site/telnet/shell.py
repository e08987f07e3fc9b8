"""Reads a telnet client's commands, and passes each to its handler."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial

from anyio.to_thread import run_sync
from pydantic import ValidationError

from tilewright.errors import InputError, unknown_name
from tilewright.site.core import rate_limits
from tilewright.site.core.errors import NotSignedInError
from tilewright.site.core.web.error_handlers import EXPECTED_ERRORS, describe_error
from tilewright.site.telnet.connection import MAX_LINE_LENGTH
from tilewright.site.telnet.design_command import design_command
from tilewright.site.telnet.game_commands import GameCommands
from tilewright.site.telnet.help import help_page
from tilewright.site.telnet.lobby_commands import LobbyCommands
from tilewright.site.telnet.session import PROMPT, TelnetSession, as_sentence
from tilewright.site.telnet.who import mark_connected

IDLE_SECONDS = {False: 600, True: 3600}  # by whether the client has signed in
_CONNECTIONS = rate_limits.RateLimit("telnet connections", 5)
_BURST_OF_COMMANDS, _SECONDS_PER_COMMAND = 30, 0.1
_ALIASES = {"co": "connect", "b": "board", "look": "board", "say": "talk", "kibitz": "talk"}
_ALIASES |= {"?": "help", "exit": "quit", "ex": "exchange", "p": "place", "c": "commit"}
_LOBBY_COMMANDS = "who", "tables", "newboard", "join", "watch", "leave"
_GAME_COMMANDS = "place", "commit", "undo", "exchange", "board", "track", "time", "log", "talk"
_ACTIONS = "pass", "challenge", "accept", "resign", "pause", "resume", "agree", "rematch", "decline"


class TelnetShell:
    def __init__(self, session: TelnetSession) -> None:
        self.session, self._send, self._cleanup = session, session.connection.send, ExitStack()
        self._game = GameCommands(session)
        self._lobby = LobbyCommands(session, self._game)
        self._commands: dict[str, Callable[[str], Awaitable[None]]] = {
            "connect": self._connect,
            "help": self._help,
            "design": partial(design_command, session),
            **{name: getattr(self._lobby, name) for name in _LOBBY_COMMANDS},
            **{name: getattr(self._game, name) for name in _GAME_COMMANDS},
            **{name: partial(self._game.act, name) for name in _ACTIONS},
        }

    async def run(self) -> None:
        """Serve commands until the client quits, disconnects or stays idle for too long."""
        self._send(*help_page("intro", self.session.url), prompt=PROMPT)
        loop, ready_at = asyncio.get_running_loop(), 0.0
        try:
            while (typed := await self._read_line()) is not None:
                # A burst of commands is served at once, and any more are slowed to a steady pace.
                earliest = loop.time() - _BURST_OF_COMMANDS * _SECONDS_PER_COMMAND
                ready_at = max(ready_at, earliest) + _SECONDS_PER_COMMAND
                await asyncio.sleep(max(ready_at - loop.time(), 0))
                self.session.is_at_prompt = False
                if not await self._run_command(typed):
                    break
                self.session.is_at_prompt = True
                self._send(prompt=PROMPT)
        finally:
            self._game.close_game()
            await self._lobby.withdraw_seek()
            self._cleanup.close()

    async def _read_line(self) -> str | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(IDLE_SECONDS[bool(self.session.person)]):
                return await self.session.connection.read_line()
        self._send("", "You have typed nothing for a long time. Your games are kept.")
        return None

    async def _run_command(self, typed: str) -> bool:
        """Run one line, or say what is wrong with it. Return whether the session goes on."""
        text = typed.strip()
        name, _, rest = ("talk " + text[1:] if text.startswith('"') else text).partition(" ")
        name = _ALIASES.get(name.lower(), name.lower())
        try:
            if self.session.person and not await run_sync(self.session.identify):
                self._send("Your token has been revoked.")
                return False
            if len(typed) > MAX_LINE_LENGTH:
                raise InputError(f"a line has at most {MAX_LINE_LENGTH} characters")
            if name in self._commands:
                await self._commands[name](rest.strip())
            elif rest and re.match(".?[0-9]", name):  # a square, such as 8d or d8
                raise InputError(f"to see that play, type: place {text[:40]}")
            elif name.startswith("tw_"):
                raise InputError("type connect, and then your token")
            elif name not in ("", "quit"):
                raise unknown_name("command", name, list(self._commands), "Try: help")
        except ValidationError as error:
            first = error.errors()[0]
            why = " should be a number" if first["type"] == "int_parsing" else f": {first['msg']}"
            self._send(as_sentence(f"{first['loc'][-1]}{why}"))
        except EXPECTED_ERRORS as error:
            self._send(as_sentence(describe_error(error)[1]))
        return name != "quit"

    async def _connect(self, rest: str) -> None:
        session, site = self.session, self.session.site
        if session.person:
            raise InputError(f"you are connected already, as {session.person.name}")
        token = rest.split()[-1] if rest else ""
        person = await run_sync(site.credentials.authenticate, "telnet", token)
        if person is None:
            raise NotSignedInError(
                "that is not a telnet token. Never send a password here: make a token at "
                f"{session.url}/account"
            )
        self._cleanup.enter_context(site.limits.holding(_CONNECTIONS, person))
        self._game.close_game()
        session.person, session.token = person, token
        await run_sync(mark_connected, site, [person])
        self._send(f"Welcome, {person.name}.")
        await self._lobby.tables("")

    async def _help(self, topic: str) -> None:
        topic, view = _ALIASES.get(topic.lower(), topic.lower()), self._game.view
        if topic == "here" and view:
            topic = "watch" if view.you is None else "play"
        elif topic == "here":
            topic = "tables" if self.session.person else "intro"
        self._send(*help_page(topic or "index", self.session.url))
