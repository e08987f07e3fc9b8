"""The desk's commands for the event's settings and divisions, and for undoing an action."""

from typing import Annotated, Literal

from pydantic import Field

from tilewright.site.core.schemas import Label
from tilewright.site.tournaments.commands.base import DeskCommand
from tilewright.site.tournaments.record_models import request_fields
from tilewright.site.tournaments.schemas import Number
from tilewright.tournament import models
from tilewright.tournament.director import event_setup
from tilewright.tournament.event import Action, Event
from tilewright.tournament.lookup import get_division


class RoundPlanRequest(request_fields(models.RoundPlan)):  # type: ignore[misc]
    method: models.PairingMethod

    def to_plan(self) -> models.RoundPlan:
        return models.RoundPlan(**dict(self))


class PrizeRequest(request_fields(models.Prize)):  # type: ignore[misc]
    kind: models.PrizeKind


class SettingsCommand(DeskCommand, request_fields(models.EventSettings, "tsh_lines")):  # type: ignore[misc]
    action: Literal["settings"]

    def to_action(self, event: Event) -> Action:
        return event_setup.change_settings(event, self.changes())


class AddDivisionCommand(DeskCommand):
    action: Literal["add-division"]
    name: Label

    def to_action(self, event: Event) -> Action:
        return event_setup.add_division(event, self.name)


class RemoveDivisionCommand(DeskCommand):
    action: Literal["remove-division"]
    division: Number

    def to_action(self, event: Event) -> Action:
        return event_setup.remove_division(event, get_division(event, self.division))


class ChangeDivisionCommand(DeskCommand, request_fields(models.Division, "id")):  # type: ignore[misc]
    action: Literal["change-division"]
    division: Number
    schedule: Annotated[list[RoundPlanRequest], Field(max_length=200)] = []  # noqa: RUF012
    prizes: Annotated[list[PrizeRequest], Field(max_length=500)] = []  # noqa: RUF012

    def to_action(self, event: Event) -> Action:
        records = {
            "schedule": tuple(plan.to_plan() for plan in self.schedule),
            "prizes": tuple(models.Prize(**dict(prize)) for prize in self.prizes),
        }
        changes = {name: records.get(name, x) for name, x in self.changes("division").items()}
        return event_setup.change_division(event, get_division(event, self.division), changes)


class UndoCommand(DeskCommand):
    """Undo an action by its number in the history. An assistant may undo only their own."""

    for_assistants = True
    action: Literal["undo"]
    number: Number
