"""The API's requests and responses for positions, moves and searches."""

from typing import Annotated, Literal

from pydantic import Field

from tilewright.game.board import Board
from tilewright.game.moves import Move
from tilewright.site.core.schemas import Id, Label, RequestModel, View
from tilewright.site.play.schemas import BoardTiles, PlacedTiles, RulesView
from tilewright.site.play.score_sheet import placed_tiles

SearchKind = Literal["simulation", "pre-endgame", "endgame"]
MoveText = Annotated[str, Field(max_length=400)]


class PositionRef(RequestModel):
    """A position, given as a `turn` of a `game` or as a `cgp`. A `cgp` uses any `game`'s rules."""

    game: Id | None = None
    turn: int | None = Field(default=None, ge=1, le=100_000, description="Null means the end.")
    cgp: str | None = None
    rack: Label | None = Field(default=None, description="Replaces the rack of the player on turn.")
    word_list: Label | None = Field(default=None, description="Replaces the position's word list.")


class PositionView(View):
    """A position. Its racks and scores start with the player on turn."""

    cgp: str
    portable_cgp: str = Field(description="The CGP in a form that other programs can load.")
    cgp_notices: list[str] = Field(description="What other programs cannot read in the CGP.")
    board: BoardTiles
    racks: list[list[str]]
    scores: list[int]
    bag: int
    unseen: list[str]
    latest: list[tuple[int, int]] = Field(description="The squares of the last play.")


class PositionDetails(View):
    position: PositionView
    rules: RulesView
    word_list: str
    stands_in_for: str = Field(description="The list that the position names, if it is missing.")


class MoveView(View):
    move: str
    text: str
    placed: PlacedTiles
    score: int


class CandidateView(MoveView):
    """A move with the engine's valuation, in the same shape for every kind of search."""

    leave: str
    equity: float = Field(description="In an endgame, this is the spread gained by the end.")
    win: float | None = Field(default=None, description="The chance of winning, from 0 to 1.")
    interval: tuple[float, float] | None = Field(default=None, description="95% bounds on `win`.")
    iterations: int | None = None
    proven: bool = False
    phony: bool = False
    line: list[MoveView] = Field(default=[], description="The moves that follow in an endgame.")


class TryMoveRequest(RequestModel):
    at: PositionRef
    move: MoveText


class TryMoveResult(View):
    step: MoveView
    not_in_list: list[str]
    position: PositionView


class MoveListRequest(RequestModel):
    at: PositionRef
    sort: Literal["equity", "score", "win"] = "equity"
    offset: int = Field(default=0, ge=0, le=10_000_000)
    count: int = Field(default=50, ge=1, le=1000)


class MoveList(View):
    moves: list[CandidateView]
    total: int
    evaluator: Literal["network", "win-model"] | None = Field(
        default=None, description="What gave the win chances, if the moves are sorted by them."
    )


class EngineSearchRequest(RequestModel):
    at: PositionRef
    kind: SearchKind | None = Field(default=None, description="Null chooses by the bag's size.")
    seconds: float = Field(default=5, ge=0.1, le=120)
    add: list[MoveText] = Field(default=[], max_length=20, description="Your own candidates.")
    repeatable: bool = Field(
        default=False, description="Search as a review does: for a fixed amount of work, not time."
    )


class EngineSearchResult(View):
    kind: SearchKind
    done: bool
    seconds: float
    summary: str
    moves: list[CandidateView]


def move_view(board: Board, move: Move, score: int) -> MoveView:
    return MoveView(
        move=str(move), text=board.describe(move), placed=placed_tiles(move), score=score
    )


def candidate_view(board: Board, move: Move, score: int, **values: object) -> CandidateView:
    return CandidateView.model_validate(vars(move_view(board, move, score)) | values)
