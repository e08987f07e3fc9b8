"""An engine follows what is installed, and its identity says when its answers may have changed."""

import pickle

import pytest
from helpers import backwards

from tilewright import Engine, Game, Leaves, Lexicon, Position, Rules, selfplay
from tilewright.engine.identity import (
    ENGINE_VERSION,
    engine_identity,
    trained_leaves_file,
    trained_win_model_file,
)
from tilewright.engine.leaves import zero_leaves
from tilewright.engine.win_model import WinModel
from tilewright.lexicon import registry

TILES = Rules().tiles
EMPTY = "/".join(["15"] * 15)
ANSWERS_BY_VERSION = {2: (1099, 449.06, [0.578, 0.576, 0.547], 7.4)}


def install(folder, *words):
    (folder / "house.txt").write_text("\n".join(words))
    return Lexicon.add(folder / "house.txt", replace=True)


def words_played(engine, position):
    plays = (one.move for one in engine.moves(position, None) if one.move.kind == "play")
    return {str(play).split()[1] for play in plays}


def test_an_engine_notices_a_list_that_is_installed_replaced_or_removed(home, tmp_path):
    engine, position = Engine(), Position.from_cgp(f"{EMPTY} ACT/ 0/0 0 lex house;")
    standing_in = words_played(engine, position)
    assert standing_in > {"ACT", "CAT"}
    install(tmp_path, "CAT", "DOG")
    assert words_played(engine, position) == {"CAT"}
    install(tmp_path, "ACT", "DOG")
    assert words_played(engine, position) == {"ACT"}
    registry.remove("house")
    assert words_played(engine, position) == standing_in


def test_an_engine_notices_a_new_default_list(home, tmp_path):
    engine, position = Engine(), Position.from_cgp(f"{EMPTY} ACT/ 0/0 0")
    install(tmp_path, "CAT", "DOG")
    assert words_played(engine, position) > {"ACT", "CAT"}
    registry.set_default("house")
    assert words_played(engine, position) == {"CAT"}


@pytest.mark.slow
def test_new_values_reach_a_running_engine_and_change_its_identity(home, lexicon):
    engine, position = Engine(lexicon), Game(seed=1).position()
    identities = [engine_identity(lexicon, TILES)]
    assert any(one.equity != one.score for one in engine.moves(position))
    trained_leaves_file(lexicon, TILES).parent.mkdir()
    for leaves in (Leaves.load(lexicon), zero_leaves(TILES)):
        leaves.write(trained_leaves_file(lexicon, TILES))
        identities.append(engine_identity(lexicon, TILES))
    assert {x.equity for x in engine.moves(position, None) if x.move.kind == "exchange"} == {0}
    WinModel(((0, 0.1, 0, 0),)).write(trained_win_model_file(lexicon, TILES))
    identities.append(engine_identity(lexicon, TILES))
    identities.append(engine_identity(Lexicon.from_words(["CAT"]), TILES))
    assert len(set(identities)) == 5
    assert engine_identity(lexicon, TILES) == identities[3]


def test_other_answers_need_another_engine_version(engine, lexicon):
    """If this fails, raise ENGINE_VERSION and add the new answers, so that reviews are redone."""
    played = selfplay(50, engine=engine, seed=1)
    found = engine.simulate(Game(seed=1).position(), iterations=30, candidates=3, seed=1)
    quick = Leaves.load(Lexicon.from_words(backwards(lexicon)[::20]))
    wins = [round(one.win, 3) for one in found]
    answers = played.turns, played.mean_score, wins, round(quick["?E"], 1)
    assert answers == ANSWERS_BY_VERSION[ENGINE_VERSION]


def test_an_engine_keeps_only_so_many_lists_and_survives_pickling(engine):
    own = Engine()
    for number in range(2 * own._cache.maxsize):
        own._lexicon_for(Position.from_cgp(f"{EMPTY} ACT/ 0/0 0 lex list{number};"))
    assert len(own._cache) == own._cache.maxsize
    position = Game(seed=1).position()
    copy = pickle.loads(pickle.dumps(own._settled(engine._lexicon, Rules())))
    assert copy.moves(position) == engine.moves(position)
