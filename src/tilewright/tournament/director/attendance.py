"""Withdrawals, missed rounds and returns."""

from dataclasses import replace

from tilewright.errors import IllegalError
from tilewright.tournament import stage
from tilewright.tournament.director import seating
from tilewright.tournament.director.results import apply_walkover, restore_game
from tilewright.tournament.draft import Draft
from tilewright.tournament.event import Action, Event
from tilewright.tournament.models import Absence, EventPlayer
from tilewright.wording import pluralize


def _next_unplayed_round(event: Event, player: EventPlayer) -> int:
    """Return the first round, from the current one, in which a player has no result."""
    round = stage.current_round(event, event.division_of(player.id))
    while (game := event.seats(round).get(player.id)) and game.played:
        round += 1
    return round


def withdraw(
    event: Event,
    player: EventPlayer,
    start: int | None = None,
    back: int | None = None,
    spread: int | None = None,
) -> Action:
    """Mark a player absent from round `start` until `back`, forfeiting any unplayed games."""
    draft = Draft(event)
    return draft.finish(apply_absence(draft, player, start, back, spread))


def apply_absence(
    draft: Draft, player: EventPlayer, start: int | None, back: int | None, spread: int | None
) -> str:
    """Mark a player absent in a draft, forfeiting their unplayed games, and return a summary."""
    event = draft.event
    start = _next_unplayed_round(event, player) if start is None else start
    if back is not None and back <= start:
        cause = f"someone who leaves in round {start} can be back in {start + 1} at best"
        raise IllegalError(cause)
    absence = Absence(start, back, -event.settings.forfeit_spread if spread is None else spread)
    if played := [x for x in event.games_of(player.id) if x.played and absence.covers(x.round)]:
        raise IllegalError(f"{player.name} has a result in round {played[-1].round}")
    player = draft.change(player, absences=(*_absences_outside(player, absence), absence))
    division, forfeits = event.divisions[player.division], 0
    for round in filter(absence.covers, range(1, stage.last_paired(event, division) + 1)):
        if game := event.seats(round).get(player.id):
            apply_walkover(draft, game, seating.missed_round(player, round))
            forfeits += game.kind == "game"
        elif event.games(division, round) and not stage.is_final(division, round):
            draft.add(seating.missed_round(player, round))
    span = f"round {start}" if back == start + 1 else f"rounds {start} to {(back or 0) - 1}"
    what = f"misses {span}" if back else f"withdraws from round {start}"
    forfeiting = f", forfeiting {pluralize(forfeits, 'game')}" if forfeits else ""
    return f"{player.name} {what}{forfeiting}"


def bring_back(event: Event, player: EventPlayer, round: int | None = None) -> Action:
    """End a player's absence. Forfeited games are restored, and other rounds left to be paired."""
    division, draft = event.divisions[player.division], Draft(event)
    round = stage.current_round(event, division) if round is None else round
    absences = _absences_outside(player, Absence(round))
    if absences == player.absences:
        raise IllegalError(f"{player.name} is not absent in round {round} or after")
    draft.change(player, absences=absences)
    for game in event.games_of(player.id):
        if game.round >= round and player.absence(game.round) and not restore_game(draft, game):
            draft.remove(game)
    return draft.finish(f"{player.name} is back from round {round}")


def _absences_outside(player: EventPlayer, span: Absence) -> tuple[Absence, ...]:
    """Return a player's absences with the rounds of `span` cut out of them."""
    kept = []
    for old in player.absences:
        if old.start < span.start:
            kept.append(replace(old, back=min(old.back or span.start, span.start)))
        if span.back is not None and (old.back is None or old.back > span.back):
            kept.append(replace(old, start=max(old.start, span.back)))
    return tuple(kept)
