"""Enters a club's members in an event, as the people that they are on the site."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tilewright.errors import InputError
from tilewright.site.core.people import Person
from tilewright.site.core.schemas import RequestModel
from tilewright.site.tournaments.access_codes import AccessCodes
from tilewright.site.tournaments.desk import Desk, DeskActionResult
from tilewright.site.tournaments.store import TournamentSnapshot
from tilewright.tournament.director import registration
from tilewright.tournament.event import Action
from tilewright.tournament.lookup import get_division
from tilewright.tournament.roster import RosterEntry
from tilewright.tournament.validation import MAX_PLAYERS


class ClubEntryRequest(RequestModel):
    members: Annotated[list[int], Field(max_length=MAX_PLAYERS)] = []  # noqa: RUF012
    division: int | None = None
    sure: Annotated[bool, Field(description="Yes, to the question that came back.")] = False


class FromClubs:
    def __init__(self, passes: AccessCodes, desk: Desk) -> None:
        self._passes, self._desk = passes, desk

    def enter(
        self,
        person: Person,
        event: str,
        division: int | None,
        members: Sequence[tuple[RosterEntry, int | None]],
        *,
        sure: bool = False,
    ) -> DeskActionResult:
        """A member who comes with an account then needs no player's code."""
        part = self._passes.directing(person, event)
        if not members:
            raise InputError("tick those who are playing")

        def decide(held: TournamentSnapshot) -> Action:
            home = get_division(held.event, division) if division else None
            roster = [listed for listed, _ in members]
            return registration.enter_players(held.event, roster, home, sure=sure)

        held, outcome = self._desk.do(person, part, event, decide)
        if not outcome.done:
            return outcome
        ids = {player.name: id for id, player in held.event.players.items()}
        accounts = {ids[x.name]: account for x, account in members if account and x.name in ids}
        self._passes.hand_out(event, accounts)
        return outcome
