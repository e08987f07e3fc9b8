"""What runs inside the process that renders and sends one site.

Rendering a large event takes seconds, which would hold up the web server's own threads. This
process reads the database for itself, so the server sends it only what other features attach.
"""

import gc
import os
import signal
import sys
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import Empty, SimpleQueue
from threading import Thread
from typing import Any

import psutil

from tilewright.errors import InputError, UnreachableError
from tilewright.publishing.errors import ServerLoginError
from tilewright.publishing.mirror import IDLE_SECONDS, Mirror, MirrorUpdate
from tilewright.site.publishing.folders import check_folder
from tilewright.site.publishing.orders import PublishJob, PublishOrder


def serve(pipe: Connection) -> None:
    """Take a job, and answer each order with an update or an expected error.

    Any other failure is answered with its traceback, and ends the process.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to act on
    with suppress(psutil.Error, OSError):
        if sys.platform == "win32":
            psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
        else:
            os.nice(5)
    gc.set_threshold(200_000)  # A large site's pages are millions of objects with no cycles.
    messages: SimpleQueue[Any] = SimpleQueue()
    Thread(target=_listen, args=(pipe, messages), daemon=True).start()
    with suppress(OSError):  # The server has gone.
        try:
            _run(messages.get(), messages, pipe)
        except Exception:
            pipe.send(traceback.format_exc())


def _run(job: PublishJob, orders: SimpleQueue[PublishOrder], pipe: Connection) -> None:
    from tilewright.site.publishing.sources import SiteSource  # which the server has no need of

    source = SiteSource(job)
    mirror = Mirror(job.destination, job.login, source.identity)
    while True:
        try:
            order = orders.get(timeout=IDLE_SECONDS)
        except Empty:
            mirror.close()
            source.save_cache()
            order = orders.get()
        if order.rechecks:
            mirror.close()
        answer: MirrorUpdate | InputError | UnreachableError
        try:
            site = source.load(order)
            check_folder(job.destination, job.site_folder)  # A link may have been changed since.
            answer = mirror.publish(site, pauses=True)
        except InputError as error:
            answer = (ServerLoginError if isinstance(error, ServerLoginError) else InputError)(
                error.cause
            )
        except UnreachableError as error:
            answer = UnreachableError(str(error))
        pipe.send(answer)


def _listen(pipe: Connection, messages: SimpleQueue[Any]) -> None:
    """Queue the server's messages, and end this process when its end of the pipe closes."""
    try:
        while True:
            messages.put(pipe.recv())
    finally:
        os._exit(0)
