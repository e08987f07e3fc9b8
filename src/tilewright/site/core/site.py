"""All the services of one site, put together."""

import math
import os
import secrets
import time
from functools import partial
from pathlib import Path
from threading import Lock, Thread
from typing import TYPE_CHECKING

from sqlalchemy import func, select, union_all

from tilewright.site.accounts.sign_in import Membership
from tilewright.site.admin.administration import Administration
from tilewright.site.analysis.positions import PositionLoader
from tilewright.site.analysis.review_queue import ReviewQueue
from tilewright.site.analysis.service import AnalysisService
from tilewright.site.backups.service import Backups
from tilewright.site.clubs.tables import clubs
from tilewright.site.core import word_lists
from tilewright.site.core.credentials import Keys
from tilewright.site.core.database.upgrade import open_site
from tilewright.site.core.engine_pool.pool import Pool
from tilewright.site.core.expiry import note_origin
from tilewright.site.core.processes import Processes
from tilewright.site.core.pubsub import Hub
from tilewright.site.core.rate_limits import Limits
from tilewright.site.core.scheduler import Chore, Chores
from tilewright.site.core.settings import read_setting, write_setting
from tilewright.site.core.uptime import SharedUptime, Uptime
from tilewright.site.duplicate.tables import sittings
from tilewright.site.library.game_library import GameLibrary
from tilewright.site.library.records import GameRecords
from tilewright.site.mail.tables import outbox
from tilewright.site.play.game_repository import Tables
from tilewright.site.play.games import Games
from tilewright.site.play.lobby import Lobby
from tilewright.site.play.players import Players
from tilewright.site.play.presence import Presence
from tilewright.site.play.robots import Robots
from tilewright.site.play.tables import games, reviews
from tilewright.site.play.talk import Talk
from tilewright.site.play.terms import Terms, settle
from tilewright.site.play.watching import Watching
from tilewright.site.workshop.workshop import Workshop

if TYPE_CHECKING:
    from tilewright.site.clubs.feature import ClubServices
    from tilewright.site.core.multi_process.coordinator import Sharing
    from tilewright.site.duplicate.hall import Hall
    from tilewright.site.mail.addresses import Addresses
    from tilewright.site.mail.post import Post
    from tilewright.site.mail.servers import MailSettings
    from tilewright.site.study.service import StudyService
    from tilewright.site.tournaments.feature import Tournaments

_MANY_CLOCKS = 20


class Site:
    def __init__(self, folder: Path, database_url: str | None = None) -> None:
        self.folder = folder
        database_url = database_url or os.environ.get("TILEWRIGHT_DATABASE")
        self.database = database = open_site(folder, database_url)
        self.hub, self.pool = hub, pool = Hub(), Pool()
        self.uptime = uptime = (SharedUptime if database.shared else Uptime)(database)
        self.processes = processes = Processes(database, uptime)
        self._sharing = self._shared_parts() if database.shared else None
        self.limits = limits = self._sharing.limits if self._sharing else Limits()
        self.tables = tables = Tables(database, hub, processes.id)
        self.word_lists = lists = word_lists.WordLists(pool)

        self.keys = Keys(database, hub)
        self.membership = Membership(database, hub, limits)
        self.administration = Administration(database, hub)

        self.presence = Presence(database, uptime)
        self.workshop = Workshop(database, lists, limits)
        self.games = Games(tables, uptime, self.presence, lists, self.workshop, limits)
        self.robots = Robots(database, tables, self.games, pool, processes, uptime)
        self.lobby = Lobby(database, tables, self.games, lists, hub, uptime, limits)
        self.talk = Talk(database, tables, hub, limits)
        self.watching = Watching(tables, self.games, self.talk, hub, limits)
        self.players = Players(database)

        positions = PositionLoader(database, tables)
        self.analyst = AnalysisService(positions, tables, lists, pool, hub, limits)
        self.reviews = ReviewQueue(database, tables, positions, pool, limits, processes)
        self.records = GameRecords(database, tables, limits)
        self.shelf = GameLibrary(database, tables, pool, limits)

        self.post: Post | None = None
        self._events: Tournaments | None = None
        self._studies: StudyService | None = None
        self._clubs: ClubServices | None = None
        self._duplicate: Hall | None = None
        self._loading = Lock()

        with database.writing() as db:
            self.id = read_setting(db, "id", secrets.token_hex(4))
            write_setting(db, "id", self.id)
            note_origin(db)
        self.backups = Backups(database, folder, database_url, self.id)
        later = time.monotonic() + 1  # what these load, the first page need not wait for
        self._chores = Chores(
            [
                Chore(0, self.games.end_overdue),
                Chore(0.75, self._beat_for_clocks),
                Chore(60, uptime.store),
                Chore(1, database.check),
                Chore(1, self.robots.catch_up),
                Chore(0.5, self.reviews.catch_up),
                Chore(0.5, lambda: self.events.boards.record_results(), later),
                Chore(0.25, lambda: self.duplicate.sittings.catch_up(), later),
                Chore(1, self.presence.store),
                Chore(300, self.presence.forget_old),
                Chore(3600, self.keys.forget_expired),
                Chore(600, self.lobby.forget_expired),
                Chore(3600, lambda: self.duplicate.forget_unstarted(), later),
                Chore(60, lists.improve_values, later),
                Chore(math.inf, self._warm_up),
                *[Chore(4, partial(self.watching.catch_up, self.presence))] * database.shared,
            ]
        )

    @property
    def events(self) -> "Tournaments":
        """Loaded at first use, so that the site's first page does not wait for it."""
        with self._loading:
            if self._events is None:
                from tilewright.site.tournaments.feature import Tournaments

                parts = self.database, self.hub, self.limits, self.tables, self.games
                self._events = Tournaments(*parts, self.word_lists)
            return self._events

    @property
    def studies(self) -> "StudyService":
        with self._loading:
            if self._studies is None:
                from tilewright.site.study.service import StudyService

                self._studies = StudyService(self.database, self.tables, self.pool, self.limits)
            return self._studies

    @property
    def clubs(self) -> "ClubServices":
        with self._loading:
            if self._clubs is None:
                from tilewright.site.clubs.feature import ClubServices

                self._clubs = ClubServices(self.database, self.limits, self.tables, self.reviews)
            return self._clubs

    @property
    def duplicate(self) -> "Hall":
        with self._loading:
            if self._duplicate is None:
                from tilewright.site.duplicate.hall import Hall
                from tilewright.site.duplicate.sittings import Sittings

                played = Sittings(self.database, self.hub, self.uptime, self.limits)
                parts = self.database, played, self.games, self.pool, self.uptime
                self._duplicate = Hall(*parts, self.limits)
            return self._duplicate

    @property
    def addresses(self) -> "Addresses":
        from tilewright.site.mail.addresses import Addresses

        return Addresses(self.database, self.post.stationery if self.post else None, self.limits)

    def use_mail(self, settings: "MailSettings", url: str) -> None:
        """Before it starts. `url` goes into the links."""
        from tilewright.site.mail.post import Post

        self.post = Post(self.database, self.tables, self.games, self.processes, settings, url)

    def share_files(self) -> None:
        """After a change to the word lists, and before that is acknowledged."""
        if self._sharing:
            self._sharing.share_files()

    def start(self) -> None:
        for part in (self._sharing, self._chores, self.backups, self.post):
            if part:
                part.start()

    def close(self) -> None:
        self.hub.close()
        self.robots.stopping = self.reviews.stopping = True
        if self.post:
            self.post.stop()
        self._chores.stop()
        self.backups.stop()
        self.pool.close()
        leaving = self._sharing.stop if self._sharing else bool
        for last_word in (self.presence.store, self.uptime.store, leaving):
            Chore(0, last_word).run()  # which the database may not be there to hear
        self.database.close()

    def counts(self) -> dict[str, int]:
        wanted = {
            "live_games": select(games.c.id).where(games.c.live),
            "robot_turns_waiting": select(games.c.id).where(games.c.robot_to_move),
            "overdue_games": select(games.c.id).where(games.c.due < self.uptime.now() - 1000),
            "reviews_waiting": select(reviews.c.game).where(reviews.c.status == "waiting"),
            "mail_waiting": select(outbox.c.id).where(outbox.c.due.is_not(None)),
            "processes": self.processes.alive(),
        }
        with self.database.reading() as db:
            return {
                name: db.execute(select(func.count()).select_from(rows.subquery())).scalar_one()
                for name, rows in wanted.items()
            }

    def _shared_parts(self) -> "Sharing":
        from tilewright.site.core.multi_process.coordinator import Sharing

        return Sharing(self.database, self.folder, self.hub, self.processes)

    def _beat_for_clocks(self) -> None:
        """After a crash, clocks go on from the last beat. An idle laptop's disk is left alone."""
        soon = self.uptime.now() + 12 * 3_600_000
        timed = (select(x.c.id).where(x.c.due < soon) for x in (games, sittings))
        with self.database.reading() as db:
            running = len(db.execute(union_all(*timed).limit(_MANY_CLOCKS)).all())
        self.pool.spare_a_core = running == _MANY_CLOCKS
        if running and not self.database.shared:
            self.uptime.store()

    def _warm_up(self) -> None:
        """So that the first visitor's first game does not wait for tables to be built."""
        self.word_lists.prepare(*settle(Terms()))
        if self.database.first(select(clubs.c.id), {}):  # a large one takes a second to load
            Thread(target=lambda: self.clubs.warm_up(), name="clubs", daemon=True).start()
