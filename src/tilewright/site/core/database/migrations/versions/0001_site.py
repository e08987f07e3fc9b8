"""Accounts, games, seeks, chat and reviews."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "people",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("name_key", sa.Text(), nullable=False),
        sa.Column("password", sa.Text()),
        sa.Column("owner", sa.Boolean(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.Column("joined", sa.Double(), nullable=False),
        sa.Column("rating", sa.Double(), nullable=False),
        sa.Column("deviation", sa.Double(), nullable=False),
        sa.Column("volatility", sa.Double(), nullable=False),
        sa.Column("rated_games", sa.Integer(), nullable=False),
        sa.Column("last_rated", sa.Double()),
        sa.PrimaryKeyConstraint("id", name="people_key"),
        sa.UniqueConstraint("name_key", name="people_unique_name_key"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "settings",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="settings_key"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("head", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.Column("live", sa.Boolean(), nullable=False),
        sa.Column("how", sa.Text()),
        sa.Column("lexicon", sa.Text(), nullable=False),
        sa.Column("rated", sa.Boolean(), nullable=False),
        sa.Column("turn_began", sa.BigInteger(), nullable=False),
        sa.Column("due", sa.BigInteger()),
        sa.Column("paused", sa.Boolean(), nullable=False),
        sa.Column("robot_to_move", sa.Boolean(), nullable=False),
        sa.Column("board_key", sa.Text()),
        sa.Column("rematch", sa.Text()),
        sa.Column("keeper", sa.Integer()),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("event_key", sa.Text(), nullable=False),
        sa.Column("round", sa.Text(), nullable=False),
        sa.Column("date", sa.Text(), nullable=False),
        sa.Column("search", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text()),
        sa.Column("warnings", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(["keeper"], ["people.id"], name="games_keeper"),
        sa.PrimaryKeyConstraint("id", name="games_key"),
    )
    op.create_index("games_by_board_key", "games", ["board_key"])
    op.create_index("games_by_due", "games", ["due"])
    op.create_index("games_by_keeper", "games", ["keeper"])
    op.create_index("games_by_live", "games", ["live"])
    op.create_index("games_by_robot_to_move", "games", ["robot_to_move"])
    op.create_table(
        "keys",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer()),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.Column("expires", sa.Double()),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="keys_person"),
        sa.PrimaryKeyConstraint("id", name="keys_key"),
        sa.UniqueConstraint("digest", name="keys_unique_digest"),
        sqlite_autoincrement=True,
    )
    op.create_index("keys_by_person", "keys", ["person"])
    op.create_table(
        "seeks",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("terms", sa.JSON(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("expires", sa.Double(), nullable=False),
        sa.Column("game", sa.Text()),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="seeks_person"),
        sa.PrimaryKeyConstraint("id", name="seeks_key"),
    )
    op.create_index("seeks_by_person", "seeks", ["person"])
    op.create_table(
        "remarks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("room", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="remarks_game", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="remarks_person"),
        sa.PrimaryKeyConstraint("id", name="remarks_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("remarks_by_game", "remarks", ["game"])
    op.create_index("remarks_by_person", "remarks", ["person"])
    op.create_table(
        "reviews",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("place", sa.Double(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("result", sa.JSON(none_as_null=True)),
        sa.Column("tally", sa.JSON(none_as_null=True)),
        sa.Column("problem", sa.Text()),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="reviews_game", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="reviews_person"),
        sa.PrimaryKeyConstraint("game", name="reviews_key"),
    )
    op.create_index("reviews_by_status", "reviews", ["status"])
    op.create_table(
        "seats",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("seat", sa.Integer(), nullable=False),
        sa.Column("person", sa.Integer()),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.Column("score", sa.BigInteger(), nullable=False),
        sa.Column("result", sa.Double()),
        sa.Column("rating", sa.Integer()),
        sa.Column("rating_change", sa.Integer()),
        sa.Column("offer", sa.Text()),
        sa.Column("seen", sa.BigInteger()),
        sa.Column("notepad", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="seats_game", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="seats_person"),
        sa.PrimaryKeyConstraint("game", "seat", name="seats_key"),
    )
    op.create_index("seats_by_person", "seats", ["person", "made"])
    op.create_table(
        "steps",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("events", sa.Text(), nullable=False),
        sa.Column("request", sa.Text()),
        sa.Column("made", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["game"], ["games.id"], name="steps_game", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game", "number", name="steps_key"),
    )
