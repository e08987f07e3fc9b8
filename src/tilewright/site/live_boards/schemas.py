"""The API's requests and responses for live boards."""

from typing import Annotated, Literal

from pydantic import Field

from tilewright.game.rule_sets import DEFAULT_RULES
from tilewright.site.analysis.schemas import CandidateView
from tilewright.site.core.schemas import Label, RequestModel, View
from tilewright.site.library.schemas import MAX_SHEET_ROWS, Note, ScoreSheetEntry
from tilewright.site.play.schemas import BoardTiles, PlacedTiles, RulesView, ScoreLineView

MAX_DELAY = 3600  # seconds
LiveRole = Literal["viewer", "commentator", "annotator"]
LiveState = Literal["waiting", "playing", "over"]
Picture = Annotated[str, Field(description="A file under /events/EVENT/, or '' if there is none.")]


class LiveSettings(RequestModel):
    delay: int = Field(
        default=0,
        ge=0,
        le=MAX_DELAY,
        description="Seconds before the public sees a move, with its racks. With 0, moves are "
        "seen at once, and racks only when the game is over.",
    )
    rule_set: Label = Field(default=DEFAULT_RULES, description="It decides how a game ends.")


class LiveSetup(View):
    """The settings of an event's live boards, and the keys of the director's two links."""

    delay: int
    rule_set: str
    annotator_key: str
    commentator_key: str


class LiveGameSummary(View):
    id: str = Field(description="The round and the two players' ids, such as 5-3-12.")
    round: int
    round_name: str
    division: str
    board: int
    players: list[int]
    names: list[str]
    state: LiveState
    result: list[int] | None = Field(description="The live board's final scores, once it is over.")
    entered: list[int] = Field(description="The scores that the desk has entered, if any.")


class LiveEventView(View):
    name: str
    role: LiveRole
    delay: int
    games: list[LiveGameSummary] = Field(description="The latest round comes first.")


class LivePlayer(View):
    """A player, with their record before this round."""

    id: int
    name: str
    rating: int
    wins: float
    losses: float
    spread: int
    photo: Picture


class LiveSeatView(LivePlayer):
    score: int
    rack: list[str] | None = Field(description="The tiles that are known. Null while it is hidden.")
    win: float | None = Field(description="The chance of winning. Null if hidden or not known.")


class LiveWordView(View):
    word: str
    definition: str = Field(description="It is '' unless the word list has definitions.")
    phony: bool | None = Field(description="Null while racks are hidden, or without the list.")


class LivePlayView(View):
    seat: int
    text: str
    points: int
    placed: PlacedTiles
    words: list[LiveWordView] = Field(description="The main word comes first.")


class LiveAdvice(View):
    """What the engine makes of a position, for the player on turn."""

    win: float | None = None
    moves: list[CandidateView] = Field(default=[])
    last_moves: list[CandidateView] = Field(default=[], description="Those of the turn before.")


class LiveBoardView(View):
    """A live board, as one audience sees it. The player who went first comes first."""

    id: str
    event: str = Field(description="The event's name.")
    logo: Picture
    round: int
    round_name: str
    division: str = Field(description="It is '' if the event has only one.")
    board_number: int
    state: LiveState
    delay: int = Field(description="How many seconds this view is behind the game.")
    shows_racks: bool
    version: int | None = Field(description="The score sheet's version. Null for the public.")
    word_list: str
    analysed_with: str = Field(description="The engine's list, if the site lacks the game's own.")
    rules: RulesView
    players: list[LiveSeatView]
    on_turn: int | None
    board: BoardTiles
    sheet: list[ScoreLineView]
    last_play: LivePlayView | None
    unseen: list[str] = Field(description="The tiles that the player on turn cannot see, if shown.")
    bag: int
    best_moves: list[CandidateView] = Field(description="Empty unless the whole rack is shown.")
    last_best_moves: list[CandidateView] = Field(description="The same for the last turn taken.")
    cgp: str = Field(description="The position, with the rack of the player on turn if shown.")


class LiveStandingView(LivePlayer):
    """A line of the standings, with the player's record as it is now."""

    rank: int


class LiveStandings(View):
    division: str
    round: int = Field(description="The last round that has a result.")
    standings: list[LiveStandingView]


class LiveRow(ScoreSheetEntry):
    note: Note = Field(default="", max_length=2000)


class LiveSheetUpdate(RequestModel):
    version: int = Field(ge=0, description="The version that you changed. A new board's is 0.")
    first: int = Field(description="The id of the player who went first.")
    rows: list[LiveRow] = Field(max_length=MAX_SHEET_ROWS)


class LiveSheetView(View):
    game: LiveGameSummary
    version: int
    first: int
    rows: list[LiveRow]


class LiveEnding(RequestModel):
    version: int = Field(description="The version of the score sheet that you have checked.")
    is_over: bool = Field(default=True, description="False reopens a game, and hides its racks.")
