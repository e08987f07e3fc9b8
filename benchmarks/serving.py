"""The site under load, and how soon it starts. Everything is on loopback."""

import argparse
import asyncio
import gc
import json
import random
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from statistics import median, quantiles
from typing import Any

import psutil
from timing import TILEWRIGHT, compare, seconds
from websockets.asyncio.client import connect

from tilewright import Engine, Position
from tilewright.files.home import data_folder
from tilewright.services.accounts.keys import issue
from tilewright.services.accounts.people import add_person
from tilewright.services.site import Site

GAMES, SECONDS_A_MOVE = 200, 2
SECONDS = 330
SIMULATED = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 ADEGOUW/ 0/10 0"
# Only those that a warm start loads, so not Alembic, NumPy or Pillow.
LIBRARIES = (
    "argon2, fastapi, filelock, httptools, jinja2, psutil, segno, sqlalchemy, typer, uvicorn, "
    "websockets, xxhash"
)


@contextmanager
def server() -> Iterator[tuple[subprocess.Popen, int, float]]:
    """The process, its port, and the seconds that it took to serve the home page."""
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


class Member:
    """A bare HTTP client: a fuller one would take more of the two cores than the server does."""

    def __init__(self, port: int, cookie: str) -> None:
        self.port, self.cookie = port, cookie
        self._line: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def post(self, path: str, body: object = None) -> Any:  # noqa: ANN401
        self._line = self._line or await asyncio.open_connection("127.0.0.1", self.port)
        (reader, writer), content = self._line, json.dumps(body)
        writer.write(
            f"POST /api{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {self.cookie}\r\n"
            "X-Tilewright: 1\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n{content}".encode()
        )
        status, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = dict(line.split(": ", 1) for line in lines)
        answer = await reader.readexactly(int(headers["content-length"]))
        if not status.split()[1].startswith("2"):
            raise RuntimeError(f"{path}: {status} {answer!r}")
        return json.loads(answer)


class Seat:
    """A player's browser: it hears of the game by its socket."""

    def __init__(self, member: Member, game: str) -> None:
        self.member, self._news, self._heard = member, "", asyncio.Event()
        self.listening = asyncio.create_task(self._listen(game))

    async def view(self, version: int) -> dict[str, Any]:
        while not self._news or (game := json.loads(self._news)["game"])["version"] < version:
            await asyncio.wait_for(self._heard.wait(), 30)
            self._heard.clear()
        return game

    async def _listen(self, game: str) -> None:
        address = f"ws://127.0.0.1:{self.member.port}/api/games/{game}/socket"
        headers = {"Cookie": self.member.cookie}
        async with connect(address, additional_headers=headers, proxy=None) as line:
            async for self._news in line:
                self._heard.set()


async def play_on(members: list[Member], engine: Engine, begin: float, took: list[float]) -> int:
    """One table, with a new game as each ends. It returns how many it finished."""
    due, finished = begin, 0
    while due < begin + SECONDS:
        seek = await members[0].post("/seeks", {"terms": {"rated": True}})
        game = (await members[1].post(f"/seeks/{seek['id']}/accept"))["game"]
        seats = [Seat(member, game) for member in members]
        view = await seats[0].view(1)
        seats = seats[::-1] if view["you"] else seats
        while view["live"] and due < begin + SECONDS:
            await asyncio.sleep(due - time.perf_counter())
            seat = seats[view["on_turn"]]
            view = await seat.view(view["version"])
            best = (
                "-"
                if view["awaiting_acceptance"]
                else engine.best(Position.from_cgp(view["cgp"])).move
            )
            action = {"action": "move", "move": str(best), "version": view["version"]}
            sent = time.perf_counter()
            view = await seat.member.post(
                f"/games/{game}/actions", action | {"request_id": f"{sent}"}
            )
            took.append(time.perf_counter() - sent)
            due += SECONDS_A_MOVE
        finished += not view["live"]
        for seat in seats:
            seat.listening.cancel()
    return finished


async def load(process: psutil.Process, port: int, cookies: list[str]) -> None:
    engine, chance, took, memory, rollouts = Engine(), random.Random(1), [], [], []
    engine.best(Position.from_cgp(SIMULATED))
    analyst, *members = [Member(port, cookie) for cookie in cookies]

    async def simulate() -> None:
        while True:
            found = await analyst.post(
                "/analysis/search", {"at": {"cgp": SIMULATED}, "seconds": 20}
            )
            rollouts.append(sum(move["iterations"] for move in found["moves"]))

    async def weigh() -> None:
        while True:
            memory.append(sum(one.memory_info().rss for one in (process, *process.children())))
            await asyncio.sleep(1)

    beside = [asyncio.create_task(simulate()), asyncio.create_task(weigh())]
    gc.disable()  # a pause of the benchmark's own would be charged to the server
    begin, busy = time.perf_counter() + 8, sum(process.cpu_times()[:2])
    tables = (
        play_on(members[2 * n : 2 * n + 2], engine, begin + chance.uniform(0, SECONDS_A_MOVE), took)
        for n in range(GAMES)
    )
    finished = sum(await asyncio.gather(*tables))
    elapsed, busy = time.perf_counter() - begin, sum(process.cpu_times()[:2]) - busy
    gc.enable()
    for task in beside:
        if not task.cancel():
            task.result()
    print(
        f"{GAMES} live games for {elapsed:.0f} s: {len(took):,} moves, {finished} games finished, "
        f"{sum(rollouts):,} rollouts beside them\n"
        f"  Acknowledged in: median {1000 * median(took):.0f} ms, "
        f"99% {1000 * quantiles(took, n=100)[98]:.0f} ms, slowest {1000 * max(took):.0f} ms\n"
        f"  Peak memory of all its processes: {max(memory) / 1e6:.0f} MB; "
        f"the server used {busy / elapsed:.0%} of a core"
    )


def new_members(count: int) -> list[str]:
    """Their cookies. They are made directly, since the site takes only 300 sign-ups an hour."""
    with closing(Site(data_folder())) as site, site.database.writing() as db:
        people = [add_person(db, "member", f"Player {number}") for number in range(count)]
        return [f"tilewright-{site.id}={issue(db, 'browser', one.id)}" for one in people]


def live_games(_: argparse.Namespace) -> None:
    cookies = new_members(1 + 2 * GAMES)
    with server() as (process, port, _):
        asyncio.run(load(psutil.Process(process.pid), port, cookies))


def first_page(options: argparse.Namespace) -> None:
    def start() -> float:
        with server() as (_, _, took):
            return 1000 * took

    start()
    imports = [sys.executable, "-c", f"import {LIBRARIES}"]
    label = "The first page of a warm start, beside importing its libraries"
    compare(label, start, lambda: 1000 * seconds(imports), 3 * options.rounds, "ms")


EVERY = (live_games, first_page)
