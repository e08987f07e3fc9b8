"""Importing a club's spreadsheets, with a preview first."""

from collections import defaultdict
from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from tilewright.club.book import Book, Change
from tilewright.club.files import importing
from tilewright.club.files.games import Shape
from tilewright.club.files.importing import History, Intake
from tilewright.club.pages.parts import Club
from tilewright.errors import InputError
from tilewright.services.shapes import View
from tilewright.sheets.cells import DateOrder
from tilewright.wording import counted

_MOST_LISTED, _SAMPLE_ROWS, _MOST_COLUMNS = 500, 6, 40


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
    found = history.columns[0] if history.columns else history.unread
    rows = found.sheet.rows[found.header :] if found else []
    headings, *sample = [
        [x[:60] for x in cells[:_MOST_COLUMNS]] for _, cells in rows[:_SAMPLE_ROWS]
    ] or [[]]
    dates = [line.date for line in history.games]
    return ImportPreview(
        doubt=str(history.doubt or ""),
        headings=headings,
        sample=sample,
        columns=dict(found.places) if found else {},
        shape=history.shape,
        order=history.order,
        new=intake.new,
        known=intake.known,
        byes=len(history.byes),
        adds=not history.doubt and intake.change != Change(),
        dates=[min(dates), max(dates)] if dates else [],
        new_members=[x.name for x in intake.change.members if x.batch == intake.batch][
            :_MOST_LISTED
        ],
        fault_count=len(history.faults),
        faults=history.faults[:_MOST_LISTED],
        warnings=history.warnings[:_MOST_LISTED],
    )


def take_in(
    change: Callable[[Callable[[Club], Change]], object], history: History, *, skip_bad: bool
) -> ImportPreview:
    """All of it or none."""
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
