"""Takes in a Zyzzyva cardbox, and gives out and takes back all that a person has."""

import hashlib
import io
import re
import time
from collections.abc import Iterator
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from sqlalchemy import Connection, Row, insert, select

from tilewright.errors import InputError, MalformedError, located
from tilewright.files.disk import MEGABYTE
from tilewright.files.text import tidy
from tilewright.files.zips import unzipped, zip_bytes
from tilewright.game.position import Position
from tilewright.lexicon import library
from tilewright.services.refusals import ConflictError
from tilewright.services.shapes import Id, Label, moment
from tilewright.services.study import cards, lists, phrases, quizzes
from tilewright.services.study.quiz_shapes import Asking, QuizPlan, QuizScore
from tilewright.services.study.student import BATCH, Student, StudySettings
from tilewright.sheets.writing import csv_bytes
from tilewright.store import tables
from tilewright.study import cardbox
from tilewright.study.puzzles import move_in
from tilewright.study.questions import CardKind, Kind, as_question
from tilewright.study.scheduling import Memory, Verdict, estimated

Model = TypeVar("Model", bound=BaseModel)
_HEAD, _CARDS, _ANSWERS = "tilewright-study.json", "cards.jsonl", "answers.jsonl"
_LARGEST_UNPACKED = 500 * MEGABYTE
_MOST_FAULTS = 50
_Moment = Annotated[float, Field(ge=0, lt=2**33)]
_Count = Annotated[int, Field(ge=0, le=10**9)]
_Text = Annotated[str, Field(max_length=4000, pattern=r"^[^\x00-\x1f\x7f-\x9f]+$")]


class Imported(cards.Added):
    kind: Annotated[CardKind | None, Field(description="Of a cardbox's cards.")] = None
    notes: list[str]


class _Stored(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class _Card(_Stored):
    kind: CardKind | Literal["puzzles"]
    question: _Text
    due: _Moment | None
    box: _Count
    stability: Annotated[float, Field(gt=0, le=1e9)] | None
    difficulty: Annotated[float, Field(ge=1, le=10)] | None
    phase: Literal[1, 2, 3]
    last_asked: _Moment | None
    last_right: _Moment | None
    right: _Count
    missed: _Count
    wrong_guesses: _Count
    streak: Annotated[int, Field(ge=-(10**9), le=10**9)]
    lesson: cards.CardLesson | None


class _Answer(_Stored):
    quiz: Id | None
    kind: Kind
    question: _Text
    verdict: Verdict
    found: _Count
    missed: list[_Text]
    wrong: list[_Text]
    made: _Moment


class _Quiz(_Stored):
    id: Id
    title: _Text
    plan: QuizPlan
    total: _Count
    number: _Count
    asking: Asking
    score: QuizScore
    used: _Moment
    questions: Annotated[
        list[tuple[Kind, _Text]], Field(max_length=quizzes.MOST_QUESTIONS)
    ]  # to come


class _Head(_Stored):
    format: Literal["tilewright-study"] = "tilewright-study"
    version: int
    settings: StudySettings
    lists: list[tuple[Label, str, list[_Text]]]  # name, origin and words
    phrases: list[tuple[Label, Label, _Text, Label]]  # alphagram, stem, phrase and word list
    quizzes: list[_Quiz]


def export(student: Student) -> bytes:
    """The JSON is what is imported again. The rest is the same for spreadsheets and Zyzzyva."""

    def own(table: Any) -> Any:  # noqa: ANN401
        return select(table).where(table.c.person == student.person).order_by(*table.primary_key)

    sheet: list[list[Any]] = [
        ["Kind", "Question", "Due", "Box", "Right", "Missed", "Wrong guesses"]
    ]
    lines, boxes = [], {kind: list[tuple[str, Memory]]() for kind in cardbox.FILE_NAMES}
    with student.database.reading() as db:
        for row in db.execute(own(tables.cards)):
            lines.append(_Card.model_validate(row._mapping).model_dump_json())
            due = None if row.due is None else f"{moment(row.due):%Y-%m-%d %H:%M}"
            sheet.append(
                [row.kind, row.question, due, row.box, row.right, row.missed, row.wrong_guesses]
            )
            boxes.get(row.kind, []).append((row.question, cards.Card.of(row).memory))
        given = (
            _Answer.model_validate(x._mapping).model_dump_json()
            for x in db.execute(own(tables.answers))
        )
        files = {_CARDS: "\n".join(lines).encode(), _ANSWERS: "\n".join(given).encode()}
        head = _Head(
            version=1,
            settings=student.settings,
            lists=[
                (x.name, x.origin, x.words.split("\n")) for x in db.execute(own(tables.saved_lists))
            ],
            phrases=[
                (x.stem, x.name, x.phrase, x.word_list) for x in db.execute(own(tables.phrases))
            ],
            quizzes=[
                _unfinished(db, x)
                for x in db.execute(own(tables.quizzes)).all()
                if x.asking and x.total
            ],
        )
    files |= {_HEAD: head.model_dump_json().encode(), "cards.csv": csv_bytes(sheet)}
    files["anamonics.csv"] = csv_bytes(
        [("Alphagram", "Stem", "Phrase", "Word list"), *head.phrases]
    )
    for number, (name, _, words) in enumerate(head.lists, 1):
        plain = re.sub(r"[^\w -]", "", name)
        files[f"lists/{number} {plain}.txt"] = "".join(f"{word}\n" for word in words).encode()
    for kind, held in boxes.items():
        if held:
            files[f"zyzzyva/{cardbox.FILE_NAMES[kind]}.db"] = cardbox.cardbox_bytes(held)
    return zip_bytes(files)


def take_in(student: Student, content: bytes, name: str, kind: CardKind | None = None) -> Imported:
    """A cardbox, whose `kind` its name tells, or an export."""
    with located(tidy(name) or None):
        if content.startswith(b"PK"):
            return _restore(student, content)
        box, kind = cardbox.read_cardbox(content), kind or cardbox.kind_of_file(name)
    index, now = student.words._index, time.time()
    incoming = (
        cards.Card(kind, as_question(index, kind, x), estimated(memory, now))
        for x, memory in box.cards
    )
    added = cards.merge(student, incoming, len(box.cards))
    notes = [f"Left out {fault}." for fault in box.faults[:_MOST_FAULTS]]
    if len(box.faults) > _MOST_FAULTS:
        notes.append(f"Left out {len(box.faults) - _MOST_FAULTS:,} more such rows.")
    if box.damaged:
        notes.append(
            "Part of this file is damaged, and the cards that were there could not be read."
        )
    if aside := sum(memory.due is None for _, memory in box.cards):
        notes.append(f"Set aside with their history, as they were in no box: {aside:,}.")
    return Imported(**vars(added), kind=kind, notes=notes)


def _unfinished(db: Connection, quiz: Row[Any]) -> _Quiz:
    left = tables.questions.c.quiz == quiz.id, tables.questions.c.number > quiz.number
    rows = db.execute(select(tables.questions).where(*left).order_by(tables.questions.c.number))
    return _Quiz(**quiz._asdict(), questions=[(row.kind, row.question) for row in rows])


def _restore(student: Student, content: bytes) -> Imported:
    """All of it is checked before any is stored."""
    files = dict(unzipped(content, _LARGEST_UNPACKED, {_HEAD, _CARDS, _ANSWERS}.__contains__))
    if len(files) < 3:
        raise MalformedError(
            "this ZIP is not an export of Tilewright's. Unpack it, and import a .db"
        )
    if not re.search(rb'"version": ?1\b', files[_HEAD][:200]):
        raise MalformedError("this export is damaged, or from a later version of Tilewright")
    head = _parsed(_Head, files[_HEAD], _HEAD)
    incoming = list(map(_card, _lines(_Card, files[_CARDS], _CARDS)))
    given = [one.model_dump() for one in _lines(_Answer, files[_ANSWERS], _ANSWERS)]
    notes = _adopt(student, head.settings)
    added = cards.merge(student, incoming, len(incoming))
    _add_answers(student, given)
    for name, origin, words in head.lists:
        try:
            lists.save(student, name, words, origin)
        except ConflictError:
            if list(student.saved_words(name)) != words:
                lists.save(student, f"{name[:49]} (imported)", words, origin, replace=True)
                notes.append(
                    f"You have another list called {name}, so this is {name[:49]} (imported)."
                )
    for phrase in head.phrases:
        phrases.keep(student, *phrase, replace=False)
    for quiz in head.quizzes:
        _add_quiz(student, quiz)
        if quiz.plan.word_list and not library.find_card(quiz.plan.word_list):
            notes.append(f"Install {quiz.plan.word_list} before you resume the quiz {quiz.title}.")
    return Imported(**vars(added), notes=notes)


def _adopt(student: Student, settings: StudySettings) -> list[str]:
    """Only by someone who has chosen none of their own."""
    if student.settings not in (settings, StudySettings()):
        return ["Your own settings were kept, and not the export's."]
    try:
        student.configure(settings)
    except InputError as error:
        student.configure(settings.model_copy(update={"word_list": None, "mark": None}))
        return [f"Your word list is the default, since {error.cause}"]
    return []


def _add_quiz(student: Student, quiz: _Quiz) -> None:
    own = tables.quizzes.c.person == student.person
    values = quiz.model_dump(exclude={"questions"})
    values["id"] = _own_id(student, quiz.id)
    values["asking"]["logged"] = -1 if quiz.asking.verdict else None  # its row was another's
    with student.database.writing() as db:
        ids = set(db.scalars(select(tables.quizzes.c.id).where(own)))
        if ids.isdisjoint([quiz.id, values["id"]]):
            quizzes.make_room(db, student.person)
            db.execute(insert(tables.quizzes).values(person=student.person, **values))
            quizzes.add_questions(db, values["id"], quiz.questions, quiz.number + 1)


def _own_id(student: Student, quiz: str) -> str:
    """Two people may import one export, and one person may import it twice."""
    return hashlib.sha256(f"{student.person} {quiz}".encode()).hexdigest()[:16]


def _add_answers(student: Student, given: list[dict[str, Any]]) -> None:
    own = select(tables.answers.c.made).where(tables.answers.c.person == student.person)
    with student.database.reading() as db:
        had = set(db.scalars(own))
    rows = [
        one | {"person": student.person, "quiz": _own_id(student, one["quiz"])}
        for one in given
        if one["made"] not in had
    ]
    for start in range(0, len(rows), BATCH):
        with student.database.writing() as db:
            db.execute(insert(tables.answers), rows[start : start + BATCH])


def _card(stored: _Card) -> cards.Card:
    values = stored.model_dump(exclude={"kind", "question", "lesson"})
    if stored.kind == "puzzles":
        position = Position.from_cgp(stored.question)
        for answer in (stored.lesson and stored.lesson.answers) or [""]:
            position.score(str(move_in(position, answer)))
    return cards.Card(stored.kind, stored.question, Memory(**values), stored.lesson)


def _lines(model: type[Model], content: bytes, name: str) -> Iterator[Model]:
    for number, line in enumerate(io.BytesIO(content), 1):
        if line.strip():
            yield _parsed(model, line, f"line {number:,} of {name}")


def _parsed(model: type[Model], content: bytes, place: str) -> Model:
    try:
        return model.model_validate_json(content)
    except ValidationError as error:
        first = error.errors()[0]
        part = ".".join(str(step)[:40] for step in first["loc"])
        raise MalformedError(f"{place} is damaged: {part} {first['msg'].lower()}") from None
