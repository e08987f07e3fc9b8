"""Tracks when each player last had their game open. It is kept in memory, and stored in batches."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from threading import Lock

from sqlalchemy import Connection, bindparam, select, update

from tilewright.site.core.database.base import Database
from tilewright.site.core.tables import people
from tilewright.site.core.uptime import Uptime
from tilewright.site.play.live_game import LiveGame
from tilewright.site.play.tables import games, seats

_FORGET_AFTER = 15 * 60_000  # milliseconds, which is longer than any absence that matters
_UPDATE_SEAT = update(seats).where(seats.c.seat == bindparam("number"))
_STORE_ONE = _UPDATE_SEAT.where(seats.c.game == bindparam("game_id"))
_STORE_MANY = _UPDATE_SEAT.where(seats.c.game.in_(bindparam("games", expanding=True)))
_STORED = select(seats.c.game, seats.c.seat, seats.c.seen).where(
    seats.c.game.in_(bindparam("games")), seats.c.seen.is_not(None)
)
_SeatKey = tuple[str, int]  # a game's id, and a seat in it


class Presence:
    """Knows who is at each game, so that an absent player can be shown as away and timed out."""

    def __init__(self, database: Database, uptime: Uptime) -> None:
        self._database, self._uptime, self._lock = database, uptime, Lock()
        self._seen: dict[_SeatKey, tuple[int, int | None]] = {}  # the latest and stored uptimes
        self._unstored: set[_SeatKey] = set()
        self._store_every = 8000 if database.shared else 40_000  # sooner if other processes read it

    def mark_seen(self, game: LiveGame, seat: int | None) -> None:
        if seat is not None and game.live:
            key, now = (game.id, seat), self._uptime.now()
            with self._lock:
                _, stored = self._seen.get(key, (0, None))
                self._seen[key] = now, stored
                if stored is None or now - stored > self._store_every:
                    self._unstored.add(key)

    def last_seen(self, game: LiveGame) -> list[int | None]:
        """Return the uptime at which each player was last present, as far as this process knows."""
        return [self._seen.get((game.id, n), (seat.seen,))[0] for n, seat in enumerate(game.seats)]

    def sightings(self, db: Connection, game: LiveGame, seat: int) -> list[int]:
        """Return when a player was last seen, by this process and by any process, where known."""
        stored = db.scalar(select(seats.c.seen).filter_by(game=game.id, seat=seat))
        return [uptime for uptime in (self.last_seen(game)[seat], stored) if uptime is not None]

    def load_shared(self, game_ids: Sequence[str]) -> None:
        """Read when other processes have seen the players of these games."""
        if self._database.shared:
            with self._database.reading() as db:
                rows = db.execute(_STORED, {"games": game_ids}).all()
            for game_id, seat, seen in rows:
                self._mark_stored((game_id, seat), seen)

    def store(self) -> None:
        with self._lock:
            # Rows are locked in the same order as a move locks them, or the two could deadlock.
            pending = {key: self._seen[key][0] for key in sorted(self._unstored)}
        if pending:
            with self._database.writing(None) as db:
                (_store_each if self._database.shared else _store_grouped)(db, pending)
        for key, seen in pending.items():
            self._unstored.discard(key)
            self._mark_stored(key, seen)

    def list_playing(self) -> Sequence[str]:
        """Return the names of up to 100 people who have had a live game open within a minute."""
        names = select(people.c.name).select_from(
            games.join(seats).join(people, people.c.id == seats.c.person)
        )
        recent = names.where(games.c.live, seats.c.seen > self._uptime.now() - 60_000)
        with self._database.reading() as db:
            return db.scalars(recent.limit(100)).all()

    def forget_old(self) -> None:
        with self._lock:
            since = self._uptime.now() - _FORGET_AFTER
            self._seen = {key: times for key, times in self._seen.items() if times[0] > since}
            self._unstored &= self._seen.keys()

    def _mark_stored(self, key: _SeatKey, stored: int) -> None:
        with self._lock:
            self._seen[key] = max(self._seen.get(key, (0, 0))[0], stored), stored


def _store_each(db: Connection, pending: Mapping[_SeatKey, int]) -> None:
    rows = [{"game_id": id, "number": seat, "seen": seen} for (id, seat), seen in pending.items()]
    db.execute(_STORE_ONE, rows)


def _store_grouped(db: Connection, pending: Mapping[_SeatKey, int]) -> None:
    """Store when players were last seen, rounded down to the second so that many share a statement.

    On SQLite, moves wait for this write, and each of its statements has to wait for the GIL.
    """
    groups = defaultdict(list)
    for (game_id, seat), seen in pending.items():
        groups[seat, seen - seen % 1000].append(game_id)
    for (seat, seen), ids in groups.items():
        db.execute(_STORE_MANY, {"games": ids, "number": seat, "seen": seen})
