"""Has the engine take each robot's turn. That one is owed is in the game's row, so none is lost."""

import logging
import time
from concurrent.futures import Future
from functools import partial
from threading import Lock

from sqlalchemy import select

from tilewright.engine.robot import Decision
from tilewright.services.engines import tasks
from tilewright.services.engines.pool import Job, Pool, Urgency
from tilewright.services.play.games import Games
from tilewright.services.table import Table
from tilewright.services.tables import Tables
from tilewright.store.database import Database
from tilewright.store.tables import games

_TRIES_AT_FULL_STRENGTH = 2
_log = logging.getLogger("tilewright")


class Robots:
    def __init__(self, database: Database, tables: Tables, played: Games, pool: Pool) -> None:
        self._database, self._tables, self._games, self._pool = database, tables, played, pool
        self._lock = Lock()
        self._thinking: set[tuple[str, int]] = set()
        self._failed: dict[str, tuple[int, float]] = {}  # how often, and when to try again
        self.stopping = False
        played.on_robots_turn = self.think

    def catch_up(self) -> None:
        with self._database.reading() as db:
            for game in db.scalars(select(games.c.id).where(games.c.robot_to_move)).all():
                self.think(self._tables.read(db, game))

    def think(self, table: Table) -> None:
        turn = table.id, table.version
        failures, retry_at = self._failed.get(table.id, (0, 0))
        with self._lock:
            if self.stopping or turn in self._thinking or time.monotonic() < retry_at:
                return
            self._thinking.add(turn)
        started = table.state.started
        level = started.players[table.state.on_turn].robot
        if failures >= _TRIES_AT_FULL_STRENGTH and level in ("expert", "champion"):
            level = "static"  # a search that overruns its memory would do so every time
        job = Job(partial(tasks.robot_turn, started, table.events, level), Urgency.ROBOT)
        job.result.add_done_callback(partial(self._decided, turn))
        self._pool.submit(job)

    def _decided(self, turn: tuple[str, int], decided: Future[Decision]) -> None:
        try:
            self._games.take_robots_turn(*turn, decided.result())
            self._failed.pop(turn[0], None)
        except Exception as error:
            failures = self._failed.get(turn[0], (0, 0))[0] + 1
            self._failed[turn[0]] = failures, time.monotonic() + min(2 ** (failures - 1), 60)
            if not self.stopping:
                _log.warning(f"A robot could not move, and will try again: {error}")
        finally:
            with self._lock:
                self._thinking.discard(turn)
