"""Adds a key for each review's inputs, and takes former guests' names out of the search text."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"

_GUEST = re.compile(r"\bguest \d+\b ?")


def upgrade() -> None:
    op.add_column("reviews", sa.Column("inputs", sa.Text(), nullable=True))
    op.add_column("reviews", sa.Column("finished", sa.Double(), nullable=True))
    op.create_index("reviews_by_finished", "reviews", ["finished"])
    op.create_index("reviews_by_inputs", "reviews", ["status", "inputs", "game"])
    has_lesson = sa.text("lesson IS NOT NULL")
    op.create_index(
        "cards_with_lessons",
        "cards",
        ["person"],
        sqlite_where=has_lesson,
        postgresql_where=has_lesson,
    )
    # Players are now found by their seats, which follow a guest into an account.
    db = op.get_bind()
    with_guests = "SELECT id, search FROM games WHERE keeper IS NULL AND search LIKE :guest"
    rows = db.execute(sa.text(with_guests), {"guest": "%guest %"})
    if changed := [{"id": id, "search": _GUEST.sub("", search)} for id, search in rows]:
        db.execute(sa.text("UPDATE games SET search = :search WHERE id = :id"), changed)
