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
from tilewright.site.ratings.states import ListStates
from tilewright.site.tournaments.audience import Audience
from tilewright.site.tournaments.boards import Boards
from tilewright.site.tournaments.claims import Claims
from tilewright.site.tournaments.desk import Desk
from tilewright.site.tournaments.directory import Directory
from tilewright.site.tournaments.from_clubs import FromClubs
from tilewright.site.tournaments.logs import Logs
from tilewright.site.tournaments.passes import Passes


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
        self.logs = logs = Logs(database, hub)
        self.passes = passes = Passes(database, logs, limits)
        self.desk = Desk(database, logs, passes, limits)
        self.directory = Directory(database, logs, passes, self.desk, limits)
        self.from_clubs = FromClubs(passes, self.desk)
        self.audience = Audience(database, logs, hub, limits)
        self.claims = Claims(database, logs, passes, limits)
        self.boards = Boards(database, logs, passes, tables, games, lists)
        states = ListStates(database, logs, limits)
        self.rating_lists = RatingLists(database, states, limits)
        self.rating_people = RatingPeople(states, limits)
        self.rating_fill_in = RatingFillIn(states, logs, passes, self.desk, limits)
