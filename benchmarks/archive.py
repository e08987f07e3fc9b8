"""Listing a player's games, on a site that has stored a million."""

import argparse
import secrets
import time
from contextlib import closing
from statistics import median
from urllib.parse import quote

import httpx
from serving import postgresql, server
from sqlalchemy import insert, select

from tilewright.files.folders import data_folder
from tilewright.site.core.credentials import issue_credential
from tilewright.site.core.people import add_person
from tilewright.site.core.site import Site
from tilewright.site.play.game_service import GameService
from tilewright.site.play.schemas import GameActionRequest, GameTerms
from tilewright.site.play.tables import games, seats

GAMES, PLAYERS, AT_ONCE = 1_000_000, 10_000, 10_000


def fill() -> dict[str, tuple[str, str]]:
    """Store a million copies of a game, without moves. Return three players' names and tokens."""
    with closing(Site(data_folder())) as site:
        with site.database.writing() as db:
            people = [add_person(db, "member", secrets.token_hex(8)) for _ in range(PLAYERS)]
        game = site[GameService].start_against_robot(people[0], "static", GameTerms(first="me")).id
        site[GameService].act(people[0], game, GameActionRequest(action="resign"))
        row = site.database.first(select(games).filter_by(id=game), {})._asdict()
        row["search"] = "word " * 40
        for start in range(0, GAMES, AT_ONCE):
            new = {secrets.token_hex(8): n for n in range(start, start + AT_ONCE)}
            seated = [
                {"game": id, "seat": seat, "person": one.id, "name": one.name, "made": n}
                | {"result": seat}
                for id, n in new.items()
                for seat, one in enumerate(_players(people, n))
            ]
            with site.database.writing() as db:
                db.execute(insert(games), [row | {"id": id, "made": n} for id, n in new.items()])
                db.execute(insert(seats), seated)
        if site.database.shared:  # as autovacuum would have by then
            with site.database.connect() as connection:
                connection.execute("VACUUM ANALYZE")
        with site.database.writing() as db:
            chosen = {"200 games": people[5], "10,000": people[1], "100,000": people[2]}
            return {
                x: (one.name, issue_credential(db, "token", one.id)) for x, one in chosen.items()
            }


def _players(people: list, number: int) -> tuple:
    usual = (people[3 + (number * step + step) % (PLAYERS - 3)] for step in (1, 7919))
    first, second = usual
    return people[1] if number % 100 == 1 else people[2] if number % 10 == 0 else first, second


def time_lists(database: str) -> None:
    chosen = fill()
    with (
        server() as (_, port, _),
        httpx.Client(base_url=f"http://127.0.0.1:{port}/api", timeout=60) as site,
    ):
        for label, (name, token) in chosen.items():
            figures = []
            for path in (f"/players/{quote(name)}/games", "/lobby", "/library"):
                took = []
                for _ in range(41):
                    began = time.perf_counter()
                    site.get(path, headers={"Authorization": f"Bearer {token}"}).raise_for_status()
                    took.append(1000 * (time.perf_counter() - began))
                first, *rest = took
                figures.append(
                    f"{path.split('/')[-1]} {median(rest):.0f} ({max(rest):.0f}; first {first:.0f})"
                )
            print(
                f"{database}, a player with {label}, median (slowest) ms: {', '.join(figures)}",
                flush=True,
            )


def million_games(_: argparse.Namespace) -> None:
    time_lists("SQLite")
    with postgresql():
        time_lists("PostgreSQL")


BENCHMARKS = (million_games,)
