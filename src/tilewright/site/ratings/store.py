"""Loads rating lists with their people, and stores changes to them.

Events change without telling their lists. So whoever next reads a list links its new players, and
stores those links before anything is shown that rests on them.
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
_Versions = tuple[tuple[str, int], ...]
_ALL_BUT_START = [column for column in rating_lists.c if column.name != "start"]


@dataclass(frozen=True)
class RatedEvent:
    """All that a list needs of one version of an event."""

    id: str
    version: int
    name: str
    date: datetime.date | None
    periods: list[Period]

    @staticmethod
    def of(held: TournamentSnapshot, list_id: str) -> "RatedEvent":
        settings = held.event.settings
        periods = ratings.event_periods(held.event, held.id, list_id, held.actions)
        return RatedEvent(held.id, held.version, settings.name, settings.date, periods)

    @property
    def entrants(self) -> list[RatedEntrant]:
        return [one for period in self.periods for one in period.entrants]


@dataclass(frozen=True, eq=False)
class RatingListSnapshot:
    """A list at one moment. Nothing in it is ever changed."""

    id: str
    name: str
    revision: int
    system: str
    events: Mapping[str, RatedEvent]  # in the order that they were made
    people: People

    @cached_property
    def rated(self) -> RatingList:
        periods = [period for event in self.events.values() for period in event.periods]
        return RatingList(self.system, periods, self.people)

    @cached_property
    def order(self) -> dict[str, int]:
        """Each event's place in the order of rating."""
        return {event.id: place for place, event in enumerate(_by_date(self.events.values()))}

    @cached_property
    def matcher(self) -> PersonMatcher:
        return self.people.matcher()

    @cached_property
    def duplicates(self) -> list[tuple[int, int]]:
        return likely_duplicates(self.people, [one.person for one in self.rated.careers.values()])


class RatingListStore:
    def __init__(
        self, database: Database, logs: TournamentStore, allowed: rate_limits.RateLimiter
    ) -> None:
        self._database, self._logs, self._limits = database, logs, allowed
        self._states, self._people = (
            VersionedCache[RatingListSnapshot | None](),
            VersionedCache[People](),
        )
        self._events = VersionedCache[dict[str, RatedEvent]]()

    def get(self, viewer: Person | None, id: str) -> RatingListSnapshot:
        while (state := self._try(viewer, id)) is None:
            pass  # links were stored, here or by another process, so it is read again
        return state

    def own(self, person: Person | None, id: str) -> RatingListSnapshot:
        with self._database.reading() as db:
            get_own_list_row(db, person, id)
        return self.get(person, id)

    def change(
        self,
        person: Person,
        id: str,
        work: Callable[[RatingListSnapshot, People], T],
        **values: object,
    ) -> T:
        """Store what `work` does to a copy of the people, together with new values for the list."""
        while True:
            state = self.own(person, id)
            answer = work(state, people := state.people.copy())
            if self._store(state, people, values):
                return answer

    def link_new(self, id: str, people: People, new_events: Iterable[str]) -> None:
        """Link the players of events that are being put on a list, the earliest first."""
        linker = PlayerLinker(people)
        for event in _by_date(self._event(id, event) for event in new_events):
            linker.link_event(event.id, event.entrants, is_new=True)

    def _try(self, viewer: Person | None, id: str) -> RatingListSnapshot | None:
        with self._database.reading() as db:
            row = get_list_row(db, viewer, id)
            versions = _versions(db, row.events)
            people = self._people.get(id, row.revision, lambda: load_people(db, id))

        def make() -> RatingListSnapshot | None:
            self._limits.spend(rate_limits.LOOKUPS, viewer, 5)
            found = {event: self._event(id, event, version) for event, version in versions}
            kept = self._events.get(id, None, dict)
            for event in kept.keys() - found.keys():
                kept.pop(event, None)
            state = RatingListSnapshot(id, row.name, row.revision, row.system, found, people)
            stale = [x for x in found.values() if not is_linked(people, x.id, x.entrants)]
            if not stale:
                return state
            linker = PlayerLinker(linked := people.copy())
            for one in _by_date(stale):
                linker.link_event(one.id, one.entrants)
            self._store(state, linked, {})
            return None

        return self._states.get(id, (row.revision, versions), make)

    def _event(self, id: str, event: str, version: int | None = None) -> RatedEvent:
        kept = self._events.get(id, None, dict)
        if (found := kept.get(event)) is None or found.version != version:
            found = kept[event] = RatedEvent.of(self._logs.get(event), id)
        return found

    def _store(
        self, state: RatingListSnapshot, people: People, values: Mapping[str, object]
    ) -> bool:
        """Store a change, unless the list has changed meanwhile."""
        people.forget_the_empty()
        unchanged = update(rating_lists).where(
            rating_lists.c.id == state.id, rating_lists.c.revision == state.revision
        )
        with self._database.writing() as db:
            if not db.execute(unchanged.values(revision=state.revision + 1, **values)).rowcount:
                return False
            save_people(db, state.id, state.people, people)
        self._people.get(state.id, state.revision + 1, lambda: people)
        return True


def get_list_row(db: Connection, viewer: Person | None, id: str) -> Row[Any]:
    row = db.execute(select(*_ALL_BUT_START).where(rating_lists.c.id == id)).first()
    if row is None or (row.archived and row.keeper != getattr(viewer, "id", 0)):
        raise NotFoundError("there is no such rating list")
    return row


def get_own_list_row(db: Connection, person: Person | None, id: str) -> Row[Any]:
    if (row := get_list_row(db, person, id)).keeper != getattr(person, "id", 0):
        raise ForbiddenError("only whoever keeps this list can change it")
    return row


def _by_date(found: Iterable[RatedEvent]) -> list[RatedEvent]:
    return sorted(found, key=lambda event: event.date or datetime.date.max)


def _versions(db: Connection, ids: list[str]) -> _Versions:
    theirs = select(events.c.id, events.c.version).where(events.c.id.in_(ids))
    return tuple((id, version) for id, version in db.execute(theirs.order_by(events.c.made)))
