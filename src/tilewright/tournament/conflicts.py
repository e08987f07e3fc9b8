"""Detects when an action would overwrite a change that its author has not yet seen."""

from collections.abc import Iterable, Sequence
from dataclasses import fields

from tilewright.tournament.event import Action
from tilewright.tournament.models import Entity, EventGame, Seeding, entity_keys

_Values = dict[tuple[object, ...], object]


def find_conflict(action: Action, unseen: Sequence[Action]) -> Action | None:
    """Return the latest of the `unseen` actions that changed a field which `action` changes.

    Changes to different fields of one player, game or division do not clash, and nor does a
    change that has since been taken back.
    """
    current = _old_values(action)
    seen: _Values = {}
    changed_by: dict[tuple[object, ...], int] = {}
    for index, other in enumerate(unseen):
        for key, value in _old_values(other).items():
            if key in current:
                seen.setdefault(key, value)
                changed_by[key] = index
    clashing = [index for key, index in changed_by.items() if seen[key] != current[key]]
    return unseen[max(clashing)] if clashing else None


def _old_values(action: Action) -> _Values:
    """Return each field that an action changes, with the value that it had before."""
    before, after = _field_values(action.removed), _field_values(action.added)
    return {key: before.get(key) for key in before | after if before.get(key) != after.get(key)}


def _field_values(entities: Iterable[Entity]) -> _Values:
    found: _Values = {}
    for entity in entities:
        for seat, key in enumerate(() if isinstance(entity, Seeding) else entity_keys(entity)):
            if isinstance(entity, EventGame):
                values = _side(entity, entity.players[seat])
            else:
                values = {field.name: getattr(entity, field.name) for field in fields(entity)}
            found |= {(*key, name): value for name, value in values.items()}
    return found


def _side(game: EventGame, player: int) -> dict[str, object]:
    """Return one player's result, high word, penalty, board and start in a game, by field name."""
    score = game.scores_for(player)[:1]
    return {
        "result": (game.kind, game.opponent(player), score),
        "word": game.word(player),
        "penalty": game.penalty(player),
        "board": game.board,
        "start": (game.seat(player), game.start),
    }
