import pytest

from tilewright import Engine, Game, InputError, Lexicon, Rules, match, selfplay, train
from tilewright.engine.encoding import encode_end_rules
from tilewright.engine.leaves import default_leaves, zero_leaves
from tilewright.engine.movegen_tables import load_movegen_tables
from tilewright.kernel.selfplay import play_games


def test_seeded_games_do_not_depend_on_the_threads(engine):
    runs = [selfplay(500, engine=engine, seed=1, threads=threads) for threads in (1, 2, 5)]
    assert len({(run.turns, run.mean_score) for run in runs}) == 1
    assert selfplay(500, engine=engine, seed=2).turns != runs[0].turns


@pytest.mark.slow
def test_updating_the_span_board_gives_the_same_games_as_the_gaddag(lexicon):
    leaves = default_leaves(lexicon, Rules().tiles)._table
    fast, plain = (
        play_games(
            load_movegen_tables(lexicon, Rules(), with_spans=spans),
            encode_end_rules(Rules()),
            leaves,
            leaves,
            9,
            range(150),
        )
        for spans in (True, False)
    )
    assert fast == plain


@pytest.mark.slow
def test_the_kernels_games_score_like_refereed_ones(engine):
    total = 0
    for seed in range(60):
        game = Game(seed=seed, rules=Rules(challenge="void"), lexicon=engine._lexicon)
        while not game.over:
            game.play(engine.best(game.position()).move)
        total += sum(game.scores)
    assert selfplay(3000, engine=engine, seed=1).mean_score == pytest.approx(total / 120, abs=15)


def test_going_out_follows_the_rules(engine):
    doubled, shared = (
        selfplay(200, engine=engine, seed=1, rules=Rules(going_out=way))
        for way in ("double", "add-and-deduct")
    )
    assert doubled.mean_score > shared.mean_score + 2
    assert doubled.first_player_win_rate == shared.first_player_win_rate


def test_games_end_even_when_no_word_can_be_made():
    engine = Engine(Lexicon.from_words(["ZZZZ"]))
    assert selfplay(5, engine=engine, seed=1).turns == 30
    assert selfplay(2, engine=engine, seed=1, rules=Rules.load("uk")).turns == 60


@pytest.mark.slow
def test_games_on_the_large_board_score_highly(engine):
    run = selfplay(2, engine=engine, seed=1, rules=Rules.load(board="super", tiles="super"))
    assert run.mean_score > 700


def test_a_match_swaps_the_seats(engine):
    even = match("static", "static", 201, engines=(engine, engine), seed=1)
    assert (even.games, even.win_rate) == (202, 0.5)
    won = match("static", "greedy", 2000, engines=(engine, engine), seed=1)
    assert 0.55 < won.interval[0] < won.win_rate < won.interval[1] < won.interval[0] + 0.06
    low, high = match("static", "greedy", 2, engines=(engine, engine), seed=1).interval
    assert high - low > 0.8


@pytest.mark.slow
def test_training_from_nothing_beats_nothing_on_any_number_of_threads(lexicon):
    engine = Engine(lexicon)
    one, two = (train(1500, generations=2, engine=engine, seed=1, threads=n) for n in (1, 2))
    assert one._table == two._table
    assert one["?"] > one["S"] > 0 > one["Q"]
    sides = Engine(lexicon, one), Engine(lexicon, zero_leaves(Rules().tiles))
    assert match("static", "static", 3000, engines=sides, seed=1).interval[0] > 0.55


@pytest.mark.parametrize("arguments", [{"games": 0}, {"games": 5, "threads": 0}])
def test_impossible_amounts_are_refused(arguments):
    with pytest.raises(InputError, match="must be from 1"):
        selfplay(**arguments)
