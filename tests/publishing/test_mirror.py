"""The mirror against real servers, and with every possible interruption."""

import io
import json
import socket
from contextlib import closing, suppress
from dataclasses import replace
from itertools import count

import paramiko
import pytest
from file_servers import PASSWORD, FtpServer, SftpServer, certificate, files_in

from tilewright.errors import InputError, UnreachableError
from tilewright.publishing import mirror as mirror_module
from tilewright.publishing.destination import Destination, ServerLogin
from tilewright.publishing.errors import HostKeyError, LoginRefusedError, OtherSiteError
from tilewright.publishing.local_folder import LocalFolder
from tilewright.publishing.manifest import MANIFEST_FILE
from tilewright.publishing.mirror import Mirror, SiteFiles
from tilewright.publishing.remote_folder import OperationRefusedError
from tilewright.reports.site_files import GENERATOR_TAG

OLD = {"index.html": GENERATOR_TAG, "a.html": b"a", "b.html": b"b", "version.js": b"1"}
NEW = {"index.html": GENERATOR_TAG, "a.html": b"A" * 300_000, "c.png": b"", "version.js": b"2"}


def publish(place, files, site="spring", login=None, **options):
    if not hasattr(place, "destination"):
        mirror = Mirror(Destination("folder", str(place)), ServerLogin(), site, **options)
    else:
        mirror = Mirror(place.destination, login or place.login, site, **options)
    with closing(mirror):
        return set(mirror.publish(SiteFiles(site.title(), lambda: files)).sent)


@pytest.fixture
def server(request, tmp_path, monkeypatch):
    protocol, home = request.param, tmp_path / "server"
    trusted = certificate(tmp_path) if protocol.startswith("ftps") else None
    monkeypatch.setenv("SSL_CERT_FILE", str(trusted))
    with SftpServer(home) if protocol == "sftp" else FtpServer(home, protocol, trusted) as running:
        yield running


def by(*protocols):
    return pytest.mark.parametrize("server", protocols, indirect=True)


@by("ftp", "ftps", "ftps-implicit", "sftp")
def test_only_changes_are_sent_and_only_its_own_files_are_touched(server):
    assert publish(server, OLD) == OLD.keys() and files_in(server.folder) == OLD
    (server.folder / "entrée.pdf").write_bytes(b"theirs")
    assert publish(server, OLD) == set()
    assert publish(server, NEW) == {"a.html", "c.png", "version.js"}
    assert files_in(server.folder) == NEW | {"entrée.pdf": b"theirs"}
    assert server.stored[-2:] == ["version.js", MANIFEST_FILE]
    (server.folder / "c.png").unlink()
    (server.folder / "a.html").write_bytes(b"cut short")
    assert publish(server, NEW) == {"a.html", "c.png"}


@by("ftp", "sftp")
def test_a_server_that_neither_renames_over_a_file_nor_lists_sizes(server):
    server.overwrites = server.has_mlsd = False
    publish(server, OLD)
    assert publish(server, NEW) == {"a.html", "c.png", "version.js"}
    assert files_in(server.folder) == NEW


@by("ftp", "sftp")
def test_a_full_server_keeps_its_old_pages_and_catches_up(server):
    publish(server, OLD)
    server.room = 100_000
    with pytest.raises(UnreachableError, match="would not store a file, and may be full"):
        publish(server, NEW)
    assert files_in(server.folder) == OLD | {"c.png": b""}  # which is smaller, so goes first
    server.room = None
    assert publish(server, NEW) and files_in(server.folder) == NEW


@by("ftp", "sftp")
def test_a_server_that_stalls_or_is_down_is_reported_and_catches_up(server):
    publish(server, OLD)
    server.awake.clear()
    with pytest.raises(UnreachableError, match="did not answer in time"):
        publish(server, NEW, timeout=0.3)
    server.stop()
    with pytest.raises(UnreachableError, match="refused the connection"):
        publish(server, NEW)
    server.start()
    assert publish(server, NEW) and files_in(server.folder) == NEW


@pytest.mark.parametrize("protocol", ["ftp", "ftps-implicit", "sftp"])
def test_a_server_that_never_greets_is_given_up(protocol):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        place = Destination(protocol, "", "127.0.0.1", silent.getsockname()[1], "ada")
        with pytest.raises(UnreachableError, match="did not answer in time"):
            Mirror(place, ServerLogin("secret"), "spring", timeout=0.1).connect()


@by("ftp", "sftp")
def test_a_wrong_password_is_not_repeated(server):
    login = replace(server.login, password="wrøng one")
    with pytest.raises(LoginRefusedError, match="refused the user name or the password") as caught:
        publish(server, OLD, login=login)
    assert "ng one" not in f"{caught.value} {login}"


@by("sftp")
def test_no_password_goes_to_an_unconfirmed_or_changed_key(server):
    confirmed = server.login
    server.change_key()
    for login, has_changed in ((ServerLogin(PASSWORD), False), (confirmed, True)):
        with pytest.raises(HostKeyError) as caught:
            publish(server, OLD, login=login)
        assert (caught.value.fingerprint, caught.value.has_changed) == (
            server.host_key,
            has_changed,
        )
    assert server.passwords == []


@pytest.mark.parametrize("protocol", ["ftps", "ftps-implicit"])
@pytest.mark.parametrize("fault", ["untrusted", "another host's"])
def test_no_password_goes_to_a_bad_certificate(protocol, fault, tmp_path, monkeypatch):
    own = certificate(tmp_path, "127.0.0.1" if fault == "untrusted" else "127.0.0.2")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "127.0.0.2.pem"))
    with FtpServer(tmp_path / "server", protocol, own) as server:
        with pytest.raises(InputError, match=r"certificate of 127\.0\.0\.1 cannot be trusted"):
            publish(server, OLD)
        assert server.passwords == []


@pytest.mark.parametrize(
    ("server", "chosen", "advice"),
    [("sftp", "ftp", "Use SFTP"), ("sftp", "ftps", "Use SFTP"), ("ftps", "ftp", "Use FTPS")],
    indirect=["server"],
)
def test_the_wrong_protocol_is_named_as_the_fault(server, chosen, advice):
    server.protocol = chosen
    with pytest.raises((InputError, UnreachableError), match=advice):
        publish(server, OLD)


@by("ftp")
def test_a_missing_user_name_is_named_as_the_fault(server):
    nobody = Mirror(replace(server.destination, user=""), ServerLogin(), "spring")
    with pytest.raises(LoginRefusedError, match="needs a user name"):
        nobody.connect()


@by("sftp")
def test_a_keys_passphrase_is_never_sent(server):
    paramiko.ECDSAKey.generate().write_private_key(text := io.StringIO(), "open sesame")
    for password, key, fault in (
        ("open sesame", text.getvalue(), "refused the user name or the key"),
        ("", text.getvalue(), "is locked"),
        ("open barley", text.getvalue(), "cannot be read"),
        ("", "ssh-ed25519 AAAA ada@laptop", "not a private key"),
        ("", "PuTTY-User-Key-File-3: ssh-rsa", "PuTTYgen"),
    ):
        with pytest.raises(InputError, match=fault):
            publish(server, OLD, login=replace(server.login, password=password, private_key=key))
    assert server.passwords == []


@by("ftp")
def test_ftps_never_falls_back_to_plain_ftp(server):
    server.protocol = "ftps"
    with pytest.raises(InputError, match="does not offer FTPS"):
        publish(server, OLD)
    assert server.passwords == []


@pytest.mark.parametrize("name", ["index.html", "INDEX.HTML", "index.php", "a.html"])
def test_someone_elses_page_is_never_overwritten(name, tmp_path):
    (tmp_path / name).write_bytes(b"from tsh")
    with pytest.raises(InputError, match=f"{name}.*Choose another folder"):
        publish(tmp_path, OLD, replaces=True)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_new_page_does_not_overwrite_a_file_that_was_added_since(tmp_path):
    publish(tmp_path, OLD)
    (tmp_path / "c.png").write_bytes(b"theirs")
    with pytest.raises(InputError, match=r"already has c\.png"):
        publish(tmp_path, NEW)
    assert files_in(tmp_path) == OLD | {"c.png": b"theirs"}


def test_another_site_or_an_export_is_replaced_only_when_asked(tmp_path):
    publish(tmp_path, OLD)
    with pytest.raises(OtherSiteError, match="published site of 'Spring'"):
        publish(tmp_path, NEW, "autumn")
    assert publish(tmp_path, NEW, "autumn", replaces=True) and files_in(tmp_path) == NEW
    (tmp_path / MANIFEST_FILE).unlink()
    later = NEW | {"index.html": GENERATOR_TAG + b"later"}
    with pytest.raises(OtherSiteError, match="exported site"):
        publish(tmp_path, later)
    Mirror(Destination("folder", str(tmp_path)), ServerLogin(), "spring", replaces=True).claim("")
    assert publish(tmp_path, later) and files_in(tmp_path) == later
    (tmp_path / "d.html").write_bytes(b"theirs")
    with pytest.raises(InputError, match=r"already has d\.html"):
        publish(tmp_path, later | {"d.html": b""})


def test_no_name_leads_out_of_the_folder(tmp_path):
    (tmp_path / "outside").write_bytes(b"kept")
    publish(folder := tmp_path / "site", OLD)
    manifest = json.loads((folder / MANIFEST_FILE).read_bytes())
    manifest["files"]["../outside"] = "0"
    (folder / MANIFEST_FILE).write_text(json.dumps(manifest))
    publish(folder, OLD)
    with pytest.raises(InputError, match="cannot be the name"):
        publish(folder, OLD | {"../outside": b""})
    assert (tmp_path / "outside").read_bytes() == b"kept"


class Killed(BaseException):
    pass


class DyingFolder(LocalFolder):
    """Is killed at one of its changes, and in a write only after half of the file."""

    def __init__(self, path, changes, overwrites):
        super().__init__(path)
        self.left, self.overwrites = changes, overwrites

    def count(self):
        self.left -= 1
        if self.left < 0:
            raise Killed

    def write(self, name, content):
        (self._path / name).write_bytes(content[: len(content) // 2])
        self.count()
        (self._path / name).write_bytes(content)

    def rename(self, name, to):
        self.count()
        if self.exists(to) and not self.overwrites:
            raise OperationRefusedError("it exists")
        super().rename(name, to)

    def delete(self, name):
        self.count()
        super().delete(name)


@pytest.mark.parametrize("overwrites", [True, False])
@pytest.mark.parametrize("before", [OLD, {}], ids=["update", "first"])
@pytest.mark.parametrize("after", [OLD, NEW], ids=["undone", "kept"])
def test_killed_at_any_step_it_shows_no_half_page_and_ends_identical(
    overwrites, before, after, tmp_path, monkeypatch
):
    for changes in count():
        folder = tmp_path / str(changes)
        if before:
            publish(folder, before)
        dying = DyingFolder(folder, changes, overwrites)
        with monkeypatch.context() as patch, suppress(Killed):
            patch.setattr(mirror_module, "open_folder", lambda *_, dying=dying: dying)
            publish(folder, NEW)
        shown = {name: x for name, x in files_in(folder).items() if not name.startswith(".")}
        assert all(x in (OLD.get(name), NEW.get(name)) for name, x in shown.items())
        assert shown.get("version.js") != NEW["version.js"] or NEW.items() <= shown.items()
        publish(folder, after)
        assert files_in(folder) == after
        if dying.left >= 0:
            break
    assert changes > 8


@by("ftp")
def test_the_most_read_pages_are_sent_before_the_rest_are_rendered(server):
    first = {"a.html": NEW["a.html"], "version.js": b"1.5"}

    def whole():
        assert files_in(server.folder) == OLD | first
        return NEW

    publish(server, OLD)
    with closing(Mirror(server.destination, server.login, "spring")) as mirror:
        assert len(mirror.publish(SiteFiles("", whole, lambda: first)).sent) == 3
        assert not mirror.publish(SiteFiles("", lambda: NEW, lambda: first)).sent
    assert files_in(server.folder) == NEW and len(server.passwords) == 2


def test_a_slow_upload_pauses_and_constant_changes_do_not_starve_it(tmp_path, monkeypatch):
    monkeypatch.setattr(mirror_module, "_CHECKPOINT_SECONDS", -1)
    mirror = Mirror(Destination("folder", str(tmp_path)), ServerLogin(), "spring")
    still = {f"{n}.html": b"long" for n in range(4)}
    for tick in range(6):
        site = SiteFiles("", lambda tick=tick: still | {"busy.html": b"%d" % tick})
        update = mirror.publish(site, pauses=True)
        assert len(update.sent) == 1 and (tick or update.waiting == 4)
    assert still.items() <= files_in(tmp_path).items()
