"""Adds the author of each tournament action, and a fingerprint of each imported tournament."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("events", sa.Column("fingerprint", sa.Text(), nullable=True))
    op.add_column("actions", sa.Column("author", sa.Integer(), nullable=True))
    # The desk's pages sent a request id, which was stored after the sender's id. Any other action
    # is known only by a name, so it is left for a director to undo.
    op.execute(
        """
        UPDATE actions SET author = (
            SELECT min(passes.id) FROM passes
            WHERE passes.event = actions.event AND passes.role <> 'player'
            AND actions.request LIKE CAST(passes.person AS TEXT) || ' %'
        ) WHERE request IS NOT NULL
        """
    )
