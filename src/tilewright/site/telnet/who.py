"""Records who is connected by telnet, in the database, so that `who` works across processes."""

from collections.abc import Sequence

from sqlalchemy import select, update

from tilewright.site.core.people import Person
from tilewright.site.core.site import Site
from tilewright.site.core.tables import people
from tilewright.site.play.presence import Presence


def mark_connected(site: Site, connected: Sequence[Person]) -> None:
    rows = update(people).where(people.c.id.in_([person.id for person in connected]))
    with site.database.writing() as db:
        db.execute(rows.values(on_telnet=site.uptime.now()))


def list_present(site: Site) -> list[tuple[str, str]]:
    """List who was active in the last minute, each as a name and "on telnet" or "at a table"."""
    recent = select(people.c.name).where(people.c.on_telnet > site.uptime.now() - 60_000)
    with site.database.reading() as db:
        places = dict.fromkeys(db.scalars(recent.limit(100)), "on telnet")
    return sorted((places | dict.fromkeys(site[Presence].list_playing(), "at a table")).items())
