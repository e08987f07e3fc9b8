"""What the engine finds, in one shape whichever search found it."""

from typing import Annotated, Literal

from pydantic import Field

from tilewright.game.board import Board
from tilewright.game.moves import Move
from tilewright.site.core.schemas import View
from tilewright.site.play.schemas import PlacedTiles
from tilewright.site.play.score_sheet import placed_tiles

SearchKind = Literal["simulation", "pre-endgame", "endgame"]


class MoveView(View):
    move: str
    text: str
    placed: PlacedTiles
    score: int


class CandidateView(MoveView):
    leave: str
    equity: Annotated[float, Field(description="In an endgame, the spread gained by the end.")]
    win: Annotated[float | None, Field(description="From 0 to 1.")] = None
    interval: Annotated[tuple[float, float] | None, Field(description="95%, of `win`.")] = None
    iterations: int | None = None
    proven: bool = False
    phony: bool = False
    line: Annotated[list[MoveView], Field(description="What follows it in an endgame.")] = []  # noqa: RUF012


class MoveList(View):
    moves: list[CandidateView]
    total: int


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


def candidate_view(board: Board, move: Move, score: int, **more: object) -> CandidateView:
    return CandidateView.model_validate(vars(move_view(board, move, score)) | more)
