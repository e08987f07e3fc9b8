"""The desk's commands for entering, editing, checking in and withdrawing players."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field

from tilewright.site.tournaments.commands.base import DeskCommand
from tilewright.site.tournaments.record_models import Count, request_fields
from tilewright.site.tournaments.schemas import INTERNAL_FIELDS, Number, Points, RoundNumber
from tilewright.tournament.director import attendance, registration
from tilewright.tournament.event import Action, Event
from tilewright.tournament.lookup import get_division, get_player
from tilewright.tournament.models import EventPlayer
from tilewright.tournament.roster import RosterEntry, read_roster, typed_roster


class EnterCommand(DeskCommand):
    action: Literal["enter"]
    roster: Annotated[str, Field(max_length=500_000, description="The pasted list of players.")]
    division: Number
    first_round: RoundNumber | None = None
    missed_spread: Points | None = None

    def to_action(self, event: Event) -> Action:
        division = get_division(event, self.division)
        roster, _ = self._parsed
        late = self.missed_spread, self.first_round
        return registration.enter_players(event, roster, division, *late, sure=self.sure)

    def notes(self) -> list[str]:
        return self._parsed[1]

    @cached_property
    def _parsed(self) -> tuple[list[RosterEntry], list[str]]:
        file = typed_roster(self.roster)
        return read_roster(file), file.warnings()


# Other commands and the rating lists set these fields of a player.
_NOT_EDITABLE = ("id", "checked_in", "unmatched", "absences", *INTERNAL_FIELDS)


class ChangePlayerCommand(DeskCommand, request_fields(EventPlayer, *_NOT_EDITABLE)):  # type: ignore[misc]
    action: Literal["change-player"]
    player: Number
    division: Number = 1

    def to_action(self, event: Event) -> Action:
        player = get_player(event, self.player)
        return registration.change_player(event, player, self.changes("player"))


class RemovePlayerCommand(DeskCommand):
    action: Literal["remove-player"]
    player: Number

    def to_action(self, event: Event) -> Action:
        return registration.remove_player(event, get_player(event, self.player))


class CheckInCommand(DeskCommand):
    for_assistants = True
    action: Literal["check-in"]
    players: Annotated[list[Number], Field(max_length=10_000)]
    present: bool = True

    def to_action(self, event: Event) -> Action:
        players = [get_player(event, id) for id in self.players]
        return registration.check_in(event, players, self.present)


class CloseCheckInCommand(DeskCommand):
    action: Literal["close-check-in"]

    def to_action(self, event: Event) -> Action:
        return registration.close_check_in(event)


class SplitCommand(DeskCommand):
    action: Literal["split"]
    sizes: Annotated[list[Count], Field(max_length=26, description="Highest rated first.")]

    def to_action(self, event: Event) -> Action:
        return registration.split_divisions(event, self.sizes)


class ClassesCommand(DeskCommand):
    action: Literal["classes"]
    division: Number
    count: Count

    def to_action(self, event: Event) -> Action:
        return registration.assign_classes(event, get_division(event, self.division), self.count)


class WithdrawCommand(DeskCommand):
    action: Literal["withdraw"]
    player: Number
    start: RoundNumber | None = None
    back: RoundNumber | None = None
    missed_spread: Points | None = None

    def to_action(self, event: Event) -> Action:
        player = get_player(event, self.player)
        return attendance.withdraw(event, player, self.start, self.back, self.missed_spread)


class ReturnCommand(DeskCommand):
    action: Literal["return"]
    player: Number
    round: RoundNumber | None = None

    def to_action(self, event: Event) -> Action:
        return attendance.bring_back(event, get_player(event, self.player), self.round)
