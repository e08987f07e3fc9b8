"""Tournaments and rating lists."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "events",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("date", sa.Text()),
        sa.Column("made", sa.Double(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("archived", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="events_key"),
    )
    op.create_index("events_by_listed", "events", ["listed"])
    op.create_table(
        "actions",
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("request", sa.Text()),
        sa.ForeignKeyConstraint(["event"], ["events.id"], name="actions_event", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("event", "number", name="actions_key"),
    )
    op.create_index("actions_by_request", "actions", ["event", "request"])
    op.create_table(
        "claims",
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("player", sa.Integer(), nullable=False),
        sa.Column("opponent", sa.Integer(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("against", sa.Integer(), nullable=False),
        sa.Column("word", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["event"], ["events.id"], name="claims_event", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("event", "round", "player", name="claims_key"),
    )
    op.create_table(
        "passes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("player", sa.Integer()),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("code", sa.Text()),
        sa.Column("person", sa.Integer()),
        sa.ForeignKeyConstraint(["event"], ["events.id"], name="passes_event", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="passes_person"),
        sa.PrimaryKeyConstraint("id", name="passes_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("passes_by_event", "passes", ["event"])
    op.create_index("passes_by_person", "passes", ["person"])
    op.create_table(
        "rating_lists",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("keeper", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("system", sa.Text(), nullable=False),
        sa.Column("start", sa.JSON(), nullable=False),
        sa.Column("events", sa.JSON(), nullable=False),
        sa.Column("listed", sa.Boolean(), nullable=False),
        sa.Column("archived", sa.Boolean(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["keeper"], ["people.id"], name="rating_lists_keeper"),
        sa.PrimaryKeyConstraint("id", name="rating_lists_key"),
    )
    op.create_index("rating_lists_by_keeper", "rating_lists", ["keeper"])
    op.create_table(
        "event_games",
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("first", sa.Integer(), nullable=False),
        sa.Column("second", sa.Integer(), nullable=False),
        sa.Column("recorded", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["event"], ["events.id"], name="event_games_event", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["game"], ["games.id"], name="event_games_game", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game", name="event_games_key"),
    )
    op.create_index("event_games_by_event", "event_games", ["event"])
    op.create_index("event_games_by_recorded", "event_games", ["recorded"])
