"""Events' logos, players' photographs and round clocks."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.create_table(
        "event_pictures",
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("player", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["event"], ["events.id"], name="event_pictures_event", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("event", "player", name="event_pictures_key"),
    )
    op.create_index("event_pictures_by_name", "event_pictures", ["event", "name"])
    op.create_table(
        "round_clocks",
        sa.Column("event", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("minutes", sa.Integer(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("ends", sa.Double(), nullable=True),
        sa.Column("paused_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["event"], ["events.id"], name="round_clocks_event", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("event", name="round_clocks_key"),
    )
