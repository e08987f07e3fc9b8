"""What runs inside an engine process."""

import logging
import os
import signal
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from queue import SimpleQueue
from threading import Event, Thread
from typing import Any, Literal

from tilewright import progress
from tilewright.engine.engine import Engine
from tilewright.errors import InputError

WorkerMessage = tuple[Literal["report", "progress", "done", "refused", "failed"], Any]
STOP = "stop"
_SECONDS_BETWEEN_REPORTS = 0.2


@dataclass(frozen=True)
class TaskProgress:
    label: str
    done: float  # from 0 to 1


@dataclass(frozen=True)
class TaskContext:
    """The engine, threads, stop flag and reporting function that a task is given."""

    engine: Engine
    threads: int
    stop: Event
    report: Callable[[object], None]


def serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on
    logging.getLogger("tilewright").addHandler(logging.NullHandler())
    tasks: SimpleQueue[tuple[Callable[[TaskContext], object], int, Event]] = SimpleQueue()
    Thread(target=_listen, args=(pipe, tasks), daemon=True).start()
    engine = Engine()
    with suppress(OSError):
        while True:
            task, threads, stop = tasks.get()
            work = TaskContext(engine, threads, stop, lambda news: pipe.send(("report", news)))
            with progress.report_to(partial(_reporting_progress, pipe)):
                pipe.send(_run(task, work))


@contextmanager
def _reporting_progress(pipe: Connection, label: str, total: int) -> Iterator[progress.Advance]:
    done, sent_at = 0, 0.0

    def advance(amount: int) -> None:
        nonlocal done, sent_at
        done += amount
        if time.monotonic() > sent_at + _SECONDS_BETWEEN_REPORTS:
            pipe.send(("progress", TaskProgress(label, min(done / max(total, 1), 1))))
            sent_at = time.monotonic()

    advance(0)
    yield advance
    pipe.send(("progress", None))


def _run(task: Callable[[TaskContext], object], work: TaskContext) -> WorkerMessage:
    try:
        return "done", task(work)
    except InputError as error:
        return "refused", error
    except Exception:
        return "failed", traceback.format_exc()


def _listen(pipe: Connection, tasks: SimpleQueue[Any]) -> None:
    """Queue the server's tasks, and end this process when the server's end of the pipe closes."""
    stop = Event()
    try:
        while True:
            if (message := pipe.recv()) == STOP:
                stop.set()
            else:
                stop = Event()
                tasks.put((*message, stop))
    finally:
        os._exit(0)
