"""Builds the API's views of divisions, games and players' records."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Row

from tilewright.site.tournaments import schemas
from tilewright.site.tournaments.record_models import build_view
from tilewright.tournament import stage
from tilewright.tournament.event import Event
from tilewright.tournament.models import Division, EventGame, EventPlayer
from tilewright.tournament.pages.director_lists import describe_absence
from tilewright.tournament.standings import is_over, player_record


def division_view(event: Event, division: Division) -> schemas.DivisionView:
    in_play = stage.current_round(event, division)
    numbered = enumerate(event.field(division), 1)
    return build_view(
        schemas.DivisionView,
        division,
        prefix=stage.number_prefix(event, division),
        players=[_player_view(player, number, in_play) for number, player in numbered],
        in_play=in_play,
        on_show=stage.displayed_round(event, division),
        next_to_pair=stage.next_to_pair(event, division),
        last_paired=stage.last_paired(event, division),
        missing=len(stage.pending_games(event, division, in_play)),
        over=is_over(event, division),
    )


def _player_view(player: EventPlayer, number: int, in_play: int) -> schemas.EventPlayerView:
    coming = (x.start for x in player.absences if x.back is None or x.back > in_play)
    away = min((max(start, in_play) for start in coming), default=None)
    absences = list(map(describe_absence, player.absences))
    return build_view(schemas.EventPlayerView, player, number=number, absences=absences, away=away)


def claims_for(sent: Mapping[int, Row[Any]], game: EventGame) -> list[schemas.ClaimView]:
    """Return the unconfirmed results that players sent for a game, if it has no result yet."""
    found = []
    for player in game.players if game.pending else ():
        if (row := sent.get(player)) and row.opponent == game.opponent(player):
            scores = [row.against, row.score] if game.seat(player) else [row.score, row.against]
            found.append(schemas.ClaimView(player=player, scores=scores, word=row.word))
    return found


def game_view(
    game: EventGame, sent: Mapping[int, Row[Any]], online: Mapping[frozenset[int], Row[Any]]
) -> schemas.EventGameView:
    """Build a game's API view, given its round's unconfirmed results and online games."""
    row = online.get(frozenset(game.players))
    return build_view(
        schemas.EventGameView,
        game,
        penalties=[game.penalty(player) for player in game.players],
        words=[game.word(player) for player in game.players],
        forfeited=game.instead_of is not None,
        claims=claims_for(sent, game),
        table=row.game if row and (game.played or not row.recorded) else None,
    )


def record_view(event: Event, player: EventPlayer, round: int) -> schemas.PlayerRecordView:
    """Return a player's wins, losses and spread after a round."""
    record = player_record(event, player, round)
    return build_view(schemas.PlayerRecordView, record, player=player.id, name=player.name)
