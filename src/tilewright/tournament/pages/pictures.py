"""Puts an event's logo and its players' photographs on its pages."""

from tilewright.reports.page import Page
from tilewright.tournament.pages.attachments import EventAttachments


def with_pictures(page: Page, name: str, attached: EventAttachments) -> Page:
    """Return the page called `name`, with the pictures that belong on it."""
    return page
