"""The database tables of live boards."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, Integer, Table, Text

from tilewright.site.core.database.columns import event_column, metadata, required

live_settings = Table(
    "live_settings",
    metadata,
    event_column(primary_key=True),
    required("delay", Integer),  # seconds
    required("rule_set", Text),
    Column("annotator_key", Text),  # the keys are made when a director first asks for the links
    Column("commentator_key", Text),
)

live_boards = Table(
    "live_boards",
    metadata,
    event_column(primary_key=True),
    Column("pairing", Text, primary_key=True),  # the round and the two players' ids, as 5-3-12
    required("revision", Integer),  # counts every change
    required("version", Integer),  # the latest of its versions
    required("changed", BigInteger),  # uptime
    required("shown", Integer),  # the version that the public sees, or 0 for none yet
    required("shows_racks", Boolean),  # whether the public sees that version's racks
    required("is_held_back", Boolean, index=True),  # whether something waits for the delay to pass
    required("is_started", Boolean),  # whether its score sheet has any row
    required("is_over", Boolean, index=True),
    Column("result", JSON(none_as_null=True)),  # the final scores, in the order of `pairing`
)

# A board keeps the version that the public sees, and all later ones.
live_board_versions = Table(
    "live_board_versions",
    metadata,
    event_column(primary_key=True),
    Column("pairing", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    required("made", BigInteger),  # uptime
    required("first", Integer),  # the id of the player who went first
    required("rows", JSON),  # the score sheet, as it was typed
    required("problem", Text),  # why its rows cannot all be read, if they cannot
    required("record", JSON),  # a saved game, of the rows that can be read
    required("words", JSON),  # those of the last play, with their definitions
    Column("advice", JSON(none_as_null=True)),  # null until the engine has answered
)
