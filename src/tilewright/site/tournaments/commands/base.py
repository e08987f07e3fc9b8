"""What every command has."""

from typing import Annotated, Any, ClassVar

from pydantic import ConfigDict, Field

from tilewright.site.core.schemas import RequestModel
from tilewright.site.tournaments.store import TournamentSnapshot
from tilewright.tournament.event import Action

Number = Annotated[int, Field(ge=1, le=2**31 - 1)]
Round = Annotated[int, Field(ge=1, le=200)]
Points = Annotated[int, Field(ge=-2000, le=9999)]
Count = Annotated[int, Field(ge=0, le=999_999_999)]


class Part(RequestModel):
    model_config = ConfigDict(defer_build=True)


class DeskCommand(Part):
    for_assistants: ClassVar[bool] = False
    request_id: Annotated[
        str | None, Field(max_length=100, description="With it, sending twice does it once.")
    ] = None
    sure: Annotated[bool, Field(description="Yes, to the question that came back.")] = False
    version: Annotated[
        Count | None,
        Field(description="The event's, as last seen. Overwriting a later change is questioned."),
    ] = None

    def decide(self, held: TournamentSnapshot) -> Action:
        raise NotImplementedError

    def notes(self) -> list[str]:
        """Return what the sender should be told once it is done."""
        return []

    def given(self, *apart_from: str) -> dict[str, Any]:
        """Only what was sent, so that two people can change different things at once."""
        names = self.model_fields_set - {"action", "request_id", "sure", "version", *apart_from}
        values = {name: getattr(self, name) for name in sorted(names)}
        return {name: tuple(x) if isinstance(x, list) else x for name, x in values.items()}
