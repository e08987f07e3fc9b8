"""Takes in an export, or any of Zyzzyva's files."""

import io
import re
import time
from collections import deque
from collections.abc import Iterator
from itertools import accumulate, islice
from pathlib import PurePath
from typing import Annotated, TypeVar

from pydantic import BaseModel, Field, ValidationError
from sqlalchemy import insert, select

from tilewright.errors import InputError, MalformedError, error_source
from tilewright.files.disk import MEGABYTE
from tilewright.files.text import tidy
from tilewright.files.zips import read_zip, read_zip_chunks
from tilewright.game.position import Position
from tilewright.lexicon import registry
from tilewright.site.study import anamonics, cards, quizzes, saved_lists, tables, zyzzyva_importer
from tilewright.site.study.exporter import (
    ANSWERS_FILE,
    CARDS_FILE,
    HEADER_FILE,
    ExportedAnswer,
    ExportedCard,
    ExportedQuiz,
    ExportHeader,
)
from tilewright.site.study.student import ROWS_PER_TRANSACTION, Student, StudySettings
from tilewright.study.list_reader import MAX_LIST_BYTES
from tilewright.study.puzzles import parse_puzzle_move
from tilewright.study.questions import CardKind, normalize_question
from tilewright.study.scheduling import CardState, estimate_fsrs_state
from tilewright.study.zyzzyva import cardbox

Model = TypeVar("Model", bound=BaseModel)
_MAX_UNPACKED_BYTES = 500 * MEGABYTE
_MAX_REPORTED_FAULTS = 50


class StudyImportResult(cards.CardsAdded):
    kind: Annotated[CardKind | None, Field(description="Of a cardbox's cards.")] = None
    notes: list[str]


def import_file(
    student: Student,
    content: bytes,
    name: str,
    kind: CardKind | None = None,
    encoding: str | None = None,
) -> StudyImportResult:
    """Import an export, a cardbox, whose `kind` its name tells, or a list, search or quiz."""
    suffix = PurePath(name).suffix.lower()
    with error_source(tidy(name) or None):
        if content.startswith(b"PK") and suffix not in (".xlsx", ".ods", ".txt"):
            return _import_export(student, content)
        if not (content.startswith(cardbox.SQLITE_HEADER) or suffix == ".db"):
            if len(content) > MAX_LIST_BYTES:
                limit = MAX_LIST_BYTES // MEGABYTE
                raise MalformedError(f"too large for a list: the limit is {limit} MB")
            summary, said = zyzzyva_importer.import_list_or_quiz(student, content, name, encoding)
            return StudyImportResult(
                added=0, changed=0, unchanged=0, dormant=0, summary=summary, notes=said
            )
        box, kind = cardbox.read_cardbox(content), kind or cardbox.kind_from_file_name(name)
    index, now = student.words._index, time.time()
    incoming = (
        cards.Card(kind, normalize_question(index, kind, x), estimate_fsrs_state(memory, now))
        for x, memory in box.cards
    )
    added = cards.merge_cards(student, incoming, len(box.cards))
    notes = [f"Left out {fault}." for fault in box.faults[:_MAX_REPORTED_FAULTS]]
    if len(box.faults) > _MAX_REPORTED_FAULTS:
        notes.append(f"Left out {len(box.faults) - _MAX_REPORTED_FAULTS:,} more such rows.")
    if box.damaged:
        notes.append(
            "Part of this file is damaged, and the cards that were there could not be read."
        )
    if aside := sum(memory.due is None for _, memory in box.cards):
        notes.append(f"Set aside with their history, as they were in no box: {aside:,}.")
    return StudyImportResult(**vars(added), kind=kind, notes=notes)


def _import_export(student: Student, content: bytes) -> StudyImportResult:
    """It is read twice, so that all is checked before any is stored, without holding it all."""
    if _has_too_many_cards(content):
        raise MalformedError(f"an export may have at most {cardbox.MAX_IMPORTED_CARDS:,} cards")
    files = dict(
        read_zip(content, _MAX_UNPACKED_BYTES, {HEADER_FILE, CARDS_FILE, ANSWERS_FILE}.__contains__)
    )
    if len(files) < 3:
        raise MalformedError(
            "this ZIP is not an export of Tilewright's. Unpack it, and import a .db"
        )
    if not re.search(rb'"version": ?1\b', files[HEADER_FILE][:200]):
        raise MalformedError("this export is damaged, or from a later version of Tilewright")
    head = _parse_json(ExportHeader, files[HEADER_FILE], HEADER_FILE)
    count = sum(
        1 for _ in map(_parse_card, _parse_lines(ExportedCard, files[CARDS_FILE], CARDS_FILE))
    )
    deque(_parse_lines(ExportedAnswer, files[ANSWERS_FILE], ANSWERS_FILE), maxlen=0)
    notes = _adopt_settings(student, head.settings)
    added = cards.merge_cards(
        student, map(_parse_card, _parse_lines(ExportedCard, files[CARDS_FILE], CARDS_FILE)), count
    )
    _add_answers(student, _parse_lines(ExportedAnswer, files[ANSWERS_FILE], ANSWERS_FILE))
    for name, origin, words in head.lists:
        if (kept := saved_lists.save_imported_list(student, name, words, origin)) != name:
            notes.append(f"You have another list called {name}, so this is {kept}.")
    for phrase in head.phrases:
        anamonics.store_anamonic(student, *phrase, replace=False)
    for quiz in head.quizzes:
        _add_quiz(student, quiz)
        if quiz.plan.word_list and not registry.find_metadata(quiz.plan.word_list):
            notes.append(f"Install {quiz.plan.word_list} before you resume the quiz {quiz.title}.")
    return StudyImportResult(**vars(added), notes=notes)


def _has_too_many_cards(content: bytes) -> bool:
    """Count them a piece at a time, so that an export past the limit is never held whole."""
    pieces = read_zip_chunks(content, _MAX_UNPACKED_BYTES, lambda name: name == CARDS_FILE)
    totals = accumulate(piece.count(b"\n") for _, piece in pieces)
    return any(lines > cardbox.MAX_IMPORTED_CARDS for lines in totals)


def _adopt_settings(student: Student, settings: StudySettings) -> list[str]:
    """Only by someone who has chosen none of their own."""
    if student.settings not in (settings, StudySettings()):
        return ["Your own settings were kept, and not the export's."]
    try:
        student.configure(settings)
    except InputError as error:
        student.configure(settings.model_copy(update={"word_list": None, "mark": None}))
        return [f"Your word list is the default, since {error.cause}"]
    return []


def _add_quiz(student: Student, quiz: ExportedQuiz) -> None:
    own = tables.quizzes.c.person == student.person
    values = quiz.model_dump(exclude={"questions"})
    values["id"] = quizzes.imported_quiz_id(student, quiz.id)
    values["asking"]["logged"] = -1 if quiz.asking.verdict else None  # its row was another's
    with student.database.writing() as db:
        ids = set(db.scalars(select(tables.quizzes.c.id).where(own)))
        if ids.isdisjoint([quiz.id, values["id"]]):
            quizzes.make_room(db, student.person)
            db.execute(insert(tables.quizzes).values(person=student.person, **values))
            quizzes.add_questions(db, values["id"], quiz.questions, quiz.number + 1)


def _add_answers(student: Student, given: Iterator[ExportedAnswer]) -> None:
    own = select(tables.answers.c.made).where(tables.answers.c.person == student.person)
    with student.database.reading() as db:
        had = set(db.scalars(own))
    rows = (
        one.model_dump()
        | {"person": student.person, "quiz": quizzes.imported_quiz_id(student, one.quiz or "")}
        for one in given
        if one.made not in had
    )
    while some := list(islice(rows, ROWS_PER_TRANSACTION)):
        with student.database.writing() as db:
            db.execute(insert(tables.answers), some)


def _parse_card(stored: ExportedCard) -> cards.Card:
    values = stored.model_dump(exclude={"kind", "question", "lesson"})
    if stored.kind == "puzzles":
        position = Position.from_cgp(stored.question)
        for answer in (stored.lesson and stored.lesson.answers) or [""]:
            position.score(str(parse_puzzle_move(position, answer)))
    return cards.Card(stored.kind, stored.question, CardState(**values), stored.lesson)


def _parse_lines(model: type[Model], content: bytes, name: str) -> Iterator[Model]:
    for number, line in enumerate(io.BytesIO(content), 1):
        if line.strip():
            yield _parse_json(model, line, f"line {number:,} of {name}")


def _parse_json(model: type[Model], content: bytes, place: str) -> Model:
    try:
        return model.model_validate_json(content)
    except ValidationError as error:
        first = error.errors()[0]
        part = ".".join(str(step)[:40] for step in first["loc"])
        raise MalformedError(f"{place} is damaged: {part} {first['msg'].lower()}") from None
