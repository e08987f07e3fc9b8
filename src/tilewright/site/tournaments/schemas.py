"""The requests and responses of the tournaments' API. The desk's commands are in `commands/`."""

import datetime
from typing import Annotated, Literal

from pydantic import Field

from tilewright.site.core.schemas import Label, RequestModel, View
from tilewright.site.core.sheet_schemas import SheetView
from tilewright.site.play.schemas import GameTerms
from tilewright.site.tournaments.record_models import view_fields
from tilewright.tournament import models
from tilewright.tournament.files import exporter
from tilewright.tournament.validation import MAX_PLAYERS

Number = Annotated[int, Field(ge=1, le=2**31 - 1)]
RoundNumber = Annotated[int, Field(ge=1, le=200)]
Points = Annotated[int, Field(ge=-2000, le=9999)]
Sure = Annotated[bool, Field(description="Confirms a change that came back as a question.")]
StaffRole = Literal["director", "assistant"]
SheetKind = Literal["roster", "ratings", "results"]
FileKind = Literal["event", SheetKind]
ExportKind = Literal[exporter.ExportFormat, "event"]


class EventCreate(RequestModel):
    name: Annotated[Label, Field(min_length=1)]
    date: datetime.date | None = None


class EventCreated(View):
    id: str
    warnings: list[str]


class EventListing(View):
    id: str
    name: str
    date: datetime.date | None
    role: Literal[StaffRole, "player"] | None
    archived: bool


class EventVersions(View):
    version: int  # the number of actions; the public pages change with it
    revision: int  # also counts other changes, such as results that players send
    attachments: int  # counts changes to the pictures and recorded games, which the pages also show


class EventView(EventVersions):
    id: str
    name: str
    date: str | None
    role: StaffRole | None
    player: int | None


class FilePreview(View):
    contents: str  # a sentence on what the file holds; empty if there is a problem
    sheet: SheetView


class EventSettingsView(view_fields(models.EventSettings, "tsh_lines")):  # type: ignore[misc]
    pass


class RoundPlanView(view_fields(models.RoundPlan)):  # type: ignore[misc]
    pass


class PrizeView(view_fields(models.Prize)):  # type: ignore[misc]
    pass


# The fields of a player that only files and rating lists use.
INTERNAL_FIELDS = ("tags", "listed_name", "listed_person")


class EventPlayerView(view_fields(models.EventPlayer, "division", *INTERNAL_FIELDS)):  # type: ignore[misc]
    number: int
    absences: list[str]
    away: int | None  # the first round that they will miss, counting from the current one


class DivisionView(view_fields(models.Division)):  # type: ignore[misc]
    schedule: list[RoundPlanView]
    prizes: list[PrizeView]
    prefix: str  # comes before a player's number on slips, as in B3; empty for an only division
    players: list[EventPlayerView]
    in_play: int  # the first round that is not complete
    on_show: int  # the round that the public pairings show
    next_to_pair: int
    last_paired: int
    missing: int  # how many results the round in play lacks
    over: bool


class DeskView(View):
    id: str
    version: int
    attachments: int  # counts changes to the pictures and to the list of live boards
    role: StaffRole
    listed: bool
    archived: bool
    settings: EventSettingsView
    divisions: list[DivisionView]


class ClaimView(View):
    """A result that one player has sent, and that does not count yet."""

    player: int
    scores: list[int]  # in the order of the game's players
    word: str


class EventGameView(view_fields(models.EventGame, "round", "instead_of")):  # type: ignore[misc]
    words: list[str]  # each player's high word
    forfeited: bool  # whether this forfeit replaced a paired game, which can be restored
    claims: list[ClaimView]
    table: str | None  # the id of the online game, which is live unless there are scores


class EventRoundView(View):
    round: int
    games: list[EventGameView]
    unpaired: list[int]


class PlayerRecordView(View):
    player: int
    name: str
    wins: float
    losses: float
    spread: int


class DeskActionResult(View):
    done: bool
    message: str  # what was done; or else a question, to be answered with `sure`
    number: int = 0  # the action's number, for undoing it; 0 if nothing needed changing
    is_undo: bool = False  # if so, undoing it is a redo
    records: list[PlayerRecordView] = []  # noqa: RUF012
    notes: list[str] = []  # noqa: RUF012


class HistoryEntry(View):
    number: int
    when: datetime.datetime
    who: str
    summary: str
    undone: bool
    undoes: int
    is_undo: bool  # if so, undoing it is a redo
    role: StaffRole | None  # the role that its author has at the desk now
    yours: bool


class VisibilityUpdate(RequestModel):
    listed: Annotated[bool | None, Field(description="Show it to all visitors.")] = None
    archived: Annotated[bool | None, Field(description="Put it away, closing its pages.")] = None
    sure: Annotated[bool, Field(description="Go ahead even if online games will end.")] = False


class ClubEntryRequest(RequestModel):
    members: Annotated[list[int], Field(max_length=MAX_PLAYERS)] = []  # noqa: RUF012
    division: int | None = None
    sure: Sure = False


class StaffInvite(RequestModel):
    role: StaffRole = "assistant"
    name: Annotated[Label, Field(min_length=1, description="Their name in the history.")]


class StaffMember(View):
    id: int
    role: StaffRole
    name: str
    code: str | None  # null once the invitation has been used
    you: bool
    saw_codes: bool  # if so, removing them replaces the players' codes


class PlayerCode(View):
    id: int
    player: int
    name: str
    code: str
    used: bool


class EventJoinRequest(RequestModel):
    code: Annotated[str, Field(max_length=40)]


class PlayerResultRequest(RequestModel):
    round: RoundNumber
    opponent: Annotated[Number | None, Field(description="Checked against the pairing.")] = None
    score: Points
    against: Points
    word: Annotated[Label, Field(description="Your high word, as QUIZZED 118; - deletes it.")] = ""
    sure: Sure = False


class CountedResult(View):
    round: int
    opponent: str
    score: int
    against: int


class PlayerGameView(PlayerRecordView):
    """A player's record, and their current game or else their last."""

    round: int
    word_list: str
    opponent: str | None
    game: EventGameView | None
    counted: CountedResult | None  # their latest result, or the one that they have just sent
    question: str = ""  # a question about the result just sent, to be answered with `sure`


class OnlineRoundRequest(RequestModel):
    division: Number
    round: RoundNumber
    terms: GameTerms = GameTerms()  # the round's word list is used unless the terms name one


class OnlineRoundStarted(View):
    games: int
    waiting: list[str]  # players whose games cannot start until they enter their codes
