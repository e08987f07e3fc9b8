"""Replaces a word list's quick values with fully trained ones, if those prove better."""

from tilewright.engine.engine import Engine
from tilewright.engine.leaves import Leaves, install_leaves, trained_leaves_file
from tilewright.engine.win_model import trained_win_model_file
from tilewright.files.cache import cached_tables
from tilewright.game.rules import Rules
from tilewright.lab import leave_training, win_training
from tilewright.lab.trainer import Trials
from tilewright.lexicon.lexicon import Lexicon

_SEED = 1


def improve_values(lexicon: Lexicon, games: int | None = None) -> None:
    """Do what `tilewright train` does, on one thread, and only once for each list.

    Each step is cached, so a call that was interrupted is carried on by the next. Values that
    someone has installed are left alone.
    """
    rules = Rules(tiles=lexicon._tiles)
    games = games or leave_training.default_training_games(rules)
    trials = Trials(lexicon, rules, _SEED, threads=1, scheduler=None)
    key = ascii((trained_leaves_file(lexicon, rules.tiles).name, games))

    def learn() -> dict[str, memoryview]:
        engine = Engine(lexicon)
        learned = leave_training.train(games, engine=engine, seed=_SEED, threads=1, resume=True)
        return {"leaves": learned._table}

    def try_leaves() -> dict[str, bytes]:
        learned = Leaves(
            "trained", rules.tiles, cached_tables("improved-leaves1", key, learn)["leaves"]
        )
        _, is_better = trials.of_leaves(learned, games)
        if is_better and not trained_leaves_file(lexicon, rules.tiles).exists():
            install_leaves(learned, lexicon)
        return {"done": b"1"}

    def try_wins() -> dict[str, bytes]:
        model, is_better = trials.of_wins(min(games, win_training.MAX_WIN_MODEL_GAMES) // 4)
        if is_better:
            trained_win_model_file(lexicon, rules.tiles).parent.mkdir(parents=True, exist_ok=True)
            model.write(trained_win_model_file(lexicon, rules.tiles))
        return {"done": b"1"}

    if not trained_leaves_file(lexicon, rules.tiles).exists():
        cached_tables("leaves-tried1", key, try_leaves)
    if not trained_win_model_file(lexicon, rules.tiles).exists():
        cached_tables("wins-tried1", key, try_wins)
