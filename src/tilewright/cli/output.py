"""Prints for the commands: results on standard output, and everything else on standard error."""

import json
import logging
import os
import shutil
import sys
import textwrap
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING

from tilewright.files.text import printable
from tilewright.progress import Advance

if TYPE_CHECKING:
    from rich.console import Console

_SECONDS_BETWEEN_LINES = 10


@cache
def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def print_json(result: object) -> None:
    print(json.dumps(result), flush=True)


def say(text: str = "") -> None:
    """Print a line of results, without any control characters that a user's text may hold."""
    print(printable(text))


def print_result(as_json: bool, data: object, text: str) -> None:
    """Print a command's result: `data` as JSON if that was asked for, and otherwise `text`."""
    if as_json:
        print_json(data)
    else:
        say(text)


def wrote(file: str | os.PathLike[str], as_json: bool, advice: str = "") -> None:
    """Tell the user which file was written."""
    shown = os.path.abspath(file) if str(file) == "." else file
    print_result(as_json, {"file": os.fspath(file)}, f"Wrote {shown}. {advice}".rstrip())


def say_apart(text: str) -> None:
    print(f"\n{printable(text)}")


def say_wrapped(text: str, indent: int = 0) -> None:
    width = min(shutil.get_terminal_size((100, 0)).columns, 100)
    lines = textwrap.wrap(printable(text), max(width - indent, 20), break_long_words=False)
    print("\n".join(" " * indent + line for line in lines))


def table_lines(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    """Lay out a table as lines of text. A heading that starts with > aligns its column right."""
    cells = [[name.lstrip(">") for name in headings]]
    cells += ([printable(str(cell)) for cell in row] for row in rows)
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    sides = (">" if name.startswith(">") else "<" for name in headings)
    formats = [f"{side}{width}" for side, width in zip(sides, widths, strict=True)]
    return ["  ".join(map(format, row, formats)).rstrip() for row in cells]


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print("\n".join(table_lines(headings, rows)))


def notice(text: str) -> None:
    """Print a line on standard error."""
    print(printable(text), file=sys.stderr, flush=True)


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        notice(f"Warning: {warning}")


def print_error(text: str) -> None:
    notice(f"tilewright: {text}")


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # a log on a full disk must not stop the work that reports to it
            _notice_once(record.getMessage())


_notice_once = cache(notice)


def show_notices() -> None:
    logging.getLogger("tilewright").addHandler(_Notices())
    # Dask logs a traceback for failures that are reported in a line anyway.
    if not os.environ.get("TILEWRIGHT_DEBUG"):
        for name in ("client", "batched", "comm.tcp", "core"):
            logging.getLogger(f"distributed.{name}").disabled = True


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Advance]:
    if not sys.stderr.isatty():
        yield _progress_lines(label, total)
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        refresh_per_second=4,
    ) as bar:
        task = bar.add_task(printable(label), total=total)
        yield lambda amount: bar.advance(task, amount)


def _progress_lines(label: str, total: int) -> Advance:
    """Report progress as a line every few seconds, for a log that cannot show a bar."""
    done, shown = 0, time.monotonic()

    def advance(amount: int) -> None:
        nonlocal done, shown
        done += amount
        if time.monotonic() - shown > _SECONDS_BETWEEN_LINES:
            shown = time.monotonic()
            notice(f"{label}: {done / total:.0%}")

    return advance
