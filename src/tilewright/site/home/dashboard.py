"""Lists a person's flashcards, clubs and events, from those features' tables alone."""

import time
from typing import Annotated, Literal

from pydantic import Field
from sqlalchemy import Connection, func, select

from tilewright.site.clubs.tables import club_entries, clubs, organisers
from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import View
from tilewright.site.study.tables import cards
from tilewright.site.tournaments.tables import events, passes

_MAX_EVENTS = 50
Role = Literal["director", "assistant", "player"]


class OwnEvent(View):
    id: str
    name: str
    roles: list[Role]


class OwnClub(View):
    id: str
    name: str
    organiser: bool
    member: Annotated[int | None, Field(description="Your record there, if you have claimed one.")]


class Dashboard(View):
    cards: int
    cards_due: int
    clubs: list[OwnClub]
    events: Annotated[list[OwnEvent], Field(description="The latest first.")]


def load_dashboard(database: Database, person: Person) -> Dashboard:
    scheduled = cards.c.person == person.id, ~cards.c.dormant, cards.c.due.is_not(None)
    counts = select(func.count(), func.count().filter(cards.c.due <= time.time())).where(*scheduled)
    with database.reading() as db:
        total, due = db.execute(counts).one()
        own_clubs, own_events = _clubs(db, person), _events(db, person)
    return Dashboard(cards=total, cards_due=due, clubs=own_clubs, events=own_events)


def _clubs(db: Connection, person: Person) -> list[OwnClub]:
    organised = set(db.scalars(select(organisers.c.club).where(organisers.c.person == person.id)))
    claimed = select(club_entries.c.club, club_entries.c.key).filter_by(person=person.id)
    records = {club: int(key) for club, key in db.execute(claimed)}
    own = select(clubs.c.id, clubs.c.settings).where(clubs.c.id.in_({*organised, *records}))
    found = [
        OwnClub(id=id, name=settings["name"], organiser=id in organised, member=records.get(id))
        for id, settings in db.execute(own)
    ]
    return sorted(found, key=lambda club: club.name.casefold())


def _events(db: Connection, person: Person) -> list[OwnEvent]:
    theirs = select(events.c.id, events.c.name, passes.c.role).join(passes)
    current = theirs.where(passes.c.person == person.id, ~events.c.archived).distinct()
    roles: dict[tuple[str, str], list[Role]] = {}
    latest = current.add_columns(events.c.made).order_by(events.c.made.desc()).limit(_MAX_EVENTS)
    for id, name, role, _ in db.execute(latest):
        roles.setdefault((id, name), []).append(role)
    return [OwnEvent(id=id, name=name, roles=sorted(own)) for (id, name), own in roles.items()]
