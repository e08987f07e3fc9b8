"""Measures a workbook before calamine opens it, and refuses one that is too large.

Calamine allocates each tab's whole rectangle, so one far-off cell could take gigabytes.
"""

import re
from collections.abc import Iterator
from itertools import starmap
from operator import mul
from xml.parsers import expat

from tilewright.errors import MalformedError
from tilewright.files.disk import MEGABYTE
from tilewright.files.zips import read_zip_chunks
from tilewright.sheets.sheet import MAX_UNPACKED_BYTES, check_size

DAMAGED = "this workbook is damaged or cut short"
_DECLARED = re.compile(rb"""<(?:\w+:)?dimension ref=["'][A-Z]+\d+:([A-Z]{1,9})(\d{1,12})["']""")
_REFERENCE = rb"""r(?<=\sr)\s*=\s*["']"""
_COLUMN = re.compile(_REFERENCE + rb"([A-Za-z]{1,9})\d")
_ROW = re.compile(_REFERENCE + rb"[A-Za-z]{0,9}(\d{1,12})")


def check_xlsx(content: bytes) -> None:
    """Refuse an XLSX file with too many rows or cells. The cheaper checks come first."""
    rows, extents = 0, dict[str, tuple[int, int]]()
    for name, chunk in _xml_chunks(content):
        rows += chunk.count(b"></c></row>")
        if found := _DECLARED.search(chunk, 0, 2000):
            extents[name] = int(found[2]), _column_number(found[1])
        check_size(rows=rows, cells=sum(starmap(mul, extents.values())) if found else 0)
    for name, chunk in _xml_chunks(content):  # a tab may have cells beyond what it declares
        height, width = extents.get(name, (0, 0))
        if _cell_beyond(height, width).search(chunk) and (columns := set(_COLUMN.findall(chunk))):
            height = max(height, *map(int, set(_ROW.findall(chunk))))
            extents[name] = height, max(width, *map(_column_number, columns))
    check_size(cells=sum(starmap(mul, extents.values())))


def _cell_beyond(height: int, width: int) -> re.Pattern[bytes]:
    """Return a pattern that finds any reference to a cell outside this rectangle."""
    digits = str(height)
    rows = [digits, *(rf"\d{{{size}}}" for size in range(1, len(digits)))]
    rows += (
        rf"{digits[:index]}[0-{int(digit) - 1}]\d{{{len(digits) - index - 1}}}"
        for index, digit in enumerate(digits)
        if digit != "0"
    )
    columns = f"[A-{chr(64 + min(width, 26))}]?" if width else ""
    return re.compile(_REFERENCE + rf"(?!{columns}(?:{'|'.join(reversed(rows))})\D)".encode())


def check_ods(content: bytes) -> None:
    """Refuse an ODS file with too many rows or cells, or too much text."""
    rows = 0
    for _, chunk in _xml_chunks(content):
        rows += chunk.count(b"</table:table-row>")
        check_size(rows=rows - 10_000)  # each tab ends with a few rows that are empty
    parser, measurer = expat.ParserCreate(), _OdsMeasurer()
    parser.StartElementHandler, parser.CharacterDataHandler = measurer.start, measurer.text
    parser.StartDoctypeDeclHandler = _refuse_doctype
    parser.buffer_text = True
    try:
        for _, chunk in read_zip_chunks(content, MAX_UNPACKED_BYTES, "content.xml".__eq__):
            parser.Parse(chunk)
    except (expat.ExpatError, LookupError):
        raise MalformedError(DAMAGED) from None


class _OdsMeasurer:
    """XML handlers that count an ODS file's cells. One element may stand for millions of cells."""

    def __init__(self) -> None:
        self.earlier = self.characters = 0  # the cells of earlier tabs; the text of all tabs
        self.height = self.width = 0  # as far as the last filled cell of this tab
        self.row = self.column = 0
        self.rows = self.copies = 1  # how often the current row and cell are repeated

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            columns = _count(attributes, "table:number-columns-repeated")
            self.column, self.copies = self.column + columns, self.rows * columns
            if any(name.startswith(("office:", "table:formula")) for name in attributes):
                self.height, self.width = self.row, max(self.width, self.column)
                check_size(cells=self.earlier + self.height * self.width)
                self._add(len(attributes.get("office:string-value", "")))
        elif tag == "table:table-row":
            self.rows = _count(attributes, "table:number-rows-repeated")
            self.row, self.column = self.row + self.rows, 0
        elif tag == "table:table":
            self.earlier += self.height * self.width
            self.height = self.width = self.row = 0
        elif tag == "text:s":
            self._add(_count(attributes, "text:c"))

    def text(self, text: str) -> None:
        self._add(len(text.strip()))

    def _add(self, characters: int) -> None:
        self.characters += characters * self.copies
        if self.characters > MAX_UNPACKED_BYTES:
            raise MalformedError(f"it unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB")


def _count(attributes: dict[str, str], name: str) -> int:
    if not re.fullmatch(r"[0-9]{1,12}", text := attributes.get(name, "1")):
        raise MalformedError(DAMAGED)
    return int(text)


def _refuse_doctype(*_: object) -> None:
    raise MalformedError(DAMAGED)


def _xml_chunks(content: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield the name and text of each file in the workbook, in chunks that never split a tag."""
    rest = b""
    for name, chunk in read_zip_chunks(content, MAX_UNPACKED_BYTES, bool):
        whole, mark, after = (rest + chunk).rpartition(b"<")
        rest = mark + after if mark and b">" not in after and len(after) < MEGABYTE else b""
        yield name, whole if rest else whole + mark + after


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1]))
