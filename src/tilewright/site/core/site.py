"""One running site: its database, its shared services and its features."""

import os
import secrets
from collections.abc import Mapping
from pathlib import Path
from threading import RLock, Timer
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_type_hints

from sqlalchemy import select, union_all

from tilewright.site.app import FEATURES
from tilewright.site.core.credentials import CredentialStore
from tilewright.site.core.database.base import Database
from tilewright.site.core.database.upgrade import open_site_database
from tilewright.site.core.engine_pool.pool import EnginePool
from tilewright.site.core.expiry import store_uptime_origin
from tilewright.site.core.feature import Feature, feature_class
from tilewright.site.core.processes import ProcessId, ServerProcesses
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.rate_limits import RateLimiter
from tilewright.site.core.scheduler import PeriodicJob, Scheduler
from tilewright.site.core.settings import SiteSettings, read_setting, site_settings, write_setting
from tilewright.site.core.uptime import SharedUptime, Uptime
from tilewright.site.core.web.address import SiteAddress
from tilewright.site.core.word_lists import WordListService

if TYPE_CHECKING:
    from tilewright.site.core.multi_process.coordinator import Coordinator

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
        address: SiteAddress | None = None,
        options: Mapping[str, Any] | None = None,
        services: Mapping[type, object] | None = None,
    ) -> None:
        self.folder, self.address, self.options = folder, address or SiteAddress(0), options or {}
        self.database_url = database_url or os.environ.get("TILEWRIGHT_DATABASE")
        self.database = database = open_site_database(folder, self.database_url)
        self.pubsub, self.pool = PubSub(), EnginePool()
        self.uptime = (SharedUptime if database.shared else Uptime)(database)
        self.processes = ServerProcesses(database, self.uptime)
        self._coordinator = self._make_coordinator() if database.shared else None
        self.limits = self._coordinator.limits if self._coordinator else RateLimiter()
        self.word_lists = WordListService(self.pool)
        self.credentials = CredentialStore(database, self.pubsub)
        with database.writing() as db:
            self.id = read_setting(db, "id", secrets.token_hex(4))
            write_setting(db, "id", self.id)
            store_uptime_origin(db)

        self._services: dict[object, Any] = {
            Site: self,
            Database: database,
            PubSub: self.pubsub,
            EnginePool: self.pool,
            Uptime: self.uptime,
            ServerProcesses: self.processes,
            ProcessId: self.processes.id,
            RateLimiter: self.limits,
            WordListService: self.word_lists,
            CredentialStore: self.credentials,
        }
        self._services.update((services or {}).items())
        self._features: list[Feature] | None = None
        self._services_lock, self._features_lock, self._is_running = RLock(), RLock(), False
        self._loader = Timer(_SECONDS_BEFORE_LOADING, self.load_features)
        self.scheduler = Scheduler(
            [
                PeriodicJob(0.75, self._store_uptime_for_clocks),
                PeriodicJob(60, self.uptime.store),
                PeriodicJob(1, database.check),
                PeriodicJob(3600, self.credentials.delete_expired),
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

    def sync_files(self) -> None:
        """Pass changed word lists to the other processes. Call it before reporting success."""
        if self._coordinator:
            self._coordinator.sync_files()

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
        self.pubsub.close()
        with self._features_lock:
            self._is_running = False
        for feature in [x for x in list(self._services.values()) if isinstance(x, Feature)]:
            PeriodicJob(
                0, feature.stop
            ).run()  # A job logs its failure, and the database may be gone.
        self.scheduler.stop()
        self.pool.close()
        PeriodicJob(0, self.uptime.store).run()
        if self._coordinator:
            PeriodicJob(0, self._coordinator.stop).run()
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

    def _make_coordinator(self) -> "Coordinator":
        from tilewright.site.core.multi_process.coordinator import Coordinator  # It needs psycopg.

        return Coordinator(self.database, self.folder, self.pubsub, self.processes)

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
