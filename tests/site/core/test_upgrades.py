"""What each release stored still opens, whole. tests/releases.py keeps another."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
import serving
from helpers import DATA, ask
from serving import PASSWORD, hosted, play_out
from sqlalchemy import MetaData, func, insert, select

from tilewright import Game, Study
from tilewright.site.core.database import upgrade
from tilewright.site.core.database.sqlite import SQLite
from tilewright.site.tournaments.tables import actions

RELEASES = sorted((DATA / "releases").iterdir())
AS_TIME_PASSES = {"revision", "ends_in", "allowance", "deviation", "cards_due"}
A_ROBOT = {"name", "about"}  # whose description is not stored, and may be reworded
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def expected(release):
    return json.loads((release / "expected.json").read_text("utf-8"))


def as_then(now, then):
    """Without the fields that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        reworded = {"about"} if then.keys() == A_ROBOT else set()
        keys = then.keys() - AS_TIME_PASSES - reworded
        if "tile_sets" in keys:  # which are not stored either, and of which there may be more
            now = now | {"tile_sets": [x for x in now["tile_sets"] if x in then["tile_sets"]]}
        if "levels" in keys:  # likewise
            names = [level["name"] for level in then["levels"]]
            now = now | {"levels": [x for x in now["levels"] if x["name"] in names]}
        return {key: as_then(now[key], then[key]) for key in keys}
    if isinstance(now, list) and isinstance(then, list):
        return [as_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def stored_in_postgres(home, url, migrations):
    """Copy the site in the tables of its release, so that PostgreSQL has rows to migrate."""
    version, tables = upgrade.schema_version(home / "site.db"), MetaData()
    shutil.copytree(upgrade._MIGRATIONS, migrations)
    for file in (migrations / "versions").glob("*.py"):
        if file.name.split("_")[0] > version:
            file.unlink()
    with (
        closing(SQLite(home / "site.db")) as source,
        closing(upgrade.open_postgres(url, migrations)) as target,
        source.reading() as old,
        target.writing() as new,
    ):
        tables.reflect(old, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            for row in old.execute(select(table)):
                values = {name: x for name, x in row._asdict().items() if x is not None}
                new.execute(insert(table).values(values))
            if (id := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, id.name)
                new.execute(select(func.setval(sequence, func.max(id))))


def test_a_site_answers_as_it_did_and_its_games_go_on(release, home, tmp_path):
    ask("restore", release / "backup.zip")
    if url := serving.database_for(home):
        stored_in_postgres(home, url, tmp_path / "migrations")
    with hosted(home) as host:
        owner, other = host.stranger(), host.stranger(expected(release)["token"])
        owner.ask("POST", "/sign-in", {"name": "The Owner", "password": PASSWORD})
        for path, then in expected(release)["answers"].items():
            assert as_then(owner.ask("GET", path), then) == as_then(then, then), path
        assert other.ask("GET", "/me/belongings")["clubs"][0]["member"] == 2
        [live] = other.ask("GET", "/lobby")["your_games"]
        assert play_out(live["id"], owner, other)["winners"]


def test_a_password_of_tsh_is_deleted_from_the_database(release, home, tmp_path):
    ask("restore", release / "backup.zip")
    lines = ["config ftp_host = 'example.org'", "config ftp_password = 'hunter2'"]
    with closing(sqlite3.connect(home / "site.db")) as db, db:
        [(event, line)] = db.execute("SELECT event, line FROM actions WHERE number = 1 LIMIT 1")
        action = json.loads(line)
        action["added"]["settings"][0]["tsh_lines"] = lines
        changed = [json.dumps(action), event]
        db.execute("UPDATE actions SET line = ? WHERE number = 1 AND event = ?", changed)
    if url := serving.database_for(home):
        stored_in_postgres(home, url, tmp_path / "migrations")
    with hosted(home) as host:
        with host.site.database.reading() as db:
            stored = "".join(db.scalars(select(actions.c.line)))
        assert host.stranger().ask("GET", f"/events/{event}/pages/standings")["sections"]
    assert "example.org" in stored and "hunter2" not in stored
    assert url or b"hunter2" not in (home / "site.db").read_bytes()


def test_its_files_are_read(release, home, engine):
    game = Game.read(release / "game.json")
    assert list(game.scores) == expected(release)["scores"]
    assert game.play(engine.best(game.position()).move) > 0
    standings = ask("standings", release / "spring.event")["divisions"][0]["standings"]
    assert sorted(row["spread"] for row in standings)[:2] == [-24, -24]
    club = ask("club", "report", release / "club.xlsx")["players"]
    assert [(x["name"], x["spread"]) for x in club] == [("Léa Moreau", 35), ("Bo Marsh", -35)]
    with Study() as study:
        study.read(release / "study.zip")
        assert [one.name for one in study.lists()] == ["Short"]
        assert study.progress().missed_words and len(study.phrases()) == 1
