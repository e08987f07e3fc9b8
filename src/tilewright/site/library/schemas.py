"""The API's requests and responses for the library, score sheets and game records."""

import datetime
from typing import Annotated

from pydantic import AfterValidator, Field

from tilewright.files.text import tidy
from tilewright.reviews.mistake_kinds import MistakeKind
from tilewright.site.analysis.review_schemas import (
    MAX_WAITING_REVIEWS,
    LossTotals,
    ReviewRequest,
    TurnMistake,
    WordMistake,
)
from tilewright.site.analysis.schemas import MoveText, MoveView, PositionView
from tilewright.site.core.schemas import Id, Label, RequestModel, View, clean_paragraphs
from tilewright.site.play.schemas import BoardName, GamePage, GameSummary, RulesView, ScoreLineView

MAX_SHEET_ROWS = 300
Points = Annotated[int, Field(ge=-100_000, le=100_000)]
Note = Annotated[str, Field(max_length=300_000), AfterValidator(clean_paragraphs)]


class LibraryFilter(RequestModel):
    search: Label = Field(default="", description="Players, events, dates, words played or notes.")
    event: Label | None = Field(default=None, description="'' finds the games that have no event.")


class LibraryPage(GamePage):
    events: list[str]
    waiting: int = Field(description="How many of your reviews are not yet done.")
    failed: list[str] = Field(
        description="Up to five games whose review has failed in the last hour."
    )


class BatchReviewRequest(LibraryFilter, ReviewRequest):
    pass


class ReviewsQueued(View):
    queued: int


class SetWordListRequest(RequestModel):
    games: list[Id] = Field(min_length=1, max_length=MAX_WAITING_REVIEWS)
    word_list: Annotated[Label, Field(min_length=1, description="A list that this site has.")]


class GameSaveResult(View):
    """The outcome of saving games. `game`, `new` and `warnings` are about the first of them."""

    game: GameSummary
    new: bool = Field(description="False if the library had the same game already.")
    warnings: list[str]
    games: int = Field(description="How many games the file held.")
    added: int = Field(description="How many of those games were new to the library.")
    notices: list[str] = Field(description="How the file was read, and what was left out.")
    encoding_in_doubt: bool = Field(default=False, description="`encoding` may need to be given.")
    every: list[GameSummary] = Field(default=[], description="Each game of the file, in order.")


class GameLabels(RequestModel):
    event: Label = ""
    round: Label = ""
    date: datetime.date | None = None


class ScoreSheetEntry(RequestModel):
    """One typed row of a score sheet. The server works out any field that is left out."""

    move: Annotated[MoveText, AfterValidator(tidy)] = ""
    rack: Label = ""
    score: Points | None = None
    total: Points | None = Field(default=None, description="Give it only if it was added wrongly.")
    seat: int | None = Field(default=None, ge=0, le=3)
    note: Note = ""


class ScoreSheetForm(GameLabels):
    players: list[Label] = Field(min_length=2, max_length=4)
    word_list: Label = Field(default="", description="The list need not be on this site.")
    rules: Label | None = Field(default=None, description="Null keeps a corrected game's rules.")
    board: BoardName | None = None
    notes: Note = ""
    rows: list[ScoreSheetEntry] = Field(max_length=MAX_SHEET_ROWS)
    version: int | None = Field(default=None, description="The version that is being corrected.")


class ScoreSheetRowView(View):
    seat: int
    line: int | None = Field(description="The row's index in `sheet`, if it has a line there.")
    warnings: list[str]
    choices: list[MoveView] = Field(description="The play with blanks that would give its score.")


class ScoreSheetProblem(View):
    row: int
    message: str
    choices: list[MoveView]


class ScoreSheetPreview(View):
    """How a score sheet was read. `problem` is the first ambiguous row, or an unreadable one."""

    rules: RulesView
    sheet: list[ScoreLineView]
    rows: list[ScoreSheetRowView]
    problem: ScoreSheetProblem | None
    warnings: list[str]
    on_turn: int
    over: bool


class TurnView(View):
    seat: int
    position: PositionView


class GameRecordView(View):
    about: GameSummary
    editable: bool
    rules: RulesView
    word_list: str = Field(description="The list that the game is analysed with.")
    title: str
    notes: list[str]
    warnings: list[str]
    sheet: list[ScoreLineView]
    turns: list[TurnView] = Field(description="The position before each turn, and after the last.")


class LossGroup(LossTotals):
    """The equity and win chance that a player lost in one event, one game phase, or overall."""

    name: str
    games: int


class GameWordMistake(WordMistake):
    game: str
    event: str
    round: str


class GameTurnMistake(TurnMistake):
    game: str
    opponent: str
    event: str
    date: str


class MistakeGroup(View):
    """What one kind of mistake has cost a player."""

    kind: MistakeKind
    count: int
    equity_loss: float
    win_loss: float
    trend: list[float] = Field(description="The points lost a game, in each of the `periods`.")
    worst: list[GameTurnMistake]


class InsightPeriod(View):
    """A run of games, from one date to another. A date is empty if it is not known."""

    games: int
    first: str
    last: str


class LibraryInsights(View):
    players: list[str] = Field(description="Everyone in these games, with the most games first.")
    player: str | None
    overall: LossGroup
    events: list[LossGroup]
    phases: list[LossGroup]
    faults: list[GameWordMistake]
    kinds: list[MistakeGroup] = Field(description="The one that cost most points first.")
    periods: list[InsightPeriod] = Field(description="The oldest first.")
    outdated: int = Field(description="Games left out until their reviews are redone.")
    conditional: int = Field(description="Games left out because their word list is in doubt.")
    without_word_list: list[str] = Field(description="Up to 200 of those, which name no list.")
