"""Loads and renders a published site, inside its own process."""

from collections.abc import Callable
from functools import cache, partial

from tilewright.publishing.mirror import SiteFiles
from tilewright.rating import pages as rating_pages
from tilewright.reports.html_cache import HtmlCache
from tilewright.site.core.database.upgrade import open_site_database
from tilewright.site.core.pubsub import PubSub
from tilewright.site.core.rate_limits import RateLimiter
from tilewright.site.publishing.orders import PublishJob, PublishOrder
from tilewright.site.ratings.store import RatingListStore
from tilewright.site.tournaments.store import TournamentStore
from tilewright.tournament.published_site import (
    event_identity,
    event_site_files,
    with_attached_files,
)


class SiteSource:
    def __init__(self, job: PublishJob) -> None:
        database = open_site_database(job.site_folder, job.database_url)
        self._subject, self._events = job.subject, TournamentStore(database, PubSub())
        self.identity = f"{job.subject.kind} {job.subject.id}"
        self._cache = HtmlCache(self.identity)
        self._files: dict[str, bytes] = {}
        self._loaded: tuple[object, SiteFiles] | None = None
        self._load: Callable[[PublishOrder], SiteFiles] = self._load_event
        if job.subject.kind == "event":
            self.identity = event_identity(self._events.get(job.subject.id).actions[0])
        elif job.subject.kind == "ratings":
            self._lists = RatingListStore(database, self._events, RateLimiter())
            self._load = self._load_ratings
        else:
            from tilewright.site.clubs.repository import ClubRepository  # which loads NumPy

            self._clubs, self._load = ClubRepository(database), self._load_club

    def load(self, order: PublishOrder) -> SiteFiles:
        """Return the site as it now is. Its pages are rendered only once for each version."""
        files = {**self._files, **order.changed_files}
        self._files = {name: files[name] for name in order.file_names}
        if order.rechecks or not self._loaded or self._loaded[0] != (order.version, order.attached):
            self._loaded = (order.version, order.attached), self._load(order)
        return with_attached_files(self._loaded[1], self._files)

    def save_cache(self) -> None:
        self._cache.save()

    def _load_event(self, order: PublishOrder) -> SiteFiles:
        return event_site_files(
            self._events.get(self._subject.id).event, self._cache, order.attached
        )

    def _load_ratings(self, _: PublishOrder) -> SiteFiles:
        found = self._lists.get(None, self._subject.id)
        return SiteFiles(
            found.name, cache(partial(rating_pages.static_site, found.name, found.rated))
        )

    def _load_club(self, _: PublishOrder) -> SiteFiles:
        from tilewright.club.pages.contents import build_static_site

        club = self._clubs.get(self._subject.id)
        return SiteFiles(club.state.settings.name, cache(partial(build_static_site, club)))
