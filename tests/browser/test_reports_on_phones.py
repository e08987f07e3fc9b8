"""The pages of a club and of an event, on the narrowest phone that is common."""

from itertools import combinations

import pytest
from events import Event

from tilewright.tournament.pages.index import MENU

NAMES = ["Margaret Featherstonehaugh", "Konstantinos Papadopoulos", "Oluwaseun Adeyemi", "Wei Chen"]
# Each word or score of a table that lies on two lines, and each table that must be scrolled.
BROKEN = """() => [...document.querySelectorAll(".report .of-table .frame")].flatMap((frame) => {
  const found = frame.scrollWidth > frame.clientWidth ? [`wide: ${frame.ariaLabel}`] : [];
  const texts = document.createTreeWalker(frame, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); )
    for (const { 0: word, index } of text.data.matchAll(/[\\p{L}\\d–]+/gu)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (range.getClientRects().length > 1) found.push(word);
    }
  return found;
})"""


def faults_of(tab, path, pages):
    tab.page.set_viewport_size({"width": 360, "height": 740})
    found = {}
    for name in pages:
        tab.page.goto(f"{path}/{name}")
        tab.page.evaluate("document.fonts.ready.then(Boolean)")
        found[name] = tab.page.evaluate(BROKEN)
    return {name: faults for name, faults in found.items() if faults}


@pytest.mark.slow
def test_a_clubs_pages_fit_and_show_the_spread_and_both_players_of_a_record(new_tab, host):
    person = host.member()
    path = "/clubs/" + person.ask("POST", "/clubs", {"name": "Mill Lane", "minimum": 1})["id"]
    games = [
        {"names": pair, "scores": [412 + 31 * n, 477], "bingos": ["(C)ANISTERS 104, QUiXOTE", ""]}
        for n, pair in enumerate(combinations(NAMES, 2))
    ]
    for date in ("2030-09-24", "2031-09-23"):
        person.ask("POST", f"{path}/nights/{date}/results", {"games": games})
    tab = new_tab(host, phone=True)
    pages = ["home", "night", "nights", "records", "ratings", "ladder", "player-1", "all-time"]
    assert faults_of(tab, path, pages) == {}
    assert "Spread" in tab.page.get_by_role("group", name="Table").inner_text()
    record = tab.page.locator("tr", has_text="High win").first.inner_text()
    assert NAMES[2] in record and NAMES[3] in record


@pytest.mark.slow
def test_an_events_pages_fit(new_tab, host):
    event = Event(host.member())
    event.act("enter", roster="\n".join(f"{name} 1800" for name in NAMES), division=1)
    event.act("change-division", division=1, schedule=[{"method": "swiss"}] * 3)
    for round in (1, 2):
        for n, game in enumerate(event.pair(round).games(round)):
            event.act("score", round=round, player=game["players"][0], score=512 + n, against=388)
    player = f"player-{event.games()[0]['players'][0]}"
    pages = [*(name for name, _ in MENU if name != "chances"), player]
    assert faults_of(new_tab(host, phone=True), event.path, pages) == {}
