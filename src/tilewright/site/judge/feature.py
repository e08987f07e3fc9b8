"""The word judge's hooks, which keep a station with the person who opened it."""

from sqlalchemy import Connection, update

from tilewright.site.core.feature import Feature
from tilewright.site.core.people import Person
from tilewright.site.core.settings import read_setting
from tilewright.site.judge.tables import stations
from tilewright.site.study.account_merge import TERMINAL_PLAYER


class JudgeFeature(Feature):
    def transfer_guest(self, db: Connection, guest: Person, member: Person) -> None:
        db.execute(update(stations).filter_by(person=guest.id).values(person=member.id))

    def owner_added(self, db: Connection, owner: int) -> None:
        """Give the owner the stations that the terminal opened before the site had an owner."""
        terminal_player = read_setting(db, TERMINAL_PLAYER, 0)
        db.execute(update(stations).filter_by(person=terminal_player).values(person=owner))
