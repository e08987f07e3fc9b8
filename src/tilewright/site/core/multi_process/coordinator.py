"""Runs the heartbeat, relay, file sync and rate limits that a shared database needs."""

from pathlib import Path

from tilewright.site.core.database.base import Database
from tilewright.site.core.database.postgres import PostgreSQL
from tilewright.site.core.multi_process.file_sync import FileSync
from tilewright.site.core.multi_process.rate_limits import SharedRateLimiter
from tilewright.site.core.multi_process.relay import PubSubRelay
from tilewright.site.core.processes import ServerProcesses
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.scheduler import PeriodicJob, Scheduler

_FILES = "files"


class Coordinator:
    def __init__(
        self, database: Database, folder: Path, pubsub: PubSub, processes: ServerProcesses
    ) -> None:
        assert isinstance(database, PostgreSQL)
        self._pubsub, self._processes, self._file_sync = (
            pubsub,
            processes,
            FileSync(database, folder),
        )
        self.limits = SharedRateLimiter(database, processes)
        self._relay = PubSubRelay(database, pubsub, processes.id)
        files = PeriodicJob(5, self.sync_files)
        self._relay.callbacks[_FILES] = files.run_soon
        self._schedulers = [
            Scheduler(
                [PeriodicJob(0.5, processes.beat)]
            ),  # by itself, so that nothing can hold it up
            Scheduler([PeriodicJob(0.5, database.check_connection)]),
            Scheduler(
                [
                    files,
                    PeriodicJob(1, self.limits.store_holdings),
                    PeriodicJob(300, self.limits.forget_idle),
                    PeriodicJob(300, processes.forget),
                ]
            ),
        ]

    def start(self) -> None:
        self._processes.beat()
        self._relay.start()
        self.sync_files()
        for scheduler in self._schedulers:
            scheduler.start()

    def stop(self) -> None:
        for scheduler in self._schedulers:
            scheduler.stop()
        self._relay.stop()
        self._processes.forget(this_one=True)

    def sync_files(self) -> None:
        if self._file_sync.share():
            self._pubsub.publish(_FILES)
