"""When to ask a card again. Both methods follow every answer, so a player can change between."""

import random
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Literal

import fsrs

Verdict = Literal["right", "shaky", "missed"]  # shaky is right, but after a wrong guess
SchedulingMethod = Literal["fsrs", "cardbox"]
DAY = 86_400
BOX_DAYS = (1, 4, 7, 12, 20, 30, 60, 90, 150, 270, 480)
BOX_SPREADS = (0, 1, 2, 3, 5, 7, 10, 15, 20, 30, 50)
_RATINGS = {"right": fsrs.Rating.Good, "shaky": fsrs.Rating.Hard, "missed": fsrs.Rating.Again}
_LEARNING_STEPS = (timedelta(minutes=10),)
_MAX_INTERVAL_DAYS = 3650  # days


@dataclass(frozen=True)
class CardState:
    """A card's history and schedule. Moments are seconds since 1970."""

    due: float | None = None  # none while it is out of the schedule
    box: int = 0
    stability: float | None = None
    difficulty: float | None = None
    phase: int = fsrs.State.Learning.value
    last_asked: float | None = None
    last_right: float | None = None
    right: int = 0
    missed: int = 0
    wrong_guesses: int = 0
    streak: int = 0  # below zero for misses in a row


def reschedule(
    memory: CardState, verdict: Verdict, now: float, method: SchedulingMethod, retention: float
) -> CardState:
    """A shaky answer is a hard one to FSRS, and stays in its box."""
    now = max(now, memory.last_asked or now)  # the clock may have been put back
    card, _ = _scheduler(retention).review_card(
        _fsrs_card(memory), _RATINGS[verdict], datetime.fromtimestamp(now, UTC)
    )
    box = {"right": memory.box + 1, "shaky": memory.box, "missed": 0}[verdict]
    return replace(
        memory,
        due=card.due.timestamp() if method == "fsrs" else now + _box_interval(box) * DAY,
        box=box,
        stability=card.stability,
        difficulty=card.difficulty,
        phase=card.state.value,
        last_asked=now,
    )


def count_answer(memory: CardState, verdict: Verdict, wrong_guesses: int, now: float) -> CardState:
    known = verdict != "missed"
    return replace(
        memory,
        right=memory.right + known,
        missed=memory.missed + (not known),
        wrong_guesses=memory.wrong_guesses + wrong_guesses,
        streak=max(memory.streak, 0) + 1 if known else min(memory.streak, 0) - 1,
        last_right=now if known else memory.last_right,
    )


def estimate_fsrs_state(memory: CardState, now: float) -> CardState:
    """What FSRS would have made of a card from a cardbox. Its stability is the wait at which
    nine in ten are recalled, which is what a box's days are taken to be."""
    asked = memory.right + memory.missed
    if not (asked or memory.box):
        return memory
    days = BOX_DAYS[min(memory.box, len(BOX_DAYS) - 1)]
    last = memory.last_right if memory.streak > 0 else None
    if last is None:
        last = memory.last_right if memory.due is None else memory.due - days * DAY
    return replace(
        memory,
        stability=float(days),
        difficulty=1 + 9 * (memory.missed + 1) / (asked + 4),
        phase=(fsrs.State.Review if memory.box else fsrs.State.Relearning).value,
        last_asked=max(min(last or now, now), 0),
    )


def _box_interval(box: int) -> float:
    """In days, less a few hours, so that tomorrow's cards are ready at today's time of study."""
    box = min(box, len(BOX_DAYS) - 1)
    spread = random.randint(-BOX_SPREADS[box], BOX_SPREADS[box])
    return BOX_DAYS[box] + spread - random.uniform(0.25, 0.35)


def _fsrs_card(memory: CardState) -> fsrs.Card:
    known = memory.stability is not None and memory.difficulty is not None
    state = fsrs.State(memory.phase) if known else fsrs.State.Learning
    last = None if memory.last_asked is None else datetime.fromtimestamp(memory.last_asked, UTC)
    step = None if state == fsrs.State.Review else 0  # there is only the one
    return fsrs.Card(0, state, step, memory.stability, memory.difficulty, last_review=last)


@lru_cache(maxsize=32)
def _scheduler(retention: float) -> fsrs.Scheduler:
    return fsrs.Scheduler(
        desired_retention=retention,
        learning_steps=_LEARNING_STEPS,
        relearning_steps=_LEARNING_STEPS,
        maximum_interval=_MAX_INTERVAL_DAYS,
    )
