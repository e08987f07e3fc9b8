"""The database tables of events' pictures and round clocks."""

from sqlalchemy import Column, Double, Index, Integer, LargeBinary, Table, Text

from tilewright.site.core.database.columns import event_column, metadata, required

event_pictures = Table(
    "event_pictures",
    metadata,
    event_column(primary_key=True),
    Column("player", Integer, primary_key=True),  # 0 for the event's logo
    required("name", Text),  # the file's name, which is made from its content
    required("content", LargeBinary),
    Index("event_pictures_by_name", "event", "name"),
)

# The columns after `event` are the fields of `RoundClock`.
round_clocks = Table(
    "round_clocks",
    metadata,
    event_column(primary_key=True),
    required("kind", Text),
    required("minutes", Integer),
    required("message", Text),
    Column("ends", Double),
    required("paused_at", Double),
)
