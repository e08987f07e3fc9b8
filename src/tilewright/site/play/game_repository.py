"""Loads and stores games. A cached game is checked against its row's revision before it is used."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields, replace
from threading import RLock
from typing import Any

from cachetools import LRUCache
from sqlalchemy import Connection, bindparam, delete, insert, select, update

from tilewright.errors import NotFoundError
from tilewright.game import events as ev
from tilewright.game import saved_games
from tilewright.site.core.database.base import SITE_LOCK, Database, for_update
from tilewright.site.core.people import account_name_key
from tilewright.site.core.processes import ProcessId
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.tables import people
from tilewright.site.play.live_game import LiveGame, Seat
from tilewright.site.play.tables import games, seats, steps

_GAME_FIELDS = [x.name for x in fields(LiveGame) if x.name in games.c and x.name != "id"]
_SEAT_FIELDS = [x.name for x in fields(Seat)]
_THE_GAME = games.c.id == bindparam("game_id")
_REVISION = select(games.c.revision).where(_THE_GAME)
_LOCKED_REVISION = for_update(_REVISION)
_SEATS = (
    select(*(column for column in seats.c if column.name in _SEAT_FIELDS), people.c.kind)
    .add_columns(*(games.c[name] for name in (*_GAME_FIELDS, "head")))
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


def game_topic(game_id: str) -> str:
    """Return the pub/sub topic on which a game's new revisions are published."""
    return f"game {game_id}"


class GameTransaction:
    """A transaction that changes games. They are cached and published only after it commits."""

    def __init__(self, repository: "GameRepository", db: Connection) -> None:
        self.db, self._repository = db, repository
        self.stored: list[LiveGame] = []

    def get(self, game_id: str) -> LiveGame:
        """Load a game, and lock it against other writers until this transaction ends."""
        return self._repository.read(self.db, game_id, locked=True)

    def has_request(self, game_id: str, request: str) -> bool:
        """Return whether this request has already made a turn in the game, and so is a repeat."""
        done = select(steps.c.number).where(steps.c.game == game_id, steps.c.request == request)
        return self.db.execute(done).first() is not None

    def add(self, game: LiveGame, **columns: object) -> LiveGame:
        """Insert a new game. `columns` sets more columns of its row, such as its event or date."""
        game, now = replace(game, version=1, revision=1), time.time()
        date = time.strftime("%Y-%m-%d") if game.live else ""
        worker = self._repository.process if game.robot_to_move else None
        values = {"id": game.id, "made": now, "date": date, "worker": worker}
        self.db.execute(insert(games), values | _head_columns(game) | _game_row(game) | columns)
        self._add_steps_and_seats(game, now)
        return game

    def rewrite(self, before: LiveGame, game: LiveGame, **columns: object) -> LiveGame:
        """Replace an uploaded or typed-in game with a correction by the user who added it."""
        game = replace(game, version=before.version + 1, revision=before.revision + 1)
        values = _head_columns(game) | _game_row(game) | columns
        self.db.execute(_UPDATE_GAME, {"game_id": game.id} | values)
        made = self.db.execute(select(games.c.made).where(games.c.id == game.id)).scalar_one()
        for table in (steps, seats):
            self.db.execute(delete(table).where(table.c.game == game.id))
        self._add_steps_and_seats(game, made)
        return game

    def save(self, before: LiveGame, game: LiveGame, request: str | None = None) -> LiveGame:
        """Store how `game` differs from `before`. Any new events become one row of `steps`."""
        added = game.events[len(before.events) :]
        game = replace(game, version=before.version + bool(added), revision=before.revision + 1)
        if added:
            self._add_step(game, added, request)
        # Only changed columns are set, since SQLite rewrites the index of every column that is.
        old = _game_row(before)
        changes = {name: value for name, value in _game_row(game).items() if value != old[name]}
        if game.robot_to_move:
            changes["worker"] = self._repository.process
        self.db.execute(_UPDATE_GAME, {"game_id": game.id} | changes)
        for number in range(len(game.seats)):
            if (row := _seat_row(game, number)) != _seat_row(before, number):
                self.db.execute(_UPDATE_SEAT, {"game_id": game.id, "number": number} | row)
        self.stored.append(game)
        return game

    def _add_steps_and_seats(self, game: LiveGame, made: float) -> None:
        self._add_step(game, game.events, None)
        rows = [
            {"game": game.id, "seat": n, "person": seat.person, "name": seat.name, "made": made}
            | _seat_row(game, n)
            for n, seat in enumerate(game.seats)
        ]
        self.db.execute(insert(seats), rows)
        self.stored.append(game)

    def _add_step(self, game: LiveGame, events: Sequence[ev.Event], request: str | None) -> None:
        step = {"game": game.id, "number": game.version, "request": request, "made": time.time()}
        step["events"] = json.dumps([saved_games.event_to_dict(event) for event in events])
        self.db.execute(_ADD_STEP, step)


class GameRepository:
    """Reads games through a cache, and opens the transactions that change them."""

    def __init__(self, database: Database, pubsub: PubSub, process: ProcessId) -> None:
        self.database, self._pubsub, self._lock, self.process = database, pubsub, RLock(), process
        self._live, self._finished = LRUCache[str, LiveGame](2000), LRUCache[str, LiveGame](100)

    def get(self, game_id: str) -> LiveGame:
        with self.database.reading() as db:
            return self.read(db, game_id)

    def read(self, db: Connection, game_id: str, *, locked: bool = False) -> LiveGame:
        """Return a game's latest revision, using a connection that the caller has open."""
        revision = db.scalar(_LOCKED_REVISION if locked else _REVISION, {"game_id": game_id})
        if revision is None:
            raise NotFoundError("there is no such game")
        cached = self.cached(game_id, 0)
        if cached and cached.revision >= revision:
            return cached
        return self._cache(_load(db, game_id, cached if cached and cached.live else None))

    def revisions(self, ids: Sequence[str]) -> list[tuple[str, int]]:
        with self.database.reading() as db:
            found = db.execute(select(games.c.id, games.c.revision).where(games.c.id.in_(ids)))
            return [(game_id, revision) for game_id, revision in found]

    def cached(self, game_id: str, revision: int) -> LiveGame | None:
        """Return the cached game if it has reached this revision. The database is not read."""
        with self._lock:
            game = self._live.get(game_id) or self._finished.get(game_id)
        return game if game and game.revision >= revision else None

    @contextmanager
    def writing(self, lock: str | None = SITE_LOCK) -> Iterator[GameTransaction]:
        with self.database.writing(lock) as db:
            transaction = GameTransaction(self, db)
            yield transaction
        for game in transaction.stored:
            self._cache(game)
            self._pubsub.publish(game_topic(game.id), game.revision)

    def _cache(self, game: LiveGame) -> LiveGame:
        with self._lock:
            if not self.cached(game.id, game.revision):
                (self._finished if game.live else self._live).pop(game.id, None)
                (self._live if game.live else self._finished)[game.id] = game
        return game


def _load(db: Connection, game_id: str, older: LiveGame | None) -> LiveGame:
    """Load a game from the database. Given an `older` copy, replay only the turns made since."""
    rows = db.execute(_SEATS, {"game_id": game_id}).all()
    players = tuple(Seat(*(getattr(row, name) for name in _SEAT_FIELDS)) for row in rows)
    stored = {name: getattr(rows[0], name) for name in _GAME_FIELDS}
    if older and [seat.name for seat in older.seats] != [seat.name for seat in players]:
        older = None  # a guest has since made an account, under a new name
    new_steps = db.scalars(_STEPS, {"game_id": game_id, "known": older.version if older else 0})
    added = [event for step in new_steps for event in json.loads(step)]
    if older:
        _, events = saved_games.apply_saved_events(older.state, added)
        return replace(older.after(events), seats=players, **stored)
    saved = json.loads(rows[0].head) | {"events": added}
    for player, seat in zip(saved["players"], players, strict=True):
        if player["name"] != seat.name:
            player |= {"name": seat.name, "nickname": seat.name.replace(" ", "_")}
    state, events = saved_games.game_from_dict(saved)
    return LiveGame(game_id, state, tuple(events), players, **stored)


def _head_columns(game: LiveGame) -> dict[str, Any]:
    started = game.state.started
    return {"head": json.dumps(saved_games.header_to_dict(started)), "lexicon": started.lexicon}


def _game_row(game: LiveGame) -> dict[str, Any]:
    """Return the values that the `games` table stores for this game as it now stands."""
    return {name: getattr(game, name) for name in _GAME_FIELDS} | {
        "robot_to_move": game.robot_to_move,
        "on_turn": game.state.on_turn if game.live else None,
        "board_key": game.board_key if game.closed_to_engine else None,
        "search": "" if game.live else _search_text(game),
    }


def _seat_row(game: LiveGame, number: int) -> dict[str, Any]:
    seat = game.seats[number]
    return {
        "score": game.state.scores[number],
        "result": game.result(number) if game.winners else None,
        "rating": seat.rating,
        "rating_change": seat.rating_change,
        "offer": seat.offer,
    }


def _search_text(game: LiveGame) -> str:
    """Return a game's text for library searches: its details, each play's main word, and notes."""
    texts = (text for line in game.public_lines for text in (*line.words[:1], *line.notes))
    details = (value for _, value in game.state.started.details)
    return account_name_key(" ".join([*details, *texts]))
