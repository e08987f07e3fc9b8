import pytest
from helpers import CAT, rigged

from tilewright import IllegalError, MalformedError, Position


def test_one_tile_entered_as_a_down_play_extends_the_word_across():
    game = rigged("FORAAAA", "EIIIIII")
    game.play("8G FOR")
    assert game.play("J8 E") == 7
    assert str(game.turns[-1].move) == "8G ...E"


def test_a_word_that_abuts_more_tiles_in_its_line_takes_them_in():
    game = rigged("CATEEEE", "ERIIIII")
    game.play("8G CAT")
    assert game.play("8J ER") == 7
    assert str(game.turns[-1].move) == "8G ...ER"
    assert not game.challenge("CATER")


def test_a_letter_premium_counts_before_the_word_premium():
    assert rigged("JOUSTAA").play("8D JOUST") == 40


def test_a_refused_bingo_leaves_no_bonus_behind():
    game = rigged("CATXZVW", challenge="void")
    with pytest.raises(IllegalError, match="not in the open word list: CATXZVW"):
        game.play("8G CATXZVW")
    assert game.play("8G CAT") == 10


def test_a_bingo_challenged_off_leaves_no_bonus_behind():
    game = rigged("CATXZVW")
    game.play("8G CATXZVW")
    assert game.challenge()
    game.play("-")
    assert game.play("8G CAT") == 10
    assert game.scores == (10, 0)


def test_playing_out_a_short_rack_earns_no_bonus():
    game = rigged("CATERIN", "QVVWWYY", bag="")
    game.play("8G CAT")
    game.play("-")
    assert game.play("I8 .RINE") == 6


def test_a_blank_scores_the_same_whatever_letter_it_takes():
    position = Position.from_cgp(f"{CAT} ?GW/ 0/10 0")
    assert {position.score(f"H7 W.{letter}") for letter in "abgqz"} == {5}
    with pytest.raises(MalformedError, match="needs a letter"):
        position.score("H7 W.?")


def test_premiums_count_for_cross_words_and_only_once():
    game = rigged("CATEEEE", "HEIIIII")
    game.play("8G CAT")
    assert game.play("9H HE") == 6 + 5 + 3  # HE, AH and TE, with the E on a double letter


@pytest.mark.parametrize("spelling", ["H7 W.g", "H7 WAg", "h7 W(A)g", "H7 Wag"])
def test_old_tiles_may_be_dots_spelled_out_or_in_parentheses(spelling):
    assert Position.from_cgp(f"{CAT} ?W/ 0/10 0").score(spelling) == 5


def test_the_large_board_has_quadruple_squares():
    position = rigged("JOUSTAA", board="super", tiles="super").position()
    assert position.score("11E JUKEBOX") == 2 * (8 + 1 + 2 * 5 + 1 + 3 + 1 + 8) + 50
    cgp = "1AT18/" + "21/" * 19 + "21 C/ 0/0 0"
    assert Position.from_cgp(cgp).score("1A C..") == 20


@pytest.mark.parametrize(
    ("move", "error", "rule"),
    [
        ("1A DOG", IllegalError, "must touch"),
        ("8G DOG", IllegalError, "G8 already holds C"),
        ("8N DOG", IllegalError, "off the board"),
        ("0A DOG", IllegalError, "off the board"),
        ("9G D.G", IllegalError, "gap"),
        ("8G CAT", IllegalError, "at least one new tile"),
        ("9G ZOO", IllegalError, "lacks ZO"),
        ("9G dog", IllegalError, "lower-case letter is a blank"),
        ("9A DOGSLEDS", IllegalError, "at most 7"),
        ("-Q", IllegalError, "lacks Q"),
        ("DOG", MalformedError, "not a move"),
        ("88 DOG", MalformedError, "not a square"),
        ("9G D0G", MalformedError, "not a tile"),
        ("9G D(OG", MalformedError, "parentheses"),
    ],
)
def test_a_refused_move_names_its_rule_and_changes_nothing(move, error, rule):
    game = rigged("CATAAAA", "DOGSLEI")
    game.play("8G CAT")
    before = game._state
    with pytest.raises(error, match=rule):
        game.play(move)
    assert game._state == before


@pytest.mark.parametrize(("move", "rule"), [("8A CAT", "must cover H8"), ("8H A", "two letters")])
def test_the_opening_covers_the_centre_with_a_word(move, rule):
    with pytest.raises(IllegalError, match=rule):
        rigged("CATAAAA").play(move)


@pytest.mark.parametrize(("bag", "allowed"), [("EEEEEEE", True), ("EEEEEE", False)])
def test_an_exchange_needs_seven_in_the_bag_and_draws_before_returning(bag, allowed):
    game = rigged("QVWXYZJ", "AAAAAAA", bag=bag)
    if allowed:
        game.play("-QVWXYZJ")
        assert game.racks[0] == "EEEEEEE"
    else:
        with pytest.raises(IllegalError, match="needs 7 tiles in the bag, which has 6"):
            game.play("-Q")
