"""Decides when to ask a card again, by FSRS or by Zyzzyva's cardbox (Leitner) method.

Every answer updates the state of both methods, so a player can switch between them.
"""

import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Literal

import fsrs

from tilewright.study.card_state import CardState

Verdict = Literal["right", "shaky", "missed"]  # shaky means right, but after a wrong guess
SchedulingMethod = Literal["fsrs", "cardbox"]
DAY = 86_400
# Zyzzyva's interval for each box, and the most days by which it is varied at random.
BOX_DAYS = (1, 4, 7, 12, 20, 30, 60, 90, 150, 270, 480)
BOX_SPREADS = (0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50)
_RATINGS = {"right": fsrs.Rating.Good, "shaky": fsrs.Rating.Hard, "missed": fsrs.Rating.Again}
_LEARNING_STEPS = (timedelta(minutes=10),)
_MAX_INTERVAL_DAYS = 3650


def reschedule(
    state: CardState, verdict: Verdict, now: float, method: SchedulingMethod, retention: float
) -> CardState:
    """Reschedule a card. "Shaky" (right after a wrong guess) is Hard in FSRS, and keeps its box."""
    now = max(now, state.last_asked or now)  # the clock may have been put back
    card, _ = _scheduler(retention).review_card(
        _fsrs_card(state), _RATINGS[verdict], datetime.fromtimestamp(now, UTC)
    )
    box = {"right": state.box + 1, "shaky": state.box, "missed": 0}[verdict]
    return replace(
        state,
        due=card.due.timestamp() if method == "fsrs" else now + _box_interval(box) * DAY,
        box=box,
        stability=card.stability,
        difficulty=card.difficulty,
        phase=card.state.value,
        last_asked=now,
    )


def count_answer(state: CardState, verdict: Verdict, wrong_guesses: int, now: float) -> CardState:
    """Return the card's state with the answer added to its counts and its streak."""
    known = verdict != "missed"
    return replace(
        state,
        right=state.right + known,
        missed=state.missed + (not known),
        wrong_guesses=state.wrong_guesses + wrong_guesses,
        streak=max(state.streak, 0) + 1 if known else min(state.streak, 0) - 1,
        last_right=now if known else state.last_right,
    )


def estimate_fsrs_state(state: CardState, now: float) -> CardState:
    """Estimate the FSRS fields of a card that was imported from a cardbox.

    FSRS's stability is the interval at which recall is 90%, so the box's interval is used for it.
    """
    times_asked = state.right + state.missed
    if not (times_asked or state.box):
        return state
    days = BOX_DAYS[min(state.box, len(BOX_DAYS) - 1)]
    last = state.last_right if state.streak > 0 else None
    if last is None:
        last = state.last_right if state.due is None else state.due - days * DAY
    return replace(
        state,
        stability=float(days),
        difficulty=1 + 9 * (state.missed + 1) / (times_asked + 4),
        phase=(fsrs.State.Review if state.box else fsrs.State.Relearning).value,
        last_asked=max(min(last or now, now), 0),
    )


def _box_interval(box: int) -> float:
    """Return the days until a card in this box is due, less a few hours so it is ready that day."""
    box = min(box, len(BOX_DAYS) - 1)
    spread = random.randint(-BOX_SPREADS[box], BOX_SPREADS[box])
    return BOX_DAYS[box] + spread - random.uniform(0.25, 0.35)


def _fsrs_card(state: CardState) -> fsrs.Card:
    known = state.stability is not None and state.difficulty is not None
    phase = fsrs.State(state.phase) if known else fsrs.State.Learning
    last = None if state.last_asked is None else datetime.fromtimestamp(state.last_asked, UTC)
    step = None if phase == fsrs.State.Review else 0  # there is only one learning step
    return fsrs.Card(0, phase, step, state.stability, state.difficulty, last_review=last)


@lru_cache(maxsize=32)
def _scheduler(retention: float) -> fsrs.Scheduler:
    return fsrs.Scheduler(
        desired_retention=retention,
        learning_steps=_LEARNING_STEPS,
        relearning_steps=_LEARNING_STEPS,
        maximum_interval=_MAX_INTERVAL_DAYS,
    )
