"""The model of a simulated game: the margin is normally distributed, with a mean set by ratings.

The figures keep the chance of a win within 0.01 of NASPA's curve, up to a rating gap of 400.
"""

import math

MARGIN_PER_RATING_POINT = 0.21
MARGIN_DEVIATION = 105
MEAN_TOTAL, TOTAL_DEVIATION = 780, 75  # of the two scores together


def win_chance(lead: float) -> float:
    return (1 + math.erf(lead * MARGIN_PER_RATING_POINT / MARGIN_DEVIATION / math.sqrt(2))) / 2
