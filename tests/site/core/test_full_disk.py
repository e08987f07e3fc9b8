"""No clock runs while moves cannot be stored, and health says so."""

import time
from contextlib import ExitStack, contextmanager

import psycopg
import serving
from serving import eventually, hosted
from sqlalchemy import event

# As on a full disk, rows can be changed in place, but no move and no table can be added.
NO_ROOM = """
CREATE FUNCTION no_row() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
CREATE FUNCTION no_table() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
CREATE TRIGGER no_row BEFORE INSERT ON remarks EXECUTE FUNCTION no_row();
CREATE EVENT TRIGGER no_table ON ddl_command_start WHEN TAG IN ('CREATE TABLE')
    EXECUTE FUNCTION no_table()"""


@contextmanager
def full(host):
    if url := serving.database_for(host.site.folder):
        with psycopg.connect(url, autocommit=True) as db:
            db.execute(NO_ROOM)
            yield
            db.execute("DROP FUNCTION no_row, no_table CASCADE")
        return
    most_pages = [1]  # which SQLite raises to the size of the file

    def limit(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {most_pages[0]}")

    event.listen(host.site.database._engine, "checkout", limit)
    yield
    most_pages[0] = 1 << 30


def left(first, games, sitting):
    views = [first.game(game) for game in games]
    return [
        *((x["live"], x["allowance"], x["players"][0]["clock"]) for x in views),
        first.ask("GET", f"/duplicate/{sitting}")["ends_in"],
    ]


def test_clocks_stand_still_until_there_is_room(home):
    with hosted(home) as host, ExitStack() as others:
        first, second, quick = host.pair(minutes=1, overtime_limit=0)
        games = quick, host.pair(first, second, days=1)[2]
        sitting = first.ask("POST", "/duplicate", {"seconds": 60})["id"]
        url = serving.database_for(home)
        other = host
        if url:  # another process, which meets no failure itself
            other = others.enter_context(hosted(home))
        (asked := other.stranger()).cookies = first.cookies
        with full(host):
            while (said := first.post(f"/games/{quick}/chat", json={"text": "x" * 500})).is_success:
                host.forget_limits()
            assert said.status_code == 503 and "Clocks are stopped" in said.json()["error"]
            status, cause = first.refused("GET", "/health")
            assert (status, cause) == (503, "the database is full. Free some room on its disk")
            eventually(lambda: not url or other.site.uptime._is_held)
            before = left(asked, games, sitting)
            time.sleep(1.3)  # in which the site beats, and looks for room
            assert left(asked, games, sitting) == before
            assert first.get("/health").status_code == 503 and not first.game(quick)["clock_runs"]
            assert not asked.game(quick)["clock_runs"]
            assert not asked.ask("GET", f"/duplicate/{sitting}")["clock_runs"]
        eventually(lambda: first.get("/health").is_success)
        eventually(
            lambda: all(x != y for x, y in zip(left(asked, games, sitting), before, strict=True))
        )
        assert first.move(quick, "-")["live"]
