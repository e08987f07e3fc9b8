"""The tournament services of one site, put together."""

from tilewright.site.core.database.base import Database
from tilewright.site.core.pubsub import Hub
from tilewright.site.core.rate_limits import Limits
from tilewright.site.core.word_lists import WordLists
from tilewright.site.play.game_repository import Tables
from tilewright.site.play.games import Games
from tilewright.site.ratings.fill_in import RatingFillIn
from tilewright.site.ratings.lists import RatingLists
from tilewright.site.ratings.people import RatingPeople
from tilewright.site.ratings.store import RatingListStore
from tilewright.site.tournaments.access_codes import AccessCodes
from tilewright.site.tournaments.desk import Desk
from tilewright.site.tournaments.desk_imports import FromClubs
from tilewright.site.tournaments.directory import TournamentDirectory
from tilewright.site.tournaments.online_rounds import OnlineRounds
from tilewright.site.tournaments.player_results import PlayerResults
from tilewright.site.tournaments.public_pages import PublicPages
from tilewright.site.tournaments.store import TournamentStore


class Tournaments:
    def __init__(
        self,
        database: Database,
        hub: Hub,
        limits: Limits,
        tables: Tables,
        games: Games,
        lists: WordLists,
    ) -> None:
        self.logs = logs = TournamentStore(database, hub)
        self.passes = passes = AccessCodes(database, logs, limits)
        self.desk = Desk(database, logs, passes, limits)
        self.directory = TournamentDirectory(database, logs, passes, self.desk, limits)
        self.from_clubs = FromClubs(passes, self.desk)
        self.audience = PublicPages(database, logs, hub, limits)
        self.claims = PlayerResults(database, logs, passes, limits)
        self.boards = OnlineRounds(database, logs, passes, tables, games, lists)
        states = RatingListStore(database, logs, limits)
        self.rating_lists = RatingLists(database, states, limits)
        self.rating_people = RatingPeople(states, limits)
        self.rating_fill_in = RatingFillIn(states, logs, passes, self.desk, limits)
