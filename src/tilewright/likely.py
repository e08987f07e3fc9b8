"""The ranges of scores and ratings that real games and players have.

Readers and forms use them to warn of a figure that was probably mistyped or misread.
"""

from collections.abc import Callable, Sequence

SCORES = range(150, 701)
RATINGS = range(4001)  # 0 stands for an unrated player
_TOTALS, _MAX_SPREAD = range(450, 1201), 400  # of a game's two scores
_MAX_MATCH_POINTS, _MAX_IN_ANY_VARIANT = 10, 1200
# Beginners score little and larger boards score much, but no event's scores look like these.
_MISREADINGS: dict[str, Callable[[int, int], bool]] = {
    "match points": lambda a, b: max(abs(a), abs(b)) <= _MAX_MATCH_POINTS,
    "spreads": lambda a, b: a == -b,
    "ratings or running totals": lambda a, b: max(a, b) > _MAX_IN_ANY_VARIANT,
}


def score_doubt(*scores: int) -> str:
    """Say why a game's scores are unlikely, or return an empty string if they are not."""
    for points in scores:
        if points not in SCORES:
            return f"{points} is a very {'low' if points < SCORES[0] else 'high'} score"
    return ""


def game_doubt(score: int, against: int) -> str:
    """Say why a typed result is unlikely, judging by each score, their total and the spread."""
    if doubt := score_doubt(score, against):
        return doubt
    if score + against not in _TOTALS:
        return f"the two add up to {score + against}"
    spread = abs(score - against)
    return f"the spread is {spread}" if spread > _MAX_SPREAD else ""


def could_be_score(number: int) -> bool:
    """Say whether a number could be a game's score, and not match points or a rating."""
    return 50 <= number <= _MAX_IN_ANY_VARIANT


def find_misread_scores(games: Sequence[tuple[int, int]]) -> tuple[int, str] | None:
    """Detect a column of scores that mostly holds something else, such as spreads.

    Return the index of the first such game and what the numbers seem to be, or None.
    """
    for kind, fits in _MISREADINGS.items():
        found = [at for at, scores in enumerate(games) if fits(*scores)]
        if 2 * len(found) > len(games):
            return found[0], kind
    return None
