"""Builds one action out of many small edits, and defines errors for doubtful or stale requests."""

from dataclasses import replace
from typing import Any, TypeVar

from tilewright.errors import InputError
from tilewright.tournament.event import Action, Event
from tilewright.tournament.models import Entity
from tilewright.tournament.validation import check_action

P = TypeVar("P", bound=Entity)


class NeedsConfirmationError(InputError):
    """The request looks like a mistake, so it is done only if the director confirms it."""

    if_confirmed: Action | None = None  # what a yes would do, so that its effects can be shown too


class StaleError(InputError):
    """The request was based on a state of the event that someone has since changed."""


class ResultConflictError(StaleError):
    """A game already has a different score, high word or penalty from the one given."""


class Draft:
    """A working copy of an event, which records the changes that are made to it."""

    def __init__(self, event: Event) -> None:
        self.event = event.copy()
        self._removed: dict[Entity, None] = {}
        self._added: dict[Entity, None] = {}

    def add(self, entity: P) -> P:
        self.event.add(entity)
        _record(entity, self._added, self._removed)
        return entity

    def remove(self, *entities: Entity) -> None:
        for entity in entities:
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
        """Validate the changed event, and return all the changes as one action."""
        action = Action(summary, tuple(self._removed), tuple(self._added), undoes=undoes)
        check_action(self.event, action)
        return action


def _record(entity: Entity, into: dict[Entity, None], unless_in: dict[Entity, None]) -> None:
    """Record that an entity was added or removed, or cancel the opposite change if there is one."""
    if entity in unless_in:
        del unless_in[entity]
    else:
        into[entity] = None
