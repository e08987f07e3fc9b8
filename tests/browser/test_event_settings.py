"""The settings and exports of an event, on its desk."""

from events import Event
from playwright.sync_api import expect


def test_a_division_has_its_own_rating_system_and_an_export_says_what_it_lacks(new_tab, host):
    event = Event(host.member(), 4, 1).pair()
    event.act("score", round=1, player=2, score=400, against=380)
    event.act("score", round=1, player=3, score=410, against=370)
    event.act("add-division", name="Novice")
    tab = new_tab(host, person=event.director)
    tab.page.goto(f"{event.path}/desk#settings")
    tab.page.get_by_label("Division A is rated by").select_option("absp")
    tab.page.get_by_label("Spread caps of division A").fill("15, 30")
    tab.page.get_by_label("Rounds that keep teammates apart").fill("1, 2")
    tab.press("Save the settings")
    tab.shows("#last", "Set teams apart rounds to 1, 2 (from none).")
    tab.page.reload()
    expect(tab.page.get_by_label("Division A is rated by")).to_have_value("absp")
    expect(tab.page.get_by_label("Spread caps of division A")).to_have_value("15, 30")
    division = event.director.ask("GET", f"{event.path}/desk")["divisions"][0]
    assert division["spread_caps"] == [15, 30] and "+15" in event.rows()[0]
    expect(tab.page.get_by_label("Division Novice is rated by")).to_have_value("")
    tab.check_access()

    tab.page.click("#tabs a[href='#files']")
    with tab.page.expect_download():
        tab.page.get_by_label("Download: AuPair file").click()
    tab.shows("dialog[open]", "It leaves out ratings and the rating system.")
    tab.shows("dialog[open]", "rating list for a newcomer")
    tab.page.goto(f"{event.path}/ratings")
    tab.shows("main", "ABSP (United Kingdom)")
