"""A tournament, run through its pages."""

import random

import pytest
from events import Event
from playwright.sync_api import expect
from serving import Served

from tilewright.tournament.files.importer import read_event
from tilewright.tournament.standings import standings

ROSTER = [
    f"{surname}, {given}"
    for surname, given in zip(
        [
            "Quill",
            "Marsh",
            "Okoro",
            "Tern",
            "Fay",
            "Gant",
            "Hale",
            "Ives",
            "Jost",
            "Kettle",
            "Lund",
            "Moreau",
            "Nye",
        ],
        ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo", "Kit", "Léa", "Max"],
        strict=True,
    )
]


class Desk:
    """It keeps its own count of every result that it types."""

    def __init__(self, tab):
        self.tab, self.page, self.chance = tab, tab.page, random.Random(1)
        self.results = {}

    def enter_round(self, round):
        self.tab.shows("#round h2", f"Round {round}")
        rows = self.page.locator(".games tr:has(.missing)")
        expect(rows.first).to_be_visible()
        expect(self.page.locator("[name=who]")).to_be_focused()
        for number, row in enumerate(
            [row.locator(".seat-of").all_inner_texts() for row in rows.all()]
        ):
            (seed, first), (other, second) = (cell.split(" ", 1) for cell in row)
            score, against = self.results[round, first, second] = [
                self.chance.randint(300, 500) for _ in "ab"
            ]
            ways = (
                f"{seed}\n{score}\n{against}\n",
                f"{first[:4]}\n{score}\n{against}\n",
                f"{seed} {score} {other} {against} {score - against}\n",
            )
            self.page.keyboard.type(ways[number % 3])
        self.tab.shows("#round h2", "Complete")

    def go_on(self, label):
        self.tab.shows("#go", label)
        self.page.locator("[name=who]").press("Enter")
        self.page.keyboard.press("Enter")


@pytest.mark.slow
def test_thirteen_players_go_from_a_pasted_roster_to_a_submission(new_tab, tmp_path):
    with Served(tmp_path) as host:
        tab = new_tab(host, person=host.member())
        page, desk = tab.page, Desk(tab)
        page.goto("/events")
        tab.press("New event")
        page.keyboard.type("Spring Open\n")
        page.fill("textarea", "\n".join(f"{name} {1900 - 55 * n}" for n, name in enumerate(ROSTER)))
        tab.press("Enter these players")
        tab.shows("#next", "13 players")
        tab.check_access()
        page.click("#go")
        page.fill("[name=rounds]", "6")
        tab.press("Propose a schedule")
        tab.press("Accept this schedule")
        tab.press("Pair round 1")
        room = new_tab(host, phone=True, dark=True)
        room.page.goto(page.url.split("desk")[0] + "standings")
        desk.enter_round(1)
        room.shows(".report h3", "After round 1")
        for round in (2, 3):
            desk.go_on(f"Go to round {round}")
            desk.enter_round(round)

        page.click("#tabs >> text=Players")
        tab.press("Withdraw Hale, Gus")
        tab.press("Withdraw", "dialog")
        tab.shows(".roster", "out from round 4")
        tab.press("Pair round 4")
        desk.enter_round(4)

        with (
            tab.expecting("WebSocket", "net::ERR_"),
            room.expecting("WebSocket", "net::ERR_"),
        ):
            host.kill()
            tab.shows("#trouble", "connection is lost")
            host.start()
            for each in (tab, room):
                expect(each.page.locator("#trouble")).to_be_hidden()

        page.click("#round-2")
        tab.shows("#round h2", "Round 2")
        page.locator(".games .score button").first.click()
        page.keyboard.type("5120\n300\n")
        tab.shows("#unsaved", "very high")
        page.keyboard.press("ArrowUp")
        expect(page.locator("[name=score]")).to_have_value("5120")
        page.fill("[name=score]", "512")
        page.press("[name=against]", "Enter")
        tab.shows("#echoes", "it was")
        desk.results[next(key for key in desk.results if key[0] == 2)] = [512, 300]
        tab.check_access()
        for round in (5, 6):
            desk.go_on(f"Pair round {round}")
            desk.enter_round(round)

        page.click("#go")
        with page.expect_download() as download:
            tab.press("Download: NASPA ratings submission")
        tab.shows("dialog", "written as Moreau, Lea")
        event = read_event(download.value.path()).event
        games = {x for games in event.rounds.values() for x in games.values() if x.played}
        assert {
            (x.round, frozenset(zip(event.names(x).split(" and "), x.scores, strict=True)))
            for x in games
        } == {
            (round, frozenset(zip((x.replace("é", "e") for x in names), scores, strict=True)))
            for (round, *names), scores in desk.results.items()
        }
        table = standings(event, event.all_divisions()[0])
        assert len(games) == 36 and [x.wins + x.losses for x in table] == [6] * 13
        assert [x.scores for x in event.games_of(8)[3:]] == [(-50,)] * 3
        room.shows(".report h3", "After round 6")
        room.shows(".report tbody tr", table[0].player.name[:5])
        room.check_access()


@pytest.mark.slow
def test_a_player_sends_a_result_and_an_assistant_confirms_it(new_tab, host):
    event = Event(host.member(), 4, 2).pair()
    code = event.director.ask("POST", f"{event.path}/staff", {"name": "Sam"})["code"]
    desk, phone = new_tab(host), new_tab(host, phone=True)
    desk.page.goto(f"{event.path}/join#{code}")
    desk.press("Join the desk")
    phone.page.goto(f"{event.path}/me")
    phone.page.fill("[name=code]", event.code(2))
    phone.press("Go on")
    phone.page.fill("[name=score]", "400")
    phone.page.fill("[name=against]", "400")
    phone.press("Send")
    desk.press("Confirm 400–400")
    phone.shows("#game", "The result is in")
    phone.check_access()
    desk.press("Undo")
    desk.shows("#round h2", "2 missing")
    assert [deed["who"] for deed in event.history()[:2]] == ["Sam"] * 2


@pytest.mark.slow
def test_every_tab_and_page_can_be_read(new_tab, host):
    event = Event(host.member(), 5, 2).pair()
    event.act("score", round=1, player=2, score=400, against=380)
    ratings = event.director.ask("POST", "/ratings", {"events": [event.id]})["id"]
    tab = new_tab(host, phone=True, person=event.director)
    tab.page.goto(f"{event.path}/desk")
    for name, text in {
        "schedule": "Swiss",
        "prizes": "Add a prize",
        "share": "director",
        "files": "AuPair",
        "history": "Paired round 1",
        "settings": "Gibson",
    }.items():
        tab.page.click(f"#tabs a[href='#{name}']")
        tab.shows(f"#tab-{name}", text)
        tab.check_access()
    tab.page.fill("[name=spread_caps]", "10, 200")
    tab.press("Save the settings")
    tab.shows("#last", "Set spread caps to 10, 200 (from none).")
    tab.page.check("[name=teams_apart]")
    tab.shows("#last", "teams apart")
    for path in (
        *(f"{event.path}/{x}" for x in ("wall-chart", "chances", "player-2", "codes", "projector")),
        f"/ratings/{ratings}",
    ):
        tab.page.goto(path)
        tab.shows("main", "Player, Aa")
        tab.check_access()
