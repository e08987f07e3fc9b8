"""`event publish`, and the offer of it after an import from tsh."""

import gc
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from tilewright.cli import output, publishing
from tilewright.cli.event.options import read_any_event
from tilewright.cli.options import Json
from tilewright.cli.table_options import Command
from tilewright.publishing.mirror import SiteFiles
from tilewright.reports.html_cache import HtmlCache
from tilewright.sheets.options import ReadOptions
from tilewright.tournament.event_file import EventFile
from tilewright.tournament.files.importer import is_log_file
from tilewright.tournament.files.tsh_destination import tsh_destination
from tilewright.tournament.published_site import (
    event_file_identity,
    event_site_files,
    path_identity,
)


def publish(
    file: Annotated[Path, Argument(metavar="EVENT", help="Any file that `standings` reads.")],
    to: publishing.PublishTo,
    watch: publishing.Watch = False,
    host_key: publishing.HostKey = "",
    key_file: publishing.KeyFile = None,
    replaces: publishing.Replaces = False,
    json: Json = False,
) -> None:
    """Mirror the event's web site to a folder or a server, sending only what has changed.

    \b
    Examples:
      tilewright event publish spring.event --to site
      tilewright event publish spring.event --to sftp://ada@example.org/~/www/spring --watch
    """
    gc.set_threshold(200_000)  # A large event's pages are millions of objects with no cycles.
    is_log = is_log_file(file)

    def version() -> object:
        if is_log:
            return publishing.file_versions([file])
        folder = file if file.is_dir() else file.parent  # tsh keeps its scores in other files
        return publishing.file_versions([file, *sorted(folder.glob("*.[tT]"))])

    def load() -> SiteFiles:
        return event_site_files(read_any_event(file, ReadOptions()).event, cache)

    identity = event_file_identity(file) if is_log else path_identity(file)
    cache = HtmlCache(identity)
    options = publishing.PublishOptions(to, watch, host_key, key_file, replaces, json)
    try:
        publishing.publish_site(options, identity, load, version)
    finally:
        cache.save()


def offering_tsh_destination(import_event: Command) -> Command:
    """Make `event import` end by naming the server that tsh published to, if it had one."""

    @wraps(import_event)
    def run(*, file: Path, **given: Any) -> None:  # noqa: ANN401
        import_event(file=file, **given)
        if offer := tsh_destination(EventFile(file).event.settings):
            fact = f"tsh published this event to {offer.host}, and nothing is sent there unasked"
            offer = replace(offer, user=offer.user or "USER")
            output.notice(f"{fact}. To do so: tilewright event publish {file} --to {offer} --watch")

    return run
