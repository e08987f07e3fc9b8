"""Commands about the event and its divisions, and undoing."""

import datetime
from typing import Annotated, Literal

from pydantic import Field

from tilewright.site.core.schemas import Label
from tilewright.site.tournaments.commands.base import Count, DeskCommand, Number, Part
from tilewright.site.tournaments.store import TournamentSnapshot
from tilewright.tournament import models
from tilewright.tournament.director import event_setup, undo
from tilewright.tournament.event import Action
from tilewright.tournament.lookup import get_division

Counts = Annotated[list[Count], Field(max_length=500)]


class RoundPlanRequest(Part):
    method: models.PairingMethod
    repeats: Count | None = None
    lag: Count = 0
    factor: Count = 2
    word_list: Label = ""

    def step(self) -> models.RoundPlan:
        return models.RoundPlan(self.method, self.repeats, self.lag, self.factor, self.word_list)


class PrizeRequest(Part):
    kind: models.PrizeKind
    place: Count = 1
    band: Label = ""
    award: Label = ""


class SettingsCommand(DeskCommand):
    action: Literal["settings"]
    name: Label = ""
    date: datetime.date | None = None
    ranking: models.Ranking = "spread"
    win_credits: Count = 10
    margin_credits: Count = 1
    bye_spread: Count = 50
    bye_is_tie: bool = False
    byes_in_total: bool = False
    forfeit_spread: Count = 50
    spread_caps: Counts = []  # noqa: RUF012
    gibson: bool = True
    gibson_margins: Counts = [500]  # noqa: RUF012
    teams_apart: bool = False
    teams_apart_rounds: Counts = []  # noqa: RUF012
    team_counts: Count = 0
    both_prizes: bool = False
    rating_system: Label = "naspa"
    word_list: Label = ""
    seed: Count = 1

    def decide(self, held: TournamentSnapshot) -> Action:
        return event_setup.change_settings(held.event, self.given())


class AddDivisionCommand(DeskCommand):
    action: Literal["add-division"]
    name: Label

    def decide(self, held: TournamentSnapshot) -> Action:
        return event_setup.add_division(held.event, self.name)


class RemoveDivisionCommand(DeskCommand):
    action: Literal["remove-division"]
    division: Number

    def decide(self, held: TournamentSnapshot) -> Action:
        return event_setup.remove_division(held.event, get_division(held.event, self.division))


class ChangeDivisionCommand(DeskCommand):
    action: Literal["change-division"]
    division: Number
    name: Label = ""
    schedule: Annotated[list[RoundPlanRequest], Field(max_length=200)] = []  # noqa: RUF012
    final: Count = 0
    prizes: Annotated[list[PrizeRequest], Field(max_length=500)] = []  # noqa: RUF012
    bands: Counts = []  # noqa: RUF012
    rating_system: Label = ""

    def decide(self, held: TournamentSnapshot) -> Action:
        made = {
            "schedule": tuple(plan.step() for plan in self.schedule),
            "prizes": tuple(models.Prize(x.kind, x.place, x.band, x.award) for x in self.prizes),
        }
        changes = {name: made.get(name, value) for name, value in self.given("division").items()}
        return event_setup.change_division(
            held.event, get_division(held.event, self.division), changes
        )


class UndoCommand(DeskCommand):
    for_assistants = True  # of their own actions
    action: Literal["undo"]
    number: Number

    def decide(self, held: TournamentSnapshot) -> Action:
        return undo.undo_action(held.event, held.actions, self.number)
