"""Numbers, dates and names, however they were typed."""

import datetime
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from tilewright.errors import AmbiguousError, MalformedError, quoted

DateOrder = Literal["dmy", "mdy", "ymd"]
_WHOLE = re.compile(r"([+-]?) ?(\d{1,12}|\d{1,3}(?:[,. '’]\d{3}){1,3})(?:[.,]0{1,2}|[.,]0{4,})?")
_NOTHING = re.compile(r"|-+|[–—?]|#?n/?a|null|none|nan|unr(ated)?|new|nr", re.IGNORECASE)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_IN_FIGURES = re.compile(r"(\d{1,4})[-/. ] ?(\d{1,2})[-/. ] ?(\d{1,4})(?:[T ,].*|\.)?")
_TIME = re.compile(r"\b\d{1,2}:\d\d(:\d\d)?.*")
_SERIAL_DAY_ZERO = datetime.date(1899, 12, 30)


def is_blank(cell: str) -> bool:
    return _NOTHING.fullmatch(cell) is not None


def maybe_whole(cell: str) -> int | None:
    if cell.isascii() and cell.isdecimal() and len(cell) < 13:
        return int(cell)
    if re.fullmatch(r"-?\d[.,]\d{1,15}[eE]\+?0?\d", cell):
        cell = f"{float(cell.replace(',', '.')):.4f}"
    found = _WHOLE.fullmatch(unicodedata.normalize("NFKC", cell[:40]).replace("−", "-").strip("' "))
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


def whole(cell: str, what: str) -> int:
    if (number := maybe_whole(cell)) is None:
        found = f"is {quoted(cell)}, not a whole number" if cell else "is missing"
        raise MalformedError(f"{what} {found}")
    return number


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """The same for spellings that differ only in case, spacing or the shape of an apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def given_name_first(name: str) -> str:
    surname, comma, given = name.partition(",")
    return f"{given.strip()} {surname.strip()}".strip() if comma else name


def person_key(name: str) -> str:
    """Also the same for "Quill, Ada" and "Ada Quill"."""
    return name_key(given_name_first(name))


def loose_key(name: str) -> str:
    """Blind to accents, punctuation and the order of the words as well."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return " ".join(sorted(re.findall(r"\w+", re.sub("['’]", "", bare).casefold()))) or name


def date_order(cells: Iterable[tuple[int, str]], chosen: DateOrder | None = None) -> DateOrder:
    """Decided by the whole column, since most single dates could be read either way."""
    if chosen:
        return chosen
    proof: dict[DateOrder, tuple[int, str]] = {}
    doubt = None
    for line, cell in cells:
        if (found := _IN_FIGURES.fullmatch(cell)) and len(found[1]) < 3:
            first, second = int(found[1]), int(found[2])
            if first > 12 or second > 12:
                proof.setdefault("dmy" if first > 12 else "mdy", (line, cell))
            elif first != second:
                doubt = doubt or (line, cell)
    if len(proof) == 2:
        raise AmbiguousError(
            f"{quoted(proof['dmy'][1])} has the day first, but {quoted(proof['mdy'][1])} on line "
            f"{proof['mdy'][0]} has the month first",
            line=proof["dmy"][0],
        )
    if doubt and not proof:
        raise AmbiguousError(
            f"{quoted(doubt[1])} could have the day or the month first. Write it as "
            "2031-03-14 would be, or give the date order",
            line=doubt[0],
        )
    return next(iter(proof), "dmy")


def day(cell: str, order: DateOrder = "dmy") -> datetime.date:
    try:
        return _day(cell[:80].strip("' "), order)
    except (ValueError, IndexError):
        raise MalformedError(f"{quoted(cell)} is not a date") from None


def _day(cell: str, order: DateOrder) -> datetime.date:
    if re.fullmatch(r"\d{5}([.,]\d+)?", cell):
        return _SERIAL_DAY_ZERO + datetime.timedelta(int(cell[:5]))
    if re.fullmatch(r"\d{8}", cell):
        return datetime.date.fromisoformat(cell)
    if found := _IN_FIGURES.fullmatch(cell):
        parts = dict(zip("ymd" if len(found[1]) == 4 else order, found.groups(), strict=True))
        return datetime.date(_year(parts["y"]), int(parts["m"]), int(parts["d"]))
    words = [word[:3] for word in re.findall("[a-z]{3,}", cell.lower()) if word[:3] in _MONTHS]
    numbers = re.findall(r"\d+", _TIME.sub("", cell))
    if len(numbers) < 2:
        raise ValueError
    if len(numbers[0]) == 4:
        numbers.reverse()
    # Of a span, such as July 20-24, 2024, this is the first day.
    return datetime.date(_year(numbers[-1]), _MONTHS.index(words[0]) + 1, int(numbers[0][:3]))


def _year(figures: str) -> int:
    year = int(figures[:5])
    return year if len(figures) > 2 else year + (1900 if year > 68 else 2000)
