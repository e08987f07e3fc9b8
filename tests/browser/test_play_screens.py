"""The screens around a game: choosing its terms, notices, and a locked judging station."""

import pytest
from playwright.sync_api import expect
from serving import deal, eventually


@pytest.mark.slow
def test_a_locked_station_locks_every_browser_that_opens_it(new_tab, host):
    director = host.member()
    first, second = new_tab(host, person=director), new_tab(host, person=director)
    first.page.goto("/judge")
    for name in ("password", "again"):
        first.page.fill(f"[name={name}]", "1234")
    first.press("Open the station")
    first.shows("#counting", "How many words")
    station = first.page.url

    other_window = second.page.context.new_page()
    other_window.goto("/words?q=QI")
    second.page.goto("/judge")
    second.page.click("#log a")
    second.shows("#counting", "How many words")
    expect(other_window).to_have_url(station)
    second.page.go_back()
    expect(second.page).to_have_url(station)
    assert second.page.request.get("/api/lobby").status == 403

    second.press("Leave")
    second.page.fill("[name=password]", "1234")
    second.page.keyboard.press("Enter")
    second.shows("#log", "Open since")
    first.page.goto("/words")
    assert first.page.url == station

    stranger = new_tab(host, person=host.member())
    stranger.page.goto(station)
    stranger.check_access()
    assert stranger.page.request.get("/api/lobby").ok
    stranger.page.fill("[name=password]", "1234")
    stranger.press("Make this browser a station")
    stranger.shows("#counting", "How many words")
    assert stranger.page.request.get("/api/lobby").status == 403

    nobody = host.stranger()
    nobody.get(station)
    assert nobody.refused("GET", "/lobby")[0] == 403


def test_a_preset_forgets_the_last_games_players_and_board(new_tab, host):
    tab = new_tab(host)
    page = tab.page
    page.goto("/")
    tab.shows("#terms-summary", "Word list")
    page.click("[data-preset=more]")
    page.select_option("[name=board]", "super")
    tab.press("Done", "dialog")
    page.reload()
    tab.shows("#terms-summary", "3\u00a0players")
    page.click(".level[data-preset=correspondence]")
    tab.press("Done", "dialog")
    page.click("[data-level=beginner]")
    page.wait_for_url("**/games/*")
    view = tab.view()
    assert (len(view["players"]), len(view["board"]), view["rules"]["days"]) == (2, 15, 3)
    assert view["rules"]["name"] == "north-america"


def test_the_others_are_told_when_a_third_player_resigns(new_tab, host):
    game, (first, _, third) = host.table([host.guest() for _ in range(3)])
    tab = new_tab(host, person=first, phone=True)
    tab.page.goto(f"/games/{game}")
    tab.shows("#status", "Your turn")
    third.act(game, "resign")
    for place in ("#toasts", "#spoken", "#status"):
        tab.shows(place, f"{third.name} is out of the game")
    tab.page.reload()
    tab.shows("#status", f"{third.name} is out of the game")


def test_a_list_of_notes_is_not_cut_short_on_a_phone(new_tab, host):
    tab = new_tab(host, phone=True)
    tab.page.goto("/")
    tab.page.evaluate(
        "notes => import('/static/core/fields.js').then(m => void m.listDialog('Notes', notes))",
        ["A note that runs to several lines on a narrow screen. " * 3] * 3,
    )
    expect(tab.page.locator("dialog li").last).to_be_in_viewport(ratio=1)


def test_a_preset_that_is_clicked_before_the_options_arrive_is_not_lost(new_tab, host):
    tab, held = new_tab(host), []
    tab.page.route("**/api/choices", lambda route: held.append(route))
    tab.page.goto("/")
    tab.page.click("[data-preset=more]")
    eventually(lambda: tab.page.evaluate("true") and held)[0].continue_()
    expect(tab.page.locator("dialog[open] [name=players]")).to_have_value("3")


def test_a_beginner_on_a_small_phone_gets_hints_and_a_verdict_on_a_word(new_tab, host):
    deal("AEJOSTU")
    person = host.guest()
    game, _ = host.table([person], ["beginner"], challenge="void")
    tab = new_tab(host, person=person, phone=True)
    tab.page.set_viewport_size({"width": 320, "height": 568})
    tab.page.goto(f"/games/{game}")
    tab.page.tap("#hint")
    tab.shows("#play", "Play for")
    first = tab.tentative()
    tab.page.tap("#hint")
    eventually(lambda: tab.tentative() != first)
    assert tab.view()["sheet"] == []
    tab.press("Exchange")
    expect(tab.page.locator(".picks .tile").last).to_be_visible()
    assert len({tile.bounding_box()["y"] for tile in tab.page.locator(".picks .tile").all()}) == 1
    for letters, verdict in (("teh", "TEH is not a word"), ("the", "THE is a word")):
        tab.page.goto(f"/words?q={letters}")
        tab.shows("#verdict", verdict)
