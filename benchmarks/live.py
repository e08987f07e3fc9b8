"""The site under a load of live games. Everything is on loopback."""

import argparse
import asyncio
import gc
import json
import random
import secrets
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from statistics import median, quantiles
from typing import Any

import psutil
from serving import postgresql, server
from websockets.asyncio.client import connect

from tilewright import Engine, Position
from tilewright.files.folders import data_folder
from tilewright.site.core.credentials import issue_credential
from tilewright.site.core.people import add_person
from tilewright.site.core.site import Site
from tilewright.site.core.web.tuning import allow_many_sockets

SIMULATED = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 ADEGOUW/ 0/10 0"


@dataclass(frozen=True)
class Load:
    games: int
    seconds_per_move: int
    seconds: int
    processes: int = 1
    simulating: bool = False


class ApiClient:
    """A bare HTTP client: a fuller one would take more of the two cores than the server does."""

    def __init__(self, port: int, cookie: str) -> None:
        self.port, self.cookie, self._used = port, cookie, 0.0
        self._connection: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def post(self, path: str, body: object = None) -> Any:  # noqa: ANN401
        if (
            self._connection and time.monotonic() - self._used > 60
        ):  # the server is about to close it
            self._connection[1].close()
            self._connection = None
        self._used = time.monotonic()
        self._connection = self._connection or await asyncio.open_connection("127.0.0.1", self.port)
        (reader, writer), content = self._connection, json.dumps(body)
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


class GameSocket:
    """Stands for a player's browser, which hears of the game through its socket."""

    def __init__(self, member: ApiClient, game: str) -> None:
        self.member, self._news, self._heard = member, "", asyncio.Event()
        self.listening = asyncio.create_task(self._listen(game))
        self.listening.add_done_callback(lambda _: self._heard.set())

    async def view(self, version: int) -> dict[str, Any]:
        while not self._news or (game := json.loads(self._news)["game"])["version"] < version:
            if self.listening.done():
                raise RuntimeError("a game's socket was closed") from self.listening.exception()
            await asyncio.wait_for(self._heard.wait(), 30)
            self._heard.clear()
        return game

    async def _listen(self, game: str) -> None:
        address = f"ws://127.0.0.1:{self.member.port}/api/games/{game}/socket"
        headers = {"Cookie": self.member.cookie}
        async with connect(
            address, additional_headers=headers, proxy=None, ping_interval=None
        ) as line:
            async for news in line:
                if news != "{}":
                    self._news = news
                    self._heard.set()


class PlayerPair:
    """Two players, who begin a new game as each ends."""

    def __init__(self, members: list[ApiClient], engine: Engine) -> None:
        self._members, self._engine, self.finished = members, engine, 0
        self._seats: list[GameSocket] = []
        self._view: dict[str, Any] = {"live": False}

    async def next_action(self) -> dict[str, Any]:
        """Start a new game if the last has ended, and return the next move's request."""
        if not self._view["live"]:
            self.finished += bool(self._seats)
            self.leave()
            seek = await self._members[0].post("/seeks", {"terms": {"rated": True}})
            self._game = (await self._members[1].post(f"/seeks/{seek['id']}/accept"))["game"]
            self._seats = [GameSocket(member, self._game) for member in self._members]
            self._view = await self._seats[0].view(1)
            self._seats = self._seats[::-1] if self._view["you"] else self._seats
        view = await self._seats[self._view["on_turn"]].view(self._view["version"])
        if not view["live"]:  # its last play was accepted for them, while others were set up
            self._view = view
            return await self.next_action()
        accepts = view["awaiting_acceptance"]
        best = "-" if accepts else self._engine.best(Position.from_cgp(view["cgp"])).move
        return {"action": "move", "move": str(best), "version": view["version"]}

    async def move(self, action: dict[str, Any]) -> float:
        mover, sent = self._seats[self._view["on_turn"]].member, time.perf_counter()
        view = await mover.post(f"/games/{self._game}/actions", action | {"request_id": f"{sent}"})
        self._view = {name: view[name] for name in ("live", "on_turn", "version")}
        return time.perf_counter() - sent

    def leave(self) -> None:
        for seat in self._seats:
            seat.listening.cancel()


async def measure(load: Load, members: list[ApiClient], watched: dict[str, psutil.Process]) -> None:
    engine, chance, took, rollouts = Engine(), random.Random(1), [], []
    tables = [PlayerPair(members[2 * n + 1 : 2 * n + 3], engine) for n in range(load.games)]
    memory: dict[str, list[int]] = {name: [] for name in ("all", *watched)}

    def family(process: psutil.Process) -> list[psutil.Process]:
        return [process, *process.children()]

    def busy(process: psutil.Process) -> float:
        total = 0
        for one in family(process):
            with suppress(psutil.NoSuchProcess):
                total += sum(one.cpu_times()[:4])
        return total

    async def advance(some: list[PlayerPair]) -> None:
        """So that games of every age are there from the start, as on a site that has been up."""
        for table in some:
            for _ in range(chance.randrange(24)):
                await table.move(await table.next_action())
            await table.next_action()

    async def play(table: PlayerPair, due: float) -> None:
        while due < begin + load.seconds:
            action = await table.next_action()
            await asyncio.sleep(due - time.perf_counter())
            took.append(await table.move(action))
            due += load.seconds_per_move

    async def simulate() -> None:
        while load.simulating:
            asked = {"at": {"cgp": SIMULATED}, "seconds": 20}
            found = await members[0].post("/analysis/search", asked)
            rollouts.append(sum(move["iterations"] for move in found["moves"]))

    async def sample_memory() -> None:
        while True:
            servers = [one for name, one in watched.items() if name.startswith("Server")]
            for name, process in watched.items():
                memory[name].append(process.memory_info().rss)
            memory["all"].append(sum(x.memory_info().rss for one in servers for x in family(one)))
            await asyncio.sleep(1)

    await asyncio.gather(*(advance(tables[start::6]) for start in range(6)))
    before = {name: busy(process) for name, process in watched.items()}
    beside = [asyncio.create_task(simulate()), asyncio.create_task(sample_memory())]
    gc.disable()  # a pause of the benchmark's own would be charged to the server
    begin, early = time.perf_counter() + 2, sum(table.finished for table in tables)
    await asyncio.gather(
        *(play(x, begin + chance.uniform(0, load.seconds_per_move)) for x in tables)
    )
    elapsed = time.perf_counter() - begin
    gc.enable()
    for task in beside:
        if not task.cancel():
            task.result()
    print(
        f"{load.games:,} live games for {elapsed:.0f} s: {len(took):,} moves, "
        f"{sum(x.finished for x in tables) - early:,} games finished, {sum(rollouts):,} rollouts\n"
        f"  Acknowledged in: median {1000 * median(took):.0f} ms, "
        f"99% {1000 * quantiles(took, n=100)[98]:.0f} ms, slowest {1000 * max(took):.0f} ms\n"
        f"  Peak memory of the servers and their engines: {max(memory['all']) / 1e6:.0f} MB"
    )
    for name, process in watched.items():
        minutes = (max(memory[name][at : at + 60]) for at in range(0, len(memory[name]) - 30, 60))
        sizes = f"; MB by minute: {' '.join(f'{size / 1e6:.0f}' for size in minutes)}"
        share = (busy(process) - before[name]) / elapsed
        sizes = sizes if name.startswith("Server") else ""
        print(f"  {name}: {share:.0%} of a core{sizes}", flush=True)
    for table in tables:
        table.leave()


def new_members(count: int) -> list[str]:
    """Return new members' cookies. They are made directly, as the site limits sign-ups."""
    with closing(Site(data_folder())) as site, site.database.writing() as db:
        people = [add_person(db, "member", secrets.token_hex(8)) for _ in range(count)]
        return [f"tilewright-{site.id}={issue_credential(db, 'browser', one.id)}" for one in people]


def run(load: Load, **others: psutil.Process) -> None:
    """Run a load. With two processes, the two players of every game are on different ones."""
    allow_many_sockets()
    cookies = new_members(1 + 2 * load.games)
    with ExitStack() as running:
        servers = [running.enter_context(server()) for _ in range(load.processes)]
        members = [ApiClient(servers[n % len(servers)][1], x) for n, x in enumerate(cookies)]
        watched = {f"Server {n}": psutil.Process(x[0].pid) for n, x in enumerate(servers, 1)}
        asyncio.run(measure(load, members, watched | others))


def live_games(_: argparse.Namespace) -> None:
    run(Load(200, 2, 330, simulating=True))


def thousand_games(_: argparse.Namespace) -> None:
    run(Load(1000, 10, 600))


def games_on_postgresql(_: argparse.Namespace) -> None:
    """Measure the cost of a move. Two servers, the database and the load share the two cores."""
    with postgresql() as pid:
        run(Load(500, 10, 180, processes=2), PostgreSQL=psutil.Process(pid))


BENCHMARKS = (live_games, thousand_games, games_on_postgresql)
