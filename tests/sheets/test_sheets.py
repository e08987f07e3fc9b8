import datetime
import io

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st
from workbooks import WORKBOOKS, ods_of_xml, xls, xlsx

from tilewright import MalformedError
from tilewright.files.text import tidy
from tilewright.sheets.cells import try_parse_int
from tilewright.sheets.reader import read_sheets
from tilewright.sheets.writer import csv_bytes, xlsx_bytes

texts = st.text(st.sampled_from("aZé李 =+-@',;\"|1"), min_size=1, max_size=6).map(tidy).filter(bool)


@pytest.mark.parametrize("write", [csv_bytes, lambda rows: xlsx_bytes({"One": rows})])
@given(rows=st.lists(st.tuples(st.integers(-999, 999), texts, texts), max_size=3))
def test_what_is_written_is_read_back(write, rows):
    rows = [("Number", "Name", "Team"), *rows]
    [sheet] = read_sheets(write(rows))
    assert sheet.rows == [(line, list(map(str, row))) for line, row in enumerate(rows, 1)]


@pytest.mark.parametrize("write", WORKBOOKS)
def test_a_workbook_keeps_its_line_numbers_and_gives_plain_text(write):
    rows = [[], [], ["", 412.0, datetime.date(2031, 3, 14)], [], ["", " Ada\xa0Quill ", "#REF!"]]
    shown, hidden = read_sheets(write({"One": rows, "Two": [["x"]], "Empty": []}, hidden=["Two"]))
    assert shown.rows == [(3, ["", "412", "2031-03-14"]), (5, ["", "Ada Quill", "#REF!"])]
    assert (shown.name, shown.hidden, hidden.hidden) == ("One", False, True)


def far_cell():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        book.add_worksheet().write_column("XFD1048575", [1, 1])
    return content.getvalue()


def repeated(rows, columns, text="<text:p>x</text:p>"):
    return ods_of_xml(
        f'<table:table table:name="A"><table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell office:value-type="string" table:number-columns-repeated="{columns}">'
        f"{text}</table:table-cell></table:table-row></table:table>"
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (far_cell(), "spans more than"),
        (repeated(1_000_000, 1000), "spans more than"),
        (repeated(1, 1, '<text:p><text:s text:c="9000000000"/></text:p>'), "unpacks to more"),
        (repeated("many", 1), "damaged"),
        (xlsx({"A": [[1]]})[:-30], "damaged"),
        (xls({"A": [[1]]})[:700], "Save it as XLSX"),
        (b"a,b\n" * 500_002, "too many rows"),
        (b'{"players": []}', "this is JSON"),
        (b"<html><table><tr><td>1", "this is a web page"),
    ],
    ids=range(9),
)
def test_a_file_that_cannot_be_read_says_why(content, cause):
    with pytest.raises(MalformedError, match=cause):
        read_sheets(content)


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("Name;Rating\nQuill, Ada;1710", ["Quill, Ada", "1710"]),
        ("Spring, 2031\nName;Rating\nQuill, Ada;1710,5", ["Quill, Ada", "1710,5"]),
        ("Name,Bingos\nAda,RETAINS 70; NASTIER 66", ["Ada", "RETAINS 70; NASTIER 66"]),
        ("AA\tlava, rough, dry\nAB\ta muscle", ["AB", "a muscle"]),
        ("sep=|\na,b|c", ["a,b", "c"]),
    ],
)
def test_the_separator_is_the_one_that_makes_a_table(text, cells):
    assert read_sheets(text.encode())[0].rows[-1][1] == cells


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("1,710", 1710),
        ("1 710", 1710),
        ("1710.00", 1710),
        ("−5", -5),
        ("+5", 5),
        ("４１２", 412),
        ("41.5", None),
        ("1.710E+03", 1710),
        ("1e3", None),
    ],
)
def test_whole_numbers(cell, number):
    assert try_parse_int(cell) == number
