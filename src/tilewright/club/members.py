"""Finds a club's members by name, and adds, changes and removes them."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from tilewright.club.models import MEMBER_FACTS, MEMBER_FLAGS, ClubChange, ClubMember, ClubState
from tilewright.errors import AmbiguousError, InputError, MalformedError, NotFoundError, quoted
from tilewright.files.text import tidy
from tilewright.names import NameIndex, name_key
from tilewright.sheets.results.rows import no_opponent
from tilewright.wording import join_names

MAX_MEMBERS = 20_000
MAX_NAME_LENGTH = 100
_MAX_FORMER_NAMES = 20
Names = Sequence[str]


def validate_name(typed: str) -> str:
    """Return a typed name tidied, or refuse text that is not a person's name, such as "Bye"."""
    name = tidy(typed)
    if no_opponent(name) or not re.search(r"[^\W\d_]", name) or len(name) > MAX_NAME_LENGTH:
        cause = f"{quoted(name)} is not a person's name" if name else "a name is missing"
        raise MalformedError(cause)
    return name


class MemberResolver:
    """Turns names into member ids, adding any new members to a `ClubChange`.

    A new spelling of someone's name becomes a new member who is merged into them. So the match is
    stored, and if they were two people, undoing that merge gives each their own games.
    """

    def __init__(
        self, state: ClubState, change: ClubChange, batch: int = 0, games: Iterable[Names] = ()
    ) -> None:
        """Take each new game's two names in `games`, so that opponents never match one person."""
        self._state, self._change, self._batch, self._games = state, change, batch, games
        self._ids, self._typed = dict(state.spellings), dict[str, int]()
        self._next = max(state.members, default=0) + 1
        self._added: dict[int, ClubMember] = {}
        self.matched: list[tuple[str, str]] = []  # each new spelling, and the name that it matched

    def find_exact(self, typed: str) -> int | None:
        """Return the member who has exactly this spelling, now or formerly."""
        return self._ids.get(name_key(typed))

    def find(self, typed: str) -> int | None:
        """Return the id of the person whom a name matches, or None if it is new or ambiguous."""
        if id := self.find_exact(typed):
            return self.person_id(id)
        found = {self.person_id(id) for id in self._index.match(typed)}
        if len(found) != 1:
            return None
        person = found.pop()
        opponents = filter(None, map(self.find_exact, self._opponents[name_key(typed)]))
        return None if person in map(self.person_id, opponents) else person

    def find_or_add(self, typed: str, *, visitor: bool = False) -> int:
        """Return the id of the member with this spelling, adding them if there is none."""
        if typed not in self._typed:
            name = validate_name(typed)
            if not (id := self.find_exact(name)):
                id = self.add(name, self.find(name), visitor=visitor)
            self._typed[typed] = id
        return self._typed[typed]

    def add_list(self, names: Names, unmatched: Container[str] = ()) -> list[int]:
        """Return a member id for each name, adding new members. Similar names stay separate people.

        Names in `unmatched` are found only by their exact spelling.
        """
        taken = {self.person_id(id) for id in map(self.find_exact, names) if id}
        for name in names:
            if not self.find_exact(name):
                person = None if name in unmatched else self.find(name)
                taken.add(self.person_id(self.add(name, None if person in taken else person)))
        return list(map(self.find_or_add, names))

    def add(self, name: str, same_as: int | None = None, *, visitor: bool = False) -> int:
        """Add a new person, or with `same_as`, a new spelling of someone's name."""
        if len(self._ids) >= MAX_MEMBERS:
            raise InputError(f"a club has at most {MAX_MEMBERS:,} people")
        new = ClubMember(self._next, name, visitor=visitor and not same_as, batch=self._batch)
        if same_as:
            new = new._replace(same_as=same_as, merge_number=self._merge_number)
            self.matched.append((name, self.name(same_as)))
        self._index.add(new.id, name)
        self._change.members.append(new)
        self._added[new.id], self._ids[name_key(name)] = new, new.id
        self._next += 1
        return new.id

    def person_id(self, id: int) -> int:
        return (self._added[id].same_as or id) if id in self._added else self._state.person_id(id)

    def name(self, id: int) -> str:
        person = self.person_id(id)
        return (self._added.get(person) or self._state.members[person]).name

    @cached_property
    def _index(self) -> NameIndex[int]:
        return index_names(self._state)

    @cached_property
    def _merge_number(self) -> int:
        return next_merge_number(self._state)

    @cached_property
    def _opponents(self) -> dict[str, set[str]]:
        found = defaultdict[str, set[str]](set)
        for one, other in self._games:
            found[name_key(one)].add(other)
            found[name_key(other)].add(one)
        return found


def index_names(state: ClubState) -> NameIndex[int]:
    """Index the club's people under every name that they have had."""
    return NameIndex(
        (person, name)
        for person, group in sorted(state.groups.items())
        for member in group
        for name in (member.name, *member.former_names)
    )


def find_member(state: ClubState, typed: str) -> int:
    """Return the id of the member with this full or partial name. Raise unless exactly one fits."""
    if id := state.spellings.get(name_key(typed)):
        return id
    found = index_names(state).search(typed)
    if not found:
        raise NotFoundError(f"the club has nobody called {quoted(typed)}")
    if len(found) > 1:
        names = join_names([state.name(id) for id in found], joint="or")
        raise AmbiguousError(f"{quoted(typed)} could be {names}")
    return found[0]


def next_merge_number(state: ClubState) -> int:
    return max((member.merge_number for member in state.members.values()), default=0) + 1


def set_facts(state: ClubState, member: int, facts: Mapping[str, Any]) -> ClubChange:
    """Set a member's details, such as rating. Clearing one clears it under merged names too."""
    person = state.member(member)
    facts = {fact: value for fact, value in facts.items() if value != getattr(person, fact)}
    cleared = {fact: x for fact, x in facts.items() if not x and fact not in MEMBER_FLAGS}
    rows = []
    for row in state.groups[person.id]:
        prevails = tuple(x for x in row.prevails if x not in facts or row.same_as != person.id)
        own = facts if row.id == person.id else cleared
        rows.append(row._replace(**own, prevails=prevails, batch=0))
    return ClubChange(rows if facts else [])


def set_account(state: ClubState, member: int, account: int | None) -> ClubChange:
    """Link a member to a site account (or None), dropping any earlier link or claim of either."""
    person = state.member(member)
    if account and account == person.account:
        return ClubChange()
    group = state.groups[person.id]
    # Among merged members, the account goes to the one it claimed, who keeps it after an unmerge.
    holder = next((member.id for member in group if member.claimant == account), person.id)
    rows = [
        member._replace(account=account if member.id == holder else None, claimant=None, batch=0)
        for member in group
    ]
    for row in state.members.values():
        if account and account in (row.account, row.claimant) and row not in group:
            linked = [fact for fact in ("account", "claimant") if getattr(row, fact) == account]
            rows.append(row._replace(**dict.fromkeys(linked)))  # type: ignore[arg-type]
    return ClubChange(rows)


def claim_record(state: ClubState, member: int, account: int, is_granted: bool) -> ClubChange:
    """Record an account's claim to be this member, replacing its earlier claim, or grant it now."""
    wanted, own = state.member(member), state.member_with_account(account)
    if own or wanted.account or wanted.claimant not in (None, account):
        reason = f"you are {own.name} here" if own else f"{wanted.name} has been claimed"
        raise InputError(f"{reason} already. An organiser can change that")
    if is_granted:
        return set_account(state, member, account)
    earlier = (row for row in state.members.values() if row.claimant == account)
    rows = {row.id: row._replace(claimant=None) for row in earlier}
    rows[wanted.id] = state.members[wanted.id]._replace(claimant=account)
    return ClubChange(list(rows.values()))


def rename_member(state: ClubState, member: int, typed: str) -> ClubChange:
    """Rename a person. The old name is kept, so that a sheet that uses it still finds them."""
    person, name = state.member(member), validate_name(typed)
    owner = state.spellings.get(name_key(name), person.id)
    if state.person_id(owner) != person.id:
        raise InputError(f"the club has a {name} already. If they are one person, merge them")
    if name == person.name:
        return ClubChange()
    rows = {member.id: member for member in _reverse_merge(state, owner)}
    own = rows[owner]
    former = [x for x in (*own.former_names, own.name) if name_key(x) != name_key(name)]
    rows[owner] = own._replace(name=name, former_names=tuple(former[-_MAX_FORMER_NAMES:]))
    return ClubChange([member._replace(batch=0) for member in rows.values()])


def remove_member(state: ClubState, member: int) -> ClubChange:
    """Remove a member, or refuse if they appear in any game or in any night's attendance."""
    person = state.member(member)
    group = state.groups[person.id]
    if not members_in_use(state).isdisjoint(member.id for member in group):
        raise InputError(f"{person.name} is in the club's records, and so can only be merged")
    return ClubChange([member._replace(void=True) for member in group])


def members_in_use(state: ClubState) -> set[int]:
    """Return the ids of members in any night's attendance or any game, even before a correction."""
    found = {visit.member for night in state.nights.values() for visit in night.visits}
    for game in state.results.values():
        if game.state != "void":
            found.update(game.players, game.original[1:3] if game.original else ())
            for _, earlier in game.replaced:
                found.update(earlier.players)
    return found


def _reverse_merge(state: ClubState, member: int) -> list[ClubMember]:
    """Flip a merge's direction, so that the person takes this member's name and loses no detail.

    Renaming would not do, since both members need their own names if the merge is undone.
    """
    person = state.member(member)
    own = state.members[member]._replace(same_as=None, merge_number=0, prevails=())
    if member == person.id:
        return [own]
    alone = state.apply(ClubChange([own])).member(member)
    prevails = tuple(x for x in MEMBER_FACTS if getattr(person, x) != getattr(alone, x))
    number = next_merge_number(state)
    former = state.members[person.id]
    return [own, former._replace(same_as=member, merge_number=number, prevails=prevails)]
