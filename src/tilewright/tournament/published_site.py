"""What publishing needs to know of an event: which event it is, and its site's files."""

import json
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

import xxhash

from tilewright.errors import error_source
from tilewright.files.disk import read_bytes
from tilewright.publishing.mirror import SiteFiles
from tilewright.reports.html_cache import HtmlCache
from tilewright.tournament import action_log
from tilewright.tournament.event import Action, Event
from tilewright.tournament.pages.attachments import NO_ATTACHMENTS, EventAttachments
from tilewright.tournament.pages.web_site import most_read_pages, static_site


def event_identity(first: Action) -> str:
    """Identify an event by its first action, which stays when it is renamed, moved or copied."""
    names = sorted(getattr(entity, "name", "") for entity in first.added)
    text = json.dumps([round(first.when), first.who, first.summary, names])
    return f"event {xxhash.xxh3_64_hexdigest(text.encode())}"


def event_file_identity(path: Path) -> str:
    """Identify the event in a file, without replaying more than its first action."""
    lines = read_bytes(path, action_log.MAX_LOG_BYTES, "an event").split(b"\n", 2)
    with error_source(str(path)):
        return event_identity(action_log.read_log(b"\n".join(lines[:2]))[1][0])


def path_identity(path: Path) -> str:
    """Identify an event in another program's files by where they are, since it has no history."""
    return f"file {xxhash.xxh3_64_hexdigest(os.fsencode(os.path.realpath(path)))}"


def event_site_files(
    event: Event, html: HtmlCache, attached: EventAttachments = NO_ATTACHMENTS
) -> SiteFiles:
    """Return an event's pages, which are rendered when they are first needed and then kept."""
    whole = cache(lambda: static_site(event, attached, html))
    first = cache(lambda: most_read_pages(event, attached, html))
    return SiteFiles(event.settings.name, whole, first)


def with_attached_files(site: SiteFiles, files: Mapping[str, bytes]) -> SiteFiles:
    """Add live boards and pictures to a site. The boards' moves are among the first files."""
    moves = {name: content for name, content in files.items() if name.endswith(".json")}
    return SiteFiles(
        site.title, lambda: {**site.whole(), **files}, lambda: {**site.first(), **moves}
    )
