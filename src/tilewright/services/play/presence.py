"""When each player was last at their table. It changes too often to store each time."""

from threading import Lock

from sqlalchemy import bindparam, update

from tilewright.services.table import Table
from tilewright.services.uptime import Uptime
from tilewright.store.database import Database
from tilewright.store.tables import seats

_REMEMBERED = 15 * 60_000  # longer than any absence that matters


class Presence:
    def __init__(self, database: Database, uptime: Uptime) -> None:
        self._database, self._uptime, self._lock = database, uptime, Lock()
        self._seen: dict[tuple[str, int], int] = {}
        self._stored_at = -1

    def note(self, table: Table, seat: int | None) -> None:
        if seat is not None and table.live:
            with self._lock:
                self._seen[table.id, seat] = self._uptime.now()

    def seen(self, table: Table, seat: int) -> int | None:
        return self._seen.get((table.id, seat), table.seats[seat].seen)

    def store(self) -> None:
        with self._lock:
            now = self._uptime.now()
            self._seen = {key: at for key, at in self._seen.items() if at > now - _REMEMBERED}
            rows = [
                {"game_id": game, "number": seat, "seen": at}
                for (game, seat), at in self._seen.items()
                if at >= self._stored_at
            ]
        if rows:
            the_seat = seats.c.game == bindparam("game_id"), seats.c.seat == bindparam("number")
            with self._database.writing() as db:
                db.execute(update(seats).where(*the_seat), rows)
        self._stored_at = now
