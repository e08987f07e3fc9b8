"""The tables of duplicate."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Double, ForeignKey, Integer, Table, Text

from tilewright.site.core.database.columns import metadata, person_column, required

# Deals. Each holds all of a game's racks and top plays, which no submission can change.
deals = Table(
    "deals",
    metadata,
    Column("id", Text, primary_key=True),
    Column("day", Text, unique=True),  # set only for a daily contest
    required("deal", JSON),
    required("top", Integer),  # the total of its top plays
)

# Sessions. In each, one person or one room plays through a deal.
sittings = Table(
    "sittings",
    metadata,
    Column("id", Text, primary_key=True),
    Column("deal", ForeignKey("deals.id", ondelete="CASCADE"), nullable=False, index=True),
    person_column(index=True),  # the host
    required("kind", Text),  # alone, room or daily
    required("seconds", Integer),  # for a round
    required("round", Integer),  # from 1, or 0 before the start
    required("phase", Text, index=True),  # waiting, open, shown or over
    Column("due", BigInteger, index=True),  # uptime
    Column("board_key", Text, index=True),  # set while the engine must refuse this board
    required("revision", Integer),
    required("made", Double),
)

entrants = Table(
    "entrants",
    metadata,
    Column("sitting", ForeignKey("sittings.id", ondelete="CASCADE"), primary_key=True),
    person_column(primary_key=True, index=True),
    required("total", Integer, default=0),  # of the rounds that have closed
    required("missed", Integer, default=0),  # rounds in a row
    required("made", Double),
)

submissions = Table(
    "submissions",
    metadata,
    Column("sitting", ForeignKey("sittings.id", ondelete="CASCADE"), primary_key=True),
    Column("round", Integer, primary_key=True),
    person_column(primary_key=True),
    required("move", Text),
    required("final", Boolean),
    required("score", Integer),  # 0 if it has a phony
    required("bonus", Integer, default=0),
    required("phonies", Text),
)
