"""The tables of each player's study settings, cards, answers, quizzes, lists and anamonics."""

from dataclasses import fields
from typing import Any

from sqlalchemy import JSON, Boolean, Column, Double, ForeignKey, Index, Integer, Table, Text

from tilewright.site.core.database.columns import metadata, person_column, required
from tilewright.study.card_state import CardState

_STATE_TYPES: dict[object, Any] = {int: Integer, float | None: Double}

students = Table(
    "students",
    metadata,
    person_column(primary_key=True),
    required("settings", JSON),
    required("checked", Text),  # the digest of the word list that `cards.dormant` refers to
)

cards = Table(
    "cards",
    metadata,
    person_column(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    required("dormant", Boolean),  # it has no answer in the player's word list
    required("queue", Integer),  # 0 if it is in box 0, 1 if in a higher box, 2 if it is new
    *(Column(x.name, _STATE_TYPES[x.type], nullable=x.type is not int) for x in fields(CardState)),
    Column("lesson", JSON(none_as_null=True)),  # a CardLesson
    Index("cards_by_due", "person", "dormant", "kind", "queue", "due"),
)
_HAS_LESSON = cards.c.lesson.is_not(None)
Index("cards_with_lessons", cards.c.person, sqlite_where=_HAS_LESSON, postgresql_where=_HAS_LESSON)

answers = Table(
    "answers",
    metadata,
    Column("id", Integer, primary_key=True),
    person_column(),
    Column("quiz", Text, index=True),
    required("kind", Text),
    required("question", Text),
    required("verdict", Text),  # right, shaky or missed
    required("found", Integer),
    required("missed", JSON),
    required("wrong", JSON),
    required("made", Double),
    Index("answers_by_person", "person", "made", "verdict"),
    sqlite_autoincrement=True,
)

quizzes = Table(
    "quizzes",
    metadata,
    Column("id", Text, primary_key=True),
    person_column(index=True),
    required("title", Text),
    required("plan", JSON),
    Column("total", Integer),  # the number of questions, or null if it asks due cards
    required("number", Integer),  # the number of the current question
    Column("asking", JSON(none_as_null=True)),  # a CurrentQuestion, or null at the end
    required("score", JSON),  # a QuizScore of the questions before the current one
    required("used", Double),
)

questions = Table(
    "questions",
    metadata,
    Column("quiz", ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    required("kind", Text),
    required("question", Text),
)

saved_lists = Table(
    "saved_lists",
    metadata,
    person_column(primary_key=True),
    Column("name_key", Text, primary_key=True),
    required("name", Text),
    required("origin", Text),  # the search or the file that it came from
    required("size", Integer),
    required("made", Double),
    required("words", Text),  # one word on each line
)

phrases = Table(
    "phrases",
    metadata,
    person_column(primary_key=True),
    Column("stem", Text, primary_key=True),  # as an alphagram
    required("name", Text),  # the stem as the player spells it
    required("phrase", Text),
    required("word_list", Text),  # the list that it was written for
)
