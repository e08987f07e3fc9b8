"""Word study and the judge."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "answers",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("quiz", sa.Text()),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("verdict", sa.Text(), nullable=False),
        sa.Column("found", sa.Integer(), nullable=False),
        sa.Column("missed", sa.JSON(), nullable=False),
        sa.Column("wrong", sa.JSON(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="answers_person"),
        sa.PrimaryKeyConstraint("id", name="answers_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("answers_by_person", "answers", ["person", "made", "verdict"])
    op.create_index("answers_by_quiz", "answers", ["quiz"])
    op.create_table(
        "cards",
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("dormant", sa.Boolean(), nullable=False),
        sa.Column("queue", sa.Integer(), nullable=False),
        sa.Column("due", sa.Double()),
        sa.Column("box", sa.Integer(), nullable=False),
        sa.Column("stability", sa.Double()),
        sa.Column("difficulty", sa.Double()),
        sa.Column("phase", sa.Integer(), nullable=False),
        sa.Column("last_asked", sa.Double()),
        sa.Column("last_right", sa.Double()),
        sa.Column("right", sa.Integer(), nullable=False),
        sa.Column("missed", sa.Integer(), nullable=False),
        sa.Column("wrong_guesses", sa.Integer(), nullable=False),
        sa.Column("streak", sa.Integer(), nullable=False),
        sa.Column("lesson", sa.JSON(none_as_null=True)),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="cards_person"),
        sa.PrimaryKeyConstraint("person", "kind", "question", name="cards_key"),
    )
    op.create_index("cards_by_due", "cards", ["person", "dormant", "kind", "queue", "due"])
    op.create_table(
        "phrases",
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("stem", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("phrase", sa.Text(), nullable=False),
        sa.Column("word_list", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="phrases_person"),
        sa.PrimaryKeyConstraint("person", "stem", name="phrases_key"),
    )
    op.create_table(
        "quizzes",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("plan", sa.JSON(), nullable=False),
        sa.Column("total", sa.Integer()),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("asking", sa.JSON(none_as_null=True)),
        sa.Column("score", sa.JSON(), nullable=False),
        sa.Column("used", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="quizzes_person"),
        sa.PrimaryKeyConstraint("id", name="quizzes_key"),
    )
    op.create_index("quizzes_by_person", "quizzes", ["person"])
    op.create_table(
        "saved_lists",
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="saved_lists_person"),
        sa.PrimaryKeyConstraint("person", "name_key", name="saved_lists_key"),
    )
    op.create_table(
        "stations",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("word_list", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("tiles", sa.JSON(), nullable=False),
        sa.Column("password", sa.Text()),
        sa.Column("open", sa.Boolean(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="stations_person"),
        sa.PrimaryKeyConstraint("id", name="stations_key"),
    )
    op.create_index("stations_by_person", "stations", ["person"])
    op.create_table(
        "students",
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("checked", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="students_person"),
        sa.PrimaryKeyConstraint("person", name="students_key"),
    )
    op.create_table(
        "challenges",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("station", sa.Text(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("acceptable", sa.Boolean(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["station"], ["stations.id"], name="challenges_station", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="challenges_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("challenges_by_station", "challenges", ["station"])
    op.create_table(
        "questions",
        sa.Column("quiz", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["quiz"], ["quizzes.id"], name="questions_quiz", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("quiz", "number", name="questions_key"),
    )
