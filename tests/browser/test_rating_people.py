"""A list's keeper sorts out who is who, and a director is asked whom a player is."""

import pytest
from playwright.sync_api import expect
from rating_lists import RatingList

TOP = "dialog:last-of-type"


@pytest.fixture
def ours(host):
    ours = RatingList(host.member())
    ours.start(
        "Name,Rating,Games,Membership\nJo Smith,1900,300,1\nJo Smith,700,20,2\n"
        "Kate Lowe,1950,300,K1\nKatie Lowe,1600,40,\n"
    )
    ours.add("Spring Open", 1, "Jon Reed", "Bo <b>Marsh</b>", "Kate Lowe", "Jo Smith")
    ours.add("Summer Open", 9, "John Reed", "Bo <b>Marsh</b>")
    return ours


@pytest.mark.slow
def test_the_keeper_answers_merges_splits_and_undoes(new_tab, host, ours):
    tab = new_tab(host, person=ours.keeper, phone=True)
    page = tab.page
    page.goto(ours.path)
    tab.shows("#questions", "This list has 3 questions for you.")
    page.click("#questions a")
    tab.shows("#players", "Jo Smith, entered at 1500 in Spring Open")
    tab.check_access()
    page.locator("#players .row", has_text="number 2").get_by_role("button").click()
    expect(page.locator("#players-card")).to_be_hidden()

    tab.press("Two people", within="#duplicates li:has-text('Jon Reed')")
    tab.press("One person", within="#duplicates li:has-text('Katie')")
    page.get_by_label("Which starting rating").select_option(label="1950, with 300 games")
    tab.check_access()
    tab.press("Merge", within=TOP)
    tab.shows("#last", "Merged Katie Lowe into Kate Lowe")
    page.reload()
    tab.shows("#people", "also Katie Lowe")
    expect(page.locator("#duplicates-card")).to_be_hidden()
    tab.press("Open Kate Lowe")
    tab.shows(TOP, "Started at 1950")
    tab.press("Undo the merge")
    tab.shows("#duplicates", "Katie Lowe")

    page.fill("#finder", "mar")
    expect(page.locator("#people tbody tr")).to_have_count(1)
    tab.press("Open Bo <b>Marsh</b>")
    tab.press("Split in two")
    page.get_by_label("Summer Open").check()
    page.get_by_label("The other person’s name").fill("Bob Marsh")
    tab.press("Split", within=TOP)
    tab.press("Open Bob Marsh")
    tab.press("Merge with another")
    page.locator(TOP).get_by_role("searchbox").fill("bo")
    tab.press("Choose Bo <b>Marsh</b>")
    tab.press("Merge", within=TOP)
    expect(page.locator("#people tbody tr")).to_have_count(1)
    tab.press("Undo", within="#last")
    expect(page.locator("#people tbody tr")).to_have_count(2)
    assert ("Jo Smith", 21) in ours.games()


def test_filling_in_asks_about_players_who_may_be_on_the_list(new_tab, host, ours):
    event = ours.event("Autumn", 20, ("Jo Smith", 0), ("Kate Low", 0), ("Reed, Jon", 0), games=[])
    tab = new_tab(host, person=ours.keeper)
    tab.page.goto(f"/events/{event}/desk#players")
    tab.press("Fill in ratings")
    tab.page.select_option("[name=list]", ours.id)
    tab.press("Fill in", within=TOP)
    tab.shows("dialog[aria-label^=Who]", "Kate Low")
    tab.page.locator(TOP).get_by_label("Jo Smith").select_option(str(ours.id_of("2")))
    tab.press("Fill in", within=TOP)
    tab.shows("#last", "Filled in 2 players")
    assert ours.entered(event) == {
        "Jo Smith": (700, 20),
        "Kate Low": (0, None),
        "Reed, Jon": (1510, 101),
    }
