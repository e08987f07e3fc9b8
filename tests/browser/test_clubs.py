"""A club, run through its pages; and the clock and the sheets at the board."""

import datetime
import re

import pytest
from club_site import new_club
from clubs import NAMES
from helpers import written
from playwright.sync_api import expect


def pages_of(pdf):
    """The width of each, in points."""
    return [round(float(x)) for x in re.findall(rb"/MediaBox \[0 0 ([\d.]+)", pdf)]


def test_seven_players_have_a_night_with_a_late_arrival_and_a_correction(new_tab, host):
    tab = new_tab(host, phone=True, person=host.member())
    page, won = tab.page, dict.fromkeys(NAMES, 0)
    page.goto("/clubs")
    tab.press("New club")
    page.fill("[name=name]", "Mill Lane")
    tab.press("Create")
    tab.shows("#ticks", "Type each name")

    def arrive(name):
        page.fill("#arrive input", name)
        page.keyboard.press("Enter")
        expect(page.get_by_role("button", name=name, pressed=True)).to_be_visible()

    def finish(games, bingos=""):
        for left in range(games, 0, -1):
            expect(page.locator("#playing li")).to_have_count(left)
            page.locator("#playing button").first.click()
            won[page.input_value("[name=name0]")] += 1
            page.keyboard.type("400")
            page.keyboard.press("Tab")
            page.keyboard.type("350")
            page.fill("[name=bingos0]", bingos * (left == 1))
            tab.press("Save", "dialog")
            expect(page.locator("dialog")).to_have_count(0)

    for name in NAMES[:6]:
        arrive(name)
    tab.press("Pair these 6")
    tab.shows("#free", "Nobody")
    page.click("#here-title")
    arrive(NAMES[6])
    tab.check_access()
    finish(3, "retains 74, blorted 80")
    tab.shows("#results", "RETAINS 74, BLORTED* 80")
    tab.press("Pair these 7")
    tab.shows("#free", "(sitting out)")
    tab.shows("#playing", NAMES[6])
    finish(3)
    page.select_option("[name=odd]", "two-boards")
    tab.press("Pair these 7")
    finish(4)

    page.locator("#results button").last.click()
    wrong, right = (page.input_value(f"[name=name{seat}]") for seat in (0, 1))
    page.fill("[name=score1]", "1530")
    tab.press("Save", "dialog")
    tab.press("Cancel", "dialog:last-of-type")
    page.fill("[name=score1]", "530")
    tab.check_access()
    tab.press("Save", "dialog")
    tab.shows("#results", "530")
    won[wrong], won[right] = won[wrong] - 1, won[right] + 1
    page.locator("#results button").last.click()
    tab.press("Delete this result")
    page.get_by_role("button", name="Restore").click()
    expect(page.locator("#results .deleted")).to_have_count(0)

    page.click("#report")
    tab.shows(".report", "Phony of the week: BLORTED*")
    tab.check_access()
    tab.press("Copy for e-mail")
    text = page.input_value("dialog textarea")
    assert {name: int(n) for name, n in re.findall(r"\d\. (.+) (\d)–", text)} == won
    assert "Players 7, games 10" in text and f"High win: {right}, 530–400" in text
    tab.press("Cancel")
    assert len(pages_of(page.pdf())) == 1


@pytest.mark.slow
def test_a_member_sends_a_result_and_the_desk_then_keeps_or_replaces_it(new_tab, host):
    desk, organiser, path = new_club(new_tab, host, f"desk?date={datetime.date.today()}")
    night, member = f"{path}/nights/{datetime.date.today()}", host.member()
    for name in NAMES[:2]:
        organiser.ask("POST", f"{night}/attendance", {"name": name})
    member.ask("POST", f"{path}/members/2/claim")
    organiser.ask("PATCH", f"{path}/members/2", {"claim": True})
    organiser.ask("POST", f"{night}/pairings", {"players": [1, 2]})
    desk.page.reload()

    def type_at_the_desk(score):
        desk.page.fill("[name=score0]", score)
        desk.page.fill("[name=score1]", "410")
        desk.press("Save", "dialog")

    desk.page.click("#game-1")
    phone = new_tab(host, phone=True, person=member)
    phone.page.goto("/")
    phone.shows("#belongings", f"Tonight you play {NAMES[0]}")
    phone.page.click("text=My game")
    phone.press("Send the result")
    phone.page.fill("[name=own]", "410")
    phone.page.fill("[name=other]", "350")
    phone.page.fill("[name=bingos1]", "RETAINS 74")
    phone.press("Send", "dialog")
    phone.shows("dialog:last-of-type", "You won 410 to 350. Their bingos: RETAINS 74.")
    phone.press("Yes, send")
    phone.shows("#results", f"You won 410 to 350 against {NAMES[0]}")
    phone.check_access()

    with desk.expecting("409"):
        type_at_the_desk("360")
        entered = f"{NAMES[0]} 350 (RETAINS 74), {NAMES[1]} 410"
        desk.shows("dialog:last-of-type", f"They entered: {entered}")
        desk.press("Replace with mine")
        desk.shows("#results", "360")
        expect(desk.page.locator("dialog")).to_have_count(0)

        desk.page.click("#game-1")
        organiser.ask("PATCH", f"{path}/results/1", {"version": 2, "deleted": True})
        type_at_the_desk("370")
        desk.press("Replace with mine")
        desk.shows("#results", "370")
        expect(desk.page.locator("dialog, #results .deleted")).to_have_count(0)

        desk.page.click("#game-1")
        card = {"names": NAMES[:2], "scores": [380, 410]}
        organiser.ask("PATCH", f"{path}/results/1", {"version": 4, "card": card})
        type_at_the_desk("390")
        desk.press("Keep theirs")
        expect(desk.page.locator("dialog")).to_have_count(0)
        desk.shows("#results", "380")

    desk.press("Add a result")
    for seat in (0, 1):
        desk.page.fill(f"[name=name{seat}]", NAMES[seat])
    type_at_the_desk("380")
    desk.shows("dialog:last-of-type", "This night already has")


@pytest.mark.slow
def test_tonights_public_page_follows_the_results(new_tab, host):
    tab, organiser, path = new_club(new_tab, host)
    night = f"{path}/nights/{datetime.date.today()}"
    for name in NAMES[:2]:
        organiser.ask("POST", f"{night}/attendance", {"name": name})
    organiser.ask("POST", f"{night}/pairings", {"players": [1, 2]})
    tab.page.clock.install()
    tab.page.goto(f"{path}/night-{datetime.date.today()}")
    tab.shows(".report", "Games in progress")
    games = [{"names": NAMES[:2], "scores": [412, 377]}]
    organiser.ask("POST", f"{night}/results", {"games": games})
    tab.page.clock.fast_forward(8000)
    tab.shows(".report", "412")
    expect(tab.page.locator(".report")).not_to_contain_text("Games in progress")


@pytest.mark.slow
def test_all_members_are_ticked_for_a_tournament_at_once(new_tab, host):
    tab, person, path = new_club(new_tab, host)
    games = [{"names": NAMES[:2], "scores": [400, 300]}]
    person.ask("POST", f"{path}/nights/2031-03-04/results", {"games": games})
    person.ask("POST", f"{path}/nights/2031-03-11/attendance", {"name": NAMES[2]})
    event = "/events/" + person.ask("POST", "/events", {"name": "Cup"})["id"]
    tab.page.goto(f"{event}/desk")
    tab.press("Add from Mill Lane")
    tab.shows("dialog", "0 of 3 ticked")
    expect(tab.page.locator("dialog .checklist label")).to_contain_text(
        ["provisional", "", "visitor"]
    )
    tab.page.get_by_label("All", exact=True).check()
    tab.shows("dialog", "3 of 3 ticked")
    tab.check_access()
    tab.press("Enter", "dialog")
    expect(tab.page.locator("dialog")).to_have_count(0)
    assert len(person.ask("GET", f"{event}/desk")["divisions"][0]["players"]) == 3


@pytest.mark.slow
def test_a_night_is_typed_from_cards_and_the_typing_outlives_a_reload(new_tab, host):
    tab, person, path = new_club(new_tab, host, "members", dark=True)
    page = tab.page
    for name in NAMES[:2]:
        person.ask("POST", f"{path}/members", {"name": name})
    page.goto(f"{path}/cards")
    expect(page.locator("#names option")).to_have_count(2)
    page.fill("[name=date]", "2031-03-04")
    page.locator("#grid input").first.click()
    for typed in ["ada", "400", "bo", "300", "marsh", "300", "q", "400", "Zed", "3x0", "bo", "410"]:
        page.keyboard.type(typed)
        page.keyboard.press("Enter")
    page.reload()
    tab.shows("#grid", "The same as game 1")
    tab.press("Save 2 games")
    tab.shows(".problem", "Game 3: “3x0” is not a score")
    tab.check_access()
    page.get_by_label("Game 3: Score").fill("320")
    tab.press("Save 2 games")
    tab.shows("dialog", "New to the club: Zed.")
    tab.press("Yes, save")
    tab.shows(".report", "Tuesday 4 March 2031")
    games = person.ask("GET", f"{path}/nights/2031-03-04")["games"]
    assert [(*x["names"], *x["scores"]) for x in games] == [
        (*NAMES[:2], 400, 300),
        ("Zed", NAMES[1], 320, 410),
    ]


@pytest.mark.slow
def test_a_sheet_is_previewed_corrected_imported_and_its_names_merged(new_tab, host, tmp_path):
    tab, _, path = new_club(new_tab, host, "files")
    rows = "Date,Player,Score,With,Against,Seen by\n4/3/2031,Ada Quill,412,Bo,377,Gus\n"
    rows += "11/3/2031,Ada Quil,390,Bo,300\n11/3/2031,Cy,lots,Bo,300\n"
    page = tab.page
    page.set_input_files("#files", written(tmp_path, "old.csv", rows))
    tab.shows("#preview .notice", "could hold a player or a score")
    expect(page.locator("#column-1")).to_have_value("first")
    page.select_option("#column-3", "second")
    tab.shows("#preview .notice", "day or the month first")
    page.select_option("#told-order", "dmy")
    tab.shows("#preview", "row 4: the score of Cy")
    tab.shows("#preview", "This column was not read: F")
    tab.check_access()
    tab.press("Import 2 games, without 1 bad row")
    page.click("text=1 pair of similar names")
    tab.press("Merge as Ada Quill")
    tab.shows("#members", "Merged with Ada Quil")
    tab.check_access()
    page.get_by_role("button", name="Undo the merge").click()
    tab.shows("#members-title", "Members: 3")

    page.goto(f"{path}/settings")
    page.select_option("[name=season_start]", "9")
    tab.press("Save")
    tab.shows("#toasts", "Saved")
    tab.check_access()
    page.goto(f"{path}/season")
    tab.shows(".report h2", "2030–31")
    tab.check_access()


def test_the_clock_is_right_after_a_challenge_a_sleep_and_a_reload_with_no_network(new_tab, host):
    tab, now = new_tab(host, phone=True), datetime.datetime(2031, 3, 4, 19)
    page = tab.page

    def after(seconds, far, near):
        nonlocal now
        page.clock.set_fixed_time(now := now + datetime.timedelta(seconds=seconds))
        expect(page.locator(".time")).to_have_text([far, near])

    page.clock.set_fixed_time(now)
    page.goto("/clubs/clock")
    after(5, "25:00", "25:00")
    page.tap("#side-0")
    after(70, "25:00", "23:50")
    page.tap("#side-0")
    page.tap("#side-1")
    after(10, "24:50", "23:50")
    tab.press("Stop both clocks")
    after(300, "24:50", "23:50")
    tab.press("Resume")
    after(1490, "0:00", "23:50")
    expect(page.locator("#side-0 .under")).to_be_empty()
    after(1, "−0:01", "23:50")
    tab.shows("#side-0", "10 points off")
    tab.check_access()

    page.evaluate("navigator.serviceWorker.ready.then(Boolean)")
    page.context.set_offline(True)
    page.reload()
    after(59, "−1:00", "23:50")
    tab.shows("#side-0", "10 points off")
    after(1, "−1:01", "23:50")
    tab.shows("#side-0", "20 points off")


@pytest.mark.slow
@pytest.mark.parametrize(("paper", "width"), [("a4", 595), ("letter", 612)])
def test_the_score_sheet_of_every_tile_set_fits_one_side(new_tab, host, paper, width):
    page = new_tab(host).page
    page.goto("/clubs/score-sheet")
    for tiles in page.locator("[name=tiles] option").evaluate_all("x => x.map(one => one.value)"):
        page.goto(f"/clubs/score-sheet?tiles={tiles}&paper={paper}")
        assert page.locator(".grid").evaluate("x => x.scrollHeight <= x.clientHeight + 1"), tiles
    assert pages_of(page.pdf(prefer_css_page_size=True)) == [width]
