"""The network's values, where it applies, and its files."""

import json
from dataclasses import replace

import numpy as np
import pytest
from helpers import ask, run, static_game
from hypothesis import given
from hypothesis import strategies as st

from tilewright import (
    Engine,
    Game,
    InputError,
    MalformedError,
    Network,
    Position,
    Rules,
    evaluate_turns,
    match,
    selfplay_turns,
)
from tilewright.engine.candidates import choose_candidates
from tilewright.engine.identity import engine_identity, trained_network_file
from tilewright.engine.network import bundled_network, install_network

CAT = "15/15/15/15/15/15/15/6CAT6/15/15/15/15/15/15/15 ?DEGOUW/ 0/10 0"


@pytest.fixture(scope="module")
def turns(engine):
    return selfplay_turns(300, engine=engine, seed=3)


@pytest.fixture(scope="module")
def middle(engine):
    return static_game(engine, 2, until_bag=50).position()


def test_changed_lines_alone_give_the_values_of_the_whole_board(engine, turns):
    """A position's moves share its unchanged lines, while a batch reads each board afresh."""
    whole = evaluate_turns(turns, engine=engine)
    exchanges = np.flatnonzero(turns.kind == 1)[:5]
    for row in [*range(120), *exchanges, *exchanges + 1]:
        move = turns.move(row)
        [found] = [x for x in engine.evaluate(turns.position(row), 1, add=[move]) if x.move == move]
        assert found.value == pytest.approx(whole.value[row], abs=1e-3)
        assert found.win == pytest.approx(whole.win[row], abs=1e-4)


def test_a_transposed_board_has_the_same_values(engine, turns):
    flipped = replace(
        turns,
        board=turns.board.swapaxes(1, 2),
        row=turns.column,
        column=turns.row,
        down=~turns.down,
    )
    one, other = (evaluate_turns(x, engine=engine) for x in (turns, flipped))
    assert (one.win == other.win).all() and (one.value == other.value).all()


def test_it_predicts_games_better_than_the_win_model(engine, lexicon, turns):
    def error(engine):
        values = evaluate_turns(turns, engine=engine)
        return values.evaluator, np.mean((values.win - turns.result)[turns.bag > 0] ** 2)

    (seeing, less), (blind, more) = error(engine), error(Engine(lexicon, network=False))
    assert (seeing, blind) == ("network", "win-model") and less < more


def test_a_greater_lead_never_lowers_a_win_chance(engine, turns):
    wins = [
        evaluate_turns(replace(turns, totals=turns.totals + np.array([gift, 0])), engine=engine).win
        for gift in (-100_000, -30, 0, 1, 100_000)
    ]
    assert (np.diff(wins, axis=0) >= 0).all()
    assert wins[0].max() < 0.001 and wins[-1].min() > 0.999


def test_opening_a_triple_costs_points_that_static_equity_cannot_see(engine):
    """CLOTHIER ends between two triple word squares, and DIRE opens nothing of the kind."""
    board = "15/15/15/15/15/15/15/4CANDOR5/4L10/4O10/4T10/15/15/15/15"
    position = Position.from_cgp(f"{board} EHIRSTU/ 30/20 0")
    opening, quiet = moves = "E8 ....HIER", "H8 .IRE"
    found = {str(x.move): x for x in engine.evaluate(position, 1, add=moves)}
    costs = [found[move].equity - found[move].value for move in (opening, quiet)]
    assert costs[0] > costs[1] + 3


@pytest.mark.slow
def test_it_closes_the_board_when_ahead_and_opens_it_when_behind(engine, turns):
    def bingos_allowed(lead):
        total = 0
        for row in np.flatnonzero((turns.bag > 25) & (turns.bag < 45))[:150]:
            position = replace(turns.position(row), scores=(300 + lead, 300))
            move = engine.best(position, "network").move
            found = engine.simulate(
                position,
                candidates=1,
                add=[move],
                iterations=40,
                plies=1,
                prune=False,
                infer=False,
                threads=1,
                seed=1,
            )
            total += next(x.opponent_bingo for x in found if x.move == move)
        return total

    assert bingos_allowed(100) < bingos_allowed(-100)


@pytest.mark.slow
def test_it_beats_static_play_in_the_kernel_and_through_the_referee(engine, tmp_path):
    assert match("network", "static", 1500, engines=(engine, engine), seed=1).interval[0] > 0.52
    refereed = match("network", "static", 4, engines=(engine, engine), seed=1, records=tmp_path)
    assert refereed.forfeits == (0, 0) and len(list(tmp_path.glob("*.gcg"))) == 4


def test_the_level_makes_the_first_move_of_the_list(engine, turns):
    differ = 0
    for row in np.flatnonzero(turns.bag)[:60]:
        position = turns.position(row)
        chosen = engine.best(position, "network").move
        assert chosen == engine.evaluate(position)[0].move
        differ += chosen != engine.best(position).move
    assert differ > 10
    ending = turns.position(np.flatnonzero(turns.bag == 0)[0])
    assert engine.best(ending, "network") == engine.best(ending, "static")


def test_candidates_come_from_both_the_network_and_static_equity(engine, turns):
    beyond_static = 0
    for row in np.flatnonzero(turns.bag)[:40]:
        position = turns.position(row)
        context = engine._context_for(position)
        chosen = {context.decode(move).move for move in choose_candidates(context, 4)}
        assert {engine.best(position).move, engine.best(position, "network").move} <= chosen
        beyond_static += not chosen <= {x.move for x in engine.moves(position, 12)}
    assert beyond_static


@pytest.mark.parametrize("build", ["baseline", "ssse3"])
def test_every_build_of_the_kernel_gives_the_same_values(build, turns):
    lines = "".join(turns.position(row).to_cgp() + "\n" for row in range(25))

    def values(**environment):
        return run("moves", "-", "--sort", "win", "--top", 30, stdin=lines, **environment).stdout

    assert values(TILEWRIGHT_VECTORS=build) == values()
    assert json.loads(values().splitlines()[5])["evaluator"] == "network"


def test_a_simulation_says_what_valued_its_rollouts(engine, lexicon, middle):
    def plan(engine, position=middle, **settings):
        found = engine.simulate(position, iterations=4, candidates=2, seed=1, **settings)
        return found.plies, found.evaluator

    assert plan(engine) == (2, "network")
    assert plan(engine, plies=3, evaluator="network") == (3, "network")
    assert plan(engine, plies=2) == (2, "win-model")
    assert plan(engine, evaluator="win-model") == (4, "win-model")
    assert plan(Engine(lexicon, network=False), evaluator="network") == (4, "win-model")
    assert plan(engine, static_game(engine, 2, until_bag=5).position()) == (100, None)
    with pytest.raises(MalformedError, match="network or win-model"):
        plan(engine, evaluator="oracle")


@pytest.mark.parametrize("plies", [0, 1, 2, 3])
def test_rollouts_of_any_length_agree_with_the_value_of_the_move(engine, middle, plies):
    [at_once] = engine.evaluate(middle, 1)
    work = {"iterations": 600, "prune": False, "infer": False, "seed": 1, "evaluator": "network"}
    found = engine.simulate(middle, candidates=1, add=[at_once.move], plies=plies, **work)
    [simulated] = [x for x in found if x.move == at_once.move]
    assert simulated.win == pytest.approx(at_once.win, abs=0.06 if plies else 1e-4)
    assert simulated.equity == pytest.approx(at_once.value, abs=10 if plies else 0.011)


@pytest.mark.parametrize(
    "settings",
    [
        {"players": ["A", "B", "C"], "rules": "box"},
        {"rules": "high-score"},
        {"rules": Rules(bingo_bonus=35)},
    ],
)
def test_the_win_model_serves_where_the_network_does_not_apply(engine, settings):
    game = Game(seed=1, **settings)
    game.play(engine.best(game.position(), "network"))
    found = engine.evaluate(game.position())
    assert found.evaluator == "win-model" and 0 < found[-1].win <= found[0].win < 1


def test_a_move_that_ends_the_game_has_the_game_s_result(engine):
    last = static_game(engine, 1).turns[-1]
    out = {x.move: x for x in engine.evaluate(last.position, None)}[last.move]
    gain = last.score + 2 * last.position.rules.tiles.value(last.position.unseen)
    for lead, win in ((1 - gain, 1), (-gain, 0.5), (-1 - gain, 0)):
        found = engine.evaluate(replace(last.position, scores=(300 + lead, 300)), 1, add=[out.move])
        assert [x.win for x in found if x.move == out.move] == [win]
    for scores, win in (("200/100", 1), ("100/200", 0)):
        stalled = Position.from_cgp(CAT.replace("0/10 0", f"{scores} 5"))
        found = engine.evaluate(stalled, None)
        assert {x.win for x in found if x.move.kind != "play"} == {win}


def test_going_out_is_worth_its_points_and_needs_the_whole_rack(engine):
    last = static_game(engine, 1).turns[-1]
    [out] = [x for x in engine.evaluate(last.position, None) if x.move == last.move]
    assert out.value == out.equity
    whole = next(x.position for x in static_game(engine, 2).turns if not x.position.bag)
    partial = replace(whole.with_rack(whole.rack[:2]), scores=(300, 300))
    assert len(partial.unseen) > 7 and engine.evaluate(partial)[0].win < 0.99


@pytest.mark.parametrize("rack", ["UUVVWWQ", "IIIIIII", "AEINRST", "??SERTZ"])
def test_passing_is_worse_than_the_best_exchange_or_bingo(engine, rack):
    found = engine.evaluate(Position.from_cgp(CAT.replace("?DEGOUW", rack)), None)
    [passing] = [x for x in found if x.move.kind == "pass"]
    assert passing.value < found[0].value - 15


def test_level_players_share_the_chance_of_winning(engine):
    for players in (3, 4):
        racks, scores = "ADEINOU" + "/" * (players - 1), "/".join(["100"] * players)
        position = Position.from_cgp(CAT.replace("?DEGOUW/ 0/10", f"{racks} {scores}"))
        assert engine.evaluate(position)[0].win == pytest.approx(1 / players, abs=0.1)


def test_a_finished_game_has_no_win_chances(engine):
    with pytest.raises(InputError, match="the game is over"):
        engine.evaluate(Position.from_cgp(CAT[:-1] + "6"))


def test_moves_shows_win_chances_at_once():
    found = ask("moves", CAT, "--sort", "win", "--top", 3)
    assert found["evaluator"] == "network" and len(found["moves"]) == 3
    assert found["moves"][0]["win"] > 0.6 and found["moves"][0]["score"] > 60
    assert (
        "win model, which does not see" in run("moves", CAT, "--sort=win", "--network=none").stdout
    )


def test_a_network_survives_its_file(tmp_path, lexicon, engine, middle):
    bundled_network().write(file := tmp_path / "copy.network")
    assert Engine(lexicon, network=file).evaluate(middle) == engine.evaluate(middle)


@given(st.data())
def test_any_damage_to_a_file_is_refused(tmp_path_factory, data):
    content = bytearray(bundled_network()._to_bytes())
    at = data.draw(st.integers(0, content.index(b"\n")) | st.integers(0, len(content) - 1))
    if data.draw(st.booleans()):
        del content[at:]
    else:
        content[at] = data.draw(st.integers(33, 255).filter(lambda byte: byte != content[at]))
    (file := tmp_path_factory.getbasetemp() / "damaged.network").write_bytes(content)
    with pytest.raises(InputError, match=r"damaged\.network: this (is not a network|network is)"):
        Network.read(file)


def test_a_later_version_is_named(tmp_path):
    content = bundled_network()._to_bytes().replace(b'"version": 1', b'"version": 2', 1)
    (file := tmp_path / "later.network").write_bytes(content)
    with pytest.raises(InputError, match="later version"):
        Network.read(file)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (Rules(bingo_bonus=35), "trained for another bingo bonus"),
        (Rules.load("north-america", board="super", tiles="english"), "at most 15 squares a side"),
    ],
)
def test_a_network_for_other_equipment_is_refused(lexicon, rules, cause):
    with pytest.raises(InputError, match=cause):
        Engine(lexicon, network=bundled_network()).evaluate(Game(rules=rules, seed=1).position())


def test_an_installed_network_is_used_and_changes_the_engine_s_identity(home, lexicon, middle):
    engine, rules = Engine(lexicon), Rules()
    before, identity = engine.evaluate(middle), engine_identity(lexicon, rules.tiles)
    zeros = Network(bundled_network()._equipment, bytes(len(bundled_network()._weights)))
    install_network(zeros, lexicon, rules)
    after = engine.evaluate(middle)
    assert after != before and all(x.value == x.equity for x in after)
    assert engine_identity(lexicon, rules.tiles) != identity
    trained_network_file(lexicon, rules).write_bytes(zeros._to_bytes()[:-9])
    with pytest.raises(MalformedError, match=r"\.network: this network is damaged"):
        engine.evaluate(middle)
    assert engine.moves(middle)


@pytest.mark.parametrize(
    ("name", "row", "value", "cause"),
    [
        ("board", (4, 0, 0), 27, "row 4 .* no tile"),
        ("word", (4, 0), 128, "row 4 .* no tile"),
        ("rack", (4, 1), 9, "row 4 .* over 7"),
        ("leave", (4, 1), 8, "row 4 .* not part of the rack"),
        ("unseen", (4, 1), 200, "row 4 .* not part of the tile set"),
        ("bag", 4, 200, "row 4 .* fewer tiles"),
        ("kind", 4, 1, "row 4 .* does not use"),
        ("row", 4, 15, "row 4 .* off the board"),
        ("column", 0, 14, "row 0 .* off the board"),
        ("board", (0, 7, 7), 1, "row 0 .* on another"),
    ],
)
def test_impossible_turns_never_reach_the_kernel(engine, turns, name, row, value, cause):
    array = getattr(turns, name).copy()
    array[row] = value
    with pytest.raises(MalformedError, match=cause):
        evaluate_turns(replace(turns, **{name: array}), engine=engine)


def test_arrays_of_other_shapes_and_types_are_named(engine, turns):
    with pytest.raises(MalformedError, match=r"`board` must be .* \(\d+, 15, 15\)"):
        evaluate_turns(replace(turns, board=turns.board[:, 1:]), engine=engine)
    with pytest.raises(MalformedError, match="`bag` must be an array of whole numbers"):
        evaluate_turns(replace(turns, bag=turns.bag / 2), engine=engine)
    numbers = {name: x.astype(int) for name, x in turns.arrays().items() if x.dtype.kind == "u"}
    widened, usual = (evaluate_turns(x, engine=engine) for x in (replace(turns, **numbers), turns))
    assert (widened.win == usual.win).all()
    unsigned = replace(turns, totals=turns.totals.astype(np.uint16))
    assert (evaluate_turns(unsigned, engine=engine).win == usual.win).all()


def test_a_board_that_is_edited_in_place_is_read_again(engine):
    turns = selfplay_turns(1, engine=engine, seed=1)
    before = evaluate_turns(turns, engine=engine).value[1]
    turns.board[1, 0, 4] = 5
    assert evaluate_turns(turns, engine=engine).value[1] != before
