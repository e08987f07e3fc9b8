"""Importing a club's spreadsheets, with a preview first."""

from collections import defaultdict
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from tilewright.club.book import Book, Change
from tilewright.club.files import importing
from tilewright.club.files.history import History
from tilewright.club.files.importing import Intake
from tilewright.club.pages.parts import Club
from tilewright.errors import InputError
from tilewright.services.shapes import View
from tilewright.services.sheet_views import MOST_LISTED, SheetView, sheet_view
from tilewright.sheets.options import DateOrder, Shape
from tilewright.wording import counted


class ImportPreview(View):
    """Until there is no `doubt`, nothing else could be read."""

    doubt: str
    headings: list[str]
    sample: Annotated[list[list[str]], Field(description="The first rows, as they are.")]
    columns: Annotated[dict[str, int], Field(description="What each holds, counted from 0.")]
    shape: Shape
    order: DateOrder | None
    new: int
    known: Annotated[int, Field(description="Games that the club has already.")]
    byes: int
    adds: Annotated[bool, Field(description="Whether storing it changes anything.")]
    dates: Annotated[list[str], Field(description="The first and the last.")]
    new_members: list[str]
    fault_count: int
    faults: Annotated[list[str], Field(description="The first 500 rows that cannot be read.")]
    warnings: list[str]
    sheet: SheetView
    batch: Annotated[int | None, Field(description="Once it is stored: what undoes it.")] = None


class ClubImport(View):
    batch: int
    games: int
    first: str
    last: str


def imports(book: Book) -> list[ClubImport]:
    """The latest first."""
    dates = defaultdict(list)
    for game in book.results.values():
        if game.batch and game.state != "void":
            dates[game.batch].append(game.date)
    return [
        ClubImport(batch=batch, games=len(own), first=min(own), last=max(own))
        for batch, own in sorted(dates.items(), reverse=True)
    ]


def preview(history: History, intake: Intake) -> ImportPreview:
    sheet = sheet_view(history.file, history.doubt, history.warnings)
    layout = sheet.layouts[0] if sheet.layouts else None
    rows = layout.rows if layout else []
    heading_row = layout.heading_row if layout else 0
    roles = list(enumerate(layout.roles)) if layout else []
    dates = [line.date for line in history.games]
    members = [x.name for x in intake.change.members if x.batch == intake.batch]
    return ImportPreview(
        doubt=sheet.problem,
        headings=next((row.cells for row in rows if row.line == heading_row), []),
        sample=[row.cells for row in rows if row.line > heading_row],
        columns={role: at for at, role in reversed(roles) if role},
        shape=(layout and layout.shape) or "games",
        order=sheet.order,
        new=intake.new,
        known=intake.known,
        byes=len(history.byes),
        adds=not history.doubt and intake.change != Change(),
        dates=[min(dates), max(dates)] if dates else [],
        new_members=members[:MOST_LISTED],
        fault_count=len(history.file.faults),
        faults=sheet.faults,
        warnings=sheet.warnings,
        sheet=sheet,
    )


def take_in(
    change: Callable[[Callable[[Club], Change]], object], history: History, *, skip_bad: bool
) -> ImportPreview:
    """Import a sheet's games in one transaction."""
    if history.doubt:
        raise history.doubt
    done = []

    def make(club: Club) -> Change:
        intake = importing.absorb(club.book, history)
        if history.faults and not skip_bad:
            count = counted(len(history.faults), "row")
            raise InputError(f"{count} cannot be read, so nothing was stored. {history.faults[0]}")
        done.append(preview(history, intake).model_copy(update={"batch": intake.batch}))
        return intake.change

    change(make)
    return done[-1]
