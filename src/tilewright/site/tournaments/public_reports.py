"""An event's public pages. A whole room asks for the same few, so each is made once."""

from collections.abc import AsyncGenerator
from random import random

import anyio
from anyio.to_thread import run_sync

from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.page_cache import RenderedPage, VersionedCache
from tilewright.site.core.people import Person
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.schemas import View
from tilewright.site.play.feed import HEARTBEAT_SECONDS
from tilewright.site.tournaments.access_codes import StaffRole, get_participation
from tilewright.site.tournaments.store import TournamentStore, get_event_row, topic_of
from tilewright.tournament.pages import index

_LEAST_GAP = 0.5  # seconds between two pieces of news
_CHANCE_OF_A_LOOK = 0.25  # at each quiet pulse, in case another process's hint was lost


class EventView(View):
    id: str
    name: str
    date: str | None
    version: int  # counts actions; the pages change with it
    revision: int  # also counts what players send
    role: StaffRole | None
    player: int | None


class EventVersions(View):
    version: int
    revision: int


class PublicReports:
    def __init__(
        self,
        database: Database,
        logs: TournamentStore,
        pubsub: PubSub,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._database, self._logs, self._pubsub, self._limits = database, logs, pubsub, allowed
        self._recent = VersionedCache[RenderedPage]()

    def view(self, viewer: Person | None, id: str) -> EventView:
        with self._database.reading() as db:
            row, part = get_event_row(db, id), get_participation(db, viewer, id)
        counts = {"version": row.version, "revision": row.revision}
        return EventView(
            id=id, name=row.name, date=row.date, role=part.role, player=part.player, **counts
        )

    def page(self, viewer: Person | None, id: str, name: str) -> RenderedPage:
        self.view(viewer, id)
        held = self._logs.get(id)

        def make() -> RenderedPage:
            self._limits.spend(rate_limits.LOOKUPS, viewer)
            return RenderedPage(index.get_page(held.event, name), f"/events/{id}/")

        return self._recent.get((id, name), held.version, make)

    def field_size(self, id: str) -> int:
        return len(self._logs.get(id).event.players)

    async def follow(self, viewer: Person | None, id: str) -> AsyncGenerator[EventVersions]:
        """Only counts are sent, which tell a page when to ask again."""
        topics = {name: topic_of(id, name) for name in ("version", "revision")}
        archived = topic_of(id, "archived")
        with (
            self._limits.holding(rate_limits.OPEN_EVENT_PAGES, viewer),
            self._pubsub.subscribe(*topics.values(), archived) as listener,
        ):
            view = await run_sync(self.view, viewer, id)
            news = {"version": view.version, "revision": view.revision}
            while not self._pubsub.closed:
                yield EventVersions(**news)
                await anyio.sleep(_LEAST_GAP)
                hints = await listener.wait(HEARTBEAT_SECONDS)
                may_be_lost = not hints and self._database.shared and random() < _CHANCE_OF_A_LOOK
                if archived in hints or may_be_lost:
                    view = await run_sync(self.view, viewer, id)
                    news = {"version": view.version, "revision": view.revision}
                news = {name: max(news[name], hints.get(topics[name], 0)) for name in news}
