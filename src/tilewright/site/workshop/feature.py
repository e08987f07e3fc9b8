"""Gives a guest's workshop designs to their account when they sign up or sign in."""

from sqlalchemy import Connection, update

from tilewright.site.core.feature import Feature
from tilewright.site.core.people import Person
from tilewright.site.workshop.tables import designs


class WorkshopFeature(Feature):
    def transfer_guest(self, db: Connection, guest: Person, member: Person) -> None:
        db.execute(update(designs).where(designs.c.person == guest.id).values(person=member.id))
