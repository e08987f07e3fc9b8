"""Publishing the largest event there has been: its delay, and its cost to score entry."""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles

from serving import server
from timing import TILEWRIGHT, seconds
from tournaments import LARGEST, ROUNDS, DeskClient, played_event

from tilewright.files.folders import data_folder
from tilewright.publishing.destination import Destination
from tilewright.site.core.credentials import issue_credential
from tilewright.site.core.people import Person, add_person
from tilewright.site.core.site import Site
from tilewright.site.publishing.schemas import DestinationUpdate
from tilewright.site.publishing.service import PublishingService
from tilewright.site.publishing.subjects import PublishedSubject
from tilewright.site.tournaments.access_codes import add_director
from tilewright.site.tournaments.store import TournamentStore
from tilewright.tournament import stage
from tilewright.tournament.director import rounds
from tilewright.tournament.event import Action, Event
from tilewright.tournament.event_file import EventFile

_TESTS = Path(__file__).parents[1] / "tests"  # which know how to start the servers
_SCORES_IN_A_RUN, _RUNS = 40, 4
_SERVER = """
import json, pathlib, sys, file_servers
home = pathlib.Path(sys.argv[2])
kind = file_servers.SftpServer if sys.argv[1] == "sftp" else file_servers.FtpServer
with kind(home) as server:
    print(json.dumps([server.port, server.host_key]), flush=True)
    sys.stdin.read()
"""


@contextmanager
def _destination(protocol: str) -> Iterator[tuple[DestinationUpdate, Path]]:
    """Start a server in a process of its own. Yield how to reach it, and the published folder."""
    sys.path.append(str(_TESTS))
    from file_servers import PASSWORD, USER

    with tempfile.TemporaryDirectory() as home:
        folder = Path(home, "www")
        if protocol == "folder":
            yield DestinationUpdate(protocol=protocol, folder=str(folder)), folder
            return
        command = [sys.executable, "-c", _SERVER, protocol, home]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, cwd=_TESTS, **pipes) as process:
            port, host_key = json.loads(process.stdout.readline())
            login = {"host": "127.0.0.1", "user": USER, "password": PASSWORD, "host_key": host_key}
            yield DestinationUpdate(protocol=protocol, port=port, folder="www", **login), folder


def _last_round_paired() -> list[Action]:
    event = Event(actions := played_event(LARGEST)[0])
    return [*actions, rounds.pair_next_round(event, event.divisions[1])]


def publishing(options: argparse.Namespace) -> None:
    """Publish one event, and enter the same scores in a twin of it that is not published."""
    for protocol in ("folder", "sftp", "ftp"):
        with _destination(protocol) as (destination, folder):
            with closing(Site(data_folder())) as site:
                with site.database.writing() as db:
                    owner = add_person(db, "member", f"Owner by {protocol}")
                    token = issue_credential(db, "token", owner.id)
                published, twin = (_stored(site, owner) for _ in range(2))
                subject = PublishedSubject("event", published)
                site[PublishingService].set_destination(owner, subject, destination)
            with server() as (_, port, _):
                desks = (_Desk(port, token, id) for id in (published, twin))
                _measure(protocol, *desks, folder, options.rounds)
            with closing(Site(data_folder())) as site:
                site[PublishingService].remove_destination(subject)


def _stored(site: Site, owner: Person) -> str:
    log = _last_round_paired()
    return site[TournamentStore].create(log, "", lambda db, id: add_director(db, owner, id)).id


class _Desk:
    def __init__(self, port: int, token: str, event: str) -> None:
        self._login = port, token, event
        games = self._fetch("/api/events/{}/divisions/1/rounds/" + str(ROUNDS))["games"]
        self._players = (game["players"][0] for game in games)

    def enter_score(self) -> float:
        """Enter the next board's score, and return the milliseconds that it took."""
        client, started = DeskClient(*self._login), time.perf_counter()
        client.act(action="score", round=ROUNDS, player=next(self._players), score=412, against=388)
        return 1000 * (time.perf_counter() - started)

    def enter_quickly(self) -> Iterator[float]:
        for _ in range(_SCORES_IN_A_RUN):
            time.sleep(0.1)
            yield self.enter_score()

    def is_published(self) -> bool:
        status = self._fetch("/api/publishing/event/{}")
        if status["problem"]:
            raise RuntimeError(status["problem"])
        return status["state"] == "current"

    def wait_until_published(self) -> None:
        while not self.is_published():
            time.sleep(0.05)

    def _fetch(self, path: str) -> dict:
        return json.loads(DeskClient(*self._login).fetch(path))


def _measure(protocol: str, desk: _Desk, twin: _Desk, folder: Path, times: int) -> None:
    started = time.perf_counter()
    desk.wait_until_published()
    files = [path.stat().st_size for path in folder.iterdir()]
    print(
        f"By {protocol}, at first: {len(files):,} files, {sum(files) / 1e6:.0f} MB, in "
        f"{time.perf_counter() - started:.1f} s"
    )
    standings, whole = [], []
    for _ in range(times):
        before, started = (folder / "standings.html").read_bytes(), time.perf_counter()
        desk.enter_score()
        while (folder / "standings.html").read_bytes() == before:
            time.sleep(0.02)
        standings.append(time.perf_counter() - started)
        desk.wait_until_published()
        whole.append(time.perf_counter() - started)
    print(
        f"  A new score: the standings in {median(standings):.1f} s, every page in "
        f"{median(whole):.1f} s, and {max(whole):.1f} s at the slowest"
    )
    took, last = {"while publishing": [], "without": []}, []
    for _ in range(_RUNS):
        took["without"] += twin.enter_quickly()
        took["while publishing"] += desk.enter_quickly()
        started = time.perf_counter()
        desk.wait_until_published()
        last.append(time.perf_counter() - started)
    print(f"  The last of a run of quick scores: every page in {max(last):.1f} s at the slowest")
    for label, spent in took.items():
        most = quantiles(spent, n=20)[-1]
        print(f"  Entering a score {label}: median {median(spent):.1f} ms, 95% in {most:.1f} ms")


def publishing_command(options: argparse.Namespace) -> None:
    """Time the whole of `event publish` after one new score."""
    for protocol in ("folder", "sftp", "ftp"):
        with _destination(protocol) as (place, folder):
            EventFile.create(path := folder.parent / "largest.event", _last_round_paired())
            url = Destination(protocol, place.folder, place.host, place.port, place.user)
            command = [*TILEWRIGHT, "event", "publish", str(path), f"--to={url}"]
            command += [f"--host-key={place.host_key}"] if place.host_key else []
            file, took = EventFile(path), []
            games = stage.pending_games(file.event, file.event.divisions[1], ROUNDS)
            for game in games[: options.rounds + 1]:
                score = Action("A score", (game,), (replace(game, scores=(412, 388)),))
                file.do(lambda _, score=score: score)
                took.append(
                    seconds(command, TILEWRIGHT_PUBLISH_PASSWORD=place.password.get_secret_value())
                )
            later = median(took[1:])
            print(f"`event publish` by {protocol}: {took[0]:.1f} s at first, then {later:.1f} s")


BENCHMARKS = (publishing, publishing_command)
