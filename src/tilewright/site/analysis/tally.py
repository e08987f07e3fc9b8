"""What each side lost in a reviewed game, which is all that the library's statistics read."""

from collections.abc import Iterable
from typing import get_args

from tilewright.reviews.models import UNCOUNTED_GRADES, FlagKind, Phase
from tilewright.site.analysis.graded import Graded, GradedTurn
from tilewright.site.core.schemas import View

_WORD_FAULTS: tuple[FlagKind, ...] = ("missed-bingo", "phony", "missed-challenge")


class Totals(View):
    """A turn that is not settled, or has a partial rack, is not counted."""

    turns: int = 0
    equity_loss: float = 0
    win_loss: float = 0
    errors: int = 0  # mistakes and blunders
    missed_bingos: int = 0
    phonies: int = 0
    phonies_let_by: int = 0


class Fault(View):
    turn: int
    kind: FlagKind
    text: str


class Tally(View):
    phases: dict[Phase, Totals]
    faults: list[Fault]
    conditional: bool = False  # the word list may not be the game's, so nothing is counted


def tally_of(graded: Graded, seat: int) -> Tally:
    return Tally(
        conditional=bool(graded.doubt),
        phases={
            phase: _totals([turn for turn in graded.turns if turn.phase == phase], seat)
            for phase in get_args(Phase)
        },
        faults=[
            Fault(turn=turn.turn, kind=flag.kind, text=flag.text)
            for turn in graded.turns
            for flag in turn.flags
            if flag.seat == seat and flag.kind in _WORD_FAULTS
        ],
    )


def added(parts: Iterable[Totals]) -> Totals:
    listed = list(parts)
    return Totals(**{name: sum(getattr(x, name) for x in listed) for name in Totals.model_fields})


def _totals(turns: list[GradedTurn], seat: int) -> Totals:
    own = [
        x
        for x in turns
        if x.seat == seat and x.grade not in UNCOUNTED_GRADES and not x.partial_rack
    ]
    flags = [flag.kind for turn in turns for flag in turn.flags if flag.seat == seat]
    return Totals(
        turns=len(own),
        equity_loss=sum(turn.equity_loss for turn in own),
        win_loss=sum(turn.win_loss for turn in own),
        errors=sum(turn.grade in ("mistake", "blunder") for turn in own),
        missed_bingos=flags.count("missed-bingo"),
        phonies=flags.count("phony"),
        phonies_let_by=flags.count("missed-challenge"),
    )
