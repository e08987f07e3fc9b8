"""An event as it stands: the fold of its actions, which take pieces out and put others in."""

import copy
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from tilewright.errors import IllegalError
from tilewright.tournament.pieces import Division, Game, Piece, Player, Seeding, Settings


@dataclass(frozen=True, slots=True)
class Action:
    """It holds outcomes, so that reading a log never pairs again. Swapped about, it is its undo."""

    summary: str
    removed: tuple[Piece, ...] = ()
    added: tuple[Piece, ...] = ()
    who: str = ""
    when: float = 0  # seconds since 1970
    undoes: int = 0  # an earlier action's number, counted from 1

    @property
    def changes_nothing(self) -> bool:
        return not (self.removed or self.added)

    def signed(self, who: str) -> "Action":
        """One that comes from another log keeps its own name and time."""
        return self if self.when else replace(self, who=who, when=round(time.time()))


class MisfitError(IllegalError):
    """An action expects a piece that is not there, or a place that is taken."""

    def __init__(self, piece: Piece) -> None:
        kind = type(piece).__name__.removeprefix("Event").lower()
        super().__init__(f"this does not fit the {kind} as it stands")
        self.piece = piece


class Event:
    """Only `apply` changes one. Whoever shares an event goes on with `after`, which copies it."""

    def __init__(self, actions: Iterable[Action] = ()) -> None:
        self._settings: dict[int, Settings] = {}
        self.divisions: dict[int, Division] = {}
        self.seedings: dict[int, Seeding] = {}
        self.players: dict[int, Player] = {}
        self.rounds: dict[int, dict[int, Game]] = {}  # by round, and then by each player's id
        self.last_id = 0  # ids are never reused, so that an undo can always restore a player
        self._field_cache: dict[int, list[Player]] = {}
        for action in actions:
            self.apply(action)

    @property
    def settings(self) -> Settings:
        return self._settings[0]

    @property
    def has_settings(self) -> bool:
        return bool(self._settings)

    def copy(self) -> "Event":
        event = copy.copy(self)
        for name in ("_settings", "divisions", "seedings", "players", "_field_cache"):
            setattr(event, name, dict(getattr(self, name)))
        event.rounds = {round: dict(games) for round, games in self.rounds.items()}
        return event

    def after(self, action: Action) -> "Event":
        event = self.copy()
        event.apply(action)
        return event

    def apply(self, action: Action) -> None:
        for piece in action.removed:
            self.remove(piece)
        for piece in action.added:
            self.add(piece)

    def remove(self, piece: Piece) -> None:
        table, keys = self._table_for(piece)
        for key in keys:
            if table.pop(key, None) != piece:
                raise MisfitError(piece)

    def add(self, piece: Piece) -> None:
        table, keys = self._table_for(piece)
        for key in keys:
            if key in table:
                raise MisfitError(piece)
            table[key] = piece
        if isinstance(piece, Player | Division):
            self.last_id = max(self.last_id, piece.id)

    def _table_for(self, piece: Piece) -> tuple[dict[int, Any], tuple[int, ...]]:
        if isinstance(piece, Game):
            return self.rounds.setdefault(piece.round, {}), piece.players
        self._field_cache.clear()
        if isinstance(piece, Player):
            return self.players, (piece.id,)
        if isinstance(piece, Division):
            return self.divisions, (piece.id,)
        if isinstance(piece, Seeding):
            return self.seedings, (piece.division,)
        return self._settings, (0,)

    def all_divisions(self) -> list[Division]:
        return [self.divisions[id] for id in sorted(self.divisions)]

    def field(self, division: Division) -> list[Player]:
        """In the order of their numbers, which follow the ratings until play begins."""
        if division.id not in self._field_cache:
            seeding = self.seedings.get(division.id)
            seeds = {id: n for n, id in enumerate(seeding.players)} if seeding else {}
            self._field_cache[division.id] = sorted(
                (one for one in self.players.values() if one.division == division.id),
                key=lambda x: (seeds.get(x.id, len(seeds)) if seeding else -x.rating, x.id),
            )
        return self._field_cache[division.id]

    def numbers(self, division: Division) -> dict[int, int]:
        return {player.id: number for number, player in enumerate(self.field(division), 1)}

    def division_of(self, player: int) -> Division:
        return self.divisions[self.players[player].division]

    def seats(self, round: int) -> Mapping[int, Game]:
        return self.rounds.get(round, {})

    def games(self, division: Division, round: int) -> list[Game]:
        """By board, with the byes last."""
        seats = self.seats(round)
        found = [
            game
            for player in self.field(division)
            if (game := seats.get(player.id)) and game.players[0] == player.id
        ]
        return sorted(found, key=lambda game: (game.kind != "game", game.board))

    def all_games(self) -> list[Game]:
        """Return every game and bye of every division, once each."""
        by_player = (item for games in self.rounds.values() for item in games.items())
        return [game for player, game in by_player if player == game.players[0]]

    def card(self, player: int) -> list[Game]:
        return [games[player] for _, games in sorted(self.rounds.items()) if player in games]

    def names(self, game: Game, joint: str = "and") -> str:
        return f" {joint} ".join(self.players[player].name for player in game.players)
