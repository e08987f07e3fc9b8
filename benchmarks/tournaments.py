"""Pairing and score entry in the largest event there has been, and in one ten times its size."""

import argparse
import json
import random
import threading
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from serving import server
from timing import TILEWRIGHT, compare, peak_megabytes, seconds

from tilewright.files.folders import data_folder
from tilewright.site.core.credentials import issue_credential
from tilewright.site.core.people import Person, add_person
from tilewright.site.core.site import Site
from tilewright.site.tournaments.access_codes import add_director
from tilewright.site.tournaments.store import TournamentStore
from tilewright.tournament import action_log, odds, stage
from tilewright.tournament.director import event_setup, registration, rounds
from tilewright.tournament.event import Action, Event
from tilewright.tournament.files.tsh.t_file import t_lines
from tilewright.tournament.models import EventSettings, RoundPlan
from tilewright.tournament.roster import RosterEntry

LARGEST, ROUNDS = 837, 31


@cache
def played_event(players: int) -> tuple[list[Action], list[Path]]:
    """Play a Swiss event up to its last round. Return its actions, and each round's .t file."""
    chance, event, actions, files = random.Random(players), Event(), [], []

    def do(action: Action) -> None:
        event.apply(action)
        actions.append(replace(action, who="Desk", when=1e9))

    do(event_setup.create_event(EventSettings()))
    do(
        registration.enter_players(
            event, [RosterEntry(f"Player, N{n}", chance.randint(500, 2100)) for n in range(players)]
        )
    )
    do(
        event_setup.change_division(
            event, event.divisions[1], {"schedule": (RoundPlan("swiss"),) * ROUNDS}
        )
    )
    for round in range(1, ROUNDS + 1):
        files.append(data_folder() / f"{players}-{round}.t")
        files[-1].write_text("\n".join(t_lines(event, event.divisions[1])))
        if round < ROUNDS:
            do(rounds.pair_next_round(event, event.divisions[1]))
        for game in stage.pending_games(event, event.divisions[1], round):
            first, second = (event.players[id].rating for id in game.players)
            margin = chance.gauss(
                (first - second) * odds.MARGIN_PER_RATING_POINT, odds.MARGIN_DEVIATION
            )
            scored = replace(game, scores=(400 + int(margin / 2), 400 - int(margin / 2)))
            do(Action(f"Round {round}: {event.names(game)}", (game,), (scored,)))
    return actions, files


def pair(file: Path, method: str) -> list[str]:
    return [*TILEWRIGHT, "pair", str(file), f"--method={method}", f"--rounds={ROUNDS}", "--json"]


def swiss(options: argparse.Namespace) -> None:
    actions, files = played_event(LARGEST)
    took = [seconds(pair(file, "swiss")) for file in files]
    print(
        f"Swiss for {LARGEST}, the whole command: {median(took):.2f} s at the median round, "
        f"{max(took):.2f} s at the slowest; {peak_megabytes(pair(files[-1], 'swiss'))}"
    )
    kept = data_folder() / "largest.event"
    command = [*TILEWRIGHT, "event", "pair", str(kept)]

    def from_log() -> list[str]:
        kept.write_bytes(action_log.encode_log(map(action_log.encode_action, actions)))
        return command

    slowest = max(seconds(from_log()) for _ in range(options.rounds))
    peak = peak_megabytes(from_log())
    print(f"Its last round from {len(actions):,} actions: {slowest:.2f} s; {peak}")
    larger = pair(played_event(10 * LARGEST)[1][-1], "swiss")
    compare(
        "The last round at ten times the field",
        lambda: 1000 * seconds(larger),
        lambda: 1000 * seconds(pair(files[-1], "swiss")),
        options.rounds,
        "ms",
    )
    print(f"Its memory: {peak_megabytes(larger)}")


def cop(options: argparse.Namespace) -> None:
    took = [seconds(pair(file, "cop")) for file in played_event(100)[1]]
    worst = took.index(max(took))
    print(f"COP for 100: {median(took):.2f} s as a rule, {max(took):.2f} s in round {worst + 1}")
    compare(
        "That round at ten times the field",
        lambda: 1000 * seconds(pair(played_event(1000)[1][worst], "cop")),
        lambda: 1000 * seconds(pair(played_event(100)[1][worst], "cop")),
        options.rounds,
        "ms",
    )


class DeskClient:
    def __init__(self, port: int, token: str, event: str) -> None:
        self._connection, self._token, self._event = HTTPConnection("127.0.0.1", port), token, event

    def fetch(self, path: str, body: object = None) -> bytes:
        headers = {"Authorization": f"Bearer {self._token}", "Content-Type": "application/json"}
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body))
        self._connection.request(method, path.format(self._event), content, headers)
        answer = self._connection.getresponse()
        if answer.status != 200:
            raise RuntimeError(f"{path}: {answer.status} {answer.read()!r}")
        return answer.read()

    def act(self, **command: object) -> Any:  # noqa: ANN401
        return json.loads(self.fetch("/api/events/{}/actions", command))


def score_entry(_: argparse.Namespace) -> None:
    """Time score entry, while a second desk and the standings page are reloaded every second."""
    with closing(Site(data_folder())) as site:
        with site.database.writing() as db:
            director = add_person(db, "member", "Director")
            token = issue_credential(db, "token", director.id)
        events = {size: _stored(site, director, size) for size in (LARGEST, 10 * LARGEST)}
    with server() as (_, port, _):
        for size, event in events.items():
            took = sorted(_entering(DeskClient(port, token, event), DeskClient(port, token, event)))
            nearly_all = quantiles(took, n=100, method="inclusive")[-1]
            print(
                f"Entering a score among {size:,} players: median {median(took):.0f} ms, 99% in "
                f"{nearly_all:.0f} ms, slowest {took[-1]:.0f} ms"
            )


def _stored(site: Site, director: Person, size: int) -> str:
    return (
        site[TournamentStore]
        .create(played_event(size)[0], "", lambda db, id: add_director(db, director, id))
        .id
    )


def _entering(desk: DeskClient, other: DeskClient) -> Iterator[float]:
    games, stop = "/api/events/{}/divisions/1/rounds/" + str(ROUNDS), threading.Event()

    def watch() -> None:
        while not stop.wait(1):
            for path in ("/api/events/{}/desk", games, "/events/{}/standings"):
                other.fetch(path)

    desk.act(action="pair", division=1, round=ROUNDS)
    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        for game in json.loads(desk.fetch(games))["games"][:400]:
            time.sleep(0.05)
            started = time.perf_counter()
            desk.act(
                action="score", round=ROUNDS, player=game["players"][0], score=412, against=388
            )
            yield 1000 * (time.perf_counter() - started)
    finally:
        stop.set()
        watcher.join()


BENCHMARKS = (swiss, cop, score_entry)
