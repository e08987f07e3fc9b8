"""An event as the desk sees it."""

import datetime
from collections.abc import Mapping
from typing import Any

from sqlalchemy import Row

from tilewright.site.core.schemas import View
from tilewright.tournament import models, stage
from tilewright.tournament.event import Event
from tilewright.tournament.pages.director_lists import describe_absence
from tilewright.tournament.standings import is_over


class EventSettingsView(View):
    name: str
    date: datetime.date | None
    ranking: models.Ranking
    win_credits: int
    margin_credits: int
    bye_spread: int
    bye_is_tie: bool
    byes_in_total: bool
    forfeit_spread: int
    spread_caps: list[int]
    gibson: bool
    gibson_margins: list[int]
    teams_apart: bool
    teams_apart_rounds: list[int]
    team_counts: int
    both_prizes: bool
    rating_system: str
    word_list: str
    seed: int


class EventPlayerView(View):
    id: int
    number: int
    name: str
    rating: int
    career_games: int | None
    membership: str
    team: str
    band: str
    board: int
    checked_in: bool
    unmatched: bool
    absences: list[str]
    away: int | None  # the first round that they are to miss, from the one that is going on


class RoundPlanView(View):
    method: models.PairingMethod
    repeats: int | None
    lag: int
    factor: int
    word_list: str


class PrizeView(View):
    kind: models.PrizeKind
    place: int
    band: str
    award: str


class DivisionView(View):
    id: int
    name: str
    prefix: str  # of its players' numbers on slips, as in B3; empty if it is the only division
    schedule: list[RoundPlanView]
    final: int
    prizes: list[PrizeView]
    bands: list[int]
    rating_system: str  # empty for the event's
    players: list[EventPlayerView]
    in_play: int  # the first round that is not complete
    on_show: int  # the round that the room is playing
    next_to_pair: int
    last_paired: int
    missing: int  # results, in the round in play
    over: bool


class ClaimView(View):
    player: int
    scores: list[int]  # in the order of the game's players
    word: str


class EventGameView(View):
    players: list[int]  # the starter first
    scores: list[int]
    kind: models.GameKind
    board: int
    start: models.StartKind
    reason: str
    penalties: list[int]
    words: list[str]
    forfeited: bool  # it stands in for a game that could be put back
    claims: list[ClaimView]
    table: str | None  # the game on the site's boards, which is live unless there are scores


class EventRoundView(View):
    round: int
    games: list[EventGameView]
    unpaired: list[int]


def plan_views(schedule: tuple[models.RoundPlan, ...]) -> list[RoundPlanView]:
    return [RoundPlanView.model_validate(step, from_attributes=True) for step in schedule]


def division_view(event: Event, division: models.Division) -> DivisionView:
    in_play = stage.current_round(event, division)
    players = [
        EventPlayerView(
            **{name: getattr(player, name) for name in _COPIED},
            number=number,
            absences=list(map(describe_absence, player.absences)),
            away=min(
                (
                    max(x.start, in_play)
                    for x in player.absences
                    if x.back is None or x.back > in_play
                ),
                default=None,
            ),
        )
        for number, player in enumerate(event.field(division), 1)
    ]
    return DivisionView(
        id=division.id,
        name=division.name,
        prefix=stage.number_prefix(event, division),
        schedule=plan_views(division.schedule),
        final=division.final,
        prizes=[PrizeView.model_validate(x, from_attributes=True) for x in division.prizes],
        bands=list(division.bands),
        rating_system=division.rating_system,
        players=players,
        in_play=in_play,
        on_show=stage.displayed_round(event, division),
        next_to_pair=stage.next_to_pair(event, division),
        last_paired=stage.last_paired(event, division),
        missing=len(stage.pending_games(event, division, in_play)),
        over=is_over(event, division),
    )


def game_view(
    game: models.EventGame, claims: list[ClaimView], online: Mapping[frozenset[int], Row[Any]]
) -> EventGameView:
    """Describe a game. `online` has the round's games on the site's boards, by their players."""
    row = online.get(frozenset(game.players))
    table = row.game if row and (game.played or not row.recorded) else None
    return EventGameView(
        players=list(game.players),
        scores=list(game.scores),
        kind=game.kind,
        board=game.board,
        start=game.start,
        reason=game.reason,
        penalties=[game.penalty(player) for player in game.players],
        words=[game.word(player) for player in game.players],
        forfeited=game.instead_of is not None,
        claims=claims,
        table=table,
    )


_COPIED = EventPlayerView.model_fields.keys() - {"number", "absences", "away"}
