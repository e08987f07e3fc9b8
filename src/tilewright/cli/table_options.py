"""The options, such as --tab and --columns, shared by commands that read a spreadsheet."""

import inspect
import re
from collections.abc import Callable, Iterable
from functools import partial, wraps
from typing import Annotated, Any

from typer import Option

from tilewright.cli import output
from tilewright.cli.options import DateOrder, Encoding
from tilewright.errors import MalformedError, quoted
from tilewright.sheets.options import YEARS, LayoutCorrection, LayoutError, ReadOptions, RowShape

Command = Callable[..., None]
_COLUMNS = "Correct what columns hold, by letter or heading, as in rating=C,none=D."
_YEAR = "The earliest date's year, if missing."
_OPTIONS: dict[str, Any] = {
    "encoding": Encoding,
    "tab": Annotated[
        list[str] | None, Option(metavar="NAME", help="Read only this tab. It may be repeated.")
    ],
    "heading_row": Annotated[
        int | None, Option(min=0, metavar="N", help="The row of headings, or 0 if there is none.")
    ],
    "columns": Annotated[str | None, Option(metavar="ROLE=COLUMN,...", help=_COLUMNS)],
    "rows": Annotated[
        RowShape | None, Option(help="Whether a row is a game or one player's side.")
    ],
    "date_order": DateOrder,
    "year": Annotated[int | None, Option(min=YEARS[0], max=YEARS[-1], metavar="YYYY", help=_YEAR)],
    "date": Annotated[str | None, Option(metavar="DATE", help="The date, if the sheet has none.")],
}
PLAYER_OPTIONS = ("encoding", "tab", "heading_row", "columns")
RESULT_OPTIONS = (*PLAYER_OPTIONS, "rows")
DATED_RESULT_OPTIONS = (*RESULT_OPTIONS, "date_order", "year")
_ADVICE = {
    "tab": "Choose the tabs to read with {prefix}tab",
    "columns": "Say what the columns hold with {prefix}columns{lead} {example}",
    "rows": "Say which with {prefix}rows games or {prefix}rows sides",
    "date-order": "Say which with {prefix}date-order dmy, mdy or ymd",
    "year": "Give the year of the earliest date with {prefix}year",
    "date": "Give it with {prefix}date",
}


def reads_tables(*names: str) -> Callable[[Command], Command]:
    """Add these spreadsheet options to a command, which receives them in its `table` argument."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def with_options(**given: Any) -> None:  # noqa: ANN401
            table = read_options(**{name: given.pop(name) for name in names})
            try:
                command(table=table, **given)
            except LayoutError as error:
                if error.setting.replace("-", "_") in names:
                    error.cause += f". {advice_for(error)}"
                raise

        signature = inspect.signature(command)
        own = [parameter for name, parameter in signature.parameters.items() if name != "table"]
        keyword = partial(inspect.Parameter, kind=inspect.Parameter.KEYWORD_ONLY, default=None)
        own += (keyword(name, annotation=_OPTIONS[name]) for name in names)
        with_options.__signature__ = signature.replace(parameters=own)  # type: ignore[attr-defined]
        with_options.__annotations__ = {parameter.name: parameter.annotation for parameter in own}
        return with_options

    return decorate


def advice_for(error: LayoutError, prefix: str = "--") -> str:
    """Name the option that would fix a misread spreadsheet. `prefix` goes before its name."""
    lead = ". A guess, to be checked, is" if error.is_guess else ", in the form"
    return _ADVICE[error.setting].format(prefix=prefix, lead=lead, example=error.example)


def read_options(
    *,
    encoding: str | None = None,
    tab: list[str] | None = None,
    heading_row: int | None = None,
    columns: str | None = None,
    rows: RowShape | None = None,
    date_order: DateOrder = None,
    year: int | None = None,
    date: str | None = None,
) -> ReadOptions:
    correction = LayoutCorrection(tuple(_parse_columns(columns or "")), heading_row=heading_row)
    corrections = () if correction == LayoutCorrection() else (correction,)
    return ReadOptions(encoding, tuple(tab or ()), corrections, rows, date_order, year, date or "")


def report(layout: Iterable[str], warnings: Iterable[str]) -> None:
    """Print how a file was read, and its warnings, on standard error."""
    for line in layout:
        output.notice(line)
    output.warn(warnings)


def _parse_columns(text: str) -> Iterable[tuple[str, str]]:
    for part in filter(str.strip, re.split(r",(?=[^,=]*=)", text)):
        role, _, columns = map(str.strip, part.partition("="))
        if not (role and columns):
            raise MalformedError(f"{quoted(part)} is not a role and a column, as rating=C is")
        is_letters = re.fullmatch(r"[A-Za-z]{1,2}(\+[A-Za-z]{1,2})+", columns)
        yield from ((role, column) for column in (columns.split("+") if is_letters else [columns]))
