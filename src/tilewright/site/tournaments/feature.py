"""The tournament services of one site, put together."""

from tilewright.services.events.audience import Audience
from tilewright.services.events.boards import Boards
from tilewright.services.events.claims import Claims
from tilewright.services.events.desk import Desk
from tilewright.services.events.directory import Directory
from tilewright.services.events.from_clubs import FromClubs
from tilewright.services.events.logs import Logs
from tilewright.services.events.passes import Passes
from tilewright.services.events.rating_fill_in import RatingFillIn
from tilewright.services.events.rating_lists import RatingLists
from tilewright.services.events.rating_people import RatingPeople
from tilewright.services.events.rating_states import ListStates
from tilewright.services.hub import Hub
from tilewright.services.limits import Limits
from tilewright.services.play.games import Games
from tilewright.services.tables import Tables
from tilewright.services.word_lists import WordLists
from tilewright.store.database import Database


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
