"""Taking a quiz."""

from typing import Annotated

from fastapi import Path
from pydantic import Field

from tilewright.site.core.schemas import RequestModel
from tilewright.site.core.web.routing import api_router
from tilewright.site.core.web.thread_pools import SLOW_POOL, STUDY_POOL
from tilewright.site.study import quiz_steps, quizzes
from tilewright.site.study.api import Busy, Own
from tilewright.site.study.quiz_schemas import QuizPlan, QuizSummary, QuizView

router = api_router("Study", "/study")
QuizId = Annotated[str, Path(max_length=40)]


class QuizStep(RequestModel):
    number: Annotated[int, Field(ge=0, le=10**9, description="Of the question that you see.")]


class QuizGuess(QuizStep):
    text: Annotated[str, Field(max_length=4000)]


class QuizMark(QuizStep):
    right: bool


@router.get("/quizzes")
async def list_quizzes(own: Own) -> list[QuizSummary]:
    """Your quizzes, the latest used first."""
    return await STUDY_POOL.run(lambda: quizzes.list_quizzes(own()))


@router.post("/quizzes", status_code=201)
async def start_quiz(asked: QuizPlan, own: Busy) -> QuizView:
    """Start one, and get its first question."""
    return await SLOW_POOL.run(lambda: quizzes.start_quiz(own(), asked))


@router.get("/quizzes/{quiz}")
async def view_quiz(quiz: QuizId, own: Own) -> QuizView:
    """Where it stands."""
    return await STUDY_POOL.run(lambda: quizzes.get_quiz(own(), quiz))


@router.delete("/quizzes/{quiz}", status_code=204)
async def delete_quiz(quiz: QuizId, own: Own) -> None:
    """Delete it. Its answers are kept."""
    await STUDY_POOL.run(lambda: quizzes.delete_quiz(own(), quiz))


@router.post("/quizzes/{quiz}/guess")
async def guess_in_quiz(quiz: QuizId, asked: QuizGuess, own: Own) -> QuizView:
    """One answer or several; for a puzzle, a move."""
    return await STUDY_POOL.run(
        lambda: quiz_steps.submit_guess(own(), quiz, asked.number, asked.text)
    )


@router.post("/quizzes/{quiz}/reveal")
async def reveal_in_quiz(quiz: QuizId, asked: QuizStep, own: Own) -> QuizView:
    """Give up, say that there are no more, or turn a flashcard over."""
    return await STUDY_POOL.run(lambda: quiz_steps.reveal_answers(own(), quiz, asked.number))


@router.post("/quizzes/{quiz}/mark")
async def mark_in_quiz(quiz: QuizId, asked: QuizMark, own: Own) -> QuizView:
    """Mark a flashcard, or overrule the verdict on this question."""
    return await STUDY_POOL.run(
        lambda: quiz_steps.set_verdict(own(), quiz, asked.number, right=asked.right)
    )


@router.post("/quizzes/{quiz}/next")
async def next_in_quiz(quiz: QuizId, asked: QuizStep, own: Own) -> QuizView:
    """Go on from a question that has its verdict. Sent twice, it goes on once."""
    return await STUDY_POOL.run(lambda: quiz_steps.next_question(own(), quiz, asked.number))
