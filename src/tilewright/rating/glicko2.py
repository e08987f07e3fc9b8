"""Glicko-2, as Mark Glickman defines it, and as Woogles applies it to each game and its spread."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tilewright.rating.period import Period, RatingChange

_SCALE = 173.7178
_TAU = 0.5  # how fast a volatility may change
_TOLERANCE = 1e-6
MAX_DEVIATION = 350.0
_MIN_DEVIATION, _MAX_VOLATILITY = 60.0, 0.1
_DECISIVE_SPREAD = 125
_DAYS_PER_PERIOD = 4


@dataclass(frozen=True)
class GlickoRating:
    """A rating with its uncertainty. The defaults are a newcomer's."""

    rating: float = 1500.0
    deviation: float = MAX_DEVIATION
    volatility: float = 0.06


_Games = Sequence[tuple[GlickoRating, float]]  # each opponent, with a result from 0 to 1


def after_rest(player: GlickoRating, periods: float) -> GlickoRating:
    """Return a rating after some idle periods, in which its deviation grows."""
    grown = math.sqrt(player.deviation**2 + max(periods, 0) * (_SCALE * player.volatility) ** 2)
    return replace(player, deviation=min(grown, MAX_DEVIATION))


def after_games(player: GlickoRating, games: _Games) -> GlickoRating:
    """Return a rating after one period. Each game is an opponent and a result of 1, 0.5 or 0."""
    return _updated(player, games, 1, math.inf) if games else after_rest(player, 1)


def after_game(
    player: GlickoRating, opponent: GlickoRating, spread: int, idle_days: float = 0
) -> GlickoRating:
    """Return a rating after one game, counting its spread as Woogles does."""
    game = (opponent, win_value(player, opponent, spread))
    after = _updated(player, [game], idle_days / _DAYS_PER_PERIOD, _MAX_VOLATILITY)
    is_too_sure = after.deviation < _MIN_DEVIATION
    return GlickoRating(after.rating, _MIN_DEVIATION, after.volatility) if is_too_sure else after


def win_value(player: GlickoRating, opponent: GlickoRating, spread: int) -> float:
    """Score a game from 0 to 1. The stronger the two players, the more a narrow win counts."""
    level = (player.rating + opponent.rating) / 2
    boost = 1 / 3 + (1 + math.tanh(0.0025 * (level - 1500))) / 12
    lead = boost + (0.5 - boost) * min(abs(spread) / _DECISIVE_SPREAD, 1)
    return 0.5 + (math.copysign(lead, spread) if spread else 0)


def rate(period: Period) -> dict[str, RatingChange]:
    new = GlickoRating()
    ratings = {
        name: GlickoRating(
            new.rating if record.rating is None else record.rating,
            # A rating from elsewhere has no deviation, but is surer than a newcomer's.
            record.deviation or (new.deviation if record.rating is None else 150),
            record.volatility or new.volatility,
        )
        for name, record in period.players.items()
    }
    steps: dict[str, list[str]] = {name: [] for name in ratings}
    for game in sorted(period.games, key=lambda game: game.round):
        lead = game.first_score - game.second_score
        was = {name: ratings[name] for name in (game.first, game.second)}
        sides = (game.first, game.second, lead), (game.second, game.first, -lead)
        for name, other, spread in sides:
            idle = 0 if steps[name] else period.idle_days(name)
            now = ratings[name] = after_game(was[name], was[other], spread, idle)
            steps[name].append(
                f"{spread:+} against {other} ({was[other].rating:.0f}) counts as "
                f"{win_value(was[name], was[other], spread):.3f} of a win: "
                f"{now.rating:.2f} ± {now.deviation:.2f}."
            )
    changes = {name: RatingChange(before, before) for name, before in period.players.items()}
    for name, before in period.players.items():
        if steps[name]:
            after = replace(before, games=before.games + len(steps[name]), **vars(ratings[name]))
            changes[name] = RatingChange(before, after, tuple(steps[name]))
    return changes


def _updated(
    player: GlickoRating, games: _Games, periods: float, max_volatility: float
) -> GlickoRating:
    information = surprise = 0.0
    for opponent, result in games:
        weight = 1 / math.sqrt(1 + 3 * (opponent.deviation / _SCALE / math.pi) ** 2)
        lead = min(max(player.rating - opponent.rating, -3000), 3000)  # keeps `information` above 0
        expected = 1 / (1 + math.exp(-weight * lead / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (result - expected)
    deviation = player.deviation / _SCALE
    volatility = _volatility(player.volatility, deviation, 1 / information, surprise / information)
    volatility = min(volatility, max_volatility)
    deviation = 1 / math.sqrt(1 / (deviation**2 + periods * volatility**2) + information)
    rating = player.rating + _SCALE * deviation**2 * surprise
    return GlickoRating(rating, min(_SCALE * deviation, MAX_DEVIATION), volatility)


def _volatility(before: float, deviation: float, variance: float, improvement: float) -> float:
    """Find the new volatility, as the root of Glickman's equation, by the Illinois method."""
    start, doubt = math.log(before**2), deviation**2 + variance

    def slope(x: float) -> float:
        square = math.exp(x)
        pull = square * (improvement**2 - doubt - square) / 2 / (doubt + square) ** 2
        return pull - (x - start) / _TAU**2

    if improvement**2 > doubt:
        far = math.log(improvement**2 - doubt)
    else:
        far = start - _TAU
        while slope(far) < 0:
            far -= _TAU
    near, at_near, at_far = start, slope(start), slope(far)
    while abs(far - near) > _TOLERANCE:
        guess = near + (near - far) * at_near / (at_far - at_near)
        at_guess = slope(guess)
        near, at_near = (far, at_far) if at_guess * at_far <= 0 else (near, at_near / 2)
        far, at_far = guess, at_guess
    return math.exp(near / 2)
