"""Finds the players of one event among known people, by membership number and then by name."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, Protocol

from tilewright.names import NameIndex, name_key, person_key, strip_namesake_number


class NamedPlayer(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def membership(self) -> str: ...


class NamedRow(NamedPlayer, Protocol):
    @property
    def aliases(self) -> tuple[str, ...]: ...


class PersonMatch(NamedTuple):
    """The person whom a player was found to be. With neither field set, nobody was found."""

    person: int | None = None
    candidates: tuple[int, ...] = ()  # the people whom the player could be, if no one is certain


def membership_key(membership: str) -> str:
    """Return a key that ignores case, punctuation and the zeros that a spreadsheet drops.

    The key is empty for placeholders such as "new", "n/a" or "0".
    """
    if not membership:
        return ""
    key = re.sub(r"(?<!\d)0+", "", re.sub(r"[\W_]", "", name_key(membership)))
    return key if any(map(str.isdigit, key)) else ""


class PersonMatcher:
    """An index of people, each of whom may have several names and membership numbers."""

    def __init__(self) -> None:
        self._index = NameIndex[int]()
        self._names = defaultdict[int, list[str]](list)  # the main name first
        self._exact = defaultdict[str, dict[int, None]](dict)  # far quicker than the index
        self._holders = defaultdict[str, list[int]](list)
        self._numbered = set[int]()
        self._counted = NameIndex[int]()  # such as Jo Smith (2), under Jo Smith

    @staticmethod
    def of_rows(rows: Iterable[NamedRow]) -> "PersonMatcher":
        """Make a matcher for the rows of a list, in which a person's id is their row's index."""
        matcher = PersonMatcher()
        for index, row in enumerate(rows):
            matcher.add(index, [row.name, *row.aliases], [row.membership])
        return matcher

    def add(self, person: int, names: Iterable[str], memberships: Iterable[str]) -> None:
        for name in names:
            if name not in self._names[person]:
                self._names[person].append(name)
                self._index.add(person, name)
                self._exact[person_key(name)][person] = None
                if (plain := strip_namesake_number(name)) != name:
                    self._counted.add(person, plain)
        for key in filter(None, map(membership_key, memberships)):
            self._numbered.add(person)
            if person not in self._holders[key]:
                self._holders[key].append(person)

    def holders(self, membership: str) -> list[int]:
        return self._holders.get(membership_key(membership), [])

    def named(self, name: str) -> list[int]:
        return self._exactly(name) or self._index.match(name)

    def namesakes(self, name: str) -> list[int]:
        """Return the people who have this name with a count after it, as Jo Smith (2) has."""
        return self._counted.match(name)

    def alike(self, player: NamedPlayer) -> list[int]:
        """Return the people to suggest for an unmatched player, the likeliest first."""
        by_name = self._index.alike(player.name) + self.namesakes(player.name)
        return list(dict.fromkeys(self.holders(player.membership) + by_name))

    def alike_pairs(self) -> list[tuple[int, int]]:
        """Return the pairs who share a number, or have like names and do not both have numbers."""
        shared = [(ids[0], other) for ids in self._holders.values() for other in ids[1:]]
        alike = (pair for pair in self._index.alike_pairs() if not self._numbered.issuperset(pair))
        return list(dict.fromkeys([*shared, *alike]))

    def match(
        self, players: Sequence[NamedPlayer], taken: Collection[int] = ()
    ) -> list[PersonMatch]:
        """Match each player to a different person, leaving out the people in `taken`.

        All players are tried by membership number before any by name, so their order is irrelevant.
        """
        found, used = dict[int, PersonMatch](), set(taken)
        steps: list[Callable[[NamedPlayer], list[int]]] = [
            self._by_number,
            lambda player: self._without_other_numbers(player, self._exactly(player.name)),
            lambda player: self._without_other_numbers(player, self.named(player.name)),
        ]
        for step in steps:
            claims = {
                at: free
                for at, player in enumerate(players)
                if at not in found and (free := [id for id in step(player) if id not in used])
            }
            found |= self._settle_claims(players, claims)
            used |= {match.person for match in found.values() if match.person is not None}
        return [found.get(at, PersonMatch()) for at in range(len(players))]

    def _exactly(self, name: str) -> list[int]:
        return list(self._exact.get(person_key(name), ()))

    def _by_number(self, player: NamedPlayer) -> list[int]:
        holders = self.holders(player.membership)
        if len(holders) > 1:
            return [id for id in self.named(player.name) if id in holders] or holders
        return holders

    def _without_other_numbers(self, player: NamedPlayer, people: list[int]) -> list[int]:
        if not membership_key(player.membership):
            return people
        return [id for id in people if id not in self._numbered]

    def _settle_claims(
        self, players: Sequence[NamedPlayer], claims: Mapping[int, list[int]]
    ) -> dict[int, PersonMatch]:
        """Choose among players who match one person, preferring one with the person's main name.

        A player whose candidates all went to others is left out, to be matched by weaker evidence.
        """
        rivals = Counter(ids[0] for ids in claims.values() if len(ids) == 1)
        namesakes = defaultdict[int, list[int]](list)
        for at, (id, *others) in claims.items():
            if not others and (
                rivals[id] == 1 or person_key(players[at].name) == person_key(self._names[id][0])
            ):
                namesakes[id].append(at)
        winners = {id: ats[0] for id, ats in namesakes.items() if len(ats) == 1}
        found = {at: PersonMatch(id) for id, at in winners.items()}
        for at, ids in claims.items():
            if at not in found and (left := tuple(id for id in ids if id not in winners)):
                found[at] = PersonMatch(candidates=left)
        return found
