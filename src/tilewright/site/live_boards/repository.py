"""Stores the versions of live boards, and decides which version of each the public sees."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, bindparam, delete, func, insert, select, update

from tilewright.site.core.database.base import Database
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.uptime import Uptime
from tilewright.site.live_boards.tables import live_board_versions as versions
from tilewright.site.live_boards.tables import live_boards, live_settings
from tilewright.site.tournaments.attachments import files_topic, note_attachment_change
from tilewright.site.tournaments.store import TournamentStore

_BOARDS = select(live_boards).where(live_boards.c.event == bindparam("event"))
_BOARD = _BOARDS.where(live_boards.c.pairing == bindparam("pairing"))
_STARTED = _BOARDS.where(live_boards.c.is_started)
_VERSION = select(versions).filter_by(**{x: bindparam(x) for x in ("event", "pairing", "number")})
_HELD_BACK = select(live_boards).where(live_boards.c.is_held_back)
_NEW_BOARD = {"revision": 0, "version": 0, "changed": 0, "shown": 0} | dict.fromkeys(
    ("shows_racks", "is_held_back", "is_started", "is_over"), False
)
_LISTED = ("is_started", "is_over", "result")  # the columns that the event's pages and desk show


def find_board(db: Connection, event: str, pairing: str) -> Row[Any] | None:
    return db.execute(_BOARD, {"event": event, "pairing": pairing}).first()


def started_boards(db: Connection, event: str) -> Sequence[Row[Any]]:
    return db.execute(_STARTED, {"event": event}).all()


def get_version(db: Connection, board: Row[Any], number: int) -> Row[Any]:
    return db.execute(_VERSION, _key(board) | {"number": number}).one()


@dataclass(eq=False)
class LiveBoardRepository:
    """Changes live boards. It does not check who is asking.

    A method that returns a `bool` says whether the event's pages and its desk have changed too.
    """

    _database: Database
    _store: TournamentStore
    _pubsub: PubSub
    _uptime: Uptime

    def add_version(
        self,
        db: Connection,
        event: str,
        pairing: str,
        version: Mapping[str, object],
        **changes: object,
    ) -> bool:
        """Store a board's next version, and `changes` to the board's own columns."""
        key = {"event": event, "pairing": pairing}
        if (board := find_board(db, event, pairing)) is None:
            board = db.execute(insert(live_boards).returning(live_boards), key | _NEW_BOARD).one()
        number, now = board.version + 1, self._uptime.now()
        db.execute(insert(versions), {**key, **version, "number": number, "made": now})
        return self.change(db, board, version=number, changed=now, **changes)

    def change(self, db: Connection, board: Row[Any], **changes: object) -> bool:
        """Change a board's columns, and show the public whatever it may now see."""
        after: dict[str, Any] = board._asdict() | changes
        after |= self._public_part(db, after) | {"revision": board.revision + 1}
        db.execute(update(live_boards).filter_by(**_key(board)).values(after))
        if after["shown"] != board.shown:
            earlier = versions.c.number < after["shown"]
            db.execute(delete(versions).filter_by(**_key(board)).where(earlier))
        if is_listed_change := any(after[name] != getattr(board, name) for name in _LISTED):
            note_attachment_change(db, board.event)
        return is_listed_change

    def store_advice(self, event: str, pairing: str, number: int, advice: object) -> None:
        with self._database.writing() as db:
            version = update(versions).filter_by(event=event, pairing=pairing, number=number)
            if not db.execute(version.values(advice=advice)).rowcount:
                return
            self.change(db, db.execute(_BOARD, {"event": event, "pairing": pairing}).one())
        self.announce(event)

    def apply_delay(self, db: Connection, event: str) -> None:
        """Follow a change to an event's delay. A move that has been shown stays shown."""
        for board in db.execute(_BOARDS.where(~live_boards.c.is_over), {"event": event}).all():
            self.change(db, board)
        note_attachment_change(db, event)

    def release_due(self) -> None:
        """Show the public the versions whose delay has passed."""

        def due(db: Connection) -> list[Row[Any]]:
            return [board for board in db.execute(_HELD_BACK).all() if self._is_due(db, board)]

        with self._database.reading() as db:
            if not due(db):
                return
        with self._database.writing() as db:
            for board in (released := due(db)):
                self.change(db, board)
        for event in {board.event for board in released}:
            self.announce(event)

    def announce(self, event: str, *, to_desk: bool = False) -> None:
        """Tell an event's viewers and its published site that a board has changed."""
        self._pubsub.publish(files_topic(event))
        if to_desk:
            self._store.announce(event)

    def _is_due(self, db: Connection, board: Row[Any]) -> bool:
        public = self._public_part(db, board._asdict())
        return any(getattr(board, name) != value for name, value in public.items())

    def _public_part(self, db: Connection, board: Mapping[str, Any]) -> dict[str, object]:
        """Return the columns that say what the public may see of a board now.

        With no delay the public sees every move, but no rack, since those are still in play.
        """
        delay = db.scalar(select(live_settings.c.delay).filter_by(event=board["event"]))
        if board["is_over"] or not board["is_started"] or not delay:
            shown, shows_racks = board["version"], board["is_over"]
            return {"shown": shown, "shows_racks": shows_racks, "is_held_back": False}
        ours = select(func.max(versions.c.number)).filter_by(
            event=board["event"], pairing=board["pairing"]
        )
        due = db.scalar(ours.where(versions.c.made <= self._uptime.now() - 1000 * delay))
        shown, shows_racks = due or board["shown"], bool(due) or board["shows_racks"]
        is_held_back = shown < board["version"] or not shows_racks
        return {"shown": shown, "shows_racks": shows_racks, "is_held_back": is_held_back}


def _key(board: Row[Any]) -> dict[str, object]:
    return {"event": board.event, "pairing": board.pairing}
