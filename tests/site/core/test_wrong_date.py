"""A computer whose date is wrong for a while costs nobody anything."""

import time

import pytest
from serving import hosted
from sqlalchemy import func, select

from tilewright.site.core.tables import keys
from tilewright.site.duplicate.lobby import DuplicateLobby
from tilewright.site.duplicate.tables import sittings
from tilewright.site.play.lobby import Lobby
from tilewright.site.play.tables import seeks

DAY = 86_400


def clean_up(site):
    site.credentials.delete_expired()
    site[Lobby].delete_expired_seeks()
    site[DuplicateLobby].delete_unstarted_rooms()
    with site.database.reading() as db:
        counted = keys, seeks, sittings
        return [db.scalar(select(func.count()).select_from(table)) for table in counted]


def set_date(patch, days):
    true_time = time.time
    patch.setattr(time, "time", lambda: true_time() + days * DAY)


def on_a_right_clock(visitor):
    """Their own computer does not drop the cookie, whatever the server's date."""
    for cookie in visitor.cookies.jar:
        cookie.expires = None
    return visitor


def test_a_start_with_the_date_far_ahead_deletes_nothing(home):
    with hosted(home) as host:
        guest, member = on_a_right_clock(host.guest()), on_a_right_clock(host.member())
        invitation = member.ask("POST", "/seeks", {"terms": {"days": 3}})["id"]
        member.ask("POST", "/duplicate", {"kind": "room"})
        kept = clean_up(host.site)
    with pytest.MonkeyPatch.context() as patch:
        set_date(patch, 400)
        with hosted(home) as host:
            assert clean_up(host.site) == kept == [2, 1, 1]
            for visitor in (guest, member):
                assert visitor.ask("GET", f"{host.url}/api/me")["name"] == visitor.name
    with hosted(home) as host:
        assert guest.ask("POST", f"{host.url}/api/seeks/{invitation}/accept")["game"]


def test_old_things_go_when_the_date_and_the_uptime_agree_but_a_guests_key_stays(home, monkeypatch):
    with hosted(home) as host:
        guest, member = on_a_right_clock(host.guest()), on_a_right_clock(host.member())
        member.ask("POST", "/seeks", {"terms": {"days": 3}})
        member.ask("POST", "/duplicate", {"kind": "room"})
        host.wind_on(400 * DAY)
        assert clean_up(host.site) == [2, 1, 1]
        set_date(monkeypatch, 400)
        assert clean_up(host.site) == [1, 0, 0]
        assert member.ask("GET", "/me") is None
        assert "Max-Age=31536000" in guest.get(f"{host.url}/library").headers["set-cookie"]


def test_a_sign_in_while_the_date_is_far_behind_outlasts_its_correction(home):
    with hosted(home) as host:
        with pytest.MonkeyPatch.context() as patch:
            set_date(patch, -4000)
            member = on_a_right_clock(host.member())
        clean_up(host.site)
        assert member.ask("GET", "/me")["name"] == member.name
