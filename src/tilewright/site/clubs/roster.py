"""Lets organisers manage a club's members, and lets people claim their own records."""

import datetime
from typing import Any

import numpy as np
from sqlalchemy import select

from tilewright.club import members, merging
from tilewright.club.club import Club
from tilewright.club.models import ClubChange, ClubMember, ClubState, MemberFact, date_of_day
from tilewright.club.statistics import ALL_TIME
from tilewright.errors import InputError
from tilewright.site.clubs.directory import ClubDirectory
from tilewright.site.clubs.repository import ClubRepository
from tilewright.site.clubs.schemas import (
    ClubMemberUpdate,
    ClubMemberView,
    ClubRosterView,
    MemberDifference,
    MemberMergeRequest,
)
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError
from tilewright.site.core.people import Person
from tilewright.site.core.tables import people
from tilewright.tournament.roster import RosterEntry

_TITLES: dict[MemberFact, str] = {
    "rating": "Starting rating",
    "division": "Division",
    "account": "Account",
    "claimant": "Claimed by",
    "sheet": "Allowed a word sheet",
    "visitor": "A visitor",
}


class RosterService:
    def __init__(
        self,
        database: Database,
        repository: ClubRepository,
        directory: ClubDirectory,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._database, self._repository = database, repository
        self._directory, self._limits = directory, allowed

    def view(self, person: Person, id: str) -> ClubRosterView:
        club = self._directory.open(person, id)
        stats, state = club.stats, club.state
        listed = [state.people.get(member.id, member) for member in state.roll]
        games = np.bincount(stats.player, minlength=stats.size)
        last = np.zeros(stats.size, np.int64)
        np.maximum.at(last, stats.visits[1], stats.visits[0])
        now, names = club.ratings.as_of(ALL_TIME.last), _account_names(self._database, listed)

        def view_of(member: ClubMember) -> ClubMemberView:
            derived = {
                "account": names.get(member.account),
                "claimant": names.get(member.claimant),
                "rating_now": now.get(member.id, member.rating),
                "provisional": member.id in now and club.ratings.is_provisional(member.id),
                "games": games[member.id],
                "last_seen": str(date_of_day(last[member.id])) if last[member.id] else "",
            }
            return ClubMemberView.model_validate(member._asdict() | derived)

        return ClubRosterView(
            members=[view_of(x) for x in sorted(listed, key=lambda x: x.name.casefold())],
            alike=merging.find_similar_members(stats),
            organisers=self._directory.list_organisers(id),
        )

    def as_entrants(
        self, person: Person, id: str, chosen: list[int], before: datetime.date | None = None
    ) -> list[tuple[RosterEntry, int | None]]:
        """Return members as they enter a tournament, each with their account.

        Their ratings are today's, or with `before`, those from before that day.
        """
        club = self._directory.open(person, id)
        last = before.toordinal() - 1 if before else ALL_TIME.last
        ratings, games = club.ratings.as_of(last), club.ratings.games_until(last)
        entrants = []
        for member in dict.fromkeys(map(club.state.member, chosen)):
            played = games[member.id] if member.id in ratings else None
            entry = RosterEntry(member.name, ratings.get(member.id, member.rating), played)
            entrants.append((entry, member.account))
        return entrants

    def match_names(self, person: Person, club: str, names: list[str]) -> list[str | None]:
        """Return the name of the member that each typed name matches, or None for a new name."""
        resolver = members.MemberResolver(self._directory.open(person, club).state, ClubChange())
        return [resolver.name(id) if id else None for id in map(resolver.find, names)]

    def add(self, person: Person, club: str, asked: ClubMemberUpdate) -> None:
        def make(found: Club) -> ClubChange:
            resolver = members.MemberResolver(found.state, change := ClubChange())
            name = members.validate_name(asked.name or "")
            other = resolver.find(name)
            if other and (resolver.find_exact(name) or not asked.namesake):
                raise ConflictError(f"the club has a {resolver.name(other)} already")
            resolver.add(name)
            [new] = change.members
            return ClubChange([new._replace(apart=(other,) if other else (), **_facts(asked))])

        self._directory.change(person, club, make)

    def change(self, person: Person, club: str, member: int, asked: ClubMemberUpdate) -> None:
        self._directory.change(person, club, lambda x: _update_member(x.state, member, asked))

    def remove(self, person: Person, club: str, member: int) -> None:
        self._directory.change(person, club, lambda x: members.remove_member(x.state, member))

    def merge(self, person: Person, club: str, member: int, asked: MemberMergeRequest) -> None:
        def make(found: Club) -> ClubChange:
            if asked.into is None:
                return merging.unmerge(found.state, member)
            return merging.merge(found.state, member, asked.into, asked.keep)

        self._directory.change(person, club, make)

    def keep_apart(self, person: Person, club: str, member: int, other: int) -> None:
        self._directory.change(person, club, lambda x: merging.keep_apart(x.state, member, other))

    def claim(self, person: Person, club: str, member: int) -> None:
        """Claim a member's record in place of any earlier claim, for an organiser to grant."""
        is_organiser = self._directory.view(person, club).organiser

        def make(found: Club) -> ClubChange:
            wanted, own = found.state.member(member), claimed_member(found.state, person)
            if own or wanted.account or wanted.claimant not in (None, person.id):
                reason = f"you are {own.name} here" if own else f"{wanted.name} has been claimed"
                raise InputError(f"{reason} already. An organiser can change that")
            if is_organiser:
                return members.set_account(found.state, member, person.id)
            rows = {
                id: row._replace(claimant=None)
                for id, row in found.state.members.items()
                if row.claimant == person.id
            }
            rows[wanted.id] = found.state.members[wanted.id]._replace(claimant=person.id)
            return ClubChange(list(rows.values()))

        self._limits.spend(rate_limits.RESULTS_SENT, person)
        self._repository.change(club, make)


def claimed_member(state: ClubState, person: Person | None) -> ClubMember | None:
    """Return the member whose record belongs to this person's account, if there is one."""
    return next((x for x in state.people.values() if person and x.account == person.id), None)


def list_differences(
    database: Database, state: ClubState, member: int, into: int
) -> list[MemberDifference]:
    """List the facts that an organiser must choose between to merge two members."""
    both = [state.member(member), state.member(into)]
    names, found = _account_names(database, both), []
    for fact, usual in merging.differing_facts(state, member, into).items():
        values = [getattr(member, fact) for member in both]
        if fact in ("account", "claimant"):
            values = [names.get(id, "an account that has been closed") for id in values]
        own, theirs = ("Yes" if x is True else "No" if x is False else str(x) for x in values)
        found.append(
            MemberDifference(fact=fact, title=_TITLES[fact], member=own, into=theirs, usual=usual)
        )
    return found


def _account_names(database: Database, listed: list[ClubMember]) -> dict[int | None, str]:
    linked = {
        account for member in listed for account in (member.account, member.claimant) if account
    }
    with database.reading() as db:
        rows = db.execute(select(people.c.id, people.c.name).where(people.c.id.in_(linked)))
        return {row.id: row.name for row in rows}


def _facts(asked: ClubMemberUpdate) -> dict[str, Any]:
    return asked.model_dump(exclude={"name", "claim", "namesake"}, exclude_none=True)


def _update_member(state: ClubState, member: int, asked: ClubMemberUpdate) -> ClubChange:
    person, before = state.member(member), state
    state = state.apply(members.set_facts(state, member, _facts(asked)))
    if asked.claim is not None:
        granted = (person.claimant or person.account) if asked.claim else None
        state = state.apply(members.set_account(state, member, granted))
    if asked.name is not None:
        state = state.apply(members.rename_member(state, member, asked.name))
    return ClubChange([row for id, row in state.members.items() if row != before.members[id]])
