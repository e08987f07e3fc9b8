"""Duplicate's lobby, rooms and countdown."""

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from tilewright import Engine, Position
from tilewright.site.core.database.faults import StorageFault
from tilewright.site.duplicate.sessions import DuplicateSessions
from tilewright.site.duplicate.tables import sittings


@pytest.mark.slow
def test_a_room_of_duplicate_is_played_to_its_end_with_a_guest_on_a_phone(new_tab, host):
    ada, bo = new_tab(host), new_tab(host, phone=True, dark=True)
    ada.page.goto("/duplicate")
    ada.shows("#leaders", "Nobody has finished")
    ada.check_access()
    ada.press("Open a room")
    ada.shows("#status", "1 player here")
    bo.page.goto(ada.page.url)
    bo.press("Join")
    ada.shows("#status", "2 players here")
    ada.press("Start")
    row = host.site.database.first(select(sittings).filter_by(id=ada.page.url.split("/")[-1]), {})
    first, *rest = host.site[DuplicateSessions].load_deal(row.deal).rounds
    bo.shows("#status", "Find the top play")
    bo.type_play(str(first.top))
    bo.press(f"Submit for {first.score}")
    bo.shows("#status", "You can still change it")
    bo.page.reload()
    expect(bo.page.locator(".tentative")).to_have_count(len(first.top.tiles))
    bo.check_access()
    bo.press("Make it final")
    ada.shows("#standings", "has finished")
    ada.press("No play")
    bo.shows("#status", "You found the top!")
    ada.check_access()
    bo.press("Leave this game")
    bo.press("Leave", "dialog")
    bo.shows("#yours", f"{first.score} points")
    for round in rest:
        ada.press("Next rack")
        ada.page.fill("#typed-move input", str(round.top))
        ada.page.keyboard.press("Enter")
        ada.press("Make it final")
    ada.shows("#status", "Game over")
    ada.shows("#standings", f"−{first.score}")


def test_making_it_final_takes_the_play_on_the_board_or_asks(new_tab, host):
    ada = host.guest()
    tab = new_tab(host, person=ada, phone=True)
    room = ada.ask("POST", "/duplicate", {"kind": "room"})["id"]
    tab.page.goto(f"/duplicate/{room}")
    tab.press("Start")
    row = host.site.database.first(select(sittings).filter_by(id=room), {})
    first = host.site[DuplicateSessions].load_deal(row.deal).rounds[0]
    opening = Position.from_cgp(f"{'/'.join(['15'] * 15)} {''.join(first.rack)}/ 0/0 0")
    worst = min((x for x in Engine().moves(opening, None) if x.score), key=lambda x: x.score)

    def lay(move):
        if tab.tentative():
            tab.page.click("#recall")
        expect(tab.page.locator(".tentative")).to_have_count(0)
        tab.type_play(str(move))

    tab.shows("#status", "Find the top play")
    lay(first.top)
    tab.press("No play")
    tab.press("Cancel", "dialog")
    tab.press(f"Submit for {first.score}")
    tab.shows("#status", "You can still change it")
    lay(worst.move)
    tab.press("Make it final")
    tab.shows("dialog", "scores less than the one that you submitted")
    tab.check_access()
    tab.press("Cancel", "dialog")
    tab.press(f"Submit for {worst.score}")
    expect(tab.page.locator("#status")).not_to_contain_text(f"for {first.score}")
    lay(first.top)
    tab.press("Make it final")
    tab.shows("#status", "You found the top!")


@pytest.mark.slow
def test_duplicates_countdown_stands_still_while_plays_cannot_be_stored(new_tab, host, monkeypatch):
    ada = host.guest()
    tab = new_tab(host, person=ada, phone=True)
    tab.page.goto(f"/duplicate/{ada.ask('POST', '/duplicate', {'seconds': 600})['id']}")
    tab.shows("#status", "Find the top play")
    clock = tab.page.locator(".countdown").first
    with monkeypatch.context() as patch:
        patch.setattr(type(host.site.database), "fault", StorageFault.FULL)
        tab.shows("#connection", "the clock stands still")
        stopped = clock.text_content()
        tab.page.wait_for_timeout(1500)
        assert clock.text_content() == stopped
    expect(tab.page.locator("#connection")).to_be_empty()
    expect(clock).not_to_have_text(stopped)
