import pickle
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from helpers import CAT
from hypothesis import given
from hypothesis import strategies as st

from tilewright import Engine, InputError, Leaves, Position, match, selfplay_turns
from tilewright.tiles.alphabet import Alphabet, join_tiles
from tilewright.tiles.tileset import TileSet

FEW = TileSet(
    "few", Alphabet.of(["A", "C", "CH", "H", "Ñ"]), (8, 2, 1, 3, 0), (1,) * 5, frozenset("A"), 2
)
ZEROS = Leaves.from_mapping({}, tiles=FEW)


def test_every_leave_is_listed_once_by_size_and_then_alphabet():
    bag = FEW.alphabet.in_order(FEW.full_bag().elements())
    leaves = dict.fromkeys(x for size in range(1, 7) for x in combinations(bag, size))
    assert ZEROS.keys() == list(ZEROS) == list(map(join_tiles, leaves))
    assert len(ZEROS) == len(leaves) and len(Leaves.from_mapping({})) == 914_624
    columns = ("?", *FEW.alphabet.letters)
    assert ZEROS.tile_counts().tolist() == [list(map(x.count, columns)) for x in leaves]
    assert [x in ZEROS for x in ("HC", "[CH][CH]", "", "Ñ", "X")] == [True] + [False] * 4


@given(st.integers(0, 2**32))
def test_each_way_of_building_gives_the_same_values(seed):
    values = np.random.default_rng(seed).integers(-32700, 32701, len(ZEROS)) / 100
    table = dict(zip(ZEROS, values, strict=True))
    for leaves in (
        Leaves.from_array(values, tiles=FEW),
        Leaves.from_mapping(table, tiles=FEW),
        Leaves.from_function(lambda leave: table[join_tiles(leave)], tiles=FEW),
    ):
        assert dict(leaves) == dict(leaves.items()) == table
        assert np.array_equal(leaves.to_array(), values)
        assert np.array_equal(leaves.values_of(leaves.tile_counts()), values)


def test_built_values_survive_a_file_and_a_pickle(tmp_path, caplog):
    leaves = Leaves.from_function(lambda x: len(x) - 2.25 * x.count("CH"), tiles=FEW)
    leaves["CH"], leaves["CH", "?"] = 7, -327
    assert (leaves["HC"], leaves["[CH]"], leaves["?[CH]"]) == (7, -1.25, -327)
    leaves.write(tmp_path / "few.klv2")
    assert dict(Leaves.read(tmp_path / "few.klv2", tiles=FEW)) == dict(leaves)
    assert dict(pickle.loads(pickle.dumps(leaves))) == dict(leaves) and not caplog.text


def test_an_edit_reaches_its_own_engine_and_nothing_else(lexicon):
    position, leaves = Position.from_cgp(f"{CAT} ADEGOQW/ 0/10 0"), Leaves.load(lexicon)
    engine, usual = Engine(lexicon, leaves), Engine(lexicon).best(position)
    assert engine.best(position) == usual
    leaves["S"] = 1
    earlier = leaves.copy()
    leaves["wq"] = 200
    best = engine.best(position)
    assert (best.leave, best.equity) == ("QW", best.score + 200)
    assert earlier["QW"] == Leaves.load(lexicon)["QW"] < 0
    assert Engine(lexicon).best(position) == usual


def test_built_values_play_matches_and_give_the_equity_of_self_play(lexicon):
    worth = np.zeros(27)
    worth[[0, 19, 17, 22]] = 25, 8, -12, -6  # the blank, S, Q and V
    zeros = Leaves.from_mapping({})
    leaves = Leaves.from_array(zeros.tile_counts() @ worth)
    sides = Engine(lexicon, leaves), Engine(lexicon, zeros)
    assert match("static", "static", 1000, engines=sides, seed=1).interval[0] > 0.5
    turns = selfplay_turns(20, engine=sides[0], seed=1)
    middle = (turns.bag > 20) & turns.board.any(axis=(1, 2))
    assert np.allclose(turns.equity[middle], (turns.score + leaves.values_of(turns.leave))[middle])
    assert leaves.values_of(turns.rack[0]) == 0


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"C": 328}, "'C' must be a number within 327"),
        ({"C": float("nan")}, "not 'nan'"),
        ({"C": None}, "not 'None'"),
        ({"CCC": 1}, "few tiles cannot leave 'CCC'"),
        ({"AAAAAAA": 1}, "at most 6"),
        ({"": 1}, "empty leave"),
        ({"AX": 1}, "'X' in 'AX' is not a tile"),
        ({"AC": 1, "CA": 2}, "two different values"),
    ],
)
def test_a_refused_edit_changes_nothing(edit, cause):
    leaves = ZEROS.copy()
    with pytest.raises(InputError, match=cause):
        leaves.update({"A": 5} | edit)
    assert not leaves.to_array().any()


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Leaves.from_array([1, 2], tiles=FEW), f"each of {len(ZEROS)} leaves"),
        (lambda: Leaves.from_array(ZEROS.keys(), tiles=FEW), "need a number"),
        (lambda: Leaves.from_array(np.arange(len(ZEROS)) * 200, tiles=FEW), "'C' must be"),
        (lambda: Leaves.from_function(lambda _: None, tiles=FEW), r"'\?' must be a number"),
        (lambda: Leaves.from_mapping({}, tiles="klingon"), "no tile set"),
        (lambda: ZEROS.values_of([[1, 2]]), "6 whole numbers"),
        (lambda: ZEROS.values_of([-1, 2, 0, 0, 0, 0]), "from 0 to 7"),
        (lambda: ZEROS.values_of([4, 4, 0, 0, 0, 0]), "at most 7"),
    ],
)
def test_bad_values_are_refused(build, cause):
    with pytest.raises(InputError, match=cause):
        build()


def test_a_huge_alphabet_can_be_edited_but_not_listed():
    alphabet = Alphabet.of(chr(0x4E00 + at) for at in range(50))
    tiles = replace(FEW, alphabet=alphabet, counts=(2,) * 50, points=(1,) * 50, vowels=frozenset())
    leaves = Leaves.from_mapping({alphabet.letters[-1]: 4}, tiles=tiles)
    assert leaves[alphabet.letters[-1]] == leaves.values_of([0] * 50 + [1]) == 4
    with pytest.raises(InputError, match="too many leaves"):
        leaves.to_array()
