"""Writes tables in each kind of file that people save them in."""

import csv
import datetime
import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

import xlsxwriter
import xlwt

_ODS = "application/vnd.oasis.opendocument.spreadsheet"
_NAMESPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style")
)
_ERRORS = {"#REF!", "#N/A", "#DIV/0!", "#VALUE!"}


def delimited(rows, separator=",", encoding="utf-8", newline="\n", pad=False):
    text, width = io.StringIO(), max(map(len, rows)) if pad else 0
    writer = csv.writer(text, delimiter=separator, lineterminator=newline)
    writer.writerows([*row, *[""] * (width - len(row))] for row in rows)
    return text.getvalue().encode(encoding)


def xlsx(tabs, hidden=()):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "default_date_format": "d/m/yy"}) as book:
        for name, rows in tabs.items():
            sheet = book.add_worksheet(name)
            sheet.hide() if name in hidden else sheet.activate()
            for down, across, cell in _cells(rows):
                if cell in _ERRORS:
                    sheet.write_formula(down, across, "=1/0", None, cell)
                else:
                    sheet.write(down, across, cell)
    return content.getvalue()


def xls(tabs, hidden=()):
    book, content = xlwt.Workbook(), io.BytesIO()
    as_date = xlwt.easyxf(num_format_str="D/M/YY")
    for name, rows in tabs.items():
        sheet = book.add_sheet(name)
        sheet.visibility = int(name in hidden)
        for down, across, cell in _cells(rows):
            if cell in _ERRORS:
                sheet.row(down).set_cell_error(across, cell.replace("N/A", "N/A!"))
            else:
                sheet.write(down, across, cell, *[as_date][: isinstance(cell, datetime.date)])
    book.save(content)
    return content.getvalue()


def ods(tabs, hidden=()):
    tables = (
        f"<table:table table:name={quoteattr(name)}"
        f' table:style-name="{"hidden" if name in hidden else "shown"}">'
        + "".join(f"<table:table-row>{''.join(map(_ods_cell, x))}</table:table-row>" for x in rows)
        + "</table:table>"
        for name, rows in tabs.items()
    )
    return ods_of_xml("".join(tables))


def ods_of_xml(tables):
    styles = "".join(
        f'<style:style style:name="{name}" style:family="table">'
        f'<style:table-properties table:display="{shown}"/></style:style>'
        for name, shown in (("shown", "true"), ("hidden", "false"))
    )
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", _ODS, zipfile.ZIP_STORED)
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {_NAMESPACES}><office:automatic-styles>{styles}"
            f"</office:automatic-styles><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return content.getvalue()


WORKBOOKS = (xlsx, xls, ods)


def _cells(rows):
    for down, row in enumerate(rows):
        yield from ((down, across, cell) for across, cell in enumerate(row) if cell != "")


def _ods_cell(cell):
    if cell == "":
        return "<table:table-cell/>"
    kind = 'office:value-type="string"'
    if isinstance(cell, int | float):
        kind = f'office:value-type="float" office:value="{cell}"'
    elif isinstance(cell, datetime.date):
        kind = f'office:value-type="date" office:date-value="{cell}"'
    return f"<table:table-cell {kind}><text:p>{escape(str(cell))}</text:p></table:table-cell>"
