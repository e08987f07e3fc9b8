import re
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread
from types import SimpleNamespace

from live_boards import LiveBoard, played_game, row
from PIL import Image
from playwright.sync_api import expect
from serving import eventually

from tilewright.site.live_boards.pages import OVERLAYS


def open_editor(new_tab, board, **options):
    tab = new_tab(board.host, **options)
    tab.page.goto(f"{board.path}#key={board.annotator}")
    tab.page.locator(".list .title").first.click()
    expect(tab.page.locator("#rows input:focus")).to_be_visible()
    return tab


def enter(tab, *texts):
    for text in texts:
        tab.page.keyboard.type(text)
        tab.page.keyboard.press("Enter")


def racks_become(board, *racks):
    shown = lambda: ["".join(x["rack"]) for x in board.view(board.commentator)["players"]]  # noqa: E731
    eventually(lambda: shown() == list(racks))


def test_a_game_is_entered_from_the_keyboard_while_viewers_and_commentators_follow(new_tab, host):
    board = LiveBoard(host)
    viewer, commentator = new_tab(host, phone=True), new_tab(host, dark=True)
    viewer.page.goto(f"{board.path}/1")
    commentator.page.goto(f"{board.path}/1#key={board.commentator}")
    viewer.shows("#status", "Nobody is entering")
    annotator = open_editor(new_tab, board)
    enter(annotator, "joustab", "8d joust", "aeinrst")
    viewer.shows("#status", "8D JOUST for 40")
    commentator.shows("#best-moves", "%")
    expect(commentator.page.locator("#seats .tile")).to_have_count(9)
    expect(viewer.page.locator("#seats .tile, .win-chance, #last-best")).to_have_count(0)

    # A word that is still being typed is previewed, and is not sent.
    annotator.page.keyboard.type("8d jouste")
    annotator.shows("#rows li:nth-child(2) .running", "13")
    assert board.moves() == ["8D JOUST"]
    enter(annotator, "n", "cdefg")
    racks_become(board, "ABCDEFG", "AIRST")
    enter(annotator, "--")
    viewer.shows("#status", "Challenged off")
    racks_become(board, "ABCDEFG", "AEINRST")
    commentator.shows("#last-best", re.compile(r"choice was \w+ [A-Z()]+ for \d+\."))
    annotator.page.click("#square-E7")
    annotator.page.click("#square-E7")
    enter(annotator, "cob 9")
    annotator.shows("#rows", "It scores 7, not 9")
    viewer.shows("#status", "E7 C(O)B for 9")

    annotator.page.fill(".move-field >> nth=0", "8d joust 42")
    annotator.page.keyboard.press("Enter")
    viewer.shows("#seats", "51")
    viewer.press("Back")
    viewer.page.reload()
    viewer.shows("#status", "JOUST)EN")
    viewer.press("Now")
    viewer.shows("#status", "C(O)B")
    for tab in (viewer, commentator, annotator):
        tab.check_access()


def test_the_editor_forgives_a_wrong_field_and_a_removed_row_and_asks_what_it_cannot_know(
    new_tab, host
):
    board = LiveBoard(host)
    board.save([row("8D JOUST", "JOUSTAB"), row("8D JOUSTS", "SEEEIIO")])
    tab = open_editor(new_tab, board)
    expect(tab.page.locator("input:focus")).to_have_value("+")
    enter(tab, "+5", "e7 cob 4")
    eventually(lambda: board.moves()[2:] == ["challenge bonus", "E7 C(O)B"])
    tab.press("E7 c(O)B 4")
    eventually(lambda: board.moves()[-1] == "E7 c(O)B")
    tab.page.get_by_role("button", name="Remove this row").nth(2).click()
    eventually(lambda: len(board.moves()) == 3)
    tab.page.keyboard.press("Control+z")
    eventually(lambda: len(board.moves()) == 4)
    tab.press("Overtime")
    tab.page.get_by_role("button", name="No, ").click()
    eventually(lambda: [x["score"] for x in board.view()["players"]] == [34, 18])


def test_a_phone_keeps_moves_through_a_lost_connection_and_a_second_device_follows(new_tab, host):
    board = LiveBoard(host)
    board.add("8D JOUST")
    phone, laptop = open_editor(new_tab, board, phone=True), open_editor(new_tab, board)
    is_save = lambda url: "/sheets/" in url and "preview" not in url  # noqa: E731
    with phone.expecting("net::ERR", "409"):
        phone.page.route(
            is_save, lambda x: x.abort() if x.request.method == "PUT" else x.fallback()
        )
        enter(phone, "e7 cot")
        phone.shows("#saved", "Sending")
        phone.page.once("dialog", lambda dialog: dialog.accept())
        phone.page.reload()
        expect(phone.page.locator(".move-field").nth(1)).to_have_value("e7 cot")
        enter(laptop, "e7 dog")
        eventually(lambda: board.moves()[-1] == "E7 D(O)G")
        phone.page.unroute(is_save)
        phone.press("Keep mine")
        phone.shows("#saved", "Saved")
    expect(laptop.page.locator(".move-field").nth(1)).to_have_value("e7 cot")
    assert board.moves() == ["8D JOUST", "E7 C(O)T"]
    phone.check_access()


def test_the_row_that_is_being_typed_in_stays_above_a_phones_keyboard(new_tab, host):
    board, tab = LiveBoard(host), new_tab(host, phone=True)
    board.save([row("8D JOUST"), row("pass"), row("pass")])
    tab.page.set_viewport_size({"width": 390, "height": 480})
    tab.page.goto(f"{board.path}/{board.id}/enter#key={board.annotator}")
    tab.shows("#rows .running", "40")
    expect(tab.page.locator("input:focus")).to_be_in_viewport(ratio=0.9)
    enter(tab, "cot")
    tab.shows("#question", "COT")
    expect(tab.page.locator("input:focus")).to_be_in_viewport(ratio=0.9)


def test_a_finished_game_goes_to_the_desk_and_then_to_analyse(new_tab, host):
    board, (rows, final) = LiveBoard(host), played_game()
    board.save(rows[:-1])
    desk = new_tab(host, person=board.director)
    desk.page.goto(f"{board.event.path}/desk#live")
    desk.shows("#live-games", "Live")
    desk.page.select_option("#live-delay", "300")
    desk.press("Show them")
    eventually(lambda: board.view()["delay"] == 300)
    assert desk.page.input_value("#annotator-link").endswith(board.annotator)
    desk.check_access()
    desk.page.click("#rounds-link")
    annotator = open_editor(new_tab, board)
    enter(annotator, rows[-1]["move"])
    annotator.press("Finish the game")
    annotator.press("It is over")
    annotator.shows("#finished", "The desk has been offered")
    desk.press("Confirm {}–{}".format(*final))
    eventually(lambda: board.event.games()[0]["scores"] == final)

    viewer = new_tab(host)
    viewer.page.goto(f"{board.event.path}/standings")
    viewer.page.get_by_role("link", name="Games").click()
    viewer.page.get_by_role("link", name="Replay").click()
    viewer.shows("#state", "Finished")
    viewer.page.click("#sheet a >> nth=0")
    expect(viewer.page.locator("#seats .tile")).to_have_count(7)
    viewer.press("Analyse")
    viewer.shows("#about", "Spring Open · round 1")


def test_overlays_are_transparent_and_follow_the_board(new_tab, host):
    board, tab = LiveBoard(host), new_tab(host)
    board.event.act("change-player", player=board.players[0], name="<i>A</i> & B")
    board.save([row("8D JOUST", "JOUSTAB"), row(rack="AEINRST")])
    expected = {"scores": "<i>A</i> & B", "racks": "AB", "unseen": "88 unseen", "board": "JOUST"}
    expected |= {"last-play": "8D JOUST for 40", "win-chance": "%", "standings": "<i>A</i> & B"}
    for part, (_, width, height) in OVERLAYS.items():
        tab.page.set_viewport_size({"width": width, "height": height})
        tab.page.goto(f"{board.path}/1/overlays/{part}#key={board.commentator}")
        tab.shows("#overlay", expected[part])
        assert tab.page.evaluate("document.body.scrollHeight") <= height + 1, part
    corner = Image.open(BytesIO(tab.page.screenshot(omit_background=True))).getpixel(
        (5, height - 5)
    )
    assert corner[3] == 0
    tab.page.goto(f"{board.path}/1/overlays/scores?player=2")
    board.save([board.rows[0], row("8D JOUSTS")])
    expect(tab.page.locator("#overlay .score")).to_have_text(["13"])
    tab.page.goto(f"{board.path}/1/overlays#key={board.commentator}")
    tab.shows("[data-part=last-play]", "(JOUST)S")
    assert tab.page.input_value("#address-racks").endswith(f"/racks#key={board.commentator}")
    tab.check_access()


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def test_a_published_game_follows_the_board_and_replays_from_a_disk(new_tab, host, tmp_path):
    board = LiveBoard(host)
    board.event.act("change-player", player=board.players[0], name="</script><b>A")

    def export():
        zipped = board.director.get(f"{board.event.path}/export/site").content
        zipfile.ZipFile(BytesIO(zipped)).extractall(tmp_path / "new")
        for file in (tmp_path / "new").iterdir():
            file.replace(tmp_path / file.name)

    board.add("8D JOUST", "JOUSTAB")
    export()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietFiles, directory=tmp_path)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        tab = new_tab(SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}"))
        tab.page.goto("/games.html")
        tab.page.get_by_role("link", name="Watch").click()
        tab.shows("#game-title", "</script><b>A")
        board.add("8D JOUSTS")
        board.end()
        export()
        tab.shows("#state", "Finished")
        tab.check_access()
        tab.host = SimpleNamespace(url="file://")
        tab.page.goto((tmp_path / f"game-{board.id}.html").as_uri())
        server.shutdown()
    tab.press("Back")
    tab.shows("#status", "8D JOUST for 40")
    expect(tab.page.locator("#seats .tile")).to_have_count(7)
