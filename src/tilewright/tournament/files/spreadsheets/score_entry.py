"""Enters a sheet of results into an event that is under way, as one action."""

from collections.abc import Sequence

from tilewright.errors import IllegalError, MalformedError, error_source, quoted
from tilewright.names import NameIndex
from tilewright.tournament.director import results
from tilewright.tournament.draft import Draft, NeedsConfirmationError, ResultConflictError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.files.spreadsheets.results import ResultRow
from tilewright.tournament.lookup import get_game, only_player
from tilewright.tournament.models import EventGame, EventPlayer
from tilewright.wording import pluralize


def enter_sheet(event: Event, rows: Sequence[ResultRow], source: str, *, sure: bool) -> Action:
    """Enter the sheet's new results. Those already entered are skipped, so it can be read again."""
    try:
        return _enter_rows(event, rows, source, sure=sure)
    except NeedsConfirmationError as doubt:
        doubt.if_confirmed = _enter_rows(event, rows, source, sure=True)
        raise


def _enter_rows(event: Event, rows: Sequence[ResultRow], source: str, *, sure: bool) -> Action:
    draft, new = Draft(event), 0
    everyone = list(event.players.values())
    names = NameIndex((player, player.name) for player in everyone)
    # A forfeit comes before the bye that it gives to the opponent.
    for row in sorted((row for row in rows if row.scores), key=lambda row: row.kind == "bye"):
        tab = f", tab {row.place.tab}" if row.place.tab else ""
        with error_source(source + tab, row.place.line):
            players = [only_player(x, names.match(x), everyone) for x in row.names]
            first, other = players[0], players[1] if len(players) > 1 else None
            if not row.round:
                round = results.round_to_enter(draft.event, first, other, correcting=False)
            elif (round := row.round_number or 0) < 1:
                raise MalformedError(f"the round, {quoted(row.round)}, is not a number")
            game = get_game(draft.event, round, first)
            new += game.pending
            if other is None:
                _enter_bye_or_forfeit(draft, game, first, row)
            elif game.opponent(first.id) != other.id:
                raise IllegalError(f"{first.name} and {other.name} are not paired in round {round}")
            else:
                entry = results.ScoreEntry(round, first, row.scores[0], row.scores[1])
                results.apply_score(draft, entry, sure=sure)
            for player, penalty in zip(players, row.penalties, strict=False):
                if penalty:
                    _add_penalty(draft, get_game(draft.event, round, player), player, penalty)
    return draft.finish(f"Entered {pluralize(new, 'result')} from {source}")


def _add_penalty(draft: Draft, game: EventGame, player: EventPlayer, penalty: int) -> None:
    if (old := game.penalty(player.id)) not in (0, penalty):
        raise ResultConflictError(
            f"round {game.round} already has a penalty of {-old} for {player.name}"
        )
    results.apply_penalty(draft, game, player, penalty)


def _enter_bye_or_forfeit(
    draft: Draft, game: EventGame, player: EventPlayer, row: ResultRow
) -> None:
    if game.pending and (row.kind == "forfeit" or (row.kind == "bye" and row.by_forfeit)):
        loser = player.id if row.kind == "forfeit" else game.opponent(player.id) or player.id
        results.apply_forfeit(draft, game, draft.event.players[loser])
        draft.change(draft.event.seats(game.round)[player.id], scores=row.scores)
    elif (game.kind, game.scores) != (row.kind, row.scores):
        other = game.opponent(player.id)
        has = f"plays {draft.event.players[other].name}" if other else f"has {game.scores[0]:+}"
        raise IllegalError(f"in round {game.round} {player.name} {has}, so this cannot be entered")
