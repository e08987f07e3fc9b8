"""A review's default effort is work, so neither threads nor a busy machine change it."""

from itertools import count
from types import SimpleNamespace

import pytest
from helpers import ask, static_game, written

from tilewright import Game, review
from tilewright.engine import search_pool
from tilewright.engine.endgame import EndgameSolver
from tilewright.reviews.effort import ReviewEffort
from tilewright.reviews.grading import review_with
from tilewright.reviews.summary import summarise_review

RECORD = "#lexicon open\n>ann: AEINRST 8G SAT +6 6\n>bo: DEGOUVW H7 W.G +7 7\n"


@pytest.fixture
def bog_down(monkeypatch):
    """From this call on, an hour seems to pass whenever a search looks at the clock."""
    clock = SimpleNamespace(perf_counter=count(step=3600).__next__)
    return lambda: monkeypatch.setattr(search_pool, "time", clock)


@pytest.mark.slow
def test_every_search_gives_one_answer_with_any_threads_and_any_load(engine, bog_down):
    game = static_game(engine, 16)
    idle = review_with(game, engine, ReviewEffort(work=0.1, threads=1))
    bog_down()
    loaded = review_with(game, engine, ReviewEffort(work=0.1, threads=3))
    assert loaded.turns == idle.turns
    assert {one.search for one in idle.turns} == {"sim", "pre-endgame", "endgame"}
    assert {one.proven for one in idle.turns if one.search == "endgame"} == {True, False}


@pytest.mark.slow
def test_python_the_terminal_and_a_folder_agree_without_a_seed(tmp_path, bog_down):
    file = written(tmp_path, "game.gcg", RECORD)
    bog_down()
    turns = summarise_review(review(Game.read(file), threads=2))["turns"]
    assert turns[0]["grade"] == "blunder" and 0 < turns[0]["win_margin"] < 0.02
    assert ask("review", file, "--threads", 1)["turns"] == turns
    assert ask("review", tmp_path)["games"][0]["turns"] == turns
    assert summarise_review(review(file, seed=2))["turns"] != turns


def test_a_move_that_goes_out_is_exact_even_in_a_search_cut_short(engine):
    turns = (static_game(engine, seed).turns[-1] for seed in range(3))
    for turn in turns:
        with search_pool.SearchPool(1, None, None) as threads:
            solved = EndgameSolver(engine._context_for(turn.position), threads, 32, 0).solve(3)
        assert (solved[0].leave, solved[0].proven, solved.proven) == ("", True, False)
