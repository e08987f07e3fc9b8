from dataclasses import replace
from itertools import pairwise

import pytest
from helpers import CAT, rigged, static_game

from tilewright import Engine, Game, Lexicon, Position, Rules, match
from tilewright.engine import robot
from tilewright.engine.levels import LEVELS

WEAK = ["beginner", "casual", "club"]


@pytest.mark.slow
@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise([*WEAK, "static"])))
def test_each_level_beats_the_last(engine, weaker, stronger):
    assert match(stronger, weaker, 100, engines=(engine, engine), seed=1).interval[0] > 0.5


@pytest.mark.slow
def test_the_expert_gains_on_static_in_the_endgame(engine):
    ours, theirs = match("expert", "static", 40, engines=(engine, engine), seed=1).mean_scores
    assert ours > theirs + 1


def test_weak_robots_know_fewer_words_and_all_are_good(lexicon):
    known = [set(LEVELS[level].known_words(lexicon)) for level in WEAK]
    common = {"CAT", "HOUSE", "YOU", "THE", "AND", "HAVE", "WAS", "OF"}
    assert common < known[0] < known[1] < known[2] < set(lexicon)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", [2, 3])
def test_every_level_plays_a_whole_game_within_a_short_clock(engine, level, players):
    game = Game(list("ABC")[:players], rules=Rules(minutes=1, challenge="void"), seed=1)
    engine.best(game.position(), level, seconds=0)
    while not game.over:
        robot.take_turn(game, engine, level, robot.ThinkingLimits(seconds=0.02))
    assert game._state.ended.how in ("went-out", "scoreless") and min(game.scores) > 50


@pytest.mark.parametrize(("spent", "most"), [(0, 3), (1470, 2.2), (1499.5, 0), (1600, 0)])
def test_a_robot_takes_only_a_share_of_its_clock(spent, most):
    game = Game(seed=1)
    game.spend(spent)
    assert robot._time_for_move(game, None) == pytest.approx(most, abs=0.1)


def test_the_beginner_plays_only_everyday_words_to_the_end(engine, lexicon):
    known = set(LEVELS["beginner"].known_words(lexicon))
    assert not known & {"PYRAL", "GUES", "QI", "ZA", "ALAE"}
    for seed in range(5):
        game = Game(rules=Rules(challenge="void"), seed=seed)
        while not game.over:
            position = game.position()
            move = engine.best(position, "beginner").move
            assert move.kind != "play" or set(position.words(move)) <= known
            game.play(move)
        assert len(game.position().board.tiles) > 60


def test_the_beginner_has_a_vocabulary_in_another_language(lexicon):
    backwards = Lexicon.from_words(word[::-1] for word in lexicon if len(word) < 6)
    known = set(LEVELS["beginner"].known_words(backwards))
    assert len(known) > 1000 and known < set(backwards)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["casual", "club"])
def test_a_weak_robot_goes_out_when_that_wins(engine, level):
    tried = 0
    for seed in range(40):
        last = static_game(engine, seed).turns[-1]
        position = replace(last.position, scores=(400, 400))
        if len(last.move.tiles) == len(position.rack):
            assert engine.best(position, level).leave == ""
            tried += 1
    assert tried > 30


def test_a_weak_robot_plays_a_word_that_it_barely_knows_rather_than_pass(engine):
    game = rigged("CATEEEE", "QIVVVVV", bag="")
    position = replace(game.position(), racks=(tuple("IQVVVVV"), ()))
    assert engine.best(position, "casual").move.kind == "play"


@pytest.mark.slow
def test_a_robot_does_not_look_at_the_other_rack(engine):
    hidden = Position.from_cgp(f"{CAT} AEIIOUV/ 0/10 0")
    chosen = {
        engine.best(hidden.with_opponent(rack), "champion", seconds=600, seed=1).move
        for rack in ("", "??ERSTZ", "QUUUVWW")
    }
    assert len(chosen) == 1


@pytest.mark.parametrize("seed", [0, 7])
def test_the_champion_solves_an_endgame_that_static_misplays(engine, seed):
    position = static_game(engine, seed, until_bag=0).position()
    moves = [engine.best(position, level, seconds=600).move for level in ("champion", "static")]
    solved = engine.endgame(position, add=moves, seconds=600, top=1)
    values = {one.move: one.value for one in solved}
    assert solved.value == values[moves[0]] > values[moves[1]]


@pytest.mark.parametrize("level", LEVELS)
def test_after_a_phony_out_play_a_robot_challenges_and_plays_on(engine, level):
    game = rigged("RETINAS", "DOGQVVW", bag="")
    game.play("8H RTEINAS")
    for _ in range(2):
        robot.take_turn(game, engine, level, robot.ThinkingLimits(seconds=0.2))
    assert game.turns[0].withdrawn and not game.over and len(game.turns) == 2


@pytest.mark.parametrize(("rule", "wanted"), [("single", True), ("5-once", False), ("void", False)])
def test_a_strange_last_word_is_challenged_only_if_that_is_free(engine, rule, wanted):
    game = rigged("AYZZVYZ", "DOGQVVW", bag="", challenge=rule)
    game.play("8H ZYZZYVA")
    assert robot.wants_to_challenge(game, engine, "beginner", 1) == wanted
    assert not robot.wants_to_challenge(game, engine, "champion", 1)


def test_a_strong_robot_leaves_a_phony_that_gives_it_a_bingo():
    words = Lexicon.from_words(["QUIZZERS"])
    game = rigged("AEOOOOO", "QUIZZRS", bag="O" * 20, lexicon=words)
    game.play("8H EA")
    assert robot.wants_to_challenge(game, Engine(words), "static", 1)
    assert not robot.wants_to_challenge(game, Engine(words), "expert", 1)
