"""Prints report pages in the terminal, and writes them to HTML files."""

from collections.abc import Mapping
from pathlib import Path

from tilewright.cli.output import print_table, say, say_wrapped, wrote
from tilewright.errors import InputError
from tilewright.files.disk import MEGABYTE, make_folder, read_bytes
from tilewright.files.exports import write_export
from tilewright.publishing.manifest import MANIFEST_FILE
from tilewright.reports import page as parts
from tilewright.reports.site_files import GENERATOR_TAG, INDEX_FILE

_MAX_PAGE_SIZE = 100 * MEGABYTE
_LEVELS = "▁▂▃▄▅▆▇█"


def print_page(page: parts.Page) -> None:
    say(page.title)
    for section in page.sections:
        say()
        print_section(section)


def print_section(section: parts.Section) -> None:
    if section.title:
        say(section.title)
    if isinstance(section, parts.Table):
        headings = [heading.lstrip("~") for heading in section.headings]
        print_table(headings, ([_text(cell) for cell in row] for row in section.rows))
        if section.note:
            say_wrapped(section.note)
    elif isinstance(section, parts.Figures):
        say_wrapped(" · ".join(f"{name} {value}" for name, value in section.pairs))
    elif isinstance(section, parts.LineChart):
        say(_sparkline(section))
    elif isinstance(section, parts.BarChart):
        say(_bars(section))
    elif isinstance(section, parts.WordBlock):
        say_wrapped("  ".join(x.front.lower() + x.word + x.back.lower() for x in section.words), 2)
        if section.note:
            say_wrapped(section.note, 2)
    else:
        for line in section.lines:
            say_wrapped(line, 2)


def write_for_printing(file: str, html: str, json: bool) -> None:
    if not file.lower().endswith((".html", ".htm")):
        cause = "this is a web page, so its name must end in .html. A browser prints it to PDF"
        raise InputError(cause, source=file)
    write_export(file, html.encode(), "page")
    wrote(file, json, "Open it in a browser, and print it.")


def write_web_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write a static web site, unless the folder holds some other site that it would damage."""
    if (folder / MANIFEST_FILE).exists():
        cause = "this folder holds a published site. Use `publish` for it, or name another folder"
        raise InputError(cause, source=str(folder))
    if taken := next((name for name in files if (folder / name).exists()), None):
        index = folder / INDEX_FILE
        if not (index.is_file() and GENERATOR_TAG in read_bytes(index, _MAX_PAGE_SIZE, "a page")):
            cause = f"its {taken} is not from an earlier export, and would be lost"
            raise InputError(f"{cause}. Name another folder", source=str(folder))
    make_folder(folder)
    for name, content in files.items():
        write_export(folder / name, content, "web site")


def _text(cell: str | parts.Cell) -> str:
    if isinstance(cell, str):
        return cell
    return f"{cell.text} ({cell.note})" if cell.text and cell.note else cell.text or cell.note


def _bars(bars: parts.BarChart) -> str:
    most = max(bars.totals)
    drawn = "".join(_LEVELS[round(7 * total / most)] if total else "·" for total in bars.totals)
    return f"  {bars.names[0]} {drawn} {bars.names[-1]}, {most:,} at the most"


def _sparkline(chart: parts.LineChart) -> str:
    values = [value for _, value in chart.points]
    low, span = min(values), max(values) - min(values) or 1
    levels = _LEVELS[::-1] if chart.upside_down else _LEVELS
    bars = "".join(levels[round(7 * (value - low) / span)] for value in values)
    return f"{values[0]:.0f} {bars} {values[-1]:.0f}"
