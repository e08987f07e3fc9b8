"""The British (ABSP) system: each game earns a figure, and the rating is their weighted mean."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import fmean

from tilewright.rating.period import Period, RatedSide, RatingChange, RatingRecord, round_half_up

_GAMES_KEPT, _NEWEST_WEIGHT = 150, 225
_MAX_GAP = 40
_PROVISIONAL_GAMES, _BIG_MOVE = 30, 10
_MIN_ESTIMATE, _MIN_RATING = 80, 40


def chance(lead: float) -> float:
    return min(max(0.5 + lead / 100, 0.1), 0.9)


def weighted_mean(earned: Sequence[float]) -> float:
    return fmean(earned, range(_NEWEST_WEIGHT - len(earned) + 1, _NEWEST_WEIGHT + 1))


def rate(period: Period) -> dict[str, RatingChange]:
    counted = (game for game in period.games if game.first_score and game.second_score)
    played = period.sides(counted)
    starts = {name: one.rating for name, one in period.players.items() if one.rating is not None}
    rated = set(starts)
    usual = fmean(starts.values() or [100])
    starts |= {name: usual for name in played if name not in rated}
    for _ in range(2):
        starts |= {
            name: max(fmean(_earned(name, games, starts, rated)), _MIN_ESTIMATE)
            for name, games in played.items()
            if games and name not in rated
        }
    changes = _changes(period, played, starts, rated)
    again = {
        name: change.after.rating or 0
        for name, change in changes.items()
        if name in rated
        and change.before.games < _PROVISIONAL_GAMES
        and abs((change.after.rating or 0) - starts[name]) >= _BIG_MOVE
    }
    if not again:
        return changes
    changes = _changes(period, played, starts | again, rated)
    for name, start in again.items():
        why = f"With under 30 games and a move of 10 or more, this is rated again from {start}."
        changes[name] = replace(changes[name], calculation=(why, *changes[name].steps))
    return changes


def _earned(
    name: str, games: Sequence[RatedSide], starts: Mapping[str, float], rated: set[str]
) -> list[float]:
    own, earned = starts[name], []
    for game in games:
        theirs = starts[game.opponent]
        if name in rated and game.opponent in rated:
            theirs = min(max(theirs, own - _MAX_GAP), own + _MAX_GAP)
        earned.append(theirs + 100 * game.won - 50)
    return earned


def _changes(
    period: Period,
    played: Mapping[str, list[RatedSide]],
    starts: Mapping[str, float],
    rated: set[str],
) -> dict[str, RatingChange]:
    return {
        name: _change(before, played[name], _earned(name, played[name], starts, rated), starts)
        for name, before in period.players.items()
    }


def _change(
    before: RatingRecord,
    games: Sequence[RatedSide],
    earned: list[float],
    starts: Mapping[str, float],
) -> RatingChange:
    if not games:
        return RatingChange(before, before)
    steps = [
        f"{('A loss to', 'A tie with', 'A win over')[int(2 * game.won)]} {game.opponent} "
        f"({starts[game.opponent]:.0f}) earns {figure:.0f}."
        for game, figure in zip(games, earned, strict=True)
    ]
    steps.append(f"These {len(games)} games average {fmean(earned):.2f}.")
    past = before.recent
    if not past and before.rating is not None:
        past = (before.rating,) * min(before.games, _GAMES_KEPT)
        steps.append(f"The {len(past)} games before them are taken at {before.rating:.0f} each.")
    recent = (*past, *earned)[-_GAMES_KEPT:]
    # With no earlier games, weights would only make the order of the rounds matter.
    mean = weighted_mean(recent) if past else fmean(recent)
    rating = max(round_half_up(mean), _MIN_RATING)
    if past:
        steps.append(f"The latest {len(recent)}, weighted from 225 down, average {mean:.2f}.")
    after = replace(before, rating=rating, games=before.games + len(games), recent=recent)
    return RatingChange(before, after, (*steps, f"The new rating is {rating}."))
