import pytest
from helpers import rigged

from tilewright import AmbiguousError, Game, IllegalError, Lexicon


def pass_times(game, count):
    for _ in range(count):
        game.play("-")


@pytest.mark.parametrize(("rules", "scores"), [("north-america", (134, 0)), ("uk", (100, -34))])
def test_both_ways_of_going_out(rules, scores):
    game = rigged("RETINAS", "QVVWWYY", bag="", rules=rules)
    game.play("8H RETINAS")
    game.accept()
    assert (game.scores, game.winners) == (scores, (0,))
    with pytest.raises(IllegalError, match="over"):
        game.play("-")


def test_each_game_ends_on_its_own_sixth_scoreless_turn():
    for _ in range(3):
        game = rigged("CDDPRRV", "BDFGHNQ")
        pass_times(game, 5)
        assert not game.over
        game.play("-")
        assert (game.scores, game.winners) == ((-16, -26), (0,))


def test_exchanges_withdrawals_and_lost_turns_all_count_towards_six():
    game = rigged("CATEEEE", "ZQIIIII")
    game.play("8G CAT")
    game.challenge()  # 1
    game.play("-E")  # 2
    game.play("9H ZQ")
    game.challenge()  # 3
    pass_times(game, 2)
    assert not game.over
    game.play("-E")
    assert game.over


@pytest.mark.parametrize(("setting", "passes"), [("counts", 2), ("ignored", 3), ("resets", 6)])
def test_what_an_exchange_does_to_the_count(setting, passes):
    game = rigged("AAAAAAA", "EEEEEEE", exchange_in_run=setting)
    pass_times(game, 3)
    game.play("-E")
    pass_times(game, passes - 1)
    assert not game.over
    game.play("-")
    assert game.over


def test_in_the_uk_exchanges_never_end_the_game():
    game = rigged(rules="uk")
    for _ in range(20):
        game.play("-" + game.racks[game.on_turn][0])
    assert not game.over


def test_a_play_worth_nothing_starts_the_count_again():
    game = rigged("AAAAAAA", "??EEEEE")
    pass_times(game, 5)
    assert game.play("8H at") == 0
    assert (game.over, game.position().scoreless_turns) == (False, 0)


def test_six_passes_with_polish_tiles_write_both_deductions(tmp_path):
    words = Lexicon.from_words(["ŁAD", "ŁADY"])
    game = rigged("ŹĆAA???", "AAEEII?", bag="", tiles="polish", lexicon=words)
    game.adjust("A", 10)
    game.adjust("B", 18)
    pass_times(game, 6)
    assert game.scores == (-7, 12)
    game.write(tmp_path / "polish.gcg", as_scored=True)
    assert (tmp_path / "polish.gcg").read_text("utf-8").splitlines()[-3:-1] == [
        ">A: ???AAĆŹ (???AAĆŹ) -17 -7",
        ">B: ?AAEEII (?AAEEII) -6 12",
    ]


def test_correcting_the_final_racks_settles_the_game_again():
    game = rigged("AAAAAAA", "DDEEEEE")
    pass_times(game, 6)
    assert (game.scores, game.winners) == ((-7, -9), (0,))
    game.correct_rack("A", "AAAAAAQ")
    assert (game.scores, game.winners) == ((-16, -9), (1,))
    with pytest.raises(IllegalError, match="no Q left"):
        game.correct_rack("B", "QEEEEEE")


def test_the_last_exchange_decides_what_is_deducted():
    game = rigged("AAAAAAA", "EEEEEEE", bag="DDDDDDD")
    pass_times(game, 5)
    game.play("-EEE")
    assert game.scores == (-7, -10)


@pytest.mark.parametrize(("rules", "winners"), [("north-america", (0, 1)), ("box", (1,))])
def test_level_totals_are_a_tie_except_under_the_box_rules(rules, winners):
    game = rigged("AAAAAAA", "DDEEEEE", rules=rules)
    game.adjust("B", 2)
    game.end_by_agreement()
    assert (game.scores, game.winners) == ((-7, -7), winners)


def test_a_director_can_change_a_result_but_not_undo_a_resignation():
    game = rigged("AAAAAAA", "DDEEEEE")
    game.end_by_agreement()
    game.adjust("B", 5, "misadded")
    assert (game.scores, game.winners) == ((-7, -4), (1,))
    game = rigged()
    game.resign("B")
    game.adjust("B", 500)
    assert game.winners == (0,)


def test_the_others_play_on_when_one_of_three_resigns():
    game = rigged("AAAAAAA", "EEEEEEE", "IIIIIII")
    game.resign("A")
    assert (game.over, game.on_turn, game.position().bag) == (False, 1, 86)
    pass_times(game, 2)
    assert game.on_turn == 1
    game.resign("C")
    assert game.winners == (1,)


@pytest.mark.parametrize(("over", "penalty"), [(0, 0), (0.001, 10), (60, 10), (61, 20), (600, 100)])
def test_overtime_costs_ten_for_each_started_minute(over, penalty):
    game = rigged("AAAAAAA", "EEEEEEE")
    game.spend(25 * 60 + over)
    assert not game.over
    game.end_by_agreement()
    assert game.scores == (-7 - penalty, -7)


@pytest.mark.parametrize("late", [61, 300, 86_400])
def test_timing_out_costs_the_allowed_overtime_however_late_it_is_seen(late):
    game = rigged("JOUSTAA", overtime_limit=1)
    game.play("8D JOUST")
    game.play("-")
    game.spend(25 * 60 + late)
    assert (game.scores, game.winners) == ((30, 0), (1,))


def test_going_out_stops_the_clock():
    game = rigged("RETINAS", "AAAAAAA", bag="")
    game.play("8H RETINAS")
    game.spend(9999)
    game.accept()
    assert (game.scores, game.clocks) == ((80, 0), (1500, 1500))


def test_leaving_does_not_keep_a_rack_from_the_player_who_goes_out():
    game = rigged("RETINAS", "AAAAAAA", "DDDDDDD", bag="")
    game.resign("C")
    assert game.position().bag == 0
    game.play("8H RETINAS")
    game.accept()
    assert game.scores == (66 + 7 + 14, -7, -14)


def test_leaving_does_not_shield_a_phony():
    game = rigged("ZQTAEEE", "AAAAAAA", "IIIIIII")
    game.play("8G QT")
    game.resign("A")
    assert game.challenge()
    assert (game.position().board.tiles, game.racks[0], game.position().bag) == ({}, "", 86)


def test_a_correction_cannot_take_a_tile_that_a_challenge_would_give_back():
    game = rigged("ZQTAEEE", "IIIIOOO")
    game.play("8G QT")
    game.correct_rack("A", game.racks[0].replace("Z", "N"))
    with pytest.raises(IllegalError, match="A gets Z back"):
        game.correct_rack("B", "ZIIIOOO")


def test_an_increment_is_added_each_turn_and_an_untimed_game_has_no_overtime():
    game = rigged(minutes=1, increment=5)
    game.spend(20)
    game.play("-")
    assert game.clocks == (45, 60)
    game = rigged("AAAAAAA", "EEEEEEE", rules="box")
    game.spend(10**6)
    game.end_by_agreement()
    assert game.scores == (-7, -7)


def test_the_opponent_picks_what_goes_back_after_an_overdraw():
    game = rigged("CATEEEE", "OOOOOOO", bag="IIIIIIIII")
    game.play("8G CAT")
    shown = game.overdraw(2)
    assert len(shown) == 4 and len(game.racks[0]) == 9
    with pytest.raises(IllegalError, match="put back first"):
        game.play("-")
    with pytest.raises(IllegalError, match=f"choose 2 of {shown}"):
        game.put_back(shown[0])
    game.put_back(shown[:2])
    assert len(game.racks[0]) == 7
    assert sorted(game._state.bag) == sorted("IIII" + shown[:2])


def test_tiles_not_yet_mixed_in_are_the_only_ones_shown():
    game = rigged("CATEEEE", "OOOOOOO", bag="IIIIIIIII")
    game.play("8G CAT")
    assert game.overdraw(1, mixed=False) == "III"


def test_two_players_of_one_name_must_be_given_by_number():
    game = Game(["Sam", "Sam"])
    with pytest.raises(AmbiguousError):
        game.resign("Sam")
    game.resign(1)
    assert game.winners == (0,)
