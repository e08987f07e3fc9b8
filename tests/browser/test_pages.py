import re

import pytest
from helpers import DATA
from playwright.sync_api import expect
from serving import PASSWORD, hosted

from tilewright.site.reference.pages import PAGES

GAME = """#player1 Ann <i>Ann</i>
#player2 Bo Bo
>Ann: AEINRST 8G SAT +6 6
#note <script>alert(1)</script>
>Bo: DEGOUWZ H7 W.D +7 7
>Ann: BCDEINR -BCD +0 6
"""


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


def test_a_game_is_entered_from_its_score_sheet_and_corrected(new_tab, host):
    tab = new_tab(host)
    page = tab.page
    page.goto("/library/enter")
    page.click(".move-field")
    for row in ("cat 10", "-3"):
        page.keyboard.type(row)
        page.keyboard.press("Enter")
    tab.shows("#question", "where did CAT go?")
    tab.check_access()
    page.reload()
    tab.press("8G CAT 10")
    page.keyboard.press("Enter")
    page.keyboard.type("8g cats 6")
    tab.press("Save and analyse")
    tab.shows("#sheet", "8G (CAT)S")
    page.click("#correct")
    page.fill(".move-field >> nth=0", "8G BAT")
    page.fill(".move-field >> nth=2", "8G BATS")
    tab.press("Save and analyse")
    tab.shows("#sheet", "8G (BAT)S")


def test_the_owner_adds_a_word_list_and_a_member_without_a_terminal(new_tab, home):
    with hosted(home) as host:
        owner, newcomer = new_tab(host), new_tab(host, phone=True)
        owner.page.goto(f"/link#{host.owner_secret()}")
        owner.page.fill("[name=name]", "Organiser")
        owner.page.fill("[name=password]", PASSWORD)
        owner.press("Save and sign in")
        words = {"name": "club.txt", "mimeType": "text/plain", "buffer": b"cat\r\ndog\r\n"}
        owner.page.set_input_files("[name=file]", words)
        owner.press("Add the list")
        owner.shows("#list-news", "Added club, of 2 words")
        owner.page.fill("#add-account [name=name]", "Newcomer")
        owner.press("Add account")
        newcomer.page.goto(owner.page.input_value("dialog input"))
        newcomer.page.fill("[name=password]", PASSWORD)
        newcomer.press("Save and sign in")
        newcomer.shows("#terms-summary", "club")
        newcomer.shows(".account-name", "Newcomer")
        newcomer.page.goto("about:blank")


def test_a_refused_form_keeps_its_typing(new_tab, host):
    tab, taken = new_tab(host), host.member()
    tab.page.goto("/sign-up?next=//elsewhere.invalid")
    tab.page.fill("[name=name]", taken.name)
    tab.page.fill("[name=password]", PASSWORD)
    with tab.expecting("409"):
        tab.press("Make the account")
        tab.shows(".problem", "is taken")
    assert tab.page.input_value("[name=password]") == PASSWORD
    tab.page.fill("[name=name]", "Someone Else")
    tab.press("Make the account")
    expect(tab.page).to_have_url(f"{host.url}/")


@pytest.mark.parametrize("phone", [False, True])
def test_every_other_page_is_accessible(new_tab, host, phone):
    owner = host.owner()
    seek = owner.ask("POST", "/seeks", {})["id"]
    tab = new_tab(host, person=owner, phone=phone, dark=phone)
    own = ["", "analysis", "analysis/set-up", "library", "library/enter", "players", "account"]
    own += ["settings", f"players/{owner.name}", f"invitations/{seek}"]
    for path in (*own, *(f"reference/{page}" for page in PAGES)):
        tab.page.goto(f"/{path}")
        expect(tab.page.get_by_text(re.compile("Loading…|Setting out"))).to_have_count(0)
        tab.check_access()
