import pytest
from helpers import rigged

from tilewright import IllegalError


def after_three_good_words(**rules):
    """B has made HE, AH and TE for 14, and A is on turn with 10."""
    game = rigged("CATEEEE", "HEIIIII", **rules)
    game.play("8G CAT")
    game.play("9H HE")
    return game


@pytest.mark.parametrize(
    ("rule", "scores", "on_turn"),
    [
        ("single", (10, 14), 0),
        ("double", (10, 14), 1),
        ("5-a-word", (10, 29), 0),
        ("5-once", (10, 19), 0),
        ("10-once", (10, 24), 0),
        ("first-free", (10, 14), 0),
    ],
)
def test_what_a_failed_challenge_costs(rule, scores, on_turn):
    game = after_three_good_words(challenge=rule)
    assert not game.challenge()
    assert (game.scores, game.on_turn, game.over) == (scores, on_turn, False)


def test_only_the_words_named_are_charged_for_and_each_once():
    game = after_three_good_words(rules="kenya")
    game.challenge("he", "AH", "HE")
    assert game.scores == (0, 14)


@pytest.mark.parametrize(
    "rule", ["single", "double", "5-a-word", "5-once", "10-once", "first-free"]
)
def test_a_phony_comes_off_and_its_player_gets_their_rack_back(rule):
    game = rigged("CATEEEE", "HZIIIII", challenge=rule)
    game.play("8G CAT")
    board, bag = game.position().board, game._state.bag
    game.play("9H HZ")
    assert game.challenge()
    assert (game.scores, game.on_turn, game.racks[1]) == ((10, 0), 0, "HIIIIIZ")
    assert (game.position().board, game._state.bag) == (board, bag)
    assert game.turns[-1].withdrawn


def test_a_phony_stands_if_only_its_good_words_are_named():
    game = rigged("CATEEEE", "HZIIIII", challenge="5-a-word")
    game.play("8G CAT")
    score = game.play("9H HZ")
    assert not game.challenge("AH")
    assert game.scores == (10, score + 5)
    with pytest.raises(IllegalError, match="challenged already"):
        game.challenge("HZ")


def test_each_player_has_one_free_failure():
    game = after_three_good_words(challenge="first-free")
    game.challenge()
    game.play("G8 .EE")
    game.challenge("CEE")
    assert game.on_turn == 1
    game.play("10G .I")
    assert not game.challenge("AHI")
    assert game.on_turn == 1


def test_under_triple_challenge_whoever_is_wrong_loses():
    game = after_three_good_words(challenge="triple")
    game.challenge()
    assert game.winners == (1,)
    game = rigged("CATZ", challenge="triple")
    game.play("8G ZCAT")
    game.challenge()
    assert game.winners == (1,)


def test_challenges_that_cannot_be_made():
    with pytest.raises(IllegalError, match="no challenges"):
        after_three_good_words(challenge="void").challenge()
    game = after_three_good_words()
    with pytest.raises(IllegalError, match="did not form 'CAT', only HE, AH, TE"):
        game.challenge("CAT")
    with pytest.raises(IllegalError, match="own play"):
        game.challenge(player="B")
    game.play("-")
    with pytest.raises(IllegalError, match="no play to challenge"):
        game.challenge()


def test_a_failed_challenge_with_an_empty_bag_does_not_end_the_game():
    game = rigged("CATERIN", "QVVWWYY", bag="", challenge="5-once")
    game.play("8G CAT")
    game.challenge()
    assert (game.over, game.scores, game.on_turn) == (False, (15, 0), 1)


@pytest.mark.parametrize(("rule", "bonus"), [("double", 0), ("single", 0), ("5-a-word", 5)])
def test_a_failed_challenge_of_the_last_play_ends_the_game(rule, bonus):
    game = rigged("RETINAS", "QVVWWYY", bag="", challenge=rule)
    game.play("8H RETINAS")
    assert game.awaiting_acceptance and not game.over
    game.challenge()
    assert (game.over, game.scores) == (True, (66 + bonus + 2 * 34, 0))
    assert len(game.turns) == 1


def test_play_resumes_when_a_phony_last_play_comes_off():
    game = rigged("RETINAS", "QVVWWYY", bag="")
    game.play("8H RTEINAS")
    with pytest.raises(IllegalError, match="accept it, or challenge"):
        game.play("H7 W.")
    assert game.challenge()
    assert (game.over, game.racks[0], game.on_turn) == (False, "AEINRST", 1)


def test_under_void_going_out_ends_the_game_at_once():
    game = rigged("RETINAS", "QVVWWYY", bag="", challenge="void")
    game.play("8H RETINAS")
    assert game.over


def test_among_four_a_failed_challenge_of_the_last_play_settles_every_rack():
    game = rigged("RETINAS", "AAAAAAA", "DDDDDDD", "BBBBBBB", bag="")
    game.play("8H RETINAS")
    game.challenge(player="B")
    assert (game.over, game.scores) == (True, (66 + 7 + 14 + 21, -7, -14, -21))


def test_among_three_a_challenger_out_of_turn_loses_their_next_turn():
    game = rigged("CATEEEE", "HZIIIII", "OOOOOOO")
    game.play("8G CAT")
    game.challenge(player="C")
    assert game.on_turn == 1
    game.play("9H HZ")
    assert game.on_turn == 0
    assert game.challenge(), "the skipped turn must not shield the phony"
    assert (game.scores, game.on_turn, game.position().scoreless_turns) == ((10, 0, 0), 0, 2)


def test_among_four_each_failed_challenge_costs_a_turn():
    game = rigged("CATEEEE", "HEIIIII", "OOOOOOO", "AAAAAAA")
    for move in ("8G CAT", "9H HE"):
        game.play(move)
        game.challenge(player="D")
    for _ in range(4):
        game.play("-")
    assert [turn.player for turn in game.turns][2:] == [2, 3, 0, 1, 2, 3]
