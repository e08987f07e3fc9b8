"""The parts that a site has only when its database is shared, and their chores."""

from pathlib import Path

from tilewright.site.core.database.base import Database
from tilewright.site.core.database.postgres import PostgreSQL
from tilewright.site.core.multi_process.file_sync import Mirror
from tilewright.site.core.multi_process.rate_limits import SharedLimits
from tilewright.site.core.multi_process.relay import Relay
from tilewright.site.core.processes import Processes
from tilewright.site.core.pubsub import Hub
from tilewright.site.core.scheduler import Chore, Chores

_FILES = "files"


class Sharing:
    def __init__(self, database: Database, folder: Path, hub: Hub, processes: Processes) -> None:
        assert isinstance(database, PostgreSQL)
        self._hub, self._processes, self._mirror = hub, processes, Mirror(database, folder)
        self.limits = SharedLimits(database, processes)
        self._relay = Relay(database, hub, processes.id)
        files = Chore(5, self.share_files)
        self._relay.on_hint[_FILES] = files.hasten
        self._chores = [
            Chores([Chore(0.5, processes.beat)]),  # by itself, so that nothing can hold it up
            Chores([Chore(0.5, database.check_pulse)]),
            Chores(
                [
                    files,
                    Chore(1, self.limits.store_holdings),
                    Chore(300, self.limits.forget_idle),
                    Chore(300, processes.forget),
                ]
            ),
        ]

    def start(self) -> None:
        self._processes.beat()
        self._relay.start()
        self.share_files()
        for chores in self._chores:
            chores.start()

    def stop(self) -> None:
        for chores in self._chores:
            chores.stop()
        self._relay.stop()
        self._processes.forget(this_one=True)

    def share_files(self) -> None:
        if self._mirror.share():
            self._hub.publish(_FILES)
