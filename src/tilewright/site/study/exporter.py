"""All that a person has, as one ZIP."""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import Connection, Row, select

from tilewright.files.zips import zip_bytes
from tilewright.sheets.writer import csv_bytes
from tilewright.site.core.schemas import Id, Label, to_datetime
from tilewright.site.study import cards, quizzes, tables
from tilewright.site.study.quiz_schemas import CurrentQuestion, QuizPlan, QuizScore
from tilewright.site.study.student import Student, StudySettings
from tilewright.study.questions import CardKind, QuestionKind
from tilewright.study.scheduling import CardState, Verdict
from tilewright.study.zyzzyva import cardbox

HEADER_FILE, CARDS_FILE, ANSWERS_FILE = "tilewright-study.json", "cards.jsonl", "answers.jsonl"
_Timestamp = Annotated[float, Field(ge=0, lt=2**33)]
_Count = Annotated[int, Field(ge=0, le=10**9)]
_Text = Annotated[str, Field(max_length=4000, pattern=r"^[^\x00-\x1f\x7f-\x9f]+$")]


class _Stored(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)


class ExportedCard(_Stored):
    kind: CardKind | Literal["puzzles"]
    question: _Text
    due: _Timestamp | None
    box: _Count
    stability: Annotated[float, Field(gt=0, le=1e9)] | None
    difficulty: Annotated[float, Field(ge=1, le=10)] | None
    phase: Literal[1, 2, 3]
    last_asked: _Timestamp | None
    last_right: _Timestamp | None
    right: _Count
    missed: _Count
    wrong_guesses: _Count
    streak: Annotated[int, Field(ge=-(10**9), le=10**9)]
    lesson: cards.CardLesson | None


class ExportedAnswer(_Stored):
    quiz: Id | None
    kind: QuestionKind
    question: _Text
    verdict: Verdict
    found: _Count
    missed: list[_Text]
    wrong: list[_Text]
    made: _Timestamp


class ExportedQuiz(_Stored):
    id: Id
    title: _Text
    plan: QuizPlan
    total: _Count
    number: _Count
    asking: CurrentQuestion
    score: QuizScore
    used: _Timestamp
    # Those that are still to come.
    questions: Annotated[list[tuple[QuestionKind, _Text]], Field(max_length=quizzes.MAX_QUESTIONS)]


class ExportHeader(_Stored):
    format: Literal["tilewright-study"] = "tilewright-study"
    version: int
    settings: StudySettings
    lists: list[tuple[Label, str, list[_Text]]]  # name, origin and words
    phrases: list[tuple[Label, Label, _Text, Label]]  # alphagram, stem, phrase and word list
    quizzes: list[ExportedQuiz]


def export_study(student: Student) -> bytes:
    """The JSON is what is imported again. The rest is the same for spreadsheets and Zyzzyva."""

    def own(table: Any) -> Any:  # noqa: ANN401
        return select(table).where(table.c.person == student.person).order_by(*table.primary_key)

    sheet: list[list[Any]] = [
        ["Kind", "Question", "Due", "Box", "Right", "Missed", "Wrong guesses"]
    ]
    lines, boxes = [], {kind: list[tuple[str, CardState]]() for kind in cardbox.FILE_NAMES}
    with student.database.reading() as db:
        for row in db.execute(own(tables.cards)):
            lines.append(ExportedCard.model_validate(row._mapping).model_dump_json())
            due = None if row.due is None else f"{to_datetime(row.due):%Y-%m-%d %H:%M}"
            sheet.append(
                [row.kind, row.question, due, row.box, row.right, row.missed, row.wrong_guesses]
            )
            boxes.get(row.kind, []).append((row.question, cards.Card.of(row).memory))
        given = (
            ExportedAnswer.model_validate(x._mapping).model_dump_json()
            for x in db.execute(own(tables.answers))
        )
        files = {CARDS_FILE: "\n".join(lines).encode(), ANSWERS_FILE: "\n".join(given).encode()}
        head = ExportHeader(
            version=1,
            settings=student.settings,
            lists=[
                (x.name, x.origin, x.words.split("\n")) for x in db.execute(own(tables.saved_lists))
            ],
            phrases=[
                (x.stem, x.name, x.phrase, x.word_list) for x in db.execute(own(tables.phrases))
            ],
            quizzes=[
                _export_quiz(db, x)
                for x in db.execute(own(tables.quizzes)).all()
                if x.asking and x.total
            ],
        )
    files |= {HEADER_FILE: head.model_dump_json().encode(), "cards.csv": csv_bytes(sheet)}
    files["anamonics.csv"] = csv_bytes(
        [("Alphagram", "Stem", "Phrase", "Word list"), *head.phrases]
    )
    for number, (name, _, words) in enumerate(head.lists, 1):
        plain = re.sub(r"[^\w -]", "", name)
        files[f"lists/{number} {plain}.txt"] = "".join(f"{word}\n" for word in words).encode()
    for kind, held in boxes.items():
        if held:
            files[f"zyzzyva/{cardbox.FILE_NAMES[kind]}.db"] = cardbox.write_cardbox(held)
    return zip_bytes(files)


def _export_quiz(db: Connection, quiz: Row[Any]) -> ExportedQuiz:
    left = tables.questions.c.quiz == quiz.id, tables.questions.c.number > quiz.number
    rows = db.execute(select(tables.questions).where(*left).order_by(tables.questions.c.number))
    return ExportedQuiz(**quiz._asdict(), questions=[(row.kind, row.question) for row in rows])
