import pytest
from playwright.sync_api import expect

GAME = """#character-encoding ISO-8859-1
#player1 a Łucja Żak
#player2 b Bo
>a: AEINRST 8G SAT +6 6
>b: DEGOUWZ H7 W.D +7 7
>a: (time) -10 -4
"""


def choose(page, text):
    file = {"name": "a.gcg", "mimeType": "text/plain", "buffer": text.encode("cp1250")}
    page.set_input_files("#files", file)


@pytest.mark.slow
def test_a_misread_file_is_read_again_and_its_download_has_a_notice(new_tab, host):
    tab = new_tab(host)
    page = tab.page
    page.goto("/analysis")
    expect(page.get_by_label("Encoding")).to_be_hidden()
    choose(page, GAME)
    tab.shows("#decoded", "£ucja ¯ak")
    page.get_by_label("Encoding").select_option("cp1250")
    tab.press("Read the file again")
    tab.shows("#decoded", "Łucja Żak")
    tab.check_access()
    page.get_by_role("link", name="Open the game").click()
    tab.shows("h1", "Łucja Żak")
    page.wait_for_load_state("networkidle")

    page.click("#share")
    with page.expect_download():
        page.get_by_role("link", name="The game as GCG").click()
    tab.shows("#download-notices", "Other programs will show 6–17 for -4–7")


def test_the_library_adds_each_game_of_a_file_and_asks_about_its_encoding(new_tab, host):
    tab = new_tab(host)
    page = tab.page
    page.goto("/library")
    choose(page, GAME + GAME.replace("Bo", "Cy"))
    page.click("#upload [type=submit]")
    tab.shows("#decoded", "Added 2 games. a.gcg: the file declares the encoding")
    page.get_by_label("Encoding").select_option("cp1250")
    page.click("#upload [type=submit]")
    tab.shows("#games", "Łucja Żak")
    tab.shows("#games-title", "2 games")


@pytest.mark.slow
def test_one_game_of_several_is_chosen_to_analyse(new_tab, host):
    tab = new_tab(host)
    page = tab.page
    page.goto("/analysis")
    plain = GAME.replace("Łucja Żak", "Ann")
    choose(page, plain + plain.replace("b Bo", "b Cy"))
    tab.shows("#decoded", "It holds 2 games")
    tab.shows("#latest", "Ann v Cy")
    expect(page.get_by_label("Encoding")).to_be_hidden()
    tab.check_access()
    page.locator("#several").get_by_role("link", name="Ann v Cy").click()
    tab.shows("h1", "Cy")


@pytest.mark.slow
def test_the_library_says_once_what_it_added(new_tab, host):
    tab = new_tab(host)
    page = tab.page
    page.goto("/library")
    texts = {"a.gcg": GAME.encode("cp1250"), "b.gcg": b"Dear Ann,"}
    files = [{"name": x, "mimeType": "text/plain", "buffer": text} for x, text in texts.items()]
    page.set_input_files("#files", files)
    with tab.expecting("422"):
        page.click("#upload [type=submit]")
        tab.shows("#upload .problem", "b.gcg")
    assert page.inner_text("#upload").count("Added 1 game") == 1


@pytest.mark.slow
def test_an_unfinished_record_is_shown_at_the_address_of_a_game(new_tab, host):
    tab = new_tab(host)
    page = tab.page
    page.goto("/analysis")
    choose(page, GAME.replace("Łucja Żak", "Ann"))
    tab.shows("h1", "Ann")
    page.wait_for_load_state("networkidle")
    page.goto(page.url.replace("/analysis/", "/games/"))
    tab.shows("#status", "Unfinished")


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
