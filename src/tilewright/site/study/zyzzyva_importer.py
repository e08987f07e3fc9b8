"""Imports Zyzzyva's lists and saved searches as saved lists, and its quizzes as quizzes."""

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
from tilewright.site.study.schemas import StudyImportResult
from tilewright.site.study.student import Student, batches
from tilewright.site.study.word_sources import check_source_size
from tilewright.study.list_reader import parse_saved_list, parse_typed_words
from tilewright.study.questions import KIND_TITLES, can_be_asked
from tilewright.study.zyzzyva.documents import QUIZ_TAG, read_document
from tilewright.study.zyzzyva.quizzes import ZyzzyvaQuiz, read_quiz
from tilewright.study.zyzzyva.searches import PLAYABILITY_NOTE
from tilewright.wording import pluralize


def import_list_or_quiz(
    student: Student, content: bytes, file_name: str, encoding: str | None
) -> StudyImportResult:
    """Import a quiz as a quiz to resume, or a list or a search as a saved list."""
    file, notes = PurePath(file_name), list[str]()
    name = tidy(file.stem.translate(dict.fromkeys(map(ord, '"“”'))))[:40].strip() or "Imported"
    document = read_document(content, encoding, notes) if is_search_or_quiz(content) else None
    if document is not None and document.tag == QUIZ_TAG:
        quiz = quizzes.imported_quiz_id(student, hashlib.sha256(content).hexdigest())
        summary = _add_quiz(student, read_quiz(document), name, quiz, notes)
        return StudyImportResult(summary=summary, notes=list(map(_sentence, notes)))
    words = student.words
    found = parse_saved_list(content, file.name, words._index, words._sources, encoding)
    if not found.words:
        raise InputError(f"this finds no words in the {words.lexicon.name} word list")
    name = saved_lists.save_imported_list(student, name, found.words, found.search or file.name)
    summary = f"Saved the list {name}, of {pluralize(len(found.words), 'word')}"
    summary += f", which {found.search} finds." if found.search else "."
    notes = [*map(_sentence, found.notes), *saved_lists.notes_on_unknown_words(found.words, words)]
    return StudyImportResult(summary=summary, notes=notes)


def _add_quiz(student: Student, saved: ZyzzyvaQuiz, name: str, quiz: str, notes: list[str]) -> str:
    """Store a Zyzzyva quiz under the id `quiz`, add to `notes`, and return a summary."""
    with suppress(NotFoundError), student.database.reading() as db:
        return f"You have the quiz {quizzes.get_quiz_row(db, student, quiz).title} already."
    installed = registry.find_metadata(saved.word_list)
    plan = QuizPlan(
        kind=saved.kind,
        word_list=installed.name if installed else None,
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
    is_same_list = installed is not None or not saved.word_list
    if not is_same_list:
        missing = tidy(saved.word_list)[:40]
        notes.append(f"its word list, {missing}, is not installed: {words.lexicon.name} stands in")
    notes += saved.search.notes
    found = saved.search.run(words._index, words._sources).ids
    check_source_size(saved.kind, len(found))
    missed = parse_typed_words([word for word in saved.missed if word], words.lexicon._tiles)
    title = f"{KIND_TITLES[saved.kind]}: {name}"
    if saved.kind == "recall":
        notes.append("list recall starts with no word found")
        recalled = words._index.words(found)
        quizzes.create_quiz(student, plan, title, [("recall", name)], recalled, quiz)
        summary = f"Added the quiz {title}, of {pluralize(len(found), 'word')}."
    else:
        questions = saved.questions(words._index, words._sources, found)
        can_resume = is_same_list and not saved.search.notes and saved.has_repeatable_order
        questions = _still_to_ask(student, saved, questions, notes, can_resume)
        if not (left := [x for x in questions if can_be_asked(words._index, saved.kind, x)]):
            place = f"the {words.lexicon.name} word list"
            raise InputError(f"none of its questions has an answer in {place}")
        quizzes.create_quiz(student, plan, title, [(saved.kind, x) for x in left], None, quiz)
        summary = f"Added the quiz {title}, with {pluralize(len(left), 'question')} to come."
    if missed:
        kept = saved_lists.save_imported_list(student, f"{name} missed", missed, title)
        notes.append(f"what you had missed in it is saved as the list {kept}")
    return summary


def _still_to_ask(
    student: Student, saved: ZyzzyvaQuiz, questions: list[str], notes: list[str], can_resume: bool
) -> list[str]:
    """Return the questions that are left, or all of them if the quiz cannot be resumed here."""
    if saved.order == "random" and not saved.seeds:
        random.shuffle(questions)
    elif saved.order == "playability" and PLAYABILITY_NOTE not in notes:
        notes.append(PLAYABILITY_NOTE)
    if saved.order in ("due", "missed-first"):
        questions = _due_questions(student, saved, questions)
    elif saved.done and not can_resume:
        notes.append("its order cannot be repeated here, so it starts again")
    elif saved.done >= len(questions):
        notes.append("it was finished, so it starts again")
    elif saved.done:
        notes.append(f"it goes on after the {pluralize(saved.done, 'question')} that you had done")
        questions = questions[saved.done :]
    return questions


def _due_questions(student: Student, saved: ZyzzyvaQuiz, questions: list[str]) -> list[str]:
    """Keep the questions whose cards are due, in the order in which they fell due."""
    due, now = [], time.time()
    with student.database.reading() as db:
        for keys in batches((saved.kind, question) for question in questions):
            for _, question, state, _ in cards.find_cards(db, student.person, keys).values():
                if state.due is not None and state.due <= now:
                    waits = saved.order == "missed-first" and state.box > 0
                    due.append((waits, state.due, question))
    if not due:
        raise InputError("this quiz asks cards that are due, and none is. Import its cardbox first")
    return [question for *_, question in sorted(due)]


def _sentence(note: str) -> str:
    return f"{note[0].upper()}{note[1:]}."
