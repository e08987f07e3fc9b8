"""Builds one action out of many small changes, each of which sees those before it."""

from dataclasses import replace
from typing import Any, TypeVar

from tilewright.errors import InputError
from tilewright.tournament.checks import check
from tilewright.tournament.event import Action, Event
from tilewright.tournament.pieces import Piece

P = TypeVar("P", bound=Piece)


class DoubtError(InputError):
    """It could be right, but is more likely a slip. It is done if the director is sure."""

    if_confirmed: Action | None = None  # what a yes would do, so that its effects can be shown too


class StaleError(InputError):
    """Someone else has got there first."""


class ClashError(StaleError):
    """A game already has another score or high word than the one that was given."""


class Draft:
    def __init__(self, event: Event) -> None:
        self.event = event.copy()
        self._removed: dict[Piece, None] = {}
        self._added: dict[Piece, None] = {}

    def add(self, piece: P) -> P:
        self.event.add(piece)
        _record(piece, self._added, self._removed)
        return piece

    def remove(self, piece: Piece) -> None:
        self.event.remove(piece)
        _record(piece, self._removed, self._added)

    def swap(self, old: Piece, new: P) -> P:
        self.remove(old)
        return self.add(new)

    def change(self, piece: P, **changes: Any) -> P:  # noqa: ANN401
        return self.swap(piece, replace(piece, **changes))

    def new_id(self) -> int:
        return self.event.last_id + 1

    def done(self, summary: str, undoes: int = 0) -> Action:
        action = Action(summary, tuple(self._removed), tuple(self._added), undoes=undoes)
        check(self.event, action)
        return action


def _record(piece: Piece, into: dict[Piece, None], unless_in: dict[Piece, None]) -> None:
    """Record an addition or removal, unless it only cancels the opposite change."""
    if piece in unless_in:
        del unless_in[piece]
    else:
        into[piece] = None
