"""Commands about who is playing."""

from typing import Annotated, Literal

from pydantic import Field

from tilewright.site.core.schemas import Label
from tilewright.site.tournaments.commands.base import Count, DeskCommand, Number, Points, Round
from tilewright.site.tournaments.store import TournamentSnapshot
from tilewright.tournament.director import attendance, registration
from tilewright.tournament.event import Action
from tilewright.tournament.lookup import get_division, get_player
from tilewright.tournament.roster import read_roster, typed_roster


class EnterCommand(DeskCommand):
    action: Literal["enter"]
    roster: Annotated[str, Field(max_length=500_000, description="As pasted.")]
    division: Number
    first_round: Round | None = None
    missed_spread: Points | None = None

    def decide(self, held: TournamentSnapshot) -> Action:
        division = get_division(held.event, self.division)
        roster = read_roster(typed_roster(self.roster))
        late = self.missed_spread, self.first_round
        return registration.enter_players(held.event, roster, division, *late, sure=self.sure)

    def notes(self) -> list[str]:
        read_roster(file := typed_roster(self.roster))
        return file.warnings()


class ChangePlayerCommand(DeskCommand):
    action: Literal["change-player"]
    player: Number
    name: Label = ""
    rating: Count = 0
    career_games: Count | None = None
    membership: Label = ""
    team: Label = ""
    band: Label = ""
    board: Count = 0
    division: Number = 1

    def decide(self, held: TournamentSnapshot) -> Action:
        player = get_player(held.event, self.player)
        return registration.change_player(held.event, player, self.given("player"))


class RemovePlayerCommand(DeskCommand):
    action: Literal["remove-player"]
    player: Number

    def decide(self, held: TournamentSnapshot) -> Action:
        return registration.remove_player(held.event, get_player(held.event, self.player))


class CheckInCommand(DeskCommand):
    for_assistants = True
    action: Literal["check-in"]
    players: Annotated[list[Number], Field(max_length=10_000)]
    present: bool = True

    def decide(self, held: TournamentSnapshot) -> Action:
        players = [get_player(held.event, id) for id in self.players]
        return registration.check_in(held.event, players, self.present)


class CloseCheckInCommand(DeskCommand):
    action: Literal["close-check-in"]

    def decide(self, held: TournamentSnapshot) -> Action:
        return registration.close_check_in(held.event)


class SplitCommand(DeskCommand):
    action: Literal["split"]
    sizes: Annotated[list[Count], Field(max_length=26, description="From the top.")]

    def decide(self, held: TournamentSnapshot) -> Action:
        return registration.split_divisions(held.event, self.sizes)


class ClassesCommand(DeskCommand):
    action: Literal["classes"]
    division: Number
    count: Count

    def decide(self, held: TournamentSnapshot) -> Action:
        division = get_division(held.event, self.division)
        return registration.assign_classes(held.event, division, self.count)


class WithdrawCommand(DeskCommand):
    action: Literal["withdraw"]
    player: Number
    start: Round | None = None
    back: Round | None = None
    missed_spread: Points | None = None

    def decide(self, held: TournamentSnapshot) -> Action:
        player = get_player(held.event, self.player)
        return attendance.withdraw(held.event, player, self.start, self.back, self.missed_spread)


class ReturnCommand(DeskCommand):
    action: Literal["return"]
    player: Number
    round: Round | None = None

    def decide(self, held: TournamentSnapshot) -> Action:
        return attendance.bring_back(held.event, get_player(held.event, self.player), self.round)
