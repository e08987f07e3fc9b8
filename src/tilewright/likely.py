"""The scores and ratings that real games and players have. Anything else is questioned."""

SCORES = range(150, 701)
RATINGS = range(4001)  # 0 stands for an unrated player


def score_doubt(*scores: int) -> str:
    """Say why a game's scores are unlikely, or return an empty string if they are not."""
    for points in scores:
        if points not in SCORES:
            return f"{points} is a very {'low' if points < SCORES[0] else 'high'} score"
    return ""
