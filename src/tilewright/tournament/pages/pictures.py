"""Puts an event's logo and its players' photographs on its pages."""

from collections.abc import Mapping
from dataclasses import replace

from tilewright.reports.page import Cell, Page, Row, Section, Table
from tilewright.tournament.pages.attachments import EventAttachments


def with_pictures(page: Page, name: str, attached: EventAttachments) -> Page:
    """Return the page called `name`, with the pictures that belong on it."""
    if attached.logo:
        page = replace(page, logo=attached.logo)
    if attached.photos and name.startswith("player-"):
        return replace(page, picture=attached.photos.get(int(name.removeprefix("player-")), ""))
    if attached.photos and name.startswith("standings"):
        by_link = {f"player-{id}": photo for id, photo in attached.photos.items()}
        return replace(page, sections=[_with_photos(x, by_link) for x in page.sections])
    return page


def _with_photos(section: Section, by_link: Mapping[str, str]) -> Section:
    """Put photographs beside the names in a table's Player column, if any of them has one."""
    if not isinstance(section, Table) or "Player" not in section.headings:
        return section
    column, has_any, rows = section.headings.index("Player"), False, list[Row]()
    for row in map(list, section.rows):
        if isinstance(cell := row[column], Cell):
            photo = by_link.get(cell.link, "")
            has_any = has_any or bool(photo)
            row[column] = Cell(cell.text, cell.link, cell.note, cell.tone, cell.share, photo)
        rows.append(row)
    return replace(section, rows=rows) if has_any else section
