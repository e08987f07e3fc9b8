"""Builds one action out of many small changes, each of which sees those before it."""

from dataclasses import replace
from typing import Any, TypeVar

from tilewright.errors import InputError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.models import Entity
from tilewright.tournament.validation import check_action

P = TypeVar("P", bound=Entity)


class NeedsConfirmationError(InputError):
    """It could be right, but is more likely a slip. It is done if the director is sure."""

    if_confirmed: Action | None = None  # what a yes would do, so that its effects can be shown too


class StaleError(InputError):
    """Someone else has got there first."""


class ResultConflictError(StaleError):
    """A game already has another score or high word than the one that was given."""


class Draft:
    def __init__(self, event: Event) -> None:
        self.event = event.copy()
        self._removed: dict[Entity, None] = {}
        self._added: dict[Entity, None] = {}

    def add(self, entity: P) -> P:
        self.event.add(entity)
        _record(entity, self._added, self._removed)
        return entity

    def remove(self, entity: Entity) -> None:
        self.event.remove(entity)
        _record(entity, self._removed, self._added)

    def swap(self, old: Entity, new: P) -> P:
        self.remove(old)
        return self.add(new)

    def change(self, entity: P, **changes: Any) -> P:  # noqa: ANN401
        return self.swap(entity, replace(entity, **changes))

    def new_id(self) -> int:
        return self.event.last_id + 1

    def finish(self, summary: str, undoes: int = 0) -> Action:
        action = Action(summary, tuple(self._removed), tuple(self._added), undoes=undoes)
        check_action(self.event, action)
        return action


def _record(entity: Entity, into: dict[Entity, None], unless_in: dict[Entity, None]) -> None:
    """Record an addition or removal, unless it only cancels the opposite change."""
    if entity in unless_in:
        del unless_in[entity]
    else:
        into[entity] = None
