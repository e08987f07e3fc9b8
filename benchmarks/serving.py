"""Runs the site, and times its start. Everything is on loopback."""

import argparse
import os
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from timing import TILEWRIGHT, compare, seconds

# Only those that a warm start loads, so not Alembic, NumPy or Pillow.
LIBRARIES = (
    "argon2, fastapi, filelock, httptools, jinja2, prometheus_client, psutil, segno, sqlalchemy, "
    "typer, uvicorn, websockets, xxhash"
)


@contextmanager
def postgresql() -> Iterator[int]:
    """Start a PostgreSQL server with default settings for the site. Yield its process id."""
    sys.path.append(str(Path(__file__).parents[1] / "tests"))  # which know how to start one
    from daemons import Postgres

    with Postgres() as database:
        os.environ["TILEWRIGHT_DATABASE"] = database.url("benchmark")
        try:
            yield int((database.folder / "data" / "postmaster.pid").read_text().split()[0])
        finally:
            del os.environ["TILEWRIGHT_DATABASE"]


@contextmanager
def server() -> Iterator[tuple[subprocess.Popen, int, float]]:
    """Start the site. Yield its process, its port, and the seconds to its first page."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    started = time.perf_counter()
    command = [*TILEWRIGHT, "serve", f"--port={port}", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            while process.poll() is None:
                with suppress(OSError):
                    direct.open(f"http://127.0.0.1:{port}/").read()
                    break
                time.sleep(0.005)
            yield process, port, time.perf_counter() - started
        finally:
            process.terminate()


def first_page(options: argparse.Namespace) -> None:
    def start() -> float:
        with server() as (_, _, took):
            return 1000 * took

    start()
    imports = [sys.executable, "-c", f"import {LIBRARIES}"]
    label = "The first page of a warm start, beside importing its libraries"
    compare(label, start, lambda: 1000 * seconds(imports), 3 * options.rounds, "ms")


BENCHMARKS = (first_page,)
