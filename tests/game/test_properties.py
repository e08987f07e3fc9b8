from collections import Counter

import pytest
from helpers import random_steps
from hypothesis import example, given
from hypothesis import strategies as st

from tilewright import Game, Position, Rules

RULES = st.builds(
    Rules,
    challenge=st.sampled_from(
        ["void", "single", "double", "5-a-word", "5-once", "10-once", "first-free", "triple"]
    ),
    challenge_points=st.sampled_from(["added", "deducted"]),
    going_out=st.sampled_from(["double", "add-and-deduct"]),
    exchange_in_run=st.sampled_from(["counts", "ignored", "resets"]),
    ties=st.sampled_from(["stand", "lead-before-racks"]),
)
GAMES = {"rules": RULES, "players": st.integers(2, 4), "seed": st.integers(0, 10**6)}


def start(rules, players, seed, engine):
    return Game(list("ABCD")[:players], rules=rules, lexicon=engine._lexicon, seed=seed)


@given(**GAMES)
def test_tiles_are_conserved_and_the_sheet_adds_up(engine, rules, players, seed):
    game = start(rules, players, seed, engine)
    for _ in random_steps(game, engine, seed):
        state = game._state
        on_board = ["?" if tile.islower() else tile for tile in state.board.tiles.values()]
        assert Counter([*on_board, *state.bag, *"".join(game.racks)]) == rules.tiles.full_bag()
        assert game.over or game.position().bag == len(state.bag)
        assert all(len(game.racks[seat]) == 7 for seat in state.playing) or not state.bag
    for seat, score in enumerate(game.scores):
        assert score == sum(line.points for line in state.sheet if line.event.seat == seat)


@pytest.mark.slow
@given(**GAMES, stop=st.integers(0, 120))
@example(rules=Rules(challenge="void"), players=3, seed=847, stop=9)  # one leaves early
@example(rules=Rules(challenge="void"), players=3, seed=3698, stop=50)  # one leaves holding tiles
def test_records_survive_a_round_trip(engine, tmp_path_factory, rules, players, seed, stop):
    game = start(rules, players, seed, engine)
    for _ in zip(range(stop), random_steps(game, engine, seed), strict=False):
        pass
    folder = tmp_path_factory.mktemp("records")

    game.save(folder / "game.json")
    assert Game.read(folder / "game.json")._state == game._state

    game.write(folder / "game.gcg")
    copy = Game.read(folder / "game.gcg", rules=rules)
    assert copy.warnings == ()
    assert (copy.scores, copy.winners, copy.players) == (game.scores, game.winners, game.players)
    assert [(t.player, t.move, t.score, t.withdrawn, t.position.rack) for t in copy.turns] == [
        (t.player, t.move, t.score, t.withdrawn, t.position.rack) for t in game.turns
    ]
    copy.write(folder / "again.gcg")
    assert (folder / "again.gcg").read_bytes() == (folder / "game.gcg").read_bytes()

    position = game.position()
    assert Position.from_cgp(position.to_cgp(), rules=rules).to_cgp() == position.to_cgp()
    drawn = Position.from_text(str(position))
    assert (drawn.board.tiles, drawn.rack) == (position.board.tiles, position.rack)
