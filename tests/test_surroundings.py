"""Where the program keeps its files, and how other devices are shown the way to it."""

from pathlib import Path

from serving import hosted

from tilewright.files.folders import cache_folder


def test_the_cache_is_in_the_users_own_folder_unless_another_is_named(monkeypatch):
    for name in ("TILEWRIGHT_HOME", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    assert cache_folder().is_relative_to(Path.home()) and "tilewright" in cache_folder().parts


def test_an_invitation_to_a_public_site_has_a_qr_code(tmp_path):
    with hosted(tmp_path, url="http://club.example") as host:
        guest = host.guest()
        seek = guest.ask("POST", "/seeks", {"terms": {}})["id"]
        page = guest.get(f"{host.url}/invitations/{seek}").text
    assert f"http://club.example/invitations/{seek}" in page and "<title>QR code</title>" in page
