"""Renders report pages as the files of a static web site."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import xxhash

from tilewright import progress
from tilewright.reports.html_cache import HtmlCache
from tilewright.reports.page import Page
from tilewright.reports.rendering import Menu, render_document, style_sheet
from tilewright.reports.site_files import INDEX_FILE, SCRIPT_FILE, STYLE_FILE, VERSION_FILE


def render_static_site(
    heading: str,
    menu: Menu,
    names: Iterable[str],
    page: Callable[[str], Page],
    cache: HtmlCache | None = None,
    keys: Mapping[str, str] | None = None,
) -> dict[str, bytes]:
    """Render the named pages as a static site, by file name. The menu's first page is the index.

    With a `cache`, a page whose content is unchanged is not rendered again. A page that has one of
    `keys`, which must change whenever its content does, is not even built again.
    """

    def html(name: str) -> bytes:
        def render(built: Page | None) -> bytes:
            return render_document(heading, built or page(name), menu, name).encode()

        if cache is None:
            return render(None)
        key = keys.get(name) if keys else None
        built = None if key else page(name)
        return cache.get(name, repr((heading, menu, key or built)), lambda: render(built))

    script = (Path(__file__).parent / "data" / SCRIPT_FILE).read_text("utf-8")
    files, names = {STYLE_FILE: style_sheet().encode(), SCRIPT_FILE: script.encode()}, list(names)
    with progress.task("Writing pages", len(names)) as advance:
        for name in names:
            files[f"{name}.html"] = html(name)
            advance(1)
    return {INDEX_FILE: files[f"{menu[0][0]}.html"], **files, VERSION_FILE: _version_script(files)}


def _version_script(files: Mapping[str, bytes]) -> bytes:
    """Write the site's version as a script, since a page that is opened from disk cannot fetch."""
    digest = xxhash.xxh3_64()
    for name in sorted(files):
        digest.update(files[name])
    return f'document.documentElement.dataset.version = "{digest.hexdigest()}";\n'.encode()
