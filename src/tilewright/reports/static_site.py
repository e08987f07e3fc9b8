"""Renders report pages as the files of a static web site."""

from collections.abc import Callable, Iterable

from tilewright import progress
from tilewright.reports.page import Page
from tilewright.reports.rendering import Menu, render_document, style_sheet


def render_static_site(
    heading: str, menu: Menu, names: Iterable[str], page: Callable[[str], Page]
) -> dict[str, bytes]:
    """Render the named pages as a static site, by file name. The menu's first page is the index."""
    files, names = {"style.css": style_sheet().encode()}, list(names)
    with progress.task("Writing pages", len(names)) as advance:
        for name in names:
            files[f"{name}.html"] = render_document(heading, page(name), menu, name).encode()
            advance(1)
    return {"index.html": files[f"{menu[0][0]}.html"], **files}
