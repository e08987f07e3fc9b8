"""Clubs."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="clubs_key"),
    )
    op.create_table(
        "club_entries",
        sa.Column("club", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("entry", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["club"], ["clubs.id"], name="club_entries_club", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("club", "kind", "key", name="club_entries_key"),
    )
    op.create_index("club_entries_by_revision", "club_entries", ["club", "revision"])
    op.create_index("club_entries_by_person", "club_entries", ["person"])
    op.create_table(
        "organisers",
        sa.Column("club", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["club"], ["clubs.id"], name="organisers_club", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="organisers_person"),
        sa.PrimaryKeyConstraint("club", "person", name="organisers_key"),
    )
