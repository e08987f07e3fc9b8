"""Files for events and rating lists, shown and corrected before they are stored."""

import pytest
from events import Event
from helpers import written
from playwright.sync_api import expect
from workbooks import ods

PREVIEW = ".sheet-preview"


@pytest.mark.slow
def test_results_in_doubt_are_corrected_and_become_an_event(new_tab, host, tmp_path):
    director = host.member()
    tab = new_tab(host, person=director)
    head = ["Round", "Opponent", "Player", "Score 1", "Score 2", "Venue"]
    tabs = {
        "Division A": [["Harbour Open"], head, [1, "Bo Marsh", "Ada Quill", 412, 388, "Hall"]],
        "Division B": [head, [1, "Cy Fenn", "Di Lark", 401, 350]],
        "Old copy": [head, [1, "Ed Roe", "Flo Gant", 300, 200]],
    }
    (tmp_path / "harbour.ods").write_bytes(ods(tabs, hidden=["Old copy"]))
    page = tab.page
    page.goto("/events")
    page.click("#import")
    page.set_input_files("[name=files]", tmp_path / "harbour.ods")
    tab.press("Import", within="dialog")
    tab.shows(f"{PREVIEW} .notice", "could belong to the player in B ('Opponent') or C ('Player')")
    expect(page.locator("#store-file")).to_have_count(0)
    tab.check_access()
    page.select_option("#column-3", "score")
    tab.shows(PREVIEW, "Ada Quill 412, Bo Marsh 388 (division A, round 1)")
    tab.shows(PREVIEW, "Di Lark 401, Cy Fenn 350 (division B, round 1)")
    tab.shows(PREVIEW, "The tab Old copy was not read: it is hidden.")
    assert director.ask("GET", "/events") == []
    page.get_by_label("Division B").uncheck()
    tab.shows(f"{PREVIEW} .notice", "It has 2 players and 1 round.")
    tab.press("Import this event")
    page.wait_for_url("**/desk")
    [made] = director.ask("GET", "/events")
    assert [row[1] for row in Event(director, id=made["id"]).rows()] == ["Ada Quill", "Bo Marsh"]


def test_a_roster_is_shown_and_its_encoding_and_rating_are_chosen(new_tab, host, tmp_path):
    event = Event(host.member())
    tab = new_tab(host, person=event.director, phone=True)
    text = "Name;Old rating;New rating\nŁucja Żółć;1500;1520\nBo Marsh;1400;1380\n"
    (tmp_path / "roster.csv").write_bytes(text.encode("cp1250"))
    page = tab.page
    page.goto(f"{event.path}/desk")
    page.set_input_files("[name=file]", tmp_path / "roster.csv")
    tab.press("Enter these players")
    tab.shows(f"{PREVIEW} .notice", "could be the rating")
    page.select_option("#column-2", "rating")
    tab.shows(PREVIEW, "The file is not Unicode")
    page.select_option("#told-encoding", "cp1250")
    tab.shows(PREVIEW, "Łucja Żółć: rated 1520")
    tab.check_access()
    tab.press("Enter these players", within=PREVIEW)
    tab.shows(".roster", "Łucja Żółć")
    [division] = event.director.ask("GET", f"{event.path}/desk")["divisions"]
    assert [one["rating"] for one in division["players"]] == [1520, 1380]


@pytest.mark.slow
def test_pasted_cells_are_shown_too_and_cancelling_stores_nothing(new_tab, host):
    event = Event(host.member())
    tab = new_tab(host, person=event.director)
    tab.page.goto(f"{event.path}/desk")
    tab.page.fill("textarea", "Name\tClub\tRating\nAda Quill\tNorth\t1710")
    tab.press("Enter these players")
    tab.shows(PREVIEW, "This column was not read: B ('Club').")
    tab.press("Cancel", within=PREVIEW)
    expect(tab.page.locator("textarea")).not_to_be_empty()
    assert len(event.history()) == 1


@pytest.mark.slow
def test_a_rating_list_starts_from_wespas_file(new_tab, host, tmp_path):
    keeper = host.member()
    path = f"/ratings/{keeper.ask('POST', '/ratings', {'name': 'Ours'})['id']}"
    text = "NICK     Name                Games Rat  LastplayedNew Dev\n"
    text += "         Ada Quill             212 1874 20310314   88.1 \n"
    tab = new_tab(host, person=keeper)
    tab.page.goto(f"{path}#edit")
    tab.page.set_input_files("[name=file]", written(tmp_path, "wespa.RT2", text))
    tab.press("Save")
    tab.shows(PREVIEW, "Ada Quill: rated 1874, career games 212")
    tab.press("Start from these")
    tab.shows("main table", "1874")
