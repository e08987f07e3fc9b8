"""Rating lists, each worked out afresh from its events whenever one of them changes."""

from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import Connection, Row, insert, select

from tilewright.errors import InputError, error_source
from tilewright.files.zips import zip_bytes
from tilewright.rating import pages
from tilewright.rating.linking import PlayerLinker
from tilewright.rating.offset import estimate_offset
from tilewright.rating.people import People
from tilewright.rating.rating_list import RatingList
from tilewright.rating.systems import SYSTEMS, get_system
from tilewright.sheets.options import ReadOptions
from tilewright.sheets.writer import csv_bytes
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.page_cache import RenderedPage, VersionedCache
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import Id, Label, RequestModel, View, new_id
from tilewright.site.ratings.people_rows import save_people
from tilewright.site.ratings.store import (
    RatingListSnapshot,
    RatingListStore,
    get_list_row,
    get_own_list_row,
)
from tilewright.site.ratings.tables import rating_lists
from tilewright.site.tournaments.access_codes import get_participation
from tilewright.tournament.files.spreadsheets import rating_history
from tilewright.tournament.roster import open_table, read_roster

_MOST_EVENTS, _MOST_LISTED, _MOST_STARTING = 1000, 500, 50_000


class RatingListUpdate(RequestModel):
    name: Label | None = None
    system: Label | None = None
    events: Annotated[list[Id] | None, Field(max_length=_MOST_EVENTS)] = None
    listed: bool | None = None
    archived: bool | None = None


class RatingListView(View):
    id: str
    name: str
    system: str
    about: str
    yours: bool
    listed: bool
    archived: bool
    events: list[str]  # shown only to its keeper, since an event's id is what opens it
    starting: int  # how many players have starting ratings
    warnings: list[str] = []  # about a file of them that has just been read  # noqa: RUF012


class RatingOffsetView(View):
    mean: float
    low: float
    high: float
    players: int
    text: str


class RatingLists:
    def __init__(
        self, database: Database, states: RatingListStore, allowed: rate_limits.RateLimiter
    ) -> None:
        self._database, self._states, self._limits = database, states, allowed
        self._pages = VersionedCache[RenderedPage]()

    def every(self, viewer: Person | None) -> list[RatingListView]:
        own = rating_lists.c.keeper == getattr(viewer, "id", 0)
        found = select(rating_lists).where(own | (rating_lists.c.listed & ~rating_lists.c.archived))
        with self._database.reading() as db:
            rows = db.execute(found.order_by(own.desc(), rating_lists.c.name).limit(_MOST_LISTED))
            return [_view(row, viewer) for row in rows]

    def view(self, viewer: Person | None, id: str) -> RatingListView:
        with self._database.reading() as db:
            get_list_row(db, viewer, id)
            row = db.execute(select(rating_lists).where(rating_lists.c.id == id)).one()
        return _view(row, viewer)

    def own_view(self, person: Person | None, id: str) -> RatingListView:
        with self._database.reading() as db:
            get_own_list_row(db, person, id)
        return self.view(person, id)

    def create(self, person: Person, asked: RatingListUpdate) -> RatingListView:
        self._limits.spend(rate_limits.NEW_EVENTS, person)
        id, people = new_id(), People()
        usual = {"name": "Rating list", "system": "naspa", "events": [], "start": {}, "revision": 1}
        with self._database.reading() as db:
            values = usual | _checked(db, person, asked, []) | {"id": id, "keeper": person.id}
        self._states.link_new(id, people, asked.events or [])
        with self._database.writing() as db:
            db.execute(insert(rating_lists).values(values))
            save_people(db, id, People(), people)
        return self.view(person, id)

    def change(self, person: Person, id: str, asked: RatingListUpdate) -> RatingListView:
        with self._database.reading() as db:
            values = _checked(db, person, asked, get_own_list_row(db, person, id).events)

        def link(state: RatingListSnapshot, people: People) -> None:
            new = [event for event in asked.events or () if event not in state.events]
            self._states.link_new(id, people, new)

        self._states.change(person, id, link, **values)
        return self.view(person, id)

    def set_start(
        self, person: Person, id: str, name: str, content: bytes, options: ReadOptions
    ) -> RatingListView:
        """An empty file takes the starting ratings away."""
        with self._database.reading() as db:
            get_own_list_row(db, person, id)
        with error_source(name):
            file = open_table(content, options, _MOST_STARTING)
            listed = read_roster(file, _MOST_STARTING) if content else []
            records = rating_history.to_listings(listed, warnings := file.warnings())
        if len(records) > _MOST_STARTING:
            raise InputError(f"a list may start with {_MOST_STARTING:,} players")
        self._states.change(person, id, lambda _, people: PlayerLinker(people).set_start(records))
        return self.view(person, id).model_copy(update={"warnings": warnings})

    def page(self, viewer: Person | None, id: str, name: str) -> RenderedPage:
        rated = self.rated(viewer, id)
        return self._pages.get(
            (id, name), rated, lambda: RenderedPage(pages.get_page(rated, name), f"/ratings/{id}/")
        )

    def rated(self, viewer: Person | None, id: str) -> RatingList:
        return self._states.get(viewer, id).rated

    def export(
        self, viewer: Person | None, id: str, kind: Literal["csv", "site"]
    ) -> tuple[str, bytes]:
        """A name for the file, and its content."""
        self._limits.spend(rate_limits.LOOKUPS, viewer, 50)
        rated = self.rated(viewer, id)
        if kind == "csv":
            return "ratings.csv", csv_bytes(pages.spreadsheet_rows(rated))
        return "ratings.zip", zip_bytes(pages.static_site(self.view(viewer, id).name, rated))

    def offset(
        self, viewer: Person | None, id: str, other: str, least_games: int
    ) -> RatingOffsetView:
        first, second = (
            [x.listing() for x in self.rated(viewer, one).ranked()] for one in (id, other)
        )
        found = estimate_offset(first, second, least_games)
        text = found.in_words(self.view(viewer, id).name, self.view(viewer, other).name)
        return RatingOffsetView(
            mean=found.mean, low=found.low, high=found.high, players=len(found.players), text=text
        )


def _checked(
    db: Connection, person: Person, asked: RatingListUpdate, had: list[str]
) -> dict[str, Any]:
    values = asked.model_dump(exclude_none=True)
    if asked.name == "":
        raise InputError("a list needs a name")
    if asked.system is not None:
        get_system(asked.system)
        values["system"] = asked.system.lower()
    for event in set(asked.events or ()) - set(had):
        if get_participation(db, person, event).role != "director":
            raise ForbiddenError("only events that you direct can go on your list")
    return values


def _view(row: Row[Any], viewer: Person | None) -> RatingListView:
    yours = row.keeper == getattr(viewer, "id", 0)
    return RatingListView(
        id=row.id,
        name=row.name,
        system=row.system,
        about=SYSTEMS[row.system][1],
        yours=yours,
        listed=row.listed,
        archived=row.archived,
        events=row.events if yours else [],
        starting=len(row.start),
    )
