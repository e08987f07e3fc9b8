"""Loads and stores events. Whatever is cached is checked against its row before it is used."""

import time
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any

import xxhash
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
_MOST_CACHED = 30
# These are built once, since that costs more than running them, and a rating list runs thousands.
_EVENT = select(events).where(events.c.id == bindparam("event"))
_LINES_AFTER = (
    select(actions.c.line)
    .where(actions.c.event == bindparam("event"), actions.c.number > bindparam("version"))
    .order_by(actions.c.number)
)


@dataclass(frozen=True)
class TournamentSnapshot:
    """An event at one moment. Nothing in it is ever changed."""

    id: str
    event: Event
    actions: tuple[Action, ...]

    @property
    def version(self) -> int:
        return len(self.actions)


def topic_of(event: str, count: str) -> str:
    return f"event {event} {count}"


def get_event_row(db: Connection, event: str) -> Row[Any]:
    if row := db.execute(_EVENT, {"event": event}).first():
        return row
    raise NotFoundError("there is no such event")


def bump_revision(db: Connection, event: str, **values: object) -> None:
    changed = update(events).where(events.c.id == event)
    db.execute(changed.values(revision=events.c.revision + 1, **values))


def fingerprint(event: Event) -> str:
    """Return a digest of who plays in an event and of their results, whatever it is called."""
    cards = sorted(
        (player.name, [(game.round, game.scores) for game in event.games_of(player.id)])
        for player in event.players.values()
    )
    return xxhash.xxh3_128_hexdigest(repr(cards).encode())


class TournamentStore:
    def __init__(self, database: Database, pubsub: PubSub) -> None:
        self._database, self._pubsub, self._lock = database, pubsub, Lock()
        self._cached: OrderedDict[str, TournamentSnapshot] = OrderedDict()
        self._turns: defaultdict[str, Lock] = defaultdict(Lock)

    def get(self, id: str) -> TournamentSnapshot:
        with self._database.reading() as db:
            version, held = get_event_row(db, id).version, self._cached.get(id)
            if held and held.version >= version:
                return held
            held = held or TournamentSnapshot(id, Event(), ())
            lines = db.scalars(_LINES_AFTER, {"event": id, "version": held.version}).all()
        event, later = held.event.copy(), tuple(map(action_log.decode_action, lines))
        for action in later:
            event.apply(action)
        return self._keep(TournamentSnapshot(id, event, held.actions + later))

    def create(
        self, history: Sequence[Action], who: str, also: Callable[[Connection, str], object]
    ) -> TournamentSnapshot:
        signed = tuple(action.signed(who) for action in history)
        held = TournamentSnapshot(new_id(), Event(signed), signed)
        rows = [
            {"event": held.id, "number": number, "line": action_log.encode_action(action)}
            for number, action in enumerate(signed, 1)
        ]
        new = {"id": held.id, "made": time.time(), "fingerprint": fingerprint(held.event)}
        with self._database.writing() as db:
            db.execute(insert(events), new | {"revision": 1} | _row(held))
            db.execute(insert(actions), rows)
            also(db, held.id)
        return self._keep(held)

    def do(
        self,
        id: str,
        who: str,
        decide: Callable[[TournamentSnapshot], Action],
        request: str | None = None,
        also: Callable[[Connection, Action], object] = lambda *_: None,
        author: int | None = None,
    ) -> tuple[TournamentSnapshot, int]:
        """Also the action's number, or 0 if it changed nothing. A repeated request is done once.

        Deciding may take seconds, so it holds up this event alone, and not the database.
        """
        self.get(id)  # so that no lock is made for an event that does not exist
        with self._turns[id]:
            while (done := self._try(id, who, decide, request, also, author)) is None:
                pass  # another process got there first, so it is decided afresh
        return done

    def _try(
        self,
        id: str,
        who: str,
        decide: Callable[[TournamentSnapshot], Action],
        request: str | None,
        also: Callable[[Connection, Action], object],
        author: int | None,
    ) -> tuple[TournamentSnapshot, int] | None:
        held = self.get(id)
        if request and (done := self._number_of(id, request)):
            return held, done
        action = decide(held).signed(who)
        if action.changes_nothing:
            return held, 0
        if held.version >= MAX_ACTIONS:
            raise InputError(f"this event has had {MAX_ACTIONS:,} actions, which is the limit")
        held = TournamentSnapshot(id, held.event.after(action), (*held.actions, action))
        row = {"event": id, "number": held.version, "line": action_log.encode_action(action)}
        with self._database.writing() as db:
            if get_event_row(db, id).version != held.version - 1:
                return None
            db.execute(insert(actions), row | {"request": request, "author": author})
            bump_revision(db, id, **_row(held))
            also(db, action)
        self._keep(held)
        self.announce(id)
        return held, held.version

    def announce(self, id: str, games: Mapping[str, int] | None = None) -> None:
        """Tell an event's followers of a change, and those of any online `games` that changed.

        The counts go with the hint, or a full room would ask the database a thousand times.
        """
        for game, revision in (games or {}).items():
            self._pubsub.publish(game_repository.game_topic(game), revision)
        with self._database.reading() as db:
            row = get_event_row(db, id)
        self._pubsub.publish(topic_of(id, "version"), row.version)
        self._pubsub.publish(topic_of(id, "revision"), row.revision)
        if row.archived:
            self._pubsub.publish(topic_of(id, "archived"))

    def _number_of(self, id: str, request: str) -> int | None:
        done = select(actions.c.number).where(actions.c.event == id, actions.c.request == request)
        found = self._database.first(done, {})
        return found.number if found else None

    def _keep(self, held: TournamentSnapshot) -> TournamentSnapshot:
        with self._lock:
            if held.version >= self._cached.get(held.id, held).version:
                self._cached[held.id] = held
                self._cached.move_to_end(held.id)
                if len(self._cached) > _MOST_CACHED:
                    self._cached.popitem(last=False)
        return held


def _row(held: TournamentSnapshot) -> dict[str, object]:
    settings = held.event.settings
    return {
        "name": settings.name,
        "date": settings.date and str(settings.date),
        "version": held.version,
    }
