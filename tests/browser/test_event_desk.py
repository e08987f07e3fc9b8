"""The desk under pressure: nothing typed is lost, or goes to the wrong players."""

import re

import pytest
from events import Event
from playwright.sync_api import expect

SECOND = "Ada Quill 1400\nBo Marsh 1300\nCy Tern 1200\nDi Fay 1100"  # ids 7 to 10, in division 6


@pytest.fixture(scope="module")
def director(host):
    return host.member()


@pytest.fixture
def event(host, director):
    """Two divisions of four, each with round 1 paired as 1 v 3 and 2 v 4."""
    host.forget_limits()
    event = Event(director, 4, 2).pair()
    event.act("add-division", name="B")
    event.act("enter", roster=SECOND, division=6)
    event.act("change-division", division=6, schedule=[{"method": "swiss"}] * 2)
    event.act("pair", division=6, round=1)
    return event


def scores(event, division):
    games = event.director.ask("GET", f"{event.path}/divisions/{division}/rounds/1")["games"]
    return {id: x for game in games for id, x in zip(game["players"], game["scores"], strict=False)}


def at_desk(new_tab, host, event, place=""):
    tab = new_tab(host, person=event.director)
    tab.page.goto(f"{event.path}/desk{place}")
    return tab, tab.page


@pytest.mark.slow
def test_the_address_keeps_the_division_and_a_mixed_pile_needs_no_switching(new_tab, host, event):
    tab, page = at_desk(new_tab, host, event)
    page.click("#division-6")
    tab.shows(".games", "Ada Quill")
    page.reload()
    expect(page.locator("[name=who]")).to_be_focused()
    page.keyboard.type("1 401 301\na2 402")
    tab.shows("#found", "Division A, round 1: Player, Ab (A2) v Player, Ad (A4)")
    page.keyboard.type(" a4 302\nmarsh\n403\n303\n")
    expect(page.locator("#echoes li")).to_have_count(3)
    assert scores(event, 1) == {3: 402, 5: 302}
    assert scores(event, 6) == {7: 401, 9: 301, 8: 403, 10: 303}
    assert "B1 Ada Quill" in page.request.get(f"{event.path}/slips").text()

    page.click("#round-2")
    page.click("#prizes-link")
    page.click("#division-1")
    for _ in range(2):
        page.go_back()
    tab.shows("#round h2", "Round 2")
    expect(page).to_have_url(re.compile(r"desk\?division=6&round=2#rounds$"))
    page.go_back()
    tab.shows(".games", "Ada Quill")

    page.click("#division-1")
    tab.shows(".games", "Player, Aa")
    page.keyboard.type("1\n404\n")
    event.act("meet", round=1, player=2, opponent=3, sure=True)
    tab.shows("#round h2", "2 missing")
    with tab.expecting("409"):
        page.keyboard.type("304\n")
        tab.shows("#unsaved", "Player, Aa plays Player, Ab in round 1")
    assert scores(event, 1) == {}


def test_a_doubtful_slip_waits_without_holding_up_the_next(new_tab, host, event):
    tab, page = at_desk(new_tab, host, event)
    expect(page.locator("[name=who]")).to_be_focused()
    page.keyboard.type("1 41 380\n")
    tab.shows("#unsaved", "Is that right?")
    page.keyboard.type("2 420 360\nquil1\n430\n350\n")
    tab.shows("#echoes", "Player, Ab 420")
    expect(page.locator("#unsaved li")).to_have_count(2)
    tab.check_access()
    page.keyboard.type("quill 430 350\n")
    expect(page.locator("#unsaved li")).to_have_count(1)

    page.keyboard.type("b2\n440\n")
    page.reload()
    tab.shows("#unsaved", "It was not finished")
    expect(page.locator("[name=who]")).to_be_focused()
    page.keyboard.press("ArrowUp")
    page.keyboard.type("\n340\n")
    page.keyboard.press("Control+Enter")
    expect(page.locator("#unsaved li")).to_have_count(0)
    assert scores(event, 1) == {2: 41, 4: 380, 3: 420, 5: 360}
    assert scores(event, 6) == {7: 430, 9: 350, 8: 440, 10: 340}

    event.act("score", round=1, player=3, score=420, against=360, word="QUIZZED 118")
    tab.shows(".games", "QUIZZED 118")
    page.fill("[name=who]", "2 420 360")
    page.locator("[name=word]").press_sequentially("jinxed 70\n")
    tab.shows("#unsaved", "already has 420–360, QUIZZED 118")
    tab.press("Yes, save it")
    tab.shows(".games", "JINXED 70")


def test_unsaved_forms_outlast_a_switch_a_reload_and_another_desk(new_tab, host, event):
    tab, page = at_desk(new_tab, host, event, "#prizes")
    tab.press("Add a prize")
    page.fill("[name=award]", "Trophy")
    page.click("#division-6")
    expect(page.locator(".prize-row")).to_have_count(0)
    page.click("#schedule-link")
    page.select_option("[name=method]", "koth")
    page.click("#settings-link")
    page.fill("[name=bye_spread]", "75")
    event.act("settings", name="Autumn Open")
    event.act("change-division", division=1, prizes=[{"kind": "upset"}])
    tab.shows("#name", "Autumn Open")
    expect(page.locator("[name=bye_spread]")).to_have_value("75")

    page.reload()
    expect(page.locator("#tabs .has-unsaved")).to_have_text(["Schedule", "Prizes", "Settings"])
    tab.press("Save the settings")
    tab.shows("#last", "Set bye spread to 75 (from 50).")
    page.click("#schedule-link")
    expect(page.locator("[name=method]")).to_have_value("koth")
    tab.press("Discard the changes")
    expect(page.locator("[name=method]")).to_have_value("swiss")
    page.click("#prizes-link")
    page.click("#division-1")
    expect(page.locator("[name=award]")).to_have_value("Trophy")
    tab.press("Save the prizes")
    tab.shows("dialog", "while you had it open: Division A has 1 prize")
    tab.press("Yes, go ahead")
    expect(page.locator(".has-unsaved")).to_have_count(0)
    [first, _] = event.director.ask("GET", f"{event.path}/desk")["divisions"]
    assert [prize["award"] for prize in first["prizes"]] == ["Trophy"]

    page.click("#players-link")
    page.click("#edit-2")
    page.fill("[name=rating]", "1999")
    event.act("change-player", player=2, rating=1888)
    tab.shows(".roster", "1888")
    with page.expect_event("dialog") as leaving:
        page.evaluate("setTimeout(() => location.reload())")
    leaving.value.dismiss()
    tab.press("Save", "dialog")
    tab.shows("dialog[aria-label='Is that right?']", "while you had it open")


def test_a_player_is_told_that_a_result_counted_and_which_round_is_next(new_tab, host, director):
    event = Event(director, 4, 3, "round-robin").pair()
    first, second = event.games()[0]["players"]
    sent = {"round": 1, "score": 380, "against": 400}
    event.hand_code(host.guest(), second).ask("POST", f"{event.path}/my-game", sent)
    phone = new_tab(host, phone=True, person=event.hand_code(host.guest(), first))
    phone.page.goto(f"{event.path}/me")
    phone.press("Confirm this result")
    phone.shows("#game", "Your result for round 1 has counted: you 400")
    phone.shows("#game", "Next: round 2")
    phone.page.fill("[name=score]", "400")
    phone.page.fill("[name=against]", "380")
    phone.press("Send")
    phone.shows("dialog", "the same again in round 2")
    phone.press("Yes, go ahead")
    phone.check_access()
    phone.press("Take it back")
    expect(phone.page.locator("#game")).not_to_contain_text("You sent")
    assert not any(game["claims"] for game in event.games(2))


@pytest.mark.slow
def test_an_online_game_moves_to_a_second_phone_and_ends_with_its_event(new_tab, host, director):
    event = Event(director, 2, 1).pair()
    first, _ = (event.hand_code(host.guest(), id) for id in (2, 3))
    director.ask("POST", f"{event.path}/boards", {"division": 1, "round": 1})
    game = f"{host.url}/games/{event.games()[0]['table']}"
    assert event.id in first.get(game).text and event.id not in host.guest().get(game).text
    phone = new_tab(host, phone=True)
    phone.page.goto(f"{event.path}/me")
    phone.page.fill("[name=code]", event.code(2))
    phone.press("Go on")
    phone.page.click("text=Go to your board")
    expect(phone.page.locator("#rack .tile")).to_have_count(7)
    phone.page.click("text=Spring Open, round 1")
    phone.shows("#game", "Go to your board")

    assistant = new_tab(host, person=event.invite(host.guest(), "Sam"))
    assistant.page.goto(f"{event.path}/desk")
    assistant.shows(".games", "Watch online")
    tab, _ = at_desk(new_tab, host, event, "#files")
    with tab.expecting("409"), assistant.expecting("404"), phone.expecting("404"):
        tab.press("Put it away")
        tab.shows("dialog", "ends 1 game that is being played online")
        tab.press("Yes, go ahead")
        expect(assistant.page.locator("#entry")).to_have_count(0)
        assistant.shows("main", "put away")
        expect(phone.page.locator("#game")).to_be_hidden()


def test_a_pasted_roster_outlasts_another_desks_and_a_removed_director_loses_the_desk(
    new_tab, host, director
):
    event = Event(director)
    kim = event.invite(host.guest(), "Kim", "director")
    tab = new_tab(host, person=kim)
    tab.page.goto(f"{event.path}/desk")
    tab.page.fill("textarea", SECOND)
    event.act("enter", roster="Ed Gant 1500", division=1)
    tab.shows(".roster", "Ed Gant")
    tab.press("Enter these players")
    tab.shows(".roster", "Di Fay")
    expect(tab.page.locator("textarea")).to_be_hidden()
    with tab.expecting("403"):
        director.ask("DELETE", f"{event.path}/passes/{kim.helper['id']}")
        tab.shows("main", "those whom they invite")


@pytest.mark.slow
def test_a_game_won_by_forfeit_leads_back_to_its_event(new_tab, host, director):
    event = Event(director, 2, 1).pair()
    first, _ = (event.hand_code(host.guest(), id) for id in event.games()[0]["players"])
    asked = {"division": 1, "round": 1, "terms": {"minutes": 25}}
    director.ask("POST", f"{event.path}/boards", asked)
    game = event.games()[0]["table"]
    phone = new_tab(host, phone=True, person=first)
    phone.page.goto(f"/games/{game}")
    phone.shows("#status", "Your turn")
    first.move(game)
    host.pass_time(310)
    phone.shows("#status", "The event’s page says how the round counts")
    expect(phone.page.locator("#status")).not_to_contain_text("Rematch")
    phone.page.click("text=Back to the event")
    phone.shows("#game", "Won by forfeit")


@pytest.mark.slow
def test_removing_a_director_who_saw_the_codes_says_that_they_change(new_tab, host, director):
    event = Event(director, 2)
    event.invite(host.guest(), "Kim", "director").ask("POST", f"{event.path}/codes")
    code = event.code(2)
    tab, _ = at_desk(new_tab, host, event, "#share")
    tab.press("Remove Kim")
    tab.shows("dialog", "Print the codes again")
    tab.press("Remove", "dialog")
    expect(tab.page.locator("#staff li")).to_have_count(1)
    assert event.code(2) != code


def with_a_late_slip_questioned(new_tab, host, event):
    for player in (2, 3):
        event.act("score", round=1, player=player, score=420, against=380)
    event.pair(2)
    tab, page = at_desk(new_tab, host, event, "?division=6&round=1#rounds")
    expect(page.locator("[name=who]")).to_be_focused()
    page.keyboard.type("A1 421 380\n")
    tab.shows("#unsaved", "its first result of round 2")
    return tab, page


@pytest.mark.slow
def test_a_slip_for_a_division_that_has_moved_on_is_questioned(new_tab, host, event):
    _, page = with_a_late_slip_questioned(new_tab, host, event)
    assert not any(game["scores"] for game in event.games(2))
    page.route("**/rounds/*", lambda route: None)  # the desk does not hear of the saved result
    page.keyboard.press("Control+Enter")
    page.keyboard.type("A3 400 390\n")
    expect(page.locator("#echoes li")).to_have_count(2)
    assert all(game["scores"] for game in event.games(2))


@pytest.mark.slow
def test_such_a_slip_is_questioned_again_once_the_first_is_undone(new_tab, host, event):
    tab, page = with_a_late_slip_questioned(new_tab, host, event)
    page.keyboard.press("Control+Enter")
    tab.press("Undo")
    tab.shows("#last", "Redo")
    page.click("#round-2")  # a change of round waits for fresh games, so the undo has been seen
    tab.shows("#round h2", "Round 2")
    page.click("#round-1")
    tab.shows("#round h2", "Round 1")
    page.locator("[name=who]").press_sequentially("A1 422 380\n")
    tab.shows("#unsaved", "its first result of round 2")
