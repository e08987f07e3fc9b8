"""Warns about the unlikely scores and ratings of an imported division."""

from collections.abc import Mapping, Sequence

from tilewright import likely
from tilewright.errors import MalformedError
from tilewright.tournament.files.event_builder import EventBuilder
from tilewright.tournament.models import EventGame, EventPlayer

LineOf = Mapping[int, int | None]  # each player's line in the file, by their id
_MIN_SAMPLE = 4


def is_most(count: int, total: int) -> bool:
    """Say whether a fault affects most of a division that is large enough to judge."""
    return total >= _MIN_SAMPLE and 2 * count > total


def check_likely_scores(builder: EventBuilder, games: Sequence[EventGame], line_of: LineOf) -> None:
    """Warn of unlikely scores, and refuse a division whose numbers are mostly not scores."""
    played = [game for game in games if game.played]
    odd = [game for game in played if likely.score_doubt(*game.scores)]
    misread = likely.find_misread_scores([(game.scores[0], game.scores[1]) for game in played])
    if misread and len(played) >= _MIN_SAMPLE:
        example, kind = played[misread[0]], misread[1]
        marked = ", or have a mark for a win before them" if max(example.scores) > 1000 else ""
        raise MalformedError(
            f"most of these are not scores of a game, such as {_result(builder, example)}. "
            f"They may be {kind}{marked}",
            source=builder.source,
            line=line_of[example.players[0]],
        )
    low = [game for game in odd if min(game.scores) < likely.SCORES[0]]
    high = [game for game in odd if max(game.scores) > likely.SCORES[-1]]
    for found, side, excuse in (
        (low, f"under {likely.SCORES[0]}", "beginners, or where only spreads were recorded"),
        (high, f"over {likely.SCORES[-1]}", "a larger board"),
    ):
        if is_most(len(found), len(played)):
            builder.warn(
                f"{len(found):,} of {len(played):,} games have a score {side}, such as "
                f"{_result(builder, found[0])}. That is likely only for {excuse}",
                line_of[found[0].players[0]],
                "divisions with unlikely scores",
            )
            continue
        for game in found:
            score = min(game.scores) if found is low else max(game.scores)
            cause = f"{_result(builder, game)} is unlikely: {likely.score_doubt(score)}"
            builder.warn(cause, line_of[game.players[game.scores.index(score)]], "unlikely scores")


def check_likely_ratings(
    builder: EventBuilder, players: Sequence[EventPlayer], line_of: LineOf
) -> None:
    """Warn of unlikely ratings, which never stop an import: some files put ids in their place."""
    odd = [player for player in players if player.rating not in likely.RATINGS]
    if is_most(len(odd), len(players)):
        builder.warn(
            f"{len(odd):,} of {len(players):,} ratings are over {likely.RATINGS[-1]}, such as "
            f"{odd[0].name}'s {odd[0].rating}. They may be membership numbers, so fill in the "
            "ratings before you pair or rate this event",
            line_of[odd[0].id],
            "divisions with unlikely ratings",
        )
        return
    for player in odd:
        cause = f"{player.name}'s {player.rating} is a very high rating"
        builder.warn(cause, line_of[player.id], "unlikely ratings")


def _result(builder: EventBuilder, game: EventGame) -> str:
    first, second = (builder.event.players[id].name for id in game.players)
    return f"{first} {game.scores[0]} to {second} {game.scores[1]} in round {game.round}"
