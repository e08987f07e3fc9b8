"""The task that reviews a game in an engine process."""

from collections.abc import Sequence
from itertools import count
from typing import cast

from tilewright.errors import InputError
from tilewright.game import events as ev
from tilewright.game.game import Game
from tilewright.reviews.effort import WORK_PER_SECOND, ReviewEffort
from tilewright.reviews.models import ReviewedTurn, ValuedMove
from tilewright.reviews.wording import verdict, word_list_note
from tilewright.site.analysis.review_inputs import review_inputs_key, with_installed_list
from tilewright.site.analysis.review_schemas import (
    Grade,
    GradedGameView,
    GradedTurnView,
    ReviewFlagView,
)
from tilewright.site.analysis.schemas import CandidateView, candidate_view
from tilewright.site.core.engine_pool.worker import TaskContext


def review_game(
    started: ev.Started, events: Sequence[ev.Event], seconds: float, work: TaskContext
) -> tuple[GradedGameView, str]:
    """Grade every turn of a game. Return the review and the key of its inputs."""
    # These imports load the engine, which only an engine process needs.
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
    turns = list(map(_turn_view, review.turns))
    return GradedGameView(about=word_list_note(review), turns=turns, doubt=review.doubt), inputs


def _turn_view(reviewed: ReviewedTurn) -> GradedTurnView:
    def view(valued: ValuedMove) -> CandidateView:
        values = {"leave": valued.leave, "win": valued.win, "equity": valued.equity}
        return candidate_view(reviewed.turn.position.board, valued.move, valued.score, **values)

    win = reviewed.played.win if reviewed.played else None
    return GradedTurnView(
        turn=reviewed.number,
        seat=reviewed.turn.player,
        phase=reviewed.phase,
        grade=cast(Grade, reviewed.grade),
        conditional=reviewed.conditional,
        verdict=verdict(reviewed),
        flags=[
            ReviewFlagView(kind=flag.kind, seat=flag.player, text=flag.text, words=list(flag.words))
            for flag in reviewed.flags
        ],
        win=1 - win if win is not None and reviewed.turn.player else win,
        win_loss=reviewed.win_loss,
        equity_loss=reviewed.equity_loss,
        luck=reviewed.luck,
        partial_rack=reviewed.partial_rack,
        played=view(reviewed.played) if reviewed.played else None,
        best=view(reviewed.best) if reviewed.best else None,
        others=list(map(view, reviewed.others)),
    )
