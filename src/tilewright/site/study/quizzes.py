"""Starts, loads and deletes quizzes. `quiz_steps.py` handles the answering."""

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
from tilewright.site.study.quiz_view import quiz_summary, quiz_view
from tilewright.site.study.student import Student
from tilewright.site.study.tables import answers, questions, quizzes
from tilewright.site.study.word_sources import check_source_size, load_questions, load_words
from tilewright.study.letters import codes_to_tiles
from tilewright.study.questions import KIND_TITLES, PRESET_SEARCHES, can_be_asked, find_answers
from tilewright.study.words import Words

MAX_UNFINISHED = 100
MAX_QUESTIONS = 50_000
_FINISHED_KEPT = 20


def start_quiz(student: Student, plan: QuizPlan) -> QuizView:
    """Start a quiz. A new quiz of due cards replaces the previous one of the same kind."""
    words = words_for_plan(student, plan)
    if plan.missed_in:
        return _retry_missed(student, plan)
    if not plan.name:
        if plan.kind == "recall":
            raise MalformedError("list recall needs a search or a saved list")
        title = "Due cards" if plan.kind is None else f"{KIND_TITLES[plan.kind]} that are due"
        return create_quiz(student, plan.model_copy(update={"word_list": None}), title, None)
    kind = plan.kind or ("stems" if plan.top_stems else "anagrams")
    plan = plan.model_copy(update={"kind": kind})
    preset, asks = PRESET_SEARCHES.get(tidy(plan.query or "")), KIND_TITLES[kind]
    title = f"{preset}: {asks.lower()}" if preset else f"{asks}: {plan.name[:200]}"
    if kind == "puzzles":
        raise MalformedError("puzzles come from games, and not from a search or a list")
    if kind == "recall":
        recalled = _words_to_recall(words, plan)
        return create_quiz(student, plan, title, [(kind, preset or plan.name)], recalled)
    found = load_questions(words, kind, plan, plan.order, plan.seed)
    return create_quiz(student, plan, title, [(kind, question) for question in found])


def create_quiz(
    student: Student,
    plan: QuizPlan,
    title: str,
    listed: Sequence[cards.CardKey] | None,
    recalled: list[str] | None = None,
    quiz: str | None = None,
) -> QuizView:
    """Store a quiz of the `listed` questions, or of due cards if that is None.

    `recalled` holds the words of a quiz that asks for a whole list. `quiz` is an id to use for it.
    """
    words, quiz, person = words_for_plan(student, plan), quiz or new_id(), student.person
    if listed and len(listed) > MAX_QUESTIONS:
        raise InputError(f"a quiz has at most {MAX_QUESTIONS:,} questions. Add them to your cards")
    total = None if listed is None else len(listed)
    new = insert(quizzes).values(id=quiz, person=person, title=title, total=total, number=0)
    with student.database.writing() as db:
        if listed is None:
            db.execute(delete(quizzes).filter_by(person=person, total=None, title=title))
        make_room(db, person)
        db.execute(new.values(plan=plan.model_dump(), score={}, used=time.time()))
        add_questions(db, quiz, listed or (), 1)
        number, current = find_next_question(db, student, words, get_quiz_row(db, student, quiz))
        if listed and recalled:
            number = 1
            current = CurrentQuestion(kind="recall", question=listed[0][1], answers=recalled)
        return quiz_view(db, words, update_quiz(db, quiz, current, number=number))


def imported_quiz_id(student: Student, imported: str) -> str:
    """Make an id for an imported quiz that is the same each time, and differs between people."""
    return hashlib.sha256(f"{student.person} {imported}".encode()).hexdigest()[:16]


def add_questions(db: Connection, quiz: str, listed: Sequence[cards.CardKey], first: int) -> None:
    """Store a quiz's questions, numbered from `first`."""
    numbered = enumerate(listed, first)
    if rows := [{"quiz": quiz, "number": n, "kind": x, "question": y} for n, (x, y) in numbered]:
        db.execute(insert(questions), rows)


def find_next_question(
    db: Connection, student: Student, words: Words, row: Row[Any]
) -> tuple[int, CurrentQuestion | None]:
    """Return the next question and its number, skipping any with no answer in the word list."""
    plan, index = QuizPlan(**row.plan), words._index
    if row.total is None:
        card = cards.next_due_card(db, student, plan.card_kinds, missed_first=plan.missed_first)
        return row.number + 1, card and _current_question(words, card)
    later = select(questions).where(questions.c.quiz == row.id, questions.c.number > row.number)
    with db.execute(later.order_by(questions.c.number)) as rows:
        for listed in rows:
            card = cards.new_card(index, listed.kind, listed.question)
            if card.kind != "recall" and can_be_asked(index, *card.key):
                break
        else:
            return row.number + 1, None
    if not card.lesson:
        card = cards.find_cards(db, student.person, [card.key]).get(card.key, card)
    return listed.number, _current_question(words, card)


def get_quiz(student: Student, quiz: str) -> QuizView:
    words = words_for_quiz(student, quiz)
    with student.database.reading() as db:
        return quiz_view(db, words, get_quiz_row(db, student, quiz))


def list_quizzes(student: Student) -> list[QuizSummary]:
    """List the player's quizzes, the most recently used first."""
    own = select(quizzes).where(quizzes.c.person == student.person)
    with student.database.reading() as db:
        return list(map(quiz_summary, db.execute(own.order_by(quizzes.c.used.desc()))))


def delete_quiz(student: Student, quiz: str) -> None:
    """Delete a quiz. The answers that were given in it stay in the player's history."""
    with student.database.writing() as db:
        db.execute(delete(quizzes).where(quizzes.c.id == get_quiz_row(db, student, quiz).id))


def get_quiz_row(db: Connection, student: Student, quiz: str) -> Row[Any]:
    if row := db.execute(select(quizzes).filter_by(id=quiz, person=student.person)).first():
        return row
    raise NotFoundError(f"you have no quiz {quoted(quiz)}")


def update_quiz(
    db: Connection, quiz: str, current: CurrentQuestion | None, **values: object
) -> Row[Any]:
    """Store a quiz's current question, or end the quiz if that is None. Return its new row."""
    values |= {"asking": current and current.model_dump(), "used": time.time()}
    if current is None:
        db.execute(delete(questions).where(questions.c.quiz == quiz))
    return db.execute(update(quizzes).filter_by(id=quiz).values(values).returning(quizzes)).one()


def words_for_plan(student: Student, plan: QuizPlan) -> Words:
    own = student.words  # loading this also checks the cards against a changed word list
    return student.words_in(plan.word_list) if plan.word_list else own


def words_for_quiz(student: Student, quiz: str) -> Words:
    """Return the quiz's word list, or the player's own if the quiz's has been removed."""
    with student.database.reading() as db:
        plan = QuizPlan(**get_quiz_row(db, student, quiz).plan)
    is_installed = registry.find_metadata(plan.word_list or "")
    return words_for_plan(student, plan) if is_installed else student.words


def _current_question(words: Words, card: cards.Card) -> CurrentQuestion | None:
    kind, question, _, lesson = card
    if kind == "puzzles":
        found = lesson.answers if lesson else []
    else:
        found = find_answers(words._index, kind, question)
    if not found:
        return None
    return CurrentQuestion(kind=kind, question=question, answers=found, lesson=lesson)


def _words_to_recall(words: Words, plan: QuizPlan) -> list[str]:
    index, listed = words._index, load_words(words, plan, "alphabetical")
    found = [codes for codes in listed if index.id_of(codes) is not None]
    check_source_size("recall", len(found))
    return ["".join(codes_to_tiles(codes, index.alphabet)) for codes in found]


def _retry_missed(student: Student, plan: QuizPlan) -> QuizView:
    with student.database.reading() as db:
        row = get_quiz_row(db, student, plan.missed_in or "")
        faulty = answers.c.quiz == row.id, answers.c.verdict != "right"
        rows = db.execute(select(answers).where(*faulty).order_by(answers.c.id)).all()
    again = list(dict.fromkeys((x.kind, x.question) for x in rows))
    recalled = [word for x in rows if x.kind == "recall" for word in x.missed]
    if not again or (again[0][0] == "recall" and not recalled):
        raise InputError(f"nothing was missed in the quiz {row.title}")
    random.Random(plan.seed).shuffle(again)
    title = f"Again: {row.title.removeprefix('Again: ')}"
    return create_quiz(student, QuizPlan(**row.plan), title, again, recalled)


def make_room(db: Connection, person: int) -> None:
    """Delete old finished quizzes, and refuse a new quiz if too many are unfinished."""
    own = select(quizzes.c.id, quizzes.c.asking.is_(None)).where(quizzes.c.person == person)
    rows = db.execute(own.order_by(quizzes.c.used.desc())).all()
    finished = [quiz for quiz, is_over in rows if is_over]
    db.execute(delete(quizzes).where(quizzes.c.id.in_(finished[_FINISHED_KEPT:])))
    if len(rows) - len(finished) >= MAX_UNFINISHED:
        raise InputError(f"you have {MAX_UNFINISHED} unfinished quizzes. Finish or delete one")
