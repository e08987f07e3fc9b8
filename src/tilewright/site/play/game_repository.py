"""Loads and stores games. Whatever is cached is checked against its row before it is used."""

import json
import time
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from threading import Lock
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from tilewright.errors import NotFoundError
from tilewright.game import events as ev
from tilewright.game.saved_games import (
    apply_saved_events,
    event_to_dict,
    game_from_dict,
    header_to_dict,
)
from tilewright.site.core.database.base import SITE_LOCK, Database, for_update
from tilewright.site.core.people import account_name_key
from tilewright.site.core.processes import ProcessId
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.tables import people
from tilewright.site.play.live_game import Seat, Table
from tilewright.site.play.tables import games, seats, steps

_MOST_CACHED = {True: 2000, False: 100}  # by whether they are live
_AS_STORED = "live version revision how rated turn_began due paused rematch keeper".split()  # noqa: SIM905
_THE_GAME = games.c.id == bindparam("game_id")
_REVISION = select(games.c.revision).where(_THE_GAME)
_LOCKED = for_update(_REVISION)
_SEATED = (
    select(*(column for column in seats.c if column.name != "notepad"), people.c.kind)
    .add_columns(*(games.c[name] for name in (*_AS_STORED, "head")))
    .select_from(games.join(seats).outerjoin(people, people.c.id == seats.c.person))
    .where(_THE_GAME)
    .order_by(seats.c.seat)
)
_STEPS = (
    select(steps.c.events)
    .where(steps.c.game == bindparam("game_id"), steps.c.number > bindparam("known"))
    .order_by(steps.c.number)
)
_ADD_STEP, _UPDATE_GAME = insert(steps), update(games).where(_THE_GAME)
_UPDATE_SEAT = update(seats).where(
    seats.c.game == bindparam("game_id"), seats.c.seat == bindparam("number")
)


def topic_of(game: str) -> str:
    return f"game {game}"


class Writing:
    """One transaction. What it stores is cached and announced only once that has committed."""

    def __init__(self, tables: "Tables", db: Connection) -> None:
        self.db, self._tables = db, tables
        self.stored: list[Table] = []

    def get(self, game: str) -> Table:
        """Nobody else can change it until this transaction ends."""
        return self._tables.read(self.db, game, locked=True)

    def has_had(self, game: str, request: str) -> bool:
        done = select(steps.c.number).where(steps.c.game == game, steps.c.request == request)
        return self.db.execute(done).first() is not None

    def add(self, table: Table, **labels: object) -> Table:
        table, now = replace(table, version=1, revision=1), time.time()
        values = {
            "made": now,
            "date": time.strftime("%Y-%m-%d") * table.live,
            "keeper": table.keeper,
            "worker": self._tables.process if table.robot_to_move else None,
        }
        values |= {"id": table.id, "rated": table.rated} | _head(table) | _row(table) | labels
        self.db.execute(insert(games), values)
        self._add_parts(table, now)
        return table

    def rewrite(self, before: Table, table: Table, **labels: object) -> Table:
        """A record that its keeper has corrected. A game that was played here never is."""
        table = replace(table, version=before.version + 1, revision=before.revision + 1)
        self.db.execute(_UPDATE_GAME, {"game_id": table.id} | _head(table) | _row(table) | labels)
        made = self.db.execute(select(games.c.made).where(games.c.id == table.id)).scalar_one()
        for part in (steps, seats):
            self.db.execute(delete(part).where(part.c.game == table.id))
        self._add_parts(table, made)
        return table

    def save(self, before: Table, table: Table, request: str | None = None) -> Table:
        added = table.events[len(before.events) :]
        table = replace(table, version=before.version + bool(added), revision=before.revision + 1)
        if added:
            self._add_step(table, added, request)
        # SQLite rewrites the index of each column that is set, changed or not.
        was = _row(before)
        changes = {name: value for name, value in _row(table).items() if value != was[name]}
        changes |= {"worker": self._tables.process} if table.robot_to_move else {}
        self.db.execute(_UPDATE_GAME, {"game_id": table.id} | changes)
        for number in range(len(table.seats)):
            if (row := _seat_row(table, number)) != _seat_row(before, number):
                self.db.execute(_UPDATE_SEAT, {"game_id": table.id, "number": number} | row)
        self.stored.append(table)
        return table

    def _add_parts(self, table: Table, made: float) -> None:
        self._add_step(table, table.events, None)
        rows = [
            {"game": table.id, "seat": n, "person": seat.person, "name": seat.name, "made": made}
            | _seat_row(table, n)
            for n, seat in enumerate(table.seats)
        ]
        self.db.execute(insert(seats), rows)
        self.stored.append(table)

    def _add_step(self, table: Table, events: Sequence[ev.Event], request: str | None) -> None:
        step = {"game": table.id, "number": table.version, "request": request, "made": time.time()}
        self.db.execute(_ADD_STEP, step | {"events": json.dumps(list(map(event_to_dict, events)))})


class Tables:
    def __init__(self, database: Database, pubsub: PubSub, process: ProcessId) -> None:
        self.database, self._pubsub, self._lock, self.process = database, pubsub, Lock(), process
        self._cached: dict[bool, OrderedDict[str, Table]] = {x: OrderedDict() for x in _MOST_CACHED}

    def get(self, game: str) -> Table:
        with self.database.reading() as db:
            return self.read(db, game)

    def read(self, db: Connection, game: str, *, locked: bool = False) -> Table:
        revision = db.execute(_LOCKED if locked else _REVISION, {"game_id": game}).scalar()
        if revision is None:
            raise NotFoundError("there is no such game")
        return self.cached(game, revision) or self._keep(
            _load(db, game, self._cached[True].get(game))
        )

    def revisions(self, ids: Sequence[str]) -> list[tuple[str, int]]:
        with self.database.reading() as db:
            found = db.execute(select(games.c.id, games.c.revision).where(games.c.id.in_(ids)))
            return [(game, revision) for game, revision in found]

    def cached(self, game: str, revision: int) -> Table | None:
        table = self._cached[False].get(game) or self._cached[True].get(game)
        return table if table and table.revision >= revision else None

    @contextmanager
    def writing(self, lock: str | None = SITE_LOCK) -> Iterator[Writing]:
        with self.database.writing(lock) as db:
            writing = Writing(self, db)
            yield writing
        for table in writing.stored:
            self._keep(table)
            self._pubsub.publish(topic_of(table.id), table.revision)

    def _keep(self, table: Table) -> Table:
        with self._lock:
            if not self.cached(table.id, table.revision):
                kept = self._cached[table.live]
                kept[table.id] = table
                kept.move_to_end(table.id)
                self._cached[not table.live].pop(table.id, None)
                if len(kept) > _MOST_CACHED[table.live]:
                    kept.popitem(last=False)
        return table


def _load(db: Connection, game: str, older: Table | None) -> Table:
    """A live game only grows, so an `older` copy needs just the steps that it lacks."""
    rows = db.execute(_SEATED, {"game_id": game}).all()
    found = tuple(
        Seat(one.name, one.person, one.kind, one.rating, one.rating_change, one.offer, one.seen)
        for one in rows
    )
    stored = {name: getattr(rows[0], name) for name in _AS_STORED}
    if older and [seat.name for seat in older.seats] != [seat.name for seat in found]:
        older = None  # a guest has since made an account
    taken = db.scalars(_STEPS, {"game_id": game, "known": older.version if older else 0})
    listed = [one for step in taken for one in json.loads(step)]
    if older:
        return replace(
            older.after(apply_saved_events(older.state, listed)[1]), seats=found, **stored
        )
    saved = json.loads(rows[0].head) | {"events": listed}
    for player, seat in zip(saved["players"], found, strict=True):
        if player["name"] != seat.name:
            player |= {"name": seat.name, "nickname": seat.name.replace(" ", "_")}
    state, events = game_from_dict(saved)
    return Table(game, state, tuple(events), found, **stored)


def _head(table: Table) -> dict[str, Any]:
    started = table.state.started
    return {"head": json.dumps(header_to_dict(started)), "lexicon": started.lexicon}


def _row(table: Table) -> dict[str, Any]:
    return {
        "version": table.version,
        "revision": table.revision,
        "live": table.live,
        "how": table.how,
        "turn_began": table.turn_began,
        "due": table.due,
        "paused": table.paused,
        "robot_to_move": table.robot_to_move,
        "on_turn": table.state.on_turn if table.live else None,
        "board_key": table.board_key if table.closed_to_engine else None,
        "rematch": table.rematch,
        "search": "" if table.live else _search_text(table),
    }


def _seat_row(table: Table, number: int) -> dict[str, Any]:
    seat, winners = table.seats[number], table.state.ended.winners if table.state.ended else ()
    return {
        "score": table.state.scores[number],
        "result": (number in winners) / len(winners) if winners else None,
        "rating": seat.rating,
        "rating_change": seat.rating_change,
        "offer": seat.offer,
    }


def _search_text(table: Table) -> str:
    """The record's details, the words played, and the notes."""
    said = (text for line in table.public_lines for text in (*line.words[:1], *line.notes))
    details = (value for _, value in table.state.started.details)
    return account_name_key(" ".join([*details, *said]))
