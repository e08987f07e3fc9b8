"""An event's current state, which is built by applying its actions in order."""

import copy
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from tilewright.errors import IllegalError
from tilewright.tournament.models import (
    Division,
    Entity,
    EventGame,
    EventPlayer,
    EventSettings,
    Seeding,
)


@dataclass(frozen=True, slots=True)
class Action:
    """One change to an event: the entities that it removes, and the entities that it adds.

    An action stores outcomes, so reading a log never pairs again. To undo it, swap the two lists.
    """

    summary: str
    removed: tuple[Entity, ...] = ()
    added: tuple[Entity, ...] = ()
    who: str = ""
    when: float = 0  # seconds since 1970
    undoes: int = 0  # an earlier action's number, counted from 1

    @property
    def changes_nothing(self) -> bool:
        return not (self.removed or self.added)

    def signed(self, who: str) -> "Action":
        """Return the action with its author and the current time, unless it already has a time."""
        return self if self.when else replace(self, who=who, when=round(time.time()))


class EntityMismatchError(IllegalError):
    """An action removes an entity that is not there, or adds one whose place is taken."""

    def __init__(self, entity: Entity) -> None:
        kind = type(entity).__name__.removeprefix("Event").lower()
        super().__init__(f"this does not fit the {kind} as it stands")
        self.entity = entity


class Event:
    """A tournament's state. `apply` changes it in place, so use `after` on one that is shared."""

    def __init__(self, actions: Iterable[Action] = ()) -> None:
        self._settings: dict[int, EventSettings] = {}
        self.divisions: dict[int, Division] = {}
        self.seedings: dict[int, Seeding] = {}
        self.players: dict[int, EventPlayer] = {}
        self.rounds: dict[int, dict[int, EventGame]] = {}  # by round, and then by each player's id
        self.last_id = 0  # ids are never reused, so that an undo can always restore a player
        self._field_cache: dict[int, list[EventPlayer]] = {}
        for action in actions:
            self.apply(action)

    @property
    def settings(self) -> EventSettings:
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
        """Return a copy of the event with an action applied."""
        event = self.copy()
        event.apply(action)
        return event

    def apply(self, action: Action) -> None:
        for entity in action.removed:
            self.remove(entity)
        for entity in action.added:
            self.add(entity)

    def remove(self, entity: Entity) -> None:
        table, keys = self._table_for(entity)
        for key in keys:
            if table.pop(key, None) != entity:
                raise EntityMismatchError(entity)

    def add(self, entity: Entity) -> None:
        table, keys = self._table_for(entity)
        for key in keys:
            if key in table:
                raise EntityMismatchError(entity)
            table[key] = entity
        if isinstance(entity, EventPlayer | Division):
            self.last_id = max(self.last_id, entity.id)

    def _table_for(self, entity: Entity) -> tuple[dict[int, Any], tuple[int, ...]]:
        """Return the dictionary that holds an entity, and the entity's keys in it."""
        if isinstance(entity, EventGame):
            return self.rounds.setdefault(entity.round, {}), entity.players
        self._field_cache.clear()
        if isinstance(entity, EventPlayer):
            return self.players, (entity.id,)
        if isinstance(entity, Division):
            return self.divisions, (entity.id,)
        if isinstance(entity, Seeding):
            return self.seedings, (entity.division,)
        return self._settings, (0,)

    def settings_for(self, division: int) -> EventSettings:
        """Return the event's settings, with the division's own spread caps and bye spread."""
        own, settings = self.divisions[division], self.settings
        if own.spread_caps:
            settings = replace(settings, spread_caps=own.spread_caps)
        if own.bye_spread is not None:
            settings = replace(settings, bye_spread=own.bye_spread)
        return settings

    def all_divisions(self) -> list[Division]:
        return [self.divisions[id] for id in sorted(self.divisions)]

    def field(self, division: Division) -> list[EventPlayer]:
        """Return a division's players by number. Until play begins, numbers follow the ratings."""
        if division.id not in self._field_cache:
            seeding = self.seedings.get(division.id)
            seeds = {id: n for n, id in enumerate(seeding.players)} if seeding else {}
            players = (player for player in self.players.values() if player.division == division.id)
            self._field_cache[division.id] = sorted(
                players, key=lambda x: (seeds.get(x.id, len(seeds)) if seeding else -x.rating, x.id)
            )
        return self._field_cache[division.id]

    def numbers(self, division: Division) -> dict[int, int]:
        """Map the id of each player of a division to their player number."""
        return {player.id: number for number, player in enumerate(self.field(division), 1)}

    def division_of(self, player: int) -> Division:
        return self.divisions[self.players[player].division]

    def seats(self, round: int) -> Mapping[int, EventGame]:
        """Map the id of each player who is paired in a round to their game or bye."""
        return self.rounds.get(round, {})

    def games(self, division: Division, round: int) -> list[EventGame]:
        """Return a division's games of one round in board order, with the byes last."""
        seats = self.seats(round)
        found = [
            game
            for player in self.field(division)
            if (game := seats.get(player.id)) and game.players[0] == player.id
        ]
        return sorted(found, key=lambda game: (game.kind != "game", game.board))

    def games_through(self, division: Division, last: int) -> list[EventGame]:
        """Return a division's games and byes from round 1 to `last`, in order."""
        return [game for round in range(1, last + 1) for game in self.games(division, round)]

    def all_games(self) -> list[EventGame]:
        """Return every game and bye of every division, once each."""
        by_player = (item for games in self.rounds.values() for item in games.items())
        return [game for player, game in by_player if player == game.players[0]]

    def games_of(self, player: int) -> list[EventGame]:
        """Return one player's games and byes, in round order."""
        return [games[player] for _, games in sorted(self.rounds.items()) if player in games]

    def names(self, game: EventGame, joint: str = "and") -> str:
        return f" {joint} ".join(self.players[player].name for player in game.players)
