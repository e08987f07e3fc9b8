"""A club with a long history: importing it, and then every kind of page."""

import argparse
import datetime
import json
import os
import random
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from unittest.mock import patch

from serving import server
from timing import TILEWRIGHT, compare, peak_megabytes, seconds

from tilewright import Lexicon
from tilewright.files.folders import cache_folder, data_folder
from tilewright.site.core.credentials import issue_credential
from tilewright.site.core.people import add_person
from tilewright.site.core.site import Site

GAMES, MEMBERS, PRESENT, ROUNDS = 100_000, 1000, 40, 3
FIRST_NIGHT = datetime.date(1994, 1, 4)


def _rows(games: int) -> Iterator[str]:
    """Yield a sheet's rows, with a night each week. Members come and go, except for the first."""
    rng, nights = random.Random(1), -(-games // (PRESENT * ROUNDS // 2))
    words = [word for word in Lexicon.load("open") if len(word) in (7, 8)][::3]

    def side(player: int) -> str:
        bingos = (f"{x} {rng.randint(60, 120)}" for x in rng.sample(words, rng.randrange(3)))
        return f'Player {player},{rng.randint(250, 550)},"{", ".join(bingos)}"'

    for night in range(nights):
        date, oldest = FIRST_NIGHT + datetime.timedelta(weeks=night), 900 * night // nights
        here = [0, *rng.sample(range(oldest + 1, oldest + MEMBERS // 10), PRESENT - 1)]
        for _ in range(ROUNDS):
            rng.shuffle(here)
            for pair in zip(here[::2], here[1::2], strict=True):
                yield f"{date:%d/%m/%Y},{','.join(map(side, pair))}"


def _sheet(games: int) -> str:
    path, headings = data_folder() / f"club-{games}.csv", "Player {0},Score {0},Bingos {0}"
    rows = [f"Date,{headings.format(1)},{headings.format(2)}", *list(_rows(games))[:games]]
    path.write_text("\n".join(rows), "utf-8")
    return str(path)


@contextmanager
def _own_site() -> Iterator[None]:
    """Use a separate home, since loading a large club at start-up would slow other benchmarks."""
    with tempfile.TemporaryDirectory() as home:
        len(Lexicon.load("open"))  # which builds its graph
        shutil.copytree(cache_folder(), Path(home) / "cache")
        with patch.dict(os.environ, TILEWRIGHT_HOME=home):
            yield


@_own_site()
def club_import(options: argparse.Namespace) -> None:
    names = (f"Club {number}" for number in range(1000))

    def command(sheet: str) -> list[str]:
        return [*TILEWRIGHT, "club", "import", next(names), sheet, "--new"]

    large, small = _sheet(GAMES), _sheet(GAMES // 10)
    seconds(command(small))
    compare(
        f"Importing and rating {GAMES:,} games, beside a tenth as many",
        lambda: 1000 * seconds(command(large)),
        lambda: 1000 * seconds(command(small)),
        options.rounds,
        "ms",
    )
    print(f"  Peak memory: {peak_megabytes(command(large))}")


@_own_site()
def club_pages(_: argparse.Namespace) -> None:
    """Time each page just after a new result, so that no page is already cached."""
    with closing(Site(data_folder())) as site, site.database.writing() as db:
        token = issue_credential(db, "token", add_person(db, "member", "Organiser").id)
    with server() as (process, port, _), open(_sheet(GAMES), "rb") as sheet:
        line = HTTPConnection("127.0.0.1", port)

        def fetch(path: str, body: object = None, method: str = "POST") -> tuple[float, bytes]:
            content = body if body is None or isinstance(body, bytes) else json.dumps(body)
            headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
            started = time.perf_counter()
            line.request("GET" if body is None else method, path, content, headers)
            if (answer := line.getresponse()).status >= 300:
                raise RuntimeError(f"{path}: {answer.status} {answer.read()!r}")
            content = answer.read()
            return 1000 * (time.perf_counter() - started), content

        club = "/clubs/" + json.loads(fetch("/api/clubs", {"name": "Large"})[1])["id"]
        took, summary = fetch(f"/api{club}/imports?store=true", sheet.read())
        print(f"Importing {GAMES:,} games on the site: {took / 1000:.1f} s, {_peak(process.pid)}")
        last = json.loads(summary)["dates"][1]
        night, card = f"/api{club}/nights/{last}", {"names": ["Player 0", "Z"], "scores": [4, 3]}
        pages = ["home", "nights", f"night-{last}", "night-2010-01-05", "season", "all-time"]
        pages += ["records", "ratings", "ladder", "player-1", f"player-{MEMBERS // 2}", "desk"]
        paths = [f"{club}/{page}" for page in pages] + [night, f"/api{club}/members"]
        slowest = dict.fromkeys(["entering a result", *paths], 0.0)
        for path in paths * 5:
            entering = fetch(f"{night}/results", {"games": [card]})[0]
            for name, took in (("entering a result", entering), (path, fetch(path)[0])):
                slowest[name] = max(slowest[name], took)
        for name, took in slowest.items():
            print(f"  {name.replace(club, '')}: {took:.0f} ms at the slowest")
        took = fetch(f"/api{club}/results/1", {"version": 0, "deleted": True}, "PATCH")[0]
        print(f"  Deleting the first result, which rates every night again: {took / 1000:.1f} s")


def _peak(process: int) -> str:
    try:
        with open(f"/proc/{process}/status") as status:
            [kilobytes] = (line.split()[1] for line in status if line.startswith("VmHWM"))
    except OSError:
        return "peak memory not reported by this system"
    return f"peak memory {int(kilobytes) * 1024 / 1e6:.0f} MB"


BENCHMARKS = (club_import, club_pages)
