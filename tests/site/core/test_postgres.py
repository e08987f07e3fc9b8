"""Several processes as one site."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from events import Event
from helpers import ask, run
from serving import PASSWORD, Served, eventually, hosted

from tilewright.site.core import rate_limits
from tilewright.site.core.database import upgrade
from tilewright.site.core.database.all_tables import metadata

DATABASES = ["postgresql"]


@pytest.fixture(scope="module")
def two(postgres, tmp_path_factory):
    """With a folder each, as on two machines."""
    url, folders = postgres.url("two"), [tmp_path_factory.mktemp("machine") for _ in range(2)]
    with (
        Served(folders[0], "--log-json", database=url) as one,
        Served(folders[1], database=url) as other,
    ):
        yield one, other


def at(host, person):
    """The same browser, sent to another process."""
    visitor = host.stranger()
    visitor.cookies, visitor.name = person.cookies, person.name
    return visitor


def test_the_migrations_make_the_tables_and_writes_wait_for_the_disk(postgres):
    with closing(upgrade.open_postgres(postgres.url("new"))) as database, database.writing() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []
        assert db.exec_driver_sql("SHOW synchronous_commit").scalar() == "on"


def test_any_process_serves_any_player_and_tells_the_others(two):
    one, other = two
    ada, bo, game = one.pair()
    bo = at(other, bo)
    with bo.socket(game) as socket:
        socket.recv(30)
        ada.move(game, "-")
        news = (json.loads(socket.recv(30)) for _ in range(9))  # who is present comes between
        assert any(len(one.get("game", {}).get("sheet", ())) == 1 for one in news)
        ada.ask("POST", f"/games/{game}/chat", {"text": "hello"})
        assert next(one for one in news if one.get("chat"))["chat"][0]["text"] == "hello"
        eventually(lambda: not ada.game(game)["players"][1]["away"])
    move = {"action": "move", "move": "-", "version": 2}
    with ThreadPoolExecutor() as threads:
        sent = threads.map(lambda x: at(x, bo).post(f"/games/{game}/actions", json=move), two * 3)
    assert sorted(answer.status_code for answer in sent) == [200, *[409] * 5]


def test_two_desks_on_two_processes_lose_no_change(two):
    director = two[0].member()
    event, club = Event(director, 2, 3), director.ask("POST", "/clubs", {"name": "Ours"})["id"]

    def add(number):
        desk, name = at(two[number % 2], director), f"Player {chr(65 + number) * 5}"
        desk.ask("POST", f"/clubs/{club}/members", {"name": name})
        desk.ask(
            "POST",
            f"/events/{event.id}/actions",
            {"action": "enter", "roster": name, "division": 1},
        )

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add, range(16)))
    assert len(event.rows()) == 18
    assert len(director.ask("GET", f"/clubs/{club}/members")["members"]) == 16


def test_limits_hold_across_processes(two):
    member = two[0].member()
    wrong = {"name": member.name, "password": "a guess"}
    tried = [two[n % 2].stranger().refused("POST", "/sign-in", wrong)[0] for n in range(12)]
    assert tried == [401] * 10 + [429] * 2
    game = two[0].pair(member)[2]
    browsers = [at(host, member) for host in two]
    with ExitStack() as sockets:
        for number in range(rate_limits.OPEN_GAMES.each):
            sockets.enter_context(browsers[number % 2].socket(game)).recv(30)
        assert member.refused("GET", f"/games/{game}?after=9&wait=1")[0] == 429
    eventually(lambda: member.get(f"/games/{game}?wait=1").is_success)


def test_a_word_list_reaches_every_machine_and_the_owner_has_metrics_and_a_backup(two, tmp_path):
    one, other = two
    owner = one.owner()

    def lists():
        return [x["name"] for x in other.stranger().ask("GET", "/choices")["word_lists"]]

    owner.ask("POST", "/settings/word-lists?file=club.txt", content=b"CAT\nDOG\n")
    eventually(lambda: lists() == ["open", "club"])
    assert at(other, owner).ask("POST", "/games", {"terms": {"word_list": "club"}})["live"]
    (written := tmp_path / "backup.zip").write_bytes(owner.post("/settings/backup").content)
    ask("restore", written, TILEWRIGHT_HOME=str(tmp_path / "laptop"))
    with closing(sqlite3.connect(tmp_path / "laptop" / "site.db")) as copy:
        assert copy.execute("SELECT name FROM people WHERE owner").fetchall() == [(owner.name,)]
    assert (tmp_path / "laptop" / "lexicons" / "list-club.json").exists()
    (other.home / "lexicons").rename(other.home / "lost")
    eventually(lambda: lists() == ["open", "club"])
    at(other, owner).ask("DELETE", "/settings/word-lists/club")
    eventually(lambda: not (one.home / "lexicons" / "list-club.json").exists())

    token = owner.ask("POST", "/me/tokens", {})["secret"]
    figures = one.stranger(token).get("/metrics").text
    assert (
        "tilewright_processes 2.0" in figures and 'route="/api/me/tokens",status="201"' in figures
    )
    logged = [json.loads(line) for line in one.errors.read_text().splitlines()]
    made = {"method": "POST", "route": "/api/me/tokens", "status": 201}
    assert any(made.items() <= line.items() for line in logged)
    assert token not in str(logged)


def test_with_the_database_away_or_full_no_move_is_made_and_then_play_resumes(two, postgres):
    ada, bo, game = two[0].pair(minutes=10)
    move = {"action": "move", "move": "-", "request_id": "1", "version": 1}
    before = ada.game(game)["players"][0]["clock"]
    postgres.control("stop", "--mode=immediate")
    try:
        for path, body in ((f"/games/{game}/actions", move), ("/guests", None)):
            status, cause = ada.refused("POST", path, body)
            assert status == 503 and "not done" in cause
        assert ada.refused("GET", "/health")[0] == ada.get(f"{ada.url}/").status_code == 503
    finally:
        postgres.control("start")
    assert ada.game(game)["sheet"] == [] and before - ada.game(game)["players"][0]["clock"] < 30_000
    with psycopg.connect(postgres.url("two"), autocommit=True) as db:
        db.execute(
            """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN RAISE disk_full; END';
            CREATE TRIGGER no_room BEFORE INSERT ON steps EXECUTE FUNCTION no_room()"""
        )
        assert "database is full" in ada.refused("POST", f"/games/{game}/actions", move)[1]
        db.execute("DROP FUNCTION no_room CASCADE")
    assert len(at(two[1], ada).act(game, **move)["sheet"]) == len(bo.game(game)["sheet"]) == 1


def test_a_database_that_freezes_is_not_waited_for(postgres, tmp_path, monkeypatch):
    monkeypatch.setattr("tilewright.site.core.database.postgres.SILENCE", 1)
    with hosted(tmp_path) as host:
        ada, _, game = host.pair()
        server = psutil.Process(
            int((postgres.folder / "data" / "postmaster.pid").read_text().split()[0])
        )
        server.suspend()
        frozen = [server, *server.children()]
        try:
            for process in frozen:
                process.suspend()
            assert (
                "not done" in ada.refused("POST", f"/games/{game}/actions", {"action": "resign"})[1]
            )
        finally:
            for process in frozen:
                process.resume()
        eventually(lambda: ada.get("/health").is_success)
        assert ada.move(game, "-")["live"]


def test_one_command_moves_a_site_across_whole(postgres, tmp_path, monkeypatch):
    home, url = {"TILEWRIGHT_HOME": str(tmp_path / "old")}, postgres.url("moved")
    (tmp_path / "club.txt").write_text("CAT\nDOG\n")
    ask("lexicon", "add", tmp_path / "club.txt", **home)
    monkeypatch.setattr("serving.database_for", lambda _: None)
    with hosted(tmp_path / "old") as old:
        ada, _, game = old.pair(old.member("Ada"), days=3)
        ada.move(game)
        Event(ada, 4, 3).pair()
        ada.ask("POST", "/study/quizzes", {"query": "QI"})
        ada.ask("POST", "/clubs", {"name": "Ours"})
        ada.ask("POST", "/duplicate", {"kind": "room"})
        before = ada.game(game)
    assert ask("move-site", url, **home)["rows"]["steps"] == 2
    with (
        closing(upgrade.open_sqlite(tmp_path / "old" / "site.db")) as source,
        closing(upgrade.open_postgres(url)) as target,
    ):
        for table in set(metadata.sorted_tables) - {metadata.tables["shared_files"]}:
            with source.reading() as one, target.reading() as other:
                rows = (sorted(map(str, db.execute(table.select()))) for db in (one, other))
                assert next(rows) == next(rows), table
    assert "has a site already" in run("move-site", url, **home).stderr
    assert "has moved to PostgreSQL" in run("backup", tmp_path / "stale.zip", **home).stderr
    with hosted(tmp_path / "new", database=url) as new:
        assert at(new, ada).game(game)["sheet"] == before["sheet"]
        assert new.stranger().ask("POST", "/sign-in", {"name": "Ada", "password": PASSWORD})
        assert new.member() and (tmp_path / "new" / "lexicons" / "list-club.json").exists()


@pytest.mark.parametrize(
    "url", ["mysql://u:hush@127.0.0.1/x", "postgresql://u:hush@127.0.0.1:{}/none"]
)
def test_a_database_that_cannot_be_used_is_named_without_its_password(postgres, url):
    refused = run("serve", "--port=0", "--database", url.format(postgres.port))
    assert refused.returncode == 2 and "database" in refused.stderr and "hush" not in refused.stderr
