"""Loads rating lists with their events and people, and stores changes to them.

An event does not notify its lists when it changes. Instead, the next read of a list links any new
players to people, and stores those links before showing anything that depends on them.
"""

import datetime
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from sqlalchemy import Connection, Row, select, update

from tilewright.errors import NotFoundError
from tilewright.rating.corrections import likely_duplicates
from tilewright.rating.linking import PlayerLinker, is_linked
from tilewright.rating.matching import PersonMatcher
from tilewright.rating.people import People
from tilewright.rating.period import Period, RatedEntrant
from tilewright.rating.rating_list import RatingList
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ForbiddenError
from tilewright.site.core.page_cache import VersionedCache
from tilewright.site.core.people import Person
from tilewright.site.ratings.people_rows import load_people, save_people
from tilewright.site.ratings.tables import rating_lists
from tilewright.site.tournaments.store import TournamentSnapshot, TournamentStore
from tilewright.site.tournaments.tables import events
from tilewright.tournament import ratings

T = TypeVar("T")
_Edit = Callable[["RatingListSnapshot", People], T]
_ALL_BUT_START = [column for column in rating_lists.c if column.name != "start"]


@dataclass(frozen=True)
class RatedEvent:
    """The parts of one version of an event that a rating list needs."""

    id: str
    version: int
    name: str
    date: datetime.date | None
    periods: list[Period]

    @staticmethod
    def of(snapshot: TournamentSnapshot, list_id: str) -> "RatedEvent":
        settings = snapshot.event.settings
        periods = ratings.event_periods(snapshot.event, snapshot.id, list_id, snapshot.actions)
        return RatedEvent(snapshot.id, snapshot.version, settings.name, settings.date, periods)

    @property
    def entrants(self) -> list[RatedEntrant]:
        return [entry for period in self.periods for entry in period.entrants]


@dataclass(frozen=True, eq=False)
class RatingListSnapshot:
    """A list's events and people at one revision. A snapshot is never modified."""

    id: str
    name: str
    revision: int
    system: str
    events: Mapping[str, RatedEvent]  # in the order that they were created
    people: People

    @cached_property
    def rated(self) -> RatingList:
        periods = [period for event in self.events.values() for period in event.periods]
        return RatingList(self.system, periods, self.people)

    @cached_property
    def order(self) -> dict[str, int]:
        """Each event's position in the order in which events are rated."""
        return {event.id: place for place, event in enumerate(_by_date(self.events.values()))}

    @cached_property
    def matcher(self) -> PersonMatcher:
        return self.people.matcher()

    @cached_property
    def duplicates(self) -> list[tuple[int, int]]:
        profiles = [career.person for career in self.rated.careers.values()]
        return likely_duplicates(self.people, profiles)


@dataclass(eq=False)
class RatingListStore:
    """Loads and saves rating lists, caching their snapshots, people and events."""

    _database: Database
    _tournaments: TournamentStore
    _limits: rate_limits.RateLimiter

    def __post_init__(self) -> None:
        self._snapshots = VersionedCache[RatingListSnapshot | None]()
        self._people = VersionedCache[People]()
        self._events = VersionedCache[dict[str, RatedEvent]]()

    def get(self, viewer: Person | None, id: str) -> RatingListSnapshot:
        while (snapshot := self._load(viewer, id)) is None:
            pass  # new links were stored, by this process or another, so read the list again
        return snapshot

    def get_own(self, person: Person, id: str) -> RatingListSnapshot:
        self.require_keeper(person, id)
        return self.get(person, id)

    def require_keeper(self, person: Person, id: str) -> Row[Any]:
        with self._database.reading() as db:
            if (row := get_list_row(db, person, id)).keeper != person.id:
                raise ForbiddenError("only whoever keeps this list can change it")
        return row

    def change(self, person: Person, id: str, work: _Edit[T], **values: object) -> T:
        """Run `work` on a copy of a list's people, and save it with any new column `values`.

        If the list changed meanwhile, `work` runs again.
        """
        while True:
            snapshot = self.get_own(person, id)
            answer = work(snapshot, people := snapshot.people.copy())
            if self._save(snapshot, people, **values):
                return answer

    def link_new(self, id: str, people: People, new_events: Iterable[str]) -> None:
        """Link the players of newly added events to people, taking the earliest event first."""
        linker = PlayerLinker(people)
        for event in _by_date(self._rated_event(id, event) for event in new_events):
            linker.link_event(event.id, event.entrants, is_new=True)

    def _load(self, viewer: Person | None, id: str) -> RatingListSnapshot | None:
        """Return a list's snapshot, or None if it must be reloaded after linking new players."""
        with self._database.reading() as db:
            row = get_list_row(db, viewer, id)
            versions = _versions(db, row.events)
            people = self._people.get(id, row.revision, lambda: load_people(db, id))

        def make() -> RatingListSnapshot | None:
            self._limits.spend(rate_limits.LOOKUPS, viewer, 5)
            found = {event: self._rated_event(id, event, version) for event, version in versions}
            kept = self._events.get(id, None, dict)
            for event in kept.keys() - found.keys():
                kept.pop(event, None)
            snapshot = RatingListSnapshot(id, row.name, row.revision, row.system, found, people)
            stale = [x for x in found.values() if not is_linked(people, x.id, x.entrants)]
            if not stale:
                return snapshot
            linker = PlayerLinker(linked := people.copy())
            for outdated in _by_date(stale):
                linker.link_event(outdated.id, outdated.entrants)
            self._save(snapshot, linked)
            return None

        return self._snapshots.get(id, (row.revision, versions), make)

    def _rated_event(self, id: str, event: str, version: int | None = None) -> RatedEvent:
        kept = self._events.get(id, None, dict)
        if (found := kept.get(event)) is None or found.version != version:
            found = kept[event] = RatedEvent.of(self._tournaments.get(event), id)
        return found

    def _save(self, snapshot: RatingListSnapshot, people: People, **values: object) -> bool:
        """Store a change and return True, or return False if the list has changed meanwhile."""
        people.forget_the_empty()
        unchanged = update(rating_lists).filter_by(id=snapshot.id, revision=snapshot.revision)
        with self._database.writing() as db:
            if not db.execute(unchanged.values(revision=snapshot.revision + 1, **values)).rowcount:
                return False
            save_people(db, snapshot.id, snapshot.people, people)
        self._people.get(snapshot.id, snapshot.revision + 1, lambda: people)
        return True


def get_list_row(db: Connection, viewer: Person | None, id: str) -> Row[Any]:
    row = db.execute(select(*_ALL_BUT_START).where(rating_lists.c.id == id)).first()
    if row is None or (row.archived and row.keeper != getattr(viewer, "id", 0)):
        raise NotFoundError("there is no such rating list")
    return row


def _by_date(found: Iterable[RatedEvent]) -> list[RatedEvent]:
    return sorted(found, key=lambda event: event.date or datetime.date.max)


def _versions(db: Connection, ids: list[str]) -> tuple[tuple[str, int], ...]:
    theirs = select(events.c.id, events.c.version).where(events.c.id.in_(ids))
    return tuple((id, version) for id, version in db.execute(theirs.order_by(events.c.made)))
