"""The analysis board, its reviews and the board editor, in a browser."""

import re
from urllib.parse import urlencode

import pytest
from helpers import DATA
from playwright.sync_api import expect
from serving import play_out

RECORD = b"#player1 a Ann\n#player2 b Bo\n>a: AEINRST 8G SAT +6 6\n>b: DEGOUVW H7 W.G +7 7\n"
GAME = """#player1 Ann <i>Ann</i>
#player2 Bo Bo
>Ann: AEINRST 8G SAT +6 6
#note <script>alert(1)</script>
>Bo: DEGOUWZ H7 W.D +7 7
>Ann: BCDEINR -BCD +0 6
"""
ROWS = ["=...#...=", *["........."] * 3, "'...-...\"", *["........."] * 2]
TILES = [{"letter": x, "count": 3, "points": n + 1} for n, x in enumerate("AEIORSTNL")]


@pytest.mark.slow
def test_a_review_asks_for_the_word_list_before_it_marks_anything(new_tab, host):
    keeper = host.guest()
    game, other = (keeper.upload(RECORD + x, date="2031-03-05") for x in (b"", b"#note x\n"))
    keeper.upload(RECORD + b"#note y\n", date="2031-03-15")
    keeper.ask("POST", f"/games/{other}/review", {"seconds": 0.05})
    tab = new_tab(host, person=keeper, phone=True)
    page = tab.page
    page.goto(f"/analysis/{game}")
    tab.press("Review this game")
    tab.shows("#doubt", "The game does not name its word list")
    tab.shows("#verdict", "If the game used the open list, it gave up")
    expect(page.locator("#sheet .mark, #retry-this, #learn-0")).to_have_count(0)
    tab.check_access()
    page.select_option("#which-list select", "open")
    tab.press("Review with this list")
    tab.shows("#verdict", "Blunder")
    tab.shows("#review", "Win lost a turn")
    page.get_by_text("About this review").click()
    expect(page.get_by_label("Was it played with another list than open?")).to_be_visible()

    page.goto("/library")
    tab.shows("#insights", "Not counted: 1 game")
    tab.check_access()
    page.select_option("#which-list select", "open")
    tab.press("Review with this list")
    expect(page.locator("#insights")).not_to_contain_text("Not counted")

    page.add_init_script(
        "const usual = Date.prototype.toLocaleDateString;"
        "Date.prototype.toLocaleDateString = function (_, x) { return usual.call(this, 'de', x) }"
    )
    page.reload()
    tab.shows("#games", "05.03.2031")
    page.fill("[name=search]", "ann 05.03.2031")
    tab.shows("#games-title", "2 games")


@pytest.mark.slow
def test_a_stand_in_list_and_default_rules_never_pass_for_a_records_own(new_tab, host):
    keeper = host.guest()
    game = keeper.upload(b"#lexicon CSW21\n" + RECORD)
    tab = new_tab(host, person=keeper, phone=True)
    page = tab.page
    page.goto(f"/games/{game}")
    tab.shows("main", "Word list: CSW21")
    expect(page.locator("main")).not_to_contain_text(re.compile("25 min|25:00|[Dd]ouble challenge"))

    warning = "This site has no list called CSW21, so the engine uses open"
    page.goto(f"/analysis/{game}")
    tab.shows("#engine", warning)
    tab.press("Review this game")
    expect(page.get_by_label("Does this site have CSW21 under another name?")).to_be_visible()

    at = {"game": game, "turn": 1}
    cgp = keeper.ask("POST", "/analysis/try", {"at": at, "move": "8G SAT"})["position"]["cgp"]
    page.goto(f"/analysis/position?{urlencode({'cgp': cgp})}")
    tab.shows("#about", "Word list: CSW21, analysed with open")
    tab.shows("#engine", warning)
    tab.press("Export")
    expect(page.locator("#cgp")).to_have_value(re.compile("lex CSW21;"))
    page.keyboard.press("Escape")
    page.click("#set-up")
    tab.shows("body", "This site has no list called CSW21, so open is chosen.")


@pytest.mark.slow
def test_a_workshop_game_can_be_edited_on_a_phone_and_added_from_its_record(new_tab, host):
    maker = host.guest()
    drawing = {"name": "Small", "rows": ROWS, "start": [4, 4], "tiles": TILES, "blanks": 1}
    design = maker.ask("POST", "/designs", drawing)["id"]
    _, other, game = host.pair(maker, design=design, minutes=0)
    play_out(game, maker, other)
    tab = new_tab(host, person=other, phone=True)
    tab.page.goto(f"/analysis/{game}?turn=2")
    expect(tab.page.locator("#rack .tile").first).to_be_visible()
    tab.page.click("#set-up")
    expect(tab.page.locator("#palette button").first).to_be_visible()
    expect(tab.page.locator(".square-of-board")).to_have_count(7 * 9)
    assert "Shift" not in tab.page.inner_text("main")
    tab.page.fill("[name=rack]", "")
    tab.press("Analyse")
    tab.shows("#about", "Word list: open")
    expect(tab.page.locator(".square-of-board")).to_have_count(7 * 9)

    record = other.get(f"/games/{game}/gcg").content
    assert other.ask("POST", "/library/files", content=record)["warnings"] == []
    status, cause = host.guest().refused("POST", "/library/files", content=record)
    assert status == 404 and "workshop" in cause and "--" not in cause


def test_an_uploaded_game_is_reviewed_and_its_mistake_retried(new_tab, host):
    tab = new_tab(host)
    page = tab.page
    page.goto("/analysis")
    page.select_option("[name=word_list]", "open")
    page.set_input_files(
        "#files", {"name": "a.gcg", "mimeType": "text/plain", "buffer": GAME.encode()}
    )
    tab.shows("#status", "<script>alert(1)</script>")
    tab.press("Review this game")
    expect(page.locator(".graph")).to_be_visible()
    assert re.fullmatch(r"(Blunder|Mistake)\. Missed a bingo\.", page.text_content("#verdict"))
    game = page.url.split("/")[-1].split("?")[0]
    best = page.request.get(f"/api/games/{game}/review").json()["result"]["turns"][0]["best"]
    tab.check_access()

    tab.press("Find a better move")
    for move, reply in (
        ("8G TSA", "Not in the word list"),
        ("8G RAT", "gives up"),
        (best["move"], "is the best move"),
    ):
        tab.type_play(move)
        page.keyboard.press("Enter")
        tab.shows("#reply", reply)
        page.keyboard.press("ArrowDown")
    tab.shows("#answer", best["text"])
    tab.press("Finish")

    page.click("#forward")
    assert page.url.endswith("?turn=2")
    page.reload()
    tab.shows("#status", ": H7 W(A)D")
    tab.shows("#review", "Luck")
    tab.press("Simulate")
    expect(page.locator("#choices .bar").first).to_be_visible()
    tab.shows("#choices", "played")
    tab.check_access()
    tab.press("All moves")
    tab.shows("#engine-summary", "Choose one")
    page.select_option("#order", "win")
    tab.shows("#engine-summary", "Win chances are the network")
    expect(page.locator("#choices .bar").first).to_be_visible()
    page.click("button.choice >> nth=0")
    page.keyboard.press("Enter")
    tab.shows("#status", "A variation")
    assert tab.rack() == "BCDEINR"

    tab.press("Export")
    for kind, start in (("CGP", b"15/15"), ("SVG", b"<svg"), ("PNG", b"\x89PNG")):
        with page.expect_download() as download:
            tab.press(kind)
        assert download.value.path().read_bytes().startswith(start)
    page.goto("/library")
    tab.shows("#insights", "Missed bingos")
    tab.check_access()


@pytest.mark.slow
def test_a_position_is_set_up_and_an_endgame_solved(new_tab, host):
    tab = new_tab(host)
    page = tab.page
    page.goto("/analysis/set-up")
    page.click("#square-G8")
    page.keyboard.type("cat")
    page.fill("[name=rack]", "qq")
    with tab.expecting("422"):
        tab.press("Analyse")
        tab.shows(".problem", "2 of Q")
    page.fill("[name=rack]", "s?")
    tab.press("Analyse")
    tab.press("All moves")
    tab.shows("#choices", "(CAT)S")

    position, value = (DATA / "endgames.tsv").read_text().split("\n")[1].split("\t")
    page.goto("/analysis")
    page.fill("[name=text]", position)
    tab.press("Open")
    page.select_option("#seconds", "60")
    tab.press("Solve")
    tab.shows("#engine-summary", "proven best")
    tab.shows("button.choice", f"+{value}")
