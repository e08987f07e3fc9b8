"""Classifies cells and columns by their contents, for when a heading does not say enough.

A number is "small", "score" or "large", by how it compares with a game's likely score. A "mark" is
a symbol or a word such as "W" or "yes".
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from tilewright import likely
from tilewright.sheets.cells import is_blank, is_error, try_parse_int
from tilewright.sheets.dates import is_date

CellType = Literal["empty", "text", "mark", "date", "small", "score", "large"]
SCORE_PAIR = re.compile(r"(\d{2,4}) ?(?:[-–—:/]|to) ?(\d{1,4})")
NUMERIC_TYPES = ("small", "score", "large")
_MARK = re.compile(
    r"(?i)\W*|[wltdynx]|vs?\.?|yes|no|true|false|won|lost|win|loss|tied?|draw|beats?|def\.?|lost to"
)
_MAX_SAMPLE = 40


def column_type(cells: Sequence[str]) -> CellType:
    """Return the commonest type, such as "date" or "score", in a sample of a column's cells."""
    filled = [cell for cell in cells if not (is_blank(cell) or is_error(cell))]
    step = len(filled) // _MAX_SAMPLE + 1
    kinds = Counter(map(cell_type, filled[::step]))
    return kinds.most_common(1)[0][0] if kinds else "empty"


def cell_type(cell: str) -> CellType:
    if (number := try_parse_int(cell)) is not None:
        if number > 9999 and is_date(cell):
            return "date"
        return "score" if likely.could_be_score(number) else "large" if number > 50 else "small"
    if (both := SCORE_PAIR.fullmatch(cell)) and int(both[1]) > 31:
        return "score"
    if _MARK.fullmatch(cell):
        return "mark"
    if re.fullmatch(r"[-+]?\d{0,4}([.,]\d+|½)", cell):
        return "small"
    return "date" if is_date(cell) else "text" if re.search(r"[^\W\d_]", cell) else "mark"
