"""Delimited text as spreadsheets save it."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator

from tilewright.errors import MalformedError

_SEPARATORS = "\t,;|"


def read_rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with its line number and without padding at either end."""
    declared = re.match(r'"?sep=(.)"?\n', text, re.IGNORECASE)
    separator = declared[1] if declared and declared[1] in _SEPARATORS else _separator(text)
    # Tab-separated text is often written with no quoting, so that a cell may start with a quote.
    bare = separator == "\t" and re.search(r'\t"[^"\t\n]*+"[^"\t\n]', text)
    reader = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for row in reader:
            cells = [cell.strip() for cell in row]
            while cells and not cells[-1]:
                cells.pop()
            if cells and not (declared and line == 1):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f"a quoted cell is not closed properly ({error})"
        raise MalformedError(cause, line=line) from None


def _separator(text: str) -> str:
    """The one that most lines use first: later ones may be only punctuation in a cell."""
    unquoted = re.sub(r'"[^"]*"', "", text[:100_000])
    firsts = re.findall(f"^[^{_SEPARATORS}\n]*([{_SEPARATORS}])", unquoted, re.MULTILINE)
    return str(Counter(firsts).most_common(1)[0][0]) if firsts else ","
