"""One publishing process, as the server sees it."""

import logging
import multiprocessing
import time
from collections.abc import Mapping

from tilewright.errors import UnreachableError
from tilewright.publishing.mirror import MirrorUpdate
from tilewright.site.publishing.orders import PublishJob, PublishOrder
from tilewright.site.publishing.worker import serve
from tilewright.tournament.pages.attachments import EventAttachments

_MAX_SECONDS = 1800  # Servers have their own timeouts, but a mounted drive may hang for ever.
_log = logging.getLogger("tilewright")


class PublishingProcess:
    def __init__(self, job: PublishJob) -> None:
        spawning = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawning.Pipe()
        self._process = spawning.Process(target=serve, args=(theirs,), daemon=True)
        self._process.start()
        theirs.close()
        self._job: PublishJob | None = job  # until it has been sent
        self._files: Mapping[str, bytes] = {}
        self.is_usable, self.used_at = True, time.monotonic()

    def publish(
        self,
        version: str,
        attached: EventAttachments,
        files: Mapping[str, bytes],
        *,
        rechecks: bool,
    ) -> MirrorUpdate:
        """Make one attempt, which may fail with `InputError` or `UnreachableError`."""
        changed = {name: x for name, x in files.items() if self._files.get(name) != x}
        self._files, answer = files, None
        try:
            if self._job:
                self._pipe.send(self._job)
                self._job = None
            self._pipe.send(PublishOrder(version, rechecks, attached, tuple(files), changed))
            answer = self._pipe.recv() if self._pipe.poll(_MAX_SECONDS) else None
        except (EOFError, OSError):
            pass
        self.used_at = time.monotonic()
        if isinstance(answer, MirrorUpdate):
            return answer
        if isinstance(answer, Exception):
            raise answer
        self.kill()
        if answer:
            _log.error(f"Publishing failed: {answer}")
            raise UnreachableError("the pages could not be made. The server's log says why")
        raise UnreachableError("publishing stopped unexpectedly")

    def kill(self) -> None:
        """End the process, even in the middle of an upload. Any thread may call this."""
        self.is_usable = False
        self._process.kill()
        self._process.join()
