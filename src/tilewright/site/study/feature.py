"""Word study's hooks: reviews make cards, and a guest's studies follow them into an account."""

from sqlalchemy import Connection

from tilewright.site.analysis.review_queue import ReviewQueue
from tilewright.site.analysis.review_schemas import GradedGameView
from tilewright.site.core.feature import Feature
from tilewright.site.core.people import Person
from tilewright.site.core.settings import read_setting
from tilewright.site.core.site import Site
from tilewright.site.play.live_game import LiveGame
from tilewright.site.study.account_merge import TERMINAL_PLAYER, transfer_studies


class StudyFeature(Feature):
    def __init__(self, site: Site) -> None:
        super().__init__(site)
        site[ReviewQueue].on_reviewed.append(_make_cards)

    def transfer_guest(self, db: Connection, guest: Person, member: Person) -> None:
        transfer_studies(db, guest.id, member.id)

    def owner_added(self, db: Connection, owner: int) -> None:
        """Give the owner whatever was studied in the terminal before the site had an owner."""
        if terminal_player := read_setting(db, TERMINAL_PLAYER, 0):
            transfer_studies(db, terminal_player, owner)


def _make_cards(db: Connection, game: LiveGame, graded: GradedGameView) -> None:
    from tilewright.site.study import lessons  # imported late, to keep the site's start quick

    lessons.update_cards_after_review(db, game, graded)
