"""A game that is entered in one browser, and followed in another."""

import pytest
from live_boards import LiveBoard

pytestmark = pytest.mark.portable


def test_a_game_is_entered_followed_and_replayed(new_window, host, phone):
    board, viewer, annotator = LiveBoard(host), new_window(phone=not phone), new_window(phone=phone)
    viewer.go(f"{board.path}/1")
    viewer.shows("#status", "Nobody is entering")
    annotator.go(f"{board.path}/{board.id}/enter#key={board.annotator}")
    annotator.has_focus("#rows .letters")
    annotator.type("joustab\n8d joust\naeinrst\n8d jousten\n--\ncdefg\n")
    viewer.shows("#status", "Challenged off")
    annotator.tap("#square-E7")
    annotator.tap("#square-E7")
    annotator.type("cob\n")
    viewer.shows("#status", "E7 C(O)B for 7")
    viewer.has_count("#seats .tile", 0)
    annotator.press("Finish the game")
    annotator.press("It is over")
    viewer.shows("#state", "Finished")
    viewer.click("#sheet a")
    viewer.has_count("#seats .tile", 7)
    viewer.go(f"{board.path}/1/overlays")
    viewer.shows("[data-part=scores]", "47")
    viewer.go(f"{board.event.path}/projector?show=scoreboard")
    viewer.shows("#screen", "Player, A")
