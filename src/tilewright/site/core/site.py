"""One running site: its database, its shared services and its features."""

import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from threading import RLock, Timer
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_type_hints

from sqlalchemy import select, union_all

from tilewright.site.app import FEATURES
from tilewright.site.core.credentials import Keys
from tilewright.site.core.database.base import Database
from tilewright.site.core.database.upgrade import open_site
from tilewright.site.core.engine_pool.pool import Pool
from tilewright.site.core.expiry import note_origin
from tilewright.site.core.feature import Feature, feature_class
from tilewright.site.core.processes import Processes, ProcessId
from tilewright.site.core.pubsub import Hub
from tilewright.site.core.rate_limits import Limits
from tilewright.site.core.scheduler import Chore, Chores
from tilewright.site.core.settings import SiteSettings, read_setting, site_settings, write_setting
from tilewright.site.core.uptime import SharedUptime, Uptime
from tilewright.site.core.web.address import Address
from tilewright.site.core.word_lists import WordLists

if TYPE_CHECKING:
    from tilewright.site.core.multi_process.coordinator import Sharing

T = TypeVar("T")
_SECONDS_BEFORE_LOADING = 0.5  # The first page is served before the features are imported.
_MANY_CLOCKS = 20


class Site:
    """Holds the services that all features share, and makes the features' own on demand.

    `options` holds the command line's settings for each feature that has any, by its name.
    `services` holds instances to use in place of those that it would make.
    """

    def __init__(
        self,
        folder: Path,
        database_url: str | None = None,
        address: Address | None = None,
        options: Mapping[str, Any] | None = None,
        services: Mapping[type, object] | None = None,
    ) -> None:
        self.folder, self.address, self.options = folder, address or Address(0), options or {}
        self.database_url = database_url or os.environ.get("TILEWRIGHT_DATABASE")
        self.database = database = open_site(folder, self.database_url)
        self.hub, self.pool = Hub(), Pool()
        self.uptime = (SharedUptime if database.shared else Uptime)(database)
        self.processes = Processes(database, self.uptime)
        self._coordinator = self._make_coordinator() if database.shared else None
        self.limits = self._coordinator.limits if self._coordinator else Limits()
        self.word_lists = WordLists(self.pool)
        self.keys = Keys(database, self.hub)
        with database.writing() as db:
            self.id = read_setting(db, "id", secrets.token_hex(4))
            write_setting(db, "id", self.id)
            note_origin(db)

        self._services: dict[object, Any] = {
            Site: self,
            Database: database,
            Hub: self.hub,
            Pool: self.pool,
            Uptime: self.uptime,
            Processes: self.processes,
            ProcessId: self.processes.id,
            Limits: self.limits,
            WordLists: self.word_lists,
            Keys: self.keys,
            **(services or {}),
        }
        self._features: list[Feature] | None = None
        self._services_lock, self._features_lock, self._is_running = RLock(), RLock(), False
        self._loader = Timer(_SECONDS_BEFORE_LOADING, self.load_features)
        self.scheduler = Chores(
            [
                Chore(0.75, self._store_uptime_for_clocks),
                Chore(60, self.uptime.store),
                Chore(1, database.check),
                Chore(3600, self.keys.forget_expired),
            ]
        )

    def __getitem__(self, service: type[T]) -> T:
        """Return the site's one instance of a service, making it at first use.

        Each parameter of its constructor is given the service that the annotation names.
        """
        if service not in self._services:
            with self._services_lock:
                if service not in self._services:
                    self._services[service] = self._construct(service)
        instance: T = self._services[service]
        return instance

    def feature(self, name: str) -> Feature | None:
        """Return the named feature's jobs and hooks, or None if it has none."""
        kind = feature_class(name)
        return self[kind] if kind else None

    def features_with_options(self) -> list[Feature]:
        return list(filter(None, map(self.feature, self.options)))

    def load_features(self) -> list[Feature]:
        """Return all the features. The first call imports them, and starts them if the site has."""
        with self._features_lock:
            if self._features is None:
                self._features = list(filter(None, map(self.feature, FEATURES)))
                if self._is_running:
                    self._start_features(self._features)
            return self._features

    def settings(self) -> SiteSettings:
        with self.database.reading() as db:
            return site_settings(db)

    def share_files(self) -> None:
        """Pass changed word lists to the other processes. Call it before reporting success."""
        if self._coordinator:
            self._coordinator.share_files()

    def start(self) -> None:
        if self._coordinator:
            self._coordinator.start()
        self.scheduler.start()
        with self._features_lock:
            self._is_running = True
            if self._features is None:
                self._loader.start()
            else:
                self._start_features(self._features)

    def close(self) -> None:
        self._loader.cancel()
        self.hub.close()
        with self._features_lock:
            self._is_running = False
        for feature in [x for x in list(self._services.values()) if isinstance(x, Feature)]:
            Chore(0, feature.stop).run()  # A job logs its failure, and the database may be gone.
        self.scheduler.stop()
        self.pool.close()
        Chore(0, self.uptime.store).run()
        if self._coordinator:
            Chore(0, self._coordinator.stop).run()
        self.database.close()

    def _construct(self, service: type[T]) -> T:
        hints = get_type_hints(service.__init__, localns={"Site": Site})
        hints.pop("return", None)
        # `X | None` marks a service that the terminal does without. A site always has it.
        return service(**{name: self[(*get_args(x), x)[0]] for name, x in hints.items()})

    def _start_features(self, features: list[Feature]) -> None:
        for feature in features:
            self.scheduler.add(feature.jobs())
            feature.start()

    def _make_coordinator(self) -> "Sharing":
        from tilewright.site.core.multi_process.coordinator import Sharing  # It needs psycopg.

        return Sharing(self.database, self.folder, self.hub, self.processes)

    def _store_uptime_for_clocks(self) -> None:
        """Store the uptime while any clock runs, since clocks resume from there after a crash.

        With no clock running nothing is written, so an idle laptop's disk can sleep.
        """
        soon = self.uptime.now() + 12 * 3_600_000
        columns = (type(feature).deadline_column for feature in self._features or ())
        if not (clocks := [select(x).where(x < soon) for x in columns if x is not None]):
            return
        with self.database.reading() as db:
            running = len(db.execute(union_all(*clocks).limit(_MANY_CLOCKS)).all())
        self.pool.spare_a_core = running == _MANY_CLOCKS
        if running and not self.database.shared:
            self.uptime.store()
