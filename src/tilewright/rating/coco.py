"""The Collins Coalition's form of the Norwegian system, in which only the spread counts."""

import math
from collections.abc import Mapping
from dataclasses import replace

from tilewright.rating.period import Period, RatedSide, RatingChange

_RATING_PER_SPREAD = 5
_GAME_VARIANCE = (_RATING_PER_SPREAD * 90) ** 2
_START, _MAX_DEVIATION, _MIN_RATING = 1500, 150.0, 300
_PASSES = 50
_PLACEHOLDER = 100  # directors enter a rating below this for someone who has none


def rate(period: Period) -> dict[str, RatingChange]:
    entrants = {
        name: replace(record, rating=None) if (record.rating or 0) < _PLACEHOLDER else record
        for name, record in period.players.items()
    }
    period = replace(period, players=entrants)
    everything = period.sides()
    played = {
        name: [game for game in games if game.score and game.against]
        for name, games in everything.items()
    }
    careers = {
        name: record.games + len(everything[name]) + period.byes.get(name, 0)
        for name, record in period.players.items()
    }
    deviations = {}
    for name, record in period.players.items():
        variance = (record.deviation or _MAX_DEVIATION) ** 2 + 100 * period.idle_days(name)
        deviations[name] = min(math.sqrt(variance), _MAX_DEVIATION)
    starts = _starts(period, everything, played, deviations, careers)
    changes = {}
    for name, before in period.players.items():
        rating, deviation = starts[name], deviations[name]
        if before.rating is None:
            steps = [
                f"A newcomer starts at {_START} and is rated on these games again and again, each "
                f"result being the next start. That ends at {rating:.0f} ± {deviation:.0f}."
            ]
        else:
            steps = [f"Starts at {rating:.0f} ± {deviation:.2f}, idle days included."]
            rating, deviation = _rate_player(name, played, starts, deviations, careers, steps)
        after = replace(before, rating=rating, deviation=deviation, games=careers[name])
        if not everything[name] and not period.byes.get(name):
            after, steps = before, []
        changes[name] = RatingChange(before, after, tuple(steps))
    return changes


def _starts(
    period: Period,
    everything: Mapping[str, list[RatedSide]],
    played: Mapping[str, list[RatedSide]],
    deviations: Mapping[str, float],
    careers: Mapping[str, int],
) -> dict[str, float]:
    """Return each player's starting rating. Newcomers are rated repeatedly until theirs settle."""
    starts = {name: one.rating for name, one in period.players.items() if one.rating is not None}
    new = [name for name in period.players if name not in starts]
    # CoCo divides by the whole field, in which it counts the bye as a player.
    field = len(period.players) + any(period.byes.values())
    mean = sum(starts.values()) / max(field, 1)
    among_newcomers = set()
    for name in new:
        byes = period.byes.get(name, 0)
        unrated = byes + sum(game.opponent not in starts for game in everything[name])
        if unrated >= 0.4 * (byes + len(everything[name])):
            among_newcomers.add(name)
    starts |= dict.fromkeys(new, _START)
    for _ in range(_PASSES):
        settled = True
        for name in new:
            was = starts[name]
            if name in among_newcomers:
                starts[name] = mean if mean >= _MIN_RATING else _START
            starts[name], _ = _rate_player(name, played, starts, deviations, careers)
            settled &= starts[name] == was
        if settled:
            break
    return starts


def _rate_player(
    name: str,
    played: Mapping[str, list[RatedSide]],
    starts: Mapping[str, float],
    deviations: Mapping[str, float],
    careers: Mapping[str, int],
    steps: list[str] | None = None,
) -> tuple[int, float]:
    """Return a player's new rating and deviation, and describe the calculation in `steps`."""
    own, games, career = starts[name], played[name], careers[name]
    weight = 1 / deviations[name] ** 2
    total = own * weight
    for game in games:
        variance = _GAME_VARIANCE + deviations[game.opponent] ** 2
        worth = starts[game.opponent] + _RATING_PER_SPREAD * (game.score - game.against)
        weight, total = weight + 1 / variance, total + worth / variance
        if steps is not None:
            steps.append(
                f"{game.score - game.against:+} against {game.opponent} "
                f"({starts[game.opponent]:.0f}) is worth {worth:.0f} ± {math.sqrt(variance):.0f}."
            )
    share = _share(own, career)
    rating = max(round(own + share * (total / weight - own)), _MIN_RATING)
    deviation = round(math.sqrt(1 / weight), 2)
    if steps is not None:
        steps += (
            f"Weighted by how sure each is, these average {total / weight:.2f}.",
            f"With {career} career games, {share:.0%} of the move is made: {rating} ± {deviation}.",
        )
    return rating, deviation


def _share(rating: float, career: int) -> float:
    """Return how much of a rating change is applied, which is less in a long career."""
    if career < 200:
        return 1
    if career > 1000:
        return 0.5
    return min(1 - career / 1800, 0.5 if rating > 2000 else 0.75 if rating > 1800 else 1)
