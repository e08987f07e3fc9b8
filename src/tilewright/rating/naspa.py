"""NASPA's system, and the NSA's before 2009, which differs only in having a steeper curve.

Both are Elo with segments for long events, a bonus for large gains, and feedback to opponents.
"""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from tilewright.rating import elo
from tilewright.rating.period import Period, RatedSide, RatingChange, Ratings, round_half_up

_MAX_GAP = 700
_MAX_CLUB_CHANGE = 50


def chance(lead: float) -> float:
    """Return the chance of winning with a lead in rating, on NASPA's logistic curve."""
    return (1 + math.tanh(0.0031879 * lead / 2)) / 2  # this form cannot overflow


def nsa_chance(lead: float) -> float:
    return elo.classic_chance(min(max(lead, -_MAX_GAP), _MAX_GAP))


def segments(rounds: int) -> list[range]:
    """Split the rounds of a long event into the two or three parts that are rated in turn."""
    count = 1 + (rounds > 16) + (rounds > 35)
    ends = [math.ceil(rounds * part / count) for part in range(count + 1)]
    return [range(start + 1, end + 1) for start, end in pairwise(ends)]


def rate(
    period: Period, curve: elo.Curve = chance, *, club: bool = False, recount: bool = False
) -> dict[str, RatingChange]:
    """Rate an event by NASPA's system, which rates a long event in segments of rounds.

    With `recount`, each segment's games add to the career games that set the next segment's K.
    """
    careers = {name: record.games for name, record in period.players.items()}
    ratings = period.ratings()
    steps: dict[str, list[str]] = {name: [] for name in period.players}
    parts = segments(max([period.rounds, *(game.round for game in period.games)]))
    for part in parts:
        sides = period.sides(game for game in period.games if game.round in part)
        played = {name: games for name, games in sides.items() if games}
        for name in played if len(parts) > 1 else ():
            steps[name].append(f"Rounds {part[0]} to {part[-1]} are rated by themselves.")
        ratings = _after_segment(careers, played, ratings, curve, club, steps)
        if recount:
            careers |= {name: careers[name] + len(games) for name, games in played.items()}
    counts = Counter(name for game in period.games for name in (game.first, game.second))
    changes = {}
    for name, before in period.players.items():
        after = replace(before, rating=ratings.get(name), games=before.games + counts[name])
        changes[name] = RatingChange(before, after, tuple(steps[name]))
    return changes


def _after_segment(
    careers: Mapping[str, int],
    played: Mapping[str, list[RatedSide]],
    rated: Ratings,
    curve: elo.Curve,
    club: bool,
    steps: Mapping[str, list[str]],
) -> dict[str, float]:
    """Return the ratings after one segment, with bonuses and feedback, and add to `steps`."""
    ratings = elo.with_newcomers(rated, played, curve)
    exact, bonuses = {}, {}
    for name, games in played.items():
        if name not in rated:
            steps[name].append(elo.first_rating_step(games, ratings[name]))
            continue
        over = elo.surplus(name, games, ratings, curve, steps[name])
        change = _spend(rated[name], over, careers[name], steps[name]) - rated[name]
        if club:
            change = min(max(change / 3, -_MAX_CLUB_CHANGE), _MAX_CLUB_CHANGE)
            steps[name].append(f"A club event counts a third, to at most 50: {change:+.2f}.")
        elif (bonus := change - 5 * len(games)) > 0:
            bonuses[name], change = bonus, change + bonus
            steps[name].append(
                f"What is gained beyond 5 a game counts twice: a bonus of {bonus:.2f}."
            )
        exact[name] = max(rated[name] + change, 1)
    for name, rating in exact.items():
        if feedback := sum(bonuses.get(game.opponent, 0) for game in played[name]) / 20:
            steps[name].append(f"A twentieth of opponents' bonuses adds {feedback:.2f}.")
        ratings[name] = round_half_up(rating + feedback)
        steps[name].append(f"{rating + feedback:.2f} rounds to {ratings[name]}.")
    return ratings


def _spend(rating: float, surplus: float, career_games: int, steps: list[str]) -> float:
    """Add K × (wins − expected wins) to a rating, changing K as it crosses 1800 or 2000."""
    rising = surplus > 0
    edges = (1800, 2000, math.inf) if rising else (1999, 1799, -math.inf)
    for edge in (edge for edge in edges if (edge > rating if rising else edge < rating)):
        factor = elo.k_factor(rating, career_games)
        spent = min(surplus, (edge - rating) / factor, key=abs)
        reached = edge if spent != surplus else rating + factor * spent
        steps.append(f"K is {factor} at {rating:.0f}, so {spent:+.3f} leads to {reached:.2f}.")
        rating, surplus = reached, surplus - spent
        if not surplus:
            break
    return rating
