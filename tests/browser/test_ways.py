"""Duplicate, the workshop, more players and correspondence, through their pages."""

import re

from daemons import Mail
from playwright.sync_api import expect
from serving import eventually, hosted
from sqlalchemy import select

from tilewright.site.duplicate.sessions import DuplicateSessions
from tilewright.site.duplicate.tables import sittings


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


def test_a_board_is_designed_and_played_on_among_three(new_tab, host):
    tab = new_tab(host)
    page = tab.page
    page.goto("/workshop")
    expect(page.locator("[name=columns]")).to_have_value("15")
    for side in ("columns", "rows"):
        page.fill(f"[name={side}]", "9")
        page.keyboard.press("Tab")
    tab.press("Wall")
    with tab.expecting("422"):
        page.click("#square-E4")
        tab.shows("#verdict", "the starting square is walled in")
    tab.press("Undo")
    page.click("#square-A1")
    page.get_by_label("Q: count").fill("0")
    page.fill("[name=name]", "<b>Nine</b>")
    page.reload()
    expect(page.locator("[data-premium=blocked].square-of-board")).to_have_count(4)
    tab.shows("#tally", "99 tiles")
    tab.check_access()
    tab.press("Save and play")
    tab.shows("#terms-summary", "<b>Nine</b>")
    page.click("[data-preset=more]")
    tab.check_access()
    tab.press("Done")
    page.click("[data-level=static]")
    expect(page.locator(".square-of-board")).to_have_count(81)
    expect(page.locator(".seat")).to_have_count(3)
    for _ in range(2):
        tab.shows("#status", "Your turn")
        tab.take_turn()
    tab.check_access()


def test_an_address_is_confirmed_and_a_game_by_correspondence_awaits(new_tab, tmp_path):
    with Mail(replies=False) as mail, hosted(tmp_path, mail=mail) as host:
        tab = new_tab(host, phone=True, person=host.member())
        page = tab.page
        page.goto("/account")
        page.fill("[name=address]", "ada@home.example")
        tab.press("Send me a link")
        tab.shows("#mail-state", "A link has been sent")
        tab.check_access()
        page.goto(re.search(r"http\S+", eventually(lambda: mail.received)[0].get_content())[0])
        tab.press("Confirm my address")
        tab.shows("#said", "Confirmed")
        page.goto("/")
        tab.shows("#terms-summary", "No\u00a0clock")
        page.click(".ways [data-preset=correspondence]")
        page.select_option("[name=first]", "me")
        tab.press("Done")
        tab.press("Offer anyone a game")
        tab.shows("#invitation", "stands for a week")
        host.guest().ask("POST", f"/seeks/{page.url.split('/')[-1]}/accept")
        tab.shows(".seat", "7d in the bank")
        tab.check_access()
        page.goto("/")
        tab.shows("#yours", "Move within 10d")
        assert "Your turn" in eventually(lambda: mail.received[1:])[0]["Subject"]
        page.goto("about:blank")
