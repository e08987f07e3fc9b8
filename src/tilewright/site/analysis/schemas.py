"""The API's requests and responses for positions, moves and searches."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from tilewright.game.board import Board
from tilewright.game.moves import Move
from tilewright.site.core.schemas import Id, Label, RequestModel, View
from tilewright.site.play.schemas import BoardTiles, PlacedTiles, RulesView
from tilewright.site.play.score_sheet import placed_tiles

SearchKind = Literal["simulation", "pre-endgame", "endgame"]
MoveText = Annotated[str, Field(max_length=400)]
Threats = Annotated[
    dict[str, float], Field(description="The chance that the reply covers a square, such as H15.")
]
_MIN_THREAT = 0.02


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
    missing_language: str = Field(description="That of the tiles, if the site has no list in it.")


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
    reply_score: float | None = Field(default=None, description="The opponent's mean reply.")
    reply_bingo: float | None = Field(default=None, description="The chance that it is a bingo.")
    threats: Threats = Field(default={})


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


class OpponentSettings(RequestModel):
    """What the engine assumes about the opponent's rack."""

    infer: bool = Field(default=True, description="Infer their leave from their last move.")
    known: Label = Field(default="", description="Tiles that they are known to hold.")


class SearchSettings(OpponentSettings):
    kind: SearchKind | None = Field(default=None, description="Null chooses by the bag's size.")
    candidates: int | None = Field(default=None, ge=1, le=100, description="Null suits the search.")
    plies: int | None = Field(default=None, ge=1, le=100, description="Of a simulation.")


class EngineSearchRequest(SearchSettings):
    at: PositionRef
    seconds: float = Field(default=5, ge=0.1, le=120)
    add: list[MoveText] = Field(default=[], max_length=20, description="Your own candidates.")
    repeatable: bool = Field(
        default=False,
        description="Search as a review does: for a fixed amount of work, with its own settings.",
    )
    keep: bool = Field(default=False, description="Store the result, even if it is stopped early.")
    resume: bool = Field(
        default=False, description="Add to your stored simulation, if it had the same settings."
    )

    @property
    def settings(self) -> SearchSettings:
        return SearchSettings(**self.model_dump(include={*SearchSettings.model_fields}))


class EngineSearchResult(View):
    kind: SearchKind
    done: bool
    seconds: float
    summary: str
    moves: list[CandidateView]
    settled: bool = Field(default=False, description="A simulation has found a clear leader.")


class StoredSearch(View):
    """Your last search of a position. It is stored as JSON."""

    settings: SearchSettings
    result: EngineSearchResult
    outdated: bool = Field(description="It used another word list, engine or set of rules.")


def notable_threats(threats: Mapping[str, float]) -> dict[str, float]:
    return {square: round(chance, 2) for square, chance in threats.items() if chance >= _MIN_THREAT}


def move_view(board: Board, move: Move, score: int) -> MoveView:
    return MoveView(
        move=str(move), text=board.describe(move), placed=placed_tiles(move), score=score
    )


def candidate_view(board: Board, move: Move, score: int, **values: object) -> CandidateView:
    return CandidateView.model_validate(vars(move_view(board, move, score)) | values)
