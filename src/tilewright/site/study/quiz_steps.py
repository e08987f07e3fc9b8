"""Answering a quiz. Each step names its question by number, so that sending it twice is harmless,
and is stored before it is answered."""

import time
from collections.abc import Callable, Sequence

from sqlalchemy import Connection, delete, insert

from tilewright.errors import InputError
from tilewright.site.core.errors import ConflictError
from tilewright.site.study import cards, quizzes, tables
from tilewright.site.study.quiz_schemas import CurrentQuestion, QuizPlan, QuizScore, QuizView
from tilewright.site.study.quiz_view import puzzle_lexicon, quiz_view
from tilewright.site.study.student import Student
from tilewright.study import puzzles
from tilewright.study.guesses import GuessMarker, GuessReply, mark_guesses
from tilewright.study.questions import can_be_asked
from tilewright.study.scheduling import CardState, Verdict, count_answer, reschedule
from tilewright.study.words import Words

MAX_WRONG_GUESSES = 1000  # for one question
_Change = Callable[[Words, QuizPlan, CurrentQuestion], tuple[Verdict | None, Sequence[GuessReply]]]


def submit_guess(student: Student, quiz: str, number: int, typed: str) -> QuizView:
    def change(
        words: Words, plan: QuizPlan, asking: CurrentQuestion
    ) -> tuple[Verdict | None, list[GuessReply]]:
        marker = GuessMarker(asking.answers, asking.found, asking.wrong)
        if asking.kind == "puzzles":
            choices = asking.lesson.choices if asking.lesson else []
            puzzle = puzzles.Puzzle(asking.question, asking.answers, choices)
            replies = [
                puzzles.mark_puzzle_move(puzzle, typed, puzzle_lexicon(asking, words), marker)
            ]
        else:
            replies = mark_guesses(words._index, asking.kind, asking.question, typed, marker)
        if asking.revealed:
            late = ("right", "wrong")
            too_late = "the answers are showing, so this does not count"
            return None, [
                GuessReply(x.guess, "ignored", too_late) if x.outcome in late else x
                for x in replies
            ]
        if len(marker.wrong) > MAX_WRONG_GUESSES:
            raise InputError(f"a question takes at most {MAX_WRONG_GUESSES:,} wrong guesses")
        asking.found, asking.wrong = marker.found, marker.wrong
        has_one_answer = asking.kind in ("puzzles", "valid-or-phony")
        if asking.kind == "valid-or-phony" and asking.wrong:  # it is a miss, and nothing more
            asking.wrong = []
            return "missed", replies
        is_over = _all_found(asking) and (plan.tell_count or has_one_answer)
        return _verdict(asking) if is_over else None, replies

    return _apply_step(student, quiz, number, change)


def reveal_answers(student: Student, quiz: str, number: int) -> QuizView:
    """Giving up, saying that there are no more, running out of time, or turning a flashcard."""

    def change(
        _: Words, plan: QuizPlan, asking: CurrentQuestion
    ) -> tuple[Verdict | None, list[GuessReply]]:
        was_revealed, asking.revealed = asking.revealed, True
        return None if was_revealed or plan.flashcards else _verdict(asking), []

    return _apply_step(student, quiz, number, change)


def set_verdict(student: Student, quiz: str, number: int, *, right: bool) -> QuizView:
    """A flashcard's verdict, or one in place of the quiz's own."""
    return _apply_step(student, quiz, number, lambda *_: ("right" if right else "missed", []))


def next_question(student: Student, quiz: str, number: int) -> QuizView:
    words = quizzes.words_for_quiz(student, quiz)
    with student.database.writing() as db:
        row = quizzes.get_quiz_row(db, student, quiz)
        if row.number == number and row.asking:
            asking = CurrentQuestion(**row.asking)
            if asking.verdict is None:
                raise ConflictError("answer this question first, or give it up")
            score = QuizScore(**row.score)._with_this(asking).model_dump()
            number, following = quizzes.find_next_question(db, student, words, row)
            row = quizzes.update_quiz(db, quiz, following, number=number, score=score)
        return quiz_view(db, words, row)


def _apply_step(student: Student, quiz: str, number: int, change: _Change) -> QuizView:
    words = quizzes.words_for_quiz(student, quiz)
    with student.database.writing() as db:
        row = quizzes.get_quiz_row(db, student, quiz)
        if row.number != number or row.asking is None:
            raise ConflictError("this quiz has moved on from that question")
        plan, asking = QuizPlan(**row.plan), CurrentQuestion(**row.asking)
        verdict, replies = change(words, plan, asking)
        if verdict and verdict != asking.verdict:
            asking.revealed, asking.verdict = True, verdict
            _update_card(db, student, plan, asking, is_scheduled=row.total is None)
            _log_answer(db, student.person, quiz, asking)
        return quiz_view(db, words, quizzes.update_quiz(db, quiz, asking), replies)


def _all_found(asking: CurrentQuestion) -> bool:
    return len(asking.found) >= (1 if asking.kind == "puzzles" else len(asking.answers))


def _verdict(asking: CurrentQuestion) -> Verdict:
    return "missed" if not _all_found(asking) else "shaky" if asking.wrong else "right"


def _update_card(
    db: Connection, student: Student, plan: QuizPlan, asking: CurrentQuestion, *, is_scheduled: bool
) -> None:
    """Knowing a card before it is due proves little, so that leaves its schedule alone."""
    key, now, verdict = (asking.kind, asking.question), time.time(), asking.verdict or "missed"
    if asking.kind == "recall" or (plan.new_cards == "none" and not is_scheduled):
        return
    card = cards.find_cards(db, student.person, [key]).get(key)
    if asking.logged is None:
        asking.before = card.memory if card else None
    memory = asking.before or CardState()
    if memory.due is None:
        reschedules = verdict != "right" or plan.new_cards == "all"
    else:
        reschedules = verdict != "right" or memory.due <= now
    if not (reschedules or asking.before):
        own = tables.cards.c.person == student.person, tables.cards.c.kind == asking.kind
        db.execute(delete(tables.cards).where(*own, tables.cards.c.question == asking.question))
        asking.due = None
        return
    memory = count_answer(memory, verdict, len(asking.wrong), now)
    if reschedules:
        memory = reschedule(
            memory, verdict, now, student.settings.method, student.settings.retention
        )
    noted = [cards.Card(*key, memory, (card and card.lesson) or asking.lesson)]
    cards.save_cards(db, student.person, [] if card else noted, noted if card else [])
    asking.due = memory.due if can_be_asked(student.words._index, *key) else None


def _log_answer(db: Connection, person: int, quiz: str, asking: CurrentQuestion) -> None:
    db.execute(delete(tables.answers).where(tables.answers.c.id == (asking.logged or 0)))
    added = insert(tables.answers).values(
        person=person,
        quiz=quiz,
        kind=asking.kind,
        question=asking.question,
        verdict=asking.verdict,
        found=QuizScore()._with_this(asking).answers_found,
        missed=asking.missed,
        wrong=asking.wrong,
        made=time.time(),
    )
    asking.logged = db.execute(added.returning(tables.answers.c.id)).scalar_one()
