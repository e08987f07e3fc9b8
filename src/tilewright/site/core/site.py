"""One running site: its database and its services."""

import os
import secrets
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_type_hints

from tilewright.site.core.credentials import CredentialStore
from tilewright.site.core.database.base import Database
from tilewright.site.core.database.upgrade import open_site_database
from tilewright.site.core.engine_pool.pool import EnginePool
from tilewright.site.core.expiry import store_uptime_origin
from tilewright.site.core.processes import ProcessId, ServerProcesses
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.rate_limits import RateLimiter
from tilewright.site.core.scheduler import PeriodicJob, Scheduler, run_logging_failure
from tilewright.site.core.settings import SiteSettings, read_setting, site_settings, write_setting
from tilewright.site.core.uptime import SharedUptime, Uptime
from tilewright.site.core.web.address import SiteAddress
from tilewright.site.core.word_lists import WordListService

if TYPE_CHECKING:
    from tilewright.site.core.multi_process.coordinator import Coordinator

T = TypeVar("T")


class Site:
    """Holds the core's services, and constructs each feature's services when first asked for.

    `options` holds the command line's settings for each feature that has any, by its name.
    `services` holds instances to use in place of those that it would construct.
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
        self._services_lock = RLock()
        self.at_close = ExitStack()  # These callbacks run first, while the database is open.
        self.scheduler = Scheduler(
            [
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

    def settings(self) -> SiteSettings:
        with self.database.reading() as db:
            return site_settings(db)

    def sync_files(self) -> None:
        """Pass changed word lists to the other processes. Call it before reporting success."""
        if self._coordinator:
            self._coordinator.sync_files()

    def start(self) -> None:
        """Start the core's jobs. `FeatureLoader.start` calls this, and starts the features' too."""
        if self._coordinator:
            self._coordinator.start()
        self.scheduler.start()

    def close(self) -> None:
        self.pubsub.close()
        self.at_close.close()
        self.scheduler.stop()
        self.pool.close()
        # The database may be unreachable, and closing must still finish.
        run_logging_failure(self.uptime.store)
        if self._coordinator:
            run_logging_failure(self._coordinator.stop)
        self.database.close()

    def _construct(self, service: type[T]) -> T:
        hints = get_type_hints(service.__init__)
        hints.pop("return", None)
        # `X | None` marks a service that the terminal does without. A site always has it.
        return service(**{name: self[(*get_args(x), x)[0]] for name, x in hints.items()})

    def _make_coordinator(self) -> "Coordinator":
        from tilewright.site.core.multi_process.coordinator import Coordinator  # It needs psycopg.

        return Coordinator(self.database, self.folder, self.pubsub, self.processes)
