"""Reads any spreadsheet file into rows of text. The format is detected from the content."""

import re
from dataclasses import replace
from itertools import islice

from tilewright.errors import MalformedError, error_source
from tilewright.files.delimited import QuotingError, detect_delimiter, read_delimited
from tilewright.files.text import decode_text
from tilewright.files.zips import read_zip
from tilewright.sheets import wespa
from tilewright.sheets.sheet import (
    MAX_ROWS,
    MAX_SHEET_BYTES,
    EarlyCheck,
    Sheet,
    check_size,
    collect_rows,
)
from tilewright.sheets.workbooks import is_workbook, read_workbook

_ESCAPED_FORMULA = re.compile(r"'(?='*[=+@-])")
_FILLED_LINE = re.compile(r'[^\s,;|"][^\n]*')
_OTHER_FORMATS = {
    "JSON": re.compile(r'\s*(\{\s*["}]|\[\s*[\[{"\]])'),
    "a web page or XML": re.compile(r"\s*<[!?a-zA-Z][^<>]{0,500}>"),
}


def read_sheets(
    content: bytes,
    encoding: str | None = None,
    notices: list[str] | None = None,
    early_check: EarlyCheck | None = None,
) -> list[Sheet]:
    """Read a workbook, a delimited text file, or a ZIP whose CSV and TSV files count as tabs."""
    if is_workbook(content):
        return read_workbook(content, early_check)
    if not content.startswith(b"PK\x03\x04"):
        text = decode_text(content, "a spreadsheet", encoding, notices)
        return [parse_text_sheet(text, early_check)]
    texts, rows = {}, 0
    for name, part in read_zip(content, 4 * MAX_SHEET_BYTES, _is_delimited):
        with error_source(name):
            texts[name] = decode_text(part, "a spreadsheet", encoding, notices)
        check_size(rows=(rows := rows + _count_rows(texts[name])) // 2, tabs=len(texts))
    sheets = []
    for name, text in texts.items():
        with error_source(name):
            sheets.append(replace(parse_text_sheet(text), name=name[:-4].split("/")[-1]))
    if not sheets:
        raise MalformedError("this ZIP file holds no CSV or TSV file")
    return sheets


def detect_other_format(text: str) -> str | None:
    """Name the text's format if it is JSON, HTML or XML, which people mistake for spreadsheets."""
    return next((kind for kind, opening in _OTHER_FORMATS.items() if opening.match(text)), None)


def parse_text_sheet(text: str, early_check: EarlyCheck | None = None) -> Sheet:
    """Parse delimited text, or a WESPA rating list, into a sheet."""
    if kind := detect_other_format(text):
        raise MalformedError(f"this is {kind}, and not a spreadsheet")
    check_size(rows=_count_rows(text))
    if wespa.OPENING.match(text):
        return Sheet("", wespa.parse_rating_list(text))
    separator = detect_delimiter(text)
    check_size(cells=text.count(separator) - 2 * text.count(2 * separator))
    try:
        rows = collect_rows(read_delimited(text, separator), early_check)
    except QuotingError as error:
        lines = ((n, [line.strip()]) for n, line in enumerate(text.split("\n"), 1))
        return Sheet("", [row for row in lines if row[1][0]], text=text, error=error)
    if "```" in text:  # it was pasted from a chat
        rows = [row for row in rows if len(row[1]) > 1 or not row[1][0].startswith("```")]
    if _ESCAPED_FORMULA.search(text):
        rows = [(line, list(map(_unescape_formula, cells))) for line, cells in rows]
    return Sheet("", rows, text=text)


def _count_rows(text: str) -> int:
    """Count a text's lines quickly. Empty lines are left out only if the count reaches MAX_ROWS."""
    if (lines := text.count("\n")) < MAX_ROWS:
        return lines
    return sum(1 for _ in islice(_FILLED_LINE.finditer(text), 3 * MAX_ROWS))


def _is_delimited(name: str) -> bool:
    return name.lower().endswith((".csv", ".tsv")) and not name.startswith("__MACOSX")


def _unescape_formula(cell: str) -> str:
    """Remove the apostrophe that an export added to stop a cell from running as a formula."""
    return cell[1:] if _ESCAPED_FORMULA.match(cell) else cell
