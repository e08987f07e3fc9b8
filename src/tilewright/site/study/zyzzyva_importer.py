"""Takes in Zyzzyva's lists and saved searches as saved lists, and its quizzes as quizzes."""

import hashlib
import random
import time
from contextlib import suppress
from pathlib import PurePath

from tilewright.errors import InputError, NotFoundError
from tilewright.files.text import tidy
from tilewright.lexicon import registry
from tilewright.lexicon.readers.zyzzyva_lists import is_search_or_quiz
from tilewright.site.study import cards, quizzes, saved_lists
from tilewright.site.study.quiz_schemas import QuizPlan
from tilewright.site.study.student import ROWS_PER_TRANSACTION, Student
from tilewright.site.study.word_sources import check_source_size
from tilewright.study.list_reader import parse_saved_list, parse_typed_words
from tilewright.study.questions import QUESTION_KINDS, can_be_asked
from tilewright.study.words import Words
from tilewright.study.zyzzyva.documents import QUIZ_TAG, read_document
from tilewright.study.zyzzyva.quizzes import ZyzzyvaQuiz, read_quiz
from tilewright.study.zyzzyva.searches import PLAYABILITY_NOTE
from tilewright.wording import pluralize


def import_list_or_quiz(
    student: Student, content: bytes, file_name: str, encoding: str | None
) -> tuple[str, list[str]]:
    """Return a summary of what was done, and notes on it."""
    file = PurePath(file_name)
    name = tidy(file.stem.translate(dict.fromkeys(map(ord, '"“”'))))[:40].strip() or "Imported"
    notes: list[str] = []
    if (
        is_search_or_quiz(content)
        and (top := read_document(content, encoding, notes)).tag == QUIZ_TAG
    ):
        quiz = quizzes.imported_quiz_id(student, hashlib.sha256(content).hexdigest())
        summary = _add_quiz(student, read_quiz(top), name, quiz, notes)
        return summary, list(map(_sentence, notes))
    found = parse_saved_list(
        content, file.name, student.words._index, student.words._sources, encoding
    )
    if not found.words:
        raise InputError(f"this finds no words in the {student.words.lexicon.name} word list")
    name = saved_lists.save_imported_list(student, name, found.words, found.search or file.name)
    summary = f"Saved the list {name}, of {pluralize(len(found.words), 'word')}"
    summary += f", which {found.search} finds." if found.search else "."
    return summary, [
        *map(_sentence, found.notes),
        *saved_lists.notes_on_unknown_words(found.words, student.words),
    ]


def _add_quiz(student: Student, saved: ZyzzyvaQuiz, name: str, quiz: str, notes: list[str]) -> str:
    with suppress(NotFoundError), student.database.reading() as db:
        return f"You have the quiz {quizzes.get_quiz_row(db, student, quiz).title} already."
    card = registry.find_metadata(saved.word_list)
    plan = QuizPlan(
        kind=saved.kind,
        word_list=card.name if card else None,
        missed_first=saved.order == "missed-first",
        new_cards="all" if saved.makes_cards else "missed",
        seconds=saved.seconds,
        per_answer=saved.per_answer,
    )
    if saved.search is None:
        if saved.kind == "recall":
            raise InputError("list recall has no cards, so none can be due")
        started = quizzes.start_quiz(student, plan)
        return f"Began the quiz {started.title}, with the cards that you have here."
    words = quizzes.words_for_plan(student, plan)
    is_same_list = card is not None or not saved.word_list
    if not is_same_list:
        missing = tidy(saved.word_list)[:40]
        notes.append(f"its word list, {missing}, is not installed: {words.lexicon.name} stands in")
    notes += saved.search.notes
    found = saved.search.run(words._index, words._sources).ids
    check_source_size(saved.kind, len(found))
    missed = parse_typed_words([word for word in saved.missed if word], words.lexicon._tiles)
    title = f"{QUESTION_KINDS[saved.kind][0]}: {name}"
    if saved.kind == "recall":
        notes.append("list recall starts with no word found")
        quizzes.create_quiz(
            student, plan, title, [("recall", name)], words._index.words(found), quiz
        )
        summary = f"Added the quiz {title}, of {pluralize(len(found), 'word')}."
    else:
        questions = saved.questions(words._index, words._sources, found)
        left = _still_to_ask(student, words, saved, questions, notes, resumes=is_same_list)
        quizzes.create_quiz(student, plan, title, [(saved.kind, one) for one in left], None, quiz)
        summary = f"Added the quiz {title}, with {pluralize(len(left), 'question')} to come."
    if missed:
        kept = saved_lists.save_imported_list(student, f"{name} missed", missed, title)
        notes.append(f"what you had missed in it is saved as the list {kept}")
    return summary


def _still_to_ask(
    student: Student,
    words: Words,
    saved: ZyzzyvaQuiz,
    questions: list[str],
    notes: list[str],
    *,
    resumes: bool,
) -> list[str]:
    if saved.order == "random" and not saved.seeds:
        random.shuffle(questions)
    elif saved.order == "playability" and PLAYABILITY_NOTE not in notes:
        notes.append(PLAYABILITY_NOTE)
    has_same_words = resumes and not (saved.search and saved.search.notes)
    if saved.order in ("due", "missed-first"):
        questions = _due_questions(student, saved, questions)
    elif saved.done and not (has_same_words and saved.has_repeatable_order):
        notes.append("its order cannot be repeated here, so it starts again")
    elif saved.done >= len(questions):
        notes.append("it was finished, so it starts again")
    elif saved.done:
        notes.append(f"it goes on after the {pluralize(saved.done, 'question')} that you had done")
        questions = questions[saved.done :]
    if left := [one for one in questions if can_be_asked(words._index, saved.kind, one)]:
        return left
    raise InputError(f"none of its questions has an answer in the {words.lexicon.name} word list")


def _due_questions(student: Student, saved: ZyzzyvaQuiz, questions: list[str]) -> list[str]:
    """Keep the questions whose cards are due, in the order in which they fell due."""
    due, now = [], time.time()
    with student.database.reading() as db:
        for start in range(0, len(questions), ROWS_PER_TRANSACTION):
            keys = [
                (saved.kind, question)
                for question in questions[start : start + ROWS_PER_TRANSACTION]
            ]
            for _, question, memory, _ in cards.find_cards(db, student.person, keys).values():
                if memory.due is not None and memory.due <= now:
                    waits = saved.order == "missed-first" and memory.box > 0
                    due.append((waits, memory.due, question))
    if not due:
        raise InputError("this quiz asks cards that are due, and none is. Import its cardbox first")
    return [question for *_, question in sorted(due)]


def _sentence(note: str) -> str:
    return f"{note[0].upper()}{note[1:]}."
