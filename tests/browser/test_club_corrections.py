"""Putting things right in a club's pages: its sheets, its members, its desk and its clock."""

import datetime

import pytest
from club_site import new_club
from clubs import store_rows_of_release
from helpers import written
from playwright.sync_api import expect
from serving import hosted

from tilewright.lexicon import registry

HEAD = "Date,Player 1,Score 1,Player 2,Score 2\n"
JANUARY = "2020-01-07,Ada,412,Bo,377\n2020-01-07,Cy,350,Di,340\n"


def test_a_second_sheet_corrects_the_first_and_an_undo_says_what_stays(new_tab, host, tmp_path):
    tab, person, path = new_club(new_tab, host, "files", phone=True)
    person.ask("POST", f"{path}/imports?store=true", content=(HEAD + JANUARY).encode())
    card = {"names": ["Ada", "Bo"], "scores": [421, 377]}
    person.ask("PATCH", f"{path}/results/1", {"version": 0, "card": card})
    later = HEAD + JANUARY.replace("340", "360") + "2020-02-04,Ada,400,Di,300\n"
    tab.page.set_input_files("#files", written(tmp_path, "later.csv", later))
    tab.shows("#preview", "Cy 350, Di 340 on 2020-01-07 gets Cy 350, Di 360")
    tab.shows("#preview", "Ada 421, Bo 377 on 2020-01-07 stays, though the sheet has Ada 412")
    tab.press("Import 1 game and correct 1")
    expect(tab.page.locator("#imports li")).to_have_count(2)
    tab.page.locator("#imports button").last.click()
    tab.shows("dialog", "No game will be taken out. 2 games will stay")
    tab.press("Undo it")
    expect(tab.page.locator("#imports li")).to_have_count(1)
    games = person.ask("GET", f"{path}/nights/2020-01-07")["games"]
    assert [game["scores"] for game in games] == [[421, 377], [350, 360]]


@pytest.mark.slow
def test_a_row_that_may_be_a_rematch_is_asked_about(new_tab, host, tmp_path):
    tab, person, path = new_club(new_tab, host, "files", phone=True)
    person.ask("POST", f"{path}/imports?store=true", content=(HEAD + JANUARY).encode())
    later = written(tmp_path, "later.csv", HEAD + "2020-01-07,Ada,412,Bo,301\n")
    tab.page.set_input_files("#files", later)
    tab.shows("#preview", "Ada 412, Bo 301 on 2020-01-07 is like Ada 412, Bo 377")
    tab.shows("#preview .primary", "Import 1 game")
    tab.check_access()
    tab.page.select_option("#told-similar_rows", "correct")
    tab.press("Correct 1 game")
    expect(tab.page.locator("#imports li")).to_have_count(2)
    games = person.ask("GET", f"{path}/nights/2020-01-07")["games"]
    assert [game["scores"] for game in games] == [[412, 301], [350, 340]]


@pytest.mark.slow
@pytest.mark.parametrize("remove", [False, True])
def test_an_undo_keeps_what_version_0_1_0_may_have_imported_twice(new_tab, host, remove):
    tab, person, path = new_club(new_tab, host, "files")
    store_rows_of_release(host.site.database, path.split("/")[-1], "two-imports")
    tab.page.reload()
    tab.press("Undo", "#imports li:last-child")
    tab.shows("dialog", "A later import may have had 2 games of this one too")
    tab.page.set_checked("[name=remove]", remove)
    tab.press("Undo it")
    expect(tab.page.locator("#imports li")).to_have_count(1)
    assert len(person.ask("GET", f"{path}/nights/2020-01-07")["games"]) == (0 if remove else 2)


@pytest.mark.slow
def test_a_merge_asks_where_two_differ_and_two_people_stay_two_on_any_device(new_tab, host):
    tab, person, path = new_club(new_tab, host, "members", phone=True)
    for name, rating in (("Jon Smith", 1400), ("Jonathan Smith", 1950), ("Zoë Müller", 0)):
        person.ask("POST", f"{path}/members", {"name": name, "rating": rating})
    for name in ("Ada Quill", "Ada Quil", "Bo Marsh", "Bo Marsch"):
        person.ask("POST", f"{path}/members", {"name": name})
    tab.page.evaluate(
        "async (key) => (await import('/static/core/storage.js')).saveLocal(key, ['6,7'])",
        f"{path}/apart",
    )
    tab.page.reload()
    tab.press("Two people", "#alike li:has-text('Ada')")
    expect(tab.page.locator("#alike li")).to_have_count(1)
    tab.press("Merge as Jon Smith")
    tab.page.get_by_label("Starting rating").select_option(label="1950 (Jonathan Smith)")
    tab.check_access()
    tab.press("Merge", "dialog")
    tab.shows("#members li:has(#member-1)", "started at 1950")

    tab.press("Add a member")
    tab.page.fill("[name=name]", "Zoe Mueller")
    tab.press("Save", "dialog")
    tab.shows("dialog:last-of-type", "The club has Zoë Müller. Is Zoe Mueller someone else?")
    tab.press("Yes, add them")
    tab.shows("#members-title", "Members: 7")
    assert person.ask("GET", f"{path}/members")["alike"] == []


@pytest.mark.slow
def test_the_desk_on_a_first_night(new_tab, host):
    tab, person, path = new_club(new_tab, host, "desk?date=2020-01-07")
    page = tab.page

    def arrive(name):
        page.fill("#arrive input", name)
        page.keyboard.press("Enter")
        expect(page.locator("#arrive input")).to_have_value("")

    arrive("Zoë Müller")
    tab.shows("#ticks", "Zoë Müller")
    arrive("Zoe Mueller")
    tab.shows("#toasts", "Zoë Müller is here already")
    page.fill("#arrive input", "Bo Marsh")
    tab.press("Bo Marsh, a visitor")
    tab.shows("#tick-3", "visitor")
    tab.shows("#here-title", "Who is here: 2")

    [paired] = person.ask("POST", f"{path}/nights/2020-01-07/pairings", {})["games"]
    tab.press("Add a result")
    for seat, (name, score) in enumerate(zip(paired["names"][::-1], ("3900", "350"), strict=True)):
        page.fill(f"[name=name{seat}]", name)
        page.fill(f"[name=score{seat}]", score)
    tab.press("Save", "dialog")
    tab.shows("dialog .problem", "3900 cannot be a score")
    page.fill("[name=score0]", "390")
    tab.press("Save", "dialog")
    tab.shows("#results", "390")
    [game] = person.ask("GET", f"{path}/nights/2020-01-07")["games"]
    assert game["names"][game["starter"]] == paired["names"][paired["starter"]]


@pytest.mark.slow
def test_a_record_that_names_no_list_takes_the_clubs_and_is_followed(new_tab, home, tmp_path):
    for name, words in (("ours", "PLACE"), ("theirs", "PLACE\nPLACES")):
        registry.install_file(
            written(tmp_path, "words.txt", words), name, None, replace=True, skip_bad=False
        )
    record = "#player1 Ada Ada\n#player2 Bo Bo\n>Ada: ACEFLMP 8D PLACE +24 24\n"
    record += ">Bo: AEINRST 8D .....S +10 10\n"
    with hosted(home) as host:
        tab, person, path = new_club(new_tab, host)
        person.ask("PUT", path, {"name": "Mill Lane", "word_list": "ours"})
        person.ask("POST", f"{path}/imports?store=true", content=(HEAD + JANUARY).encode())
        tab.page.goto(f"{path}/desk?date=2020-01-07")
        tab.page.click("#game-1")
        tab.page.set_input_files("[name=record]", written(tmp_path, "game.gcg", record))
        tab.press("Save", "dialog")
        tab.shows("#results", "With its record")
        tab.page.goto("about:blank")

        def phonies():
            figures = person.ask("GET", f"{path}/pages/player-2")["sections"][-2]["pairs"]
            return dict(figures)["Phonies"]

        game = person.ask("GET", f"{path}/nights/2020-01-07")["games"][0]
        assert (game["word_list"], phonies()) == ("ours", "1")
        person.ask("POST", "/library/word-list", {"games": [game["record"]], "word_list": "theirs"})
        assert phonies() == "0"


@pytest.mark.slow
def test_a_clock_that_was_stopped_ignores_touches(new_tab, host):
    tab, now = new_tab(host, phone=True), datetime.datetime(2031, 3, 4, 19)
    tab.page.clock.set_fixed_time(now)
    tab.page.goto("/clubs/clock")
    tab.page.tap("#side-0")
    tab.press("Stop both clocks")
    for side in ("#side-0", "#side-1"):
        tab.page.tap(side)
    tab.shows("#side-1", "Stopped")
    tab.press("Resume")
    tab.page.clock.set_fixed_time(now + datetime.timedelta(seconds=10))
    expect(tab.page.locator(".time")).to_have_text(["25:00", "24:50"])
