"""Trains a word list's win model, and tests newly trained values against those now in use."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tilewright.engine.engine import Engine
from tilewright.engine.identity import trained_leaves_file, trained_win_model_file
from tilewright.engine.leaves import Leaves, install_leaves
from tilewright.engine.network import Network
from tilewright.engine.samples import Samples, SelfPlaySampler
from tilewright.engine.search_pool import choose_seed
from tilewright.engine.win_fitting import fit_win_model, log_loss
from tilewright.engine.win_model_files import default_win_model
from tilewright.engine.workers import in_batches
from tilewright.files.cache import cached_tables
from tilewright.files.disk import make_folder
from tilewright.files.documents import check_range
from tilewright.game.rules import Rules
from tilewright.lab.game_setup import GameSetup
from tilewright.lab.leave_training import default_training_games, train
from tilewright.lab.long_runs import open_workers
from tilewright.lab.matches import Match, match
from tilewright.lexicon.lexicon import Lexicon

MAX_WIN_MODEL_GAMES = 200_000  # more games would make no visible difference
_MAX_TRIAL_GAMES = 40_000
_MIN_NETWORK_TRIAL_GAMES = 1000  # with fewer, an untrained network could win by luck


@dataclass(frozen=True)
class Trainer:
    """Tests what has been learned and fits a win model, for the command line and the site."""

    lexicon: Lexicon
    rules: Rules
    seed: int | None = None
    threads: int | None = None
    scheduler: str | None = None

    def try_leaves(self, learned: Leaves, games: int) -> tuple[Match, bool]:
        """Play new leave values against the old. Return the match, and whether they won half."""
        return self._try("static", Engine(self.lexicon, learned), games)

    def try_network(self, learned: Network, games: int) -> tuple[Match, bool]:
        """Play a new network against the present one, or against the win model if there is none."""
        return self._try(
            "network",
            Engine(self.lexicon, network=learned),
            max(games // 25, _MIN_NETWORK_TRIAL_GAMES),
        )

    def _try(self, level: str, engine: Engine, games: int) -> tuple[Match, bool]:
        played = match(
            level,
            level,
            min(games, _MAX_TRIAL_GAMES),
            engines=(engine, Engine(self.lexicon)),
            rules=self.rules,
            seed=self._trial_seed,
            threads=self.threads,
            scheduler=self.scheduler,
        )
        return played, played.win_rate >= 0.5

    def train_win_model(self, games: int, file: str | None = None) -> str | None:
        """Fit a win model, and return the file that it was written to, if any.

        Without a `file`, it is installed if it predicts other games as well as the present model.
        """
        model = fit_win_model(self.sample_turns(games, self.seed))
        if not file:
            turns = self.sample_turns(min(games, _MAX_TRIAL_GAMES), self._trial_seed)
            present = default_win_model(self.lexicon, self.rules.tiles)
            if not log_loss(model, turns) <= log_loss(present, turns):
                return None
            file = str(trained_win_model_file(self.lexicon, self.rules.tiles))
            make_folder(Path(file).parent)
        model.write(file)
        return file

    def sample_turns(self, games: int, seed: int | None) -> Samples:
        """Play static games, and return a row for each turn, as its player saw it."""
        check_range(games, 1, MAX_WIN_MODEL_GAMES, "games")
        engine = Engine(self.lexicon)
        setup = GameSetup.open(engine, self.rules)
        leaves = np.frombuffer(setup.leaves(engine)._table, np.int16)
        work = SelfPlaySampler(setup.lexicon, setup.rules, leaves, choose_seed(seed)).turns
        with open_workers(self.threads, self.scheduler) as workers:
            batches = in_batches(range(games), workers.batch_size(setup.games_per_batch, games))
            results = workers.run("Win chances", work, batches, games)
            return np.concatenate([rows for _, rows in results])

    @property
    def _trial_seed(self) -> int | None:
        """The seed for test games, which differs from training's so that the games are new."""
        return None if self.seed is None else self.seed + 1


def improve_values(lexicon: Lexicon, games: int | None = None) -> None:
    """Do what `tilewright train` does, on one thread, and only once for each word list.

    Each step is cached, so the next call carries on from one that was interrupted. Values that
    someone has installed are left alone.
    """
    tiles = lexicon._tiles
    trainer = Trainer(lexicon, Rules(tiles=tiles), seed=1, threads=1)
    games = games or default_training_games(trainer.rules)
    installed = trained_leaves_file(lexicon, tiles)
    key = ascii((installed.name, games))

    def learn() -> dict[str, memoryview]:
        engine, rules = Engine(lexicon), trainer.rules
        learned = train(games, engine=engine, rules=rules, seed=1, threads=1, resume=True)
        return {"leaves": learned._table}

    def try_leaves() -> dict[str, bytes]:
        learned = Leaves("trained", tiles, cached_tables("improved-leaves1", key, learn)["leaves"])
        _, is_better = trainer.try_leaves(learned, games)
        if is_better and not installed.exists():
            install_leaves(learned, lexicon)
        return {"done": b"1"}

    def try_wins() -> dict[str, bytes]:
        trainer.train_win_model(min(games, MAX_WIN_MODEL_GAMES) // 4)
        return {"done": b"1"}

    if not installed.exists():
        cached_tables("leaves-tried1", key, try_leaves)
    if not trained_win_model_file(lexicon, tiles).exists():
        cached_tables("wins-tried1", key, try_wins)
