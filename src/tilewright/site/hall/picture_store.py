"""Keeps each event's logo and its players' photographs in the database.

A photograph is stored under its player's id, which an event never reuses. It stays stored when the
player is deleted, so that Undo restores it, but it is not served or published meanwhile.
"""

from dataclasses import dataclass

from sqlalchemy import delete, insert, select

from tilewright.site.core.database.base import Database
from tilewright.site.core.page_cache import VersionedCache
from tilewright.site.hall.tables import event_pictures
from tilewright.site.tournaments.attachments import note_attachment_change
from tilewright.site.tournaments.store import TournamentStore, get_event_row

LOGO = 0  # stands in place of a player's id
_COLUMNS = event_pictures.c


@dataclass(eq=False)
class PictureStore:
    """Stores pictures that are already encoded. It does not check who is asking."""

    _database: Database
    _events: TournamentStore

    def __post_init__(self) -> None:
        self._contents = VersionedCache[list[tuple[int, str, bytes]]]()

    def names(self, event: str) -> tuple[str, dict[int, str]]:
        """Return the file name of the logo, and of each photograph by player.

        Deleted players are included, so that the answer changes only when a picture does.
        """
        found = select(_COLUMNS.player, _COLUMNS.name).filter_by(event=event)
        with self._database.reading() as db:
            names = {row.player: row.name for row in db.execute(found.order_by(_COLUMNS.player))}
        return names.pop(LOGO, ""), names

    def content(self, event: str, name: str) -> bytes | None:
        found = select(_COLUMNS.player, _COLUMNS.content).filter_by(event=event, name=name)
        with self._database.reading() as db:
            rows = db.execute(found).all()
        players = self._events.get(event).event.players
        return next((x.content for x in rows if x.player == LOGO or x.player in players), None)

    def files(self, event: str) -> dict[str, bytes]:
        """Return every picture that is in use, by file name."""
        found = select(_COLUMNS.player, _COLUMNS.name, _COLUMNS.content).filter_by(event=event)
        with self._database.reading() as db:
            version = get_event_row(db, event).attachments
            rows = self._contents.get(event, version, lambda: list(db.execute(found)))
        players = self._events.get(event).event.players
        return {name: content for id, name, content in rows if id == LOGO or id in players}

    def replace(self, event: str, player: int, picture: tuple[str, bytes] | None) -> None:
        """Store a file's name and content as a photograph or the logo, or remove what is there."""
        key = {"event": event, "player": player}
        with self._database.writing() as db:
            old = db.scalar(select(_COLUMNS.name).filter_by(**key))
            if old == (picture[0] if picture else None):
                return
            db.execute(delete(event_pictures).filter_by(**key))
            if picture:
                values = {"name": picture[0], "content": picture[1]}
                db.execute(insert(event_pictures), key | values)
            note_attachment_change(db, event)
        self._events.announce(event)
