"""One connection, as lines of text. Whatever it sends or fails to read, it costs only itself."""

import asyncio
import re
import sys
import time
from collections.abc import Callable, Coroutine
from typing import Any, cast

from telnetlib3.server_base import BaseServer

from tilewright.files.text import printable

LONGEST_LINE = 600
_BURST, _BYTES_A_SECOND = 16_384, 1024
_MOST_UNREAD = 256 * 1024
_END = re.compile(r"\r[\n\0]?|\n")
_RUBBED_OUT = re.compile("[^\b\x7f][\b\x7f]")


class Line(BaseServer):
    """It asks for no options, so every client edits its own line, and a bare socket works too."""

    def __init__(self, shell: Callable[["Line"], Coroutine[Any, Any, None]]) -> None:
        super().__init__(lambda *_: shell(self), encoding_errors="replace", force_binary=True)
        self._credit, self._credited_at = float(_BURST), time.monotonic()
        self._typed, self._after_return = "", False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._wire = cast(asyncio.Transport, transport)
        cast(Any, self.writer).compression = False  # or a few bytes could stand for a flood

    def data_received(self, data: bytes) -> None:
        now = time.monotonic()
        earned = _BYTES_A_SECOND * (now - self._credited_at)
        self._credit, self._credited_at = min(self._credit + earned, _BURST) - len(data), now
        if self._credit < 0 or self._wire.get_write_buffer_size() > _MOST_UNREAD:
            self.hang_up("That is more than anyone types. Goodbye.")
        else:
            super().data_received(data)

    def eof_received(self) -> Any:  # noqa: ANN401
        """A script that has sent all its commands still gets their answers."""
        cast(Any, self.reader).feed_eof()
        return True

    async def read(self) -> str | None:
        """None once it has closed. A line that is too long comes one character too long."""
        while not (end := _END.search(self._typed)):
            try:
                more = await cast(Any, self.reader).read(1024)
            except OSError:
                return None
            if not more:
                return None
            more = more[1:] if self._after_return and more[0] in "\n\0" else more
            self._typed, self._after_return = self._typed[: LONGEST_LINE + 1] + more, False
        line, self._typed = self._typed[: end.start()], self._typed[end.end() :]
        self._after_return = end[0] == "\r" and not self._typed
        while len(line) <= LONGEST_LINE and _RUBBED_OUT.search(line):
            line = _RUBBED_OUT.sub("", line)
        return None if self._wire.is_closing() else printable(line[: LONGEST_LINE + 1])

    def say(self, *lines: str, prompt: str = "") -> None:
        """All that is sent goes through here, where it loses any control character."""
        if self._wire.get_write_buffer_size() > _MOST_UNREAD:
            self._wire.abort()
        elif not self._wire.is_closing():
            text = "".join(f"{printable(line)}\r\n" for line in lines) + prompt
            cast(Any, self.writer).write(text)

    def hang_up(self, why: str) -> None:
        self.say(why)
        if self._wire.get_write_buffer_size():
            if sys.platform == "win32":  # its loop holds back any second write, read or not
                asyncio.get_running_loop().call_later(1, self._wire.abort)
            else:
                self._wire.abort()
        self._wire.close()
