"""Undoes a club's spreadsheet import, keeping data that was edited or is in another import too."""

from collections.abc import Sequence

from tilewright.club import merging
from tilewright.club.files.corrections import revert_corrections
from tilewright.club.members import members_in_use
from tilewright.club.models import ClubChange, ClubImport, ClubMember, ClubResult, ClubState
from tilewright.errors import InputError


class _RemainingImports:
    """The imports other than the one being undone. Whatever their sheets had must be kept."""

    def __init__(self, state: ClubState, batch: int, remove_uncertain: bool) -> None:
        self.imports = {id: entry for id, entry in state.standing_imports.items() if id != batch}
        self._latest_unnoted = max(self.imports.keys() - state.imports.keys(), default=0)
        self._unshared = batch if remove_uncertain else 0

    def may_share(self, batch: int) -> bool:
        """Say whether import `batch`'s games may also be in a later import by Tilewright 0.1.0.

        That version stored only what an import added, so its sheet may have had any earlier game.
        """
        return 0 < batch < self._latest_unnoted and batch != self._unshared

    def keep(self, batch: int) -> bool:
        """Say whether the data added by import `batch` must stay. Batch 0 means typed by hand."""
        return not batch or batch in self.imports or self.may_share(batch)

    def latest_with(self, game: ClubResult) -> int:
        noted = next((batch for batch, imported in self.imports.items() if imported.has(game)), 0)
        return max(noted, self._latest_unnoted if self.may_share(game.batch) else 0)


def plan_undo(state: ClubState, batch: int, *, remove_uncertain: bool = False) -> ClubChange:
    """Work out the change that undoes an import.

    With `remove_uncertain`, assume that no later import by version 0.1.0 had the same games.
    """
    if not (undone := state.standing_imports.get(batch)):
        raise InputError("there is no such import to undo")
    others = _RemainingImports(state, batch, remove_uncertain)
    change = ClubChange(imports=[ClubImport(batch, undone=True)])
    change.results = _games(state, undone, others)
    shared = {visit for imported in others.imports.values() for visit in imported.attendance}
    for date, night in state.nights.items():
        kept = tuple(x for x in night.visits if others.keep(x.batch) or (date, x.member) in shared)
        if kept != night.visits:
            change.nights.append(night._replace(visits=kept))
    rows = _without_facts(state, undone, list(others.imports.values()), change)
    after = state.apply(change)
    rows |= {member.id: member._replace(void=True) for member in _unneeded(after, others)}
    change.members = list(rows.values())
    return change


def _games(state: ClubState, undone: ClubImport, others: _RemainingImports) -> list[ClubResult]:
    """Revert an undone import's games to another import's version, or remove them if unedited."""
    changed, is_unnoted = dict[int, ClubResult](), undone.batch not in state.imports
    for game in state.results.values():
        # An earlier undo may have left a game only because this import might have had it.
        was_left = is_unnoted and game.batch < undone.batch and game.batch not in others.imports
        if game.state != "void" and (was_left or undone.has(game)):
            if source := others.latest_with(game):
                changed[game.id] = revert_corrections(state, game, source)
            elif game.batch and not game.is_edited:
                changed[game.id] = game._replace(state="void", double_of=0)
    gone = {id for id, game in changed.items() if game.state == "void"}
    games = (changed.get(id, game) for id, game in state.results.items())
    orphans = merging.restore_duplicates(state, [game for game in games if game.double_of in gone])
    changed |= {game.id: game for game in orphans}
    return [game for id, game in changed.items() if game != state.results[id]]


def _without_facts(
    state: ClubState, undone: ClubImport, others: Sequence[ClubImport], change: ClubChange
) -> dict[int, ClubMember]:
    """Clear the ratings and divisions that an import filled in, or use another import's values."""
    rows, heirs = dict[int, ClubMember](), {imported.batch: imported for imported in others}
    listers = {(id, fact): (other.batch, x) for other in others for id, fact, x in other.listed}
    for id, fact, value in undone.filled:
        row = rows.get(id, state.members[id])
        if getattr(row, fact) == value and fact not in row.prevails:  # else a person chose it
            heir, value = listers.get((id, fact), (0, ClubMember._field_defaults[fact]))
            rows[id] = row._replace(**{fact: value})  # type: ignore[arg-type]
            if heir:
                heirs[heir] = heirs[heir]._replace(filled=(*heirs[heir].filled, (id, fact, value)))
    change.imports += (new for old, new in zip(others, heirs.values(), strict=True) if new != old)
    return rows


def _unneeded(state: ClubState, others: _RemainingImports) -> list[ClubMember]:
    """Return the members whom undone imports added, and whom nothing else refers to."""
    needed = members_in_use(state).union(*(other.members for other in others.imports.values()))
    for row in state.roll:
        if others.keep(row.batch) or row.account or row.claimant:
            needed.update([row.id, *row.apart])
    needed = {id for member in needed for id in state.merge_chain(member)}
    return [member for member in state.roll if member.id not in needed]
