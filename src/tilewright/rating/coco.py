"""The Collins Coalition's form of the Norwegian system, in which only the spread counts."""

import math
from dataclasses import dataclass, replace
from statistics import fmean

from tilewright.rating.period import Period, RatedSide, RatingChange, RatingRecord

_RATING_PER_SPREAD = 5
_GAME_VARIANCE = (_RATING_PER_SPREAD * 90) ** 2
_START, _MAX_DEVIATION, _MIN_RATING = 1500, 150.0, 300
_PASSES = 50
_PLACEHOLDER = 100  # directors enter a rating below this for someone who has none
_FAR_BELOW = 200  # how far under the rated players' mean a start is worth a caution
_LOW_START = (
    "CoCo's system starts a newcomer who meets many others from the field's mean rating, in which "
    "each newcomer counts as 0. Unless they are given starting ratings, that lowers the ratings in"
)


@dataclass
class _CocoPlayer:
    before: RatingRecord
    games: list[RatedSide]
    byes: int
    deviation: float  # increased for the days since they last played
    start: float  # the starting rating, which for a newcomer is re-estimated until it settles

    @property
    def career(self) -> int:
        return self.before.games + len(self.games) + self.byes


def rate(period: Period) -> dict[str, RatingChange]:
    players, changes = {}, {}
    for name, games in period.sides().items():
        record, byes = period.players[name], period.byes.get(name, 0)
        record = replace(record, rating=None) if (record.rating or 0) < _PLACEHOLDER else record
        variance = (record.deviation or _MAX_DEVIATION) ** 2 + 100 * period.idle_days(name)
        deviation = min(math.sqrt(variance), _MAX_DEVIATION)
        players[name] = _CocoPlayer(record, games, byes, deviation, record.rating or _START)
    restarts = _settle_newcomers(players)
    rated = [player.before.rating for player in players.values() if player.before.rating]
    is_low = any(start < fmean(rated or [0]) - _FAR_BELOW for start in restarts.values())
    for name, player in players.items():
        before, rating, deviation = player.before, player.start, player.deviation
        if name in restarts:
            steps = [
                "At least 40% of this newcomer's games were against other newcomers, so they are "
                f"rated from a start of {restarts[name]:.0f} until no newcomer's rating changes. "
                f"That ends at {rating:.0f} ± {deviation:.0f}.",
                "The start is the field's mean rating, in which each newcomer counts as 0, or "
                f"{_START} if that mean is under {_MIN_RATING}.",
            ]
        elif before.rating is None:
            steps = [
                f"A newcomer starts at {_START} and is rated on these games again and again, each "
                f"result being the next start. That ends at {rating:.0f} ± {deviation:.0f}."
            ]
        else:
            steps = [f"Starts at {rating:.0f} ± {deviation:.2f}, idle days included."]
            rating, deviation = _rate_player(player, players, steps)
        after = replace(before, rating=rating, deviation=deviation, games=player.career)
        if not player.games and not player.byes:
            after, steps = before, []
        changes[name] = RatingChange(before, after, tuple(steps), _LOW_START if is_low else "")
    return changes


def _settle_newcomers(players: dict[str, _CocoPlayer]) -> dict[str, float]:
    """Rate the unrated players repeatedly, starting from the last estimates, until none changes.

    Those who met many other newcomers start afresh each time. Return their starts.
    """
    new = {name: player for name, player in players.items() if player.before.rating is None}
    # CoCo divides by the whole field, in which it counts the bye as a player.
    field = len(players) + any(player.byes for player in players.values())
    mean = sum(player.before.rating or 0 for player in players.values()) / max(field, 1)
    restarts: dict[str, float] = {}
    for name, player in new.items():
        unrated = player.byes + sum(game.opponent in new for game in player.games)
        if unrated >= 0.4 * (player.byes + len(player.games)):
            restarts[name] = mean if mean >= _MIN_RATING else _START
    for _ in range(_PASSES):
        settled = True
        for name, player in new.items():
            was = player.start
            player.start = restarts.get(name, was)
            player.start, _ = _rate_player(player, players)
            settled &= player.start == was
        if settled:
            break
    return {name: start for name, start in restarts.items() if new[name].games}


def _rate_player(
    player: _CocoPlayer, players: dict[str, _CocoPlayer], steps: list[str] | None = None
) -> tuple[int, float]:
    """Return a player's new rating and deviation, and describe the calculation in `steps`."""
    own, career = player.start, player.career
    weight = 1 / player.deviation**2
    total = own * weight
    for game in (game for game in player.games if game.score and game.against):
        opponent = players[game.opponent]
        variance = _GAME_VARIANCE + opponent.deviation**2
        worth = opponent.start + _RATING_PER_SPREAD * (game.score - game.against)
        weight, total = weight + 1 / variance, total + worth / variance
        if steps is not None:
            steps.append(
                f"{game.score - game.against:+} against {game.opponent} "
                f"({opponent.start:.0f}) is worth {worth:.0f} ± {math.sqrt(variance):.0f}."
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
