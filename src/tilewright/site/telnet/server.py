"""Accepts telnet connections, on the web server's own loop."""

import asyncio
import socket
from contextlib import suppress

from anyio.to_thread import run_sync
from sqlalchemy.exc import SQLAlchemyError

from tilewright.site.core.site import Site
from tilewright.site.play.presence import Presence
from tilewright.site.telnet.line import Line
from tilewright.site.telnet.visit import Visit

MOST_LINES, MOST_STRANGERS = 1000, 100


class Telnet:
    def __init__(self, site: Site, listener: socket.socket, url: str) -> None:
        self._site, self._listener, self._url = site, listener, url
        self.visits: dict[Visit, asyncio.Task[None] | None] = {}

    async def start(self) -> None:
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(lambda: Line(self._serve), sock=self._listener)
        self._noting = loop.create_task(self._note_who_is_here())

    async def stop(self) -> None:
        self._server.close()
        self._noting.cancel()
        for visit in self.visits:
            visit.line.hang_up("The server is stopping. Your games are kept.")
        if running := [task for task in self.visits.values() if task]:
            await asyncio.wait(running, timeout=3)

    async def _serve(self, line: Line) -> None:
        """Strangers make room for each other, so that they cannot keep a player from signing in."""
        strangers = [visit for visit in self.visits if not visit.person]
        if len(strangers) >= MOST_STRANGERS:
            del self.visits[strangers[0]]
            strangers[0].line.hang_up("Too many are here who have not signed in. Goodbye.")
        if len(self.visits) >= MOST_LINES:
            return line.hang_up("The server is full. Try again later.")
        visit = Visit(self._site, line, self._url)
        self.visits[visit] = asyncio.current_task()
        try:
            return await visit.run()
        finally:
            self.visits.pop(visit, None)
            line.hang_up("Goodbye.")

    async def _note_who_is_here(self) -> None:
        while True:
            await asyncio.sleep(20)
            if here := [visit.person for visit in self.visits if visit.person]:
                with suppress(SQLAlchemyError, OSError):
                    await run_sync(self._site[Presence].note_on_telnet, here)
