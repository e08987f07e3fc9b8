"""The hooks of word study."""

from sqlalchemy import Connection

from tilewright.site.core.feature import Feature
from tilewright.site.core.people import Person
from tilewright.site.core.settings import read_setting
from tilewright.site.study.account_merge import TERMINAL_PLAYER, hand_over


class StudyFeature(Feature):
    def transfer_guest(self, db: Connection, guest: Person, member: Person) -> None:
        hand_over(db, guest.id, member.id)

    def owner_added(self, db: Connection, owner: int) -> None:
        """Give the owner whatever was studied in the terminal before the site had an owner."""
        if terminal_player := read_setting(db, TERMINAL_PLAYER, 0):
            hand_over(db, terminal_player, owner)
