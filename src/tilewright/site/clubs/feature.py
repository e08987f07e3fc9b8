"""The club services of one site, put together."""

from tilewright.site.analysis.review_queue import ReviewQueue
from tilewright.site.clubs.books import Books
from tilewright.site.clubs.directory import Directory
from tilewright.site.clubs.nights import Nights
from tilewright.site.clubs.own_games import OwnGames
from tilewright.site.clubs.roster import Roster
from tilewright.site.core.database.base import Database
from tilewright.site.core.rate_limits import Limits
from tilewright.site.play.game_repository import Tables


class Clubs:
    def __init__(
        self, database: Database, limits: Limits, tables: Tables, reviews: ReviewQueue
    ) -> None:
        self.books = books = Books(database, tables)
        self.directory = Directory(database, books, limits)
        self.roster = Roster(database, books, self.directory, limits)
        self.nights = Nights(database, self.directory, tables, reviews)
        self.own_games = OwnGames(books, limits)

    def warm_up(self) -> None:
        for club in self.books.listed():
            self.books.get(club).ledger.seasons  # noqa: B018
