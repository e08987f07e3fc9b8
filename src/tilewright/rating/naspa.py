"""NASPA's system, since 2009: the steps of the older one, on a flatter curve."""

import math

from tilewright.rating.nsa import rate_in_segments
from tilewright.rating.period import Change, Period


def chance(lead: float) -> float:
    return (1 + math.tanh(0.0031879 * lead / 2)) / 2  # the logistic curve, which cannot overflow


def rate(period: Period) -> dict[str, Change]:
    return rate_in_segments(period, chance)


def rate_club_event(period: Period) -> dict[str, Change]:
    return rate_in_segments(period, chance, club=True)


def rate_2024(period: Period) -> dict[str, Change]:
    return rate_in_segments(period, chance, recount=True)


def rate_2024_club_event(period: Period) -> dict[str, Change]:
    return rate_in_segments(period, chance, club=True, recount=True)
