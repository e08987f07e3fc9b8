"""What the engine finds, in one shape whichever search found it."""

from typing import Annotated, Literal

from pydantic import Field

from tilewright.game.board import Board
from tilewright.game.moves import Move
from tilewright.site.core.schemas import View
from tilewright.site.play.game_parts import Placed, placed_by

SearchKind = Literal["simulation", "pre-endgame", "endgame"]


class Step(View):
    move: str
    text: str
    placed: Placed
    score: int


class Choice(Step):
    leave: str
    equity: Annotated[float, Field(description="In an endgame, the spread gained by the end.")]
    win: Annotated[float | None, Field(description="From 0 to 1.")] = None
    interval: Annotated[tuple[float, float] | None, Field(description="95%, of `win`.")] = None
    iterations: int | None = None
    proven: bool = False
    phony: bool = False
    line: Annotated[list[Step], Field(description="What follows it in an endgame.")] = []  # noqa: RUF012


class Moves(View):
    moves: list[Choice]
    total: int


class Found(View):
    kind: SearchKind
    done: bool
    seconds: float
    summary: str
    moves: list[Choice]


def step_of(board: Board, move: Move, score: int) -> Step:
    return Step(move=str(move), text=board.describe(move), placed=placed_by(move), score=score)


def choice_of(board: Board, move: Move, score: int, **more: object) -> Choice:
    return Choice.model_validate(vars(step_of(board, move, score)) | more)
