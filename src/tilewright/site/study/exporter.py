"""Defines the format of a study export, and writes one as a ZIP."""

import re
from collections.abc import Sequence
from dataclasses import fields
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, create_model
from sqlalchemy import Connection, Result, Row, Table, select

from tilewright.files.zips import zip_bytes
from tilewright.sheets.writer import csv_bytes
from tilewright.site.core.schemas import Id, Label, to_datetime
from tilewright.site.study import cards, quizzes, tables
from tilewright.site.study.quiz_schemas import CurrentQuestion, QuizPlan, QuizScore
from tilewright.site.study.schemas import CardLesson, StudySettings
from tilewright.site.study.student import Student
from tilewright.study.card_state import CardState
from tilewright.study.questions import CardKind, QuestionKind
from tilewright.study.scheduling import Verdict
from tilewright.study.zyzzyva import cardbox

HEADER_FILE, CARDS_FILE, ANSWERS_FILE = "tilewright-study.json", "cards.jsonl", "answers.jsonl"
_CSV_HEADINGS = ("Kind", "Question", "Due", "Box", "Right", "Missed", "Wrong guesses")
_Timestamp = Annotated[float, Field(ge=0, lt=2**33)]
_Count = Annotated[int, Field(ge=0, le=10**9)]
_Text = Annotated[str, Field(max_length=4000, pattern=r"^[^\x00-\x1f\x7f-\x9f]+$")]


class _Exported(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


# An imported file is untrusted, so each field of a card's state is required and has limits.
_STATE_FIELDS: dict[str, Any] = {
    **{x.name: _Count if x.type is int else _Timestamp | None for x in fields(CardState)},
    "stability": Annotated[float, Field(gt=0, le=1e9)] | None,
    "difficulty": Annotated[float, Field(ge=1, le=10)] | None,
    "phase": Literal[1, 2, 3],
    "streak": Annotated[int, Field(ge=-(10**9), le=10**9)],
}
ExportedCard: Any = create_model(
    "ExportedCard",
    __base__=_Exported,
    kind=CardKind | Literal["puzzles"],
    question=_Text,
    **_STATE_FIELDS,
    lesson=CardLesson | None,
)


class ExportedAnswer(_Exported):
    quiz: Id | None
    kind: QuestionKind
    question: _Text
    verdict: Verdict
    found: _Count
    missed: list[_Text]
    wrong: list[_Text]
    made: _Timestamp


class ExportedQuiz(_Exported):
    id: Id
    title: _Text
    plan: QuizPlan
    total: _Count
    number: _Count
    asking: CurrentQuestion
    score: QuizScore
    used: _Timestamp
    # The questions after the current one.
    questions: Annotated[list[tuple[QuestionKind, _Text]], Field(max_length=quizzes.MAX_QUESTIONS)]


class ExportHeader(_Exported):
    format: Literal["tilewright-study"] = "tilewright-study"
    version: int
    settings: StudySettings
    lists: list[tuple[Label, str, list[_Text]]]  # name, origin and words
    phrases: list[tuple[Label, Label, _Text, Label]]  # alphagram, stem, phrase and word list
    quizzes: list[ExportedQuiz]


def export_study(student: Student) -> bytes:
    """Return a ZIP of all the player's study data.

    Only its JSON is imported again. The other files repeat the data for spreadsheets and Zyzzyva.
    """
    lines, sheet = [], list[Sequence[Any]]([_CSV_HEADINGS])
    boxes = {kind: list[tuple[str, CardState]]() for kind in cardbox.FILE_NAMES}
    with student.database.reading() as db:

        def rows_of(table: Table) -> Result[Any]:
            own = select(table).filter_by(person=student.person)
            return db.execute(own.order_by(*table.primary_key))

        for x in rows_of(tables.cards):
            lines.append(ExportedCard.model_validate(x._mapping).model_dump_json())
            due = None if x.due is None else f"{to_datetime(x.due):%Y-%m-%d %H:%M}"
            sheet.append([x.kind, x.question, due, x.box, x.right, x.missed, x.wrong_guesses])
            boxes.get(x.kind, []).append((x.question, cards.Card.from_row(x).state))
        answers = (ExportedAnswer.model_validate(x._mapping) for x in rows_of(tables.answers))
        files = {CARDS_FILE: "\n".join(lines).encode()}
        files[ANSWERS_FILE] = "\n".join(answer.model_dump_json() for answer in answers).encode()
        unfinished = [quiz for quiz in rows_of(tables.quizzes) if quiz.asking and quiz.total]
        header = ExportHeader(
            version=1,
            settings=student.settings,
            lists=[(x.name, x.origin, x.words.split("\n")) for x in rows_of(tables.saved_lists)],
            phrases=[(x.stem, x.name, x.phrase, x.word_list) for x in rows_of(tables.phrases)],
            quizzes=[_export_quiz(db, quiz) for quiz in unfinished],
        )
    phrases = [("Alphagram", "Stem", "Phrase", "Word list"), *header.phrases]
    files[HEADER_FILE] = header.model_dump_json().encode()
    files |= {"cards.csv": csv_bytes(sheet), "anamonics.csv": csv_bytes(phrases)}
    for number, (name, _, words) in enumerate(header.lists, 1):
        plain = re.sub(r"[^\w -]", "", name)
        files[f"lists/{number} {plain}.txt"] = "".join(f"{word}\n" for word in words).encode()
    for kind, box in boxes.items():
        if box:
            files[f"zyzzyva/{cardbox.FILE_NAMES[kind]}.db"] = cardbox.write_cardbox(box)
    return zip_bytes(files)


def _export_quiz(db: Connection, quiz: Row[Any]) -> ExportedQuiz:
    left = tables.questions.c.quiz == quiz.id, tables.questions.c.number > quiz.number
    rows = db.execute(select(tables.questions).where(*left).order_by(tables.questions.c.number))
    return ExportedQuiz(**quiz._asdict(), questions=[(row.kind, row.question) for row in rows])
