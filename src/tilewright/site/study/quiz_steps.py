"""Applies each step of a quiz: a guess, a reveal, a verdict, or moving to the next question.

A step names its question by number, so sending it twice is harmless. It is stored before the
player gets a reply.
"""

import time
from collections.abc import Callable, Sequence

from sqlalchemy import Connection, delete, insert

from tilewright.errors import InputError
from tilewright.site.core.errors import ConflictError
from tilewright.site.study import cards, quizzes, tables
from tilewright.site.study.quiz_schemas import CurrentQuestion, QuizPlan, QuizScore, QuizView
from tilewright.site.study.quiz_view import puzzle_lexicon, quiz_view
from tilewright.site.study.student import Student
from tilewright.study.card_state import CardState
from tilewright.study.guesses import GuessMarker, GuessReply, mark_guesses
from tilewright.study.puzzles import Puzzle, mark_puzzle_move
from tilewright.study.questions import can_be_asked
from tilewright.study.scheduling import Verdict, count_answer, reschedule
from tilewright.study.words import Words

MAX_WRONG_GUESSES = 1000  # for one question
_StepResult = tuple[Verdict | None, Sequence[GuessReply]]
_Step = Callable[[Words, QuizPlan, CurrentQuestion], _StepResult]


def submit_guess(student: Student, quiz: str, number: int, typed: str) -> QuizView:
    """Mark the typed answers, and give a verdict if they finish the question."""

    def step(words: Words, plan: QuizPlan, current: CurrentQuestion) -> _StepResult:
        marker = GuessMarker(current.answers, current.found, current.wrong)
        if current.kind == "puzzles":
            choices = current.lesson.choices if current.lesson else []
            puzzle = Puzzle(current.question, current.answers, choices)
            replies = [mark_puzzle_move(puzzle, typed, puzzle_lexicon(current, words), marker)]
        else:
            replies = mark_guesses(words._index, current.kind, current.question, typed, marker)
        if current.revealed:
            late = "the answers are showing, so this does not count"
            return None, [
                GuessReply(x.guess, "ignored", late) if x.outcome in ("right", "wrong") else x
                for x in replies
            ]
        if len(marker.wrong) > MAX_WRONG_GUESSES:
            raise InputError(f"a question takes at most {MAX_WRONG_GUESSES:,} wrong guesses")
        current.found, current.wrong = marker.found, marker.wrong
        if current.kind == "valid-or-phony" and current.wrong:  # counts as missed, not as shaky
            current.wrong = []
            return "missed", replies
        verdict, has_one_answer = _verdict(current), current.kind in ("puzzles", "valid-or-phony")
        is_over = verdict != "missed" and (plan.tell_count or has_one_answer)
        return verdict if is_over else None, replies

    return _apply_step(student, quiz, number, step)


def reveal_answers(student: Student, quiz: str, number: int) -> QuizView:
    """Show the answers, and grade the question on those found. The player grades a flashcard."""

    def step(_: Words, plan: QuizPlan, current: CurrentQuestion) -> _StepResult:
        was_revealed, current.revealed = current.revealed, True
        return None if was_revealed or plan.flashcards else _verdict(current), []

    return _apply_step(student, quiz, number, step)


def set_verdict(student: Student, quiz: str, number: int, *, right: bool) -> QuizView:
    """Record the player's own verdict on a flashcard, or let them overrule the quiz's verdict."""
    return _apply_step(student, quiz, number, lambda *_: ("right" if right else "missed", []))


def next_question(student: Student, quiz: str, number: int) -> QuizView:
    """Move on from question `number`, unless the quiz has already moved past it."""
    words = quizzes.words_for_quiz(student, quiz)
    with student.database.writing() as db:
        row = quizzes.get_quiz_row(db, student, quiz)
        if row.number == number and row.asking:
            current = CurrentQuestion(**row.asking)
            if current.verdict is None:
                raise ConflictError("answer this question first, or give it up")
            score = QuizScore(**row.score)._including(current).model_dump()
            number, following = quizzes.find_next_question(db, student, words, row)
            row = quizzes.update_quiz(db, quiz, following, number=number, score=score)
        return quiz_view(db, words, row)


def _apply_step(student: Student, quiz: str, number: int, step: _Step) -> QuizView:
    """Run a step on the current question, and record any new verdict, in one transaction."""
    words = quizzes.words_for_quiz(student, quiz)
    with student.database.writing() as db:
        row = quizzes.get_quiz_row(db, student, quiz)
        if row.number != number or row.asking is None:
            raise ConflictError("this quiz has moved on from that question")
        plan, current = QuizPlan(**row.plan), CurrentQuestion(**row.asking)
        verdict, replies = step(words, plan, current)
        if verdict and verdict != current.verdict:
            current.revealed, current.verdict = True, verdict
            if current.kind != "recall" and (plan.new_cards != "none" or row.total is None):
                _update_card(db, student, plan, current)
            _log_answer(db, student.person, quiz, current)
        return quiz_view(db, words, quizzes.update_quiz(db, quiz, current), replies)


def _verdict(current: CurrentQuestion) -> Verdict:
    """Grade the question as if it ended now: right, missed, or shaky (with a wrong guess)."""
    is_complete = len(current.found) >= len(current.required)
    return "missed" if not is_complete else "shaky" if current.wrong else "right"


def _update_card(
    db: Connection, student: Student, plan: QuizPlan, current: CurrentQuestion
) -> None:
    """Apply the verdict to the question's card, creating the card if the plan calls for one.

    A right answer before a card is due proves little, so it leaves the schedule alone. An
    overruled verdict is undone by starting again from `current.before`.
    """
    key, now, verdict = (current.kind, current.question), time.time(), current.verdict or "missed"
    card = cards.find_cards(db, student.person, [key]).get(key)
    if current.logged is None:
        current.before = card.state if card else None
    state, settings = current.before or CardState(), student.settings
    is_wanted = plan.new_cards == "all" if state.due is None else state.due <= now
    reschedules = verdict != "right" or is_wanted
    if not (reschedules or current.before):
        cards.delete_card(db, student.person, key)  # an overruled miss may have made one
        current.due = None
        return
    state = count_answer(state, verdict, len(current.wrong), now)
    if reschedules:
        state = reschedule(state, verdict, now, settings.method, settings.retention)
    save = cards.update_cards if card else cards.insert_cards
    save(db, student.person, [cards.Card(*key, state, (card and card.lesson) or current.lesson)])
    current.due = state.due if can_be_asked(student.words._index, *key) else None


def _log_answer(db: Connection, person: int, quiz: str, current: CurrentQuestion) -> None:
    """Add the verdict to the player's history, replacing any verdict that it overrules."""
    db.execute(delete(tables.answers).where(tables.answers.c.id == (current.logged or 0)))
    added = insert(tables.answers).values(
        person=person,
        quiz=quiz,
        kind=current.kind,
        question=current.question,
        verdict=current.verdict,
        found=QuizScore()._including(current).answers_found,
        missed=current.missed,
        wrong=current.wrong,
        made=time.time(),
    )
    current.logged = db.execute(added.returning(tables.answers.c.id)).scalar_one()
