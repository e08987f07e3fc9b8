"""An event's logo and photographs, from the upload to its pages and its static site."""

import re

import httpx
import pytest
from events import Event
from portraits import as_file, logo, portrait

from tilewright.site.tournaments.attachments import AttachmentService
from tilewright.site.tournaments.store import TournamentStore
from tilewright.tournament.pages.web_site import static_site


@pytest.fixture
def event(host):
    """Its players' ids are 2 to 5."""
    return Event(host.member(), 4, 2)


def upload(event, player=None, seed=None):
    """Set a player's photograph, or else the logo, and return its file's name."""
    path = f"photos/{player}" if player else "logo"
    file = as_file(portrait(seed or player)) if player else as_file(logo(), "PNG")
    event.director.ask("PUT", f"{event.path}/{path}", content=file)
    names = event.director.ask("GET", f"{event.path}/pictures")
    return names["photos"][str(player)] if player else names["logo"]


def get(event, name, visitor=None):
    url = f"{event.director.url}{event.path}/{name}"
    return visitor.get(url) if visitor else httpx.get(url, trust_env=False, verify=False)


def pictures_in(html):
    return re.findall(r'src="[^"]*?((?:logo|photo)-[^"]+)"', html)


def published(host, event):
    return host.site[AttachmentService].files(event.id)


def test_pictures_are_on_the_pages_of_the_site_and_of_the_static_site(host, event):
    assert pictures_in(get(event, "standings").text) == []
    own_logo, photo = upload(event), upload(event, 3)
    state = host.site[TournamentStore].get(event.id).event
    files = static_site(state, host.site[AttachmentService].get(event.id))
    for name in ("standings", "player-3", "player-2", "pairings", "prizes"):
        expected = [own_logo, photo] if name in ("standings", "player-3") else [own_logo]
        assert pictures_in(get(event, name).text) == expected
        assert pictures_in(files[f"{name}.html"].decode()) == expected
    assert f'loading="lazy" src="{photo}"' in files["standings.html"].decode()
    assert published(host, event) == {x: get(event, x).content for x in (own_logo, photo)}
    assert re.fullmatch(r"photo-[0-9a-f]{20}\.jpg", photo)
    headers = get(event, photo).headers
    assert headers["content-type"] == "image/jpeg" and "immutable" in headers["cache-control"]


def test_a_replaced_or_removed_picture_is_no_longer_served_or_published(host, event):
    own_logo, old = upload(event), upload(event, 3)
    assert {*published(host, event)} == {own_logo, old}
    new, shared = upload(event, 3, seed=9), upload(event, 4, seed=9)
    assert new == shared and get(event, old).status_code == 404
    for path in ("logo", "logo", "photos/3"):
        event.director.ask("DELETE", f"{event.path}/{path}")
    assert get(event, own_logo).status_code == 404
    assert [*published(host, event)] == pictures_in(get(event, "standings").text) == [shared]


def test_a_deleted_players_photograph_comes_back_only_with_them(host, event):
    photo = upload(event, 5)
    removal = event.act("remove-player", player=5)
    event.act("enter", roster="Ada Quill 1500", division=1)
    assert pictures_in(get(event, "standings").text) == [] and published(host, event) == {}
    assert get(event, photo).status_code == 404
    assert event.director.ask("GET", f"{event.path}/pictures")["photos"] == {}
    assert event.director.refused("PUT", f"{event.path}/photos/5", content=b"")[0] == 404
    event.act("undo", number=removal["number"])
    assert pictures_in(get(event, "player-5").text) == [*published(host, event)] == [photo]


def test_only_a_director_changes_pictures_and_an_archived_event_hides_them(host, event):
    photo, file = upload(event, 2), as_file(portrait())
    for visitor in (host.member(), event.invite(host.guest(), "Sam")):
        for path in (f"{event.path}/logo", f"{event.path}/photos/2"):
            assert visitor.refused("PUT", path, content=file)[0] == 403
            assert visitor.refused("DELETE", path)[0] == 403
        assert visitor.refused("POST", f"{event.path}/photo-matches", {"files": []})[0] == 403
    assert get(Event(event.director), photo).status_code == 404
    event.director.ask("PATCH", f"{event.path}/publicity", {"archived": True})
    assert [get(event, photo, x).status_code for x in (None, event.director)] == [404, 200]
    for path in ("pictures", "hall", "scoreboard", "clock"):
        assert host.stranger().refused("GET", f"{event.path}/{path}")[0] == 404


def test_a_bad_upload_leaves_the_old_picture(event):
    photo, path = upload(event, 2), f"{event.path}/photos/2"
    assert "not a JPEG" in event.director.refused("PUT", path, content=b"Ada Quill")[1]
    status, cause = event.director.refused("PUT", path, content=bytes(21 * 2**20))
    assert status == 413 and "larger than" in cause
    assert get(event, photo).status_code == 200
