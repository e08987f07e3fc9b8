"""Publishing across a kill, a second process and a restore."""

import zipfile

import pytest
from events import Event
from file_servers import PASSWORD, FtpServer, files_in
from publications import exported, on, reaches, score
from serving import Served, hosted

from tilewright.site.backups.archive import restore
from tilewright.site.core.database.base import FILE_NAME

DATABASES = ["sqlite"]


def moved_to(host, visitor):
    moved = host.stranger()
    moved.cookies = visitor.cookies
    return moved


def published_event(site, server):
    event = Event(owner := site.owner(), 4, 1).pair()
    owner.ask("PUT", path := f"/publishing/event/{event.id}", on(server))
    reaches(owner, path, "current")
    return event, path


def kill_in_an_upload(site, server, event):
    server.awake.clear()
    score(event, 0)
    assert server.has_stalled.wait(60)
    site.kill()
    server.awake.set()


@pytest.mark.slow
def test_a_site_that_is_killed_in_an_upload_finishes_it_at_its_next_start(tmp_path):
    with FtpServer(tmp_path / "server") as server, Served(tmp_path / "home") as site:
        event, path = published_event(site, server)
        kill_in_an_upload(site, server, event)
        site.start()
        reaches(event.director, path, "current")
        assert files_in(server.folder) == exported(event.director, event.path)
        assert "w0rd" not in site.errors.read_text("utf-8")


@pytest.mark.slow
def test_one_process_publishes_for_all_and_another_takes_over(tmp_path, postgres):
    url = postgres.url(tmp_path)
    with FtpServer(tmp_path / "server") as server, Served(tmp_path / "one", database=url) as one:
        event, path = published_event(one, server)
        with hosted(tmp_path / "two", database=url) as two:
            event.director = director = moved_to(two, event.director)
            score(event, 1)
            reaches(director, path, "current")
            kill_in_an_upload(one, server, event)
            two.wind_on(10)
            reaches(director, path, "current")
            assert files_in(server.folder) == exported(director, event.path)


def test_a_backup_has_no_password_and_its_restore_waits_for_the_owner(tmp_path):
    with FtpServer(tmp_path / "server") as server:
        with hosted(tmp_path / "old") as site:
            event, path = published_event(site, server)
            (backup := tmp_path / "backup.zip").write_bytes(
                event.director.post("/settings/backup").content
            )
        with zipfile.ZipFile(backup) as archive:
            assert PASSWORD.encode() not in archive.read(FILE_NAME)
        restore(tmp_path / "new", backup)
        before = files_in(server.folder)
        with hosted(tmp_path / "new") as site:
            event.director = owner = moved_to(site, event.director)
            score(event, 0)
            assert owner.ask("GET", path)["state"] == "unconfirmed"
            assert "confirm" in owner.refused("POST", f"{path}/requests")[1]
            assert "give the password" in owner.refused("PUT", path, on(server, password=""))[1]
            assert files_in(server.folder) == before
            owner.ask("PUT", path, on(server))
            reaches(owner, path, "current")
            assert files_in(server.folder) == exported(owner, event.path)
