"""Correspondence, duplicate, designs, more players, and several processes."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "buckets",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("full_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="buckets_key"),
    )
    op.create_table(
        "deals",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("day", sa.Text(), nullable=True),
        sa.Column("deal", sa.JSON(), nullable=False),
        sa.Column("top", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="deals_key"),
        sa.UniqueConstraint("day", name="deals_unique_day"),
    )
    op.create_table(
        "holdings",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("worker", sa.Text(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("key", "worker", name="holdings_key"),
    )
    op.create_table(
        "processes",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("seen", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="processes_key"),
    )
    op.create_table(
        "shared_files",
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("path", name="shared_files_key"),
    )
    op.create_table(
        "addresses",
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("confirming", sa.Text(), nullable=True),
        sa.Column("stopping", sa.Text(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="addresses_person"),
        sa.PrimaryKeyConstraint("person", name="addresses_key"),
    )
    op.create_index("addresses_by_confirming", "addresses", ["confirming"])
    op.create_index("addresses_by_stopping", "addresses", ["stopping"])
    op.create_table(
        "designs",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("board", sa.JSON(), nullable=False),
        sa.Column("tiles", sa.JSON(), nullable=False),
        sa.Column("word_list", sa.Text(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="designs_person"),
        sa.PrimaryKeyConstraint("id", name="designs_key"),
    )
    op.create_index("designs_by_person", "designs", ["person"])
    op.create_table(
        "outbox",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("address", sa.Text(), nullable=False),
        sa.Column("letter", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("topic", sa.Text(), nullable=True),
        sa.Column("due", sa.Double(), nullable=True),
        sa.Column("tries", sa.Integer(), nullable=False),
        sa.Column("worker", sa.Text(), nullable=True),
        sa.Column("problem", sa.Text(), nullable=True),
        sa.Column("made", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="outbox_person"),
        sa.PrimaryKeyConstraint("id", name="outbox_key"),
    )
    op.create_index("outbox_by_due", "outbox", ["due"])
    op.create_index("outbox_by_made", "outbox", ["made"])
    op.create_index("outbox_by_topic", "outbox", ["topic"])
    op.create_table(
        "sittings",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("deal", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("seconds", sa.Integer(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("phase", sa.Text(), nullable=False),
        sa.Column("due", sa.BigInteger(), nullable=True),
        sa.Column("board_key", sa.Text(), nullable=True),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["deal"], ["deals.id"], name="sittings_deal", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="sittings_person"),
        sa.PrimaryKeyConstraint("id", name="sittings_key"),
    )
    op.create_index("sittings_by_board_key", "sittings", ["board_key"])
    op.create_index("sittings_by_deal", "sittings", ["deal"])
    op.create_index("sittings_by_due", "sittings", ["due"])
    op.create_index("sittings_by_person", "sittings", ["person"])
    op.create_index("sittings_by_phase", "sittings", ["phase"])
    op.create_table(
        "entrants",
        sa.Column("sitting", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("total", sa.Integer(), nullable=False),
        sa.Column("missed", sa.Integer(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="entrants_person"),
        sa.ForeignKeyConstraint(
            ["sitting"], ["sittings.id"], name="entrants_sitting", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("sitting", "person", name="entrants_key"),
    )
    op.create_index("entrants_by_person", "entrants", ["person"])
    op.create_table(
        "joiners",
        sa.Column("seek", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="joiners_person"),
        sa.ForeignKeyConstraint(["seek"], ["seeks.id"], name="joiners_seek", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("seek", "person", name="joiners_key"),
    )
    op.create_table(
        "submissions",
        sa.Column("sitting", sa.Text(), nullable=False),
        sa.Column("round", sa.Integer(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("move", sa.Text(), nullable=False),
        sa.Column("final", sa.Boolean(), nullable=False),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("bonus", sa.Integer(), nullable=False),
        sa.Column("phonies", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="submissions_person"),
        sa.ForeignKeyConstraint(
            ["sitting"], ["sittings.id"], name="submissions_sitting", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("sitting", "round", "person", name="submissions_key"),
    )
    op.create_table(
        "turn_tokens",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("game", sa.Text(), nullable=False),
        sa.Column("person", sa.Integer(), nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("answers", sa.Integer(), nullable=False),
        sa.Column("made", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game"], ["games.id"], name="turn_tokens_game", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["person"], ["people.id"], name="turn_tokens_person"),
        sa.PrimaryKeyConstraint("digest", name="turn_tokens_key"),
    )
    op.create_index("turn_tokens_by_game", "turn_tokens", ["game"])
    op.create_index("turn_tokens_by_made", "turn_tokens", ["made"])
    op.add_column("games", sa.Column("worker", sa.Text(), nullable=True))
    op.add_column("games", sa.Column("on_turn", sa.Integer(), nullable=True))
    op.add_column("people", sa.Column("on_telnet", sa.BigInteger(), nullable=True))
    op.create_index("people_by_on_telnet", "people", ["on_telnet"])
    op.add_column("reviews", sa.Column("worker", sa.Text(), nullable=True))
    op.add_column("reviews", sa.Column("progress", sa.Double(), nullable=True))
    op.add_column("seeks", sa.Column("robots", sa.JSON(), nullable=True))
    if (
        op.get_bind().dialect.name == "postgresql"
    ):  # a crash may lose these, so they wait for no disk
        op.execute("ALTER TABLE buckets SET UNLOGGED")
        op.execute("ALTER TABLE holdings SET UNLOGGED")
