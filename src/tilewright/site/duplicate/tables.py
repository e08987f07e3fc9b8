"""Duplicate."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Integer,
    Table,
    Text,
)

from tilewright.site.core.database.columns import (
    metadata,
    needed,
    person_column,
)

# A whole game of duplicate, which does not depend on what anyone submits.
deals = Table(
    "deals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("day", Text, unique=True),  # if it is that day's contest
    needed("deal", JSON),
    needed("top", Integer),  # the total of its top plays
)

# Those who play a deal together: one person, or a room.
sittings = Table(
    "sittings",
    metadata,
    Column("id", Text, primary_key=True),
    Column("deal", ForeignKey("deals.id", ondelete="CASCADE"), nullable=False, index=True),
    person_column(index=True),  # who began it
    needed("kind", Text),  # alone, room or daily
    needed("seconds", Integer),  # for a round
    needed("round", Integer),  # from 1, or 0 before the start
    needed("phase", Text, index=True),  # waiting, open, shown or over
    Column("due", BigInteger, index=True),  # uptime
    Column("board_key", Text, index=True),
    needed("revision", Integer),
    needed("made", Double),
)

entrants = Table(
    "entrants",
    metadata,
    Column("sitting", ForeignKey("sittings.id", ondelete="CASCADE"), primary_key=True),
    person_column(primary_key=True, index=True),
    needed("total", Integer, default=0),  # of the rounds that have closed
    needed("missed", Integer, default=0),  # rounds in a row
    needed("made", Double),
)

submissions = Table(
    "submissions",
    metadata,
    Column("sitting", ForeignKey("sittings.id", ondelete="CASCADE"), primary_key=True),
    Column("round", Integer, primary_key=True),
    person_column(primary_key=True),
    needed("move", Text),
    needed("final", Boolean),
    needed("score", Integer),  # 0 if it has a phony
    needed("bonus", Integer, default=0),
    needed("phonies", Text),
)
