"""The statistics of a simulation. Candidates meet the same draws, so their differences are far
surer than their own means, and it is on those that they are dropped."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float64]
WIN, EQUITY, REPLY, BINGO = range(4)
POINT_IN_WINS = 0.0002  # spread counts too, most of all once the game is decided
_STANDARD_ERRORS = 2.5
_TOO_SMALL_TO_MATTER = 0.0003


@dataclass(frozen=True)
class Standing:
    means: Values
    win_error: float
    iterations: int


class Race:
    """`kept` candidates are never dropped. With `by_points` the aim is equity, not winning."""

    def __init__(self, count: int, kept: Collection[int], *, by_points: bool) -> None:
        self.running = np.arange(count, dtype=np.intc)
        self.iterations = 0
        self.rollouts = 0
        self._kept = np.isin(self.running, list(kept))
        self._aim = np.array([0, 10 * POINT_IN_WINS] if by_points else [1, POINT_IN_WINS])
        self._sums = np.zeros((count, 4))
        self._win_squares = np.zeros(count)
        self._products = np.zeros((count, count))  # of the running candidates' utilities
        # A dropped candidate is known as a difference from the one that led then.
        self._dropped: dict[int, tuple[int, Standing]] = {}

    def add(self, outcomes: NDArray[np.float32]) -> None:
        """By iteration and running candidate."""
        values = outcomes.astype(np.float64)
        utilities = values[:, :, WIN] * self._aim[0] + values[:, :, EQUITY] * self._aim[1]
        self._sums[self.running] += values.sum(axis=0)
        self._win_squares[self.running] += (values[:, :, WIN] ** 2).sum(axis=0)
        self._products += np.einsum("ia,ib->ab", utilities, utilities)
        self.iterations += len(values)
        self.rollouts += len(values) * len(self.running)

    def drop_beaten(self) -> bool:
        """True if no rival of the leader is still in doubt."""
        count = self.iterations
        means = self._sums[self.running, :2] @ self._aim / count
        first = int(means.argmax())
        gaps = means[first] - means
        squares = (
            self._products[first, first] - 2 * self._products[first] + self._products.diagonal()
        )
        errors = np.sqrt(np.maximum(squares / count - gaps**2, 0) / count)
        # An upset that has not come up in n iterations may still have a chance of about 1 in n.
        beaten = gaps + _TOO_SMALL_TO_MATTER > _STANDARD_ERRORS * errors + 1 / count
        beaten[first] = False
        leaving = beaten & ~self._kept[self.running]
        leader = int(self.running[first])
        for at in np.flatnonzero(leaving):
            difference = (self._sums[self.running[at]] - self._sums[leader]) / count
            standing = Standing(difference, float(errors[at]), count)
            self._dropped[int(self.running[at])] = leader, standing
        self.running = self.running[~leaving]
        self._products = self._products[np.ix_(~leaving, ~leaving)]
        return bool(beaten.sum() == len(beaten) - 1)

    def standing(self, candidate: int) -> Standing:
        if candidate not in self._dropped:
            means = self._sums[candidate] / self.iterations
            variance = max(self._win_squares[candidate] / self.iterations - means[WIN] ** 2, 0)
            return Standing(means, (variance / self.iterations) ** 0.5, self.iterations)
        leader, difference = self._dropped[candidate]
        base = self.standing(leader)
        means = self._sums[candidate] / difference.iterations
        means[[WIN, EQUITY]] = (base.means + difference.means)[[WIN, EQUITY]]
        means[WIN] = min(max(means[WIN], 0), 1)
        error = float(np.hypot(base.win_error, difference.win_error))
        return Standing(means, error, difference.iterations)
