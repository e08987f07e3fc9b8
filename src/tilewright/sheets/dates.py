"""Dates, however they were typed. What one cell leaves open is settled by its whole column."""

import datetime
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from tilewright.errors import MalformedError, quoted
from tilewright.sheets.options import DateOrder, LayoutError

FIRST_YEAR, LAST_YEAR = 1948, 2200
_SERIAL_DAY_ZERO = datetime.date(1899, 12, 30)  # spreadsheets count days from here
_DAY_OR_MONTH_FIRST: tuple[DateOrder, ...] = ("dmy", "mdy")
_HALF_A_YEAR = datetime.timedelta(183)
_LONGEST_BREAK = datetime.timedelta(60)  # within a season
_TIME = re.compile(
    r"(?:(?<=\d)T|\bat |@ ?|\b)"
    r"(?:\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]\.?m\b\.?)?"
    r"|(?:(?<![-/\d])\d\d?(?:\.\d\d)?[-–])?\d\d?(?:\.\d\d)? ?[ap]\.?m\b\.?)"
    r"(?: ?(?:Z\b|(?-i:[A-Z]{1,4}T\b|UTC))?(?:[+-]\d\d?(?::?\d\d)?)?)(?: ?\(.*\))?",
    re.IGNORECASE,
)
_TIME_WITH_A_DOT = re.compile(r"(?<=[a-zA-Z\d,]) +(at )?\d\d?[.h]\d\d *$")  # after a month in words
_ASIDE = re.compile(
    r"(?i)\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b"
    r"|^w/[ce]|^week \d+\W+(?=.)|\(.*\)"
)
_IN_FIGURES = re.compile(r"(\d{1,4})[-/. ] ?(\d{1,2})(?:[-/. ] ?(\d{1,4}))?")
# Of a span, such as July 20-24, 2024, only the first day is kept.
_REST_OF_SPAN = re.compile(
    r"(?i)(?:(?<=\d)|(?<=\d(?:st|nd|rd|th)))(?: ?[-–/&] ?\d\d?(?:st|nd|rd|th)?(?=,? [a-z\d]{3})"
    r"| ?(?:[-–]|to) ?[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?(?=,? \d{4}))"
    r"|(?<=[a-z]) (?:[-–]|to) \d\d? [a-z]{3,9}(?=,? \d{4})"
)


class _Parts(NamedTuple):
    year: int | None
    month: int
    day: int


@lru_cache(maxsize=1024)
def without_time(cell: str) -> str:
    """Leave only the date, so that all the cells of one day are alike."""
    return _without_asides(_TIME.sub(" ", cell[:80]))


def is_date(cell: str) -> bool:
    """Say whether a cell has a day and a month, in either order."""
    text = without_time(cell)
    return bool(_parts(text, "dmy") or _parts(text, "mdy"))


def lacks_year(cell: str) -> bool:
    text = without_time(cell)
    return any((parts := _parts(text, order)) and not parts.year for order in _DAY_OR_MONTH_FIRST)


def has_order(cell: str) -> bool:
    """Say whether a date is written so that the order of its figures matters."""
    return bool((found := _IN_FIGURES.fullmatch(cell)) and len(found[1]) < 3)


def day(cell: str, order: DateOrder = "dmy") -> datetime.date:
    parts = _parts(without_time(cell), order)
    if parts is None or parts.year is None:
        raise MalformedError(f"{quoted(cell)} is not a date{' with a year' if parts else ''}")
    return datetime.date(parts.year, parts.month, parts.day)


def iso_date(cell: str, order: DateOrder) -> str:
    """Read the date of a game, which must be one on which Scrabble could have been played."""
    date = day(cell, order)
    if not FIRST_YEAR <= date.year <= LAST_YEAR:
        raise MalformedError(f"{quoted(cell)} is in the year {date.year}")
    return date.isoformat()


def date_order(cells: Iterable[tuple[int, str]], chosen: DateOrder | None = None) -> DateOrder:
    """Work out from a column of lines and cells whether the day or the month comes first."""
    if chosen:
        return chosen
    lines: dict[str, int] = {}
    for line, cell in cells:
        lines.setdefault(without_time(cell), line)
    proof: dict[DateOrder, str] = {}
    doubt = None
    for text in lines:
        if has_order(text):
            orders = [order for order in _DAY_OR_MONTH_FIRST if _parts(text, order)]
            if len(orders) == 1:
                proof.setdefault(orders[0], text)
            elif orders and _parts(text, "dmy") != _parts(text, "mdy"):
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
    for old, new in turned_dates(((line, text) for text, line in lines.items()), order).items():
        cause = f"{old} could be {new}, if the spreadsheet swapped the day and the month as typed"
        raise LayoutError(cause, "date-order", line=lines[old])
    return order


def with_years(
    cells: Sequence[tuple[int, str]], order: DateOrder, first_year: int | None
) -> list[str]:
    """Give a year to each date that has none, and leave the other cells as they are.

    Among dates that have years, it is the year that puts it nearest to the one above. If none
    has, the earliest is in `first_year`, and a season may run on into the next year.
    """
    found = [text for _, text in cells]
    dates = {
        at: parts for at, text in enumerate(found) if (parts := _parts(without_time(text), order))
    }
    if not (bare := [at for at, parts in dates.items() if not parts.year]):
        return found
    if len(bare) < len(dates):
        first = next(parts for parts in dates.values() if parts.year)
        years = _years_in_sequence([first, *dates.values()], (-1, 1))[1:]
    elif first_year is None:
        line, text = cells[bare[0]]
        raise LayoutError(f"the date {quoted(text)} has no year", "year", line=line)
    else:
        years = _relative_years(list(dates.values()))
        shift = first_year - min(years)
        years = [year + shift for year in years]
    for (at, parts), year in zip(dates.items(), years, strict=True):
        found[at] = found[at] if parts.year else f"{year}-{parts.month:02}-{parts.day:02}"
    return found


def _relative_years(dates: list[_Parts]) -> list[int]:
    """Count the new years in dates that are in sequence. Any others are taken for one season."""
    days = [_in_a_leap_year(one) for one, _ in groupby(dates)]
    gaps = [later - day for day, later in pairwise(days)]
    rising = {gap.days > 0 for gap in gaps if abs(gap) <= _HALF_A_YEAR}
    if len(rising) < 2 and len(set(days)) > 0.8 * len(days):
        return _years_in_sequence(dates, (-1,) if False in rising else (1,))
    days = sorted(set(days))
    longest, start = max((later - day, later) for day, later in pairwise(days))
    over_new_year = days[0].replace(year=2004) - days[-1] - datetime.timedelta(3 * 365)
    is_split = longest > max(over_new_year, _LONGEST_BREAK)
    return [int(is_split and _in_a_leap_year(one) < start) for one in dates]


def _years_in_sequence(dates: list[_Parts], steps: tuple[int, ...]) -> list[int]:
    """Move the year by one of `steps` wherever that brings a date nearer to the one before."""
    years = [dates[0].year or 0]
    for previous, one in pairwise(dates):
        gap = _in_a_leap_year(one) - _in_a_leap_year(previous)
        step = 1 if gap < -_HALF_A_YEAR else -1 if gap > _HALF_A_YEAR else 0
        years.append(one.year or years[-1] + (step if step in steps else 0))
    return years


def _in_a_leap_year(parts: _Parts) -> datetime.date:
    return datetime.date(2000, parts.month, parts.day)


def _check_year_is_last(lines: dict[str, int], order: DateOrder) -> None:
    """Ask about dates such as 24-03-12 that lie closer together with the year first."""
    short = [text for text in lines if re.fullmatch(r"\d\d\D+\d\d?\D+\d\d", text)]
    spans = []
    for one in (order, "ymd"):
        try:
            days = [day(text, one) for text in short]
        except MalformedError:
            return
        spans.append(max(days) - min(days) if days else datetime.timedelta())
    if spans[1] < spans[0] or (spans[1] == spans[0] and any("-" in text for text in short)):
        cause = f"{quoted(short[0])} could have the year first or last"
        raise LayoutError(cause, "date-order", line=lines[short[0]])


def turned_dates(cells: Iterable[tuple[int, str]], order: DateOrder) -> dict[str, str]:
    """Find where a spreadsheet took 4/3 for April, but could only leave 18/3 as text.

    Return each such date with what was meant, if that alone puts the column in sequence.
    """
    texts = [
        x for x in dict.fromkeys(text for _, text in cells) if (y := _parts(x, order)) and y.year
    ]
    days = [day(text, order) for text in texts]
    converted = {one for one, text in zip(days, texts, strict=True) if text == str(one)}
    if len(converted) == len(days) or any((x.day > 12) == (x in converted) for x in days):
        return {}
    meant = [x.replace(month=x.day, day=x.month) if x in converted else x for x in days]
    if sorted(meant) != meant or sorted(days) == days:
        return {}
    return {str(old): str(new) for old, new in zip(days, meant, strict=True) if old != new}


@lru_cache(maxsize=16384)
def _without_asides(text: str) -> str:
    if re.search("[A-Za-z]{3}", text := _ASIDE.sub(" ", text)):
        text = _TIME_WITH_A_DOT.sub("", text)
    return " ".join(text.split()).strip("'()., ")


@lru_cache(maxsize=16384)
def _parts(text: str, order: DateOrder) -> _Parts | None:
    with suppress(ValueError, OverflowError):
        if re.fullmatch(r"[1-9]\d{4}([.,]\d+)?", text):
            return _Parts(*(_SERIAL_DAY_ZERO + datetime.timedelta(int(text[:5]))).timetuple()[:3])
        if re.fullmatch(r"\d{8}", text):
            return _Parts(*datetime.date.fromisoformat(text).timetuple()[:3])
        if found := _IN_FIGURES.fullmatch(text):
            return _from_figures([one for one in found.groups() if one], order)
        if re.search(r"\d", text) and re.search("[A-Za-z]{3}", text):
            return _from_words(_REST_OF_SPAN.sub("", re.sub(", ?", ", ", text)), order)
    return None


def _from_figures(figures: list[str], order: str) -> _Parts:
    if len(figures) == 2:
        order = order.replace("y", "")
    elif len(figures[0]) == 4:
        order = "ymd"
    named = dict(zip(order, figures, strict=True))
    year = int(named["y"]) if "y" in named else None
    if year is not None and len(named["y"]) <= 2:
        year += 1900 if year > 68 else 2000
    date = datetime.date(2000 if year is None else year, int(named["m"]), int(named["d"]))
    return _Parts(year, date.month, date.day)


def _from_words(text: str, order: DateOrder) -> _Parts | None:
    """dateutil fills what is missing from a default, so two defaults show what the text has."""
    from dateutil import parser

    try:
        one, other = (
            parser.parse(text, default=default, yearfirst=order == "ymd", ignoretz=True)
            for default in (datetime.datetime(2000, 1, 1), datetime.datetime(2004, 3, 2))
        )
    except (ValueError, ArithmeticError):
        return None
    if (one.month, one.day) != (other.month, other.day):
        return None
    if one.year == other.year and not re.search(rf"{one.year % 100:02}(?![\d.:]\d)", text):
        return None  # dateutil has taken some other number for the year
    return _Parts(one.year if one.year == other.year else None, one.month, one.day)
