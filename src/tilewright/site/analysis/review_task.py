"""A review as it is stored and shown, and the task that makes one."""

from collections.abc import Sequence
from itertools import count
from typing import Annotated, Literal

from pydantic import Field

from tilewright.errors import InputError
from tilewright.game import events as ev
from tilewright.game.game import Game
from tilewright.reviews.effort import WORK_PER_SECOND, ReviewEffort
from tilewright.reviews.models import FlagKind, Phase, ReviewedTurn, ValuedMove
from tilewright.reviews.wording import verdict, word_list_note
from tilewright.site.analysis.review_inputs import review_inputs_key, with_installed_list
from tilewright.site.analysis.schemas import CandidateView, candidate_view
from tilewright.site.core.engine_pool.worker import TaskContext
from tilewright.site.core.schemas import View


class ReviewFlagView(View):
    kind: FlagKind
    seat: int
    text: str
    words: Annotated[list[str], Field(description="The missed bingo, or the phonies.")] = []  # noqa: RUF012


class GradedTurnView(View):
    turn: int
    seat: int
    phase: Phase
    grade: Literal["best", "good", "inaccuracy", "mistake", "blunder", "unsettled", "ungraded"]
    conditional: Annotated[
        bool, Field(description="Its figures hold only if the word list is the game's.")
    ] = False
    verdict: str
    flags: list[ReviewFlagView]
    win: Annotated[float | None, Field(description="The first player's chance after the move.")]
    win_loss: float
    equity_loss: float
    luck: float | None
    partial_rack: bool
    played: CandidateView | None
    best: CandidateView | None
    others: list[CandidateView]


class GradedGameView(View):
    about: str
    turns: list[GradedTurnView]
    doubt: Annotated[
        str, Field(description="Why the word list may not be the game's. Then no loss counts.")
    ] = ""


def review_game(
    started: ev.Started, events: Sequence[ev.Event], seconds: float, work: TaskContext
) -> tuple[GradedGameView, str]:
    """Return the review, and the key of its inputs."""
    from tilewright.reviews.grading import grade_game, pinned_engine
    from tilewright.reviews.lexicon_fit import check_lexicon_fit

    inputs = review_inputs_key(started)  # first, so that a change from here on outdates the result
    game, done = Game._from_events(with_installed_list(started), events), count(1)
    fit = check_lexicon_fit(work.engine._lexicon_for(game.position()), game, chosen=False)
    engine = pinned_engine(work.engine, game, fit)
    effort = ReviewEffort(work=WORK_PER_SECOND * seconds, threads=work.threads)
    review = grade_game(game, engine, fit, effort, work.stop, lambda _: work.report(next(done)))
    if all(turn.why_not for turn in review.turns):
        raise InputError(f"no turn could be graded: {review.turns[0].why_not}")
    turns = list(map(_turn, review.turns))
    return GradedGameView(about=word_list_note(review), turns=turns, doubt=review.doubt), inputs


def _turn(one: ReviewedTurn) -> GradedTurnView:
    def choice(valued: ValuedMove) -> CandidateView:
        values = {"leave": valued.leave, "win": valued.win, "equity": valued.equity}
        return candidate_view(one.turn.position.board, valued.move, valued.score, **values)

    win = one.played.win if one.played else None
    return GradedTurnView.model_validate(
        {
            "turn": one.number,
            "seat": one.turn.player,
            "phase": one.phase,
            "grade": one.grade,
            "conditional": one.conditional,
            "verdict": verdict(one),
            "flags": [
                ReviewFlagView(kind=x.kind, seat=x.player, text=x.text, words=list(x.words))
                for x in one.flags
            ],
            "win": 1 - win if win is not None and one.turn.player else win,
            "win_loss": one.win_loss,
            "equity_loss": one.equity_loss,
            "luck": one.luck,
            "partial_rack": one.partial_rack,
            "played": one.played and choice(one.played),
            "best": one.best and choice(one.best),
            "others": list(map(choice, one.others)),
        }
    )
