"""Renders report pages as HTML: a fragment for the site, one whole file, or a static web site."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from tilewright.reports.charts import bar_chart, line_chart
from tilewright.reports.page import Cell, Page, Table

Menu = Sequence[tuple[str, str]]  # each page's name and title
_DATA = Path(__file__).parent / "data"
# In pixels: a table on a narrow phone, a letter of a link or of other text, and a cell's padding.
_PHONE, _BOLD_LETTER, _LETTER, _PADDING = 318, 9.3, 8.3, 6
_SCORE = re.compile(r"\w{1,5}–\w{1,5}")


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_DATA),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["line_chart"] = lambda chart: Markup(line_chart(chart))
    templates.filters["bar_chart"] = lambda bars: Markup(bar_chart(bars))
    templates.filters["unbroken_scores"] = _unbroken_scores
    templates.tests["too_wide"] = _is_too_wide
    return templates


def _is_too_wide(table: Table) -> bool:
    """Say whether a table with several columns of text would fit a phone only with broken words."""
    shown = [(n, name) for n, name in enumerate(table.headings) if "~" not in name[:2]]
    if table.style != "table" or sum(">" not in name[:2] for _, name in shown) < 2:
        return False
    columns = ([name.lstrip(">"), *(row[n] for row in table.rows if row[n:])] for n, name in shown)
    return sum(max(map(_min_width, cells)) + _PADDING for cells in columns) > _PHONE


def _min_width(cell: str | Cell) -> float:
    text, is_bold = (cell, False) if isinstance(cell, str) else (cell.text, bool(cell.link))
    return max(map(len, text.split()), default=0) * (_BOLD_LETTER if is_bold else _LETTER)


def _unbroken_scores(text: str) -> Markup:
    """Keep each score, such as 412–377, from being broken over two lines."""
    return Markup(_SCORE.sub(r'<span class="whole">\g<0></span>', str(escape(text))))


def render_page(page: Page, before: str = "", after: str = "") -> Markup:
    """Render a page as a fragment. A link's address is `before`, the page's name, and `after`."""
    template = _templates().get_template("page.html")
    return Markup(template.render(page=page, before=before, after=after))


def render_document(heading: str, page: Page, menu: Menu = (), name: str = "") -> str:
    """Render a page as a whole document. With no `menu` it stands alone, with its CSS embedded."""
    content = render_page(page, "", ".html") if menu else render_page(page, "#")
    style = None if menu else Markup(style_sheet())
    render = _templates().get_template("standalone.html").render
    return render(heading=heading, page=page, content=content, menu=menu, name=name, style=style)


def style_sheet() -> str:
    names = "standalone.css", "report.css", "report-print.css"
    return "\n".join((_DATA / name).read_text("utf-8") for name in names)
