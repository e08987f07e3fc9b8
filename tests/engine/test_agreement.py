"""The referee, the GADDAG and span search share no code that finds or scores a play."""

import csv
import random
from collections import Counter
from dataclasses import replace
from itertools import product
from unittest.mock import patch

import pytest
from helpers import DATA, ask
from hypothesis import given, settings
from hypothesis import strategies as st
from invented import invented_game, planted_game

from tilewright import Game, IllegalError, Play, Position, Rules
from tilewright.engine.context import _MAX_FOR_SPAN_SEARCH
from tilewright.engine.encoding import encode_end_rules
from tilewright.engine.leaves import zero_leaves
from tilewright.engine.movegen_tables import load_movegen_tables, suits_span_search
from tilewright.kernel.selfplay import play_games
from tilewright.lexicon import tables
from tilewright.tiles.catalogue import layouts, tile_sets
from tilewright.tiles.layout import BoardLayout, Square

with open(DATA / "positions.tsv", encoding="utf-8") as file:
    POSITIONS = list(csv.DictReader(file, delimiter="\t"))
SEEDS = st.integers(0, 10**6)


def plays_by_the_referee(position, words):
    """Try every word on every square, with the blanks in every place."""
    board, alphabet, found = position.board, position.rules.tiles.alphabet, {}
    rack, layout = Counter(position.rack), position.rules.board
    ways = [False] if layout.symmetric and not board.tiles else [False, True]
    for word, row, column, down in product(words, range(layout.height), range(layout.width), ways):
        try:
            play = board._normalise(Play(Square(row, column), down, word))
        except IllegalError:
            continue
        if board._placement_fault(play) or not set(board.words(play)) <= words:
            continue
        for tiles in product(*([t] if t == "." else [t, alphabet.blank_for(t)] for t in play.word)):
            blanked = replace(play, word=tiles)
            if Counter(map(alphabet.on_rack, blanked.tiles)) <= rack:
                found[blanked] = board.score(blanked)
    return found


@pytest.mark.parametrize("row", POSITIONS, ids=range(len(POSITIONS)))
def test_real_positions_have_their_known_plays(engine, row):
    position = Position.from_cgp(row["position"])
    every = engine.moves(position, None)
    scores = [one.score for one in every if one.move.kind == "play"]
    known = [int(row[column]) for column in ("plays", "score_sum", "top_score")]
    assert [len(scores), sum(scores), max(scores, default=0)] == known
    for top in (1, 7, 300):
        assert engine.moves(position, top) == every[:top]


@given(SEEDS)
def test_the_gaddag_finds_exactly_what_the_referee_allows(seed):
    position, words, engine = invented_game(random.Random(seed), 6, 5, 25)
    plays = [one for one in engine.moves(position, None) if one.move.kind == "play"]
    assert len({one.move for one in plays}) == len(plays)
    assert {one.move: one.score for one in plays} == plays_by_the_referee(position, words)


@pytest.mark.slow
@given(SEEDS, st.sampled_from([1, 2, 20, 2000]), st.sampled_from([15, 15, 26]))
def test_span_search_agrees_with_the_gaddag_on_invented_games(seed, top, side):
    position, _, engine = invented_game(random.Random(seed), side, side, 1500)
    assert engine.moves(position, top) == engine.moves(position, None)[:top]


def test_invented_games_exercise_both_span_search_and_its_fallback():
    suited = [
        suits_span_search(invented_game(random.Random(n), 26, 26, 5)[0].rules) for n in range(40)
    ]
    assert 10 < sum(suited) < 40


def test_span_search_suits_every_bundled_tile_set_on_every_board():
    largest = BoardLayout("largest", ("^~" + "." * 24,) + ("." * 26,) * 25, Square(0, 0))
    for tiles, board in product(tile_sets().values(), [*layouts().values(), largest]):
        assert suits_span_search(Rules(tiles=tiles, board=board))


@pytest.mark.slow
@given(SEEDS, st.sampled_from([0, 200, 10**6]))
def test_span_search_finds_long_words_with_many_blanks_in_any_alphabet(seed, room):
    position, engine, planted = planted_game(random.Random(seed))
    with patch.object(tables, "_MAX_KEYS_WITH_A_BLANK", room):  # as if the list were huge
        best = {top: engine.moves(position, top) for top in (1, 5, 200)}
    every = engine.moves(position, _MAX_FOR_SPAN_SEARCH + 1)  # so these come from the GADDAG
    assert len(every) > _MAX_FOR_SPAN_SEARCH or planted in {one.move for one in every}
    assert best == {top: every[:top] for top in best}


@settings(max_examples=30)
@given(SEEDS, st.sampled_from([0, 200, 10**6]))
def test_whole_games_agree_on_any_board_in_any_alphabet(seed, room):
    position, engine, _ = planted_game(random.Random(seed), words=40, blanks=2)
    rules, leaves = position.rules, zero_leaves(position.rules.tiles)._table
    with patch.object(tables, "_MAX_KEYS_WITH_A_BLANK", room):
        both = [load_movegen_tables(engine._lexicon, rules, with_spans=x) for x in (True, False)]
    ends = encode_end_rules(rules)
    fast, plain = (play_games(one, ends, leaves, leaves, seed, range(2)) for one in both)
    assert fast == plain


@pytest.mark.parametrize("turns", [1, 8, 16])
def test_shared_replies_agree_with_single_searches_on_a_large_board(engine, turns):
    game = Game(rules=Rules.load(board="super", tiles="english"), seed=turns)
    for _ in range(turns):
        game.play(engine.best(game.position()).move)
    position = Position(game.position().board, game.position().racks)
    work = {"iterations": 40, "plies": 2, "prune": False, "seed": 1, "threads": 1}
    for one in engine.simulate(position, candidates=6, **work):
        assert one in engine.simulate(position, candidates=1, add=[one.move], **work)


@pytest.mark.parametrize(
    "seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 12))]
)
def test_all_three_agree_through_whole_games(engine, seed):
    chance = random.Random(seed)
    game = Game(rules=Rules(challenge="void"), seed=seed, racks=["??"] if seed % 3 == 0 else [])
    while not game.over:
        position = game.position()
        every = engine.moves(position, None)
        assert engine.moves(position, 10) == every[:10]
        for one in chance.sample(every, min(len(every), 10)):
            assert position.score(one.move) == one.score
        choice = chance.choice(every[:5])
        assert game.play(choice.move) == choice.score


@pytest.mark.parametrize("build", ["baseline", "ssse3"])
@pytest.mark.parametrize("board", ["standard", pytest.param("super", marks=pytest.mark.slow)])
def test_every_build_of_the_kernel_plays_the_same_games(build, board):
    def results(**environment):
        options = "--board", board, "--tiles", "english", "--seed", 5
        result = ask("selfplay", "--games", 150, *options, **environment)
        return result["turns"], result["mean_score"]

    assert results(TILEWRIGHT_VECTORS=build) == results()
