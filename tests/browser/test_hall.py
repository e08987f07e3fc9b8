"""The Hall tab of the desk, and the screens that it serves."""

import re

from events import Event
from PIL import ExifTags, Image
from playwright.sync_api import expect
from portraits import as_file, logo, portrait
from serving import Served

MARKUP = '<img src=x> "Ada" </style>'


def wait_for_picture(tab, selector, height=192):
    expect(tab.page.locator(selector)).to_have_js_property("naturalHeight", height)


def choose(tab, button, files):
    with tab.page.expect_file_chooser() as chooser:
        tab.press(button)
    chooser.value.set_files([{"name": x, "mimeType": "", "buffer": files[x]} for x in files])


def test_a_director_adds_pictures_and_open_pages_show_them(host, new_tab):
    event = Event(host.member(), 4, 2)
    desk, room = new_tab(host, person=event.director, phone=True), new_tab(host)
    room.page.goto(f"{event.path}/standings")
    desk.page.goto(f"{event.path}/desk#hall")
    desk.shows("#photo-count", "0 of 4 players")
    with desk.expecting("422"):
        choose(desk, "Add a logo", {"ours.svg": b"<svg/>"})
        desk.shows("#logo-card .problem", "ours.svg: this is an SVG drawing")
        choose(desk, "Add a logo", {"ours.png": as_file(logo(), "PNG")})
        large = as_file(portrait(3, 2400))
        assert len(large) > 120_000
        files = {"player_aa.jpg": as_file(portrait(1)), "2.png": as_file(portrait(2), "PNG")}
        files |= {"Ac Player.jpg": large[:110_000], f"{MARKUP}.jpg": large}
        choose(desk, "Choose photographs", files)
        desk.shows("#photo-report", "Saved 2 photographs. 2 files were not used:")
    desk.shows("#photo-report", "Ac Player.jpg: this picture is damaged")
    desk.shows("#photo-report", f"{MARKUP}.jpg: no player has this name")
    wait_for_picture(room, "h1 .logo", 236)
    expect(room.page.locator("img.thumbnail")).to_have_count(2)
    desk.check_access()

    desk.press("Remove the photograph of Player, Aa")
    desk.press("Remove", "dialog")
    expect(room.page.locator("img.thumbnail")).to_have_count(1)
    desk.page.check("#photo-lacking")
    expect(desk.page.locator("#photos li")).to_have_count(3)


def test_a_cameras_photograph_is_shrunk_before_it_is_sent_and_stays_upright(host, new_tab):
    event = Event(host.member(), 2)
    image, exif = Image.new("RGB", (6400, 4400), "blue"), Image.Exif()  # too large for the site
    image.paste("red", (0, 0, 3200, 4400))
    exif[ExifTags.Base.Orientation] = 6  # its left side is its top
    desk = new_tab(host, person=event.director, phone=True)
    desk.page.goto(f"{event.path}/desk#hall")
    choose(desk, "Add the photograph of Player, Ab", {"image.jpg": as_file(image, exif=exif)})
    desk.shows("#photo-count", "1 of 2 players")
    desk.page.goto(f"{event.path}/player-3")
    wait_for_picture(desk, ".portrait")
    is_red = """(y) => {
      const pen = document.createElement("canvas").getContext("2d");
      pen.drawImage(document.querySelector(".portrait"), 0, 0, 100, 100);
      return pen.getImageData(90, y, 1, 1).data[0] > 200;
    }"""
    assert [desk.page.evaluate(is_red, y) for y in (10, 90)] == [True, False]


def test_every_screen_shows_the_directors_clock_whatever_its_own_date(host, new_tab):
    event = Event(host.member(), 4, 2)
    desk, room, phone = new_tab(host, person=event.director), new_tab(host), new_tab(host)
    room.page.add_init_script("Date.now = () => 0")
    room.page.goto(f"{event.path}/projector?show=clock")
    room.shows("#screen", "has not set the round clock")
    phone.page.goto(f"{event.path}/me")
    desk.page.goto(f"{event.path}/desk#hall")
    expect(desk.page.locator("[name=minutes]")).to_have_value("50")
    desk.page.fill("[name=minutes]", "95")
    desk.press("Set the clock")
    room.shows("#clock", "Ready to start1:35:00")
    desk.press("Start")
    for tab in (room, phone):
        tab.shows("#clock", re.compile(r"Time left1:3[2-4]:\d\d"))
    desk.press("Pause")
    desk.shows("#clock", "Paused")
    room.page.reload()
    for tab in (room, phone):
        tab.shows("#clock", desk.page.text_content("#clock"))

    desk.press("Reset")
    desk.press("Stop it", "dialog")
    desk.shows("#clock", "1:35:00")
    desk.press("−1 min")
    room.shows("#clock", "1:34:00")
    for command in ({"action": "adjust", "seconds": 1 - 94 * 60}, {"action": "start"}):
        event.director.ask("POST", f"{event.path}/clock", command)
    for tab in (room, desk):
        tab.shows("#clock.is-up", "Time is up0:00")
    room.check_access()

    later = "new Date(Date.now() + 150 * 60_000).toTimeString().slice(0, 5)"
    desk.page.fill("#clock-countdown [name=time]", desk.page.evaluate(later))
    desk.page.fill("#clock-countdown [name=message]", MARKUP)
    desk.press("Count down")
    room.shows("#clock", re.compile(re.escape(MARKUP) + r"2:(2[6-9]|30):\d\d"))
    desk.press("Hide")
    expect(phone.page.locator("#clock")).to_be_hidden()
    expect(desk.page.locator("#clock")).to_be_hidden()
    desk.page.fill("[name=minutes]", "155")
    desk.press("Start a round")
    room.shows("#clock", re.compile(r"Time left2:3\d:\d\d"))


def names_on_every_screen(tab):
    """Turn through the screens, checking that each card is whole and in sight."""
    cards = """() => [...document.querySelectorAll(".scoreboard li")].map((card) => {
      const { right, bottom } = card.getBoundingClientRect();
      const inSight = right <= innerWidth && bottom <= innerHeight;
      const fits = inSight && card.scrollWidth <= card.clientWidth;
      return fits ? card.querySelector("h3").textContent : "cut off";
    })"""
    names = []
    while (shown := tab.page.evaluate(cards))[0] not in names:
        names += shown
        tab.page.keyboard.press("ArrowRight")
    return names


def test_the_scoreboard_shows_everyone_on_a_wide_or_a_tall_screen(host, new_tab):
    event = Event(host.member(), 66)
    event.act("change-player", player=2, name=f"{MARKUP} {'Featherstonehaugh ' * 3}Quill")
    event.act("split", sizes=[60, 6])
    everyone = [row[1] for row in event.rows()]
    for width, height in ((1920, 1080), (1080, 1920)):
        tab = new_tab(host)
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.goto(f"{event.path}/projector?show=scoreboard&division=1")
        tab.press("Pause")
        tab.shows("#title", "Division A: before round 1 (")
        assert sorted(names_on_every_screen(tab)) == sorted(everyone)
    tab.shows(".controls-of-screen", "only this computer can reach the site")
    tab.page.select_option("#division", label="Division B")
    expect(tab.page.locator(".scoreboard li")).to_have_count(6)
    tab.page.select_option("#show", "standings")
    tab.shows("#title", "Standings · Division B")
    tab.page.reload()
    tab.shows("#title", "Standings · Division B")


def test_the_scoreboard_names_the_round_of_those_who_are_a_round_ahead(host, new_tab):
    event, tab = Event(host.member(), 4, 3, "round-robin").pair(), new_tab(host)
    event.act("score", round=1, player=2, score=450, against=350)
    tab.page.goto(f"{event.path}/projector?show=scoreboard")
    ahead, behind = re.compile(r"^Rd 2, board \d v"), re.compile(r"^Board \d v")
    expect(tab.page.locator(".scoreboard .next")).to_have_text([ahead, behind, behind, ahead])


def test_the_projector_turns_through_the_divisions_by_itself(host, new_tab):
    event, tab = Event(host.member(), 8), new_tab(host)
    event.act("split", sizes=[4, 4])
    tab.page.clock.install(time=0)
    tab.page.clock.pause_at(3600)
    tab.page.goto(f"{event.path}/projector?show=scoreboard")
    for division in "ABA":
        tab.shows("#title", f"Division {division}")
        tab.page.clock.fast_forward(12_000)


def test_the_scoreboard_follows_scores_and_catches_up_after_a_restart(tmp_path, new_tab):
    with Served(tmp_path) as server:
        event = Event(server.member(), 6, 2).pair()
        event.director.ask("PUT", f"{event.path}/photos/7", content=as_file(portrait()))
        tab = new_tab(server, dark=True)
        tab.page.goto(f"{event.path}/projector?show=scoreboard")
        tab.shows(".scoreboard li", re.compile("1APPlayer, Aa.*Board . v Player"))
        event.act("score", round=1, player=7, score=450, against=350)
        tab.shows(".has-place-prize", re.compile(r"Player, Af1–0W 450–350 v Player, A.\+100"))
        wait_for_picture(tab, ".has-place-prize img")
        tab.check_access()
        with tab.expecting("ERR_", "WebSocket"):
            server.kill()
            tab.shows("#trouble", "The connection is lost")
            tab.shows(".has-place-prize", "Player, Af")
            server.start()
            event.act("clear", round=1, player=7)
            tab.shows("#title", "Before round 1")
            expect(tab.page.locator("#trouble")).to_be_hidden()
            tab.page.goto("about:blank")
