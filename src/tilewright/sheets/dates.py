"""Parses dates, however they were typed. The whole column decides whether day or month is first."""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from tilewright.errors import MalformedError, quoted
from tilewright.sheets.options import YEARS, DateOrder, LayoutError

_SERIAL_DAY_ZERO = datetime.date(1899, 12, 30)  # spreadsheets count days from here
_DAY_OR_MONTH_FIRST: tuple[DateOrder, ...] = ("dmy", "mdy")
_HALF_A_YEAR = datetime.timedelta(183)
_MAX_BREAK = datetime.timedelta(60)  # within a season
_TIME = re.compile(
    r"(?:(?<=\d)T|\bat |@ ?|\b)"
    r"(?:\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\b\.?)?"
    r"|(?:(?<![-/\d])\d\d?(?:\.\d\d)?[-–])?\d\d?(?:\.\d\d)? ?[ap]\.?m\b\.?)"
    r"(?: ?(?:Z\b|(?-i:[A-Z]{1,4}T\b|UTC))?(?:[+-]\d\d?(?::?\d\d)?)?)(?: ?\(.*\))?",
    re.IGNORECASE,
)
_TIME_WITH_A_DOT = re.compile(r"(?<=[a-zA-Z\d,]) +(at )?\d\d?[.h]\d\d *$")  # after a month in words
_WEEKDAY_OR_REMARK = re.compile(
    r"(?i)\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b"
    r"|^w/[ce]|^week \d+\W+(?=.)|\(.*\)"
)
_NUMERIC_DATE = re.compile(r"(\d{1,4})[-/. ] ?(\d{1,2})(?:[-/. ] ?(\d{1,4}))?")
# Of a span, such as July 20-24, 2024, only the first day is kept.
_REST_OF_SPAN = re.compile(
    r"(?i)(?:(?<=\d)|(?<=\d(?:st|nd|rd|th)))(?: ?[-–/&] ?\d\d?(?:st|nd|rd|th)?(?=,? [a-z\d]{3})"
    r"| ?(?:[-–]|to) ?[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?(?=,? \d{4}))"
    r"|(?<=[a-z]) (?:[-–]|to) \d\d? [a-z]{3,9}(?=,? \d{4})"
)


class _DateParts(NamedTuple):
    year: int | None
    month: int
    day: int


@lru_cache(maxsize=1024)
def strip_time(cell: str) -> str:
    """Remove the time, the weekday and any remark, so that all the cells of one day are equal."""
    return _strip_remarks(_TIME.sub(" ", cell[:80]))


def is_date(cell: str) -> bool:
    """Say whether a cell has a day and a month, in either order."""
    text = strip_time(cell)
    return bool(_to_parts(text, "dmy") or _to_parts(text, "mdy"))


def lacks_year(cell: str) -> bool:
    readings = (_to_parts(strip_time(cell), order) for order in _DAY_OR_MONTH_FIRST)
    return any(parts and not parts.year for parts in readings)


def depends_on_order(cell: str) -> bool:
    """Say whether a date needs the day/month order to be known: like 4/3/2031, not 2031-03-04."""
    return bool((found := _NUMERIC_DATE.fullmatch(cell)) and len(found[1]) < 3)


def parse_date(cell: str, order: DateOrder = "dmy") -> datetime.date:
    parts = _to_parts(strip_time(cell), order)
    if parts is None or parts.year is None:
        raise MalformedError(f"{quoted(cell)} is not a date{' with a year' if parts else ''}")
    return datetime.date(parts.year, parts.month, parts.day)


def parse_game_date(cell: str, order: DateOrder) -> str:
    """Parse a game's date into ISO form, refusing an impossible year."""
    date = parse_date(cell, order)
    if date.year not in YEARS:
        raise MalformedError(f"{quoted(cell)} is in the year {date.year}")
    return date.isoformat()


def detect_date_order(
    cells: Iterable[tuple[int, str]], chosen: DateOrder | None = None
) -> DateOrder:
    """Work out from a column's (line, cell) pairs whether the day or the month comes first.

    The user's `chosen` order wins. If the column leaves the order open, raise `LayoutError`.
    """
    if chosen:
        return chosen
    lines: dict[str, int] = {}
    for line, cell in cells:
        lines.setdefault(strip_time(cell), line)
    proof: dict[DateOrder, str] = {}
    doubt = None
    for text in lines:
        if depends_on_order(text):
            orders = [order for order in _DAY_OR_MONTH_FIRST if _to_parts(text, order)]
            if len(orders) == 1:
                proof.setdefault(orders[0], text)
            elif orders and _to_parts(text, "dmy") != _to_parts(text, "mdy"):
                doubt = doubt or text
    if len(proof) == 2:
        cause = (
            f"{quoted(proof['dmy'])} has the day first, but {quoted(proof['mdy'])} on line "
            f"{lines[proof['mdy']]} has the month first"
        )
        raise LayoutError(cause, "date-order", line=lines[proof["dmy"]])
    if doubt and not proof:
        cause = f"{quoted(doubt)} could have the day or the month first, unlike 2031-03-14"
        raise LayoutError(cause, "date-order", line=lines[doubt])
    order: DateOrder = "mdy" if "mdy" in proof else "dmy"
    _check_year_is_last(lines, order)
    for old, new in find_swapped_dates(lines, order).items():
        cause = f"{old} could be {new}, if the spreadsheet swapped the day and the month as typed"
        raise LayoutError(cause, "date-order", line=lines[old])
    return order


def fill_in_years(
    cells: Sequence[tuple[int, str]], order: DateOrder, first_year: int | None
) -> list[str]:
    """Add a year to each date that lacks one, and leave the other cells as they are.

    If some dates have years, each other date gets the year that puts it nearest to the date above.
    If none has, the earliest date is in `first_year`, and a season may run into the next year.
    """
    found = [text for _, text in cells]
    parsed = (_to_parts(strip_time(text), order) for text in found)
    dates = {index: parts for index, parts in enumerate(parsed) if parts}
    if not (yearless := [index for index, parts in dates.items() if not parts.year]):
        return found
    if len(yearless) < len(dates):
        first = next(parts for parts in dates.values() if parts.year)
        years = _years_in_sequence([first, *dates.values()], (-1, 1))[1:]
    elif first_year is None:
        line, text = cells[yearless[0]]
        raise LayoutError(f"the date {quoted(text)} has no year", "year", line=line)
    else:
        years = _relative_years(list(dates.values()))
        shift = first_year - min(years)
        years = [year + shift for year in years]
    for (index, parts), year in zip(dates.items(), years, strict=True):
        found[index] = found[index] if parts.year else f"{year}-{parts.month:02}-{parts.day:02}"
    return found


def _relative_years(dates: list[_DateParts]) -> list[int]:
    """Return a year offset for each yearless date, such as 0 for December and 1 for January.

    Dates in sequence may cross several new years. Unordered dates are taken to be one season.
    """
    days = [_in_leap_year(parts) for parts, _ in groupby(dates)]
    gaps = [later - day for day, later in pairwise(days)]
    rising = {gap.days > 0 for gap in gaps if abs(gap) <= _HALF_A_YEAR}
    if len(rising) < 2 and len(set(days)) > 0.8 * len(days):
        return _years_in_sequence(dates, (-1,) if False in rising else (1,))
    days = sorted(set(days))
    longest, start = max((later - day, later) for day, later in pairwise(days))
    over_new_year = days[0].replace(year=2004) - days[-1] - datetime.timedelta(3 * 365)
    is_split = longest > max(over_new_year, _MAX_BREAK)
    return [int(is_split and _in_leap_year(date) < start) for date in dates]


def _years_in_sequence(dates: list[_DateParts], steps: tuple[int, ...]) -> list[int]:
    """Give each yearless date the year of the date before, changing year at a jump of six months.

    `steps` lists the changes of year that are allowed: 1, -1 or both.
    """
    years = [dates[0].year or 0]
    for previous, date in pairwise(dates):
        gap = _in_leap_year(date) - _in_leap_year(previous)
        step = 1 if gap < -_HALF_A_YEAR else -1 if gap > _HALF_A_YEAR else 0
        years.append(date.year or years[-1] + (step if step in steps else 0))
    return years


def _in_leap_year(parts: _DateParts) -> datetime.date:
    return datetime.date(2000, parts.month, parts.day)


def _check_year_is_last(lines: dict[str, int], order: DateOrder) -> None:
    """Raise `LayoutError` if dates such as 24-03-12 lie closer together when read year first."""
    short = [text for text in lines if re.fullmatch(r"\d\d\D+\d\d?\D+\d\d", text)]
    spans = []
    for candidate in (order, "ymd"):
        try:
            days = [parse_date(text, candidate) for text in short]
        except MalformedError:
            return
        spans.append(max(days) - min(days) if days else datetime.timedelta())
    if spans[1] < spans[0] or (spans[1] == spans[0] and any("-" in text for text in short)):
        cause = f"{quoted(short[0])} could have the year first or last"
        raise LayoutError(cause, "date-order", line=lines[short[0]])


def find_swapped_dates(cells: Iterable[str], order: DateOrder) -> dict[str, str]:
    """Find dates whose day and month a spreadsheet swapped, and map each to the intended date.

    An American spreadsheet converts 4/3 to 3 April, but leaves 18/3 as text. Such dates are
    reported only if swapping them back puts the whole column in order.
    """
    texts = [x for x in dict.fromkeys(cells) if (parts := _to_parts(x, order)) and parts.year]
    days = [parse_date(text, order) for text in texts]
    converted = {date for date, text in zip(days, texts, strict=True) if text == str(date)}
    if len(converted) == len(days) or any((x.day > 12) == (x in converted) for x in days):
        return {}
    meant = [x.replace(month=x.day, day=x.month) if x in converted else x for x in days]
    if sorted(meant) != meant or sorted(days) == days:
        return {}
    return {str(old): str(new) for old, new in zip(days, meant, strict=True) if old != new}


@lru_cache(maxsize=16384)
def _strip_remarks(text: str) -> str:
    if re.search("[A-Za-z]{3}", text := _WEEKDAY_OR_REMARK.sub(" ", text)):
        text = _TIME_WITH_A_DOT.sub("", text)
    return " ".join(text.split()).strip("'()., ")


@lru_cache(maxsize=16384)
def _to_parts(text: str, order: DateOrder) -> _DateParts | None:
    with suppress(ValueError, OverflowError):
        if re.fullmatch(r"[1-9]\d{4}([.,]\d+)?", text):
            date = _SERIAL_DAY_ZERO + datetime.timedelta(int(text[:5]))
            return _DateParts(date.year, date.month, date.day)
        if re.fullmatch(r"\d{8}", text):
            return _DateParts(*datetime.date.fromisoformat(text).timetuple()[:3])
        if found := _NUMERIC_DATE.fullmatch(text):
            return _parse_numeric([figure for figure in found.groups() if figure], order)
        if re.search(r"\d", text) and re.search("[A-Za-z]{3}", text):
            return _parse_with_month_name(_REST_OF_SPAN.sub("", re.sub(", ?", ", ", text)), order)
    return None


def _parse_numeric(figures: list[str], order: str) -> _DateParts:
    if len(figures) == 2:
        order = order.replace("y", "")
    elif len(figures[0]) == 4:
        order = "ymd"
    named = dict(zip(order, figures, strict=True))
    year = int(named["y"]) if "y" in named else None
    if year is not None and len(named["y"]) <= 2:
        year += 1900 if year > 68 else 2000
    date = datetime.date(2000 if year is None else year, int(named["m"]), int(named["d"]))
    return _DateParts(year, date.month, date.day)


def _parse_with_month_name(text: str, order: DateOrder) -> _DateParts | None:
    """Parse a date such as "4 March" with dateutil.

    dateutil takes missing parts from a default, so two different defaults reveal which are missing.
    """
    from dateutil import parser

    try:
        first, second = (
            parser.parse(text, default=default, yearfirst=order == "ymd", ignoretz=True)
            for default in (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2))
        )
    except (ValueError, ArithmeticError):
        return None
    if (first.month, first.day) != (second.month, second.day):
        return None
    if first.year == second.year and not re.search(rf"{first.year % 100:02}(?![\d.:]\d)", text):
        return None  # dateutil has taken some other number for the year
    return _DateParts(first.year if first.year == second.year else None, first.month, first.day)
