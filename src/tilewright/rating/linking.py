"""Links each event's players, and each starting rating, to the people on a rating list.

When a linked player's details change, the link is kept and marked for the list's keeper to confirm,
unless the change itself shows who the player is.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from tilewright.names import are_alike, is_same_person, person_key, resembles
from tilewright.rating.matching import PersonMatch, PersonMatcher, membership_key
from tilewright.rating.people import (
    LinkDoubt,
    People,
    PersonProfile,
    PlayerKey,
    PlayerLink,
    RatingListing,
)
from tilewright.rating.period import RatedEntrant


def is_linked(people: People, event: str, entrants: Sequence[RatedEntrant]) -> bool:
    """Say whether an event's links are up to date with its players."""
    links = ((people.links.get((event, entrant.id)), entrant) for entrant in entrants)
    is_same_size = len(people.players_of(event)) == len(entrants)
    return is_same_size and all(link and _is_current(link, entrant) for link, entrant in links)


class PlayerLinker:
    """Makes and updates the links of a `People`, changing it in place."""

    def __init__(self, people: People) -> None:
        self._people = people
        self.with_namesakes = set[str]()  # events that showed two spellings to be two people

    @cached_property
    def _matcher(self) -> PersonMatcher:
        return self._people.matcher()

    @cached_property
    def _stand_ins(self) -> dict[str, int]:
        people = self._people
        stand_ins = (profile for profile in people.profiles() if people.is_stand_in(profile.id))
        return {person_key(profile.name): profile.id for profile in stand_ins}

    def set_start(self, listings: Sequence[RatingListing]) -> None:
        """Replace a list's starting ratings. A row that was there before keeps the same person."""
        people = self._people
        old = {_line_key(x.start): x.id for x in people.persons.values() if x.start}
        placed = {old[key]: listing for listing in listings if (key := _line_key(listing)) in old}
        new = [listing for listing in listings if _line_key(listing) not in old]
        matches = people.matcher().match(new, {people.current(id) for id in placed}) if new else []
        for listing, match in zip(new, matches, strict=True):
            if match.person is None:
                placed[people.add(listing.name)] = listing
                continue
            placed[id := self._part_for(match.person, listing)] = listing
            if people.persons[id].name in (link.name for link in people.links_of(id)):
                people.change(id, name=listing.name)
        for id in {*old.values(), *placed}:
            people.change(id, start=placed.get(id))

    def link_event(
        self, event: str, entrants: Sequence[RatedEntrant], *, is_new: bool = False
    ) -> None:
        """Link an event's new players to people, and update or remove outdated links.

        `is_new` means that the event is being added to the list, so players' old names are ignored.
        """
        people = self._people
        for player in people.players_of(event) - {entrant.id for entrant in entrants}:
            people.move((event, player), None)
        taken = set(people.in_event(event))
        for entrant in entrants:
            link = people.links.get(seat := (event, entrant.id))
            if link and not _is_current(link, entrant):
                self._update_link(seat, entrant, taken)
        new = [entrant for entrant in entrants if (event, entrant.id) not in people.links]
        new = [replace(entrant, former_name="") for entrant in new] if is_new else new
        for entrant, match in zip(new, self._find(new, taken), strict=True):
            self._link_new((event, entrant.id), entrant, match, taken)

    def _find(self, entrants: Sequence[RatedEntrant], taken: set[int]) -> list[PersonMatch]:
        """Match unlinked players to people on the list, and add those people to `taken`.

        Evidence is tried in order: whose rating was filled in for the player, their membership
        number and name, their name when play began, and whose rating was filled in before a rename.
        """
        found = {entrant.id: PersonMatch() for entrant in entrants}

        def by_filled_rating(players: Iterable[RatedEntrant]) -> None:
            for entrant in players:
                id = self._filled_as(entrant)
                if id is not None and id not in taken and found[entrant.id].person is None:
                    found[entrant.id] = PersonMatch(id)
                    taken.add(id)

        def by_details(players: Iterable[RatedEntrant]) -> None:
            if left := [entrant for entrant in players if found[entrant.id] == PersonMatch()]:
                matches = self._matcher.match(left, taken)
                found.update(zip((entrant.id for entrant in left), matches, strict=True))
                taken.update(match.person for match in matches if match.person is not None)

        by_filled_rating(entrant for entrant in entrants if not entrant.is_renamed_since_filled)
        by_details(entrants)
        by_details(replace(x, name=x.former_name) for x in entrants if x.former_name)
        by_filled_rating(entrants)
        return list(found.values())

    def _filled_as(self, entrant: RatedEntrant) -> int | None:
        if entrant.filled_as not in self._people.persons:
            return None
        id = self._people.current(entrant.filled_as)
        return None if self._people.is_empty(id) else id

    def _link_new(
        self, seat: PlayerKey, entrant: RatedEntrant, match: PersonMatch, taken: set[int]
    ) -> None:
        people = self._people
        if match.person is not None:
            id = self._part_for(match.person, entrant)
            doubt = self._doubt_of_match(match.person, entrant)
            if not doubt and self._may_be_absent_namesake(match.person, entrant, taken):
                doubt = "namesake"
            link = _link(id, entrant, doubt)
        elif match.candidates:
            key = person_key(entrant.name)
            if key not in self._stand_ins or self._stand_ins[key] in taken:
                self._stand_ins[key] = people.add(entrant.name)
            taken.add(self._stand_ins[key])
            link = _link(self._stand_ins[key], entrant, "ambiguous")
        else:
            self._doubt_namesakes(seat[0], entrant, taken)
            link = _link(people.add(entrant.name), entrant)
        people.link(seat, link)
        self._learn(link)

    def _doubt_of_match(self, id: int, entrant: RatedEntrant) -> LinkDoubt:
        filled_as = self._filled_as(entrant)
        if filled_as == id and not entrant.is_renamed_since_filled:
            return ""
        if id in self._matcher.named(entrant.name):
            is_replaced = filled_as not in (None, id) and entrant.is_renamed_since_filled
            return "renamed" if is_replaced else ""
        profile = self._people.profile(id)
        if profile.has_number(entrant.membership):
            return "" if resembles(entrant.name, profile.names) else "name"
        return "" if _is_variant(entrant.name, profile) else "renamed"

    def _may_be_absent_namesake(self, id: int, entrant: RatedEntrant, taken: set[int]) -> bool:
        """Say whether a "Jo Smith" could be the list's "Jo Smith (2)", who is not in this event."""
        if taken.issuperset(self._matcher.namesakes(entrant.name)):
            return False
        has_number = id in self._matcher.holders(entrant.membership)
        return self._filled_as(entrant) != id and not has_number

    def _doubt_namesakes(self, event: str, entrant: RatedEntrant, taken: set[int]) -> None:
        """Flag earlier matches of a name as doubtful, once an event shows it is someone new."""
        people, key = self._people, person_key(entrant.name)
        for id in taken.intersection(self._matcher.named(entrant.name)):
            profile = people.profile(id)
            for seat in profile.seats if person_key(profile.name) != key else ():
                link = people.links[seat]
                if person_key(link.name) == key and not profile.has_number(link.membership):
                    people.link(seat, replace(link, doubt="namesake"))
                    self.with_namesakes.add(event)

    def _update_link(self, seat: PlayerKey, entrant: RatedEntrant, taken: set[int]) -> None:
        """Update a link after a change to the player's name, number or filled-in rating."""
        people = self._people
        id, matcher = people.at(seat), self._matcher
        old = people.unlink(seat)
        rest, is_only_event = people.profile(id), people.is_empty(id)
        people.link(seat, old)
        # A name that is changed before the first game of a first event was only a typing mistake,
        # unless the list's keeper has marked this person as different from someone.
        is_typo = (
            is_only_event
            and not (entrant.former_name or people.persons[id].apart_from)
            and entrant.name not in (old.name, *rest.names)
        )
        claimed = self._claimed(entrant, old, rest)
        if claimed is None and (is_typo or old.doubt == "ambiguous"):
            claimed = matcher.match([entrant], taken)[0].person
        if claimed is not None and claimed not in taken:
            taken.discard(id)
            taken.add(claimed)
            doubt = self._doubt_of_match(claimed, entrant)
            link = _link(self._part_for(claimed, entrant), entrant, doubt)
        elif claimed == id and not entrant.is_renamed_since_filled:
            link = _link(old.person, entrant)
        elif is_typo:
            link = _link(old.person, entrant, "ambiguous" if old.doubt == "ambiguous" else "")
        else:
            link = _link(old.person, entrant, self._doubt_of_change(entrant, old, rest))
            if is_only_event and old.name != entrant.name:
                aliases = people.persons[id].aliases
                people.change(id, aliases=tuple(dict.fromkeys([*aliases, old.name])))
        people.move(seat, link)
        self._learn(link)

    def _claimed(self, entrant: RatedEntrant, old: PlayerLink, rest: PersonProfile) -> int | None:
        """Return whom a player's new membership number or filled-in rating identifies, or None."""
        if entrant.filled_as != old.filled_as and (id := self._filled_as(entrant)) is not None:
            return id
        is_new = membership_key(entrant.membership) != membership_key(old.membership)
        holders = self._matcher.holders(entrant.membership) if is_new else []
        return holders[0] if len(holders) == 1 and not rest.has_number(entrant.membership) else None

    def _doubt_of_change(
        self, entrant: RatedEntrant, old: PlayerLink, rest: PersonProfile
    ) -> LinkDoubt:
        number = membership_key(entrant.membership)
        is_new_number = number != membership_key(old.membership) or old.doubt == "number"
        if number and is_new_number and rest.memberships and not rest.has_number(number):
            return "number"
        if entrant.name == old.name or old.doubt == "ambiguous":
            return "" if old.doubt == "number" else old.doubt
        named = self._matcher.named(entrant.name)
        if named and rest.id not in named:
            return "renamed"
        is_respelled = not old.doubt and are_alike(entrant.name, old.name)
        is_known = _is_variant(entrant.name, rest) or is_respelled
        return "" if is_known else "renamed"

    def _part_for(self, id: int, player: RatedEntrant | RatingListing) -> int:
        """Return which of several merged people a player would have matched without the merge."""
        if not self._people.has_merges(id):
            return id
        matcher = PersonMatcher()
        for part in self._people.profile(id).parts:
            own = self._people.profile(part.id, with_merged=False)
            matcher.add(part.id, own.names, own.memberships)
        [match] = matcher.match([player])
        return match.person or min(match.candidates, default=id)

    def _learn(self, link: PlayerLink) -> None:
        if not link.doubt:
            self._matcher.add(self._people.current(link.person), [link.name], [link.membership])


def _link(person: int, entrant: RatedEntrant, doubt: LinkDoubt = "") -> PlayerLink:
    return PlayerLink(person, entrant.name, entrant.membership, entrant.filled_as, doubt)


def _is_current(link: PlayerLink, entrant: RatedEntrant) -> bool:
    details = entrant.name, entrant.membership, entrant.filled_as
    return (link.name, link.membership, link.filled_as) == details


def _line_key(listing: RatingListing) -> tuple[str, str]:
    return person_key(listing.name), membership_key(listing.membership)


def _is_variant(name: str, profile: PersonProfile) -> bool:
    return any(is_same_person(name, known) or are_alike(name, known) for known in profile.names)
