"""What each side lost in a reviewed game, which is all that the library's statistics read."""

from collections.abc import Iterable
from typing import get_args

from tilewright.reviews.models import UNCOUNTED_GRADES, FlagKind, Phase
from tilewright.site.analysis.review_task import GradedGameView, GradedTurnView
from tilewright.site.core.schemas import View

_WORD_FAULTS: tuple[FlagKind, ...] = ("missed-bingo", "phony", "missed-challenge")


class LossTotals(View):
    """A turn that is not settled, or has a partial rack, is not counted."""

    turns: int = 0
    equity_loss: float = 0
    win_loss: float = 0
    errors: int = 0  # mistakes and blunders
    missed_bingos: int = 0
    phonies: int = 0
    phonies_let_by: int = 0


class WordMistake(View):
    turn: int
    kind: FlagKind
    text: str


class PlayerTally(View):
    phases: dict[Phase, LossTotals]
    faults: list[WordMistake]
    conditional: bool = False  # the word list may not be the game's, so nothing is counted


def tally_player(graded: GradedGameView, seat: int) -> PlayerTally:
    return PlayerTally(
        conditional=bool(graded.doubt),
        phases={
            phase: _totals([turn for turn in graded.turns if turn.phase == phase], seat)
            for phase in get_args(Phase)
        },
        faults=[
            WordMistake(turn=turn.turn, kind=flag.kind, text=flag.text)
            for turn in graded.turns
            for flag in turn.flags
            if flag.seat == seat and flag.kind in _WORD_FAULTS
        ],
    )


def sum_totals(parts: Iterable[LossTotals]) -> LossTotals:
    listed = list(parts)
    return LossTotals(
        **{name: sum(getattr(x, name) for x in listed) for name in LossTotals.model_fields}
    )


def _totals(turns: list[GradedTurnView], seat: int) -> LossTotals:
    own = [
        x
        for x in turns
        if x.seat == seat and x.grade not in UNCOUNTED_GRADES and not x.partial_rack
    ]
    flags = [flag.kind for turn in turns for flag in turn.flags if flag.seat == seat]
    return LossTotals(
        turns=len(own),
        equity_loss=sum(turn.equity_loss for turn in own),
        win_loss=sum(turn.win_loss for turn in own),
        errors=sum(turn.grade in ("mistake", "blunder") for turn in own),
        missed_bingos=flags.count("missed-bingo"),
        phonies=flags.count("phony"),
        phonies_let_by=flags.count("missed-challenge"),
    )
