"""The base class of the desk's commands."""

from typing import Any, ClassVar

from pydantic import Field

from tilewright.site.tournaments.record_models import Count, DeferredRequest
from tilewright.site.tournaments.schemas import Sure
from tilewright.tournament.event import Action, Event


class DeskCommand(DeferredRequest):
    """A request to change an event. Only directors may send it, unless `for_assistants` is set."""

    for_assistants: ClassVar[bool] = False
    request_id: str | None = Field(None, max_length=100, description="Each id is applied once.")
    sure: Sure = False
    version: Count | None = Field(
        None, description="The version that you saw. Overwriting a later change needs `sure`."
    )

    def to_action(self, event: Event) -> Action:
        """Return the action that carries out this command, without storing it."""
        raise NotImplementedError

    def notes(self) -> list[str]:
        """Return any warnings to show to the sender."""
        return []

    def changes(self, *omitted: str) -> dict[str, Any]:
        """Return only the fields that were sent, so two directors can edit different ones."""
        names = self.model_fields_set - {"action", *DeskCommand.model_fields, *omitted}
        values = {name: getattr(self, name) for name in sorted(names)}
        return {name: tuple(x) if isinstance(x, list) else x for name, x in values.items()}
