"""The database tables of rating lists and their people."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Integer, Table, Text

from tilewright.site.core.database.columns import event_column, metadata, required

rating_lists = Table(
    "rating_lists",
    metadata,
    Column("id", Text, primary_key=True),
    Column("keeper", ForeignKey("people.id"), nullable=False, index=True),
    required("name", Text),
    required("system", Text),
    required("start", JSON),  # the starting ratings, by the ids of rated_people
    required("events", JSON),  # their ids
    required("listed", Boolean, default=False),
    required("archived", Boolean, default=False),
    required("revision", Integer),
)

rated_people = Table(
    "rated_people",
    metadata,
    Column("list", ForeignKey("rating_lists.id", ondelete="CASCADE"), primary_key=True),
    Column("id", Integer, primary_key=True, autoincrement=False),
    required("name", Text),
    required("page", Text),
    required("membership", Text),
    required("aliases", JSON),
    required("apart_from", JSON),
    Column("merged_into", Integer),
    required("merge_order", Integer),
    required("overrides", JSON),
)

# Whom each player of an event was matched to. It is kept when the event is taken off the list.
rated_players = Table(
    "rated_players",
    metadata,
    Column("list", ForeignKey("rating_lists.id", ondelete="CASCADE"), primary_key=True),
    event_column(primary_key=True),
    Column("player", Integer, primary_key=True),
    required("person", Integer),
    required("name", Text),
    required("membership", Text),
    Column("filled_as", Integer),
    required("doubt", Text),
)
