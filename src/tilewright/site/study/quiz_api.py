"""The API for starting and answering quizzes."""

from typing import Annotated

from fastapi import Path

from tilewright.site.core.web.routing import api_router
from tilewright.site.study import quiz_steps, quizzes
from tilewright.site.study.dependencies import BulkRunner, QuickRunner
from tilewright.site.study.quiz_schemas import (
    QuizGuessRequest,
    QuizMarkRequest,
    QuizPlan,
    QuizStepRequest,
    QuizSummary,
    QuizView,
)

router = api_router("Study", "/study")
QuizId = Annotated[str, Path(max_length=40)]


@router.get("/quizzes")
async def list_quizzes(run: QuickRunner) -> list[QuizSummary]:
    """List your quizzes, the most recently used first."""
    return await run(quizzes.list_quizzes)


@router.post("/quizzes", status_code=201)
async def start_quiz(body: QuizPlan, run: BulkRunner) -> QuizView:
    """Start a quiz, and get its first question."""
    return await run(quizzes.start_quiz, body)


@router.get("/quizzes/{quiz}")
async def get_quiz(quiz: QuizId, run: QuickRunner) -> QuizView:
    """Get a quiz's score and current question."""
    return await run(quizzes.get_quiz, quiz)


@router.delete("/quizzes/{quiz}", status_code=204)
async def delete_quiz(quiz: QuizId, run: QuickRunner) -> None:
    """Delete a quiz. The answers that you gave in it stay in your history."""
    await run(quizzes.delete_quiz, quiz)


@router.post("/quizzes/{quiz}/guess")
async def submit_quiz_guess(quiz: QuizId, body: QuizGuessRequest, run: QuickRunner) -> QuizView:
    """Submit one or more answers to the current question, or a move for a puzzle."""
    return await run(quiz_steps.submit_guess, quiz, body.number, body.text)


@router.post("/quizzes/{quiz}/reveal")
async def reveal_quiz_answers(quiz: QuizId, body: QuizStepRequest, run: QuickRunner) -> QuizView:
    """Reveal the answers: to give up, to say that there are no more, or to turn a flashcard."""
    return await run(quiz_steps.reveal_answers, quiz, body.number)


@router.post("/quizzes/{quiz}/mark")
async def set_quiz_verdict(quiz: QuizId, body: QuizMarkRequest, run: QuickRunner) -> QuizView:
    """Say whether you knew a flashcard, or overrule the verdict on the current question."""
    return await run(quiz_steps.set_verdict, quiz, body.number, right=body.right)


@router.post("/quizzes/{quiz}/next")
async def next_quiz_question(quiz: QuizId, body: QuizStepRequest, run: QuickRunner) -> QuizView:
    """Move on from a question that has its verdict. Sending this twice moves on only once."""
    return await run(quiz_steps.next_question, quiz, body.number)
