"""Finds where an action would overwrite a change that its sender has not seen."""

from collections.abc import Iterable, Sequence
from dataclasses import fields

from tilewright.tournament.event import Action
from tilewright.tournament.pieces import Game, Piece, Seeding

_Facts = dict[tuple[object, ...], object]


def overwritten(action: Action, unseen: Sequence[Action]) -> Action | None:
    """Return the latest of the `unseen` actions that changed a field which `action` changes.

    Changes to different fields of one player, game or division do not clash, and nor does a
    change that has since been taken back.
    """
    current = _old_values(action)
    seen: _Facts = {}
    changed_by: dict[tuple[object, ...], int] = {}
    for index, other in enumerate(unseen):
        for key, value in _old_values(other).items():
            if key in current:
                seen.setdefault(key, value)
                changed_by[key] = index
    clashing = [index for key, index in changed_by.items() if seen[key] != current[key]]
    return unseen[max(clashing)] if clashing else None


def _old_values(action: Action) -> _Facts:
    """Return each field that an action changes, with the value that it had before."""
    before, after = _facts(action.removed), _facts(action.added)
    return {key: before.get(key) for key in before | after if before.get(key) != after.get(key)}


def _facts(pieces: Iterable[Piece]) -> _Facts:
    facts: _Facts = {}
    for piece in pieces:
        if isinstance(piece, Game):
            for player in piece.players:
                side = _side(piece, player)
                facts |= {(piece.round, player, name): value for name, value in side.items()}
        elif not isinstance(piece, Seeding):
            place = type(piece), getattr(piece, "id", 0)
            facts |= {(*place, x.name): getattr(piece, x.name) for x in fields(piece)}
    return facts


def _side(game: Game, player: int) -> dict[str, object]:
    """Describe a game as one of its players has it."""
    score = game.scores[game.seat(player)] if game.scores else None
    return {
        "result": (game.kind, game.opponent(player), score),
        "word": game.word(player),
        "penalty": game.penalty(player),
        "board": game.board,
        "start": (game.seat(player), game.start),
    }
