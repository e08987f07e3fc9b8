"""Pages as HTML: a part for the site to frame, or a folder that any web server can serve."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from tilewright import progress
from tilewright.reports.charts import bar_chart, line_chart
from tilewright.reports.page import Page

_DATA = Path(__file__).parent / "data"


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=FileSystemLoader(_DATA),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["drawn"] = lambda chart: Markup(line_chart(chart))
    templates.filters["stacked"] = lambda bars: Markup(bar_chart(bars))
    return templates


def page_html(page: Page, before: str = "", after: str = "") -> Markup:
    """`before` and `after` make an address of a page's name."""
    template = _templates().get_template("page.html")
    return Markup(template.render(page=page, before=before, after=after))


def whole_page(
    heading: str, page: Page, menu: Sequence[tuple[str, str]] = (), name: str = ""
) -> str:
    """With no menu it stands alone, as one file with its style inside."""
    return (
        _templates()
        .get_template("alone.html")
        .render(
            heading=heading,
            page=page,
            content=page_html(page, "", ".html") if menu else page_html(page, "#"),
            menu=menu,
            name=name,
            style=None if menu else Markup(_style()),
        )
    )


def site_files(
    heading: str, menu: Sequence[tuple[str, str]], names: Iterable[str], page: Callable[[str], Page]
) -> dict[str, bytes]:
    """The first of the menu is also the index."""
    files, names = {"style.css": _style().encode()}, list(names)
    with progress.task("Writing pages", len(names)) as advance:
        for name in names:
            files[f"{name}.html"] = whole_page(heading, page(name), menu, name).encode()
            advance(1)
    return {"index.html": files[f"{menu[0][0]}.html"], **files}


def _style() -> str:
    return "\n".join((_DATA / name).read_text("utf-8") for name in ("alone.css", "report.css"))
