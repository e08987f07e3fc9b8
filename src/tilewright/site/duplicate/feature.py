"""Runs duplicate's background jobs, and gives a guest's games to their new account."""

from sqlalchemy import Connection, select, update

from tilewright.site.core.feature import Feature
from tilewright.site.core.people import Person
from tilewright.site.core.scheduler import PeriodicJob
from tilewright.site.duplicate.lobby import DuplicateLobby
from tilewright.site.duplicate.sessions import DuplicateSessions
from tilewright.site.duplicate.tables import entrants, sittings, submissions


class DuplicateFeature(Feature):
    deadline_column = sittings.c.due

    def jobs(self) -> list[PeriodicJob]:
        return [
            PeriodicJob(0.25, self.site[DuplicateSessions].advance_overdue),
            PeriodicJob(3600, self.site[DuplicateLobby].delete_unstarted_rooms),
        ]

    def transfer_guest(self, db: Connection, guest: Person, member: Person) -> None:
        db.execute(update(sittings).where(sittings.c.person == guest.id).values(person=member.id))
        in_both = db.scalars(select(entrants.c.sitting).where(entrants.c.person == member.id)).all()
        theirs = sittings.c.id.in_(select(entrants.c.sitting).where(entrants.c.person == guest.id))
        db.execute(update(sittings).where(theirs).values(revision=sittings.c.revision + 1))
        for table in (entrants, submissions):
            own = table.c.person == guest.id, table.c.sitting.not_in(in_both)
            db.execute(update(table).where(*own).values(person=member.id))
