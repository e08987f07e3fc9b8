"""The query parameters, such as `tab` and `columns`, shared by routes that take a spreadsheet."""

import datetime
from typing import Annotated

from fastapi import Depends, Query
from pydantic import Field, TypeAdapter, ValidationError

from tilewright.errors import MalformedError, quoted
from tilewright.sheets.options import YEARS, DateOrder, LayoutCorrection, ReadOptions, RowShape
from tilewright.sheets.sheet import MAX_COLUMNS, MAX_TABS
from tilewright.site.core.schemas import RequestModel

_COLUMNS = "The role of every column that is used, counted from 0, as date:0,first:1."
_YEAR = "The earliest date's year, if missing."
_LAYOUTS = (
    'Corrections for several tabs, in JSON: [{"tab": "Spring", "heading_row": 2, "roles": '
    '["date", "", "first"]}]. Either of the last two may be left out.'
)
EncodingQuery = Annotated[
    str | None, Query(max_length=40, description="A text file's encoding, such as cp1250.")
]
FileNameQuery = Annotated[str, Query(max_length=255, description="The file's name, for messages.")]


class _TabLayout(RequestModel):
    tab: str
    heading_row: Annotated[int | None, Field(ge=0)] = None
    roles: Annotated[list[str] | None, Field(max_length=MAX_COLUMNS)] = None


async def _read_options(
    encoding: EncodingQuery = None,
    tab: Annotated[list[str], Query(max_length=MAX_TABS, description="The tabs to read.")] = [],  # noqa: B006
    columns: Annotated[str | None, Query(max_length=2000, description=_COLUMNS)] = None,
    layouts: Annotated[str | None, Query(max_length=20_000, description=_LAYOUTS)] = None,
    shape: RowShape | None = None,
    order: DateOrder | None = None,
    year: Annotated[int | None, Query(ge=YEARS[0], le=YEARS[-1], description=_YEAR)] = None,
    date: Annotated[datetime.date | None, Query(description="Used if there are no dates.")] = None,
) -> ReadOptions:
    corrections = [] if columns is None else [_from_columns(columns)]
    corrections += _from_layouts(layouts) if layouts else []
    return ReadOptions(
        encoding or None, tuple(tab), tuple(corrections), shape, order, year, str(date or "")
    )


SheetOptions = Annotated[ReadOptions, Depends(_read_options)]


def _from_columns(text: str) -> LayoutCorrection:
    columns = []
    for part in filter(None, text.split(",")):
        role, _, col = part.partition(":")
        if not (col.isascii() and col.isdecimal() and len(col) < 4):
            raise MalformedError(f"{quoted(part)} is not a role and a column, as first:1 is")
        columns.append((role, int(col)))
    return LayoutCorrection(tuple(columns), complete=True)


def _from_layouts(text: str) -> list[LayoutCorrection]:
    try:
        given = TypeAdapter(Annotated[list[_TabLayout], Field(max_length=20)]).validate_json(text)
    except ValidationError as error:
        raise MalformedError(f"the layouts cannot be read: {error.errors()[0]['msg']}") from None
    return [
        LayoutCorrection(
            tuple((role, col) for col, role in enumerate(layout.roles or ())),
            complete=layout.roles is not None,
            heading_row=layout.heading_row,
            tab=layout.tab,
        )
        for layout in given
    ]
