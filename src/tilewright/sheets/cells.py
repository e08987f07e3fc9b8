"""Numbers, blanks and totals in cells, however they were typed."""

import re
import unicodedata
from functools import lru_cache

from tilewright.errors import MalformedError, quoted

_WHOLE = re.compile(r"([+-]?) ?(\d{1,12}|\d{1,3}(?:[,. '’]\d{3}){1,3})(?:[.,]0{1,2}|[.,]0{4,})?")
_NOTHING = re.compile(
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
    return _NOTHING.fullmatch(cell) is not None


def is_error(cell: str) -> bool:
    """Say whether a cell holds what a spreadsheet shows for a formula that failed, as #REF!."""
    return _ERROR.fullmatch(cell) is not None


@lru_cache(maxsize=32768)
def is_total(cell: str) -> bool:
    """Say whether a cell labels a row of totals or averages, in the place of a name."""
    return _TOTAL.fullmatch(cell) is not None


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
