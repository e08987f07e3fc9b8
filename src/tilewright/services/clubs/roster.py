"""A club's members, as its organisers keep them and as they claim their own records."""

from typing import Annotated

import numpy as np
from pydantic import Field
from sqlalchemy import select

from tilewright import likely
from tilewright.club import members
from tilewright.club.book import Book, Change, Member, date_of
from tilewright.club.ledger import ALL_TIME
from tilewright.club.pages.parts import Club
from tilewright.errors import InputError
from tilewright.services import limits
from tilewright.services.accounts.people import Person
from tilewright.services.clubs.books import Books
from tilewright.services.clubs.directory import Directory
from tilewright.services.refusals import ConflictError
from tilewright.services.shapes import Asked, Label, View
from tilewright.store.database import Database
from tilewright.store.tables import people
from tilewright.tournament.files.roster import Listed


class ClubMember(View):
    id: int
    name: str
    division: str
    rating: Annotated[int, Field(description="At the start; 0 if none was given.")]
    rating_now: Annotated[int, Field(description="As they would enter a tournament; 0 for none.")]
    provisional: Annotated[bool, Field(description="It is from only a few games.")]
    sheet: Annotated[bool, Field(description="Allowed a word sheet.")]
    visitor: bool
    same_as: int | None
    last_seen: str
    games: int
    account: str | None
    claimant: Annotated[str | None, Field(description="Who asks to have this record.")]


class ClubRoster(View):
    members: list[ClubMember]
    alike: Annotated[list[tuple[int, int]], Field(description="Who may be one person.")]
    organisers: list[str]


class MemberChange(Asked):
    """What is left out stays as it is."""

    name: Label | None = None
    division: Label | None = None
    rating: Annotated[int | None, Field(ge=0, le=likely.RATINGS[-1])] = None
    sheet: bool | None = None
    visitor: bool | None = None
    claim: Annotated[bool | None, Field(description="Grant a claim; or refuse or end one.")] = None


class Roster:
    def __init__(
        self, database: Database, books: Books, directory: Directory, allowed: limits.Limits
    ) -> None:
        self._database, self._books = database, books
        self._directory, self._limits = directory, allowed

    def view(self, person: Person, id: str) -> ClubRoster:
        club = self._directory.open(person, id)
        ledger, listed = club.ledger, [one for one in club.book.members.values() if not one.void]
        last, games = (
            np.zeros(ledger.size, np.int64),
            np.bincount(ledger.player, minlength=ledger.size),
        )
        np.maximum.at(last, ledger.visits[1], ledger.visits[0])
        now = club.ratings.after(ALL_TIME.last)
        linked = {account for one in listed for account in (one.account, one.claimant) if account}
        with self._database.reading() as db:
            rows = db.execute(select(people.c.id, people.c.name).where(people.c.id.in_(linked)))
            names: dict[int | None, str] = {row.id: row.name for row in rows}
        return ClubRoster(
            members=[
                ClubMember.model_validate(
                    one._asdict()
                    | {"account": names.get(one.account), "claimant": names.get(one.claimant)}
                    | {
                        "rating_now": now.get(one.id, one.rating),
                        "provisional": one.id in now and club.ratings.is_provisional(one.id),
                        "games": games[one.id],
                        "last_seen": str(date_of(last[one.id])) if last[one.id] else "",
                    }
                )
                for one in sorted(listed, key=lambda one: one.name.casefold())
            ],
            alike=members.near_matches(ledger),
            organisers=self._directory.organisers(id),
        )

    def as_entrants(
        self, person: Person, id: str, chosen: list[int]
    ) -> list[tuple[Listed, int | None]]:
        """For a tournament: each with their rating now, and their account."""
        club = self._directory.open(person, id)
        now, played = club.ratings.after(ALL_TIME.last), club.ratings.records
        return [
            (
                Listed(
                    x.name, now.get(x.id, x.rating), played[x.id].games if x.id in now else None
                ),
                x.account,
            )
            for x in dict.fromkeys(map(club.book.member, chosen))
        ]

    def add(self, person: Person, club: str, asked: MemberChange) -> None:
        def make(found: Club) -> Change:
            members.Register(found.book, change := Change()).id_of(asked.name or "")
            if not change.members:
                raise ConflictError(f"the club has a {asked.name} already")
            return Change([_changed(found.book.after(change), change.members[0], asked)])

        self._directory.change(person, club, make)

    def change(self, person: Person, club: str, member: int, asked: MemberChange) -> None:
        self._directory.change(
            person, club, lambda x: Change([_changed(x.book, x.book.member(member), asked)])
        )

    def remove(self, person: Person, club: str, member: int) -> None:
        self._directory.change(person, club, lambda x: members.remove(x.book, member))

    def merge(self, person: Person, club: str, member: int, into: int | None) -> None:
        """Into nobody undoes a merge."""
        if into is None:
            self._directory.change(person, club, lambda x: members.unmerge(x.book, member))
        else:
            self._directory.change(person, club, lambda x: members.merge(x.book, member, into))

    def claim(self, person: Person, club: str, member: int) -> None:
        """An organiser must grant it. One person's new claim takes the place of their last."""
        is_organiser = self._directory.view(person, club).organiser

        def make(found: Club) -> Change:
            wanted, own = found.book.member(member), record_of(found.book, person)
            if own or wanted.account or wanted.claimant not in (None, person.id):
                told = f"you are {own.name} here" if own else f"{wanted.name} has been claimed"
                raise InputError(f"{told} already. An organiser can change that")
            earlier = (
                x for x in found.book.members.values() if x.claimant == person.id and x != wanted
            )
            claimed = wanted._replace(claimant=person.id)
            if is_organiser:
                claimed = wanted._replace(account=person.id, claimant=None)
            return Change([*(x._replace(claimant=None) for x in earlier), claimed])

        self._limits.spend(limits.CLAIMS, person)
        self._books.change(club, make)


def record_of(book: Book, person: Person | None) -> Member | None:
    own = (x.id for x in book.members.values() if person and x.account == person.id and not x.void)
    return next(map(book.member, own), None)


def _changed(book: Book, member: Member, asked: MemberChange) -> Member:
    member = member._replace(**asked.model_dump(exclude={"name", "claim"}, exclude_none=True))
    if asked.claim is not None:
        granted = member.claimant or member.account
        member = member._replace(account=granted if asked.claim else None, claimant=None)
    return member if asked.name is None else members.renamed(book, member, asked.name)
