"""When each player was last at their table. It changes too often to store each time."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from threading import Lock

from sqlalchemy import Connection, bindparam, select, update

from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person
from tilewright.site.core.tables import people
from tilewright.site.core.uptime import Uptime
from tilewright.site.play.live_game import Table
from tilewright.site.play.tables import games, seats

_REMEMBERED = 15 * 60_000  # longer than any absence that matters
_WORTH_STORING = {True: 8000, False: 40_000}  # by whether other processes read it
_MOST_LISTED = 100
_STORE = update(seats).where(
    seats.c.game == bindparam("game_id"), seats.c.seat == bindparam("number")
)
_STORE_ALIKE = update(seats).where(
    seats.c.game.in_(bindparam("games", expanding=True)), seats.c.seat == bindparam("number")
)
_STORED = select(seats.c.game, seats.c.seat, seats.c.seen).where(
    seats.c.game.in_(bindparam("games")), seats.c.seen.is_not(None)
)


class Presence:
    def __init__(self, database: Database, uptime: Uptime) -> None:
        self._database, self._uptime, self._lock = database, uptime, Lock()
        self._seen: dict[tuple[str, int], tuple[int, int | None]] = {}  # and as it is stored
        self._unstored: set[tuple[str, int]] = set()

    def note(self, table: Table, seat: int | None) -> None:
        if seat is not None and table.live:
            key, now = (table.id, seat), self._uptime.now()
            with self._lock:
                _, stored = self._seen.get(key, (0, None))
                self._seen[key] = now, stored
                if stored is None or now - stored > _WORTH_STORING[self._database.shared]:
                    self._unstored.add(key)

    def seen(self, table: Table, seat: int) -> int | None:
        known = self._seen.get((table.id, seat))
        return known[0] if known else table.seats[seat].seen

    def hear_of(self, games: Sequence[str]) -> None:
        """Of those who are at these tables by way of another process."""
        if self._database.shared:
            with self._database.reading() as db:
                rows = db.execute(_STORED, {"games": games}).all()
            for game, seat, at in rows:
                self._keep((game, seat), at)

    def store(self) -> None:
        with self._lock:
            # In the order in which a game locks them, or the two could deadlock.
            found = {key: self._seen[key][0] for key in sorted(self._unstored)}
        if found:
            with self._database.writing(None) as db:
                (_store_each if self._database.shared else _store_together)(db, found)
        for key, at in found.items():
            self._unstored.discard(key)
            self._keep(key, at)

    def note_on_telnet(self, here: Sequence[Person]) -> None:
        seen = update(people).where(people.c.id.in_([person.id for person in here]))
        with self._database.writing() as db:
            db.execute(seen.values(on_telnet=self._uptime.now()))

    def everyone(self) -> dict[str, str]:
        """Those who have been here within a minute, and where."""
        since, names = self._uptime.now() - 60_000, select(people.c.name).limit(_MOST_LISTED)
        seated = names.select_from(games.join(seats).join(people, people.c.id == seats.c.person))
        with self._database.reading() as db:
            on_telnet = db.scalars(names.where(people.c.on_telnet > since)).all()
            playing = db.scalars(seated.where(games.c.live, seats.c.seen > since)).all()
        found = dict.fromkeys(on_telnet, "on telnet") | dict.fromkeys(playing, "at a table")
        return dict(sorted(found.items()))

    def forget_old(self) -> None:
        with self._lock:
            since = self._uptime.now() - _REMEMBERED
            self._seen = {key: x for key, x in self._seen.items() if x[0] > since}
            self._unstored &= self._seen.keys()

    def _keep(self, key: tuple[str, int], stored: int) -> None:
        with self._lock:
            self._seen[key] = max(self._seen.get(key, (0, 0))[0], stored), stored


def _store_each(db: Connection, found: Mapping[tuple[str, int], int]) -> None:
    db.execute(_STORE, [{"game_id": x, "number": n, "seen": at} for (x, n), at in found.items()])


def _store_together(db: Connection, found: Mapping[tuple[str, int], int]) -> None:
    """To the second. Each statement waits its turn for the GIL, while moves wait for this write."""
    alike = defaultdict(list)
    for (game, seat), at in found.items():
        alike[seat, at - at % 1000].append(game)
    for (seat, at), ids in alike.items():
        db.execute(_STORE_ALIKE, {"games": ids, "number": seat, "seen": at})
