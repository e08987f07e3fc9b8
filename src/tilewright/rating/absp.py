"""The British (ABSP) system, in which a rating is the weighted mean of points from each game."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from tilewright.rating.period import Period, RatedSide, RatingChange, Ratings, round_half_up

_GAMES_KEPT, _NEWEST_WEIGHT = 150, 225
_MAX_GAP = 40
_PROVISIONAL_GAMES, _BIG_MOVE = 30, 10
_MIN_ESTIMATE, _MIN_RATING = 80, 40


def weighted_mean(earned: Sequence[float]) -> float:
    return fmean(earned, range(_NEWEST_WEIGHT - len(earned) + 1, _NEWEST_WEIGHT + 1))


def rate(period: Period) -> dict[str, RatingChange]:
    counted = (game for game in period.games if game.first_score and game.second_score)
    played = period.sides(counted)
    starts = period.ratings()
    rated = set(starts)
    usual = fmean(starts.values() or [100])
    starts |= {name: usual for name in played if name not in rated}
    for _ in range(2):
        starts |= {
            name: max(fmean(_earned(period, name, games, starts)), _MIN_ESTIMATE)
            for name, games in played.items()
            if games and name not in rated
        }
    changes = {name: _change(period, name, games, starts) for name, games in played.items()}
    again = {
        name: change.after.rating or 0
        for name, change in changes.items()
        if name in rated
        and change.before.games < _PROVISIONAL_GAMES
        and abs((change.after.rating or 0) - starts[name]) >= _BIG_MOVE
    }
    if not again:
        return changes
    starts |= again
    changes = {name: _change(period, name, games, starts) for name, games in played.items()}
    for name, start in again.items():
        why = f"With under 30 games and a move of 10 or more, this is rated again from {start}."
        changes[name] = replace(changes[name], calculation=(why, *changes[name].steps))
    return changes


def _earned(period: Period, name: str, games: list[RatedSide], starts: Ratings) -> list[float]:
    """Return each game's rating points: the opponent's rating, +50 for a win or -50 for a loss.

    If both players are rated, the opponent's rating is first brought within 40 of the player's.
    """
    own, earned = starts[name], []
    for game in games:
        theirs = starts[game.opponent]
        if None not in (period.players[name].rating, period.players[game.opponent].rating):
            theirs = min(max(theirs, own - _MAX_GAP), own + _MAX_GAP)
        earned.append(theirs + 100 * game.won - 50)
    return earned


def _change(period: Period, name: str, games: list[RatedSide], starts: Ratings) -> RatingChange:
    before, earned = period.players[name], _earned(period, name, games, starts)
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
