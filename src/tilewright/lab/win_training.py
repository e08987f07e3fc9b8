"""Fits the win model to static games, by logistic regression for each size of the bag."""

from dataclasses import dataclass
from threading import Event

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.crew import chosen_seed
from tilewright.engine.encoding import POINT
from tilewright.engine.engine import Engine
from tilewright.engine.leaves import Leaves
from tilewright.engine.wins import WinModel
from tilewright.files.fields import check_range
from tilewright.game.rules import Rules
from tilewright.kernel.selfplay import sample_leads
from tilewright.lab.arena import Arena, in_batches
from tilewright.lab.workers import open_workers

BAG, LEAD, OWN, OTHER, FINAL_LEAD = range(5)
MOST_GAMES = 200_000  # more would change nothing that shows
_NEWTON_STEPS = 30
# How far each weight is expected to lie from that for one tile fewer, where games are few.
_DRIFT = np.array([0.3, 0.05, 0.05, 0.05])
_FIRST_GUESS = np.array([0, 0.08, 0.08, -0.08])


@dataclass(frozen=True)
class _Leads:
    arena: Arena
    leaves: Leaves
    seed: int

    def __call__(self, deals: range, _: Event) -> NDArray[np.int32]:
        arena = self.arena
        samples = np.empty((len(deals) * (arena.rules.tiles.size + 50), 5), np.int32)
        used = sample_leads(arena.kit, arena.ending, self.leaves._table, self.seed, deals, samples)
        return samples[:used].copy()


def sample_turns(
    games: int,
    engine: Engine,
    rules: Rules | None = None,
    seed: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
) -> NDArray[np.int32]:
    """A row for each turn, from the side of its player."""
    check_range(games, 1, MOST_GAMES, "games")
    arena = Arena.open(engine, rules)
    work = _Leads(arena, arena.leaves(engine), chosen_seed(seed))
    with open_workers(threads, scheduler) as workers:
        batches = in_batches(range(games), workers.batch_size(arena.games_a_batch, games))
        return np.concatenate(
            [rows for _, rows in workers.run("Win chances", work, batches, games)]
        )


def fit_wins(turns: NDArray[np.int32]) -> WinModel:
    weights, fitted = _FIRST_GUESS, []
    for bag in range(int(turns[:, BAG].max()) + 1):
        rows = turns[turns[:, BAG] == bag]
        drift = _DRIFT * np.array([1, *[1 / (1 + bag)] * 3])
        weights = _regress(_terms(rows), _wins(rows), weights, drift)
        fitted.append(tuple(weights.tolist()))
    return WinModel(tuple(fitted))


def _regress(
    terms: NDArray[np.float64],
    wins: NDArray[np.float64],
    prior: NDArray[np.float64],
    drift: NDArray[np.float64],
) -> NDArray[np.float64]:
    weights, firmness = np.zeros(4), 1 / drift**2
    for _ in range(_NEWTON_STEPS):
        chances = (1 + np.tanh(terms @ weights / 2)) / 2
        slope = terms.T @ (wins - chances) + firmness * (prior - weights)
        curvature = terms.T @ (terms * (chances * (1 - chances))[:, None]) + np.diag(firmness)
        step = np.linalg.solve(curvature, slope)
        weights = weights + step
        if np.abs(step).max() < 1e-8:
            break
    return weights


def surprise(model: WinModel, turns: NDArray[np.int32]) -> float:
    """The mean log loss of its win chances: the lower, the better."""
    weights = np.array([model.for_bag(bag) for bag in range(int(turns[:, BAG].max()) + 1)])
    log_odds = (weights[turns[:, BAG]] * _terms(turns)).sum(axis=1)
    return float(np.mean(np.logaddexp(0, log_odds) - _wins(turns) * log_odds))


def _terms(turns: NDArray[np.int32]) -> NDArray[np.float64]:
    return np.column_stack((np.ones(len(turns)), turns[:, LEAD], turns[:, [OWN, OTHER]] / POINT))


def _wins(turns: NDArray[np.int32]) -> NDArray[np.float64]:
    return np.asarray((np.sign(turns[:, FINAL_LEAD]) + 1) / 2, np.float64)
