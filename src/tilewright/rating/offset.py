"""How far one rating list runs above another, judged by the players who are on both."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean, median, stdev

from tilewright.errors import InputError
from tilewright.names import person_key
from tilewright.rating.period import Record

_STUDENT = (4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)  # from three players


@dataclass(frozen=True)
class Offset:
    """What to add to a rating on the first list to get one on the second."""

    mean: float
    low: float  # of a 95% interval
    high: float
    median: float
    scatter: float  # the standard deviation of one player's difference
    players: tuple[tuple[str, float, float], ...]

    def in_words(self, first: str, second: str) -> str:
        return (
            f"Add {self.mean:+.0f} to a rating on {first} to get one on {second}. That is the mean "
            f"of {len(self.players)} shared players, with a 95% interval of {self.low:+.0f} to "
            f"{self.high:+.0f}. One player's own may differ by {self.scatter:.0f}."
        )


def offset(
    first: Mapping[str, Record], second: Mapping[str, Record], least_games: int = 0
) -> Offset:
    others = {person_key(name): one for name, one in second.items()}
    shared = tuple(
        (name, one.rating, other.rating)
        for name, one in first.items()
        if (other := others.get(person_key(name)))
        and one.rating is not None
        and other.rating is not None
        and min(one.games, other.games) >= least_games
    )
    if len(shared) < 3:
        enough = f" with {least_games} games on each" if least_games else ""
        raise InputError(
            f"an offset needs 3 players who are on both lists{enough}, and there are {len(shared)}"
        )
    gaps = [theirs - ours for _, ours, theirs in shared]
    mean, scatter, count = fmean(gaps), stdev(gaps), len(gaps)
    student = _STUDENT[count - 3] if count - 3 < len(_STUDENT) else 1.96 + 2.6 / (count - 1)
    reach = student * scatter / math.sqrt(count)
    return Offset(mean, mean - reach, mean + reach, median(gaps), scatter, shared)
