"""Undoes any action in an event's history, unless a later action changed the same thing."""

from collections.abc import Sequence

from tilewright.errors import IllegalError, NotFoundError
from tilewright.tournament.draft import Draft
from tilewright.tournament.event import Action, EntityMismatchError, Event
from tilewright.tournament.models import Entity, Seeding, entity_keys
from tilewright.tournament.stage import last_paired


def undone_numbers(actions: Sequence[Action]) -> set[int]:
    """Return the numbers of the actions that have been undone and not redone."""
    gone = set[int]()
    for number in range(len(actions), 0, -1):
        if actions[number - 1].undoes and number not in gone:
            gone.add(actions[number - 1].undoes)
    return gone


def is_undo(actions: Sequence[Action], number: int) -> bool:
    """Say whether an action is an undo, so that undoing it would be a redo."""
    return len(_undo_chain(actions, number)) % 2 == 0


def _undo_chain(actions: Sequence[Action], number: int) -> list[int]:
    """Return `number`, then the number of the action that it undoes, and so on to the original."""
    numbers = [number]
    while 0 < (earlier := actions[numbers[-1] - 1].undoes) < numbers[-1]:
        numbers.append(earlier)
    return numbers


def latest_undoable(actions: Sequence[Action]) -> int:
    """Return the number of the next action to undo, skipping undos and actions already undone."""
    gone = undone_numbers(actions)
    for number in range(len(actions), 1, -1):
        if number not in gone and not actions[number - 1].undoes:
            return number
    raise NotFoundError("there is nothing to undo")


def undo_action(event: Event, actions: Sequence[Action], number: int) -> Action:
    """Return the action that reverses an earlier one. Undoing an undo redoes the original."""
    if not 1 <= number <= len(actions):
        raise NotFoundError(f"there is no action {number}: they go up to {len(actions)}")
    if number == 1:
        raise IllegalError("the first action made the event, and cannot be undone")
    action, draft, gone = actions[number - 1], Draft(event), undone_numbers(actions)
    if number in gone:
        raise IllegalError(f"action {number} has been undone already")
    try:
        draft.remove(*action.added)
        for entity in action.removed:
            if not (isinstance(entity, Seeding) and entity.division in draft.event.seedings):
                draft.add(entity)
    except EntityMismatchError as error:
        later = _last_to_touch(actions, number, gone, error.entity)
        raise IllegalError(
            f"action {later} came after it and changed the same thing "
            f"({actions[later - 1].summary}). Undo that first, or correct it directly"
        ) from None
    for id, seeding in event.seedings.items():  # numbers stay fixed while there are games
        division = draft.event.divisions.get(id)
        if division and id not in draft.event.seedings and last_paired(draft.event, division):
            draft.add(seeding)
    summary = actions[_undo_chain(actions, number)[-1] - 1].summary
    return draft.finish(f"{'Redid' if is_undo(actions, number) else 'Undid'}: {summary}", number)


def _last_to_touch(actions: Sequence[Action], after: int, gone: set[int], entity: Entity) -> int:
    """Return the number of the latest action that changed an entity, and so blocks an undo."""
    keys = set(entity_keys(entity))
    touching = [
        number
        for number, action in enumerate(actions[after:], after + 1)
        if any(keys.intersection(entity_keys(x)) for x in (*action.removed, *action.added))
    ]
    standing = [n for n in touching if n not in gone and actions[n - 1].undoes not in touching]
    return max(standing or touching, default=len(actions))
