import datetime
import io

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from tilewright import AmbiguousError, MalformedError
from tilewright.files.text import tidy
from tilewright.sheets.cells import date_order, day, maybe_whole
from tilewright.sheets.columns import find_columns
from tilewright.sheets.reading import read_sheets
from tilewright.sheets.writing import csv_bytes, xlsx_bytes

texts = st.text(st.sampled_from("aZé李 =+-@',;\"|1"), min_size=1, max_size=6).map(tidy).filter(bool)


def workbook(*cells):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "default_date_format": "d/m/yy"}) as book:
        sheet = book.add_worksheet()
        for cell in cells:
            sheet.write(*cell)
    return content.getvalue()


@pytest.mark.parametrize("write", [csv_bytes, lambda rows: xlsx_bytes({"One": rows})])
@given(rows=st.lists(st.tuples(st.integers(-999, 999), texts, texts), max_size=3))
def test_what_is_written_is_read_back(write, rows):
    rows = [("Number", "Name", "Team"), *rows]
    [sheet] = read_sheets(write(rows))
    assert sheet.rows == [(line, list(map(str, row))) for line, row in enumerate(rows, 1)]


def test_a_workbook_keeps_its_line_numbers_and_gives_plain_text():
    content = workbook(("B3", 412.0), ("C3", datetime.date(2031, 3, 14)), ("B5", " Ada\xa0Quill "))
    assert read_sheets(content)[0].rows == [(3, ["", "412", "2031-03-14"]), (5, ["", "Ada Quill"])]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (workbook(("A1", 1), ("XFD1048576", 1)), "spans more than"),
        (workbook(("A1", 1))[:-30], "damaged"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "Save it as XLSX"),
    ],
    ids=range(3),
)
def test_a_workbook_that_cannot_be_read_says_why(content, cause):
    with pytest.raises(MalformedError, match=cause):
        read_sheets(content)


def test_headings_are_found_under_a_title_and_not_guessed_between():
    def columns(text):
        return find_columns(
            read_sheets(text)[0], {"a": "score", "b": "score"}, lambda x: len(x) == 2
        )

    assert [*columns(b"Spring;\n\nSCORE;x;Score\n1;2;3\nSCORE;x;Score\n").records()] == [
        (4, {"a": "1", "b": "3"})
    ]
    with pytest.raises(AmbiguousError, match="one column too many"):
        columns(b"Score,Score,Score\n")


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
    assert maybe_whole(cell) == number


@pytest.mark.parametrize(
    "cell",
    [
        "2031-03-14",
        "14.03.31",
        "3/14/2031 9:45",
        "Fri 14 March 2031",
        "Mar 14-16, 2031",
        "14-Mar-31",
        "47921.4",
        "20310314",
    ],
)
def test_dates(cell):
    assert day(cell, date_order([(1, cell)])) == datetime.date(2031, 3, 14)


def test_the_order_of_a_date_comes_from_its_column_or_is_asked_for():
    assert date_order([(1, "1/2/31"), (2, "1/13/31")]) == "mdy"
    for cells in (["1/2/31"], ["13/1/31", "1/13/31"]):
        with pytest.raises(AmbiguousError, match="line 1"):
            date_order(enumerate(cells, 1))
