"""Whether what training has learned is better than what a word list has now."""

from dataclasses import dataclass
from functools import partial

from tilewright.engine.engine import Engine
from tilewright.engine.leaves import Leaves
from tilewright.engine.win_fitting import fit_win_model, log_loss
from tilewright.engine.win_model import WinModel, default_win_model
from tilewright.game.rules import Rules
from tilewright.lab import win_training
from tilewright.lab.matches import Match, match
from tilewright.lexicon.lexicon import Lexicon

_MOST_GAMES = 40_000


@dataclass(frozen=True)
class Trials:
    lexicon: Lexicon
    rules: Rules
    seed: int | None
    threads: int | None
    scheduler: str | None

    def of_leaves(self, learned: Leaves, games: int) -> tuple[Match, bool]:
        """A match against the present values, and whether the new ones held their own."""
        played = match(
            "static",
            "static",
            min(games, _MOST_GAMES),
            engines=(Engine(self.lexicon, learned), Engine(self.lexicon)),
            rules=self.rules,
            seed=self._unseen_deals,
            threads=self.threads,
            scheduler=self.scheduler,
        )
        return played, played.win_rate >= 0.5

    def of_wins(self, games: int) -> tuple[WinModel, bool]:
        """A fresh fit, and whether it predicts other games as well as the present one."""
        sample = partial(
            win_training.sample_turns,
            engine=Engine(self.lexicon),
            rules=self.rules,
            threads=self.threads,
            scheduler=self.scheduler,
        )
        model = fit_win_model(sample(games, seed=self.seed))
        turns = sample(min(games, _MOST_GAMES), seed=self._unseen_deals)
        present = default_win_model(self.lexicon, self.rules.tiles)
        return model, log_loss(model, turns) <= log_loss(present, turns)

    @property
    def _unseen_deals(self) -> int | None:
        return None if self.seed is None else self.seed + 1
