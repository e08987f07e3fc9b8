"""Runs a publisher for each destination that this server process has leased."""

import asyncio
import logging
from threading import Thread
from typing import Any

from sqlalchemy import Row, select, update

from tilewright.site.core.site import Site
from tilewright.site.publishing import store
from tilewright.site.publishing.process_pool import PublishingPool
from tilewright.site.publishing.publisher import SitePublisher
from tilewright.site.publishing.tables import publications

_SECONDS_BETWEEN_LEASES, _SECONDS_IF_ALONE = 1, 60
_log = logging.getLogger("tilewright")


class PublishingSupervisor:
    """Has its own thread and event loop, since pub/sub needs a loop and the server's is busy."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._thread = Thread(
            target=lambda: asyncio.run(self._run()), name="publishing", daemon=True
        )

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        """Wait for the thread, which ends when the site closes its pub/sub."""
        if self._thread.is_alive():
            self._thread.join(10)

    async def _run(self) -> None:
        site, pool, tasks = self._site, PublishingPool(), dict[str, asyncio.Task[None]]()
        with site.pubsub.subscribe(store.DESTINATIONS_TOPIC) as listener:
            while not site.pubsub.closed:
                pause = _SECONDS_BETWEEN_LEASES if site.database.shared else _SECONDS_IF_ALONE
                try:
                    leased = {row.revision: row for row in await asyncio.to_thread(self._lease)}
                except Exception as error:
                    # Another process may take over meanwhile, and two must never send at once.
                    _log.debug(f"Publishing waits for the database: {type(error).__name__}")
                    leased, pause = {}, _SECONDS_BETWEEN_LEASES
                await _cancel([tasks.pop(revision) for revision in tasks.keys() - leased.keys()])
                for revision in leased.keys() - tasks.keys():
                    publisher = SitePublisher(site, pool, leased[revision])
                    tasks[revision] = asyncio.create_task(publisher.run())
                pool.discard_unused()
                await listener.wait(pause)
        await _cancel(list(tasks.values()))
        pool.close()

    def _lease(self) -> list[Row[Any]]:
        """Take over the destinations that no live process has, and return all of this one's."""
        database, processes, worker = (
            self._site.database,
            self._site.processes,
            publications.c.worker,
        )
        free = processes.has_lapsed(worker) & worker.is_distinct_from(processes.id)
        if database.first(select(worker).where(free), {}):
            with database.writing(store.WRITE_LOCK) as db:
                db.execute(update(publications).where(free).values(worker=processes.id))
        own = select(publications).where(worker == processes.id, publications.c.confirmed)
        with database.reading() as db:
            return list(db.execute(own))


async def _cancel(tasks: list[asyncio.Task[None]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
