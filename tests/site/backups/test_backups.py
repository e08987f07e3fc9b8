"""A backup holds everything, gives away no rack, and is never lost to a worse one."""

import os
import subprocess
import sys
import time
import zipfile
from contextlib import closing

import pytest
import serving
from helpers import DATA
from serving import PASSWORD, deal, eventually, hosted, play_out
from sqlalchemy import select

from tilewright.site.backups import archive as backup
from tilewright.site.backups.service import BackupService
from tilewright.site.backups.temp_folders import scratch_folder
from tilewright.site.core.database import backup_folder, transfer, upgrade
from tilewright.site.core.database.all_tables import metadata

RELEASE = min((DATA / "releases").iterdir())
OF_THE_MOMENT = {"settings", "processes", "buckets", "holdings", "shared_files"}


def rows_of(database):
    with database.reading() as db:
        return {
            name: sorted(map(repr, db.execute(select(table))))
            for name, table in metadata.tables.items()
            if name not in OF_THE_MOMENT
        }


def restored(folder, file):
    backup.restore(folder, file)
    with closing(upgrade.open_sqlite(folder / "site.db")) as database:
        return rows_of(database)


def signed_in(host, name):
    visitor = host.stranger()
    visitor.ask("POST", "/sign-in", {"name": name, "password": PASSWORD})
    return visitor


def test_every_row_and_file_comes_back_from_the_terminal_and_from_settings(home, tmp_path):
    backup.restore(home, RELEASE / "backup.zip")
    if url := serving.database_for(home):
        transfer.move_site(home, url)
    for name in ("leaves/trained.klv2", "rules/ours.toml", "games/one.json"):
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text("")
    with hosted(home) as host:
        owner, other = signed_in(host, "The Owner"), signed_in(host, "Bo Marsh")
        [live] = other.ask("GET", "/lobby")["your_games"]
        other.ask("PUT", f"/games/{live['id']}/notepad", {"text": "Keep the Q"})
        host.site.scheduler.stop()
        rows, database = rows_of(host.site.database), host.site.database
        backup.back_up(home, tmp_path / "terminal.zip", database if url else None)
        (tmp_path / "settings.zip").write_bytes(owner.post("/settings/backup").content)
    files = {x.relative_to(home): x.read_bytes() for x in backup._kept_files(home)}
    assert {path.parts[0] for path in files} == {"lexicons", "leaves", "rules", "games"}
    for folder, file in ((tmp_path / "elsewhere", "terminal.zip"), (home, "settings.zip")):
        assert restored(folder, tmp_path / file) == rows
        assert {path: (folder / path).read_bytes() for path in files} == files


@pytest.mark.slow
def test_a_download_has_no_opponents_rack_and_its_games_go_on_anywhere(home, tmp_path, caplog):
    deal("AEINRST", "JKQVVXZ")
    with hosted(home) as host:
        owner, other, game = host.pair(host.owner(), host.member("Bo"), days=3)
        owner.move(game)
        other.move(game, "-KVV")
        owner.move(game)
        other.ask("POST", f"/games/{game}/chat", {"text": "Back on Monday"})
        other.ask("PUT", f"/games/{game}/notepad", {"text": "Keep the Q"})
        before = owner.game(game)
        (file := tmp_path / "download.zip").write_bytes(owner.post("/settings/backup").content)
    with zipfile.ZipFile(file) as archive:
        everything = b"".join(map(archive.read, archive.namelist()))
    assert b'"AEINRST"' in everything
    assert not [x for x in (b"JKQVVXZ", b'"KVV"', b"Keep the Q") if x in everything]

    backup.restore(elsewhere := tmp_path / "another computer", file)
    assert "racks drawn again" in caplog.text
    if url := serving.database_for(elsewhere):
        transfer.move_site(elsewhere, url)
    with hosted(elsewhere) as host:
        owner, other = signed_in(host, "The Owner"), signed_in(host, "Bo")
        after = owner.game(game)
        assert after["cgp"] == before["cgp"] and "drawn again" in after["sheet"][-1]["notes"][0]
        said, told = (x["text"] for x in other.ask("GET", f"/games/{game}/chat"))
        assert said == "Back on Monday" and "drawn again" in told
        assert play_out(game, owner, other)["winners"]
        assert owner.upload(owner.get(f"/games/{game}/gcg").content)
        owner.ask("POST", f"/games/{game}/review", {"seconds": 0.05})
        eventually(lambda: owner.ask("GET", f"/games/{game}/review")["status"] == "done")


def test_the_site_backs_itself_up_once_a_day_and_says_why_it_could_not(home):
    with hosted(home) as host:
        owner, backups = host.owner(), host.site[BackupService]
        for _ in range(2):
            backups.make_if_due()
        [first] = backup_folder.dated_backups(home)
        listed = owner.ask("GET", "/settings/backups")
        assert [x["file"] for x in listed["backups"]] == [first.path.name] and not listed["problem"]

        os.utime(first.path, (0, time.time() + 400 * 86_400))  # made while the clock was wrong
        with pytest.MonkeyPatch.context() as patch, pytest.raises(OSError, match="room"):
            patch.setattr("tilewright.site.backups.service.room_needed", lambda _: 1 << 60)
            backups.make_if_due()
        assert "too little room" in owner.ask("GET", "/settings/backups")["problem"]
        backups.make_if_due()
        listed = owner.ask("GET", "/settings/backups")
        assert len(listed["backups"]) == 2 and not listed["problem"]
    assert "The Owner" in str(restored(home, home / "backups" / listed["backups"][0]["file"]))


def test_a_game_with_new_racks_is_not_rated_and_no_turn_shows_one_that_was_not_held(home, tmp_path):
    with hosted(home) as host:
        owner, other, game = host.pair(host.owner(), host.member("Bo"), days=3, rated=True)
        if owner.game(game)["you"] == 0:
            owner.move(game)
        other.move(game)
        for name in ("first.zip", "again.zip"):
            (file := tmp_path / name).write_bytes(owner.post("/settings/backup").content)
    assert len(list((home / "withheld").iterdir())) == 1
    backup.restore(elsewhere := tmp_path / "another computer", file)
    if url := serving.database_for(elsewhere):
        transfer.move_site(elsewhere, url)
    with hosted(elsewhere) as host:
        owner, other = signed_in(host, "The Owner"), signed_in(host, "Bo")
        view = other.game(game)
        assert not view["rated"] and view["sheet"][-1]["rack"] == []
        assert len(view["players"][view["you"]]["rack"]) == 7
        assert "no longer rated" in other.ask("GET", f"/games/{game}/chat")[0]["text"]
        assert [x["rating_change"] for x in owner.act(game, "resign")["players"]] == [None, None]


def test_what_a_killed_backup_left_is_removed_but_not_what_a_running_one_uses(home, tmp_path):
    upgrade.open_site_database(home).close()
    script = f"""
import os
from pathlib import Path
from tilewright.site.backups import archive
archive._unpack = lambda *_: os._exit(9)
archive.back_up(Path({str(home)!r}), Path({str(tmp_path / "killed.zip")!r}))
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert list(home.glob(".*")) and not list(tmp_path.glob("*killed*"))
    with scratch_folder(home) as in_use:
        backup.back_up(home, tmp_path / "whole.zip")
        assert [path for path in home.glob(".*") if path.is_dir()] == [in_use]
    assert not list(home.glob(".*"))
