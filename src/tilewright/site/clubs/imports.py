"""Previews, stores and lists the imports of a club's spreadsheets."""

from collections import defaultdict
from collections.abc import Callable

from tilewright.club.club import Club, MakeChange
from tilewright.club.files.importer import ImportPlan, plan_import
from tilewright.club.files.matching import SimilarRows
from tilewright.club.files.reader import ParsedHistory
from tilewright.club.files.undo import plan_undo
from tilewright.club.models import ClubChange, ClubState
from tilewright.errors import InputError
from tilewright.site.clubs.schemas import ClubImportPreview, ClubImportView, ImportUndoPreview
from tilewright.site.core.sheet_schemas import MAX_ROW_ERRORS, sheet_view
from tilewright.wording import pluralize


def list_imports(state: ClubState) -> list[ClubImportView]:
    """List the imports that can be undone, the latest first."""
    added, found = defaultdict(list), []
    for game in state.results.values():
        if game.state != "void":
            added[game.batch].append(game.date)
    for batch, entry in state.standing_imports.items():
        dates = [*added[batch], *entry.dates]
        first, last = min(dates, default=""), max(dates, default="")
        games, known = len(added[batch]), entry.known
        found.append(ClubImportView(batch=batch, games=games, known=known, first=first, last=last))
    return found


def preview_undo(state: ClubState, batch: int) -> ImportUndoPreview:
    changed, undone = plan_undo(state, batch).results, state.standing_imports[batch]
    had = {x.id for x in state.results.values() if x.state != "void" and undone.has(x)}
    gone, possibly_gone = (
        {game.id for game in games if game.state == "void"}
        for games in (changed, plan_undo(state, batch, remove_uncertain=True).results)
    )
    return ImportUndoPreview(
        removed=len(gone),
        reverted=sum(game.replaced != state.results[game.id].replaced for game in changed),
        kept=len(had - possibly_gone),
        uncertain=len(possibly_gone - gone),
    )


def preview_import(history: ParsedHistory, plan: ImportPlan) -> ClubImportPreview:
    sheet = sheet_view(history.file, history.doubt, history.warnings)
    layout = sheet.layouts[0] if sheet.layouts else None
    rows = layout.rows if layout else []
    heading_row = layout.heading_row if layout else 0
    roles = list(enumerate(layout.roles)) if layout else []
    dates = [line.date for line in history.games]
    members = [x.name for x in plan.change.members if x.batch == plan.batch and not x.same_as]
    return ClubImportPreview(
        doubt=sheet.problem,
        headings=next((row.cells for row in rows if row.line == heading_row), []),
        sample=[row.cells for row in rows if row.line > heading_row],
        columns={role: at for at, role in reversed(roles) if role},
        shape=(layout and layout.shape) or "games",
        order=sheet.order,
        new=plan.new,
        known=plan.known,
        corrected=len(plan.corrected),
        corrections=plan.corrected[:MAX_ROW_ERRORS],
        kept=plan.kept[:MAX_ROW_ERRORS],
        similar=plan.similar[:MAX_ROW_ERRORS],
        byes=len(history.byes),
        adds=not history.doubt and plan.change != ClubChange(),
        dates=[min(dates), max(dates)] if dates else [],
        new_members=members[:MAX_ROW_ERRORS],
        fault_count=len(history.file.row_errors),
        faults=sheet.faults,
        warnings=sheet.warnings,
        sheet=sheet,
    )


def store_import(
    change: Callable[[MakeChange], object],
    history: ParsedHistory,
    similar_rows: SimilarRows,
    *,
    skip_bad: bool,
) -> ClubImportPreview:
    """Plan an import, store it atomically by passing it to `change`, and return its summary."""
    if history.doubt:
        raise history.doubt
    done = []

    def make(club: Club) -> ClubChange:
        plan = plan_import(club.state, history, similar_rows)
        if history.faults and not skip_bad:
            count = pluralize(len(history.faults), "row")
            raise InputError(f"{count} cannot be read, so nothing was stored. {history.faults[0]}")
        done.append(preview_import(history, plan).model_copy(update={"batch": plan.batch}))
        return plan.change

    change(make)
    return done[-1]
