"""The Scrabble FAQ's North American system: K times the surplus on the normal curve."""

import math

from tilewright.rating import elo
from tilewright.rating.period import Change, Period


def chance(lead: float) -> float:
    return (1 + math.erf(lead / 400)) / 2


def rate(period: Period) -> dict[str, Change]:
    return elo.rate_plainly(period, chance, elo.multiplier)
