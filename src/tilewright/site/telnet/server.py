"""Accepts telnet connections, on the web server's event loop."""

import asyncio
import socket
from contextlib import suppress

from anyio.to_thread import run_sync
from sqlalchemy.exc import SQLAlchemyError

from tilewright.site.core.site import Site
from tilewright.site.telnet.connection import TelnetConnection
from tilewright.site.telnet.session import TelnetSession
from tilewright.site.telnet.shell import TelnetShell
from tilewright.site.telnet.who import mark_connected

MAX_CONNECTIONS, MAX_ANONYMOUS = 1000, 100


class TelnetServer:
    def __init__(self, site: Site, listener: socket.socket, url: str) -> None:
        self._site, self._listener, self._url = site, listener, url
        self.sessions: dict[TelnetSession, asyncio.Task[None] | None] = {}

    async def start(self) -> None:
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(
            lambda: TelnetConnection(self._serve), sock=self._listener
        )
        self._recording = loop.create_task(self._record_who_is_connected())

    async def stop(self) -> None:
        self._server.close()
        self._recording.cancel()
        for session in self.sessions:
            session.connection.hang_up("The server is stopping. Your games are kept.")
        if running := [task for task in self.sessions.values() if task]:
            await asyncio.wait(running, timeout=3)

    async def _serve(self, connection: TelnetConnection) -> None:
        # The oldest anonymous client is dropped, so that such clients cannot lock players out.
        anonymous = [session for session in self.sessions if not session.person]
        if len(anonymous) >= MAX_ANONYMOUS:
            del self.sessions[anonymous[0]]
            anonymous[0].connection.hang_up("Too many are here who have not signed in. Goodbye.")
        if len(self.sessions) >= MAX_CONNECTIONS:
            return connection.hang_up("The server is full. Try again later.")
        session = TelnetSession(self._site, connection, self._url)
        self.sessions[session] = asyncio.current_task()
        try:
            return await TelnetShell(session).run()
        finally:
            self.sessions.pop(session, None)
            connection.hang_up("Goodbye.")

    async def _record_who_is_connected(self) -> None:
        while True:
            await asyncio.sleep(20)
            if connected := [session.person for session in self.sessions if session.person]:
                with suppress(SQLAlchemyError, OSError):
                    await run_sync(mark_connected, self._site, connected)
