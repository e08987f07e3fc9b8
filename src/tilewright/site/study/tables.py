"""Study, and the judge."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
)

from tilewright.site.core.database.columns import metadata, person_column, required

students = Table(
    "students",
    metadata,
    person_column(primary_key=True),
    required("settings", JSON),
    required("checked", Text),  # the digest of the list by which their cards are dormant or not
)

cards = Table(
    "cards",
    metadata,
    person_column(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    required("dormant", Boolean),  # their word list has no answer to it
    required("queue", Integer),  # 0 in box 0, 1 in a higher one, 2 if it is new
    Column("due", Double),  # null while it is out of the schedule
    required("box", Integer),
    Column("stability", Double),
    Column("difficulty", Double),
    required("phase", Integer),
    Column("last_asked", Double),
    Column("last_right", Double),
    required("right", Integer),
    required("missed", Integer),
    required("wrong_guesses", Integer),
    required("streak", Integer),
    Column("lesson", JSON(none_as_null=True)),  # where it came from, and a puzzle's answers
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
    Column("total", Integer),  # null if it asks whatever is due
    required("number", Integer),  # of the question that is showing
    Column("asking", JSON(none_as_null=True)),  # that question, until the quiz is over
    required("score", JSON),  # of the questions before it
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
    required("origin", Text),  # its search, or its file
    required("size", Integer),
    required("made", Double),
    required("words", Text),  # one a line
)

phrases = Table(
    "phrases",
    metadata,
    person_column(primary_key=True),
    Column("stem", Text, primary_key=True),  # as an alphagram
    required("name", Text),  # of the stem, as they know it
    required("phrase", Text),
    required("word_list", Text),  # that it was written for
)
