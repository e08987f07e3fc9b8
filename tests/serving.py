"""Real servers on loopback, and people to use them."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cache
from itertools import count, permutations
from threading import Thread

import httpx
from ctrl_c import HEARS_CTRL_C, send_ctrl_c
from helpers import COMMAND
from sqlalchemy import delete, update
from websockets.sync.client import connect

from tilewright import Engine, Lexicon, Position, Rules
from tilewright.files.folders import cache_folder
from tilewright.site.core.credentials import issue_owner_link
from tilewright.site.core.feature_loader import FeatureLoader
from tilewright.site.core.settings import read_setting, write_setting
from tilewright.site.core.site import Site
from tilewright.site.core.tables import buckets, processes
from tilewright.site.core.web.address import SiteAddress, listen
from tilewright.site.core.web.server import WebServer
from tilewright.site.duplicate.sessions import DuplicateSessions
from tilewright.site.play import actions
from tilewright.site.play.game_service import GameService
from tilewright.tiles.layout import BoardLayout, Square

PASSWORD = "long enough"
_numbers = count(1)
_engine = cache(Engine)


def database_for(folder):
    """None for SQLite. A module that runs on PostgreSQL has this replaced."""


class Visitor(httpx.Client):
    def __init__(self, url, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {"X-Tilewright": "1"}
        plain = {"trust_env": False, "verify": False}  # loading certificates is slow, and no use
        super().__init__(base_url=f"{url}/api", headers=headers, timeout=120, **plain)
        self.url = url

    def ask(self, method, path, body=None, **more):
        answer = self.request(method, path, json=body, **more)
        assert answer.is_success, answer.text
        return answer.json() if answer.status_code != 204 else None

    def refused(self, method, path, body=None, **more):
        answer = self.request(method, path, json=body, **more)
        assert answer.is_error, answer.text
        return answer.status_code, answer.json()["error"]

    def game(self, game):
        return self.ask("GET", f"/games/{game}")

    def act(self, game, action, **more):
        return self.ask("POST", f"/games/{game}/actions", {"action": action, **more})

    def move(self, game, move=None, **more):
        return self.act(game, "move", move=move or best_move(self.game(game)), **more)

    def wait_for_turn(self, game):
        view = self.game(game)
        for _ in range(60):
            if not view["live"] or view["on_turn"] == view["you"]:
                return view
            view = self.ask("GET", f"/games/{game}?after={view['revision']}&wait=2")
        raise AssertionError("the turn never came")

    def upload(self, content, **labels):
        return self.ask("POST", "/library/files", content=content, params=labels)["game"]["id"]

    def socket(self, game, of="games", key="", **more):
        sent = {name: self.headers[name] for name in ["Authorization"] if name in self.headers}
        sent["Cookie"] = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        address = f"{self.url.replace('http', 'ws')}/api/{of}/{game}/socket"
        address += f"?key={key}" if key else ""
        return connect(address, additional_headers=sent, proxy=None, **more)


class Host:
    url = ""

    def stranger(self, token=None):
        return Visitor(self.url, token)

    def guest(self):
        visitor = self.stranger()
        visitor.name = visitor.ask("POST", "/guests")["name"]
        return visitor

    def member(self, name=None):
        visitor = self.stranger()
        wanted = {"name": name or f"Member {next(_numbers)}", "password": PASSWORD}
        visitor.name = visitor.ask("POST", "/accounts", wanted)["name"]
        return visitor

    def table(self, people, robots=(), **terms):
        """The game of all these, in which the first goes first."""
        terms = {"players": len(people) + len(robots), "first": "me", **terms}
        seek = people[0].ask("POST", "/seeks", {"terms": terms, "robots": robots})
        for person in people[1:]:
            seek = person.ask("POST", f"/seeks/{seek['id']}/accept")
        return seek["game"], sorted(people, key=lambda x: x.game(seek["game"])["you"])

    def owner(self):
        visitor = self.stranger()
        wanted = {"secret": self.owner_secret(), "name": "The Owner", "password": PASSWORD}
        visitor.name = visitor.ask("POST", "/links/use", wanted)["name"]
        return visitor

    def pair(self, first=None, second=None, **terms):
        """Two people and their game, in which the first goes first unless it is rated."""
        first, second = first or self.guest(), second or self.guest()
        terms = terms if terms.get("rated") else {"first": "me", **terms}
        seek = first.ask("POST", "/seeks", {"terms": terms})
        return first, second, second.ask("POST", f"/seeks/{seek['id']}/accept")["game"]


class InThread(Host):
    def __init__(self, site, address):
        self.site, self.url = site, address.local

    def owner_secret(self):
        return issue_owner_link(self.site.database, even_if_owned=True)

    def pass_time(self, seconds):
        self.wind_on(seconds)
        self.site[GameService].end_overdue()
        self.site[DuplicateSessions].advance_overdue()

    def wind_on(self, seconds):
        uptime = self.site.uptime
        with self.site.database.writing("uptime") as db, uptime._lock:
            uptime._milliseconds += 1000 * seconds
            write_setting(db, "uptime", read_setting(db, "uptime", 0) + 1000 * seconds)
            db.execute(update(processes).values(seen=processes.c.seen + 1000 * seconds))

    def forget_limits(self):
        self.site.limits._full_at.clear()
        with self.site.database.writing() as db:
            db.execute(delete(buckets))


@contextmanager
def hosted(folder, *, database=None, mail=None, telnet=False, key=None, **address):
    """A site in this process, so that a test can reach its clock and its bag."""
    options = ({"mail": mail.urls} if mail else {}) | ({"telnet": 0} if telnet else {})
    options |= {"computer": key} if key else {}
    with listen(0, lan=False) as listener, ExitStack() as opened:
        where = SiteAddress(listener.getsockname()[1], **address)
        services = {actions.TileSources: _TILES}
        site = Site(folder, database or database_for(folder), where, options, services)
        opened.callback(site.close)
        server = site[WebServer]
        thread = Thread(target=server.run, args=([listener],))
        site[FeatureLoader].start()
        thread.start()
        try:
            yield InThread(site, where)
        finally:
            server.should_exit = True
            thread.join()


# What Python itself prints in an engine process whose server was killed while starting it.
ORPHANED = re.compile(
    r"Traceback .*\n(?: .*\n)+.* in spawn_main\n(?: .*\n)+(EOFError|\w+: \[WinError)"
)


class Served(Host):
    """`tilewright serve` itself, which can be killed and started again at the same address."""

    def __init__(self, home, *options, database=None):
        best_move({"cgp": f"{'/'.join(['15'] * 15)} AEINRST/ 0/0 0", "awaiting_acceptance": False})
        if not (home / "cache").exists():
            shutil.copytree(cache_folder(), home / "cache", copy_function=os.link)
        self.home, self.port, self.process = home, 0, None
        database = database or database_for(home)
        self.options = [*options, *[f"--database={database}"] * bool(database)]
        self.errors = home / "errors.txt"

    def start(self, *options):
        with open(self.errors, "a") as errors:
            self.process = subprocess.Popen(
                [*COMMAND, "serve", f"--port={self.port}", "--no-browser", *self.options, *options],
                env=os.environ | {"TILEWRIGHT_HOME": str(self.home)},
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
                **(HEARS_CTRL_C if sys.platform == "win32" else {}),
            )
        self.said = ""
        while "Ctrl-C" not in self.said:
            line = self.process.stdout.readline()
            assert line, self.errors.read_text("utf-8")
            self.said += line
        self.url, self.port = re.search(r"http://127.0.0.1:(\d+)", self.said).group(0, 1)
        return self

    def owner_secret(self):
        return re.search(r"/link#(\S+)", self.said)[1]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def stop(self):
        if sys.platform == "win32":  # which has no SIGTERM
            send_ctrl_c(self.process)
        else:
            self.process.terminate()
        return self.process.communicate(timeout=30)[0]

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        assert "Traceback" not in ORPHANED.sub("", self.errors.read_text("utf-8"))


class ScriptedTiles(actions.TileSources):
    """Gives chosen draws to the next game that begins, and random draws to every other game."""

    def __init__(self):
        self.deal()

    def deal(self, *draws):
        self._draws, self._game_id = list(draws), None

    def for_game(self, game):
        at_random, draws = super().for_game(game), self._draws
        if self._game_id is None and not game.events:
            self._game_id = game.id
        if game.id != self._game_id:
            return at_random
        return lambda *request: tuple(draws.pop(0)) if draws else at_random(*request)


_TILES = ScriptedTiles()
deal = _TILES.deal


def best_move(view):
    if view["awaiting_acceptance"]:
        return "-"
    rules = None
    if "bdn design" in view["cgp"]:
        told = view["rules"]
        counts, points = ([x[name] for x in told["tiles"]] for name in ("count", "points"))
        tiles = replace(
            Rules().tiles, counts=tuple(counts), points=tuple(points), blanks=told["blanks"]
        )
        rules = Rules(
            tiles=tiles, board=BoardLayout("", tuple(told["squares"]), Square(*told["start"]))
        )
    return str(_engine().best(Position.from_cgp(view["cgp"], rules=rules)).move)


def non_word(rack):
    letters, words = [tile for tile in rack if tile != "?"], Lexicon.load("open")
    return next(word for word in map("".join, permutations(letters, 4)) if word not in words)


def play_out(game, *players):
    view = players[0].game(game)
    while view["live"]:
        seated = {player.game(game)["you"]: player for player in players}
        mover = seated.get(view["on_turn"])
        if mover and view["players"][view["on_turn"]]["offer"] == "accept":
            waiting = (
                x
                for x in players
                if (own := x.game(game))["challengeable"]
                and not own["players"][own["you"]]["offer"]
            )
            view = next(waiting).act(game, "accept")
            continue
        later = f"/games/{game}?after={view['revision']}&wait=60"
        view, before = mover.move(game) if mover else players[0].ask("GET", later), view
        assert view["revision"] > before["revision"]
    return view


def eventually(check, seconds=90):
    deadline = time.monotonic() + seconds
    while not (found := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found
