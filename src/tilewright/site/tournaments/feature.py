"""Registers the tournaments' background jobs with the site, and the hooks that it calls."""

from sqlalchemy import Connection, update

from tilewright.site.core.feature import Feature
from tilewright.site.core.people import Person
from tilewright.site.core.scheduler import PeriodicJob
from tilewright.site.tournaments import online_games
from tilewright.site.tournaments.online_rounds import OnlineRounds
from tilewright.site.tournaments.tables import passes


class TournamentsFeature(Feature):
    def jobs(self) -> list[PeriodicJob]:
        return [PeriodicJob(0.5, self.site[OnlineRounds].record_results)]

    def transfer_guest(self, db: Connection, guest: Person, member: Person) -> None:
        db.execute(update(passes).where(passes.c.person == guest.id).values(person=member.id))

    def event_of(self, viewer: Person | None, game: str) -> object:
        """Return the event that a game belongs to, for the link on the game's page."""
        with self.site.database.reading() as db:
            return online_games.find_event_of_game(db, viewer, game)
