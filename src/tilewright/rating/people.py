"""The people of a rating list, and the link from each player of each event to a person.

A merge only points one person at another, and every player stays linked to the person whom they
were matched to. So any merge can be undone at any later time.
"""

import hashlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from tilewright.errors import NotFoundError
from tilewright.names import person_key
from tilewright.rating.matching import NamedPlayer, PersonMatcher, membership_key
from tilewright.rating.period import RatingRecord

PlayerKey = tuple[str, int]  # a seat: an event's id, and a player's id in that event
MergeFact = Literal["membership", "start"]
# Why the list's keeper is asked to confirm a link:
#   ambiguous  the player could be several people, and counts as none of them
#   renamed    the director gave the player quite another name
#   number     the player's membership number is not the person's
#   name       the player's name is nothing like that of the number's holder
#   namesake   someone else turned out to have the same name
#   twice      another player of the event is the same person (only on older lists)
LinkDoubt = Literal["", "ambiguous", "renamed", "number", "name", "namesake", "twice"]


@dataclass(frozen=True, slots=True)
class RatingListing:
    """One line of a list of ratings."""

    name: str
    record: RatingRecord
    membership: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class RatedPerson:
    """A person on a list, as stored. `PersonProfile` adds what their links and merges say."""

    id: int
    name: str
    page: str  # the name of their page, which never changes
    membership: str = ""  # as the keeper typed it; events and `start` may give others
    aliases: tuple[str, ...] = ()
    start: RatingListing | None = None  # their line in the list's starting ratings
    apart_from: tuple[int, ...] = ()  # people who are known to be someone else
    merged_into: int | None = None
    merge_order: int = 0
    overrides: tuple[MergeFact, ...] = ()  # which of their details won when they were merged


@dataclass(frozen=True, slots=True)
class PlayerLink:
    """The person whom a player was matched to, with the player's details as last seen."""

    person: int
    name: str
    membership: str = ""
    filled_as: int | None = None  # the person whose rating was filled in for them
    doubt: LinkDoubt = ""


@dataclass(frozen=True, slots=True)
class PersonProfile:
    """A person's names, numbers and events, including those of everyone merged into them."""

    id: int
    names: tuple[str, ...]  # the main one first
    memberships: tuple[str, ...]
    start: RatingListing | None
    parts: tuple[RatedPerson, ...]
    seats: tuple[PlayerKey, ...]

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def membership(self) -> str:
        return self.memberships[0] if self.memberships else ""

    @property
    def events(self) -> set[str]:
        return {event for event, _ in self.seats}

    def has_number(self, membership: str) -> bool:
        return membership_key(membership) in map(membership_key, self.memberships)


def page_name(name: str) -> str:
    return f"player-{hashlib.sha256(person_key(name).encode()).hexdigest()[:12]}"


class People:
    """A list's people and links. Change `persons` and `links` only through the methods."""

    def __init__(
        self,
        persons: Iterable[RatedPerson] = (),
        links: Mapping[PlayerKey, PlayerLink] | None = None,
    ) -> None:
        self.persons: dict[int, RatedPerson] = {}
        self.links: dict[PlayerKey, PlayerLink] = {}
        self._seats = defaultdict[int, dict[PlayerKey, None]](dict)
        self._players = defaultdict[str, set[int]](set)
        self._merged = defaultdict[int, set[int]](set)
        self._pages = set[str]()
        self._last_id = 0
        for person in persons:
            self._put(person)
        for seat, link in (links or {}).items():
            self.link(seat, link)

    def copy(self) -> "People":
        return People(self.persons.values(), self.links)

    def add(self, name: str) -> int:
        id, page = self._last_id + 1, page_name(name)
        self._put(RatedPerson(id, name, f"{page}-{id}" if page in self._pages else page))
        return id

    def change(self, id: int, **changes: object) -> None:
        self._put(replace(self.persons[id], **changes))  # type: ignore[arg-type]

    def link(self, seat: PlayerKey, link: PlayerLink) -> None:
        if seat in self.links:
            self.unlink(seat)
        self.links[seat] = link
        self._seats[link.person][seat] = None
        self._players[seat[0]].add(seat[1])

    def unlink(self, seat: PlayerKey) -> PlayerLink:
        link = self.links.pop(seat)
        del self._seats[link.person][seat]
        self._players[seat[0]].remove(seat[1])
        return link

    def move(self, seat: PlayerKey, link: PlayerLink | None) -> None:
        """Replace or remove a player's link. A person named only after that player is renamed."""
        old = self.unlink(seat)
        if link:
            self.link(seat, link)
        person = self.persons[old.person]
        if person.merged_into is not None and self.is_empty(person.id):
            self.change(person.id, merged_into=None, overrides=())
        elif person.name == old.name and not person.start:
            names = [x.name for part in self._parts(person.id) for x in self.links_of(part.id)]
            if names and person.name not in names:
                self.change(person.id, name=names[0])

    def forget_the_empty(self) -> None:
        """Delete people with no event or starting rating, except the newest, so no id is reused."""
        for person in list(self.persons.values()):
            is_alone = person.merged_into is None and person.id != self._last_id
            if is_alone and self.is_empty(person.id):
                del self.persons[person.id]

    def is_empty(self, id: int) -> bool:
        return not (self.persons[id].start or self._seats.get(id) or self.has_merges(id))

    def has_merges(self, id: int) -> bool:
        return bool(self._merged.get(id))

    def is_stand_in(self, id: int) -> bool:
        """Say whether a person is only a placeholder for players whose match was ambiguous."""
        return not (self.persons[id].start or self.has_merges(id)) and all(
            link.doubt == "ambiguous" for link in self.links_of(id)
        )

    def links_of(self, id: int) -> Iterator[PlayerLink]:
        return (self.links[seat] for seat in self._seats.get(id, ()))

    def players_of(self, event: str) -> set[int]:
        return set(self._players.get(event, ()))

    def in_event(self, event: str) -> dict[int, int]:
        """Map the id of each person in an event to their player id in that event."""
        return {self.at((event, player)): player for player in self.players_of(event)}

    def at(self, seat: PlayerKey) -> int:
        """Return the person whom a player of an event now counts as, after any merges."""
        return self.current(self.links[seat].person)

    def current(self, id: int) -> int:
        """Follow any merges from a person, and return the id at the end of them."""
        if id not in self.persons:
            raise NotFoundError("there is no such person on this list")
        while (into := self.persons[id].merged_into) is not None:
            id = into
        return id

    def profiles(self) -> list[PersonProfile]:
        unmerged = (id for id, person in self.persons.items() if person.merged_into is None)
        return [self.profile(id) for id in unmerged if not self.is_empty(id)]

    def profile(self, id: int, *, with_merged: bool = True) -> PersonProfile:
        """Gather a person's names, numbers and events. A doubtful link adds no name or number."""
        person, sure = self.persons[id], [link for link in self.links_of(id) if not link.doubt]
        start, parts, seats = person.start, [person], list(self._seats.get(id, ()))
        given: list[NamedPlayer] = [start, *sure] if start else [*sure]
        names = [person.name, *(entry.name for entry in given), *person.aliases]
        names += start.aliases if start else ()
        numbers = [person.membership, *(entry.membership for entry in given)]
        merged = (self.persons[other] for other in self._merged.get(id, ()) if with_merged)
        for part in sorted(merged, key=lambda part: part.merge_order):
            other = self.profile(part.id)
            names += other.names
            at = 0 if "membership" in part.overrides else len(numbers)
            numbers[at:at] = other.memberships
            if other.start and ("start" in part.overrides or not is_rated(start)):
                start = other.start
            parts += other.parts
            seats += other.seats
        all_names, all_numbers = _distinct(names, person_key), _distinct(numbers, membership_key)
        return PersonProfile(id, all_names, all_numbers, start, tuple(parts), tuple(seats))

    def matcher(self, among: Iterable[PersonProfile] | None = None) -> PersonMatcher:
        matcher = PersonMatcher()
        for profile in self.profiles() if among is None else among:
            if not self.is_stand_in(profile.id):
                matcher.add(profile.id, profile.names, profile.memberships)
        return matcher

    def _parts(self, id: int) -> Iterator[RatedPerson]:
        yield self.persons[id]
        for merged in sorted(self._merged.get(id, ())):
            yield from self._parts(merged)

    def _put(self, person: RatedPerson) -> None:
        if (old := self.persons.get(person.id)) and old.merged_into is not None:
            self._merged[old.merged_into].remove(person.id)
        if person.merged_into is not None:
            self._merged[person.merged_into].add(person.id)
        self.persons[person.id] = person
        self._pages.add(person.page)
        self._last_id = max(self._last_id, person.id)


def is_rated(start: RatingListing | None) -> bool:
    return start is not None and start.record.rating is not None


def _distinct(texts: Iterable[str], key_of: Callable[[str], str]) -> tuple[str, ...]:
    """Remove texts whose key is empty or repeats an earlier text's key, keeping the order."""
    found: dict[str, str] = {}
    for text in texts:
        if key := key_of(text):
            found.setdefault(key, text)
    return tuple(found.values())
