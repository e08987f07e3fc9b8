"""Adds new games to a round: assigns their boards and starters, and records who is absent."""

from collections.abc import Sequence
from dataclasses import replace

from tilewright.tournament import stage
from tilewright.tournament.director.boards import FreeBoards
from tilewright.tournament.draft import Draft
from tilewright.tournament.event import Event
from tilewright.tournament.models import (
    Division,
    EventGame,
    EventPlayer,
    GameKind,
    Seeding,
    StartKind,
)
from tilewright.tournament.pairing.starts import Meeting, choose_starters


def new_game(
    event: Event, round: int, players: Sequence[int], reason: str, start: StartKind = "balanced"
) -> EventGame:
    """Make an unplayed game for two players, or a bye for one."""
    if len(players) == 2:
        return EventGame(round, tuple(players), start=start, reason=reason)
    settings = event.settings_for(event.players[players[0]].division)
    if settings.bye_is_unplayed:
        return EventGame(round, tuple(players), (0,), "unplayed", reason=reason)
    kind: GameKind = "drawn" if settings.bye_is_tie else "bye"
    return EventGame(round, tuple(players), (settings.bye_spread,), kind, reason=reason)


def missed_round(player: EventPlayer, round: int) -> EventGame:
    """Make the record of a round that a player misses, scored at the spread set for the absence."""
    absence = player.absence(round)
    return EventGame.from_spread(round, player.id, absence.spread if absence else 0, "Absent.")


def add_games(
    draft: Draft, division: Division, games: Sequence[EventGame], *, by_hand: bool = False
) -> int:
    """Add games to a draft in board order. Return how many existing games got a new starter."""
    event = draft.event
    if division.id not in event.seedings:
        draft.add(Seeding(division.id, tuple(player.id for player in event.field(division))))
    in_play, added = stage.current_round(event, division), []
    for round in sorted({game.round for game in games}):
        boards = FreeBoards(event, division, round, [x for x in games if x.round == round])
        for game in (game for game in games if game.round == round):
            added.append(draft.add(boards.seat(game) if game.kind == "game" else game))
        for player in () if stage.is_final(division, round) else event.field(division):
            if player.absence(round) and player.id not in event.seats(round):
                draft.add(missed_round(player, round))
    fresh = {game for game in added if game.kind == "game" and game.start == "balanced"}
    return _settle_starts(draft, division, fresh, in_play, by_hand)


def _settle_starts(
    draft: Draft, division: Division, fresh: set[EventGame], in_play: int, by_hand: bool
) -> int:
    """Choose who starts each new game, and return how many existing games got a new starter.

    Existing games change only after pairing by hand, which rebalances starts in future rounds.
    """
    event, games, meetings = draft.event, [], []
    for game in event.games_through(division, stage.last_paired(event, division)):
        if game.kind == "game" and game.starter_is_known:
            waits = game.pending and game.start == "balanced"
            is_open = waits and (game in fresh or (by_hand and game.round > in_play))
            games.append(game)
            meetings.append(Meeting(game.round, game.players[0], game.players[1], is_open))
        elif event.settings.forfeit_starts and game.kind == "forfeit":
            games.append(game)
            meetings.append(Meeting(game.round, game.players[0], 0, False))
    numbers = event.numbers(division)
    choose_starters(meetings, event.settings, numbers, in_play, len(division.schedule))
    others = 0
    for game, meeting in zip(games, meetings, strict=True):
        if meeting.is_drawn:
            draft.change(game, start="draw")
        elif meeting.open:
            turned = game if meeting.first == game.players[0] else with_starter_swapped(game)
            others += game not in fresh and turned is not game
            draft.swap(game, turned if by_hand else replace(turned, start="fixed"))
    return others


def move_to_board(draft: Draft, game: EventGame, board: int) -> None:
    """Move a game to a board. Any game that was there takes this game's old board."""
    for other in {x for x in draft.event.seats(game.round).values() if x.board == board} - {game}:
        draft.change(other, board=game.board)
    draft.change(game, board=board)


def with_starter_swapped(game: EventGame) -> EventGame:
    return replace(
        game, players=game.players[::-1], scores=game.scores[::-1], penalties=game.penalties[::-1]
    )
