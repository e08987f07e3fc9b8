"""Reads a line from the player. In a terminal, the clock ticks and the score shows as they type."""

import sys
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from tilewright.files.text import printable

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

_MAX_LINE_LENGTH = 10_000


class Keyboard:
    """One player's input line. Each player has their own, so that history shows no other rack."""

    def ask(
        self,
        prompt: Callable[[], str],
        preview: Callable[[str], str] | None = None,
        time_is_up: Callable[[], bool] = lambda: False,
    ) -> str:
        """Read a line. Return an empty one if time runs out, and raise EOFError if input ends."""
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            print(printable(prompt()), end="", flush=True)
            line = sys.stdin.buffer.readline(_MAX_LINE_LENGTH).decode(errors="replace")
            print(printable(line.rstrip()))
            if not line:
                raise EOFError
            return line
        session = self._session

        def message() -> str:
            if time_is_up() and session.app.is_running and not session.app.is_done:
                session.app.exit(result="")
            return printable(prompt())

        def beside() -> str:
            return printable(preview(session.default_buffer.text)) if preview else ""

        return session.prompt(message, rprompt=beside, refresh_interval=0.25)

    @cached_property
    def _session(self) -> "PromptSession[str]":
        from prompt_toolkit import PromptSession

        return PromptSession(reserve_space_for_menu=0)
