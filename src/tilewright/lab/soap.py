"""SOAP, an optimiser that runs Adam along the eigenvectors of the gradients' covariance.

It is described by Vyas and others, "SOAP: Improving and Stabilizing Shampoo using Adam" (2024).
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
_MOMENTUM = 0.9
_MEMORY = 0.99  # for the squares and the covariances
_STEPS_BETWEEN_ROTATIONS = 20
_TINY = 1e-8


class Soap:
    """Optimises one array of weights, of any number of axes."""

    def __init__(self, shape: Sequence[int]) -> None:
        self._mean = np.zeros(shape, np.float32)
        self._squares = np.zeros(shape, np.float32)  # along the eigenvectors
        self._covariances = [np.zeros((size, size), np.float32) for size in shape]
        self._bases = [np.eye(size, dtype=np.float32) for size in shape]

    def arrays(self) -> Iterator[Floats]:
        """Yield all that it remembers. Writing to these arrays restores it."""
        yield from (self._mean, self._squares, *self._covariances, *self._bases)

    def direction(self, gradient: Floats, step: int) -> Floats:
        """Take in the gradient of a step, counted from 1, and return the way uphill."""
        self._mean += (1 - _MOMENTUM) * (gradient - self._mean)
        self._squares += (1 - _MEMORY) * (_rotate(gradient, self._bases) ** 2 - self._squares)
        mean = _rotate(self._mean, self._bases) / (1 - _MOMENTUM**step)
        size = np.sqrt(self._squares / (1 - _MEMORY**step)) + _TINY
        direction = _rotate(mean / size, [basis.T for basis in self._bases])
        for axis, covariance in enumerate(self._covariances):
            rows = np.moveaxis(gradient, axis, 0).reshape(len(covariance), -1)
            covariance += (1 - _MEMORY) * (rows @ rows.T - covariance)
        if step % _STEPS_BETWEEN_ROTATIONS == 1:
            self._turn_bases()
        return direction

    def _turn_bases(self) -> None:
        """Find the eigenvectors again, and carry the squares over to them."""
        bases = [np.linalg.eigh(covariance)[1] for covariance in self._covariances]
        overlaps = [(old.T @ new) ** 2 for old, new in zip(self._bases, bases, strict=True)]
        self._squares[:] = _rotate(self._squares, overlaps)
        for old, new in zip(self._bases, bases, strict=True):
            old[:] = new


def _rotate(array: Floats, matrices: Sequence[Floats]) -> Floats:
    """Multiply each axis of an array by its own matrix."""
    for matrix in matrices:
        array = np.tensordot(array, matrix, (0, 0))
    return array
