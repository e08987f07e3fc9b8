import json
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from helpers import ask, run
from serving import Served, hosted
from sqlalchemy import text

from tilewright import MalformedError
from tilewright.site.core.database import upgrade
from tilewright.site.core.database.all_tables import metadata
from tilewright.site.core.settings import write_setting

DATABASES = ["sqlite"]  # PostgreSQL's own are in test_postgres.py


def with_later_migration(folder, body):
    shutil.copytree(upgrade._MIGRATIONS, folder / "migrations")
    head = upgrade._versions(upgrade._MIGRATIONS)[-1]
    (folder / "migrations" / "versions" / "9999_later.py").write_text(
        f"from alembic import op\nrevision, down_revision = '9999', '{head}'\ndef upgrade():\n"
        f"    op.execute('CREATE TABLE later (x)')\n    {body}\n"
    )
    upgrade.open_sqlite(folder / "site.db").close()
    return folder / "migrations"


def tables_in(path):
    with closing(sqlite3.connect(path)) as database:
        return {name for [name] in database.execute("SELECT name FROM sqlite_master")}


def test_the_migrations_make_the_tables_and_writes_wait_for_the_disk(tmp_path):
    with closing(upgrade.open_sqlite(tmp_path / "site.db")) as database, database.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), metadata) == []
        assert [db.scalar(text(f"PRAGMA {x}")) for x in ("journal_mode", "synchronous")] == [
            "wal",
            2,
        ]


def test_an_upgrade_takes_a_safety_copy_and_an_older_version_then_refuses(tmp_path):
    upgrade.open_sqlite(tmp_path / "site.db", with_later_migration(tmp_path, "pass")).close()
    [copy] = (tmp_path / "safety-copies").iterdir()
    assert tables_in(tmp_path / "site.db") - tables_in(copy) == {"later"}
    with pytest.raises(MalformedError, match="later version"):
        upgrade.open_sqlite(tmp_path / "site.db")


def test_an_upgrade_that_fails_changes_nothing(tmp_path):
    with pytest.raises(ZeroDivisionError):
        upgrade.open_sqlite(tmp_path / "site.db", with_later_migration(tmp_path, "1 / 0"))
    assert "later" not in tables_in(tmp_path / "site.db")


def test_a_move_that_cannot_be_stored_is_not_made(tmp_path):
    with hosted(tmp_path) as host:
        first, _, game = host.pair()
        with host.site.database.writing() as db:
            db.execute(text("ALTER TABLE steps RENAME TO away"))
        status, cause = first.refused(
            "POST", f"/games/{game}/actions", {"action": "move", "move": "-"}
        )
        assert status == 503 and "not done" in cause and first.game(game)["sheet"] == []
        with host.site.database.writing() as db:
            db.execute(text("ALTER TABLE away RENAME TO steps"))
        assert len(first.move(game, "-")["sheet"]) == 1


@pytest.mark.slow
def test_a_backup_is_made_while_the_site_runs_and_restored_only_when_it_does_not(tmp_path):
    home, file = {"TILEWRIGHT_HOME": str(tmp_path / "home")}, tmp_path / "club.zip"
    (tmp_path / "club.txt").write_text("CAT\nDOG\n")
    with Served(tmp_path / "home") as server:
        ask("lexicon", "add", tmp_path / "club.txt", **home)
        first, second, game = server.pair()
        first.move(game, "-")
        ask("backup", file, **home)
        second.move(game, "-")
        for command in (["restore", file], ["serve", "--port=0"]):
            refused = run(*command, **home)
            assert refused.returncode == 2 and f"running at {server.url}" in refused.stderr
        assert server.url in run("serve", "--no-browser", **home).stdout
        taken = run("serve", "--port", server.url.rpartition(":")[2], "--no-browser")
        assert taken.returncode == 2 and "already in use" in taken.stderr
        server.kill()
        assert run("lexicon", "remove", "club", **home).returncode == 0
        replaced = ask("restore", file, **home)["replaced"]
        server.start()
        assert len(first.game(game)["sheet"]) == 1
        assert [one["name"] for one in first.ask("GET", "/choices")["word_lists"]] == [
            "open",
            "club",
        ]
    with closing(sqlite3.connect(f"{replaced}/site.db")) as kept:
        assert kept.execute("SELECT version FROM games").fetchall() == [(3,)]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (None, "not a backup"),
        ({"tilewright-backup.json": '{"version": 2}'}, "later version"),
        ({"site.db": "not a database" * 100}, "damaged"),
        ({"rules/../../outside": "x"}, "does not belong"),
    ],
)
def test_a_bad_backup_replaces_nothing(home, tmp_path, files, cause):
    upgrade.open_sqlite(home / "site.db").close()
    before, file = (home / "site.db").read_bytes(), tmp_path / "bad.zip"
    file.write_bytes(b"PK")
    label = {"tilewright-backup.json": json.dumps({"format": "tilewright-backup", "version": 1})}
    if files:
        with zipfile.ZipFile(file, "w") as archive:
            for name, content in (label | files).items():
                archive.writestr(name, content)
    refused = run("restore", file)
    assert refused.returncode == 2 and cause in refused.stderr
    assert (home / "site.db").read_bytes() == before and not (home / "replaced").exists()


def test_a_backup_replaces_no_other_zip(home, tmp_path):
    upgrade.open_sqlite(home / "site.db").close()
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as photos:
        photos.writestr("cat.jpg", "x")
    assert "would be lost" in run("backup", tmp_path / "photos.zip").stderr
    assert [run("backup", tmp_path / "own.zip").returncode for _ in range(2)] == [0, 0]


def test_opening_it_again_leaves_the_first_its_locks(tmp_path):
    """Or another process takes itself for the last to leave, and deletes the write-ahead log."""
    path = tmp_path / "site.db"
    reader = (
        "import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); "
        "print(db.execute('SELECT count(*) - 1 FROM settings').fetchone()[0]); db.close()"
    )
    with closing(upgrade.open_sqlite(path)) as first, closing(upgrade.open_sqlite(path)):
        for count in (1, 2):
            with first.writing() as db:
                write_setting(db, f"setting {count}", count)
            seen = subprocess.check_output([sys.executable, "-c", reader, path], text=True)
            assert int(seen) == count
