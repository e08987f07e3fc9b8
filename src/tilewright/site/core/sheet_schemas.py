"""The API's description of how a spreadsheet was read, shown before anything is stored."""

from typing import Annotated

from pydantic import Field

from tilewright.errors import InputError
from tilewright.sheets.layout import SheetLayout, TableKind
from tilewright.sheets.options import YEARS, DateOrder, LayoutError, OptionName, RowShape
from tilewright.sheets.spreadsheet import Spreadsheet
from tilewright.site.core.schemas import View

MAX_ROW_ERRORS = 500
_ROWS_ABOVE, _ROWS_BELOW, _MAX_COLUMNS, _MAX_LAYOUTS, _MAX_CELL_LENGTH = 3, 5, 60, 6, 60


class TabView(View):
    name: str
    read: bool


class SampleRow(View):
    line: int
    cells: list[str]


class SheetLayoutView(View):
    """The layout of one tab, and of any others that have the same headings."""

    tabs: list[str]
    heading_row: Annotated[int, Field(description="Counted from 1, or 0 if there is none.")]
    rows: Annotated[list[SampleRow], Field(description="The headings, and the rows around them.")]
    roles: Annotated[list[str], Field(description="What each column holds; empty if unused.")]
    choices: Annotated[dict[str, str], Field(description="Each possible role, with its name.")]
    in_doubt: Annotated[list[int], Field(description="The columns that a question is about.")]
    shape: Annotated[RowShape | None, Field(description="What a row of results holds, if known.")]


class SheetView(View):
    problem: Annotated[str, Field(description="Why the file cannot be stored; empty if it can.")]
    asks: Annotated[OptionName | None, Field(description="The option that would solve it.")]
    is_text: Annotated[bool, Field(description="Whether an encoding may be chosen.")]
    tabs: list[TabView]
    layouts: list[SheetLayoutView]
    order: DateOrder | None
    years: Annotated[tuple[int, int], Field(description="The first and last year allowed.")]
    summary: Annotated[list[str], Field(description="The layouts, in words.")]
    examples: Annotated[list[str], Field(description="The first games or players, as read.")]
    faults: Annotated[list[str], Field(description="The first 500 rows that cannot be read.")]
    warnings: list[str]


def sheet_view(
    file: Spreadsheet | None, problem: InputError | None, warnings: list[str]
) -> SheetView:
    """Describe how a file was read. `file` is None if it could not be opened as a spreadsheet."""
    file = file or Spreadsheet([])
    alike: dict[object, list[tuple[TableKind, SheetLayout]]] = {}
    for kind, layout in file.layouts:
        alike.setdefault((kind.name, *layout.headings, *layout.roles), []).append((kind, layout))
    groups = sorted(alike.values(), key=lambda group: bool(group[0][1].row_description))
    faults = file.sorted_row_errors()[:MAX_ROW_ERRORS]
    tabs = [sheet.name for sheet in file.all_sheets] if len(file.all_sheets) > 1 else []
    return SheetView(
        problem=str(problem or ""),
        asks=problem.setting if isinstance(problem, LayoutError) else None,
        is_text=not file.all_sheets or any(sheet.text for sheet in file.all_sheets),
        tabs=[TabView(name=name, read=name not in file.unused_tabs) for name in tabs],
        layouts=list(map(_layout_view, groups[:_MAX_LAYOUTS])),
        order=file.order,
        years=(YEARS[0], YEARS[-1]),
        summary=file.summary(),
        examples=[] if problem else file.examples,
        faults=[f"{place}: {cause}" for place, cause in faults],
        warnings=warnings,
    )


def _layout_view(group: list[tuple[TableKind, SheetLayout]]) -> SheetLayoutView:
    kind, layout = group[0]
    rows = layout.sheet.rows[max(layout.start - _ROWS_ABOVE, 0) : layout.start + _ROWS_BELOW]
    width = max(min(len(layout.roles), _MAX_COLUMNS), max(layout.assigned_roles(), default=0) + 1)
    return SheetLayoutView(
        tabs=[alike.sheet.name for _, alike in group],
        heading_row=layout.heading_row,
        rows=[
            SampleRow(line=line, cells=[cell[:_MAX_CELL_LENGTH] for cell in cells[:width]])
            for line, cells in rows
        ],
        roles=layout.roles[:width],
        choices=dict(kind.roles),
        in_doubt=sorted(layout.doubts[0][0]) if layout.doubts else [],
        shape=layout.shape if layout.row_description and kind.name == "results" else None,
    )
