"""The `publish` commands."""

import json
import os

import pytest
from ctrl_c import send_ctrl_c
from daemons import or_skip
from directing import Run
from file_servers import PASSWORD, FtpServer, OpenSsh, SftpServer, files_in
from helpers import COMMAND, ask, run, running, written
from serving import eventually

from tilewright.cli.publishing import PASSWORD_VARIABLE
from tilewright.tournament.director import event_setup
from tilewright.tournament.event_file import EventFile
from tilewright.tournament.files.tsh_destination import tsh_destination
from tilewright.tournament.pages.web_site import static_site


@pytest.fixture(autouse=True)
def ssh_folder(tmp_path, monkeypatch, bare_home):
    """Keeps the tests away from the developer's own keys and agent."""
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("SSH_AUTH_SOCK", raising=False)
    (tmp_path / ".ssh").mkdir()
    return tmp_path / ".ssh"


def new_event(path, name="Spring"):
    event = Run(4, name=name)
    event.given([(1, 2, 50), (3, 4, 60)])
    EventFile.create(path, event.actions)
    return path


@pytest.fixture
def file(tmp_path):
    return new_event(tmp_path / "spring.event")


def rename(file, name):
    EventFile(file).do(lambda event: event_setup.change_settings(event, {"name": name}))


def fresh(file):
    return static_site(EventFile(file).event)


def test_a_folder_gets_what_changed_and_belongs_to_one_event(file, tmp_path):
    folder = tmp_path / "site"
    assert ask("event", "publish", file, "--to", folder) == {"sent": len(fresh(file))}
    assert ask("event", "publish", file, "--to", folder) == {"sent": 0}
    rename(file := file.rename(tmp_path / "moved.event"), "Spring Open")
    assert ask("event", "publish", file, "--to", folder) == {"sent": len(fresh(file)) - 2}
    refused = run("event", "publish", new_event(tmp_path / "a.event", "Autumn"), "--to", folder)
    assert (
        refused.returncode == 2
        and "'Spring Open'" in refused.stderr
        and "--replace" in refused.stderr
    )
    assert "published site" in run("event", "export", tmp_path / "a.event", "site", folder).stderr
    assert files_in(folder) == fresh(file)


def test_openssh_by_a_key_with_its_host_key_confirmed_or_known(file, ssh_folder):
    with or_skip(OpenSsh) as server:
        command = ["event", "publish", file, "--to", server.url]
        unknown = run(*command, "--key", server.key_file)
        assert unknown.returncode == 2 and f"--host-key {server.host_key}" in unknown.stderr
        assert ask(*command, "--key", server.key_file, "--host-key", server.host_key)["sent"]
        (ssh_folder / "id_ed25519").write_bytes(server.key_file.read_bytes())
        rename(file, "Spring Open")
        assert ask(*command)["sent"] and files_in(server.folder) == fresh(file)
        known = f"@cert-authority * {server.public_key}[127.0.0.1]:{server.port} "
        written(ssh_folder, "known_hosts", known + (server.home / "user.pub").read_text())
        assert "has changed" in run(*command).stderr
        written(ssh_folder, "known_hosts", known + server.public_key)
        assert ask(*command, TILEWRIGHT_HOME=str(ssh_folder / "new")) == {"sent": 0}


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_a_terminal_asks_about_the_key_and_then_for_the_password(file, tmp_path):
    import pexpect

    with SftpServer(tmp_path / "server") as server:
        arguments = [*COMMAND[1:], "event", "publish", str(file), "--to", str(server.destination)]
        terminal = pexpect.spawn(COMMAND[0], arguments, encoding="utf-8", timeout=60)
        terminal.expect_exact(server.host_key)
        terminal.expect_exact("[y/N]")
        terminal.sendline("y")
        terminal.expect_exact("Password for 127.0.0.1: ")
        assert server.passwords == []
        terminal.sendline(PASSWORD)
        assert "Sent " in (rest := terminal.read()) and "w0rd" not in rest
        assert files_in(server.folder) == fresh(file)


def test_watching_outlasts_an_outage_and_stops_at_ctrl_c(file, tmp_path, monkeypatch):
    monkeypatch.setenv(PASSWORD_VARIABLE, PASSWORD)
    with (
        FtpServer(tmp_path / "server") as server,
        running("event", "publish", file, "--to", server.destination, "--watch", "--json") as watch,
    ):
        assert json.loads(watch.stdout.readline()) == {"sent": len(fresh(file))}
        assert "not encrypted" in watch.stderr.readline()
        server.stop()
        rename(file, "Spring Open")
        eventually(lambda: "Trying again" in watch.stderr.readline())
        server.start()
        assert json.loads(watch.stdout.readline())["sent"] and files_in(server.folder) == fresh(
            file
        )
        send_ctrl_c(watch)
        assert "Stopped." in (said := watch.communicate(timeout=60)[1]) and "Traceback" not in said
        assert watch.returncode == 130


def test_an_import_names_tshs_server_and_keeps_no_password(tmp_path):
    lines = ["config ftp_host = 'a.example'", "config ftp_username = 'ada'"]
    lines += ["config ftp_path = 'www'", "config ftp_password = 'hunter2'", "division a a.t"]
    config = written(tmp_path, "config.tsh", "\n".join(lines))
    written(tmp_path, "a.t", "Ada 1500\nBo 1400\n")
    done = run("event", "import", config, file := tmp_path / "spring.event")
    assert f"event publish {file} --to ftps://ada@a.example/www" in done.stderr
    assert "hunter2" not in done.stderr + done.stdout + file.read_text("utf-8")
    assert ask("event", "publish", config, "--to", tmp_path / "site")["sent"]
    assert b"hunter2" not in b"".join(files_in(tmp_path / "site").values())


def test_the_password_in_an_older_event_file_is_not_published_or_kept(file, tmp_path):
    lines = json.dumps(["config ftp_host = 'a.example'", "config ftp_password = 'hunter2'"])
    file.write_bytes(
        file.read_bytes().replace(b'"name":', f'"tsh_lines":{lines},"name":'.encode(), 1)
    )
    assert b"hunter2" in file.read_bytes() and ask(
        "event", "publish", file, "--to", tmp_path / "www"
    )
    rename(file, "Spring Open")
    assert b"hunter2" not in file.read_bytes() + b"".join(files_in(tmp_path / "www").values())
    assert tsh_destination(EventFile(file).event.settings).host == "a.example"


@pytest.mark.slow
def test_a_club_and_a_rating_list_equal_their_exports(file, tmp_path, home):
    sheet = written(
        tmp_path, "games.csv", "Date,Player,Score,Opponent,Score\n2031-03-04,Ada,400,Bo,300\n"
    )
    ask("club", "import", "Ours", sheet, "--new")
    ask("club", "export", "Ours", tmp_path / "club export")
    ask("ratings", "list", file, "--site", tmp_path / "ratings export")
    for command, subject in (("club", "Ours"), ("ratings", file)):
        export = files_in(tmp_path / f"{command} export")
        assert ask(command, "publish", subject, "--to", tmp_path / command) == {"sent": len(export)}
        assert files_in(tmp_path / command) == export
