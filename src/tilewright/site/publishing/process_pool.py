"""Keeps a few publishing processes, each of which remembers one site's pages and connection."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from tilewright.publishing.mirror import MirrorUpdate
from tilewright.site.publishing.orders import PublishJob
from tilewright.site.publishing.process import PublishingProcess

_MAX_PROCESSES = 4
_IDLE_SECONDS = 3600  # longer than a round, so that its first result finds the process ready


class PublishingPool:
    """Used only on the publishing thread's event loop."""

    def __init__(self) -> None:
        self._idle: dict[PublishJob, PublishingProcess] = {}  # the least recently used first
        self._busy, self._turns = 0, asyncio.Semaphore(_MAX_PROCESSES)
        self._threads = ThreadPoolExecutor(_MAX_PROCESSES, "publishing")

    async def run(
        self, job: PublishJob, work: Callable[[PublishingProcess], MirrorUpdate]
    ) -> MirrorUpdate:
        """Run `work` with the job's process. If this is cancelled, the process is ended at once."""
        async with self._turns:
            if (process := self._idle.pop(job, None)) is None:
                if len(self._idle) + self._busy >= _MAX_PROCESSES:
                    self.discard(next(iter(self._idle)))
                process = PublishingProcess(job)
            self._busy += 1
            try:
                return await asyncio.get_running_loop().run_in_executor(
                    self._threads, work, process
                )
            except asyncio.CancelledError:
                process.kill()
                raise
            finally:
                self._busy -= 1
                if process.is_usable:
                    self._idle[job] = process

    def discard(self, job: PublishJob) -> None:
        if process := self._idle.pop(job, None):
            process.kill()

    def discard_unused(self) -> None:
        for job, process in list(self._idle.items()):
            if time.monotonic() > process.used_at + _IDLE_SECONDS:
                self.discard(job)

    def close(self) -> None:
        self._threads.shutdown()
