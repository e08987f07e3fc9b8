"""Importing a club's spreadsheets, with a preview first."""

from collections import defaultdict
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from tilewright.club.files import importer, undo
from tilewright.club.files.importer import ImportPlan
from tilewright.club.files.matching import SimilarRows
from tilewright.club.files.reader import ParsedHistory
from tilewright.club.models import ClubChange, ClubState
from tilewright.club.pages.common import Club
from tilewright.errors import InputError
from tilewright.sheets.options import DateOrder, RowShape
from tilewright.site.core.schemas import View
from tilewright.site.core.sheet_schemas import MAX_ROW_ERRORS, SheetView, sheet_view
from tilewright.wording import pluralize


class ClubImportPreview(View):
    """Until there is no `doubt`, nothing else could be read."""

    doubt: str
    headings: list[str]
    sample: Annotated[list[list[str]], Field(description="The first rows, as they are.")]
    columns: Annotated[dict[str, int], Field(description="What each holds, counted from 0.")]
    shape: RowShape
    order: DateOrder | None
    new: int
    known: Annotated[int, Field(description="Games that the club has already.")]
    corrected: Annotated[int, Field(description="Those of them that the sheet corrects.")]
    corrections: Annotated[list[str], Field(description="The first 500 of those, in words.")]
    kept: Annotated[list[str], Field(description="Where it differs from what a person entered.")]
    similar: Annotated[
        list[str], Field(description="New games that may instead be corrections of the club's.")
    ]
    byes: int
    adds: Annotated[bool, Field(description="Whether storing it changes anything.")]
    dates: Annotated[list[str], Field(description="The first and the last.")]
    new_members: list[str]
    fault_count: int
    faults: Annotated[list[str], Field(description="The first 500 rows that cannot be read.")]
    warnings: list[str]
    sheet: SheetView
    batch: Annotated[int | None, Field(description="Once it is stored: what undoes it.")] = None


class ClubImportView(View):
    batch: int
    games: Annotated[int, Field(description="Those that it added.")]
    known: Annotated[int, Field(description="Those that the club had already.")]
    first: Annotated[str, Field(description="A date; empty if it had no game.")]
    last: str


class ImportUndoPreview(View):
    """What undoing an import would do."""

    removed: Annotated[int, Field(description="Games that only this import has.")]
    reverted: Annotated[int, Field(description="Games whose corrections it takes back.")]
    kept: Annotated[int, Field(description="Games that were edited, or that others have too.")]
    uncertain: Annotated[
        int,
        Field(description="Games that a later import by 0.1.0 may have had. `kept` omits them."),
    ]


def list_imports(book: ClubState) -> list[ClubImportView]:
    """List the imports that can be undone, the latest first."""
    added, found = defaultdict(list), []
    for game in book.results.values():
        if game.state != "void":
            added[game.batch].append(game.date)
    for batch, one in book.standing_imports.items():
        dates = [*added[batch], *one.dates]
        first, last = min(dates, default=""), max(dates, default="")
        counts = {"games": len(added[batch]), "known": one.known}
        found.append(ClubImportView(batch=batch, first=first, last=last, **counts))
    return found


def preview_undo(book: ClubState, batch: int) -> ImportUndoPreview:
    changed, undone = undo.plan_undo(book, batch).results, book.standing_imports[batch]
    had = {x.id for x in book.results.values() if x.state != "void" and undone.has(x)}
    gone, at_most = (
        {game.id for game in games if game.state == "void"}
        for games in (changed, undo.plan_undo(book, batch, remove_uncertain=True).results)
    )
    return ImportUndoPreview(
        removed=len(gone),
        reverted=sum(game.replaced != book.results[game.id].replaced for game in changed),
        kept=len(had - at_most),
        uncertain=len(at_most - gone),
    )


def preview_import(history: ParsedHistory, intake: ImportPlan) -> ClubImportPreview:
    sheet = sheet_view(history.file, history.doubt, history.warnings)
    layout = sheet.layouts[0] if sheet.layouts else None
    rows = layout.rows if layout else []
    heading_row = layout.heading_row if layout else 0
    roles = list(enumerate(layout.roles)) if layout else []
    dates = [line.date for line in history.games]
    members = [x.name for x in intake.change.members if x.batch == intake.batch and not x.same_as]
    return ClubImportPreview(
        doubt=sheet.problem,
        headings=next((row.cells for row in rows if row.line == heading_row), []),
        sample=[row.cells for row in rows if row.line > heading_row],
        columns={role: at for at, role in reversed(roles) if role},
        shape=(layout and layout.shape) or "games",
        order=sheet.order,
        new=intake.new,
        known=intake.known,
        corrected=len(intake.corrected),
        corrections=intake.corrected[:MAX_ROW_ERRORS],
        kept=intake.kept[:MAX_ROW_ERRORS],
        similar=intake.similar[:MAX_ROW_ERRORS],
        byes=len(history.byes),
        adds=not history.doubt and intake.change != ClubChange(),
        dates=[min(dates), max(dates)] if dates else [],
        new_members=members[:MAX_ROW_ERRORS],
        fault_count=len(history.file.row_errors),
        faults=sheet.faults,
        warnings=sheet.warnings,
        sheet=sheet,
    )


def store_import(
    change: Callable[[Callable[[Club], ClubChange]], object],
    history: ParsedHistory,
    *,
    skip_bad: bool,
    similar_rows: SimilarRows = "auto",
) -> ClubImportPreview:
    """Import a sheet's games in one transaction."""
    if history.doubt:
        raise history.doubt
    done = []

    def make(club: Club) -> ClubChange:
        intake = importer.plan_import(club.book, history, similar_rows)
        if history.faults and not skip_bad:
            count = pluralize(len(history.faults), "row")
            raise InputError(f"{count} cannot be read, so nothing was stored. {history.faults[0]}")
        done.append(preview_import(history, intake).model_copy(update={"batch": intake.batch}))
        return intake.change

    change(make)
    return done[-1]
