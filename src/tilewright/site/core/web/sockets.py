"""Sends a stream of updates over a WebSocket. Clients send their actions to the API instead."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing, suppress

import anyio
from fastapi import WebSocket, WebSocketDisconnect

from tilewright.site.core.people import Person
from tilewright.site.core.schemas import View
from tilewright.site.core.web.auth import authenticate
from tilewright.site.core.web.error_handlers import EXPECTED_ERRORS, describe_error

_SECONDS_TO_TAKE_NEWS = 30
_GOING_AWAY, _NOT_UNDERSTOOD = 1001, 1003


async def stream_updates(
    socket: WebSocket, source: Callable[[Person | None], AsyncGenerator[View | str | None]]
) -> None:
    """Send each view from `source`, which may give it as JSON already, or None for a heartbeat.

    An error closes the socket with 4000 plus its HTTP status.
    """

    async def close(code: int, reason: str) -> None:
        with suppress(RuntimeError, WebSocketDisconnect):
            await socket.close(code, reason.encode()[:120].decode(errors="ignore"))
        tasks.cancel_scope.cancel()

    async def tell() -> None:
        try:
            async with aclosing(source(authenticate(socket))) as news:
                async for piece in news:
                    too_slow = loop.call_later(_SECONDS_TO_TAKE_NEWS, tasks.cancel_scope.cancel)
                    json = piece.model_dump_json() if isinstance(piece, View) else piece
                    await socket.send_text(json or "{}")
                    too_slow.cancel()
        except (WebSocketDisconnect, RuntimeError):
            tasks.cancel_scope.cancel()
        except EXPECTED_ERRORS as error:
            status, cause = describe_error(error)
            await close(4000 + status, cause)
        else:
            await close(_GOING_AWAY, "the server is stopping")

    async def listen() -> None:
        if (await socket.receive())["type"] == "websocket.receive":
            await close(_NOT_UNDERSTOOD, "this socket only tells. Send actions to the API")
        tasks.cancel_scope.cancel()

    loop = asyncio.get_running_loop()
    await socket.accept()
    async with anyio.create_task_group() as tasks:
        # This way round, since a child task that is cancelled leaves all that it held in a cycle.
        tasks.start_soon(listen)
        await tell()
