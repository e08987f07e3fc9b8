"""Publishes one site whenever it is due, and records how that went."""

import asyncio
import logging
import time
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import xxhash
from sqlalchemy import Row

from tilewright.errors import InputError, UnreachableError
from tilewright.publishing.retries import retry_delay
from tilewright.site.core.site import Site
from tilewright.site.publishing import store
from tilewright.site.publishing.orders import PublishJob
from tilewright.site.publishing.process_pool import PublishingPool
from tilewright.site.publishing.subjects import subject_status
from tilewright.site.tournaments.attachments import AttachmentService, files_topic
from tilewright.site.tournaments.store import topic_of
from tilewright.tournament.pages.attachments import NO_ATTACHMENTS, EventAttachments

_POLL_SECONDS = 2  # Clubs and rating lists do not announce their changes.
_RECHECK_SECONDS = 60  # An event does, but another process may die before it has.
_log = logging.getLogger("tilewright")


@dataclass(frozen=True)
class _Due:
    """What is to be published."""

    requested: int
    version: str
    attached: EventAttachments
    files: Mapping[str, bytes]
    files_digest: str


class SitePublisher:
    """Serves one revision of one destination, until its task is cancelled."""

    def __init__(self, site: Site, pool: PublishingPool, row: Row[Any]) -> None:
        self._site, self._pool = site, pool
        self._subject, self._revision = store.subject_of(row), row.revision
        place = store.destination_of(row), store.login_of(row)
        self._job = PublishJob(site.folder, site.database_url, self._subject, *place)
        self._failures, self._retry_at, self._problem = 0, 0.0, row.problem
        self._tried_request = row.served

    async def run(self) -> None:
        """Changes that arrive during an attempt are all covered by the next one."""
        kind, id = self._subject
        topics, idle = [self._subject.topic], _POLL_SECONDS
        if kind == "event":
            topics += [topic_of(id, "version"), files_topic(id)]
            idle = _RECHECK_SECONDS if self._site.database.shared else 3600
        try:
            with self._site.pubsub.subscribe(*topics) as listener:
                while True:
                    try:
                        if due := await asyncio.to_thread(self._find_due):
                            await self._attempt(due)
                            continue
                    except Exception as error:  # The database is away or full, as a rule.
                        self._note_failure(error, f"the site failed ({type(error).__name__})")
                    pause = self._retry_at - time.monotonic()
                    await listener.wait(max(pause, 0.05) if self._retry_at else idle)
        finally:
            self._pool.discard(self._job)

    def _find_due(self) -> _Due | None:
        with self._site.database.reading() as db:
            row, status = (
                store.find_publication(db, self._subject),
                subject_status(db, self._subject),
            )
        if row and row.requested > self._tried_request:
            self._retry_at = 0
        if time.monotonic() < self._retry_at:
            return None
        self._retry_at = 0
        if not row or (row.revision, row.worker) != (self._revision, self._site.processes.id):
            return None
        is_requested = row.requested > row.served
        if status.is_archived or not (row.automatic or is_requested):
            return None
        attached, files = NO_ATTACHMENTS, {}
        if self._subject.kind == "event":
            attachments = self._site[AttachmentService]
            attached, files = attachments.get(self._subject.id), attachments.files(self._subject.id)
        due = _Due(row.requested, status.version, attached, files, _digest(files))
        is_behind = (row.version, row.files_digest) != (due.version, due.files_digest)
        return due if is_requested or is_behind or row.problem or row.waiting else None

    async def _attempt(self, due: _Due) -> None:
        rechecks, self._tried_request = due.requested > self._tried_request, due.requested
        values: dict[str, object]
        try:
            update = await self._pool.run(
                self._job,
                lambda x: x.publish(due.version, due.attached, due.files, rechecks=rechecks),
            )
        except (InputError, UnreachableError) as error:
            self._note_failure(error, str(error))
            values = {"problem": self._problem}
        else:
            self._failures, self._problem = 0, ""
            values = {"problem": "", "sent": len(update.sent), "waiting": update.waiting}
            if not update.waiting:
                values |= {"version": due.version, "files_digest": due.files_digest}
                values |= {"served": due.requested, "succeeded": time.time()}
        await asyncio.to_thread(self._record, values)

    def _note_failure(self, error: Exception, problem: str) -> None:
        if problem != self._problem:
            _log.warning(f"Publishing to {self._job.destination} failed: {problem}.")
        self._failures, self._problem = self._failures + 1, problem
        self._retry_at = time.monotonic() + retry_delay(error, self._failures)

    def _record(self, values: Mapping[str, object]) -> None:
        own = {"revision": self._revision, "worker": self._site.processes.id}
        with self._site.database.writing(store.WRITE_LOCK) as db:
            db.execute(
                store.update_publication(self._subject).filter_by(**own).values(dict(values))
            )


def _digest(files: Mapping[str, bytes]) -> str:
    listing = sorted((name, xxhash.xxh3_64_intdigest(content)) for name, content in files.items())
    return xxhash.xxh3_64_hexdigest(repr(listing).encode())
