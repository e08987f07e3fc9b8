"""The club services of one site, put together."""

from tilewright.services.analysis.reviews import Reviews
from tilewright.services.clubs.books import Books
from tilewright.services.clubs.directory import Directory
from tilewright.services.clubs.nights import Nights
from tilewright.services.clubs.own_games import OwnGames
from tilewright.services.clubs.roster import Roster
from tilewright.services.limits import Limits
from tilewright.services.tables import Tables
from tilewright.store.database import Database


class Clubs:
    def __init__(
        self, database: Database, limits: Limits, tables: Tables, reviews: Reviews
    ) -> None:
        self.books = books = Books(database, tables)
        self.directory = Directory(database, books, limits)
        self.roster = Roster(database, books, self.directory, limits)
        self.nights = Nights(database, self.directory, tables, reviews)
        self.own_games = OwnGames(books, limits)

    def warm_up(self) -> None:
        for club in self.books.listed():
            self.books.get(club).ledger.seasons  # noqa: B018
