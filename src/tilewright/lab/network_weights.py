"""The network's weights as floats, which is how they are trained."""

from math import prod

import numpy as np
from numpy.typing import NDArray

from tilewright.engine.network import WEIGHT_COUNT
from tilewright.kernel.network import LAYERS, MATRIX_SCALE, TABLE_SCALE

Floats = NDArray[np.float32]
MAX_WEIGHT = 15.0  # so that it fits 16 bits
# The deviation of each layer's first weights. With outputs of zero, it starts as static equity.
_DEVIATIONS = {
    "anchor": 0.15,
    "summary": 0.2,
    "nearby": 0.08,
    "square table": 0.05,
    "leave table": 0.05,
    "position": 0.15,
    "context": 0.03,
    "second": 0.2,
    "next play": 0.0,
    "hidden": 0.05,
    "last": 0.1,
    "output": 0.0,
}


def layers_of(weights: Floats) -> dict[str, Floats]:
    """Return a view of each layer's part of the weights, or of their gradient."""
    parts = np.split(weights, np.cumsum([prod(shape) for shape in LAYERS.values()])[:-1])
    return {name: part.reshape(LAYERS[name]) for name, part in zip(LAYERS, parts, strict=True)}


def random_weights(seed: int) -> Floats:
    weights = np.random.default_rng(seed).standard_normal(WEIGHT_COUNT, np.float32)
    for name, layer in layers_of(weights).items():
        layer *= _DEVIATIONS[name]
    return weights


def transposed(weights: Floats) -> Floats:
    return np.concatenate([layer.T.ravel() for layer in layers_of(weights).values()])


def quantised(weights: Floats) -> bytes:
    """Round the weights to the integers that the kernel plays with, in the order that it reads."""
    parts = []
    for name, layer in layers_of(weights).items():
        if name.endswith("table"):
            parts.append(layer.ravel() * TABLE_SCALE)
        else:
            pairs = layer.reshape(len(layer) // 2, 2, -1)
            parts.append(pairs.transpose(0, 2, 1).ravel() * MATRIX_SCALE)
    return bytes(np.rint(np.concatenate(parts)).astype(np.int16))
