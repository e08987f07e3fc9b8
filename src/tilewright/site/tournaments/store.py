"""Loads and stores events as logs of actions, with a cache that is checked on every use."""

import time
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

import xxhash
from cachetools import LRUCache
from sqlalchemy import Connection, Row, bindparam, insert, select, update

from tilewright.errors import InputError, NotFoundError
from tilewright.site.core.database.base import Database
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.schemas import new_id
from tilewright.site.play import game_repository
from tilewright.site.tournaments.tables import actions, events
from tilewright.tournament import action_log
from tilewright.tournament.event import Action, Event

MAX_ACTIONS = 500_000
_MAX_CACHED = 30
# Building these queries costs more than running them, and a rating list runs them very often.
_EVENT = select(events).where(events.c.id == bindparam("event"))
_LINES_AFTER = (
    select(actions.c.line)
    .where(actions.c.event == bindparam("event"), actions.c.number > bindparam("version"))
    .order_by(actions.c.number)
)


@dataclass(frozen=True)
class TournamentSnapshot:
    """An event and its log of actions at one version. A snapshot is never modified."""

    id: str
    event: Event
    actions: tuple[Action, ...]

    @property
    def version(self) -> int:
        return len(self.actions)

    def after(self, action: Action) -> "TournamentSnapshot":
        return TournamentSnapshot(self.id, self.event.after(action), (*self.actions, action))


def topic_of(event: str, count: str) -> str:
    """Return the pub/sub topic for one of an event's counters, or "archived" or "files"."""
    return f"event {event} {count}"


def get_event_row(db: Connection, event: str) -> Row[Any]:
    if row := db.execute(_EVENT, {"event": event}).first():
        return row
    raise NotFoundError("there is no such event")


def bump_revision(db: Connection, event: str, **values: object) -> None:
    """Increment an event's `revision` counter, and set the columns in `values` on its row."""
    changed = update(events).where(events.c.id == event)
    db.execute(changed.values(revision=events.c.revision + 1, **values))


def fingerprint(event: Event) -> str:
    """Return a digest of an event's players and results, for recognising a second import of it."""
    cards = sorted(
        (player.name, [(game.round, game.scores) for game in event.games_of(player.id)])
        for player in event.players.values()
    )
    return xxhash.xxh3_128_hexdigest(repr(cards).encode())


class TournamentStore:
    """Reads and appends to events' logs. It does not check who is asking."""

    def __init__(self, database: Database, pubsub: PubSub) -> None:
        self._database, self._pubsub, self._lock = database, pubsub, Lock()
        self._cached = LRUCache[str, TournamentSnapshot](_MAX_CACHED)
        self._write_locks: defaultdict[str, Lock] = defaultdict(Lock)

    def get(self, id: str) -> TournamentSnapshot:
        """Return an event's latest snapshot, replaying only the actions that the cache lacks."""
        with self._lock:
            snapshot = self._cached.get(id)
        with self._database.reading() as db:
            version = get_event_row(db, id).version
            if snapshot and snapshot.version >= version:
                return snapshot
            snapshot = snapshot or TournamentSnapshot(id, Event(), ())
            lines = db.scalars(_LINES_AFTER, {"event": id, "version": snapshot.version}).all()
        event, later = snapshot.event.copy(), tuple(map(action_log.decode_action, lines))
        for action in later:
            event.apply(action)
        return self._cache(TournamentSnapshot(id, event, snapshot.actions + later))

    def create(
        self, log: Sequence[Action], who: str, also: Callable[[Connection, str], object]
    ) -> TournamentSnapshot:
        """Store a new event from its first actions. `also` runs in the same transaction."""
        signed = tuple(action.signed(who) for action in log)
        snapshot = TournamentSnapshot(new_id(), Event(signed), signed)
        rows = [_action_row(snapshot.id, number, action) for number, action in enumerate(signed, 1)]
        new = {"id": snapshot.id, "made": time.time(), "fingerprint": fingerprint(snapshot.event)}
        with self._database.writing() as db:
            db.execute(insert(events), new | {"revision": 1} | _event_columns(snapshot))
            db.execute(insert(actions), rows)
            also(db, snapshot.id)
        return self._cache(snapshot)

    def append(
        self,
        id: str,
        who: str,
        decide: Callable[[TournamentSnapshot], Action],
        request: str | None = None,
        also: Callable[[Connection, Action], object] = lambda *_: None,
        author: int | None = None,
    ) -> tuple[TournamentSnapshot, int]:
        """Store the action that `decide` returns, and return the new snapshot and its number.

        The number is 0 if the action changed nothing. A repeated `request` id is applied only once.
        `also` runs in the same transaction. `decide` may take seconds, so it runs under this
        event's lock and outside any transaction.
        """
        self.get(id)  # so that no lock is made for an event that does not exist
        repeat = select(actions.c.number).filter_by(event=id, request=request) if request else None
        with self._write_locks[id]:
            while True:
                before = self.get(id)
                if repeat is not None and (earlier := self._database.first(repeat, {})):
                    return before, earlier.number
                action = decide(before).signed(who)
                if action.changes_nothing:
                    return before, 0
                if before.version >= MAX_ACTIONS:
                    raise InputError(f"this event has reached its limit of {MAX_ACTIONS:,} actions")
                after = before.after(action)
                row = _action_row(id, after.version, action)
                with self._database.writing() as db:
                    if get_event_row(db, id).version != before.version:
                        continue  # another process wrote first, so decide again
                    db.execute(insert(actions), row | {"request": request, "author": author})
                    bump_revision(db, id, **_event_columns(after))
                    also(db, action)
                self._cache(after)
                self.announce(id)
                return after, after.version

    def announce(self, id: str, games: Mapping[str, int] | None = None) -> None:
        """Notify an event's open pages of a change, and the pages of any online `games` that
        changed.

        Each notice carries the new version or revision, so that the pages need not query the
        database.
        """
        for game, revision in (games or {}).items():
            self._pubsub.publish(game_repository.game_topic(game), revision)
        with self._database.reading() as db:
            row = get_event_row(db, id)
        self._pubsub.publish(topic_of(id, "version"), row.version)
        self._pubsub.publish(topic_of(id, "revision"), row.revision)
        self._pubsub.publish(topic_of(id, "attachments"), row.attachments)
        if row.archived:
            self._pubsub.publish(topic_of(id, "archived"))

    def _cache(self, snapshot: TournamentSnapshot) -> TournamentSnapshot:
        with self._lock:
            if snapshot.version >= self._cached.get(snapshot.id, snapshot).version:
                self._cached[snapshot.id] = snapshot
        return snapshot


def _action_row(event: str, number: int, action: Action) -> dict[str, object]:
    return {"event": event, "number": number, "line": action_log.encode_action(action)}


def _event_columns(snapshot: TournamentSnapshot) -> dict[str, object]:
    name, date = snapshot.event.settings.name, snapshot.event.settings.date
    return {"name": name, "date": date and str(date), "version": snapshot.version}
