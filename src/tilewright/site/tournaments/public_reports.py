"""An event's public pages, such as the standings, and notices of when they change."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass
from random import random

import anyio
from anyio.to_thread import run_sync

from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.page_cache import RenderedPage, VersionedCache
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.play.feed import HEARTBEAT_SECONDS
from tilewright.site.tournaments.access_codes import get_participation
from tilewright.site.tournaments.attachments import AttachmentService
from tilewright.site.tournaments.record_models import build_view
from tilewright.site.tournaments.schemas import EventVersions, EventView
from tilewright.site.tournaments.store import TournamentStore, get_event_row, topic_of
from tilewright.tournament.pages import index
from tilewright.tournament.pages.attachments import EventAttachments

_MIN_INTERVAL = 0.5  # seconds between two messages to one page
_RECHECK_CHANCE = 0.25  # chance that an idle stream rereads the event, in case a notice was lost


@dataclass(eq=False)
class PublicReports:
    _database: Database
    _store: TournamentStore
    _attachments: AttachmentService
    _pubsub: PubSub
    _limits: rate_limits.RateLimiter

    def __post_init__(self) -> None:
        self._pages = VersionedCache[RenderedPage]()
        self._attached = VersionedCache[EventAttachments]()

    def view(self, viewer: Person | None, id: str) -> EventView:
        with self._database.reading() as db:
            row, part = get_event_row(db, id), get_participation(db, viewer, id)
        return build_view(EventView, row, role=part.role, player=part.player)

    def page(self, viewer: Person | None, id: str, name: str) -> RenderedPage:
        """Return a public page. It is cached until the event changes, as all players load it."""
        view, snapshot = self.view(viewer, id), self._store.get(id)

        def make() -> RenderedPage:
            self._limits.spend(rate_limits.LOOKUPS, viewer)
            page = index.get_page(snapshot.event, name, self.attachments(view))
            return RenderedPage(page, f"/events/{id}/")

        return self._pages.get((id, name), (snapshot.version, view.attachments), make)

    def attachments(self, view: EventView) -> EventAttachments:
        return self._attached.get(view.id, view.attachments, lambda: self._attachments.get(view.id))

    async def follow(self, viewer: Person | None, id: str) -> AsyncGenerator[EventVersions]:
        """Yield an event's change counters as they rise, so that open pages know to reload."""
        topics = {name: topic_of(id, name) for name in EventVersions.model_fields}
        archived = topic_of(id, "archived")
        with (
            self._limits.holding(rate_limits.OPEN_EVENT_PAGES, viewer),
            self._pubsub.subscribe(*topics.values(), archived) as listener,
        ):
            view = await run_sync(self.view, viewer, id)
            counts = view.model_dump(include={*topics})
            while not self._pubsub.closed:
                yield EventVersions(**counts)
                await anyio.sleep(_MIN_INTERVAL)
                hints = await listener.wait(HEARTBEAT_SECONDS)
                may_be_lost = not hints and self._database.shared and random() < _RECHECK_CHANCE
                if archived in hints or may_be_lost:
                    view = await run_sync(self.view, viewer, id)
                    counts = view.model_dump(include={*topics})
                counts = {name: max(counts[name], hints.get(topics[name], 0)) for name in counts}
