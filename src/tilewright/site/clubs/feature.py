"""The club services of one site, put together."""

from tilewright.site.analysis.review_queue import ReviewQueue
from tilewright.site.clubs.directory import ClubDirectory
from tilewright.site.clubs.nights import NightService
from tilewright.site.clubs.own_games import OwnGameService
from tilewright.site.clubs.repository import ClubRepository
from tilewright.site.clubs.roster import RosterService
from tilewright.site.core.database.base import Database
from tilewright.site.core.rate_limits import Limits
from tilewright.site.play.game_repository import Tables


class ClubServices:
    def __init__(
        self, database: Database, limits: Limits, tables: Tables, reviews: ReviewQueue
    ) -> None:
        self.books = books = ClubRepository(database, tables)
        self.directory = ClubDirectory(database, books, limits)
        self.roster = RosterService(database, books, self.directory, limits)
        self.nights = NightService(database, self.directory, tables, reviews)
        self.own_games = OwnGameService(books, limits)

    def warm_up(self) -> None:
        for club in self.books.listed():
            self.books.get(club).ledger.seasons  # noqa: B018
