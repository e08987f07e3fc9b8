"""Designing a board, and playing on it."""

import pytest
from playwright.sync_api import expect
from serving import eventually


@pytest.mark.slow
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


def test_a_painted_board_is_saved_and_deleted(new_tab, host):
    maker = host.guest()
    tab = new_tab(host, person=maker)
    tab.page.goto("/workshop")
    tab.page.click("#square-B1")
    tab.page.fill("[name=name]", "Corners")
    tab.press("Save")
    tab.shows("#toasts", "Saved")
    [design] = maker.ask("GET", "/designs")
    assert design["drawing"]["rows"][0].startswith("==")
    tab.press("Delete")
    tab.press("Delete", "dialog")
    eventually(lambda: maker.ask("GET", "/designs") == [])
