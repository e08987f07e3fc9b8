"""Session breaks and the rules for byes, starts and Swiss, on the desk."""

from events import Event
from playwright.sync_api import expect


def test_breaks_shape_the_proposal_and_the_rules_are_saved(new_tab, host):
    event = Event(host.member(), 21)
    tab = new_tab(host, person=event.director)
    page = tab.page
    page.goto(f"{event.path}/desk#schedule")
    tab.press("Set the breaks")
    page.locator("dialog[open]").get_by_label("Breaks after rounds").fill("4, 8")
    page.locator("dialog[open]").get_by_role("button", name="Save").click()
    tab.shows("#tab-schedule", "Sessions: rounds 1–4, 5–8 and 9 onward.")
    page.get_by_label("Number of rounds in all").fill("12")
    tab.press("Propose a schedule")
    fourth, fifth = (page.get_by_role("group", name=f"Round {n}", exact=True) for n in (4, 5))
    expect(fourth).to_contain_text("A break follows round 4.")
    expect(fourth.get_by_label("Standings of")).to_have_value("1")
    expect(fifth.get_by_label("Standings of")).to_have_value("0")
    fifth.get_by_label("Within a Swiss group").select_option("neighbours")
    tab.check_access()
    tab.press("Accept this schedule")
    tab.shows("#last", "5 Swiss, neighbours")

    page.goto(f"{event.path}/desk#settings")
    page.reload()
    expect(page.get_by_label("Breaks after rounds")).to_have_value("4, 8")
    page.get_by_label("The bye goes to").select_option("highest")
    page.get_by_label("Level starts are settled by").select_option("alternate")
    page.get_by_label("Rank teams by their matches").check()
    tab.shows("#last", "start rule to alternate")
    tab.check_access()
    desk = event.director.ask("GET", f"{event.path}/desk")
    assert desk["settings"]["bye_order"] == "highest" and desk["settings"]["team_matches"]
    assert "tsh_lines" not in desk["settings"]
