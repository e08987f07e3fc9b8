"""Plays a match's games in the kernel, for the levels that need no referee."""

from dataclasses import dataclass
from functools import partial
from threading import Event

from tilewright.engine.context import NO_LEAVE_VALUES
from tilewright.engine.engine import Engine
from tilewright.engine.evaluation import evaluator_weights
from tilewright.engine.levels import LEVELS
from tilewright.kernel.records import EvaluatorWeights
from tilewright.kernel.selfplay import play_games
from tilewright.lab.game_setup import GameSetup
from tilewright.lab.refereed_games import DealResult, MatchGameResult

KERNEL_LEVELS = ("greedy", "static", "network")


@dataclass(frozen=True)
class KernelDeals:
    """Plays a batch of a match's games. Each shuffle of the bag is played twice, seats swapped."""

    setup: GameSetup
    levels: tuple[str, str]
    engines: list[Engine]
    seed: int

    def __call__(self, deals: range, _: Event) -> list[DealResult]:
        ours, theirs = map(self._leaves, (0, 1))
        evaluators = self._evaluator(0), self._evaluator(1)
        play = partial(play_games, self.setup.tables, self.setup.end_rules)
        starting = play(ours, theirs, self.seed, deals, evaluators)
        replying = play(theirs, ours, self.seed, deals, evaluators[::-1])
        return [
            (_result(a.first_score, a.second_score), _result(b.second_score, b.first_score))
            for a, b in zip(starting, replying, strict=True)
        ]

    def _leaves(self, side: int) -> memoryview:
        if not LEVELS[self.levels[side]].values_leaves:
            return NO_LEAVE_VALUES
        return self.setup.leaves(self.engines[side])._table

    def _evaluator(self, side: int) -> EvaluatorWeights | None:
        """Return the weights that a side chooses by, or None if it chooses by static equity."""
        engine, lexicon, rules = self.engines[side], self.setup.lexicon, self.setup.rules
        if not LEVELS[self.levels[side]].evaluates or rules.aim == "high-score":
            return None
        wins, network = engine._wins_for(lexicon, rules.tiles), engine._network_for(lexicon, rules)
        return evaluator_weights(wins, network, rules.tiles.size)


def _result(ours: int, theirs: int) -> MatchGameResult:
    return MatchGameResult(ours, theirs, 2 if ours > theirs else 1 if ours == theirs else 0)
