"""Scrabble Australia's system: a straight line for the chances, and one multiplier for all."""

from tilewright.rating import elo
from tilewright.rating.period import Change, Period


def chance(lead: float) -> float:
    return min(max(0.5 + lead / 1200, 0.05), 0.95)


def rate(period: Period) -> dict[str, Change]:
    return elo.rate_plainly(period, chance, lambda _rating, _games: 20)
