"""One live board with a crowd of viewers. Everything is on loopback."""

import argparse
import asyncio
import gc
import json
import time
from collections.abc import Iterator
from statistics import median, quantiles

import httpx
import psutil
from live import new_members
from serving import server
from websockets.asyncio.client import connect

from tilewright import Engine, Game
from tilewright.site.core.web.tuning import allow_many_sockets

GAMES, SECONDS_PER_STEP, OVERLAYS = 4, 0.25, 7
Row = dict[str, str]


def turns_of(seed: int) -> Iterator[Row]:
    game, engine = Game(["A", "B"], seed=seed), Engine()
    while not (game.over or game.awaiting_acceptance):
        position = game.position()
        move = engine.best(position).move
        yield {"rack": "".join(position.rack), "move": str(move)}
        game.play(move)


class Viewer:
    """Notes when each view of the board arrives. Nothing is parsed until the run is over."""

    def __init__(self, address: str) -> None:
        self.views: list[tuple[float, bytes]] = []
        self.listening = asyncio.create_task(self._listen(address))

    async def _listen(self, address: str) -> None:
        async with connect(address, proxy=None, ping_interval=None, open_timeout=60) as socket:
            while True:
                view = await socket.recv(decode=False)
                self.views.append((time.perf_counter(), view))

    def first_sight(self, game: str, lines: int, sent: float) -> float:
        """Return how long after a move was sent this viewer first had it."""
        for arrived, view in self.views:
            if arrived > sent and game.encode() in view and view.count(b'"ruling"') >= lines:
                return arrived - sent
        raise RuntimeError(f"a viewer never saw line {lines} of the game {game}")


async def measure(port: int, cookie: str, crowd: int) -> list[float]:
    """Enter some games, a rack and then a move at a time. Return each viewer's wait for each."""
    headers = {"Cookie": cookie, "X-Tilewright": "1"}
    site = f"127.0.0.1:{port}/api"
    client = httpx.AsyncClient(base_url=f"http://{site}", headers=headers, trust_env=False)

    async def send(method: str, path: str, body: object = None) -> dict:
        return (await client.request(method, path, json=body, timeout=60)).raise_for_status().json()

    event = (await send("POST", "/events", {"name": "Open"}))["id"]
    for command in (
        {"action": "enter", "roster": "One, Player 1500\nTwo, Player 1400"},
        {"action": "change-division", "schedule": [{"method": "koth"}] * GAMES},
    ):
        await send("POST", f"/events/{event}/actions", command | {"division": 1})
    keys, board = await send("POST", f"/live/{event}/setup"), f"ws://{site}/live/{event}/boards/1"
    viewers, overlays, moves = list[Viewer](), list[Viewer](), []
    for round, turns in enumerate([list(turns_of(seed)) for seed in range(GAMES)], 1):
        await send(
            "POST", f"/events/{event}/actions", {"action": "pair", "division": 1, "round": round}
        )
        games = (await send("GET", f"/live/{event}?coming=true"))["games"]
        game = next(game for game in games if game["round"] == round)
        while len(viewers) < crowd or not all(viewer.views for viewer in viewers):
            viewers += [Viewer(f"{board}/socket") for _ in range(min(crowd - len(viewers), 50))]
            await asyncio.sleep(0.1)
        private = f"{board}/socket?key={keys['commentator_key']}"
        overlays = overlays or [Viewer(private) for _ in range(OVERLAYS)]
        path = f"/live/{event}/sheets/{game['id']}?key={keys['annotator_key']}"
        sheet = {"version": 0, "first": game["players"][0], "rows": []}
        for count, turn in enumerate(turns):
            for last in ({"rack": turn["rack"]}, turn):
                sheet["rows"], sent = [*turns[:count], last], time.perf_counter()
                sheet["version"] = (await send("PUT", path, sheet))["version"]
                await asyncio.sleep(SECONDS_PER_STEP)
            moves.append((f'"id":{json.dumps(game["id"])}', count + 1, sent))
        score = {"round": round, "player": game["players"][0], "score": 400, "against": 300 + round}
        await send("POST", f"/events/{event}/actions", {"action": "score", **score})
    await asyncio.sleep(2)
    for viewer in (*viewers, *overlays):
        viewer.listening.cancel()
    await client.aclose()
    return [viewer.first_sight(*move) for viewer in viewers for move in moves]


def live_board(_: argparse.Namespace) -> None:
    allow_many_sockets()
    [cookie], slowest = new_members(1), []
    with server() as (process, port, _):
        gc.disable()  # a pause of the benchmark's own would be charged to the server
        for crowd in (1, 1000):
            waits = asyncio.run(measure(port, cookie, crowd))
            slowest.append(quantiles(waits, n=100, method="inclusive")[98])
            print(
                f"A live board with {crowd:,} watching, over {len(waits) // crowd} moves: "
                f"median {1000 * median(waits):.0f} ms, 99% {1000 * slowest[-1]:.0f} ms, "
                f"slowest {1000 * max(waits):.0f} ms; "
                f"{psutil.Process(process.pid).memory_info().rss / 1e6:.0f} MB",
                flush=True,
            )
        gc.enable()
    print(f"  The 99th percentile of a crowd, beside one viewer's: {slowest[1] / slowest[0]:.1f}×")


BENCHMARKS = (live_board,)
