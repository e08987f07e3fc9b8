"""Brings players, ratings and results into an event, from a spreadsheet or from a club."""

from dataclasses import dataclass

from tilewright.errors import InputError, error_source
from tilewright.sheets.options import ReadOptions
from tilewright.site.clubs.directory import ClubDirectory
from tilewright.site.clubs.roster import as_entrants
from tilewright.site.core.people import Person
from tilewright.site.tournaments import schemas
from tilewright.site.tournaments.access_codes import AccessCodes, Participation
from tilewright.site.tournaments.desk import Desk
from tilewright.site.tournaments.store import TournamentSnapshot, TournamentStore
from tilewright.tournament.director import rating_fill_in, registration
from tilewright.tournament.event import Action
from tilewright.tournament.files.spreadsheets import score_entry
from tilewright.tournament.files.spreadsheets.results import read_results
from tilewright.tournament.lookup import get_division
from tilewright.tournament.roster import MAX_LIST_PLAYERS, open_table, read_roster
from tilewright.tournament.validation import MAX_PLAYERS


@dataclass(eq=False)
class DeskImports:
    _store: TournamentStore
    _access: AccessCodes
    _desk: Desk
    _clubs: ClubDirectory

    def import_sheet(
        self,
        director: Participation,
        kind: schemas.SheetKind,
        name: str,
        content: bytes,
        options: ReadOptions,
        division: int | None,
        sure: bool,
    ) -> schemas.DeskActionResult:
        """Enter a roster or results from a spreadsheet, or fill in ratings from it."""
        with error_source(name):
            file = open_table(content, options, max_players(kind))
            if kind == "results":
                settings = self._store.get(director.event).event.settings
                rows = read_results(file, bye_spread=settings.bye_spread)
            else:
                roster = read_roster(file, max_players(kind))
        notes: list[str] = []

        def decide(snapshot: TournamentSnapshot) -> Action:
            if kind == "results":
                return score_entry.enter_sheet(snapshot.event, rows, name, sure=sure)
            if kind == "ratings":
                action, notes[:] = rating_fill_in.fill_in(snapshot.event, roster)
                return action
            target = get_division(snapshot.event, division) if division else None
            with error_source(name):
                return registration.enter_players(snapshot.event, roster, target, sure=sure)

        _, result = self._desk.perform(director, decide, sure=sure)
        return result.model_copy(update={"notes": file.warnings() + notes})

    def enter_club_members(
        self, person: Person, id: str, club: str, chosen: schemas.ClubEntryRequest
    ) -> schemas.DeskActionResult:
        """Enter members of a club. A member who has an account then needs no player's code."""
        director = self._access.require_director(person, id)
        date = self._store.get(id).event.settings.date
        members = as_entrants(self._clubs.open(person, club), chosen.members, before=date)
        if not members:
            raise InputError("tick those who are playing")

        def decide(snapshot: TournamentSnapshot) -> Action:
            target = get_division(snapshot.event, chosen.division) if chosen.division else None
            roster = [entry for entry, _ in members]
            return registration.enter_players(snapshot.event, roster, target, sure=chosen.sure)

        event, result = self._desk.perform(director, decide)
        if result.done:
            ids = {player.name: player.id for player in event.players.values()}
            accounts = {ids[x.name]: account for x, account in members if account and x.name in ids}
            self._access.assign_accounts(id, accounts)
        return result


def max_players(kind: schemas.FileKind) -> int:
    return MAX_LIST_PLAYERS if kind == "ratings" else MAX_PLAYERS
