"""The statistics of a simulation, which decide when a candidate move can be dropped.

All candidates are simulated with the same draws, so the differences between them are known far more
precisely than their own means. Candidates are dropped on those paired differences.
"""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tilewright.kernel.move_values import WIN_CHANCE_PER_POINT

Values = NDArray[np.float64]
WIN, EQUITY, REPLY, BINGO = range(4)
# What a rollout's win chance and equity each count for, when candidates are compared.
_WIN_AIM, _POINTS_AIM = (1, WIN_CHANCE_PER_POINT), (0, 10 * WIN_CHANCE_PER_POINT)
_STANDARD_ERRORS = 2.5
_TOO_SMALL_TO_MATTER = 0.0003
_MIN_ITERATIONS_FOR_MARGIN = 20
_WIN_MARGIN, _EQUITY_MARGIN = 1.0, 120.0  # assumed for one rollout, until they can be measured


@dataclass(frozen=True)
class CandidateStats:
    """A candidate's mean outcomes, and the standard error of its win chance."""

    means: Values
    win_error: float
    iterations: int


class CandidateRace:
    """Keeps running totals for a simulation's candidate moves, and drops those that fall behind.

    The `kept` candidates are never dropped. With `by_points` the aim is equity, not winning.
    """

    def __init__(self, count: int, kept: Collection[int], *, by_points: bool) -> None:
        self.running = np.arange(count, dtype=np.intc)
        self.iterations = 0
        self.rollouts = 0
        self._kept = np.isin(self.running, list(kept))
        self._aim = np.array(_POINTS_AIM if by_points else _WIN_AIM)
        self._sums = np.zeros((count, 4))
        self._win_squares = np.zeros(count)
        self._products = np.zeros((3, count, count))  # for win chance, equity and their blend
        # Each dropped candidate is stored as the leader at that time, and its difference from it.
        self._dropped: dict[int, tuple[int, CandidateStats]] = {}

    def add(self, outcomes: NDArray[np.float32]) -> None:
        """Add simulation results, indexed by iteration and then by undropped candidate."""
        values = outcomes.astype(np.float64)
        utilities = values[:, :, WIN] * self._aim[0] + values[:, :, EQUITY] * self._aim[1]
        measures = np.stack((values[:, :, WIN], values[:, :, EQUITY], utilities))
        self._sums[self.running] += values.sum(axis=0)
        self._win_squares[self.running] += (values[:, :, WIN] ** 2).sum(axis=0)
        self._products += np.einsum("mia,mib->mab", measures, measures)
        self.iterations += len(values)
        self.rollouts += len(values) * len(self.running)

    def drop_beaten(self) -> bool:
        """Drop the moves that are clearly worse than the leader. Return whether all others are."""
        count = self.iterations
        means = self._sums[self.running, :2] @ self._aim / count
        first = int(means.argmax())
        gaps = means[first] - means
        win_errors, _, errors = self._errors_from(first)
        # An upset that has not come up in n iterations may still have a chance of about 1 in n.
        beaten = gaps + _TOO_SMALL_TO_MATTER > _STANDARD_ERRORS * errors + 1 / count
        beaten[first] = False
        leaving = beaten & ~self._kept[self.running]
        leader = int(self.running[first])
        for at in np.flatnonzero(leaving):
            difference = (self._sums[self.running[at]] - self._sums[leader]) / count
            standing = CandidateStats(difference, float(win_errors[at]), count)
            self._dropped[int(self.running[at])] = leader, standing
        self.running = self.running[~leaving]
        self._products = self._products[:, ~leaving][:, :, ~leaving]
        return bool(beaten.sum() == len(beaten) - 1)

    def margins(self, first: int, second: int) -> tuple[float, float]:
        """Return the 95% margins of error of two candidates' gap in win chance and in equity."""
        running = self.running.tolist()
        if first in running and second in running and self.iterations >= _MIN_ITERATIONS_FOR_MARGIN:
            win, equity, _ = self._errors_from(running.index(first))[:, running.index(second)]
            return 1.96 * float(win) + 1 / self.iterations, 1.96 * float(equity)
        counts = [self.standing(at).iterations for at in (first, second) if self.iterations]
        shrinkage = max(min(counts, default=0), 1) ** 0.5
        return _WIN_MARGIN / shrinkage, _EQUITY_MARGIN / shrinkage

    def standing(self, candidate: int) -> CandidateStats:
        if candidate not in self._dropped:
            means = self._sums[candidate] / self.iterations
            variance = max(self._win_squares[candidate] / self.iterations - means[WIN] ** 2, 0)
            return CandidateStats(means, (variance / self.iterations) ** 0.5, self.iterations)
        leader, difference = self._dropped[candidate]
        base = self.standing(leader)
        means = self._sums[candidate] / difference.iterations
        means[[WIN, EQUITY]] = (base.means + difference.means)[[WIN, EQUITY]]
        means[WIN] = min(max(means[WIN], 0), 1)
        error = float(np.hypot(base.win_error, difference.win_error))
        return CandidateStats(means, error, difference.iterations)

    def _errors_from(self, place: int) -> Values:
        """Return the standard errors of each move's differences from one move, by statistic."""
        sums, products = self._sums[self.running, :2], self._products
        means = np.vstack((sums.T, sums @ self._aim)) / self.iterations
        own = products[:, [place], place]
        squares = own - 2 * products[:, place] + products.diagonal(axis1=1, axis2=2)
        variances = squares / self.iterations - (means - means[:, [place]]) ** 2
        return np.sqrt(np.maximum(variances, 0) / self.iterations)
