"""Starting, listing and ending quizzes."""

import hashlib
import random
import time
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, insert, select, update

from tilewright.errors import InputError, MalformedError, NotFoundError, quoted
from tilewright.files.text import tidy
from tilewright.lexicon import registry
from tilewright.site.core.schemas import new_id
from tilewright.site.study import cards
from tilewright.site.study.quiz_schemas import CurrentQuestion, QuizPlan, QuizSummary, QuizView
from tilewright.site.study.quiz_view import card_kinds_asked, quiz_summary, quiz_view
from tilewright.site.study.student import Student
from tilewright.site.study.tables import answers, questions, quizzes
from tilewright.site.study.word_sources import check_source_size, load_questions, load_words
from tilewright.study.letters import codes_to_tiles
from tilewright.study.presets import PRESET_SEARCHES
from tilewright.study.questions import QUESTION_KINDS, QuestionKind, can_be_asked, find_answers
from tilewright.study.words import Words

MAX_UNFINISHED = 100
MAX_QUESTIONS = 50_000
_FINISHED_KEPT = 20


def start_quiz(student: Student, plan: QuizPlan) -> QuizView:
    """A quiz of due cards takes the place of the last one of its kind."""
    words = words_for_plan(student, plan)
    if plan.missed_in:
        return _retry_missed(student, plan)
    if not plan.name:
        if plan.kind == "recall":
            raise MalformedError("list recall needs a search or a saved list")
        title = "Due cards" if plan.kind is None else f"{QUESTION_KINDS[plan.kind][0]} that are due"
        return create_quiz(student, plan.model_copy(update={"word_list": None}), title, None)
    kind = plan.kind or ("stems" if plan.top_stems else "anagrams")
    plan, preset = (
        plan.model_copy(update={"kind": kind}),
        PRESET_SEARCHES.get(tidy(plan.query or "")),
    )
    asks = QUESTION_KINDS[kind][0]
    title = f"{preset}: {asks.lower()}" if preset else f"{asks}: {plan.name[:200]}"
    if kind == "puzzles":
        raise MalformedError("puzzles come from games, and not from a search or a list")
    if kind == "recall":
        recalled = _words_to_recall(student, words, plan)
        return create_quiz(student, plan, title, [(kind, preset or plan.name)], recalled)
    found = load_questions(student, words, kind, plan, plan.order, plan.seed)
    return create_quiz(student, plan, title, [(kind, question) for question in found])


def create_quiz(
    student: Student,
    plan: QuizPlan,
    title: str,
    listed: Sequence[tuple[QuestionKind, str]] | None,
    recalled: list[str] | None = None,
    quiz: str | None = None,
) -> QuizView:
    """Store a quiz of the `listed` questions, or of whatever is due."""
    words, quiz = words_for_plan(student, plan), quiz or new_id()
    own = quizzes.c.person == student.person
    if listed and len(listed) > MAX_QUESTIONS:
        raise InputError(f"a quiz has at most {MAX_QUESTIONS:,} questions. Add them to your cards")
    with student.database.writing() as db:
        if listed is None:
            db.execute(
                delete(quizzes).where(own, quizzes.c.total.is_(None), quizzes.c.title == title)
            )
        make_room(db, student.person)
        values = {"id": quiz, "person": student.person, "title": title, "used": time.time()}
        total = None if listed is None else len(listed)
        db.execute(
            insert(quizzes).values(
                plan=plan.model_dump(), total=total, number=0, score={}, **values
            )
        )
        add_questions(db, quiz, listed or (), 1)
        number, asking = find_next_question(db, student, words, get_quiz_row(db, student, quiz))
        if listed and recalled:
            number, asking = (
                1,
                CurrentQuestion(kind="recall", question=listed[0][1], answers=recalled),
            )
        return quiz_view(db, words, update_quiz(db, quiz, asking, number=number))


def imported_quiz_id(student: Student, imported: str) -> str:
    """Make an id for an imported quiz that is the same each time, and differs between people."""
    return hashlib.sha256(f"{student.person} {imported}".encode()).hexdigest()[:16]


def add_questions(
    db: Connection, quiz: str, listed: Sequence[tuple[QuestionKind, str]], first: int
) -> None:
    numbered = enumerate(listed, first)
    if rows := [{"quiz": quiz, "number": n, "kind": x, "question": y} for n, (x, y) in numbered]:
        db.execute(insert(questions), rows)


def find_next_question(
    db: Connection, student: Student, words: Words, row: Row[Any]
) -> tuple[int, CurrentQuestion | None]:
    """The next question and its number. One that a new edition has left no answer is skipped."""
    plan, index = QuizPlan(**row.plan), words._index
    if row.total is None:
        card = cards.next_due_card(
            db, student, card_kinds_asked(plan), time.time(), missed_first=plan.missed_first
        )
        return row.number + 1, card and _current_question(words, card)
    later = select(questions).where(questions.c.quiz == row.id, questions.c.number > row.number)
    with db.execute(later.order_by(questions.c.number)) as rows:
        each = (
            (x.number, cards.new_card(index, x.kind, x.question))
            for x in rows
            if x.kind != "recall"
        )
        number, card = next(
            (x for x in each if can_be_asked(index, *x[1][:2])), (row.number + 1, None)
        )
    if card and not card.lesson:
        card = cards.find_cards(db, student.person, [card[:2]]).get(card[:2], card)
    return number, card and _current_question(words, card)


def get_quiz(student: Student, quiz: str) -> QuizView:
    words = words_for_quiz(student, quiz)
    with student.database.reading() as db:
        return quiz_view(db, words, get_quiz_row(db, student, quiz))


def list_quizzes(student: Student) -> list[QuizSummary]:
    """The latest used first."""
    own = select(quizzes).where(quizzes.c.person == student.person)
    with student.database.reading() as db:
        return list(map(quiz_summary, db.execute(own.order_by(quizzes.c.used.desc()))))


def delete_quiz(student: Student, quiz: str) -> None:
    """The answers that were given in it are kept."""
    with student.database.writing() as db:
        db.execute(delete(quizzes).where(quizzes.c.id == get_quiz_row(db, student, quiz).id))


def get_quiz_row(db: Connection, student: Student, quiz: str) -> Row[Any]:
    own = quizzes.c.id == quiz, quizzes.c.person == student.person
    if row := db.execute(select(quizzes).where(*own)).first():
        return row
    raise NotFoundError(f"you have no quiz {quoted(quiz)}")


def update_quiz(
    db: Connection, quiz: str, asking: CurrentQuestion | None, **values: object
) -> Row[Any]:
    values |= {"asking": asking and asking.model_dump(), "used": time.time()}
    if asking is None:
        db.execute(delete(questions).where(questions.c.quiz == quiz))
    return db.execute(
        update(quizzes).where(quizzes.c.id == quiz).values(values).returning(quizzes)
    ).one()


def words_for_plan(student: Student, plan: QuizPlan) -> Words:
    own = student.words
    return student.words_in(plan.word_list) if plan.word_list else own


def words_for_quiz(student: Student, quiz: str) -> Words:
    """If the list that it was set in has been removed, it goes on in their own."""
    with student.database.reading() as db:
        plan = QuizPlan(**get_quiz_row(db, student, quiz).plan)
    return (
        words_for_plan(student, plan)
        if registry.find_metadata(plan.word_list or "")
        else student.words
    )


def _current_question(words: Words, card: cards.Card) -> CurrentQuestion | None:
    kind, question, _, lesson = card
    found = (
        (lesson and lesson.answers)
        if kind == "puzzles"
        else find_answers(words._index, kind, question)
    )
    return (
        CurrentQuestion(kind=kind, question=question, answers=found, lesson=lesson)
        if found
        else None
    )


def _words_to_recall(student: Student, words: Words, plan: QuizPlan) -> list[str]:
    index = words._index
    found = [
        x for x in load_words(student, words, plan, "alphabetical") if index.id_of(x) is not None
    ]
    check_source_size("recall", len(found))
    return ["".join(codes_to_tiles(codes, index.alphabet)) for codes in found]


def _retry_missed(student: Student, plan: QuizPlan) -> QuizView:
    with student.database.reading() as db:
        row = get_quiz_row(db, student, plan.missed_in or "")
        faulty = answers.c.quiz == row.id, answers.c.verdict != "right"
        rows = db.execute(select(answers).where(*faulty).order_by(answers.c.id)).all()
    again = list(dict.fromkeys((one.kind, one.question) for one in rows))
    recalled = [word for one in rows if one.kind == "recall" for word in one.missed]
    if not again or (again[0][0] == "recall" and not recalled):
        raise InputError(f"nothing was missed in the quiz {row.title}")
    random.Random(plan.seed).shuffle(again)
    title = f"Again: {row.title.removeprefix('Again: ')}"
    return create_quiz(student, QuizPlan(**row.plan), title, again, recalled)


def make_room(db: Connection, person: int) -> None:
    own = select(quizzes.c.id, quizzes.c.asking.is_(None)).where(quizzes.c.person == person)
    rows = db.execute(own.order_by(quizzes.c.used.desc())).all()
    finished = [quiz for quiz, is_over in rows if is_over]
    db.execute(delete(quizzes).where(quizzes.c.id.in_(finished[_FINISHED_KEPT:])))
    if len(rows) - len(finished) >= MAX_UNFINISHED:
        raise InputError(f"you have {MAX_UNFINISHED} unfinished quizzes. Finish or delete one")
