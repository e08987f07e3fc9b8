"""Pairings that the director makes, changes or removes by hand, in any round."""

from collections.abc import Iterable
from dataclasses import replace

from tilewright.errors import IllegalError
from tilewright.files.documents import check_range
from tilewright.tournament import stage
from tilewright.tournament.director import seating
from tilewright.tournament.draft import Draft, NeedsConfirmationError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.lookup import get_game
from tilewright.tournament.models import Division, EventGame, EventPlayer
from tilewright.tournament.validation import MAX_ROUNDS
from tilewright.wording import join_names, pluralize

_LEFT_OVER = "Left over when others were paired by hand."


def pair_by_hand(
    event: Event, round: int, first: EventPlayer, other: EventPlayer | None, *, sure: bool = False
) -> Action:
    """Pair two players, or give one the bye. Two opponents who are left over meet each other."""
    division, players = event.division_of(first.id), [first, other] if other else [first]
    check_range(round, 1, len(division.schedule) + division.final or MAX_ROUNDS, "the round")
    if first is other or (other and other.division != first.division):
        raise IllegalError("a game needs two players of one division")
    if away := next((player for player in players if player.absence(round)), None):
        raise IllegalError(f"{away.name} is absent in round {round}. Bring them back first")
    seats, draft = event.seats(round), Draft(event)
    broken = {seats[player.id]: None for player in players if player.id in seats}
    if any(set(game.players) == {player.id for player in players} for game in broken):
        raise IllegalError(f"round {round} is already paired that way")
    if not other:  # the bye moves, and is not given twice
        broken |= dict.fromkeys(stage.byes(event, division, round)[:1] if broken else ())
    _check_nothing_lost(event, broken, sure)
    draft.remove(*broken)
    games = [seating.new_game(event, round, [player.id for player in players], "Paired by hand.")]
    freed = [id for game in broken for id in game.players if id not in games[0].players]
    if freed and not stage.is_final(division, round) and (len(freed) == 2 or len(broken) == 2):
        games.append(seating.new_game(event, round, freed, _LEFT_OVER))
    turned = seating.add_games(draft, division, games, by_hand=True)
    text = "; ".join(
        f"{event.names(game)} {'meet' if game.kind == 'game' else 'has the bye'}" for game in games
    )
    starts = f". The starter changed in {pluralize(turned, 'later game')}" if turned else ""
    return draft.finish(f"By hand in round {round}: {text}{starts}")


def unpair(
    event: Event,
    division: Division,
    round: int,
    player: EventPlayer | None = None,
    *,
    sure: bool = False,
) -> Action:
    """Remove one player's game, or else a whole round and any unplayed rounds after it."""
    if player:
        games = [get_game(event, round, player)]
        summary = f"Unpaired {event.names(games[0])} in round {round}"
        if player.absence(round):
            raise IllegalError(f"{player.name} is absent in round {round}. Bring them back instead")
    else:
        is_past = stage.last_played(event, division) > round
        last = round if is_past else stage.last_paired(event, division)
        games = [game for n in range(round, last + 1) for game in event.games(division, n)]
        if not games:
            raise IllegalError(f"round {round} has not been paired")
        which = f"round {round}" if last == round else f"rounds {round} to {last}"
        summary = f"Unpaired {which}{stage.division_suffix(event, division)}"
    _check_nothing_lost(event, games, sure)
    draft = Draft(event)
    draft.remove(*games)
    return draft.finish(summary)


def set_starter_or_board(
    event: Event, round: int, starter: EventPlayer | None, of: EventPlayer, board: int
) -> Action:
    """Set who starts, the board number, or both, in player `of`'s game. Board 0 means no change."""
    game, draft, parts = get_game(event, round, of), Draft(event), []
    if game.kind != "game" or (starter and starter.id not in game.players):
        raise IllegalError(f"{(starter or of).name} has no such game in round {round}")
    if starter:
        turned = game if game.players[0] == starter.id else seating.with_starter_swapped(game)
        game = draft.swap(game, replace(turned, start="fixed"))
        parts.append(f"{starter.name} starts")
    if board and board != game.board:
        seating.move_to_board(draft, game, board)
        parts.append(f"they play at board {board}")
    return draft.finish(f"Round {round}, {event.names(game)}: {', and '.join(parts)}")


def _check_nothing_lost(event: Event, games: Iterable[EventGame], sure: bool) -> None:
    lost = [game for game in games if game.played or game.penalties]
    if lost and not sure:
        names = join_names([event.names(game, "v") for game in lost], 2)
        raise NeedsConfirmationError(
            f"this deletes {pluralize(len(lost), 'result')} of round {lost[0].round}: {names}"
        )
