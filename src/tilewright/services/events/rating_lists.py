"""Rating lists, each worked out afresh from its events whenever one of them changes."""

from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import Connection, Row, insert, select, update

from tilewright.errors import InputError, NotFoundError, located
from tilewright.files.zips import zip_bytes
from tilewright.rating import pages
from tilewright.rating.history import RatingList
from tilewright.rating.offset import offset
from tilewright.rating.period import Record
from tilewright.rating.systems import SYSTEMS, system
from tilewright.services import limits
from tilewright.services.accounts.people import Person
from tilewright.services.events.logs import Logs
from tilewright.services.events.passes import part_of
from tilewright.services.recent import Recent, Shown
from tilewright.services.refusals import ForbiddenError
from tilewright.services.shapes import Asked, Id, Label, View, new_id
from tilewright.sheets.options import ReadOptions
from tilewright.sheets.writing import csv_bytes
from tilewright.store.database import Database
from tilewright.store.tables import events, rating_lists
from tilewright.tournament import rating_files, ratings
from tilewright.tournament.files.roster import Listed, open_table, read_roster

_MOST_EVENTS, _MOST_LISTED, _MOST_STARTING = 1000, 500, 50_000


class ListChange(Asked):
    name: Label | None = None
    system: Label | None = None
    events: Annotated[list[Id] | None, Field(max_length=_MOST_EVENTS)] = None
    listed: bool | None = None
    archived: bool | None = None


class ListView(View):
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


class OffsetView(View):
    mean: float
    low: float
    high: float
    players: int
    text: str


class RatingLists:
    def __init__(self, database: Database, logs: Logs, allowed: limits.Limits) -> None:
        self._database, self._logs, self._limits = database, logs, allowed
        self._lists, self._pages = Recent[RatingList](), Recent[Shown]()

    def every(self, viewer: Person | None) -> list[ListView]:
        own = rating_lists.c.keeper == getattr(viewer, "id", 0)
        found = select(rating_lists).where(own | (rating_lists.c.listed & ~rating_lists.c.archived))
        with self._database.reading() as db:
            rows = db.execute(found.order_by(own.desc(), rating_lists.c.name).limit(_MOST_LISTED))
            return [_view(row, viewer) for row in rows]

    def view(self, viewer: Person | None, id: str) -> ListView:
        with self._database.reading() as db:
            return _view(_found(db, viewer, id), viewer)

    def create(self, person: Person, asked: ListChange) -> ListView:
        self._limits.spend(limits.NEW_EVENTS, person)
        usual = {"name": "Rating list", "system": "naspa", "events": [], "start": {}, "revision": 1}
        with self._database.writing() as db:
            values = usual | _checked(db, person, asked, []) | {"id": new_id(), "keeper": person.id}
            return _view(
                db.execute(insert(rating_lists).values(values).returning(rating_lists)).one(),
                person,
            )

    def change(self, person: Person, id: str, asked: ListChange) -> ListView:
        with self._database.writing() as db:
            return _changed(
                db, person, id, _checked(db, person, asked, _own(db, person, id).events)
            )

    def set_start(
        self, person: Person, id: str, name: str, content: bytes, options: ReadOptions
    ) -> ListView:
        """An empty file takes the starting ratings away."""
        with self._database.reading() as db:
            _own(db, person, id)
        with located(name):
            file = open_table(content, options, _MOST_STARTING)
            listed = read_roster(file, _MOST_STARTING) if content else []
            records = rating_files.records(listed, warnings := file.warnings())
        if len(records) > _MOST_STARTING:
            raise InputError(f"a list may start with {_MOST_STARTING:,} players")
        start = {name: [one.rating, one.games, one.deviation] for name, one in records.items()}
        with self._database.writing() as db:
            return _changed(db, person, id, {"start": start}).model_copy(
                update={"warnings": warnings}
            )

    def page(self, viewer: Person | None, id: str, name: str) -> Shown:
        rated = self.rated(viewer, id)
        return self._pages.get(
            (id, name), rated, lambda: Shown(pages.page(rated, name), f"/ratings/{id}/")
        )

    def rated(self, viewer: Person | None, id: str) -> RatingList:
        with self._database.reading() as db:
            row = _found(db, viewer, id)
            theirs = select(events.c.id, events.c.version).where(events.c.id.in_(row.events))
            versions = tuple(db.execute(theirs.order_by(events.c.made)))

        def work_out() -> RatingList:
            self._limits.spend(limits.LOOKUPS, viewer, 10)
            periods = [
                one for id, _ in versions for one in ratings.periods(self._logs.get(id).event)
            ]
            return RatingList(
                row.system, periods, {name: Record(*x) for name, x in row.start.items()}
            )

        return self._lists.get(id, (row.revision, versions), work_out)

    def export(
        self, viewer: Person | None, id: str, kind: Literal["csv", "site"]
    ) -> tuple[str, bytes]:
        """A name for the file, and its content."""
        self._limits.spend(limits.LOOKUPS, viewer, 50)
        rated = self.rated(viewer, id)
        if kind == "csv":
            return "ratings.csv", csv_bytes(pages.rows(rated))
        return "ratings.zip", zip_bytes(pages.static_site(self.view(viewer, id).name, rated))

    def as_listed(self, viewer: Person | None, id: str) -> list[Listed]:
        careers = enumerate(self.rated(viewer, id).ranked(), 1)
        return [
            Listed(x.name, pages.whole_rating(x.record), x.record.games, line=n) for n, x in careers
        ]

    def offset(self, viewer: Person | None, id: str, other: str, least_games: int) -> OffsetView:
        first, second = (
            {x.name: x.record for x in self.rated(viewer, one).ranked()} for one in (id, other)
        )
        found = offset(first, second, least_games)
        text = found.in_words(self.view(viewer, id).name, self.view(viewer, other).name)
        return OffsetView(
            mean=found.mean, low=found.low, high=found.high, players=len(found.players), text=text
        )


def _found(db: Connection, viewer: Person | None, id: str) -> Row[Any]:
    row = db.execute(select(rating_lists).where(rating_lists.c.id == id)).first()
    if row is None or (row.archived and row.keeper != getattr(viewer, "id", 0)):
        raise NotFoundError("there is no such rating list")
    return row


def _own(db: Connection, person: Person, id: str) -> Row[Any]:
    if (row := _found(db, person, id)).keeper != person.id:
        raise ForbiddenError("only whoever keeps this list can change it")
    return row


def _checked(db: Connection, person: Person, asked: ListChange, had: list[str]) -> dict[str, Any]:
    values = asked.model_dump(exclude_none=True)
    if asked.name == "":
        raise InputError("a list needs a name")
    if asked.system is not None:
        system(asked.system)
        values["system"] = asked.system.lower()
    for event in set(asked.events or ()) - set(had):
        if part_of(db, person, event).role != "director":
            raise ForbiddenError("only events that you direct can go on your list")
    return values


def _changed(db: Connection, person: Person, id: str, values: dict[str, Any]) -> ListView:
    changed = update(rating_lists).where(rating_lists.c.id == id).returning(rating_lists)
    return _view(
        db.execute(changed.values(revision=rating_lists.c.revision + 1, **values)).one(), person
    )


def _view(row: Row[Any], viewer: Person | None) -> ListView:
    yours = row.keeper == getattr(viewer, "id", 0)
    return ListView(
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
