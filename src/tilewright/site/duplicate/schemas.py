"""The request and response models of duplicate."""

from typing import Literal

from pydantic import Field

from tilewright.site.core.schemas import Id, Label, RequestModel, View
from tilewright.site.play.schemas import BoardName, BoardTiles, PlacedTiles, RulesView

SessionKind = Literal["alone", "room", "daily"]


class DuplicateSessionCreate(RequestModel):
    """The settings of a new game. The daily contest ignores them, and has its own."""

    kind: SessionKind = "alone"
    seconds: int = Field(default=180, ge=10, le=600, description="The time for each round.")
    word_list: Label | None = None
    board: BoardName | None = None
    design: Id | None = None


class DuplicateStepRequest(RequestModel):
    """A player's action. `submit` replaces their earlier submission, unless that was `final`.
    `next` starts a room's game, or goes on to the next round."""

    action: Literal["join", "leave", "next", "submit"]
    round: int | None = Field(default=None, description="The round that this step is meant for.")
    move: str = Field(default="", max_length=400, description="8G CAT, or empty for no play.")
    final: bool = False


class DuplicatePlayView(View):
    move: str
    text: str
    placed: PlacedTiles
    points: int = Field(description="While the round is open, the score if its words are valid.")
    phonies: list[str]
    bonus: int


class ClosedRound(View):
    rack: list[str]
    top: DuplicatePlayView
    yours: DuplicatePlayView | None


class DuplicateStanding(View):
    rank: int
    name: str
    you: bool
    total: int
    behind: int = Field(description="How far this total is below the total of the top plays.")
    share: float = Field(description="This total as a fraction of the total of the top plays.")
    final: bool = False
    last: DuplicatePlayView | None = Field(default=None, description="In the last closed round.")


class DuplicateSessionBase(View):
    id: str
    kind: SessionKind
    day: str | None
    phase: Literal["waiting", "open", "shown", "over"]
    round: int
    seconds: int


class DuplicateSession(DuplicateSessionBase):
    """A game of duplicate as one viewer may see it."""

    revision: int
    ends_in: int | None = Field(description="Milliseconds until the next phase.")
    clock_runs: bool = Field(description="False while plays cannot be stored.")
    word_list: str
    rules: RulesView
    board: BoardTiles
    rack: list[str] = Field(description="Empty unless a round is open.")
    redrawn: bool
    bag: int
    host: bool
    entered: bool
    yours: DuplicatePlayView | None
    final: bool
    rounds: list[ClosedRound]
    top: int
    standings: list[DuplicateStanding]


class DuplicateSessionSummary(DuplicateSessionBase):
    host: str
    total: int | None  # the viewer's own


class DailyLeaderboard(View):
    day: str
    finished: int
    yours: str | None = Field(description="The id of your own game, if you have begun it.")
    standings: list[DuplicateStanding] = Field(description="The first hundred players, and you.")


class DuplicateLobbyView(View):
    rooms: list[DuplicateSessionSummary]
    yours: list[DuplicateSessionSummary]
    daily: DailyLeaderboard
