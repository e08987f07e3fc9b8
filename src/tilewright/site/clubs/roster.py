"""Lists a club's members for its organisers, and turns their requests into changes."""

import datetime
from typing import Any

import numpy as np
from sqlalchemy import select

from tilewright.club import members, merging
from tilewright.club.club import Club
from tilewright.club.models import ClubChange, ClubMember, ClubState, MemberFact, date_of_day
from tilewright.club.statistics import ALL_TIME
from tilewright.site.clubs import schemas
from tilewright.site.clubs.schemas import MemberDifference
from tilewright.site.clubs.tables import organisers
from tilewright.site.core.database.base import Database
from tilewright.site.core.errors import ConflictError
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


def view(database: Database, club: Club, id: str) -> schemas.ClubRosterView:
    stats, state = club.stats, club.state
    listed = [state.people.get(member.id, member) for member in state.roll]
    games = np.bincount(stats.player, minlength=stats.size)
    last = np.zeros(stats.size, np.int64)
    np.maximum.at(last, stats.visits[1], stats.visits[0])
    now, names = club.ratings.as_of(ALL_TIME.last), _account_names(database, listed)

    def view_of(member: ClubMember) -> schemas.ClubMemberView:
        derived = {
            "account": names.get(member.account),
            "claimant": names.get(member.claimant),
            "rating_now": now.get(member.id, member.rating),
            "provisional": member.id in now and club.ratings.is_provisional(member.id),
            "games": games[member.id],
            "last_seen": str(date_of_day(last[member.id])) if last[member.id] else "",
        }
        return schemas.ClubMemberView.model_validate(member._asdict() | derived)

    with database.reading() as db:
        query = select(people.c.name).join(organisers).where(organisers.c.club == id)
        organiser_names = sorted(db.scalars(query))
    return schemas.ClubRosterView(
        members=[view_of(x) for x in sorted(listed, key=lambda x: x.name.casefold())],
        alike=merging.find_similar_members(stats),
        organisers=organiser_names,
    )


def as_entrants(
    club: Club, chosen: list[int], before: datetime.date | None
) -> list[tuple[RosterEntry, int | None]]:
    """Return a tournament roster entry and a site account (or None) for each chosen member.

    Ratings are the current club ratings, or those from just before the date `before`.
    """
    last = before.toordinal() - 1 if before else ALL_TIME.last
    ratings, games = club.ratings.as_of(last), club.ratings.games_until(last)
    entrants = []
    for member in dict.fromkeys(map(club.state.member, chosen)):
        played = games[member.id] if member.id in ratings else None
        entry = RosterEntry(member.name, ratings.get(member.id, member.rating), played)
        entrants.append((entry, member.account))
    return entrants


def match_names(state: ClubState, names: list[str]) -> list[str | None]:
    """Return the name of the member that each typed name matches, or None for a new name."""
    resolver = members.MemberResolver(state, ClubChange())
    return [resolver.name(id) if id else None for id in map(resolver.find, names)]


def add_member(state: ClubState, body: schemas.ClubMemberUpdate) -> ClubChange:
    resolver = members.MemberResolver(state, change := ClubChange())
    name = members.validate_name(body.name or "")
    other = resolver.find(name)
    if other and (resolver.find_exact(name) or not body.namesake):
        raise ConflictError(f"the club has a {resolver.name(other)} already")
    resolver.add(name)
    [new] = change.members
    return ClubChange([new._replace(apart=(other,) if other else (), **_facts(body))])


def update_member(state: ClubState, member: int, body: schemas.ClubMemberUpdate) -> ClubChange:
    person, before = state.member(member), state
    state = state.apply(members.set_facts(state, member, _facts(body)))
    if body.claim is not None:
        granted = (person.claimant or person.account) if body.claim else None
        state = state.apply(members.set_account(state, member, granted))
    if body.name is not None:
        state = state.apply(members.rename_member(state, member, body.name))
    return ClubChange([row for id, row in state.members.items() if row != before.members[id]])


def set_merge(state: ClubState, member: int, body: schemas.MemberMergeRequest) -> ClubChange:
    if body.into is None:
        return merging.unmerge(state, member)
    return merging.merge(state, member, body.into, body.keep)


def list_differences(
    database: Database, state: ClubState, member: int, into: int
) -> list[MemberDifference]:
    """List the conflicting details, such as rating, that an organiser must settle in a merge."""
    both = [state.member(member), state.member(into)]
    names, found = _account_names(database, both), []
    for fact, usual in merging.differing_facts(state, member, into).items():
        values = [getattr(member, fact) for member in both]
        if fact in ("account", "claimant"):
            values = [names.get(id, "an account that has been closed") for id in values]
        own, theirs = ("Yes" if x is True else "No" if x is False else str(x) for x in values)
        title = _TITLES[fact]
        found.append(MemberDifference(fact=fact, title=title, member=own, into=theirs, usual=usual))
    return found


def _account_names(database: Database, listed: list[ClubMember]) -> dict[int | None, str]:
    linked = {id for member in listed for id in (member.account, member.claimant) if id}
    with database.reading() as db:
        rows = db.execute(select(people.c.id, people.c.name).where(people.c.id.in_(linked)))
        return {row.id: row.name for row in rows}


def _facts(body: schemas.ClubMemberUpdate) -> dict[str, Any]:
    return body.model_dump(exclude={"name", "claim", "namesake"}, exclude_none=True)
