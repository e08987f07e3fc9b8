"""Publishing from a running site, to real servers."""

import io
import zipfile
from dataclasses import asdict

import pytest
from club_site import Organiser
from daemons import or_skip
from events import Event
from file_servers import USER, FtpServer, OpenSsh, SftpServer, files_in
from live_boards import LiveBoard
from PIL import Image
from publications import exported, in_folder, on, reaches, score
from rating_lists import RatingList
from serving import eventually

from tilewright.publishing.destination import parse_destination

DATABASES = ["sqlite"]  # test_restarts.py has PostgreSQL


@pytest.fixture(scope="module")
def owner(host):
    return host.owner()


@pytest.fixture(autouse=True)
def stopped_afterwards(owner):
    yield
    for one in owner.ask("GET", "/publishing"):
        owner.ask("DELETE", f"/publishing/{one['kind']}/{one['subject']}")


def test_an_event_follows_each_change_through_an_outage_and_a_full_disk(
    host, owner, tmp_path, caplog
):
    event = Event(director := host.member(), 6, 1).pair()
    path = f"/publishing/event/{event.id}"
    with SftpServer(tmp_path) as server:
        question = owner.ask("PUT", path, on(server))["question"]
        assert (question["about"], question["fingerprint"]) == ("new-key", server.host_key)
        assert server.passwords == [] and director.ask("GET", path)["state"] == "off"
        assert not owner.ask("PUT", path, on(server, host_key=server.host_key))["question"]
        first = reaches(director, path, "current")
        assert files_in(server.folder) == exported(director, event.path)
        assert first["succeeded"] and first["destination"] is None

        server.stop()
        score(event, 0)
        assert "127.0.0.1" in reaches(director, path, "failing")["problem"]
        server.room = 1000
        server.start()
        director.ask("POST", f"{path}/requests")
        eventually(lambda: "may be full" in director.ask("GET", path)["problem"])
        score(event, 1)
        server.room = None
        director.ask("POST", f"{path}/requests")
        assert reaches(director, path, "current")["problem"] == ""
        assert files_in(server.folder) == exported(director, event.path)

        server.change_key()
        server.passwords.clear()
        director.ask("POST", f"{path}/requests")
        assert "has changed" in reaches(director, path, "failing")["problem"]
        assert owner.ask("PUT", path, on(server, password=""))["question"]["about"] == "changed-key"
        assert server.passwords == []
    answers = owner.get(path).text + owner.get("/publishing").text + caplog.text
    assert "Publishing to sftp://ada@" in answers and "w0rd" not in answers


def test_the_site_logs_in_with_a_key_that_no_answer_or_backup_has(owner):
    event = Event(owner, 4, 1).pair()
    path = f"/publishing/event/{event.id}"
    with or_skip(OpenSsh) as server:
        place, key = asdict(parse_destination(server.url)[0]), server.key_file.read_text()
        owner.ask("PUT", path, place | {"private_key": key, "host_key": server.host_key})
        reaches(owner, path, "current")
        owner.ask("PUT", path, place | {"folder": f"{server.folder}2"})  # The key is kept.
        reaches(owner, path, "current")
        assert files_in(f"{server.folder}2") == exported(owner, event.path)
        assert "or a key" in owner.refused("PUT", path, place | {"user": "bo"})[1]
    with zipfile.ZipFile(io.BytesIO(owner.post("/settings/backup").content)) as backup:
        seen = b"".join(map(backup.read, backup.namelist())) + owner.get(path).content
    assert key.splitlines()[3].encode() not in seen


def test_a_live_boards_move_and_a_logo_are_published_without_the_racks(host, owner, tmp_path):
    board, logo = LiveBoard(host), io.BytesIO()
    event = board.event
    Image.new("RGB", (40, 20), "red").save(logo, "PNG")
    event.director.ask("PUT", f"{event.path}/logo", content=logo.getvalue())
    board.add("8D JOUST", "JOUSTAB")
    with FtpServer(tmp_path) as server:
        owner.ask("PUT", path := f"/publishing/event/{event.id}", on(server))
        reaches(owner, path, "current")
        server.stored.clear()
        board.add("E7 COT", "CTQVVWZ")
        files = exported(event.director, event.path)
        eventually(lambda: files_in(server.folder) == files)
        assert all(name.startswith((".", "game-")) for name in server.stored)
        assert any(name.startswith("logo") for name in files)
        assert b"E7 C" in (everything := b"".join(files.values())) and b"QVVWZ" not in everything


def test_a_club_and_a_rating_list_follow_their_changes(host, owner, tmp_path):
    club, ratings = Organiser(host.member()), RatingList(host.member())
    event = ratings.add("Spring", 1, "Ada Quill", "Bo Marsh")
    subjects = {"club": (club.person, club.path), "ratings": (ratings.keeper, ratings.path)}
    paths = {kind: f"/publishing/{kind}/{x.split('/')[-1]}" for kind, (_, x) in subjects.items()}
    for kind, path in paths.items():
        owner.ask("PUT", path, in_folder(tmp_path / kind))
    for kind, path in paths.items():
        reaches(subjects[kind][0], path, "current")
        assert host.member().refused("GET", path)[0] == 403
    club.enter(("Ada", 400, "Bo", 300))
    ratings.at_desk(event, "enter", roster="Cy Vane 1400", division=1)
    for kind, (person, own) in subjects.items():
        reaches(person, paths[kind], "current")
        assert files_in(tmp_path / kind) == exported(person, own)
    assert b"Ada" in (tmp_path / "club" / "index.html").read_bytes()


def test_on_request_only_and_not_while_put_away(host, owner, tmp_path):
    event = Event(director := host.member(), 4, 1).pair()
    path = f"/publishing/event/{event.id}"
    owner.ask("PUT", path, in_folder(tmp_path, automatic=False))
    reaches(director, path, "current")
    before = files_in(tmp_path)
    score(event, 0)
    assert director.ask("GET", path)["state"] == "behind"
    director.ask("PATCH", f"{event.path}/publicity", {"archived": True})
    assert "put away" in director.refused("POST", f"{path}/requests")[1]
    assert files_in(tmp_path) == before
    director.ask("PATCH", f"{event.path}/publicity", {"archived": False})
    (tmp_path / "style.css").unlink()
    director.ask("POST", f"{path}/requests")
    reaches(director, path, "current")
    assert files_in(tmp_path) == exported(director, event.path) != before


def test_only_the_owner_sets_a_destination_and_only_directors_see_it(host, owner, tmp_path):
    event = Event(director := host.member(), 2)
    path, assistant = f"/publishing/event/{event.id}", event.invite(host.guest(), "Al")
    assert director.refused("PUT", path, in_folder(tmp_path))[0] == 403
    assert director.refused("DELETE", path)[0] == 403
    assert "no destination" in director.refused("POST", f"{path}/requests")[1]
    assert (
        assistant.refused("GET", path)[0] == assistant.refused("POST", f"{path}/requests")[0] == 403
    )
    assert owner.refused("PUT", "/publishing/club/none", in_folder(tmp_path))[0] == 404
    assert files_in(tmp_path) == {}


def test_a_folder_cannot_be_in_the_sites_data_or_anothers(host, owner, tmp_path, symbolic_links):
    paths = [f"/publishing/event/{Event(host.member(), 2).id}" for _ in range(2)]
    (tmp_path / "link").symlink_to(host.site.folder)
    for inside in (host.site.folder, tmp_path / "link" / "rules", tmp_path / "x/../link/new"):
        assert "own files" in owner.refused("PUT", paths[0], in_folder(inside))[1]
    assert "whole path" in owner.refused("PUT", paths[0], in_folder("site"))[1]
    owner.ask("PUT", paths[0], place := in_folder(tmp_path / "www"))
    assert "is published there" in owner.refused("PUT", paths[1], place)[1]
    owner.ask("DELETE", paths[0])
    assert owner.ask("PUT", paths[1], place)["question"]["about"] == "other-site"
    assert not owner.ask("PUT", paths[1], place | {"replace": True})["question"]


def test_the_stored_password_goes_only_to_the_same_server_and_user(host, owner, tmp_path):
    path = f"/publishing/event/{Event(host.member(), 2).id}"
    with FtpServer(tmp_path / "one") as server, FtpServer(tmp_path / "two") as other:
        problem = owner.refused("PUT", path, on(server, password="mistyped"))[1]
        assert "refused the user name or the password" in problem and "mistyped" not in problem
        owner.ask("PUT", path, on(server))
        for changed in (on(other), on(server, user="bo"), on(server, protocol="ftps")):
            assert "give the password" in owner.refused("PUT", path, changed | {"password": ""})[1]
        assert other.passwords == []
        saved = owner.ask("PUT", path, on(server, password="", folder="www/autumn"))["publication"]
        assert saved["has_password"] and saved["destination"]["folder"] == "www/autumn"


def test_tshs_settings_are_offered_without_its_password_and_never_used_unasked(
    host, owner, tmp_path
):
    with FtpServer(tmp_path) as server:
        settings = {"host": f"127.0.0.1:{server.port}", "username": USER, "path": "www"}
        lines = [f"config ftp_{x} = '{y}'" for x, y in (settings | {"password": "hunter2"}).items()]
        config, players = "\n".join(["division a a.t", *lines]).encode(), b"Ada 1500\nBo 1400\n"
        files = {"name": ["config.tsh", "a.t"], "size": [len(config), len(players)]}
        made = owner.ask("POST", "/events/import", content=config + players, params=files)
        assert any("until the site's owner confirms" in warning for warning in made["warnings"])
        view = owner.ask("GET", f"/publishing/event/{made['id']}")
        offer = {"host": "127.0.0.1", "port": server.port, "user": USER, "folder": "www"}
        assert (view["state"], view["offer"]) == ("off", offer | {"protocol": "ftps"})
        for kind in ("event", "archive"):
            content = owner.get(f"/events/{made['id']}/export/{kind}").content
            assert b"ftp_host" in content and b"hunter2" not in content
        assert server.passwords == []
