from dataclasses import replace

import pytest
from helpers import CAT, EMPTY, rigged

from tilewright import Engine, IllegalError, InputError, Lexicon, MalformedError, Position, Rules
from tilewright.engine import robot
from tilewright.engine.leaves import default_leaves
from tilewright.game.board import Board
from tilewright.tiles.layout import Square


def by_move(engine, position):
    return {str(one.move): one for one in engine.moves(position, None)}


def leaves_of(engine):
    return default_leaves(engine._lexicon, Rules().tiles)


def test_equity_is_score_plus_leave(engine):
    moves = by_move(engine, Position.from_cgp(f"{CAT} ?DEGOUW/ 0/10 0"))
    leaves = leaves_of(engine)
    assert (moves["H7 W.G"].leave, moves["-UW"].leave) == ("?DEOU", "?DEGO")
    assert moves["H7 W.G"].equity == pytest.approx(7 + leaves["?DEOU"])
    assert moves["-UW"].equity == leaves["?DEGO"]
    assert moves["-?DEGOUW"].equity == 0


def test_an_opening_is_marked_down_for_vowels_beside_premiums(engine):
    moves = by_move(engine, Position.from_cgp(f"{EMPTY} ACTVVWW/ 0/0 0"))
    assert moves["8G CAT"].equity - moves["8F CAT"].equity == pytest.approx(0.7)
    assert not any(one.move.down for one in moves.values() if one.move.kind == "play")


def test_with_an_empty_bag_going_out_is_what_counts(engine):
    game = rigged("RETINAS", "QVVWWYY", bag="")
    moves = by_move(engine, game.position())
    exposed = 0.7  # each has a vowel between two double letters
    assert moves["8H RETINAS"].equity == pytest.approx(66 + 2 * 34 - 2 * exposed)
    assert moves["8H TA"].equity == pytest.approx(4 - 10 - 2 * 5 - exposed)
    assert not any(move.startswith("-") and move != "-" for move in moves)


def test_leaving_one_tile_in_the_bag_is_worth_more_than_leaving_none(engine):
    position = rigged("TSKVVWW", "EEEEEEE", bag="AAAA", exchange_minimum=1).position()
    moves, leaves = by_move(engine, position), default_leaves(engine._lexicon, position.rules.tiles)
    assert moves["8F TSK"].equity - moves["8F TSK"].score - leaves["VVWW"] == pytest.approx(8)
    assert moves["-KST"].equity == leaves["VVWW"]


def test_a_hopeless_rack_is_exchanged_and_not_passed(engine):
    moves = engine.moves(Position.from_cgp(f"{EMPTY} FFGKMVW/ 0/0 0"), None)
    assert (moves[0].move.kind, moves[-1].move.kind) == ("exchange", "pass")
    assert len(moves) == 3 * 2**5  # each set of tiles once, and the pass


def test_the_robot_plays_on_after_challenging_off_a_phony_out_play(engine):
    game = rigged("RETINAS", "DOGQVVW", bag="")
    game.play("8H RTEINAS")
    robot.take_turn(game, engine, "static")
    robot.take_turn(game, engine, "static")
    assert [(turn.withdrawn, turn.move.kind) for turn in game.turns] == [
        (True, "play"),
        (False, "play"),
    ]


def test_the_robot_accepts_a_good_out_play(engine):
    game = rigged("RETINAS", "DOGQVVW", bag="", challenge="5-once")
    game.play("8H RETINAS")
    robot.take_turn(game, engine, "static")
    assert game.scores == (66 + 2 * 27, 0)


def test_sorting_by_score_and_the_greedy_level(engine):
    position = Position.from_cgp(f"{CAT} ?DEGOUW/ 0/10 0")
    scores = sorted((one.score for one in engine.moves(position, None)), reverse=True)
    assert [one.score for one in engine.moves(position, 20, sort="score")] == scores[:20]
    assert engine.best(position, "greedy").score == scores[0]
    ending = rigged("QZAIEEE", "VVWWYYK", bag="").position()
    assert engine.best(ending, "greedy").equity == engine.moves(ending, 1, sort="score")[0].score


def test_multi_letter_tiles_are_not_their_letters():
    rules = Rules.load(tiles="spanish")
    engine = Engine(Lexicon.from_words(["OCHO", "OH"], tiles=rules.tiles))
    position = Position(Board(rules))
    assert "8H O[CH]O" in by_move(engine, position.with_rack("OO[CH]"))
    assert {m for m in by_move(engine, position.with_rack("OO[C]H")) if m[0] != "-"} == {
        "8G OH",
        "8H OH",
    }


@pytest.mark.parametrize(
    ("tiles", "rack", "error"),
    [
        ({Square(15, 0): "A"}, "A", IllegalError),
        ({Square(-1, 0): "A"}, "A", IllegalError),
        ({Square(0, 0): "Ж"}, "A", MalformedError),
        ({Square(0, 0): "?"}, "A", MalformedError),
        ({Square(0, n): "Q" for n in range(15)}, "A", IllegalError),
        ({}, "A" * 8, IllegalError),
        ({}, "???", IllegalError),
        ({}, "a", IllegalError),
        ({}, "", InputError),
    ],
)
def test_a_position_made_by_hand_is_checked_before_the_kernel_sees_it(engine, tiles, rack, error):
    position = replace(Position(Board(Rules(), tiles)), racks=(tuple(rack), ()))
    with pytest.raises(error):
        engine.moves(position)
