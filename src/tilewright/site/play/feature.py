"""The jobs and hooks of play."""

import math

from sqlalchemy import Connection, delete, select

from tilewright.site.core.feature import Feature, Metric
from tilewright.site.core.people import Person
from tilewright.site.core.scheduler import PeriodicJob
from tilewright.site.core.site import Site
from tilewright.site.play.feed import GameFeed
from tilewright.site.play.game_service import GameService
from tilewright.site.play.guest_transfer import transfer_games
from tilewright.site.play.lobby import Lobby, delete_open_seeks
from tilewright.site.play.presence import Presence
from tilewright.site.play.robots import RobotScheduler
from tilewright.site.play.schemas import GameTerms
from tilewright.site.play.tables import games, seeks
from tilewright.site.play.terms import resolve_terms
from tilewright.site.workshop.service import Workshop


class PlayFeature(Feature):
    deadline_column = games.c.due

    def __init__(self, site: Site) -> None:
        super().__init__(site)
        self._robots, self._presence = site[RobotScheduler], site[Presence]
        site[Workshop].on_change = lambda db, design: delete_open_seeks(db, "design", design)

    def jobs(self) -> list[PeriodicJob]:
        site = self.site
        jobs = [
            PeriodicJob(0, site[GameService].end_overdue),
            PeriodicJob(1, self._robots.start_pending_turns),
            PeriodicJob(1, self._presence.store),
            PeriodicJob(300, self._presence.forget_old),
            PeriodicJob(600, site[Lobby].delete_expired_seeks),
            # Build the default word list's tables, so that the first game does not wait for them.
            PeriodicJob(math.inf, lambda: site.word_lists.prepare(*resolve_terms(GameTerms()))),
            PeriodicJob(60, site.word_lists.improve_values),
        ]
        if site.database.shared:
            jobs.append(PeriodicJob(4, site[GameFeed].poll_other_processes))
        return jobs

    def stop(self) -> None:
        self._robots.stopping = True
        self._presence.store()

    def metrics(self) -> list[Metric]:
        conditions = {
            "live_games": games.c.live,
            "robot_turns_waiting": games.c.robot_to_move,
            "overdue_games": games.c.due < self.site.uptime.now() - 1000,
        }
        return [
            self.count_rows(name, select(games.c.id).where(x)) for name, x in conditions.items()
        ]

    def transfer_guest(self, db: Connection, guest: Person, member: Person) -> None:
        transfer_games(db, guest, member)

    def account_closed(self, db: Connection, member: int) -> None:
        db.execute(delete(seeks).where(seeks.c.person == member))
