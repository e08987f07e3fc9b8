"""The classic and Australian Elo systems, and the parts of Elo that NASPA's system shares."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from tilewright.rating.period import Period, RatedSide, RatingChange, Ratings, round_half_up

Curve = Callable[[float], float]
_PASSES = 50
_MIN_FIRST_RATING = 500


def classic_chance(lead: float) -> float:
    """Return the chance of winning with a lead in rating, on the normal curve."""
    return (1 + math.erf(lead / 400)) / 2


def australian_chance(lead: float) -> float:
    return min(max(0.5 + lead / 1200, 0.05), 0.95)


def rate_australian(period: Period) -> dict[str, RatingChange]:
    """Rate by Scrabble Australia's system, in which K is 20 for everyone."""
    return rate(period, australian_chance, lambda _rating, _games: 20)


def k_factor(rating: float, career_games: int) -> int:
    band = (rating >= 1800) + (rating >= 2000)
    return ((30, 24, 15) if career_games < 50 else (20, 16, 10))[band]


def surplus(
    name: str, games: Sequence[RatedSide], ratings: Ratings, curve: Curve, steps: list[str]
) -> float:
    """Return a player's wins less their expected wins, and describe each game in `steps`."""
    chances = [curve(ratings[name] - ratings[game.opponent]) for game in games]
    steps += (
        f"{('Lost to', 'Tied with', 'Beat')[int(2 * game.won)]} {game.opponent} "
        f"({ratings[game.opponent]:.0f}), with a chance of {chance:.3f}."
        for game, chance in zip(games, chances, strict=True)
    )
    wins, expected = sum(game.won for game in games), sum(chances)
    steps.append(
        f"Won {wins:g} of {len(games)} where {expected:.3f} were expected: {wins - expected:+.3f}."
    )
    return wins - expected


def first_rating_step(games: Sequence[RatedSide], rating: float) -> str:
    return (
        f"A newcomer gets the rating at which {sum(game.won for game in games):g} wins in "
        f"{len(games)} would be expected against these opponents, at least {_MIN_FIRST_RATING} "
        f"and at most 400 times their share of wins above the best of them: {rating:.0f}."
    )


def with_newcomers(
    rated: Ratings, played: Mapping[str, list[RatedSide]], curve: Curve
) -> dict[str, float]:
    """Add estimated ratings for unrated players, iterating because they may have met each other."""
    new = {name: games for name, games in played.items() if games and name not in rated}
    known = {
        name: [rated[game.opponent] for game in games if game.opponent in rated]
        for name, games in new.items()
    }
    ratings = dict(rated) | {name: fmean(known[name] or [1500]) for name in new}
    later = []
    for _ in range(2 * _PASSES):
        estimates = {name: _estimate(new[name], ratings, known[name], curve) for name in new}
        if all(ratings[name] == estimates[name] for name in new):
            return ratings
        ratings |= estimates
        later.append(estimates)
    swings = later[_PASSES:]  # the estimates never settled, so take their mean
    return ratings | {name: round_half_up(fmean(each[name] for each in swings)) for name in new}


def _estimate(
    games: Sequence[RatedSide], ratings: Ratings, known: list[float], curve: Curve
) -> int:
    """Find the rating at which a newcomer's wins would be expected, by binary search."""
    opponents = [ratings[game.opponent] for game in games]
    share = sum(game.won for game in games) / len(games)
    wanted = len(games) * {0.0: 0.05, 1.0: 0.95}.get(share, share)
    low, high = 0, 3000
    while high - low > 1:
        middle = (low + high) // 2
        if sum(curve(middle - opponent) for opponent in opponents) < wanted:
            low = middle
        else:
            high = middle
    return round_half_up(min(max(high, _MIN_FIRST_RATING), max(known or opponents) + 400 * share))


def rate(
    period: Period, curve: Curve = classic_chance, k: Callable[[float, int], int] = k_factor
) -> dict[str, RatingChange]:
    """Move each rating by K × (wins − expected wins). The defaults are the Scrabble FAQ's."""
    played = period.sides()
    ratings, changes = with_newcomers(period.ratings(), played, curve), {}
    for name, before in period.players.items():
        steps: list[str] = []
        rating = ratings.get(name)
        if rating is not None and played[name] and before.rating is None:
            steps.append(first_rating_step(played[name], rating))
        elif rating is not None and played[name]:
            over = surplus(name, played[name], ratings, curve, steps)
            factor = k(rating, before.games)
            exact = rating + factor * over
            steps.append(f"K is {factor}: {rating:.0f} + {factor} × {over:.3f} = {exact:.2f}.")
            rating = max(round_half_up(exact), 1)
        after = replace(before, rating=rating, games=before.games + len(played[name]))
        changes[name] = RatingChange(before, after, tuple(steps))
    return changes
