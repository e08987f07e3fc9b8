"""Makes the files that show an event's live boards in its static site, as the public sees them."""

import re
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

from cachetools import LRUCache

from tilewright.site.core.database.base import Database
from tilewright.site.core.feature import SITE_FOLDER
from tilewright.site.core.web.rendering import render_text
from tilewright.site.live_boards import repository, viewing, views
from tilewright.site.live_boards.access import read_settings
from tilewright.site.live_boards.pairings import find_pairing
from tilewright.site.tournaments.attachments import AttachmentService
from tilewright.site.tournaments.store import TournamentStore

_MAX_CACHED = 1000
_STYLES = ("core/base", "core/components", "core/board", "core/table", "live_boards/live")
_ENTRY_SCRIPTS = ("core/static/polyfills.js", "live_boards/static/pages/published.js")
_IMPORT = re.compile(r'^import [^;]*? from "([^"]+)";\n', re.MULTILINE)


@dataclass(eq=False)
class PublishedBoards:
    _database: Database
    _store: TournamentStore
    _attachments: AttachmentService

    def __post_init__(self) -> None:
        self._files, self._lock = LRUCache[Hashable, dict[str, bytes]](_MAX_CACHED), Lock()

    def files(self, id: str) -> dict[str, bytes]:
        """Return each game's page and JSON, the GCG of each that is over, and what they share."""
        event, attached, files = self._store.get(id).event, self._attachments.get(id), {}
        with self._lock, self._database.reading() as db:
            settings = read_settings(db, id)
            for board in repository.started_boards(db, id):
                if not (game := find_pairing(event, board.pairing)):
                    continue
                heading, name = views.board_heading(event, game, attached), f"game-{board.pairing}"
                if (inputs := (id, heading, board.revision)) not in self._files:
                    view = viewing.render(db, heading, board, settings, is_public=True)
                    page = render_text("live_boards/published.html", view=view, name=name)
                    made = {f"{name}.html": page, f"{name}.json": view.model_dump_json()}
                    if board.is_over:
                        made[f"{name}.gcg"] = viewing.finished_gcg(db, board, view)
                    self._files[inputs] = {name: text.encode() for name, text in made.items()}
                files.update(self._files[inputs])
        return _shared_files() | files if files else {}


@cache
def _shared_files() -> dict[str, bytes]:
    sheets = (SITE_FOLDER / f"{name.replace('/', '/static/')}.css" for name in _STYLES)
    style = "\n".join(sheet.read_text("utf-8") for sheet in sheets)
    return {"game.css": style.encode(), "game.js": _bundle().encode()}


def _bundle() -> str:
    """Join the site's own modules into one script, since a page on a disk cannot load modules."""
    bodies: dict[object, str] = {}

    def add(path: Path) -> None:
        source = path.read_text("utf-8")
        for target in _IMPORT.findall(source):
            _, is_absolute, rest = target.partition("/static/")
            add(
                SITE_FOLDER / rest.replace("/", "/static/", 1)
                if is_absolute
                else path.parent / target
            )
        bodies[path.resolve()] = re.sub(r"(?m)^export ", "", _IMPORT.sub("", source))

    for script in _ENTRY_SCRIPTS:
        add(SITE_FOLDER / script)
    return "\n".join(['(() => {\n"use strict";', *bodies.values(), "})();\n"])
