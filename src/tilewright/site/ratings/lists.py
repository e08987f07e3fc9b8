"""Creates, changes, shows and exports rating lists. Ratings are computed, and never stored."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import Row, insert, select

from tilewright.errors import InputError, error_source
from tilewright.files.zips import zip_bytes
from tilewright.rating import pages
from tilewright.rating.linking import PlayerLinker
from tilewright.rating.offset import estimate_offset
from tilewright.rating.people import People
from tilewright.rating.systems import SYSTEMS, get_system
from tilewright.sheets.options import ReadOptions
from tilewright.sheets.writer import csv_bytes
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.page_cache import RenderedPage, VersionedCache
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import new_id
from tilewright.site.ratings.people_rows import save_people
from tilewright.site.ratings.schemas import RatingListUpdate, RatingListView, RatingOffsetView
from tilewright.site.ratings.store import RatingListSnapshot, RatingListStore, get_list_row
from tilewright.site.ratings.tables import rating_lists
from tilewright.site.tournaments.access_codes import get_participation
from tilewright.site.tournaments.record_models import build_view
from tilewright.tournament.files.spreadsheets import rating_history
from tilewright.tournament.roster import open_table, read_roster

_MAX_LISTED, _MAX_STARTING = 500, 50_000
_NEW_LIST = {"name": "Rating list", "system": "naspa", "events": [], "start": {}, "revision": 1}


@dataclass(eq=False)
class RatingLists:
    _database: Database
    _lists: RatingListStore
    _limits: rate_limits.RateLimiter

    def __post_init__(self) -> None:
        self._pages = VersionedCache[RenderedPage]()

    def list_visible(self, viewer: Person | None) -> list[RatingListView]:
        own = rating_lists.c.keeper == getattr(viewer, "id", 0)
        found = select(rating_lists).where(own | (rating_lists.c.listed & ~rating_lists.c.archived))
        with self._database.reading() as db:
            rows = db.execute(found.order_by(own.desc(), rating_lists.c.name).limit(_MAX_LISTED))
            return [_view(row, viewer) for row in rows]

    def view(self, viewer: Person | None, id: str) -> RatingListView:
        with self._database.reading() as db:
            get_list_row(db, viewer, id)
            row = db.execute(select(rating_lists).where(rating_lists.c.id == id)).one()
        return _view(row, viewer)

    def create(self, person: Person, changes: RatingListUpdate) -> RatingListView:
        self._limits.spend(rate_limits.NEW_EVENTS, person)
        id, people = new_id(), People()
        values = _NEW_LIST | self._checked_columns(person, changes, [])
        self._lists.link_new(id, people, changes.events or [])
        with self._database.writing() as db:
            db.execute(insert(rating_lists).values(id=id, keeper=person.id, **values))
            save_people(db, id, People(), people)
        return self.view(person, id)

    def update(self, person: Person, id: str, changes: RatingListUpdate) -> RatingListView:
        events = self._lists.require_keeper(person, id).events
        values = self._checked_columns(person, changes, events)

        def link(snapshot: RatingListSnapshot, people: People) -> None:
            new = [event for event in changes.events or () if event not in snapshot.events]
            self._lists.link_new(id, people, new)

        self._lists.change(person, id, link, **values)
        return self.view(person, id)

    def set_starting_ratings(
        self, person: Person, id: str, name: str, content: bytes, options: ReadOptions
    ) -> RatingListView:
        """Replace a list's starting ratings from a spreadsheet. An empty file removes them."""
        self._lists.require_keeper(person, id)
        with error_source(name):
            file = open_table(content, options, _MAX_STARTING)
            listed = read_roster(file, _MAX_STARTING) if content else []
            records = rating_history.to_listings(listed, warnings := file.warnings())
        if len(records) > _MAX_STARTING:
            raise InputError(f"a list may start with {_MAX_STARTING:,} players")
        self._lists.change(person, id, lambda _, people: PlayerLinker(people).set_start(records))
        return self.view(person, id).model_copy(update={"warnings": warnings})

    def page(self, viewer: Person | None, id: str, name: str) -> RenderedPage:
        rated = self._lists.get(viewer, id).rated
        return self._pages.get(
            (id, name), rated, lambda: RenderedPage(pages.get_page(rated, name), f"/ratings/{id}/")
        )

    def export(
        self, viewer: Person | None, id: str, kind: Literal["csv", "site"]
    ) -> tuple[str, bytes]:
        """Return the name and the content of an exported file."""
        self._limits.spend(rate_limits.LOOKUPS, viewer, 50)
        snapshot = self._lists.get(viewer, id)
        if kind == "csv":
            return "ratings.csv", csv_bytes(pages.spreadsheet_rows(snapshot.rated))
        return "ratings.zip", zip_bytes(pages.static_site(snapshot.name, snapshot.rated))

    def offset(
        self, viewer: Person | None, id: str, other: str, least_games: int
    ) -> RatingOffsetView:
        lists = self._lists.get(viewer, id), self._lists.get(viewer, other)
        first, second = ([career.listing() for career in x.rated.ranked()] for x in lists)
        found = estimate_offset(first, second, least_games)
        text = found.in_words(lists[0].name, lists[1].name)
        return build_view(RatingOffsetView, found, players=len(found.players), text=text)

    def _checked_columns(
        self, person: Person, changes: RatingListUpdate, current_events: list[str]
    ) -> dict[str, Any]:
        """Check an update, and return the columns to set. Only an event's director may add it."""
        values = changes.model_dump(exclude_none=True)
        if changes.name == "":
            raise InputError("a list needs a name")
        if changes.system is not None:
            get_system(changes.system)
            values["system"] = changes.system.lower()
        with self._database.reading() as db:
            for event in set(changes.events or ()) - set(current_events):
                if get_participation(db, person, event).role != "director":
                    raise ForbiddenError("only events that you direct can go on your list")
        return values


def _view(row: Row[Any], viewer: Person | None) -> RatingListView:
    yours = row.keeper == getattr(viewer, "id", 0)
    about, events = SYSTEMS[row.system][1], row.events if yours else []
    values = {"about": about, "yours": yours, "events": events, "starting": len(row.start)}
    return build_view(RatingListView, row, **values)
