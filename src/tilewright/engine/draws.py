"""Lists or samples the ways to draw tiles from a pool. Tiles are bytes, in the kernel's codes."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import comb

import numpy as np
from numpy.typing import NDArray

TileRows = NDArray[np.uint8]


def subtract_tiles(pool: bytes, tiles: bytes) -> bytes:
    return bytes(sorted((Counter(pool) - Counter(tiles)).elements()))


def enumerate_draws(pool: bytes, size: int) -> Iterator[tuple[bytes, int]]:
    """Yield each distinct set of `size` tiles, sorted, with the number of ways to draw it."""
    counts = sorted(Counter(pool).items())

    def draws_from(start: int, wanted: int, left: int) -> Iterator[tuple[bytes, int]]:
        if not wanted:
            yield b"", 1
            return
        for at, (tile, count) in enumerate(counts[start:], start):
            left -= count
            for taken in range(min(count, wanted), max(wanted - left, 1) - 1, -1):
                for rest, ways in draws_from(at + 1, wanted - taken, left):
                    yield bytes([tile]) * taken + rest, ways * comb(count, taken)

    return draws_from(0, size, len(pool))


def sample_draws(pool: bytes, size: int, count: int, rng: np.random.Generator) -> TileRows:
    """Return `count` random draws, as rows of tiles in the order drawn."""
    tiles = np.frombuffer(pool, np.uint8)
    return rng.permuted(np.tile(tiles, (count, 1)), axis=1)[:, :size]


def balanced_draws(pool: bytes, size: int, count: int, rng: np.random.Generator) -> TileRows:
    """Do as `sample_draws` does, but put each tile in each place equally often.

    Each shuffle of the pool is used once from every starting point. Much depends on who gets a
    particular tile, so an average over these draws has a smaller error.
    """
    shuffles = sample_draws(pool, len(pool), -(-count // len(pool)), rng)
    places = (np.arange(len(pool))[:, None] + np.arange(size)) % len(pool)
    return shuffles[:, places].reshape(-1, size)[:count]


def weighted_draws(
    pool: bytes, size: int, limit: int, rng: np.random.Generator
) -> tuple[TileRows, NDArray[np.float64]]:
    """Return every draw with its weight, or `limit` random draws if there would be more."""
    if size <= 3 or len(pool) <= 20:
        draws = list(islice(enumerate_draws(pool, size), limit + 1))
        if len(draws) <= limit:
            rows = np.frombuffer(b"".join(tiles for tiles, _ in draws), np.uint8)
            return rows.reshape(len(draws), size), np.array([ways for _, ways in draws], float)
    return sample_draws(pool, size, limit, rng), np.ones(limit)


def add_tiles(rows: TileRows, tiles: bytes) -> TileRows:
    """Add the same tiles to every row, and sort each row."""
    added = np.tile(np.frombuffer(tiles, np.uint8), (len(rows), 1))
    return np.sort(np.hstack((rows, added)), axis=1)
