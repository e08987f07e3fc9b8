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

from tilewright.site.core.database.columns import (
    metadata,
    needed,
    person_column,
)

students = Table(
    "students",
    metadata,
    person_column(primary_key=True),
    needed("settings", JSON),
    needed("checked", Text),  # the digest of the list by which their cards are dormant or not
)

cards = Table(
    "cards",
    metadata,
    person_column(primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("question", Text, primary_key=True),
    needed("dormant", Boolean),  # their word list has no answer to it
    needed("queue", Integer),  # 0 in box 0, 1 in a higher one, 2 if it is new
    Column("due", Double),  # null while it is out of the schedule
    needed("box", Integer),
    Column("stability", Double),
    Column("difficulty", Double),
    needed("phase", Integer),
    Column("last_asked", Double),
    Column("last_right", Double),
    needed("right", Integer),
    needed("missed", Integer),
    needed("wrong_guesses", Integer),
    needed("streak", Integer),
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
    needed("kind", Text),
    needed("question", Text),
    needed("verdict", Text),  # right, shaky or missed
    needed("found", Integer),
    needed("missed", JSON),
    needed("wrong", JSON),
    needed("made", Double),
    Index("answers_by_person", "person", "made", "verdict"),
    sqlite_autoincrement=True,
)

quizzes = Table(
    "quizzes",
    metadata,
    Column("id", Text, primary_key=True),
    person_column(index=True),
    needed("title", Text),
    needed("plan", JSON),
    Column("total", Integer),  # null if it asks whatever is due
    needed("number", Integer),  # of the question that is showing
    Column("asking", JSON(none_as_null=True)),  # that question, until the quiz is over
    needed("score", JSON),  # of the questions before it
    needed("used", Double),
)

questions = Table(
    "questions",
    metadata,
    Column("quiz", ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    needed("kind", Text),
    needed("question", Text),
)

saved_lists = Table(
    "saved_lists",
    metadata,
    person_column(primary_key=True),
    Column("name_key", Text, primary_key=True),
    needed("name", Text),
    needed("origin", Text),  # its search, or its file
    needed("size", Integer),
    needed("made", Double),
    needed("words", Text),  # one a line
)

phrases = Table(
    "phrases",
    metadata,
    person_column(primary_key=True),
    Column("stem", Text, primary_key=True),  # as an alphagram
    needed("name", Text),  # of the stem, as they know it
    needed("phrase", Text),
    needed("word_list", Text),  # that it was written for
)
