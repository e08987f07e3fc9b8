"""Simulates the rest of an event for COP, with even chances and factor pairings.

Each player's wins, spread and rank are packed into one 64-bit key, so a sort gives the standings.
"""

from collections.abc import Iterator
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from tilewright.tournament.pairing.field import PairingField

_MAX_RUNS, _MIN_RUNS = 100_000, 100
_MAX_GAMES = 100_000_000
_CELLS_AT_ONCE = 200_000  # array cells per batch, few enough to stay in the CPU cache
_HALF_WIN, _POINT = 1 << 42, 1 << 16
_MARGINS = np.array([round(NormalDist(0, 120).inv_cdf((n + 0.5) / 256)) for n in range(256)])

Keys = NDArray[np.int64]


def place_chances(field: PairingField, places: int, first_factor: int = 0) -> NDArray[np.float64]:
    """Return a row for each current rank, with its chance of ending in each of the top places."""
    count = len(field.standings)
    runs = _runs(field, 1)
    places = min(places, count)
    tally = np.zeros(count * places)
    for ends in _endings(field, runs, first_factor=first_factor):
        cells = (ends[:, :places] & (_POINT - 1)) * places + np.arange(places)
        tally += np.bincount(cells.ravel(), minlength=len(tally))
    return tally.reshape(count, places) / runs


def chance_when_winning_out(field: PairingField, rank: int, *, against_leader: bool) -> float:
    """Return a player's chance of coming first if they win every remaining game."""
    runs = _runs(field, 20)
    endings = _endings(field, runs, winner=rank, against_leader=against_leader)
    return sum(int(np.sum(ends[:, 0] & (_POINT - 1) == rank)) for ends in endings) / runs


def _runs(field: PairingField, share: int) -> int:
    affordable = _MAX_GAMES // (len(field.standings) * field.left)
    return max(min(_MAX_RUNS, affordable) // share, _MIN_RUNS)


def _endings(
    field: PairingField,
    runs: int,
    *,
    first_factor: int = 0,
    winner: int | None = None,
    against_leader: bool = False,
) -> Iterator[Keys]:
    """Yield batches of simulated final standings, with each player packed into one integer."""
    rng = np.random.default_rng([field.settings.seed, field.source])
    start = [x.rank - int(2 * x.wins) * _HALF_WIN - x.spread * _POINT for x in field.standings]
    count, at_once = len(start), max(_CELLS_AT_ONCE // len(start), 1)
    for done in range(0, runs, at_once):
        keys = np.tile(np.sort(np.array(start, np.int64)), (min(at_once, runs - done), 1))
        for round, left in enumerate(range(field.left, 0, -1), field.source + 1):
            apart = first_factor if first_factor and left == field.left else left
            upper, lower = factor_places(count, apart)
            cap = field.settings.spread_cap(round) or 1000
            results = np.sign(_MARGINS) * _HALF_WIN + np.clip(_MARGINS, -cap, cap) * _POINT
            gains = np.empty_like(keys)
            drawn = results[rng.integers(0, 256, (len(keys), len(upper)), np.uint8)]
            gains[:, upper], gains[:, lower] = drawn, -drawn
            if count % 2:
                gains[:, -1] = _HALF_WIN + field.settings.bye_spread * _POINT
            if winner is not None:
                _force_win(keys, gains, upper, lower, winner, against_leader)
            keys -= gains
            keys.sort(axis=1)
        yield keys


def factor_places(count: int, apart: int) -> tuple[list[int], list[int]]:
    """Return the higher and the lower rank in each game, when opponents are `apart` ranks apart."""
    upper, lower = list[int](), list[int]()
    for start in range(0, count - count % 2, 2 * apart):
        half = min(apart, (count - start) // 2)
        upper += range(start, start + half)
        lower += range(start + half, start + 2 * half)
    return upper, lower


def _force_win(
    keys: Keys, gains: Keys, upper: list[int], lower: list[int], rank: int, against_leader: bool
) -> None:
    facing = np.arange(keys.shape[1])
    facing[upper], facing[lower] = lower, upper
    rows, at = np.arange(len(keys)), np.argmax(keys & (_POINT - 1) == rank, axis=1)
    if against_leader:
        to = np.where(at == 0, 0, facing[0])
        keys[rows, at], keys[rows, to] = keys[rows, to], keys[rows, at]
        at = to
    won = np.abs(gains[rows, at])
    gains[rows, facing[at]] = -won
    gains[rows, at] = won
