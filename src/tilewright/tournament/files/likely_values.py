"""Questions the unlikely scores and ratings of a division that has been read from a file."""

from collections.abc import Mapping, Sequence

from tilewright import likely
from tilewright.errors import MalformedError
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.models import EventGame, EventPlayer

LineOf = Mapping[int, int | None]  # each player's line in the file, by their id
_MIN_SAMPLE = 4


def is_most(count: int, total: int) -> bool:
    """Tell whether so many faults are the rule in a file, and not a few oddities."""
    return total >= _MIN_SAMPLE and 2 * count > total


def check_likely_scores(reading: EventBuilder, games: Sequence[EventGame], line_of: LineOf) -> None:
    played = [game for game in games if game.played]
    odd = [game for game in played if likely.score_doubt(*game.scores)]
    misread = likely.find_misread_scores([(game.scores[0], game.scores[1]) for game in played])
    if misread and len(played) >= _MIN_SAMPLE:
        example, kind = played[misread[0]], misread[1]
        marked = ", or have a mark for a win before them" if max(example.scores) > 1000 else ""
        raise MalformedError(
            f"most of these are not scores of a game, such as {_result(reading, example)}. "
            f"They may be {kind}{marked}",
            source=reading.source,
            line=line_of[example.players[0]],
        )
    low = [game for game in odd if min(game.scores) < likely.SCORES[0]]
    high = [game for game in odd if max(game.scores) > likely.SCORES[-1]]
    for found, side, excuse in (
        (low, f"under {likely.SCORES[0]}", "beginners, or where only spreads were recorded"),
        (high, f"over {likely.SCORES[-1]}", "a larger board"),
    ):
        if is_most(len(found), len(played)):
            reading.warn(
                f"{len(found):,} of {len(played):,} games have a score {side}, such as "
                f"{_result(reading, found[0])}. That is likely only for {excuse}",
                line_of[found[0].players[0]],
                "divisions with unlikely scores",
            )
            continue
        for game in found:
            score = min(game.scores) if found is low else max(game.scores)
            reading.warn(
                f"{_result(reading, game)} is unlikely: {likely.score_doubt(score)}",
                line_of[game.players[game.scores.index(score)]],
                "unlikely scores",
            )


def check_likely_ratings(
    reading: EventBuilder, players: Sequence[EventPlayer], line_of: LineOf
) -> None:
    """Only warn, since standings do not depend on ratings and some files put ids in their place."""
    odd = [player for player in players if player.rating not in likely.RATINGS]
    if is_most(len(odd), len(players)):
        reading.warn(
            f"{len(odd):,} of {len(players):,} ratings are over {likely.RATINGS[-1]}, such as "
            f"{odd[0].name}'s {odd[0].rating}. They may be membership numbers, so fill in the "
            "ratings before you pair or rate this event",
            line_of[odd[0].id],
            "divisions with unlikely ratings",
        )
        return
    for player in odd:
        cause = f"{player.name}'s {player.rating} is a very high rating"
        reading.warn(cause, line_of[player.id], "unlikely ratings")


def _result(reading: EventBuilder, game: EventGame) -> str:
    one, other = (reading.event.players[id].name for id in game.players)
    return f"{one} {game.scores[0]} to {other} {game.scores[1]} in round {game.round}"
