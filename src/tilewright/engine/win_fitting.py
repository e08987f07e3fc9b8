"""Fits the win model to the turns of static games, by logistic regression."""

import numpy as np

from tilewright.engine.encoding import POINT
from tilewright.engine.rack_model import Floats
from tilewright.engine.samples import Samples
from tilewright.engine.win_model import WinModel

BAG, LEAD, OWN, OTHER, FINAL_LEAD = range(5)  # the columns of a table of turns
_NEWTON_STEPS = 30
# How far each weight is expected to lie from that for one tile fewer, where games are few.
_DRIFT = np.array([0.3, 0.05, 0.05, 0.05])
_FIRST_GUESS = np.array([0, 0.08, 0.08, -0.08])
# How far each term's scale is expected to lie from 1. It is this small because the twenty turns of
# one game count as twenty samples, though they share one result.
_SCALE_DRIFT = np.full(4, 0.05)


def rescale_win_model(model: WinModel, turns: Samples) -> WinModel:
    """Refit a win model by only scaling each of its terms, for which few games are enough."""
    weights = _weights_for(model, turns)
    terms = weights[turns[:, BAG]] * _terms(turns)
    scales = _regress(terms, _wins(turns), np.ones(4), _SCALE_DRIFT)
    return WinModel(tuple(map(tuple, np.round(weights * scales, 6).tolist())))


def fit_win_model(turns: Samples) -> WinModel:
    """Fit the win model's weights for each size of the bag. This needs many thousands of games."""
    weights, fitted = _FIRST_GUESS, []
    for bag in range(int(turns[:, BAG].max()) + 1):
        rows = turns[turns[:, BAG] == bag]
        drift = _DRIFT * np.array([1, *[1 / (1 + bag)] * 3])
        weights = _regress(_terms(rows), _wins(rows), weights, drift)
        fitted.append(tuple(weights.tolist()))
    return WinModel(tuple(fitted))


def _regress(terms: Floats, wins: Floats, prior: Floats, drift: Floats) -> Floats:
    """Fit a logistic regression by Newton's method. Each weight is pulled towards its `prior`."""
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


def log_loss(model: WinModel, turns: Samples) -> float:
    """Return the mean log loss of a model's win chances on these turns. Lower is better."""
    log_odds = (_weights_for(model, turns)[turns[:, BAG]] * _terms(turns)).sum(axis=1)
    return float(np.mean(np.logaddexp(0, log_odds) - _wins(turns) * log_odds))


def _weights_for(model: WinModel, turns: Samples) -> Floats:
    return np.array([model.for_bag(bag) for bag in range(int(turns[:, BAG].max()) + 1)])


def _terms(turns: Samples) -> Floats:
    return np.column_stack((np.ones(len(turns)), turns[:, LEAD], turns[:, [OWN, OTHER]] / POINT))


def _wins(turns: Samples) -> Floats:
    return np.asarray((np.sign(turns[:, FINAL_LEAD]) + 1) / 2, np.float64)
