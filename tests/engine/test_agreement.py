"""The referee, the GADDAG and span search share no code that finds or scores a play."""

import csv
import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from helpers import DATA, ask
from hypothesis import given
from hypothesis import strategies as st
from invented import invented_game

from tilewright import Game, IllegalError, Play, Position, Rules
from tilewright.engine.movegen_tables import suits_span_search
from tilewright.tiles.layout import Square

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
@given(SEEDS, st.sampled_from([1, 2, 20, 2000]))
def test_span_search_agrees_with_the_gaddag_on_invented_games(seed, top):
    position, _, engine = invented_game(random.Random(seed), 16, 15, 1500)
    assert engine.moves(position, top) == engine.moves(position, None)[:top]


def test_invented_games_exercise_both_span_search_and_its_fallback():
    suited = [
        suits_span_search(invented_game(random.Random(n), 16, 15, 5)[0].rules) for n in range(40)
    ]
    assert 10 < sum(suited) < 40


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
def test_every_build_of_the_kernel_plays_the_same_games(build):
    def results(**environment):
        result = ask("selfplay", "--games", 300, "--seed", 5, **environment)
        return result["turns"], result["mean_score"]

    assert results(TILEWRIGHT_VECTORS=build) == results()
