"""Reads CSV, TSV and other delimited text as spreadsheets save it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator

from tilewright.errors import MalformedError

_SEPARATORS = "\t;|,"  # a comma is last because it is the likeliest to be mere punctuation
_SAMPLE = 30_000  # characters
_DECLARED = re.compile(rf'"?sep=([{_SEPARATORS}])"?\n', re.IGNORECASE)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")


class QuotingError(MalformedError):
    """The text has quotes that no spreadsheet would have written."""


def read_delimited(text: str, separator: str | None = None) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that is not empty, with its line number and without padding."""
    declared, separator = _DECLARED.match(text), separator or detect_delimiter(text)
    # Tab-separated text is often written with no quoting, so that a cell may start with a quote.
    bare = separator == "\t" and re.search(r'\t"[^"\t\n]*+"[^"\t\n]', text)
    reader = csv.reader(
        (line[0] for line in _LINE.finditer(text)),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for row in reader:
            cells = list(map(str.strip, row))
            if any(cells) and not (declared and line == 1):
                while not cells[-1]:
                    cells.pop()
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f"a quoted cell is not closed properly ({error})"
        raise QuotingError(cause, line=line) from None


def detect_delimiter(text: str) -> str:
    """Return the delimiter that the text declares, or else the one giving the most uniform rows.

    `csv.Sniffer` is not used, because it gives up on sheets with titles or rows of unequal length.
    """
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = text[:_SAMPLE].split("\n")

    def evenness(separator: str) -> int:
        rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        return widths.total() + max(widths.values(), default=0)

    best = max(_SEPARATORS, key=evenness)
    return best if evenness(best) else ","
