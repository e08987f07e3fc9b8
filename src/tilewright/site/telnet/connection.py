"""A telnet connection that reads and writes lines. A client that floods or stalls is dropped."""

import asyncio
import re
import sys
import time
from collections.abc import Callable, Coroutine
from typing import Any, cast

from telnetlib3.server_base import BaseServer

from tilewright.files.text import printable

MAX_LINE_LENGTH = 600
_BURST, _BYTES_A_SECOND = 16_384, 1024
_MAX_UNREAD = 256 * 1024
_LINE_END = re.compile(r"\r[\n\0]?|\n")
_BACKSPACED = re.compile("[^\b\x7f][\b\x7f]")


class TelnetConnection(BaseServer):
    """A connection with no telnet negotiation, so clients edit lines and raw sockets work too."""

    def __init__(self, shell: Callable[["TelnetConnection"], Coroutine[Any, Any, None]]) -> None:
        super().__init__(lambda *_: shell(self), encoding_errors="replace", force_binary=True)
        self._credit, self._credited_at = float(_BURST), time.monotonic()
        self._pending, self._after_return = "", False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._socket = cast(asyncio.Transport, transport)
        cast(Any, self.writer).compression = False  # compressed input could get past the rate limit

    def data_received(self, data: bytes) -> None:
        now = time.monotonic()
        earned = _BYTES_A_SECOND * (now - self._credited_at)
        self._credit, self._credited_at = min(self._credit + earned, _BURST) - len(data), now
        if self._credit < 0 or self._socket.get_write_buffer_size() > _MAX_UNREAD:
            self.hang_up("That is more than anyone types. Goodbye.")
        else:
            super().data_received(data)

    def eof_received(self) -> Any:  # noqa: ANN401
        """Stay open for writing, so that a script which has sent all its commands gets answers."""
        cast(Any, self.reader).feed_eof()
        return True

    async def read_line(self) -> str | None:
        """Return the next line, or None once closed. Cut long lines to `MAX_LINE_LENGTH` + 1."""
        while not (end := _LINE_END.search(self._pending)):
            try:
                more = await cast(Any, self.reader).read(1024)
            except OSError:
                return None
            if not more:
                return None
            more = more[1:] if self._after_return and more[0] in "\n\0" else more
            self._pending, self._after_return = self._pending[: MAX_LINE_LENGTH + 1] + more, False
        line, self._pending = self._pending[: end.start()], self._pending[end.end() :]
        self._after_return = end[0] == "\r" and not self._pending
        while len(line) <= MAX_LINE_LENGTH and _BACKSPACED.search(line):
            line = _BACKSPACED.sub("", line)
        return None if self._socket.is_closing() else printable(line[: MAX_LINE_LENGTH + 1])

    def send(self, *lines: str, prompt: str = "") -> None:
        """Send lines with their control characters removed. All output must go through here."""
        if self._socket.get_write_buffer_size() > _MAX_UNREAD:
            self._socket.abort()
        elif not self._socket.is_closing():
            text = "".join(f"{printable(line)}\r\n" for line in lines) + prompt
            cast(Any, self.writer).write(text)

    def hang_up(self, why: str) -> None:
        self.send(why)
        if self._socket.get_write_buffer_size():
            if sys.platform == "win32":  # Windows' event loop buffers every second write
                asyncio.get_running_loop().call_later(1, self._socket.abort)
            else:
                self._socket.abort()
        self._socket.close()
