"""Asks the engine for robots' moves. The database records each one due, so a crash loses none."""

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
from tilewright.site.play.game_service import GameService
from tilewright.site.play.live_game import LiveGame
from tilewright.site.play.tables import games

_TRIES_AT_FULL_STRENGTH = 2
_TIME_TO_CHALLENGE = 6000  # milliseconds
_log = logging.getLogger("tilewright")


class RobotScheduler:
    """Starts each robot's turn once, stores its move, and retries if the engine fails."""

    def __init__(
        self, database: Database, service: GameService, pool: EnginePool, processes: ServerProcesses
    ) -> None:
        self._database, self._games, self._pool = database, service, pool
        self._processes, self._lock = processes, Lock()
        self._thinking: set[tuple[str, int]] = set()  # each game's id and version
        self._failed: dict[str, tuple[int, float]] = {}  # how often, and when to try again
        self.stopping = False
        service.on_robot_turn = self.start_turn

    def start_pending_turns(self) -> None:
        """Start the robot turns assigned to this process, and take over those of dead processes."""
        me = self._processes.id
        owed = games.c.robot_to_move, self._processes.has_lapsed(games.c.worker)
        with self._database.reading() as db:
            rows = db.execute(select(games.c.id, games.c.worker).where(*owed)).all()
        for game_id, worker in rows:
            if worker != me:
                with self._database.writing(None) as db:
                    claim = update(games).where(games.c.id == game_id, *owed).values(worker=me)
                    if not db.execute(claim).rowcount:
                        continue
            self.start_turn(self._games.repository.get(game_id))

    def start_turn(self, game: LiveGame) -> None:
        """Ask the engine for a move, if a robot is on turn and is not already thinking."""
        if not game.robot_to_move or self._should_wait_for_challenge(game):
            return
        turn = game.id, game.version
        failures, retry_at = self._failed.get(game.id, (0, 0))
        with self._lock:
            if self.stopping or turn in self._thinking or time.monotonic() < retry_at:
                return
            self._thinking.add(turn)
        started = game.state.started
        level = started.players[game.state.on_turn].robot
        if failures >= _TRIES_AT_FULL_STRENGTH and level in ("expert", "champion"):
            level = "static"  # a search that runs out of memory would do so every time
        job = EngineJob(partial(tasks.robot_turn, started, game.events, level), Priority.ROBOT)
        job.result.add_done_callback(partial(self._finish_turn, turn))
        self._pool.submit(job)

    def _should_wait_for_challenge(self, game: LiveGame) -> bool:
        """Return whether other people still need time to challenge a person's last play."""
        last, people = game.state.last_play, game.human_seats
        if not last or last.ruled_on or game.state.rules.challenge == "void":
            return False
        is_recent = self._games.uptime.now() < game.turn_began + _TIME_TO_CHALLENGE
        return is_recent and last.played.seat in people and len(people) > 1

    def _finish_turn(self, turn: tuple[str, int], decision: Future[RobotDecision]) -> None:
        game_id, version = turn
        try:
            self._games.take_robot_turn(game_id, version, decision.result())
            self._failed.pop(game_id, None)
        except Exception as error:
            failures = self._failed.get(game_id, (0, 0))[0] + 1
            self._failed[game_id] = failures, time.monotonic() + min(2 ** (failures - 1), 60)
            if not self.stopping:
                _log.warning(f"A robot could not move, and will try again: {error}")
        finally:
            with self._lock:
                self._thinking.discard(turn)
