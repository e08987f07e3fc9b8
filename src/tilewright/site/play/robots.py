"""Has the engine take each robot's turn. That one is owed is in the game's row, so none is lost."""

import logging
import time
from concurrent.futures import Future
from functools import partial
from threading import Lock

from sqlalchemy import select, update

from tilewright.engine.robot import RobotDecision
from tilewright.site.core.database.base import Database
from tilewright.site.core.engine_pool import tasks
from tilewright.site.core.engine_pool.pool import EngineJob, EnginePool, Priority
from tilewright.site.core.processes import ServerProcesses
from tilewright.site.core.uptime import Uptime
from tilewright.site.play.game_repository import Tables
from tilewright.site.play.games import Games
from tilewright.site.play.live_game import Table
from tilewright.site.play.tables import games

_TRIES_AT_FULL_STRENGTH = 2
_TO_CHALLENGE = 6000  # milliseconds, for someone who is not next to move
_log = logging.getLogger("tilewright")


class Robots:
    def __init__(
        self,
        database: Database,
        tables: Tables,
        played: Games,
        pool: EnginePool,
        processes: ServerProcesses,
        uptime: Uptime,
    ) -> None:
        self._processes, self._uptime = processes, uptime
        self._database, self._tables, self._games, self._pool = database, tables, played, pool
        self._lock = Lock()
        self._thinking: set[tuple[str, int]] = set()
        self._failed: dict[str, tuple[int, float]] = {}  # how often, and when to try again
        self.stopping = False
        played.on_robots_turn = self.think

    def catch_up(self) -> None:
        me = self._processes.id
        owed = games.c.robot_to_move, self._processes.has_lapsed(games.c.worker)
        with self._database.reading() as db:
            found = db.execute(select(games.c.id, games.c.worker).where(*owed)).all()
        for game, worker in found:
            if worker != me:
                with self._database.writing(None) as db:
                    claim = update(games).where(games.c.id == game, *owed).values(worker=me)
                    if not db.execute(claim).rowcount:
                        continue
            self.think(self._tables.get(game))

    def think(self, table: Table) -> None:
        if not table.robot_to_move or self._waits_for_challenge(table):
            return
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
        job = EngineJob(partial(tasks.robot_turn, started, table.events, level), Priority.ROBOT)
        job.result.add_done_callback(partial(self._decided, turn))
        self._pool.submit(job)

    def _waits_for_challenge(self, table: Table) -> bool:
        """Its move would close another person's play to a challenge before it could be read."""
        last, people = table.state.last_play, table.people_playing
        if not last or last.ruled_on or table.state.rules.challenge == "void":
            return False
        is_fresh = self._uptime.now() < table.turn_began + _TO_CHALLENGE
        return is_fresh and last.played.seat in people and len(people) > 1

    def _decided(self, turn: tuple[str, int], decided: Future[RobotDecision]) -> None:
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
