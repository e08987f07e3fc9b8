"""All the services of one site, put together."""

import logging
import math
import secrets
import time
from pathlib import Path
from threading import Lock, Thread
from typing import TYPE_CHECKING

from sqlalchemy import select

from tilewright.errors import InputError
from tilewright.services import word_lists
from tilewright.services.accounts.administration import Administration
from tilewright.services.accounts.keys import Keys
from tilewright.services.accounts.membership import Membership
from tilewright.services.analysis.analyst import Analyst
from tilewright.services.analysis.positions import Positions
from tilewright.services.analysis.reviews import Reviews
from tilewright.services.chores import Chore, Chores
from tilewright.services.engines.pool import Pool
from tilewright.services.hub import Hub
from tilewright.services.library.records import Records
from tilewright.services.library.shelf import Shelf
from tilewright.services.limits import Limits
from tilewright.services.play.games import Games
from tilewright.services.play.lobby import Lobby
from tilewright.services.play.players import Players
from tilewright.services.play.presence import Presence
from tilewright.services.play.robots import Robots
from tilewright.services.play.talk import Talk
from tilewright.services.play.terms import Terms, settle
from tilewright.services.play.watching import Watching
from tilewright.services.settings import read_setting, write_setting
from tilewright.services.tables import Tables
from tilewright.services.uptime import Uptime
from tilewright.store.database import FILE_NAME
from tilewright.store.tables import clubs, games
from tilewright.store.upgrade import open_database

if TYPE_CHECKING:
    from tilewright.services.clubs.clubs import Clubs
    from tilewright.services.events.tournaments import Tournaments
    from tilewright.services.study.studies import Studies

_MANY_CLOCKS = 20
_log = logging.getLogger("tilewright")


class Site:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.database = database = open_database(folder / FILE_NAME)
        self.hub, self.limits, self.pool = hub, limits, pool = Hub(), Limits(), Pool()
        self.uptime, self.tables = uptime, tables = Uptime(database), Tables(database, hub)
        self.word_lists = lists = word_lists.WordLists(pool)

        self.keys = Keys(database, hub)
        self.membership = Membership(database, hub, limits)
        self.administration = Administration(database, hub)

        self.presence = Presence(database, uptime)
        self.games = Games(tables, uptime, self.presence, lists, limits)
        self.robots = Robots(database, tables, self.games, pool)
        self.lobby = Lobby(database, tables, self.games, lists, hub, limits)
        self.talk = Talk(database, tables, hub, limits)
        self.watching = Watching(tables, self.games, self.talk, hub, limits)
        self.players = Players(database)

        positions = Positions(database, tables)
        self.analyst = Analyst(positions, tables, lists, pool, hub, limits)
        self.reviews = Reviews(database, tables, positions, pool, limits)
        self.records = Records(database, tables, limits)
        self.shelf = Shelf(database, tables, pool, limits)

        self._events: Tournaments | None = None
        self._studies: Studies | None = None
        self._clubs: Clubs | None = None
        self._loading = Lock()

        with database.writing() as db:
            self.id = read_setting(db, "id", secrets.token_hex(4))
            write_setting(db, "id", self.id)
        self._chores = Chores(
            [
                Chore(0, self.end_overdue_games),
                Chore(0.75, self._beat_for_clocks),
                Chore(60, uptime.store),
                Chore(1, self.robots.catch_up),
                Chore(0, self.reviews.catch_up),
                Chore(0.5, lambda: self.events.boards.record_results(), due=time.monotonic() + 1),
                Chore(10, self.presence.store),
                Chore(3600, self.keys.forget_expired),
                Chore(600, self.lobby.forget_expired),
                Chore(math.inf, self._warm_up),
            ]
        )

    @property
    def events(self) -> "Tournaments":
        """Loaded at first use, so that the site's first page does not wait for it."""
        with self._loading:
            if self._events is None:
                from tilewright.services.events.tournaments import Tournaments

                parts = self.database, self.hub, self.limits, self.tables, self.games
                self._events = Tournaments(*parts, self.word_lists)
            return self._events

    @property
    def studies(self) -> "Studies":
        with self._loading:
            if self._studies is None:
                from tilewright.services.study.studies import Studies

                self._studies = Studies(self.database, self.tables, self.pool, self.limits)
            return self._studies

    @property
    def clubs(self) -> "Clubs":
        with self._loading:
            if self._clubs is None:
                from tilewright.services.clubs.clubs import Clubs

                self._clubs = Clubs(self.database, self.limits, self.tables, self.reviews)
            return self._clubs

    def start(self) -> None:
        self._chores.start()

    def close(self) -> None:
        self.hub.close()
        self.robots.stopping = self.reviews.stopping = True
        self._chores.stop()
        self.pool.close()
        self.presence.store()
        self.uptime.store()
        self.database.close()

    def end_overdue_games(self) -> None:
        with self.database.reading() as db:
            overdue = db.scalars(select(games.c.id).where(games.c.due <= self.uptime.now())).all()
        for game in overdue:
            try:
                self.games.end_if_overdue(game)
            except InputError as error:  # one damaged game must not stop the others' clocks
                _log.warning(f"The game {game} cannot be ended: {error}")

    def _beat_for_clocks(self) -> None:
        """After a crash, clocks go on from the last beat. An idle laptop's disk is left alone."""
        soon = games.c.due < self.uptime.now() + 12 * 3_600_000
        with self.database.reading() as db:
            running = len(db.execute(select(games.c.id).where(soon).limit(_MANY_CLOCKS)).all())
        self.pool.spare_a_core = running == _MANY_CLOCKS
        if running:
            self.uptime.store()

    def _warm_up(self) -> None:
        """So that the first visitor's first game does not wait for tables to be built."""
        self.word_lists.prepare(*settle(Terms()))
        if self.database.first(select(clubs.c.id), {}):  # a large one takes a second to load
            Thread(target=lambda: self.clubs.warm_up(), name="clubs", daemon=True).start()
