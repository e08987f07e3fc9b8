"""The scores and ratings that real games and players have. Anything else is questioned."""

from collections.abc import Callable, Sequence

SCORES = range(150, 701)
RATINGS = range(4001)  # 0 stands for an unrated player
_MOST_MATCH_POINTS, _BEYOND_ANY_VARIANT = 10, 1200
# Beginners score little and larger boards score much, but no event's scores look like these.
_MISREADINGS: dict[str, Callable[[int, int], bool]] = {
    "match points": lambda a, b: max(abs(a), abs(b)) <= _MOST_MATCH_POINTS,
    "spreads": lambda a, b: a == -b,
    "ratings or running totals": lambda a, b: max(a, b) > _BEYOND_ANY_VARIANT,
}


def score_doubt(*scores: int) -> str:
    """Say why a game's scores are unlikely, or return an empty string if they are not."""
    for points in scores:
        if points not in SCORES:
            return f"{points} is a very {'low' if points < SCORES[0] else 'high'} score"
    return ""


def could_be_score(number: int) -> bool:
    """Tell the score of any game, even a beginner's, from match points and from most ratings."""
    return 50 <= number <= _BEYOND_ANY_VARIANT


def misreading(games: Sequence[tuple[int, int]]) -> tuple[int, str] | None:
    """If most of these are no game's scores, return the index of one and what they may be."""
    for kind, fits in _MISREADINGS.items():
        found = [at for at, scores in enumerate(games) if fits(*scores)]
        if 2 * len(found) > len(games):
            return found[0], kind
    return None
