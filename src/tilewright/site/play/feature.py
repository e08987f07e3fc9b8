"""Connects live games to the site: their background jobs, and their hooks for account changes."""

import math

from sqlalchemy import Connection, delete, select, update

from tilewright.errors import InputError
from tilewright.site.core.feature import Feature, Metric
from tilewright.site.core.people import Person
from tilewright.site.core.scheduler import PeriodicJob
from tilewright.site.core.site import Site
from tilewright.site.play.feed import GameFeed
from tilewright.site.play.game_service import GameService
from tilewright.site.play.lobby import Lobby, delete_open_seeks
from tilewright.site.play.presence import Presence
from tilewright.site.play.robots import RobotScheduler
from tilewright.site.play.schemas import GameTerms
from tilewright.site.play.tables import games, joiners, remarks, seats, seeks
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
        ids, is_overdue = select(games.c.id), games.c.due < self.site.uptime.now() - 1000
        return [
            self.count_rows("live_games", ids.where(games.c.live)),
            self.count_rows("robot_turns_waiting", ids.where(games.c.robot_to_move)),
            self.count_rows("overdue_games", ids.where(is_overdue)),
        ]

    def transfer_guest(self, db: Connection, guest: Person, member: Person) -> None:
        """Give a guest's games, chat and seeks to `member`, except games between the two."""
        members_own = select(seats.c.game).where(seats.c.person == member.id)
        taken = (seats.c.person == guest.id) & seats.c.game.not_in(members_own)
        together = seats.c.person == guest.id, seats.c.game.in_(members_own)
        if db.scalar(select(seats.c.game).join(games).where(*together, games.c.live)):
            raise InputError(f"you are playing {member.name} now. Finish that game first")
        touched = games.c.id.in_(select(seats.c.game).where(taken)) | (games.c.keeper == guest.id)
        db.execute(update(games).where(touched).values(revision=games.c.revision + 1))
        db.execute(update(seats).where(taken).values(person=member.id, name=member.name))
        db.execute(update(games).where(games.c.keeper == guest.id).values(keeper=member.id))
        for table in (remarks, seeks):
            db.execute(update(table).where(table.c.person == guest.id).values(person=member.id))
        made = select(seeks.c.id).filter_by(person=member.id)
        made_or_joined = made.union(select(joiners.c.seek).filter_by(person=member.id))
        waiting = joiners.c.person == guest.id, joiners.c.seek.not_in(made_or_joined)
        db.execute(update(joiners).where(*waiting).values(person=member.id))
        joined_own = joiners.c.seek.in_(made) & (joiners.c.person == member.id)
        db.execute(delete(joiners).where((joiners.c.person == guest.id) | joined_own))

    def account_closed(self, db: Connection, member: int) -> None:
        db.execute(delete(seeks).where(seeks.c.person == member))
