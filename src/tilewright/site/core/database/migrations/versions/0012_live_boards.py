"""Live boards, and a count of the changes to what is attached to an event."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.add_column(
        "events", sa.Column("attachments", sa.Integer(), nullable=False, server_default="0")
    )
    op.create_table(
        "live_settings",
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("delay", sa.Integer(), nullable=False),
        sa.Column("rule_set", sa.Text(), nullable=False),
        sa.Column("annotator_key", sa.Text(), nullable=True),
        sa.Column("commentator_key", sa.Text(), nullable=True),
        _belongs_to_event("live_settings"),
        sa.PrimaryKeyConstraint("event", name="live_settings_key"),
    )
    op.create_table(
        "live_boards",
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("pairing", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("changed", sa.BigInteger(), nullable=False),
        sa.Column("shown", sa.Integer(), nullable=False),
        sa.Column("shows_racks", sa.Boolean(), nullable=False),
        sa.Column("is_held_back", sa.Boolean(), nullable=False),
        sa.Column("is_started", sa.Boolean(), nullable=False),
        sa.Column("is_over", sa.Boolean(), nullable=False),
        sa.Column("result", sa.JSON(), nullable=True),
        _belongs_to_event("live_boards"),
        sa.PrimaryKeyConstraint("event", "pairing", name="live_boards_key"),
    )
    op.create_index("live_boards_by_is_held_back", "live_boards", ["is_held_back"])
    op.create_index("live_boards_by_is_over", "live_boards", ["is_over"])
    op.create_table(
        "live_board_versions",
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("pairing", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("made", sa.BigInteger(), nullable=False),
        sa.Column("first", sa.Integer(), nullable=False),
        sa.Column("rows", sa.JSON(), nullable=False),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("record", sa.JSON(), nullable=False),
        sa.Column("words", sa.JSON(), nullable=False),
        sa.Column("advice", sa.JSON(), nullable=True),
        _belongs_to_event("live_board_versions"),
        sa.PrimaryKeyConstraint("event", "pairing", "number", name="live_board_versions_key"),
    )


def _belongs_to_event(table: str) -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["event"], ["events.id"], name=f"{table}_event", ondelete="CASCADE"
    )
