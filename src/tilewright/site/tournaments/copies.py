"""Notices that an event which is being imported is on the site already."""

from sqlalchemy import select

from tilewright.site.core.database.base import Database
from tilewright.site.core.people import Person
from tilewright.site.tournaments.store import fingerprint
from tilewright.site.tournaments.tables import events, passes
from tilewright.tournament.event import Event
from tilewright.tournament.models import EventSettings


def warnings(database: Database, person: Person, event: Event, own_id: str = "") -> list[str]:
    """Warn of an event that this person directs, made from the same games or of the same name.

    `own_id` is that of the new event, once it has been stored.
    """
    settings, digest = event.settings, fingerprint(event) if event.players else ""
    alike = events.c.fingerprint == digest
    if settings.date or settings.name != EventSettings().name:
        date = str(settings.date) if settings.date else None
        alike |= (events.c.name == settings.name) & (events.c.date == date)
    theirs = select(passes.c.event).where(passes.c.person == person.id, passes.c.role == "director")
    found = select(events).where(events.c.id.in_(theirs), events.c.id != own_id, alike)
    if not (row := database.first(found.order_by(events.c.made), {})):
        return []
    same = "players and results" if row.fingerprint == digest else "name and date"
    where = " It is put away." if row.archived else ""
    return [
        f"You already have an event with the same {same}: {row.name}.{where} "
        "An import makes a separate copy, and does not update that one."
    ]
