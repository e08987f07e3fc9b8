"""Records which of a tournament's staff have seen the players' access codes."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column(
        "passes", sa.Column("saw_codes", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    # Until now, anyone at the desk could list the codes, and no record was kept.
    op.execute(
        """
        UPDATE passes SET saw_codes = true
        WHERE role <> 'player' AND person IS NOT NULL
        AND event IN (SELECT event FROM passes WHERE role = 'player')
        """
    )
