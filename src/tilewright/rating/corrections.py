"""The corrections that a list's keeper can make to its people: merge, split, rename and assign."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import replace

from tilewright.errors import AmbiguousError, IllegalError, InputError, quoted
from tilewright.names import is_same_person
from tilewright.rating.matching import membership_key
from tilewright.rating.people import MergeFact, People, PersonProfile, PlayerKey, is_rated
from tilewright.wording import join_names

_FACT_NAMES = {"membership": "membership numbers", "start": "starting ratings"}
_MAX_PARTS = 100


def differing_facts(first: PersonProfile, other: PersonProfile) -> list[MergeFact]:
    """Return which of membership number and starting rating conflict between two people."""
    found: list[MergeFact] = []
    if len({membership_key(x.membership) for x in (first, other)} - {""}) > 1:
        found.append("membership")
    if len({x.start.record for x in (first, other) if x.start and is_rated(x.start)}) > 1:
        found.append("start")
    return found


def merge(
    people: People,
    kept: int,
    merged: int,
    chosen: Mapping[MergeFact, int],
    events: Mapping[str, str],
) -> None:
    """Merge two people on a rating list into one, under the name of `kept`.

    If their membership numbers or starting ratings differ, `chosen` says whose to use. `events`
    maps event ids to names, for error messages.
    """
    first, other = (people.profile(people.current(id)) for id in (kept, merged))
    if first.id == other.id:
        raise IllegalError(f"these are one person already, {first.name}")
    both = f"{first.name} and {other.name}"
    if shared := first.events & other.events:
        event = events.get(min(shared), "one event")
        raise IllegalError(f"{both} were both in {event}, so they are two people")
    if len(first.parts) + len(other.parts) > _MAX_PARTS:
        raise IllegalError(f"at most {_MAX_PARTS} people can be merged into one")
    differing = differing_facts(first, other)
    if unsettled := [_FACT_NAMES[x] for x in differing if chosen.get(x) not in (kept, merged)]:
        raise AmbiguousError(f"{both} have different {join_names(unsettled)}. Say whose to use")
    order = 1 + max(part.merge_order for part in first.parts)
    overrides = tuple(fact for fact in differing if chosen[fact] == merged)
    people.change(other.id, merged_into=first.id, merge_order=order, overrides=overrides)
    for seat in (*first.seats, *other.seats):
        if people.links[seat].doubt == "ambiguous":
            people.link(seat, replace(people.links[seat], doubt=""))


def undo_merge(people: People, id: int) -> None:
    if people.current(id) == id:
        raise IllegalError(f"{people.persons[id].name} is not merged into anyone")
    people.change(id, merged_into=None, merge_order=0, overrides=())


def keep_apart(people: People, id: int, other: int, *, is_apart: bool = True) -> None:
    """Mark two people as different, so no merge is suggested. `is_apart=False` clears the mark."""
    pair = [people.profile(people.current(x)) for x in (id, other)]
    if pair[0].id == pair[1].id:
        raise IllegalError(f"these are one person, {pair[0].name}. Undo the merge first")
    for person, another in (pair, pair[::-1]):
        ids = {part.id for part in another.parts}
        for part in person.parts:
            people.change(part.id, apart_from=tuple(x for x in part.apart_from if x not in ids))
    if is_apart:
        people.change(pair[0].id, apart_from=(*people.persons[pair[0].id].apart_from, pair[1].id))


def split(people: People, id: int, seats: Set[PlayerKey], name: str) -> int:
    """Give some of a person's events to someone new, and return the new person's id."""
    person = people.profile(people.current(id))
    if not seats or not seats <= set(person.seats):
        raise InputError(f"choose some of the events that {person.name} played in")
    if len(seats) == len(person.seats) and not person.start:
        raise InputError(f"that would leave {person.name} with nothing. Change the name instead")
    new = people.add(name or people.links[min(seats)].name)
    for seat in sorted(seats):
        people.move(seat, replace(people.links[seat], person=new, doubt=""))
    keep_apart(people, new, person.id)
    return new


def assign(people: People, seat: PlayerKey, id: int | None, event_name: str) -> int:
    """Link one player of an event to a person on the list, or to a new person if `id` is None."""
    link, old = people.links[seat], people.at(seat)
    new = people.add(link.name) if id is None else people.current(id)
    if new != old and (rival := people.in_event(seat[0]).get(new)) is not None:
        theirs = people.links[seat[0], rival]
        if not theirs.doubt:
            name = people.persons[new].name
            raise IllegalError(f"{name} was in {event_name} already, as {theirs.name}")
        # The two players were mistaken for each other, as when a director swaps their names.
        is_named = any(is_same_person(theirs.name, name) for name in people.profile(old).names)
        swapped = replace(theirs, person=link.person, doubt="" if is_named else theirs.doubt)
        people.link((seat[0], rival), swapped)
    people.move(seat, replace(link, person=link.person if new == old else new, doubt=""))
    if new != old:
        keep_apart(people, new, old)
    return new


def rename(people: People, id: int, name: str | None, aliases: Sequence[str] | None) -> None:
    """Set a person's name or their aliases. A replaced name is kept as an alias."""
    person = people.persons[id]
    if name == "":
        raise InputError("a person needs a name")
    others = [*(person.aliases if aliases is None else aliases)]
    others += [person.name] if name and name != person.name else []
    name = name or person.name
    people.change(id, name=name, aliases=tuple(dict.fromkeys(x for x in others if x and x != name)))


def set_membership(people: People, id: int, membership: str) -> None:
    person = people.profile(id)
    if membership == person.membership:
        return
    if membership and not membership_key(membership):
        raise InputError(f"{quoted(membership)} is not a membership number, since it has no digits")
    others = (profile for profile in people.profiles() if profile.id != id)
    if holder := next((other for other in others if other.has_number(membership)), None):
        raise IllegalError(f"{holder.name} has that number. If they are one person, merge them")
    people.change(id, membership=membership)
    for part in person.parts[1:]:
        people.change(part.id, overrides=tuple(x for x in part.overrides if x != "membership"))
    if not membership and people.profile(id).has_number(person.membership):
        raise IllegalError(
            f"{person.membership} comes from an event or the starting ratings. Take it out there"
        )


def likely_duplicates(people: People, among: Sequence[PersonProfile]) -> list[tuple[int, int]]:
    """Return the pairs who may be one person, unless they shared an event or were kept apart."""
    profiles = {profile.id: profile for profile in among}
    pairs = people.matcher(among).alike_pairs()
    return [(id, other) for id, other in pairs if not _are_apart(profiles[id], profiles[other])]


def _are_apart(first: PersonProfile, other: PersonProfile) -> bool:
    return not first.events.isdisjoint(other.events) or any(
        a.id in b.apart_from or b.id in a.apart_from for a in first.parts for b in other.parts
    )
