"""Recognises integers, blanks, formula errors and totals in cells, however they were typed."""

import re
import unicodedata
from functools import lru_cache

from tilewright.errors import MalformedError, quoted

_INTEGER = re.compile(r"([+-]?) ?(\d{1,12}|\d{1,3}(?:[,. '’]\d{3}){1,3})(?:[.,]0{1,2}|[.,]0{4,})?")
_BLANK = re.compile(
    r"|-+|[–—?]|n/?a|null|none|nan|unr(ated)?|new|nr|tb[acd]|pending|unknown|retired|inactive",
    re.IGNORECASE,
)
_TOTAL = re.compile(
    r"(?i)(((grand|sub|overall)\W?)?(totals?|averages?|avg|sum|mean|count)|number of"
    r"|(high|low|best)(est)?(?= )|\d+(?= ))"
    r"( (players|entrants|entries|ratings?|games?|scores?|words?|wins?|loss|points|spread"
    r"|for|against))*(?<!\d)\W*"
)
_ERROR = re.compile(r"#(N/A|[A-Z][A-Z_/0]{2,12}[!?])")


def is_blank(cell: str) -> bool:
    """Say whether a cell is empty or holds a placeholder such as "-", "n/a" or "unrated"."""
    return _BLANK.fullmatch(cell) is not None


def is_error(cell: str) -> bool:
    """Say whether a cell shows a failed formula, such as #REF!."""
    return _ERROR.fullmatch(cell) is not None


@lru_cache(maxsize=32768)
def is_total(cell: str) -> bool:
    """Say whether a cell is a label such as "Total" or "Average score", rather than a name."""
    return _TOTAL.fullmatch(cell) is not None


def try_parse_int(cell: str) -> int | None:
    """Parse an integer written as 1710, 1,710, 1710.0 or the like. Otherwise return None."""
    if cell.isascii() and cell.isdecimal() and len(cell) < 13:
        return int(cell)
    if re.fullmatch(r"-?\d[.,]\d{1,15}[eE]\+?0?\d", cell):
        cell = f"{float(cell.replace(',', '.')):.4f}"
    plain = unicodedata.normalize("NFKC", cell[:40]).replace("−", "-").strip("' ")
    found = _INTEGER.fullmatch(plain)
    return int(found[1] + re.sub(r"\D", "", found[2])) if found else None


def parse_int(cell: str, what: str) -> int:
    """Parse an integer, or raise an error that refers to the cell as `what`."""
    if (number := try_parse_int(cell)) is None:
        found = f"is {quoted(cell)}, not a whole number" if cell else "is missing"
        raise MalformedError(f"{what} {found}")
    return number
