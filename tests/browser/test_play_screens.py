"""What a player means by a press, on the screens for starting, playing and judging."""

from daemons import Mail
from playwright.sync_api import expect
from serving import eventually, hosted
from sqlalchemy import select

from tilewright import Engine, Position
from tilewright.site.core.database.faults import StorageFault
from tilewright.site.duplicate.sessions import DuplicateSessions
from tilewright.site.duplicate.tables import sittings
from tilewright.site.mail.feature import MailFeature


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


def test_making_it_final_takes_the_play_on_the_board_or_asks(new_tab, host):
    ada = host.guest()
    tab = new_tab(host, person=ada, phone=True)
    room = ada.ask("POST", "/duplicate", {"kind": "room"})["id"]
    tab.page.goto(f"/duplicate/{room}")
    tab.press("Start")
    row = host.site.database.first(select(sittings).filter_by(id=room), {})
    first = host.site[DuplicateSessions].load_deal(row.deal).rounds[0]
    opening = Position.from_cgp(f"{'/'.join(['15'] * 15)} {''.join(first.rack)}/ 0/0 0")
    worst = min((x for x in Engine().moves(opening, None) if x.score), key=lambda x: x.score)

    def lay(move):
        if tab.tentative():
            tab.page.click("#recall")
        expect(tab.page.locator(".tentative")).to_have_count(0)
        tab.type_play(str(move))

    tab.shows("#status", "Find the top play")
    lay(first.top)
    tab.press("No play")
    tab.press("Cancel", "dialog")
    tab.press(f"Submit for {first.score}")
    tab.shows("#status", "You can still change it")
    lay(worst.move)
    tab.press("Make it final")
    tab.shows("dialog", "scores less than the one that you submitted")
    tab.check_access()
    tab.press("Cancel", "dialog")
    tab.press(f"Submit for {worst.score}")
    expect(tab.page.locator("#status")).not_to_contain_text(f"for {first.score}")
    lay(first.top)
    tab.press("Make it final")
    tab.shows("#status", "You found the top!")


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


def test_the_owner_is_warned_that_mail_is_failing(new_tab, tmp_path):
    with Mail(replies=False) as mail:
        mail.use_password("wrong")
        with hosted(tmp_path, mail=mail) as host:
            owner = host.owner()
            owner.ask("PUT", "/mail", {"address": "owner@home.example"})
            eventually(lambda: host.site[MailFeature].service.status().held_up)
            tab = new_tab(host, person=owner, phone=True)
            for path in ("/settings", "/"):
                tab.page.goto(path)
                tab.shows("#mail-status", "1 e-mail could not be sent")
                tab.shows("#mail-status", "the user or password was refused")
            tab.page.close()


def test_duplicates_countdown_stands_still_while_plays_cannot_be_stored(new_tab, host, monkeypatch):
    ada = host.guest()
    tab = new_tab(host, person=ada, phone=True)
    tab.page.goto(f"/duplicate/{ada.ask('POST', '/duplicate', {'seconds': 600})['id']}")
    tab.shows("#status", "Find the top play")
    clock = tab.page.locator(".countdown").first
    with monkeypatch.context() as patch:
        patch.setattr(type(host.site.database), "fault", StorageFault.FULL)
        tab.shows("#connection", "the clock stands still")
        stopped = clock.text_content()
        tab.page.wait_for_timeout(1500)
        assert clock.text_content() == stopped
    expect(tab.page.locator("#connection")).to_be_empty()
    expect(clock).not_to_have_text(stopped)
