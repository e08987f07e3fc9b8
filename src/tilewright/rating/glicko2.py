"""Glicko-2, as Mark Glickman defines it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

_SCALE = 173.7178
_TAU = 0.5  # how fast a volatility may change
_TOLERANCE = 1e-6
MOST_DEVIATION = 350.0


@dataclass(frozen=True)
class Rating:
    rating: float = 1500.0
    deviation: float = MOST_DEVIATION
    volatility: float = 0.06


def after_rest(player: Rating, periods: float) -> Rating:
    """A rating grows less sure while its player is idle."""
    grown = math.sqrt(player.deviation**2 + max(periods, 0) * (_SCALE * player.volatility) ** 2)
    return replace(player, deviation=min(grown, MOST_DEVIATION))


def after_games(player: Rating, games: Sequence[tuple[Rating, float]]) -> Rating:
    """One rating period. Each game is an opponent and a result: 1, 0.5 or 0."""
    if not games:
        return after_rest(player, 1)
    information = surprise = 0.0
    for opponent, result in games:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (player.rating - opponent.rating) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (result - expected)
    deviation = player.deviation / _SCALE
    volatility = _volatility(player.volatility, deviation, 1 / information, surprise / information)
    deviation = 1 / math.sqrt(1 / (deviation**2 + volatility**2) + information)
    return Rating(
        player.rating + _SCALE * deviation**2 * surprise,
        min(_SCALE * deviation, MOST_DEVIATION),
        volatility,
    )


def _volatility(before: float, deviation: float, variance: float, improvement: float) -> float:
    """Finds the root of Glickman's equation by the Illinois method."""
    start, doubt = math.log(before**2), deviation**2 + variance

    def slope(x: float) -> float:
        pull = math.exp(x) * (improvement**2 - doubt - math.exp(x)) / 2 / (doubt + math.exp(x)) ** 2
        return pull - (x - start) / _TAU**2

    if improvement**2 > doubt:
        far = math.log(improvement**2 - doubt)
    else:
        far = start - _TAU
        while slope(far) < 0:
            far -= _TAU
    near, at_near, at_far = start, slope(start), slope(far)
    while abs(far - near) > _TOLERANCE:
        guess = near + (near - far) * at_near / (at_far - at_near)
        at_guess = slope(guess)
        near, at_near = (far, at_far) if at_guess * at_far <= 0 else (near, at_near / 2)
        far, at_far = guess, at_guess
    return math.exp(near / 2)
