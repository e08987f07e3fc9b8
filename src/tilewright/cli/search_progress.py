"""Shows a search while it runs, and lets Ctrl-C stop it and keep the results so far."""

import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

from tilewright.cli import boards, output

Lines = Callable[[], list[str]]
_SECONDS_BETWEEN_LINES = 5
_SECONDS_BETWEEN_FRAMES = 0.15


@contextmanager
def stopped_by_ctrl_c() -> Iterator[Event]:
    """Make Ctrl-C set an event, and raise KeyboardInterrupt only once the block has finished.

    A second Ctrl-C interrupts at once.
    """
    stop = Event()

    def on_ctrl_c(*_: object) -> None:
        signal.signal(signal.SIGINT, usual)
        stop.set()

    usual = signal.getsignal(signal.SIGINT)
    if usual != signal.SIG_IGN:
        signal.signal(signal.SIGINT, on_ctrl_c)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, usual)
    if stop.is_set():
        raise KeyboardInterrupt


@contextmanager
def live_table(*, redraw: bool) -> Iterator[Callable[[Lines], None]]:
    """Yield a function that shows a search's results so far.

    In a terminal the table is redrawn in place. Elsewhere its first row is logged every few
    seconds.
    """
    shown = time.monotonic()

    def when_due(pause: float, show: Callable[[list[str]], None]) -> Callable[[Lines], None]:
        def update(lines: Lines) -> None:
            nonlocal shown
            if time.monotonic() > shown + pause:
                show(lines())
                shown = time.monotonic()

        return update

    if not (redraw and boards.in_colour() and sys.stdin.isatty()):
        yield when_due(
            _SECONDS_BETWEEN_LINES,
            lambda rows: output.notice(f"So far: {' '.join(rows[1].split()[1:])}"),
        )
        return
    from rich.live import Live
    from rich.text import Text

    with Live(console=output.console(), transient=True, auto_refresh=False) as live:

        def draw(rows: list[str]) -> None:
            text = "\n".join([*rows[:11], "Ctrl-C stops it."])
            live.update(Text(text, no_wrap=True), refresh=True)

        yield when_due(_SECONDS_BETWEEN_FRAMES, draw)
