"""A club's members, as its organisers keep them and as they claim their own records."""

import datetime
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field
from sqlalchemy import select

from tilewright import likely
from tilewright.club import members, merging
from tilewright.club.models import ClubChange, ClubMember, ClubState, MemberFact, date_of_day
from tilewright.club.pages.common import Club
from tilewright.club.statistics import ALL_TIME
from tilewright.errors import InputError
from tilewright.site.clubs.directory import ClubDirectory
from tilewright.site.clubs.repository import ClubRepository
from tilewright.site.core import rate_limits
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import Label, RequestModel, View
from tilewright.site.core.tables import people
from tilewright.tournament.roster import RosterEntry


class ClubMemberView(View):
    id: int
    name: str
    division: str
    rating: Annotated[int, Field(description="At the start; 0 if none was given.")]
    rating_now: Annotated[int, Field(description="As they would enter a tournament; 0 for none.")]
    provisional: Annotated[bool, Field(description="It is from only a few games.")]
    sheet: Annotated[bool, Field(description="Allowed a word sheet.")]
    visitor: bool
    former_names: list[str]
    same_as: int | None
    last_seen: str
    games: int
    account: str | None
    claimant: Annotated[str | None, Field(description="Who asks to have this record.")]


class ClubRosterView(View):
    members: list[ClubMemberView]
    alike: Annotated[list[tuple[int, int]], Field(description="Who may be one person.")]
    organisers: list[str]


class ClubMemberUpdate(RequestModel):
    """What is left out stays as it is."""

    name: Label | None = None
    division: Label | None = None
    rating: Annotated[int | None, Field(ge=0, le=likely.RATINGS[-1])] = None
    sheet: bool | None = None
    visitor: bool | None = None
    claim: Annotated[bool | None, Field(description="Grant a claim; or refuse or end one.")] = None
    namesake: Annotated[bool, Field(description="A new one is not the member of like name.")] = (
        False
    )


class MemberMergeRequest(RequestModel):
    """A fact that only one of the two has is kept. Two accounts need a choice."""

    into: Annotated[int | None, Field(description="Null undoes a merge.")]
    keep: Annotated[
        dict[MemberFact, Literal["member", "into"]],
        Field(description="Whose holds, where they differ."),
    ] = {}  # noqa: RUF012


class MemberDifference(View):
    """A fact in which two members differ, with each one's in words."""

    fact: MemberFact
    title: str
    member: str
    into: str
    usual: Annotated[Literal["member", "into"], Field(description="Whose holds by default.")]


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
        books: ClubRepository,
        directory: ClubDirectory,
        allowed: rate_limits.RateLimiter,
    ) -> None:
        self._database, self._books = database, books
        self._directory, self._limits = directory, allowed

    def view(self, person: Person, id: str) -> ClubRosterView:
        club = self._directory.open(person, id)
        ledger, book = club.ledger, club.book
        listed = [book.people.get(one.id, one) for one in book.members.values() if not one.void]
        last, games = (
            np.zeros(ledger.size, np.int64),
            np.bincount(ledger.player, minlength=ledger.size),
        )
        np.maximum.at(last, ledger.visits[1], ledger.visits[0])
        now = club.ratings.after(ALL_TIME.last)
        names = _account_names(self._database, listed)
        return ClubRosterView(
            members=[
                ClubMemberView.model_validate(
                    one._asdict()
                    | {"account": names.get(one.account), "claimant": names.get(one.claimant)}
                    | {
                        "rating_now": now.get(one.id, one.rating),
                        "provisional": one.id in now and club.ratings.is_provisional(one.id),
                        "games": games[one.id],
                        "last_seen": str(date_of_day(last[one.id])) if last[one.id] else "",
                    }
                )
                for one in sorted(listed, key=lambda one: one.name.casefold())
            ],
            alike=merging.find_similar_members(ledger),
            organisers=self._directory.organisers(id),
        )

    def as_entrants(
        self, person: Person, id: str, chosen: list[int], before: datetime.date | None = None
    ) -> list[tuple[RosterEntry, int | None]]:
        """Return members as they enter a tournament, each with their account.

        Their ratings are today's, or with `before`, those from before that day.
        """
        club = self._directory.open(person, id)
        last = before.toordinal() - 1 if before else ALL_TIME.last
        ratings, games = club.ratings.after(last), club.ratings.games_until(last)
        return [
            (
                RosterEntry(
                    x.name, ratings.get(x.id, x.rating), games[x.id] if x.id in ratings else None
                ),
                x.account,
            )
            for x in dict.fromkeys(map(club.book.member, chosen))
        ]

    def named(self, person: Person, club: str, names: list[str]) -> list[str | None]:
        """Return the member whom each name would be taken for, or None where it would be new."""
        register = members.MemberResolver(self._directory.open(person, club).book, ClubChange())
        return [register.name(id) if id else None for id in map(register.find, names)]

    def add(self, person: Person, club: str, asked: ClubMemberUpdate) -> None:
        def make(found: Club) -> ClubChange:
            register = members.MemberResolver(found.book, change := ClubChange())
            name = members.validate_name(asked.name or "")
            other = register.find(name)
            if other and (register.known(name) or not asked.namesake):
                raise ConflictError(f"the club has a {register.name(other)} already")
            register.add(name)
            [new] = change.members
            return ClubChange([new._replace(apart=(other,) if other else (), **_facts(asked))])

        self._directory.change(person, club, make)

    def change(self, person: Person, club: str, member: int, asked: ClubMemberUpdate) -> None:
        self._directory.change(person, club, lambda x: _changed(x.book, member, asked))

    def remove(self, person: Person, club: str, member: int) -> None:
        self._directory.change(person, club, lambda x: members.remove_member(x.book, member))

    def differences(
        self, person: Person, club: str, member: int, into: int
    ) -> list[MemberDifference]:
        return list_differences(
            self._database, self._directory.open(person, club).book, member, into
        )

    def merge(self, person: Person, club: str, member: int, asked: MemberMergeRequest) -> None:
        def make(found: Club) -> ClubChange:
            if asked.into is None:
                return merging.unmerge(found.book, member)
            return merging.merge(found.book, member, asked.into, asked.keep)

        self._directory.change(person, club, make)

    def keep_apart(self, person: Person, club: str, member: int, other: int) -> None:
        self._directory.change(person, club, lambda x: merging.keep_apart(x.book, member, other))

    def claim(self, person: Person, club: str, member: int) -> None:
        """An organiser must grant it. One person's new claim takes the place of their last."""
        is_organiser = self._directory.view(person, club).organiser

        def make(found: Club) -> ClubChange:
            wanted, own = found.book.member(member), claimed_member(found.book, person)
            if own or wanted.account or wanted.claimant not in (None, person.id):
                told = f"you are {own.name} here" if own else f"{wanted.name} has been claimed"
                raise InputError(f"{told} already. An organiser can change that")
            if is_organiser:
                return members.set_account(found.book, member, person.id)
            rows = {
                id: one._replace(claimant=None)
                for id, one in found.book.members.items()
                if one.claimant == person.id
            }
            rows[wanted.id] = found.book.members[wanted.id]._replace(claimant=person.id)
            return ClubChange(list(rows.values()))

        self._limits.spend(rate_limits.RESULTS_SENT, person)
        self._books.change(club, make)


def claimed_member(book: ClubState, person: Person | None) -> ClubMember | None:
    return next((x for x in book.people.values() if person and x.account == person.id), None)


def list_differences(
    database: Database, book: ClubState, member: int, into: int
) -> list[MemberDifference]:
    """List what an organiser must choose between, to merge two members."""
    differing, both = (
        merging.differing_facts(book, member, into),
        [*map(book.member, (member, into))],
    )
    names, found = _account_names(database, both), []
    for fact, usual in differing.items():
        values = [getattr(one, fact) for one in both]
        if fact in ("account", "claimant"):
            values = [names.get(id, "an account that has been closed") for id in values]
        own, theirs = ("Yes" if x is True else "No" if x is False else str(x) for x in values)
        found.append(
            MemberDifference(fact=fact, title=_TITLES[fact], member=own, into=theirs, usual=usual)
        )
    return found


def _account_names(database: Database, listed: list[ClubMember]) -> dict[int | None, str]:
    linked = {account for one in listed for account in (one.account, one.claimant) if account}
    with database.reading() as db:
        rows = db.execute(select(people.c.id, people.c.name).where(people.c.id.in_(linked)))
        return {row.id: row.name for row in rows}


def _facts(asked: ClubMemberUpdate) -> dict[str, Any]:
    return asked.model_dump(exclude={"name", "claim", "namesake"}, exclude_none=True)


def _changed(book: ClubState, member: int, asked: ClubMemberUpdate) -> ClubChange:
    person, before = book.member(member), book
    book = book.after(members.set_facts(book, member, _facts(asked)))
    if asked.claim is not None:
        granted = (person.claimant or person.account) if asked.claim else None
        book = book.after(members.set_account(book, member, granted))
    if asked.name is not None:
        book = book.after(members.rename_member(book, member, asked.name))
    return ClubChange([one for id, one in book.members.items() if one != before.members[id]])
