"""Imports a study export or any of Zyzzyva's files into a player's studies."""

import io
import re
import time
from collections import deque
from collections.abc import Iterator, Mapping
from itertools import accumulate
from pathlib import PurePath
from typing import TypeVar

from pydantic import BaseModel, ValidationError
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
from tilewright.site.study.schemas import StudyImportResult, StudySettings
from tilewright.site.study.student import Student, batches
from tilewright.study.card_state import CardState
from tilewright.study.list_reader import MAX_LIST_BYTES
from tilewright.study.puzzles import parse_puzzle_move
from tilewright.study.questions import CardKind, normalize_question
from tilewright.study.scheduling import estimate_fsrs_state
from tilewright.study.zyzzyva import cardbox

Model = TypeVar("Model", bound=BaseModel)
_MAX_UNPACKED_BYTES = 500 * MEGABYTE
_MAX_REPORTED_FAULTS = 50


def import_file(
    student: Student,
    content: bytes,
    name: str,
    kind: CardKind | None = None,
    encoding: str | None = None,
) -> StudyImportResult:
    """Import a file of any supported type. A cardbox's `kind` defaults to what its name says."""
    suffix = PurePath(name).suffix.lower()
    with error_source(tidy(name) or None):
        if content.startswith(b"PK") and suffix not in (".xlsx", ".ods", ".txt"):
            return _import_export(student, content)
        if not (content.startswith(cardbox.SQLITE_HEADER) or suffix == ".db"):
            if len(content) > MAX_LIST_BYTES:
                limit = MAX_LIST_BYTES // MEGABYTE
                raise MalformedError(f"too large for a list: the limit is {limit} MB")
            return zyzzyva_importer.import_list_or_quiz(student, content, name, encoding)
        box, kind = cardbox.read_cardbox(content), kind or cardbox.kind_from_file_name(name)
    index, now = student.words._index, time.time()
    incoming = (
        cards.Card(kind, normalize_question(index, kind, x), estimate_fsrs_state(state, now))
        for x, state in box.cards
    )
    added = cards.merge_cards(student, incoming, len(box.cards))
    notes = [f"Left out {fault}." for fault in box.faults[:_MAX_REPORTED_FAULTS]]
    if len(box.faults) > _MAX_REPORTED_FAULTS:
        notes.append(f"Left out {len(box.faults) - _MAX_REPORTED_FAULTS:,} more such rows.")
    if box.damaged:
        notes.append("Part of this file is damaged, and the cards in that part could not be read.")
    if aside := sum(state.due is None for _, state in box.cards):
        notes.append(f"Set aside with their history, as they were in no box: {aside:,}.")
    return StudyImportResult(**vars(added), kind=kind, notes=notes)


def _import_export(student: Student, content: bytes) -> StudyImportResult:
    """Import a study export. Its lines are read twice: first to check all, then to store them."""
    if _has_too_many_cards(content):
        raise MalformedError(f"an export may have at most {cardbox.MAX_IMPORTED_CARDS:,} cards")
    names = {HEADER_FILE, CARDS_FILE, ANSWERS_FILE}
    files = dict(read_zip(content, _MAX_UNPACKED_BYTES, names.__contains__))
    if len(files) < len(names):
        raise MalformedError(
            "this ZIP is not an export of Tilewright's. Unpack it, and import a .db"
        )
    if not re.search(rb'"version": ?1\b', files[HEADER_FILE][:200]):
        raise MalformedError("this export is damaged, or from a later version of Tilewright")
    header = _parse_json(ExportHeader, files[HEADER_FILE], HEADER_FILE)
    count = sum(1 for _ in _parse_cards(files))
    deque(_parse_lines(ExportedAnswer, files, ANSWERS_FILE), maxlen=0)
    notes = _adopt_settings(student, header.settings)
    added = cards.merge_cards(student, _parse_cards(files), count)
    _add_answers(student, _parse_lines(ExportedAnswer, files, ANSWERS_FILE))
    for name, origin, words in header.lists:
        if (kept := saved_lists.save_imported_list(student, name, words, origin)) != name:
            notes.append(f"You have another list called {name}, so this is {kept}.")
    for phrase in header.phrases:
        anamonics.store_anamonic(student, *phrase, replace=False)
    for quiz in header.quizzes:
        _add_quiz(student, quiz)
        if quiz.plan.word_list and not registry.find_metadata(quiz.plan.word_list):
            notes.append(f"Install {quiz.plan.word_list} before you resume the quiz {quiz.title}.")
    return StudyImportResult(**vars(added), notes=notes)


def _has_too_many_cards(content: bytes) -> bool:
    """Count an export's cards chunk by chunk, so that an oversized file is never in memory."""
    pieces = read_zip_chunks(content, _MAX_UNPACKED_BYTES, lambda name: name == CARDS_FILE)
    totals = accumulate(piece.count(b"\n") for _, piece in pieces)
    return any(lines > cardbox.MAX_IMPORTED_CARDS for lines in totals)


def _adopt_settings(student: Student, settings: StudySettings) -> list[str]:
    """Use the export's settings unless the player has changed their own. Return any notes."""
    if student.settings not in (settings, StudySettings()):
        return ["Your own settings were kept, and not the export's."]
    try:
        student.configure(settings)
    except InputError as error:
        student.configure(settings.model_copy(update={"word_list": None, "mark": None}))
        return [f"Your word list is the default, since {error.cause}"]
    return []


def _add_quiz(student: Student, quiz: ExportedQuiz) -> None:
    """Add an unfinished quiz, unless the player has the original or an earlier import of it."""
    own = tables.quizzes.c.person == student.person
    values = quiz.model_dump(exclude={"questions"})
    values["id"] = quizzes.imported_quiz_id(student, quiz.id)
    values["asking"]["logged"] = -1 if quiz.asking.verdict else None  # a foreign row's id
    with student.database.writing() as db:
        ids = set(db.scalars(select(tables.quizzes.c.id).where(own)))
        if ids.isdisjoint([quiz.id, values["id"]]):
            quizzes.make_room(db, student.person)
            db.execute(insert(tables.quizzes).values(person=student.person, **values))
            quizzes.add_questions(db, values["id"], quiz.questions, quiz.number + 1)


def _add_answers(student: Student, answers: Iterator[ExportedAnswer]) -> None:
    """Add imported answers to the player's history, skipping any whose timestamp it has."""
    with student.database.reading() as db:
        times = set(db.scalars(select(tables.answers.c.made).filter_by(person=student.person)))
    rows = (
        x.model_dump() | {"quiz": quizzes.imported_quiz_id(student, x.quiz or "")}
        for x in answers
        if x.made not in times
    )
    for batch in batches(rows):
        with student.database.writing() as db:
            db.execute(insert(tables.answers).values(person=student.person), batch)


def _parse_cards(files: Mapping[str, bytes]) -> Iterator[cards.Card]:
    """Yield an export's cards, checking that each puzzle's answers can be played."""
    for card in _parse_lines(ExportedCard, files, CARDS_FILE):
        if card.kind == "puzzles":
            position = Position.from_cgp(card.question)
            for answer in (card.lesson and card.lesson.answers) or [""]:
                position.score(str(parse_puzzle_move(position, answer)))
        state = CardState(**card.model_dump(exclude={"kind", "question", "lesson"}))
        yield cards.Card(card.kind, card.question, state, card.lesson)


def _parse_lines(model: type[Model], files: Mapping[str, bytes], name: str) -> Iterator[Model]:
    for number, line in enumerate(io.BytesIO(files[name]), 1):
        if line.strip():
            yield _parse_json(model, line, f"line {number:,} of {name}")


def _parse_json(model: type[Model], content: bytes, place: str) -> Model:
    try:
        return model.model_validate_json(content)
    except ValidationError as error:
        first = error.errors()[0]
        part = ".".join(str(step)[:40] for step in first["loc"])
        raise MalformedError(f"{place} is damaged: {part} {first['msg'].lower()}") from None
