"""An index that finds a player's live games among very many finished ones."""

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_index("seats_by_result", "seats", ["person", "result"])
