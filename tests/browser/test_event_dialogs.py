"""The desk's dialogs for players, pairings and single games."""

import pytest
from events import Event
from playwright.sync_api import expect


@pytest.mark.slow
def test_players_pairings_and_games_are_changed_through_dialogs(new_tab, host):
    event = Event(host.member(), 4, 3)
    event.act("add-division", name="Novice")
    tab = new_tab(host, person=event.director)
    page = tab.page

    def division():
        return event.director.ask("GET", f"{event.path}/desk")["divisions"][0]

    def submit(verb, message):
        tab.press(verb, "dialog[open]")
        tab.shows("#last", message)
        expect(page.locator("dialog[open]")).to_have_count(0)

    ids = [player["id"] for player in division()["players"]]
    page.goto(f"{event.path}/desk#players")
    page.click(f"#edit-{ids[1]}")
    expect(page.get_by_label("Rating", exact=True)).to_have_value("1950")
    expect(page.locator("dialog [name=division]")).to_have_value("1")
    page.fill("dialog [name=team]", "North")
    submit("Save", "North")
    assert [(x["team"], x["rating"]) for x in division()["players"]][1] == ("North", 1950)
    tab.press("Check in all")
    tab.shows("#arrivals", "4 checked in")

    page.click("#rounds-link")
    tab.press("Pair…")
    expect(page.get_by_label("Places apart")).to_be_hidden()
    page.locator("dialog [name=method]").select_option("factor")
    page.get_by_label("Places apart").fill("1")
    submit("Pair", "round 1")
    assert [sorted(game["players"]) for game in event.games()] == [ids[:2], ids[2:]]

    page.click("#players-link")
    tab.press("Add a late arrival")
    page.get_by_label("Name and rating").fill("Zed Late 1000")
    submit("Enter", "Zed Late")
    tab.press("Pair the rest")
    late = division()["players"][-1]["id"]
    page.click(f"#more-{late}")
    page.get_by_label("Counts as").select_option("loss")
    page.get_by_label("Spread", exact=True).fill("-30")
    submit("Save", "Zed Late")
    [bye] = [game for game in event.games() if game["players"] == [late]]
    assert (bye["kind"], bye["scores"]) == ("forfeit", [-30])

    page.get_by_label("Only the missing").check()
    expect(page.locator(f"#more-{late}")).to_have_count(0)
    tab.check_access()
