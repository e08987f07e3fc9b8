"""Estimates the offset between two rating lists from the players who are on both."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean, median, stdev

from tilewright.errors import InputError
from tilewright.names import resembles
from tilewright.rating.matching import PersonMatcher
from tilewright.rating.people import RatingListing
from tilewright.rating.period import RatedEntrant

# Student's t for a 95% interval, with 3 to 11 players.
_STUDENT_T = (4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228)


@dataclass(frozen=True)
class ListOffset:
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


def estimate_offset(
    first: Sequence[RatingListing], second: Sequence[RatingListing], least_games: int = 0
) -> ListOffset:
    """Return the mean difference between the ratings of the players who are on both lists."""
    shared = tuple(
        (listing.name, listing.record.rating, other.record.rating)
        for listing, other in _on_both(first, second)
        if listing.record.rating is not None
        and other.record.rating is not None
        and min(listing.record.games, other.record.games) >= least_games
    )
    if len(shared) < 3:
        enough = f" with {least_games} games on each" if least_games else ""
        raise InputError(
            f"an offset needs 3 players who are on both lists{enough}, and there are {len(shared)}"
        )
    gaps = [theirs - ours for _, ours, theirs in shared]
    mean, scatter, count = fmean(gaps), stdev(gaps), len(gaps)
    student = _STUDENT_T[count - 3] if count - 3 < len(_STUDENT_T) else 1.96 + 2.6 / (count - 1)
    reach = student * scatter / math.sqrt(count)
    return ListOffset(mean, mean - reach, mean + reach, median(gaps), scatter, shared)


def _on_both(
    first: Sequence[RatingListing], second: Sequence[RatingListing]
) -> list[tuple[RatingListing, RatingListing]]:
    """Pair the lines of two lists that surely belong to the same person.

    Associations number their members differently, so a shared number counts only if the names are
    similar, and different numbers do not rule out a match.
    """
    matcher = PersonMatcher.of_rows(second)
    found = {
        at: match.person
        for at, (listing, match) in enumerate(zip(first, matcher.match(first), strict=True))
        if match.person is not None
        and resembles(listing.name, [second[match.person].name, *second[match.person].aliases])
    }
    for choice in range(1 + max((len(listing.aliases) for listing in first), default=0)):
        left = [at for at, x in enumerate(first) if at not in found and choice <= len(x.aliases)]
        names = [RatedEntrant(at, (first[at].name, *first[at].aliases)[choice]) for at in left]
        for at, match in zip(left, matcher.match(names, found.values()), strict=True):
            if match.person is not None:
                found[at] = match.person
    return [(first[at], second[other]) for at, other in sorted(found.items())]
